//! Stages from mesh files.

use std::fs;
use std::path::{Path, PathBuf};

use lockstride::levels::read_mesh;

use crate::stage::Stage;

/// The stage in a mesh file, or those of every mesh file under a folder, in order of their paths.
///
/// # Panics
/// If one cannot be read, or if there is none.
pub fn stages(path: &Path) -> Vec<Stage> {
    let files = if path.is_dir() { meshes_under(path) } else { vec![path.to_owned()] };
    assert!(!files.is_empty(), "{} holds no OBJ, glTF or GLB file", path.display());
    files.iter().map(|file| read(file)).collect()
}

/// The stages that a benchmark's argument names: `boxes`, `terrain`, a mesh file or a folder.
pub fn named(argument: &str) -> Vec<Stage> {
    match argument {
        "boxes" => vec![Stage::boxes()],
        "terrain" => vec![Stage::terrain()],
        path => stages(Path::new(path)),
    }
}

/// Both made stages and those that the process's arguments name, or with `--only` just the latter.
pub fn from_arguments() -> Vec<Stage> {
    // Cargo passes `--bench` to every benchmark.
    let given: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let made = ["boxes", "terrain"].into_iter().filter(|_| !given.iter().any(|argument| argument == "--only"));
    made.chain(given.iter().map(String::as_str).filter(|argument| *argument != "--only")).flat_map(named).collect()
}

fn read(file: &Path) -> Stage {
    let (mesh, _warnings) = read_mesh(file, &lockstride::read_file).unwrap_or_else(|error| panic!("{error}"));
    Stage { name: file.file_name().unwrap_or_default().to_string_lossy().into(), mesh, blocks: Vec::new() }
}

fn meshes_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = entries.unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    paths.sort();
    let is_mesh = |path: &PathBuf| {
        path.extension().is_some_and(|end| ["obj", "gltf", "glb"].iter().any(|known| end.eq_ignore_ascii_case(known)))
    };
    paths
        .into_iter()
        .flat_map(|path| if path.is_dir() { meshes_under(&path) } else { vec![path] })
        .filter(is_mesh)
        .collect()
}

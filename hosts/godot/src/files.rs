//! Reads through Godot, so that `res://` works in an exported project too.

use std::io;
use std::path::{Path, PathBuf};

use godot::classes::file_access::ModeFlags;
use godot::classes::{Engine, FileAccess};
use godot::meta::ToGodot;
use godot::obj::Singleton;
use lockstride::levels::MAX_FILE_BYTES;
use lockstride::{Disk, FileSystem, Loader};
use lockstride_host_support::files::confined;

/// Unless `confine` is empty, it reads nothing outside that folder.
pub(crate) fn loader(confine: &str) -> Loader {
    confined(lockstride::loader().file_system(GodotFiles), Some(confine).filter(|folder| !folder.is_empty()))
}

struct GodotFiles;

impl FileSystem for GodotFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Godot itself refuses the pipes and devices that are on the disk.
        if path.starts_with("pipe:") {
            return Err(io::Error::other("it is a pipe, and not a regular file"));
        }
        let mut file = FileAccess::open(&godot_path(path), ModeFlags::READ).ok_or_else(|| {
            let code = FileAccess::get_open_error();
            // The disk's own error says more, and offers a near name.
            let on_disk = global_path(path).and_then(|path| Disk.read(&path));
            on_disk.err().unwrap_or_else(|| io::Error::other(format!("Godot says {code:?}")))
        })?;
        // With one byte too many, the loader refuses the file and names the limit.
        let length = file.get_length().min(MAX_FILE_BYTES + 1);
        Ok(file.get_buffer(length as i64).to_vec())
    }

    /// In an exported project, `res://` stands for the working directory here, where a packed file is simply missing.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.resolve(&global_path(path)?)
    }
}

/// The bindings leave `ProjectSettings` out of their short list of classes, so it is called by name.
fn global_path(path: &Path) -> io::Result<PathBuf> {
    let settings = Engine::singleton().get_singleton("ProjectSettings");
    let mut settings = settings.ok_or_else(|| io::Error::other("Godot has no ProjectSettings"))?;
    Ok(settings.call("globalize_path", &[godot_path(path).to_variant()]).to_string().into())
}

/// Undoes what Rust's paths do to Godot's: the folder of `res://a.json` is `res:`, and a join adds only one separator.
fn godot_path(path: &Path) -> String {
    let text = path.to_string_lossy().replace('\\', "/");
    match text.split_once(':') {
        Some((scheme @ ("res" | "user"), rest)) => format!("{scheme}://{}", rest.trim_start_matches('/')),
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_beside_a_game_keeps_its_scheme() {
        let beside = |game: &str| godot_path(&Path::new(game).parent().unwrap().join("cave.tmx"));
        assert_eq!(beside("res://game.json"), "res://cave.tmx");
        assert_eq!(beside("user://mods/game.json"), "user://mods/cave.tmx");
        assert_eq!(beside("/games/game.json"), "/games/cave.tmx");
        assert_eq!(godot_path(Path::new(r"res:\maps\cave.tmx")), "res://maps/cave.tmx");
        assert_eq!(godot_path(Path::new("res://level.gltf").parent().unwrap()), "res://");
        assert_eq!(godot_path(Path::new(r"C:\maps\cave.tmx")), "C:/maps/cave.tmx");
    }
}

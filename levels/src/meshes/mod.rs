//! Mesh files.
//!
//! Each reader counts its triangles before it makes any. The usual crates do not fit: `gltf` rounds node transforms to
//! f32 and panics on some damaged files, and `tobj` cannot say which line is at fault.

mod gltf;
mod obj;
mod parts;
mod polygon;

use std::path::Path;

use crate::source::{self, Read, text};
use crate::{Error, MAX_METRES, MAX_TRIANGLES, MeshLevel, MeshOptions, Triangle};

type Point = [f64; 3];

/// How a mesh file and its buffers are fetched.
#[derive(Clone, Copy)]
pub(crate) struct Files<'a> {
    pub(crate) read: Read<'a>,
    pub(crate) may_be_buffer: &'a dyn Fn(&Path) -> bool,
}

pub(crate) fn read(path: &Path, options: &MeshOptions, files: Files<'_>) -> Result<MeshLevel, Error> {
    if !(options.scale > 0.0 && options.scale.is_finite()) {
        return Err(Error::in_file(path, format!("the scale must be a number above 0, and is {}", options.scale)));
    }
    let bytes = source::load(files.read, path)?;
    let mut level = if bytes.starts_with(gltf::MAGIC) {
        gltf::from_binary(path, &bytes, options, files)
    } else {
        from_text(path, &text::decode(&bytes).content, options, files)
    }?;
    level.warnings.extend(nothing_collides(path, &level));
    Ok(level)
}

fn from_text(path: &Path, text: &str, options: &MeshOptions, files: Files<'_>) -> Result<MeshLevel, Error> {
    let text = unpadded(text);
    match text.trim_start().chars().next() {
        None => Err(Error::in_file(path, "the file is empty")),
        Some('{') => gltf::from_json(path, text, None, options, files),
        Some(_) => obj::read(path, text, options),
    }
}

fn nothing_collides(path: &Path, level: &MeshLevel) -> Option<String> {
    let first = level.parts.iter().find(|part| part.triangles > 0).filter(|_| level.mesh.triangles().is_empty())?;
    let name = source::excerpt(&first.name);
    Some(format!("{}: none of its parts collides; the first, {name}, is {}", path.display(), first.omission?))
}

/// Some tools leave a second byte-order mark, or end a file with padding or Ctrl-Z.
fn unpadded(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}'])
}

fn check_count(triangles: u64) -> Result<(), String> {
    if triangles > MAX_TRIANGLES as u64 {
        return Err(format!("this takes the level past the limit of {MAX_TRIANGLES} triangles"));
    }
    Ok(())
}

/// A count within the limit can still be more than a small machine has to give.
fn room_for(path: &Path, count: u64) -> Result<Vec<Triangle>, Error> {
    let mut triangles = Vec::new();
    match triangles.try_reserve_exact(count as usize) {
        Ok(()) => Ok(triangles),
        Err(_) => Err(Error::in_file(path, format!("there is not enough memory for its {count} triangles"))),
    }
}

fn checked_corner(corner: Point) -> Result<Point, String> {
    if corner.iter().all(|part| part.abs() <= MAX_METRES as f64) {
        Ok(corner)
    } else if corner.iter().all(|part| part.is_finite()) {
        Err(format!("the corner {corner:?} is beyond the limit of ±{MAX_METRES} metres"))
    } else {
        Err(format!("the corner {corner:?} is not finite"))
    }
}

fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

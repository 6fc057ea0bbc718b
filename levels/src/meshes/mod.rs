//! Mesh files.
//!
//! Each reader counts its triangles before it makes any. The usual crates do not fit: `gltf` rounds node transforms to
//! f32 and panics on some damaged files, and `tobj` cannot say which line is at fault.

mod files;
mod gltf;
mod limits;
mod obj;
mod parts;
mod polygon;
mod vector;

use std::path::Path;

use crate::source;
use crate::source::text::{self, Text};
use crate::{Error, MeshLevel, MeshOptions};
pub(crate) use files::Files;

pub(crate) fn read(path: &Path, options: &MeshOptions, files: Files<'_>) -> Result<MeshLevel, Error> {
    if !(options.scale > 0.0 && options.scale.is_finite()) {
        return Err(Error::in_file(path, format!("the scale must be a number above 0, and is {}", options.scale)));
    }
    let bytes = source::load(files.read, path)?;
    let mut level = if bytes.starts_with(gltf::MAGIC) {
        gltf::from_binary(path, &bytes, options, files)
    } else {
        from_text(path, &text::decode(&bytes), options, files)
    }?;
    level.warnings.extend(nothing_collides(path, &level));
    Ok(level)
}

fn from_text(path: &Path, text: &Text, options: &MeshOptions, files: Files<'_>) -> Result<MeshLevel, Error> {
    let content = text.trimmed();
    let mut level = match content.trim_start().chars().next() {
        None => Err(Error::in_file(path, "the file is empty")),
        Some('{') => gltf::from_json(path, content, None, options, files),
        Some(_) => obj::read(path, content, options),
    }?;
    // Exporters write their comments in a code page, which harms nothing.
    let mut names = level.parts.iter().map(|part| &part.name).chain(level.markers.iter().map(|marker| &marker.name));
    if names.any(|name| name.contains(char::REPLACEMENT_CHARACTER)) {
        level.warnings.extend(text.warning(path));
    }
    Ok(level)
}

fn nothing_collides(path: &Path, level: &MeshLevel) -> Option<String> {
    let first = level.parts.iter().find(|part| part.triangles > 0).filter(|_| level.mesh.triangles().is_empty())?;
    let name = source::excerpt(&first.name);
    Some(format!("{}: none of its parts collides; the first, {name}, is {}", path.display(), first.omission?))
}

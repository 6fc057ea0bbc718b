//! Tiled maps.
//!
//! A file goes from bytes to text, through `xml` or `json` into the one `raw` model, and `flatten` makes a level of
//! that. So the two syntaxes share every check and every meaning.

mod budget;
mod chunks;
mod files;
mod flatten;
mod gids;
mod json;
mod objects;
mod raw;
mod shape;
mod tile_layer;
mod tileset;
mod xml;

use std::path::Path;

use crate::source::{self, Read, excerpt, text};
use crate::{Error, TileLevel};

pub(crate) fn read_level(path: &Path, read: Read<'_>) -> Result<TileLevel, Error> {
    let bytes = source::load(read, path)?;
    let text = text::decode(&bytes);
    let map = files::parse(path, &text.content)?;
    let mut level = flatten::level(path, &map, files::Files::new(read))?;
    if text.guessed {
        level.warnings.push(format!("{}: the text is not UTF-8, so it is read as Windows-1252", path.display()));
    }
    Ok(level)
}

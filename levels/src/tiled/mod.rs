//! Tiled maps.
//!
//! A file goes from bytes to text, through `xml` or `json` into the one `raw` model, and `flatten` makes a level of
//! that. So the two syntaxes share every check and every meaning.

mod chunks;
mod files;
mod flatten;
mod gids;
mod json;
mod objects;
mod outline;
mod placement;
mod properties;
mod raw;
mod tile_layer;
mod tileset;
mod xml;
mod xml_limits;

use std::path::Path;

use crate::source::{Read, excerpt};
use crate::{Error, TileLevel};

pub(crate) fn read_level(path: &Path, text: &str, read: Read<'_>) -> Result<TileLevel, Error> {
    flatten::level(path, &files::parse(path, text)?, files::Files::new(read))
}

//! Tiled maps.
//!
//! A file goes from bytes to `text`, through `xml` or `json` into the one `raw` model, and `flatten` makes a level of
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
mod text;
mod tile_layer;
mod tileset;
mod xml;

use std::path::Path;

use crate::{Error, TileLevel};

pub(crate) fn read_level(path: &Path, read: files::Read<'_>) -> Result<TileLevel, Error> {
    let bytes = read(path).map_err(|cause| Error::in_file(path, format!("cannot be read: {cause}")))?;
    budget::check_length(path, &bytes)?;
    let text = text::decode(&bytes);
    let map = files::parse(path, &text.content)?;
    let mut level = flatten::level(path, &map, files::Files::new(read))?;
    if text.guessed {
        level.warnings.push(format!("{}: the text is not UTF-8, so it is read as Windows-1252", path.display()));
    }
    Ok(level)
}

fn error_at(path: &Path, line: usize, column: usize, cause: impl ToString) -> Error {
    Error::File { path: path.into(), place: format!(":{line}:{column}"), cause: cause.to_string() }
}

/// Text from the file, quoted and cut to a length that suits a message.
fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

//! From a file to its levels.

use std::path::Path;

use crate::{Error, TileLevel};

/// Reads the levels in a file.
///
/// # Errors
///
/// [`Error::File`].
pub fn read_tiles(path: &Path, _read: &dyn Fn(&Path) -> std::io::Result<Vec<u8>>) -> Result<Vec<TileLevel>, Error> {
    Err(Error::File {
        path: path.into(),
        place: String::new(),
        cause: "reading a Tiled map needs the `tiled` feature".into(),
    })
}

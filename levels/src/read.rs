//! From a file to its levels.

use std::path::Path;

use crate::{Error, TileLevel};

/// Reads the levels in a file. A Tiled map, in XML or JSON, holds one.
///
/// `read` fetches the file and the tilesets and templates it refers to; images are never asked for. A reference is
/// joined to the folder of the file that makes it. If `read` fails on that path, it is asked once more with the `..`
/// steps folded away, so that a plain table of paths will do as a reader. A map can name any path, so for
/// maps from strangers `read` should refuse what is not theirs to see, and stop one byte past
/// [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES).
///
/// ```no_run
/// use lockstride_levels::{Tile, read_tiles};
///
/// let levels = read_tiles("cave.tmx".as_ref(), &|path| std::fs::read(path))?;
/// let (map, warnings) = levels[0].to_map(&[("Ground", Tile::Solid), ("Ladders", Tile::Ladder)])?;
/// # Ok::<(), lockstride_levels::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::File`] if the file cannot be read, is not an orthogonal Tiled map, is damaged or is past a limit, or if
/// the `tiled` feature is off. A tileset or template that cannot be read is a warning and no error.
pub fn read_tiles(path: &Path, read: &dyn Fn(&Path) -> std::io::Result<Vec<u8>>) -> Result<Vec<TileLevel>, Error> {
    #[cfg(feature = "tiled")]
    return crate::tiled::read_level(path, read).map(|level| vec![level]);
    #[cfg(not(feature = "tiled"))]
    {
        let _ = read;
        Err(Error::in_file(path, "reading a Tiled map needs the `tiled` feature, which this build leaves out"))
    }
}

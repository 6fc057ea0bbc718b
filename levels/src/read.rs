//! From a file to its levels.

use std::path::Path;

use crate::{Error, Mesh, TileLevel};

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

/// Reads the triangles of an OBJ, glTF or GLB file, and returns them with warnings about what was not honoured.
///
/// The triangles are where the file's scene puts them, and are not cleaned. `read` fetches the file and the buffers
/// that hold its geometry, as for [`read_tiles`]; materials and images are never asked for.
///
/// ```no_run
/// let (mesh, warnings) = lockstride_levels::read_mesh("town.glb".as_ref(), &|path| std::fs::read(path))?;
/// # Ok::<(), lockstride_levels::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::File`] if the file or a buffer cannot be read, is damaged, is compressed, holds no triangles or is past a
/// limit, or if the `meshes` feature is off.
pub fn read_mesh(path: &Path, read: &dyn Fn(&Path) -> std::io::Result<Vec<u8>>) -> Result<(Mesh, Vec<String>), Error> {
    #[cfg(feature = "meshes")]
    return crate::meshes::read(path, read);
    #[cfg(not(feature = "meshes"))]
    {
        let _ = read;
        Err(Error::in_file(path, "reading a mesh needs the `meshes` feature, which this build leaves out"))
    }
}

//! From a file to its levels.

use std::path::{Component, Path};

use lockstride_floats::StandardFloats;

use crate::path::folded;
use crate::{Error, Mesh, MeshLevel, MeshOptions, TileLevel};

/// Reads the levels in a file. A Tiled map, in XML or JSON, holds one. An LDtk project holds one or more, which
/// come world by world.
///
/// `read` fetches the file and the tilesets, templates and level files it refers to, but no images. A reference is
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
/// [`Error::File`] if the file cannot be read, is not an orthogonal Tiled map or an LDtk project, is damaged or is
/// past a limit, or if the `tiled` or `ldtk` feature that it needs is off.
/// A tileset or template that cannot be read is a warning and no error.
// With no reader the answer is a constant, and inlining it lets the caller drop all that it would do with a level.
#[cfg_attr(not(any(feature = "ldtk", feature = "tiled")), inline(always))]
pub fn read_tiles(path: &Path, read: &dyn Fn(&Path) -> std::io::Result<Vec<u8>>) -> Result<Vec<TileLevel>, Error> {
    let _floats = StandardFloats::enter();
    #[cfg(any(feature = "ldtk", feature = "tiled"))]
    {
        let bytes = crate::source::load(read, path)?;
        let text = crate::source::text::decode(&bytes);
        let mut levels = parse_tiles(path, text.trimmed(), read)?;
        levels.iter_mut().for_each(|level| level.warnings.extend(text.warning(path)));
        Ok(levels)
    }
    #[cfg(not(any(feature = "ldtk", feature = "tiled")))]
    {
        let _ = read;
        Err(left_out(path))
    }
}

#[cfg(any(feature = "ldtk", feature = "tiled"))]
fn parse_tiles(path: &Path, text: &str, read: crate::source::Read<'_>) -> Result<Vec<TileLevel>, Error> {
    // The extension counts too, so that a damaged project is not reported as a damaged Tiled map.
    #[cfg(feature = "ldtk")]
    if has_ldtk_extension(path) || crate::ldtk::is_ldtk(path, text) {
        return crate::ldtk::read_levels(path, text, read);
    }
    #[cfg(feature = "tiled")]
    if !has_ldtk_extension(path) {
        return crate::tiled::read_level(path, text, read).map(|level| vec![level]);
    }
    Err(left_out(path))
}

fn has_ldtk_extension(path: &Path) -> bool {
    path.extension().is_some_and(|given| ["ldtk", "ldtkl"].iter().any(|known| given.eq_ignore_ascii_case(known)))
}

fn left_out(path: &Path) -> Error {
    let (what, feature) = if has_ldtk_extension(path) { ("an LDtk project", "ldtk") } else { ("a Tiled map", "tiled") };
    Error::in_file(path, format!("reading {what} needs the `{feature}` feature, which this build leaves out"))
}

/// Reads the triangles of an OBJ, glTF or GLB file, and returns them with warnings about what was not honoured.
///
/// This is [`read_mesh_level`] with the default options, for a caller that needs no parts or markers.
///
/// ```no_run
/// let (mesh, warnings) = lockstride_levels::read_mesh("town.glb".as_ref(), &|path| std::fs::read(path))?;
/// # Ok::<(), lockstride_levels::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::File`] if the file or a buffer cannot be read, is damaged, holds no triangles or is past a limit, or if the
/// `meshes` feature is off.
pub fn read_mesh(path: &Path, read: &dyn Fn(&Path) -> std::io::Result<Vec<u8>>) -> Result<(Mesh, Vec<String>), Error> {
    read_mesh_level(path, &MeshOptions::default(), read).map(|level| (level.mesh, level.warnings))
}

/// Reads an OBJ, glTF or GLB file: its parts, the triangles of those that collide, and its markers.
///
/// The triangles are where the file's scene puts them, and are not cleaned. `read` fetches the file and the buffers
/// that hold its geometry, as for [`read_tiles`]; materials and images are never asked for. A buffer must lie under the
/// file's folder, going by its path alone. To follow links, or to allow other folders, use [`read_mesh_level_with`].
///
/// ```no_run
/// use lockstride_levels::{MeshOptions, read_mesh_level};
///
/// let mut options = MeshOptions::default();
/// options.exclude.push("Water*".into());
/// let level = read_mesh_level("town.glb".as_ref(), &options, &|path| std::fs::read(path))?;
/// # Ok::<(), lockstride_levels::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`read_mesh`], [`Error::File`] for a scale that is not above zero or too many surfaces, and
/// [`Error::UnknownPart`] or [`Error::UnknownMeshMaterial`] for a glob that fits nothing.
pub fn read_mesh_level(
    path: &Path,
    options: &MeshOptions,
    read: &dyn Fn(&Path) -> std::io::Result<Vec<u8>>,
) -> Result<MeshLevel, Error> {
    let folder = folded(path.parent().unwrap_or(path));
    let is_below = |rest: &Path| rest.components().all(|step| matches!(step, Component::Normal(_)));
    read_mesh_level_with(path, options, read, &|buffer| folded(buffer).strip_prefix(&folder).is_ok_and(is_below))
}

/// As [`read_mesh_level`], with `may_be_buffer` to say which paths a glTF file may take its geometry from.
///
/// # Errors
///
/// Those of [`read_mesh_level`].
pub fn read_mesh_level_with(
    path: &Path,
    options: &MeshOptions,
    read: &dyn Fn(&Path) -> std::io::Result<Vec<u8>>,
    may_be_buffer: &dyn Fn(&Path) -> bool,
) -> Result<MeshLevel, Error> {
    let _floats = StandardFloats::enter();
    #[cfg(feature = "meshes")]
    return crate::meshes::read(path, options, crate::meshes::Files { read, may_be_buffer });
    #[cfg(not(feature = "meshes"))]
    {
        let _ = (options, read, may_be_buffer);
        Err(Error::in_file(path, "reading a mesh needs the `meshes` feature, which this build leaves out"))
    }
}

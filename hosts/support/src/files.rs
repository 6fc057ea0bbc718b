//! Where a game's files come from.

pub mod contents;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use lockstride_engine::{FileSystem, Loader, folded};
use lockstride_levels::{self as levels, MeshLevel, MeshOptions, TileLevel};

/// Files in memory, for [`Loader::file_system`]. The `.` and `..` steps of a path make no difference.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl MemoryFiles {
    /// Adds a file, in place of any other at its path.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: Vec<u8>) {
        self.0.insert(folded(path.as_ref()), bytes);
    }
}

impl FileSystem for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(&folded(path)).cloned().ok_or_else(|| io::Error::other("it is not among the files given"))
    }
}

/// The files that a game was loaded from, by a function that finds one's bytes, to load it again without the disk.
pub struct KeptFiles<Find>(pub Find);

impl<Find: Fn(&Path) -> Option<Vec<u8>> + Send + Sync + 'static> FileSystem for KeptFiles<Find> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0(path).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    /// Each file was found to lie where it may when it was first read, so here all are in one place.
    fn resolve(&self, _: &Path) -> io::Result<PathBuf> {
        Ok(PathBuf::new())
    }
}

/// The loader, [confined](Loader::confine) to a folder if one is given.
pub fn confined(loader: Loader, folder: Option<impl Into<PathBuf>>) -> Loader {
    match folder {
        Some(folder) => loader.confine(folder),
        None => loader,
    }
}

/// Reads a map with no game around it, under the rules of a loader.
///
/// # Errors
/// Those of [`levels::read_tiles`].
pub fn read_tile_levels(loader: &Loader, path: &Path) -> Result<Vec<TileLevel>, levels::Error> {
    levels::read_tiles(path, &level_reader(loader))
}

/// Reads a mesh with no game around it, under the rules of a loader.
///
/// # Errors
/// Those of [`levels::read_mesh_level`].
pub fn read_mesh_level(loader: &Loader, path: &Path) -> Result<MeshLevel, levels::Error> {
    let folder = path.parent().unwrap_or(path);
    let may_be_buffer = |buffer: &Path| loader.is_under(buffer, folder);
    levels::read_mesh_level_with(path, &MeshOptions::default(), &level_reader(loader), &may_be_buffer)
}

/// The level, which is read first, may come from a pipe. The files that it names may not.
fn level_reader(loader: &Loader) -> impl Fn(&Path) -> io::Result<Vec<u8>> {
    let is_first = Cell::new(true);
    move |path| if is_first.take() { loader.read_stream(path) } else { loader.read(path) }
}

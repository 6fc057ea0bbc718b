//! What a game was loaded from, kept so that a pickle needs no file of the process that made it.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use lockstride::{Error, FileSystem, Game, Loader, Source};
use lockstride_host_support::files::confined;
use pyo3::prelude::*;

/// A name and its contents.
type File = (String, Vec<u8>);
/// The contents of files, by their paths as the loader spelt them.
type Files = BTreeMap<String, Vec<u8>>;

#[derive(FromPyObject, IntoPyObjectRef)]
#[pyo3(from_item_all)]
pub(crate) struct Sources {
    /// The game file, and then each mod.
    roots: Vec<File>,
    /// The files that those name.
    files: Files,
}

impl Sources {
    pub(crate) fn load_paths(path: &Path, mods: &[PathBuf], confine: Option<PathBuf>) -> Result<(Game, Self), Error> {
        let (game, mut roots) = load_from_disk(confine, |loader| loader.load_with_mods(path, mods))?;
        // The game file and the mods are read first.
        let files = roots.drain(1 + mods.len()..).collect();
        Ok((game, Self { roots, files }))
    }

    /// Reads from the disk whatever they name.
    pub(crate) fn load_roots(roots: Vec<File>, confine: Option<PathBuf>) -> Result<(Game, Self), Error> {
        let (game, files) = load_from_disk(confine, |loader| load(&roots, loader))?;
        Ok((game, Self { roots, files: files.into_iter().collect() }))
    }

    /// Loads the same game again, without the disk.
    pub(crate) fn reload(&self) -> Result<Game, Error> {
        load(&self.roots, &lockstride::loader().file_system(PickledFiles(self.files.clone())))
    }
}

struct PickledFiles(Files);

impl FileSystem for PickledFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(&name(path)).cloned().ok_or(ErrorKind::NotFound.into())
    }

    /// Each file was found to lie where it may when it was first read, so here all are in one place.
    fn resolve(&self, _: &Path) -> io::Result<PathBuf> {
        Ok(PathBuf::new())
    }
}

/// Gives the game, and each file that was read for it, in order.
fn load_from_disk(
    confine: Option<PathBuf>,
    load: impl FnOnce(&Loader) -> Result<Game, Error>,
) -> Result<(Game, Vec<File>), Error> {
    let (sender, reads) = mpsc::channel();
    let loader = confined(lockstride::loader(), confine)
        .on_read(move |path, bytes| _ = sender.send((name(path), bytes.to_vec())));
    let game = load(&loader)?;
    Ok((game, reads.try_iter().collect()))
}

fn load(roots: &[File], loader: &Loader) -> Result<Game, Error> {
    let sources = roots.iter().map(|(name, bytes)| Source::new(name, bytes)).collect::<Result<Vec<_>, _>>()?;
    let (game, mods) = sources.split_first().ok_or_else(|| Error::Invalid("there is no game file".into()))?;
    loader.load_sources(game, mods)
}

/// The separator is the same everywhere, so that a pickle opens on another system.
fn name(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

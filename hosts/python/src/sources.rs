//! What a game was loaded from, kept so that a pickle needs no file of the process that made it.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use lockstride::{Error, FileSystem, Game, Loader, Source};
use pyo3::prelude::*;

/// The contents of files, by their paths as the loader spelt them.
type Files = BTreeMap<String, Vec<u8>>;

#[derive(FromPyObject, IntoPyObjectRef)]
#[pyo3(from_item_all)]
pub(crate) struct Sources {
    /// The name and the contents of the game file, and then of each mod.
    roots: Vec<(String, Vec<u8>)>,
    /// The files that those name.
    files: Files,
}

impl Sources {
    pub(crate) fn load_paths(paths: &[PathBuf], confine: Option<PathBuf>) -> Result<(Game, Self), Error> {
        let loader = disk_loader(confine.clone());
        let read = |path: &PathBuf| match loader.read_stream(path) {
            Ok(bytes) => Ok((name(path), bytes)),
            Err(error) => Err(lockstride::Fault::in_file(name(path), format!("cannot be read: {error}"))),
        };
        Self::load_roots(paths.iter().map(read).collect::<Result<_, _>>()?, confine)
    }

    /// Reads from the disk whatever they name.
    pub(crate) fn load_roots(roots: Vec<(String, Vec<u8>)>, confine: Option<PathBuf>) -> Result<(Game, Self), Error> {
        let seen = Arc::new(Mutex::new(Files::new()));
        let files = Arc::clone(&seen);
        let loader = disk_loader(confine).on_read(move |path, bytes| {
            files.lock().unwrap_or_else(PoisonError::into_inner).insert(name(path), bytes.to_vec());
        });
        let game = load(&roots, &loader)?;
        let files = std::mem::take(&mut *seen.lock().unwrap_or_else(PoisonError::into_inner));
        Ok((game, Self { roots, files }))
    }

    /// Loads the same game again, without the disk.
    pub(crate) fn reload(&self) -> Result<Game, Error> {
        load(&self.roots, &lockstride::loader().file_system(Kept(self.files.clone())))
    }
}

struct Kept(Files);

impl FileSystem for Kept {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(&name(path)).cloned().ok_or(ErrorKind::NotFound.into())
    }

    /// Each file was found to lie where it may when it was first read, so here all are in one place.
    fn resolve(&self, _: &Path) -> io::Result<PathBuf> {
        Ok(PathBuf::new())
    }
}

fn disk_loader(confine: Option<PathBuf>) -> Loader {
    confine.into_iter().fold(lockstride::loader(), Loader::confine)
}

fn load(roots: &[(String, Vec<u8>)], loader: &Loader) -> Result<Game, Error> {
    let sources = roots.iter().map(|(name, bytes)| Source::new(name, bytes)).collect::<Result<Vec<_>, _>>()?;
    let (game, mods) = sources.split_first().ok_or_else(|| Error::Invalid("there is no game file".into()))?;
    loader.load_sources(game, mods)
}

/// The separator is the same everywhere, so that a pickle opens on another system.
fn name(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

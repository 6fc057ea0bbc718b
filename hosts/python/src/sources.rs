//! What a game was loaded from, kept so that a pickle needs no file of the process that made it.

use std::collections::BTreeMap;
use std::iter::once;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use lockstride::{Error, Fault, Faults, Game, Loader, Source, Value};
use lockstride_host_support::Overrides;
use lockstride_host_support::files::{KeptFiles, confined};
use pyo3::prelude::*;

use crate::convert::to_json;
use crate::error::InvalidError;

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
    changes: Changes,
}

/// What the caller has put in place of the game file's own.
#[derive(FromPyObject, IntoPyObjectRef)]
#[pyo3(from_item_all)]
pub(crate) struct Changes {
    seed: Option<u64>,
    /// As JSON.
    config: Option<String>,
}

impl Changes {
    pub(crate) fn read(seed: Option<&Bound<PyAny>>, config: Option<&Bound<PyAny>>) -> PyResult<Self> {
        Ok(Self { seed: seed.map(read_seed).transpose()?, config: config.map(to_json).transpose()? })
    }

    fn load(&self, loader: &Loader, roots: &[Source]) -> Result<Game, Error> {
        let (game, mods) = roots.split_first().ok_or_else(|| Error::Invalid("there is no game file".into()))?;
        let config = self.config.as_ref().map(|json| Value::from_source(&Source::new("config", json)?)).transpose()?;
        Overrides { seed: self.seed, config }.load(loader, game, mods)
    }
}

fn read_seed(seed: &Bound<PyAny>) -> PyResult<u64> {
    seed.extract().map_err(|_: PyErr| {
        InvalidError::new_err(format!("`seed` is a whole number from 0 to 2**64 - 1, not {seed:?}"))
    })
}

impl Sources {
    pub(crate) fn load_paths(
        path: &Path,
        mods: &[PathBuf],
        changes: Changes,
        confine: Option<PathBuf>,
    ) -> Result<(Game, Self), Error> {
        let paths = once(path).chain(mods.iter().map(PathBuf::as_path));
        let (game, mut roots) = load_from_disk(confine, |loader| {
            let mut faults = Faults::default();
            let roots = faults.keep_each(paths, |path| loader.source(path));
            changes.load(loader, &faults.or(roots)?)
        })?;
        // The game file and the mods are read first.
        let files = roots.drain(1 + mods.len()..).collect();
        Ok((game, Self { roots, files, changes }))
    }

    /// Reads from the disk whatever they name.
    pub(crate) fn load_roots(
        roots: Vec<File>,
        changes: Changes,
        confine: Option<PathBuf>,
    ) -> Result<(Game, Self), Error> {
        let (game, files) = load_from_disk(confine, |loader| changes.load(loader, &decode(&roots)?))?;
        Ok((game, Self { roots, files: files.into_iter().collect(), changes }))
    }

    /// That of the game file.
    pub(crate) fn name(&self) -> &str {
        self.roots.first().map_or("", |(name, _)| name)
    }

    /// Loads the same game again, without the disk.
    pub(crate) fn reload(&self) -> Result<Game, Error> {
        let files = self.files.clone();
        let kept = KeptFiles(move |path: &Path| files.get(&name(path)).cloned());
        self.changes.load(&lockstride::loader().file_system(kept), &decode(&self.roots)?)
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

fn decode(roots: &[File]) -> Result<Vec<Source>, Fault> {
    roots.iter().map(|(name, bytes)| Source::new(name, bytes)).collect()
}

/// The separator is the same everywhere, so that a pickle opens on another system.
fn name(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

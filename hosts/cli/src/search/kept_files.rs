//! Loads a game again from the bytes that it was first loaded from. A file may be a pipe, or change during a search.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lockstride::{FileSystem, Loader};

/// Clones share the files.
#[derive(Clone, Default)]
struct KeptFiles(Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>);

/// A loader that reads files, and one that has only what the first has read.
pub(super) fn first_and_later(loader: &Loader) -> [Loader; 2] {
    let files = KeptFiles::default();
    let later = loader.clone().file_system(files.clone());
    let first = loader.clone().on_read(move |path, bytes| {
        files.lock().entry(path.into()).or_insert_with(|| bytes.into());
    });
    [first, later]
}

impl KeptFiles {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FileSystem for KeptFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.lock().get(path).cloned().ok_or_else(|| ErrorKind::NotFound.into())
    }

    /// All are in one place, and so under every folder: the first loader has refused those that were not.
    fn resolve(&self, _: &Path) -> io::Result<PathBuf> {
        Ok(PathBuf::new())
    }
}

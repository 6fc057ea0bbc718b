//! Loads a game again from the bytes that it was first loaded from. A file may be a pipe, or change during a search.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use lockstride::Loader;
use lockstride_host_support::files::KeptFiles;

/// A loader that reads files, and one that has only what the first has read.
pub(super) fn first_and_later(loader: &Loader) -> [Loader; 2] {
    let files = Arc::new(Mutex::new(BTreeMap::<PathBuf, Vec<u8>>::new()));
    let kept = Arc::clone(&files);
    let find = move |path: &Path| kept.lock().unwrap_or_else(PoisonError::into_inner).get(path).cloned();
    let first = loader.clone().on_read(move |path, bytes| {
        files.lock().unwrap_or_else(PoisonError::into_inner).entry(path.into()).or_insert_with(|| bytes.into());
    });
    [first, loader.clone().file_system(KeptFiles(find))]
}

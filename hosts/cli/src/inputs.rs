//! The files that a command has read, which none of its outputs may touch.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use same_file::Handle;

/// Clones share the list.
#[derive(Clone, Default)]
pub(crate) struct Inputs(Arc<Mutex<BTreeSet<PathBuf>>>);

impl Inputs {
    pub(crate) fn note(&self, path: &Path) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into());
    }

    /// The path by which a file was read, if it was.
    pub(crate) fn find(&self, file: &Handle) -> Option<PathBuf> {
        let paths = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        paths.iter().find(|path| identity(path).as_ref() == Some(file)).cloned()
    }
}

/// The same for all the paths and links that lead to one regular file. A pipe or a device is not opened.
pub(crate) fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// The file that standard output goes to, if it goes to one.
pub(crate) fn redirection() -> Option<Handle> {
    Handle::stdout().ok().filter(|out| out.as_file().metadata().is_ok_and(|found| found.is_file()))
}

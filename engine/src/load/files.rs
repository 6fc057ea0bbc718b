//! Where a loader's files come from, and which of them it may read.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// The files that a [`Loader`](crate::Loader) reads. Where there are no links or pipes, a closure for
/// [`Loader::files`](crate::Loader::files) will do.
pub trait FileSystem: Send + Sync + 'static {
    /// Reads a file that a game or a level names. That may be any path, so this must not wait on a pipe or a device.
    ///
    /// # Errors
    /// If there is no such file, or it cannot be read.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Reads a file that the host names, which may be a pipe.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    fn read_stream(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read(path)
    }

    /// The place that a path leads to once its links are followed, whether or not a file is there.
    ///
    /// # Errors
    /// If that cannot be told. The path then lies under no folder.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.into())
    }
}

pub(super) struct Closure<F>(pub(super) F);

impl<F: Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync + 'static> FileSystem for Closure<F> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0(path)
    }
}

type Observer = dyn Fn(&Path, &[u8]) + Send + Sync;

#[derive(Clone, Default)]
pub(super) struct Files {
    pub(super) system: Option<Arc<dyn FileSystem>>,
    /// A file must lie under each of these.
    pub(super) folders: Vec<PathBuf>,
    pub(super) observers: Vec<Arc<Observer>>,
}

#[derive(Clone, Copy)]
pub(super) enum NamedBy {
    Host,
    Game,
}

impl Files {
    pub(super) fn read(&self, path: &Path, named_by: NamedBy) -> io::Result<Vec<u8>> {
        let Some(system) = &self.system else {
            return Err(io::Error::other("this loader has no files; give it some with `Loader::files`"));
        };
        if let Some(folder) = self.folders.iter().find(|folder| !self.is_under(path, folder)) {
            let cause = format!("it lies outside {}, to which reads are confined", folder.display());
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
        }
        let bytes = match named_by {
            // In a stranger's folder, the game file itself may be a pipe that nobody writes to.
            NamedBy::Host if self.folders.is_empty() => system.read_stream(path)?,
            NamedBy::Host => system.read(path)?,
            NamedBy::Game => system.read(path).map_err(|error| explain_escapes(path, error))?,
        };
        self.observers.iter().for_each(|observe| observe(path, &bytes));
        Ok(bytes)
    }

    pub(super) fn is_under(&self, path: &Path, folder: &Path) -> bool {
        let place = |path| Some(folded(&self.system.as_ref()?.resolve(path).ok()?));
        let Some((path, folder)) = place(path).zip(place(folder)) else { return false };
        path.strip_prefix(folder).is_ok_and(|rest| rest.components().all(|step| matches!(step, Component::Normal(_))))
    }
}

/// The path without its `.` steps, and without the `..` steps that follow a folder.
pub fn folded(path: &Path) -> PathBuf {
    let mut folded = PathBuf::new();
    for step in path.components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if folded.file_name().is_some() => _ = folded.pop(),
            _ => folded.push(step),
        }
    }
    folded
}

/// `"levels\new.tmx"` is valid JSON, and a message prints its line break just as it was typed.
fn explain_escapes(path: &Path, error: io::Error) -> io::Error {
    let escapes = [('\u{8}', 'b'), ('\u{c}', 'f'), ('\n', 'n'), ('\r', 'r'), ('\t', 't')];
    let text = path.to_string_lossy();
    let Some((_, letter)) = escapes.into_iter().find(|(control, _)| text.contains(*control)) else { return error };
    let advice = "write `/` between folders, or double each backslash";
    io::Error::new(error.kind(), format!("{error}; JSON reads `\\{letter}` as a control character, so {advice}"))
}

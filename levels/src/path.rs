//! Paths as text, with no file system to ask.

use std::path::{Component, Path, PathBuf};

/// The path without its `.` steps, and without the `..` steps that follow a folder.
pub(crate) fn folded(path: &Path) -> PathBuf {
    let mut steps = Vec::new();
    for step in path.components() {
        match (step, steps.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.into_iter().collect()
}

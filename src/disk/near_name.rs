//! Names that Windows or macOS would take for the same, and other systems do not.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

/// A map may name thousands of missing files, and each must not cost a pass over a vast folder.
const MAX_COMPARED: usize = 4096;

/// The path of a file that is there, and differs from `path` only in case and in how its accents are encoded.
pub(super) fn find(path: &Path) -> Option<PathBuf> {
    let mut near = PathBuf::new();
    for step in path {
        let step = if near.join(step).exists() { step.into() } else { namesake(&near, step)? };
        near.push(step);
    }
    (near != path && near.exists()).then_some(near)
}

pub(super) fn offer(path: &Path, near: &Path) -> String {
    let near = near.to_string_lossy();
    // The two then look the same.
    let differs_in_accents = path.to_string_lossy().nfd().eq(near.nfd());
    let how = if differs_in_accents { ", whose accents are in another Unicode normalisation form" } else { "" };
    format!("did you mean `{near}`{how}?")
}

fn namesake(folder: &Path, name: &OsStr) -> Option<OsString> {
    let wanted = folded(name);
    let entries = fs::read_dir(Path::new(".").join(folder)).ok()?.take(MAX_COMPARED).flatten();
    entries.map(|entry| entry.file_name()).filter(|known| folded(known) == wanted).min()
}

fn folded(name: &OsStr) -> String {
    name.to_string_lossy().nfd().flat_map(char::to_uppercase).collect()
}

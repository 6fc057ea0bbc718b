//! What every file format needs: fetching, decoding, the limits on a file, and the parts of a message.

pub(crate) mod json;
pub(crate) mod parts;
pub(crate) mod text;

use std::path::{Path, PathBuf};

pub(crate) use crate::path::folded;
use crate::{Error, MAX_FILE_BYTES};

pub(crate) type Read<'a> = &'a dyn Fn(&Path) -> std::io::Result<Vec<u8>>;

/// Reads the file that the caller named.
pub(crate) fn load(read: Read<'_>, path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = read(path).map_err(|cause| Error::in_file(path, format!("cannot be read: {cause}")))?;
    check_length(path, &bytes)?;
    Ok(bytes)
}

/// Reads a file that another refers to. Returns the path that it was found at, too.
pub(crate) fn fetch(read: Read<'_>, path: &Path) -> Result<(PathBuf, Vec<u8>), Error> {
    // As written comes first: past a symbolic link, `..` does not undo the step before it.
    let found = read(path).map(|bytes| (path.to_owned(), bytes)).or_else(|error| {
        let plain = folded(path);
        if plain.as_os_str() == path.as_os_str() { Err(error) } else { read(&plain).map(|bytes| (plain, bytes)) }
    });
    let (path, bytes) = found.map_err(|cause| Error::in_file(path, cause))?;
    check_length(&path, &bytes)?;
    Ok((path, bytes))
}

pub(crate) fn beside(file: &Path, reference: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/"))
}

fn check_length(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::in_file(path, format!("the file is larger than the limit of {MAX_FILE_BYTES} bytes")));
    }
    Ok(())
}

pub(crate) fn error_at(path: &Path, line: usize, column: usize, cause: impl ToString) -> Error {
    Error::File { path: path.into(), place: format!(":{line}:{column}"), cause: cause.to_string() }
}

/// Text from the file, quoted and cut to a length that suits a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The numbers that a version starts with, quoted. What follows them could be any text of any file.
#[cfg(any(feature = "ldtk", feature = "meshes"))]
pub(crate) fn version_number(version: &str) -> Option<String> {
    let number = version.trim().split(|c: char| !c.is_ascii_digit() && c != '.').next()?;
    (1..=8).contains(&number.len()).then(|| excerpt(number))
}

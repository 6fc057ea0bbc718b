//! What every file format needs: fetching, decoding, the limits on a file, and the parts of a message.

pub(crate) mod parts;
pub(crate) mod text;

use std::path::{Component, Path, PathBuf};

use serde::de::DeserializeOwned;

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

fn check_length(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::in_file(path, format!("the file is larger than the limit of {MAX_FILE_BYTES} bytes")));
    }
    Ok(())
}

pub(crate) fn parse_json<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    parts::check(path, parts::in_json(text), "objects, arrays and listed strings")?;
    serde_json::from_str(text).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        let message = error.to_string();
        let cause = message.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&message);
        error_at(path, line, column.max(1), cause)
    })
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

//! Files on the disk. The engine itself knows only bytes.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::{Error, Fault, Replay, Save, levels};

/// The largest save or replay that is read from the disk.
const MAX_RECORD_BYTES: u64 = 4 << 30;

/// Reads a file from the disk as [`loader`](crate::loader) does. It stops one byte past the largest file that a loader
/// takes, so an endless one is refused and does not fill the memory.
///
/// # Errors
/// Whatever opening or reading it fails with.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(levels::MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes a file that gets all of its new bytes or keeps all of its old ones, even in a crash. A link is followed, and a
/// pipe or a device is written to and not replaced.
///
/// # Errors
/// [`Error::Faults`], with the path and the cause.
#[cfg(not(target_family = "wasm"))]
pub fn write_file(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    let replace = |target: &Path| {
        let mut file = atomic_write_file::AtomicWriteFile::open(target)?;
        io::Write::write_all(&mut file, bytes)?;
        file.commit()
    };
    let path = path.as_ref();
    let written = match fs::metadata(path) {
        Ok(found) if found.is_file() => fs::canonicalize(path).and_then(|target| replace(&target)),
        Ok(_) => fs::write(path, bytes),
        Err(_) => replace(path),
    };
    Ok(written.map_err(|error| Fault::in_file(path.to_string_lossy(), format!("cannot be written: {error}")))?)
}

/// Reads a save file. To write one, give [`Save::to_bytes`] to `write_file`.
///
/// # Errors
/// [`Error::Faults`] if it cannot be read or is over 4 GiB, and as for [`Save::read`].
pub fn read_save(path: impl AsRef<Path>) -> Result<Save, Error> {
    read_record(path.as_ref(), Save::read)
}

/// Reads a replay file.
///
/// # Errors
/// [`Error::Faults`] if it cannot be read or is over 4 GiB, and as for [`Replay::read`].
pub fn read_replay(path: impl AsRef<Path>) -> Result<Replay, Error> {
    read_record(path.as_ref(), Replay::read)
}

fn read_record<T>(path: &Path, read: fn(&str, &[u8]) -> Result<T, Error>) -> Result<T, Error> {
    let bytes = match fs::metadata(path) {
        Ok(found) if found.len() > MAX_RECORD_BYTES => Err(io::Error::other("it is larger than 4 GiB")),
        Ok(found) if found.is_file() => fs::read(path),
        // A pipe's length is not known beforehand, and may be endless.
        _ => read_file(path).and_then(|bytes| match bytes.len() as u64 > levels::MAX_FILE_BYTES {
            true => Err(io::Error::other("at most 128 MiB are read from a pipe; write it to a file first")),
            false => Ok(bytes),
        }),
    };
    let name = path.to_string_lossy();
    read(&name, &bytes.map_err(|error| Fault::in_file(&*name, format!("cannot be read: {error}")))?)
}

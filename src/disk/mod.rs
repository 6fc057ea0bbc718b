//! Files on the disk. The engine itself knows only bytes.

// A page has no folders to search.
#[cfg(not(target_family = "wasm"))]
mod near_name;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod write;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::{Error, Fault, FileSystem, Replay, Save, levels};

/// The largest save or replay that is read from the disk.
const MAX_RECORD_BYTES: u64 = 4 << 30;
/// How long a named pipe may be without a writer.
const WRITER_WAIT: Duration = Duration::from_secs(5);

/// The file system of [`loader`](crate::loader).
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl FileSystem for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_file(path)
    }

    fn read_stream(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_bounded(open_stream(path).map_err(|error| with_near_name(path, error))?)
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let path = Path::new(".").join(path);
        let is_missing = |start: &&Path| {
            fs::metadata(start)
                .is_err_and(|error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory))
        };
        let found = path.ancestors().find(|start| !is_missing(start)).ok_or(ErrorKind::NotFound)?;
        Ok(fs::canonicalize(found)?.join(path.strip_prefix(found).map_err(io::Error::other)?))
    }
}

/// Reads a regular file from the disk, as [`loader`](crate::loader) reads those that a game names. It stops one byte
/// past the largest file that a loader takes.
///
/// # Errors
/// If it is a folder, a pipe or a device, and whatever opening or reading it fails with.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    // Merely opening a device can set it to work.
    check_regular(&fs::metadata(path).map_err(|error| with_near_name(path, error))?)?;
    let mut options = File::options();
    // A pipe may take the file's place meanwhile, and some of the files in `/proc` wait as a pipe does.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    let file = options.read(true).open(path)?;
    check_regular(&file.metadata()?)?;
    read_bounded(file)
}

/// Opening a named pipe waits for a writer, which may never come. Nothing can call that off, so a thread does the waiting.
fn open_stream(path: &Path) -> io::Result<File> {
    if fs::metadata(path)?.is_file() {
        return File::open(path);
    }
    let (sender, receiver) = mpsc::channel();
    let path = path.to_owned();
    thread::Builder::new().spawn(move || sender.send(File::open(path)))?;
    receiver.recv_timeout(WRITER_WAIT).map_err(|_| io::Error::other("it is a pipe that nothing writes to"))?
}

fn check_regular(found: &fs::Metadata) -> io::Result<()> {
    if found.is_dir() {
        Err(ErrorKind::IsADirectory.into())
    } else if found.is_file() {
        Ok(())
    } else {
        Err(io::Error::other("it is a pipe or a device, and not a regular file"))
    }
}

/// An endless file is then refused for its size, and does not fill the memory.
fn read_bounded(file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(levels::MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg_attr(target_family = "wasm", expect(unused_variables))]
fn with_near_name(path: &Path, error: io::Error) -> io::Error {
    #[cfg(not(target_family = "wasm"))]
    if error.kind() == ErrorKind::NotFound
        && let Some(near) = near_name::find(path)
    {
        return io::Error::new(error.kind(), format!("{error}; {}", near_name::offer(path, &near)));
    }
    error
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

/// For a host that keeps the bytes too.
#[doc(hidden)]
pub fn read_record<T>(path: &Path, read: fn(&str, &[u8]) -> Result<T, Error>) -> Result<T, Error> {
    let bytes = match fs::metadata(path) {
        Ok(found) if found.len() > MAX_RECORD_BYTES => Err(io::Error::other("it is larger than 4 GiB")),
        Ok(found) if found.is_file() => fs::read(path),
        // A pipe's length is not known beforehand, and may be endless.
        _ => Disk.read_stream(path).and_then(|bytes| match bytes.len() as u64 > levels::MAX_FILE_BYTES {
            true => Err(io::Error::other("at most 128 MiB are read from a pipe; write it to a file first")),
            false => Ok(bytes),
        }),
    };
    let name = path.to_string_lossy();
    read(&name, &bytes.map_err(|error| Fault::in_file(&*name, format!("cannot be read: {error}")))?)
}

//! Files that a command writes.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use lockstride::Fault;

use crate::Failure;

/// A place for a file, which gets all of its new bytes or keeps all of its old ones.
pub(crate) struct OutFile(PathBuf);

impl OutFile {
    /// Tries the place, so that a mistyped path fails before a long run and not after it. Nothing is left there.
    pub(crate) fn new(path: &Path) -> Result<Self, Fault> {
        let place = Self(path.into());
        let tried = draft(path).and_then(|draft| draft.map_or(Ok(()), AtomicWriteFile::discard));
        tried.map_err(|error| place.fault(&error))?;
        Ok(place)
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        Ok(lockstride::write_file(&self.0, bytes)?)
    }

    /// Writes the start of a file, and opens it for the rest.
    pub(crate) fn begin(&self, bytes: &[u8]) -> Result<File, Failure> {
        // The reader of a pipe would take its first closing for the end.
        let is_stream = fs::metadata(&self.0).is_ok_and(|found| !found.is_file());
        if !is_stream {
            self.write(bytes)?;
        }
        let open = || {
            let mut file = File::options().append(true).open(&self.0)?;
            file.write_all(if is_stream { bytes } else { &[] }).map(|()| file)
        };
        Ok(open().map_err(|error| self.fault(&error))?)
    }

    /// Opens it for bytes that come bit by bit, and count only once they are all there.
    pub(crate) fn open(&self) -> io::Result<Destination> {
        match draft(&self.0)? {
            Some(draft) => Ok(Destination::Draft(draft)),
            None => File::options().write(true).open(&self.0).map(Destination::Stream),
        }
    }

    pub(crate) fn fault(&self, error: &io::Error) -> Fault {
        Fault::in_file(self.0.to_string_lossy(), format!("cannot be written: {error}"))
    }
}

/// A new file to take the place of the one at `path`, with links followed. `None` for a pipe or a device.
fn draft(path: &Path) -> io::Result<Option<AtomicWriteFile>> {
    lockstride::write_target(path)?.map(AtomicWriteFile::open).transpose()
}

pub(crate) enum Destination {
    /// A new file, which takes the old one's place when it is committed and vanishes if it is dropped.
    Draft(AtomicWriteFile),
    /// A pipe or a device, which must not be replaced.
    Stream(File),
}

impl Destination {
    pub(crate) fn commit(self) -> io::Result<()> {
        match self {
            Self::Draft(draft) => draft.commit(),
            Self::Stream(_) => Ok(()),
        }
    }

    fn file(&mut self) -> &mut File {
        match self {
            Self::Draft(draft) => draft.as_file_mut(),
            Self::Stream(file) => file,
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

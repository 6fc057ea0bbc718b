//! Files that a command writes.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf, is_separator};

use atomic_write_file::AtomicWriteFile;
use lockstride::Fault;

use crate::Failure;

/// A place for a file, which gets all of its new bytes or keeps all of its old ones.
pub(crate) struct OutFile(PathBuf);

impl OutFile {
    /// Tries the place, so that a mistyped path fails before a long run and not after it. Nothing is left there.
    pub(crate) fn new(path: &Path) -> Result<Self, Fault> {
        let place = Self(path.into());
        try_place(path).map_err(|error| place.fault(&error))?;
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

    pub(crate) fn fault(&self, error: &io::Error) -> Fault {
        Fault::in_file(self.0.to_string_lossy(), format!("cannot be written: {error}"))
    }
}

fn try_place(path: &Path) -> io::Result<()> {
    let target = match fs::metadata(path) {
        Ok(found) if found.is_file() => fs::canonicalize(path)?,
        Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(_) => return Ok(()),
        Err(_) if path.to_string_lossy().ends_with(is_separator) => return Err(ErrorKind::IsADirectory.into()),
        Err(error) if error.kind() == ErrorKind::NotFound => path.into(),
        Err(error) => return Err(error),
    };
    AtomicWriteFile::open(&target)?.discard()
}

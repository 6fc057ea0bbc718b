//! Files that a command writes.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf, is_separator};

use atomic_write_file::AtomicWriteFile;
use lockstride::Fault;

/// A place for a file, which gets all of its new bytes or keeps all of its old ones.
pub(crate) struct OutFile {
    /// As the user wrote it.
    path: PathBuf,
    /// The file to replace, with links followed. `None` for a pipe or a device, which must be written and not replaced.
    target: Option<PathBuf>,
}

impl OutFile {
    /// Tries the place, so that a mistyped path fails before a long run and not after it. Nothing is left there.
    pub(crate) fn new(path: &Path) -> Result<Self, Fault> {
        let target = try_target(path).map_err(|error| fault(path, &error))?;
        Ok(Self { path: path.into(), target })
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<(), Fault> {
        let written = match &self.target {
            Some(target) => replace(target, bytes),
            None => fs::write(&self.path, bytes),
        };
        written.map_err(|error| fault(&self.path, &error))
    }
}

fn try_target(path: &Path) -> io::Result<Option<PathBuf>> {
    let target = match fs::metadata(path) {
        Ok(found) if found.is_file() => fs::canonicalize(path)?,
        Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(_) => return Ok(None),
        Err(_) if path.to_string_lossy().ends_with(is_separator) => return Err(ErrorKind::IsADirectory.into()),
        Err(error) if error.kind() == ErrorKind::NotFound => path.into(),
        Err(error) => return Err(error),
    };
    AtomicWriteFile::open(&target)?.discard()?;
    Ok(Some(target))
}

fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(target)?;
    file.write_all(bytes)?;
    file.commit()
}

fn fault(path: &Path, error: &io::Error) -> Fault {
    Fault::in_file(path.to_string_lossy(), format!("cannot be written: {error}"))
}

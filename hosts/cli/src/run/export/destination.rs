//! Where an export's bytes go.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

pub(super) enum Destination {
    /// A new file, which takes the old one's place when it is committed and vanishes if it is dropped.
    Draft(AtomicWriteFile),
    /// A pipe or a device, which must not be replaced.
    Stream(File),
}

impl Destination {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(found) if found.is_file() => AtomicWriteFile::open(fs::canonicalize(path)?).map(Self::Draft),
            Ok(_) => File::options().write(true).open(path).map(Self::Stream),
            Err(_) => AtomicWriteFile::open(path).map(Self::Draft),
        }
    }

    pub(super) fn commit(self) -> io::Result<()> {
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

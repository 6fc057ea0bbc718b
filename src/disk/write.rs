//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf, is_separator};

use atomic_write_file::AtomicWriteFile;

use crate::{Error, Fault};

/// Writes a file that gets all of its new bytes or keeps all of its old ones, even in a crash. A link is followed, and
/// a pipe or a device is written to and not replaced.
///
/// # Errors
/// [`Error::Faults`], with the path and the cause. A read-only file is refused, even to an administrator.
pub fn write_file(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    let path = path.as_ref();
    let write = || {
        let Some(target) = write_target(path)? else { return fs::write(path, bytes) };
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(bytes)?;
        file.commit()
    };
    Ok(write().map_err(|error| Fault::in_file(path.to_string_lossy(), format!("cannot be written: {error}")))?)
}

/// The file that a write to `path` makes or replaces, with all links followed. `None` for a pipe or a device.
///
/// # Errors
/// If it is a folder or is read-only, or the way to it is broken.
pub fn write_target(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => Ok(None),
        Ok(found) if is_read_only(path, &found) => Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only")),
        Ok(_) => fs::canonicalize(path).map(Some),
        Err(_) if path.to_string_lossy().ends_with(is_separator) => Err(ErrorKind::IsADirectory.into()),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let Some((folder, name)) = path.parent().zip(path.file_name()) else { return Err(error) };
            let folder = fs::canonicalize(Path::new(".").join(folder))?;
            // A cycle of links fails with another error, so this ends.
            match fs::read_link(path) {
                Ok(next) => write_target(&folder.join(next)),
                Err(_) => Ok(Some(folder.join(name))),
            }
        }
        Err(error) => Err(error),
    }
}

/// Replacing a file takes only the right to write its folder. Root may open any file, so its mode counts too.
fn is_read_only(path: &Path, found: &fs::Metadata) -> bool {
    found.permissions().readonly()
        || File::options().write(true).open(path).is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
}

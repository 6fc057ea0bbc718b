//! The limits on a file as a whole.

use std::path::Path;

use crate::{Error, MAX_DECODED_CELLS, MAX_FILE_BYTES, MAX_FILE_PARTS, MAX_OBJECT_BYTES};

pub(super) fn check_length(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::in_file(path, format!("the file is larger than the limit of {MAX_FILE_BYTES} bytes")));
    }
    Ok(())
}

/// Bounds what a parser will allocate, by counting the `signs` that each of its `parts` needs one of.
pub(super) fn check_parts(path: &Path, text: &str, signs: [u8; 2], parts: &str) -> Result<(), Error> {
    if text.bytes().filter(|byte| signs.contains(byte)).count() as u64 > MAX_FILE_PARTS {
        return Err(Error::in_file(path, format!("the file has more than the limit of {MAX_FILE_PARTS} {parts}")));
    }
    Ok(())
}

/// What a file has asked for so far. Each charge comes before the allocation it stands for.
#[derive(Default)]
pub(super) struct Budget {
    cells: u64,
    object_bytes: u64,
}

impl Budget {
    pub(super) fn charge_cells(&mut self, cells: u64) -> Result<(), String> {
        self.cells += cells;
        if self.cells > MAX_DECODED_CELLS {
            return Err(format!("the layers together hold more than the limit of {MAX_DECODED_CELLS} cells"));
        }
        Ok(())
    }

    pub(super) fn charge_bytes(&mut self, bytes: usize) -> Result<(), String> {
        self.object_bytes += bytes as u64;
        if self.object_bytes > MAX_OBJECT_BYTES {
            return Err(format!("names and outlines together take more than the limit of {MAX_OBJECT_BYTES} bytes"));
        }
        Ok(())
    }
}

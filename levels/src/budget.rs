//! The limits on a file as a whole.

/// The most cells, empty ones included, in all the layers.
const MAX_DECODED_CELLS: u64 = 1 << 27;

/// The most bytes for the names and outlines of layers and objects. A group's name and a template count again at each
/// use, which is how a small file could ask for a lot.
const MAX_OBJECT_BYTES: u64 = 1 << 27;

/// What a file has asked for so far. Each charge comes before the allocation it stands for.
#[derive(Default)]
pub(crate) struct Budget {
    cells: u64,
    object_bytes: u64,
}

impl Budget {
    pub(crate) fn charge_cells(&mut self, cells: u64) -> Result<(), String> {
        self.cells += cells;
        if self.cells > MAX_DECODED_CELLS {
            return Err(format!("the layers together hold more than the limit of {MAX_DECODED_CELLS} cells"));
        }
        Ok(())
    }

    pub(crate) fn charge_bytes(&mut self, bytes: usize) -> Result<(), String> {
        self.object_bytes += bytes as u64;
        if self.object_bytes > MAX_OBJECT_BYTES {
            return Err(format!("names and outlines together take more than the limit of {MAX_OBJECT_BYTES} bytes"));
        }
        Ok(())
    }
}

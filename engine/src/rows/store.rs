//! Rows away from their table.

use std::fmt;

use crate::{Name, Random, Table};

/// The state of some bodies of one kind, in numbered slots. It holds every column but their handles and their spawns, so it
/// fits any body of the kind, in any game with the same [fingerprint](crate::Game::fingerprint).
#[derive(Clone, Default)]
pub struct Rows {
    /// The fingerprint and the table. `None` until a row has been copied in.
    pub(super) source: Option<(u64, usize)>,
    /// The most entries that each registry had at a copy.
    pub(super) entries: Vec<usize>,
    len: usize,
    /// Where each column of the table lies in a slot. One that has only been dormant lies nowhere, and is all zeros.
    offsets: Vec<Option<usize>>,
    /// The bytes of one slot.
    stride: usize,
    /// Slot by slot, since they are read at random: by columns, each would miss the cache a dozen times.
    bytes: Vec<u8>,
}

impl Rows {
    /// The number of slots.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The bytes that its slots take.
    pub fn bytes(&self) -> usize {
        self.bytes.len()
    }

    /// The caller has checked the indexes, and that they fill every slot up to `len` that is new.
    pub(super) fn take_from(&mut self, table: &Table, rows: &[usize], slots: &[usize], len: usize) {
        self.widen_for(table);
        self.len = len;
        self.bytes.resize(len * self.stride, 0);
        for (index, offset) in self.offsets.iter().enumerate().filter(|_| !rows.is_empty()) {
            let Some(offset) = offset else { continue };
            let size = table.stride(index);
            copy_cells(size, (table.live(index), size, rows), (&mut self.bytes[*offset..], self.stride, slots));
        }
    }

    /// Makes room in each slot for the columns that are in use.
    fn widen_for(&mut self, table: &Table) {
        let old_stride = self.stride;
        self.offsets.resize(table.buffers.len(), None);
        for &index in &table.copied {
            if self.offsets[index].is_none() && !table.sleeps(index) {
                self.offsets[index] = Some(self.stride);
                self.stride += table.stride(index);
            }
        }
        if self.stride != old_stride {
            self.bytes.resize(self.len * self.stride, 0);
            for slot in (0..self.len).rev() {
                self.bytes.copy_within(slot * old_stride..(slot + 1) * old_stride, slot * self.stride);
                self.bytes[slot * self.stride..][old_stride..self.stride].fill(0);
            }
        }
    }

    /// The caller has checked the indexes.
    pub(super) fn put_in(&self, table: &mut Table, slots: &[usize], rows: &[usize]) {
        for place in (0..table.copied.len()).filter(|_| !rows.is_empty()) {
            let index = table.copied[place];
            let size = table.stride(index);
            match self.offsets[index] {
                Some(offset) => {
                    copy_cells(size, (&self.bytes[offset..], self.stride, slots), (table.live_mut(index), size, rows));
                }
                None if table.sleeps(index) => {}
                None => {
                    let bytes = table.live_mut(index);
                    rows.iter().for_each(|row| bytes[row * size..][..size].fill(0));
                }
            }
        }
    }
}

impl fmt::Debug for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows").field("len", &self.len).finish_non_exhaustive()
    }
}

/// Some bytes, the stride of the cells in them, and the indexes of some of those.
type Cells<'a, Bytes> = (Bytes, usize, &'a [usize]);

fn copy_cells(size: usize, source: Cells<&[u8]>, target: Cells<&mut [u8]>) {
    #[inline(always)]
    fn copy(size: usize, (source, from_stride, from): Cells<&[u8]>, (target, to_stride, to): Cells<&mut [u8]>) {
        for (from, to) in from.iter().zip(to) {
            target[to * to_stride..][..size].copy_from_slice(&source[from * from_stride..][..size]);
        }
    }
    // With a size that is known, a cell is one move and no call.
    match size {
        1 => copy(1, source, target),
        4 => copy(4, source, target),
        8 => copy(8, source, target),
        16 => copy(16, source, target),
        _ => copy(size, source, target),
    }
}

/// The hashes of the rows from `first_row` on, which the table has.
///
/// Each is a sum over the words of the row, and a word of zeros adds nothing. So a dormant column need not be read.
pub(super) fn hash(table: &Table, first_row: usize, hashes: &mut [u64]) {
    hashes.fill(0);
    for index in table.copied.iter().copied().filter(|index| !table.sleeps(*index)) {
        let stride = table.stride(index);
        let bytes = &table.live(index)[first_row * stride..];
        let stream = Random::new(0, 0, Name::new(&table.layout().columns[index].name));
        // The widest word that divides the cell.
        match stride.trailing_zeros() {
            0 | 1 => add_words::<u8>(bytes, stride, stream, hashes),
            2 => add_words::<u32>(bytes, stride, stream, hashes),
            _ => add_words::<u64>(bytes, stride, stream, hashes),
        }
    }
}

fn add_words<Word: bytemuck::Pod + Into<u64>>(bytes: &[u8], stride: usize, stream: Random, hashes: &mut [u64]) {
    let width = stride / size_of::<Word>();
    for place in 0..width {
        let key = stream.fork(place as u64);
        let words = bytemuck::cast_slice::<u8, Word>(bytes).chunks_exact(width);
        for (hash, cell) in hashes.iter_mut().zip(words) {
            *hash = hash.wrapping_add(key.fork(cell[place].into()).0.wrapping_sub(key.fork(0).0));
        }
    }
}

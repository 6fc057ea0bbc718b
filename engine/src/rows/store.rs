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
    /// For each column of the table. An empty one stands for zeros.
    columns: Vec<Vec<u8>>,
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
        self.columns.iter().map(Vec::len).sum()
    }

    /// The caller has checked the indexes, and that they fill every slot up to `len` that is new.
    pub(super) fn take_from(&mut self, table: &Table, rows: &[usize], slots: &[usize], len: usize) {
        self.len = len;
        self.columns.resize(table.buffers.len(), Vec::new());
        for &index in &table.copied {
            let column = &mut self.columns[index];
            if !(column.is_empty() && table.sleeps(index)) {
                let stride = table.stride(index);
                column.resize(len * stride, 0);
                copy_cells(stride, table.live(index), rows, column, slots);
            }
        }
    }

    /// The caller has checked the indexes.
    pub(super) fn put_in(&self, table: &mut Table, slots: &[usize], rows: &[usize]) {
        for place in 0..table.copied.len() {
            let index = table.copied[place];
            let stride = table.stride(index);
            match self.columns.get(index).filter(|column| !column.is_empty()) {
                Some(column) => copy_cells(stride, column, slots, table.live_mut(index), rows),
                None if table.sleeps(index) => {}
                None => {
                    let bytes = table.live_mut(index);
                    rows.iter().for_each(|row| bytes[row * stride..][..stride].fill(0));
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

/// A cell of a usual size is one move, and not a call of `memcpy`.
fn copy_cells(stride: usize, source: &[u8], from: &[usize], target: &mut [u8], to: &[usize]) {
    fn sized<const N: usize>(source: &[u8], from: &[usize], target: &mut [u8], to: &[usize]) {
        let source = source.as_chunks::<N>().0;
        let target = target.as_chunks_mut::<N>().0;
        from.iter().zip(to).for_each(|(from, to)| target[*to] = source[*from]);
    }
    match stride {
        1 => sized::<1>(source, from, target, to),
        4 => sized::<4>(source, from, target, to),
        8 => sized::<8>(source, from, target, to),
        16 => sized::<16>(source, from, target, to),
        24 => sized::<24>(source, from, target, to),
        _ => {
            for (from, to) in from.iter().zip(to) {
                target[to * stride..][..stride].copy_from_slice(&source[from * stride..][..stride]);
            }
        }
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

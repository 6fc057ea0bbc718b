//! The columns of a parallel system's query, taken out of their table and cut into chunks.

use std::ops::Range;

use smallvec::SmallVec;

use crate::World;
use crate::store::{Lent, MAX_QUERY};

/// The bytes of some rows in each column of a query.
pub(super) type Parts<'a> = SmallVec<[&'a mut [u8]; MAX_QUERY]>;

/// Columns taken out of their table, so that they can be written while the rest of the world is shared. They go back
/// when it is dropped, even if a system panics.
pub(super) struct Loan<'w> {
    world: &'w mut World,
    table: usize,
    columns: &'w [u8],
    buffers: &'w mut Vec<Lent>,
}

impl<'w> Loan<'w> {
    /// `buffers` is empty, and only lends its room.
    #[inline]
    pub(super) fn new(world: &'w mut World, table: usize, columns: &'w [u8], buffers: &'w mut Vec<Lent>) -> Self {
        let lender = &mut world.tables[table];
        buffers.reserve(MAX_QUERY);
        buffers.extend(columns.iter().map(|index| lender.lend(usize::from(*index))));
        Self { world, table, columns, buffers }
    }

    /// Puts the live rows of the columns in `parts`, and gives the world without them.
    #[inline]
    pub(super) fn split<'a>(&'a mut self, parts: &mut Parts<'a>) -> &'a World {
        parts.extend(self.buffers.iter_mut().map(Lent::bytes_mut));
        self.world
    }
}

impl Drop for Loan<'_> {
    #[inline]
    fn drop(&mut self) {
        let lender = &mut self.world.tables[self.table].buffers[..];
        for (index, buffer) in self.columns.iter().zip(self.buffers.drain(..)) {
            lender[usize::from(*index)].take_back(buffer);
        }
    }
}

pub(super) struct Cutter<'r, 'a> {
    /// The bytes that no chunk has yet.
    pub(super) rest: &'r mut Parts<'a>,
    /// The rows of those.
    pub(super) rows: Range<usize>,
    pub(super) chunk_rows: usize,
}

impl<'a> Cutter<'_, 'a> {
    /// The rows of the next chunk, whose bytes it puts in `parts`.
    pub(super) fn next(&mut self, parts: &mut Parts<'a>) -> Option<Range<usize>> {
        let start = self.rows.start;
        let len = self.rows.len().min(self.chunk_rows);
        if len == 0 {
            return None;
        }
        let left = self.rows.len();
        self.rows.start += len;
        parts.clear();
        parts.extend(self.rest.iter_mut().filter_map(|bytes| bytes.split_off_mut(..bytes.len() / left * len)));
        Some(start..start + len)
    }
}

//! The columns of a parallel system's query, taken out of their table and cut into chunks.

use std::ops::Range;

use smallvec::SmallVec;

use crate::World;
use crate::store::{Buffer, MAX_QUERY};

/// The bytes of some rows in each column of a query.
pub(super) type Parts<'a> = SmallVec<[&'a mut [u8]; MAX_QUERY]>;

/// The stride of each column, and its bytes that no chunk has yet.
type Rest<'a> = SmallVec<[(usize, &'a mut [u8]); MAX_QUERY]>;

/// Columns taken out of their table, so that they can be written while the rest of the world is shared. They go back
/// when it is dropped, even if a system panics.
pub(super) struct Loan<'w> {
    world: &'w mut World,
    table: usize,
    buffers: &'w mut Vec<(usize, Buffer)>,
}

impl<'w> Loan<'w> {
    /// `buffers` is empty, and only lends its room.
    pub(super) fn new(
        world: &'w mut World,
        table: usize,
        columns: &[usize],
        buffers: &'w mut Vec<(usize, Buffer)>,
    ) -> Self {
        let lender = &mut world.tables[table];
        buffers.reserve(MAX_QUERY);
        buffers.extend(columns.iter().map(|&index| (index, lender.buffers[index].lend())));
        Self { world, table, buffers }
    }

    /// Puts the columns in `rest`, and gives the world without them.
    pub(super) fn split<'a>(&'a mut self, rest: &mut Rest<'a>) -> &'a World {
        let table = &self.world.tables[self.table];
        rest.extend(self.buffers.iter_mut().map(|(index, buffer)| (table.stride(*index), buffer.bytes_mut())));
        self.world
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        for (index, buffer) in self.buffers.drain(..) {
            self.world.tables[self.table].buffers[index] = buffer;
        }
    }
}

pub(super) struct Cutter<'r, 'a> {
    pub(super) rest: &'r mut Rest<'a>,
    /// Those that are left.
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
        self.rows.start += len;
        parts.clear();
        parts.extend(self.rest.iter_mut().filter_map(|(stride, bytes)| bytes.split_off_mut(..len * *stride)));
        Some(start..start + len)
    }
}

//! The rows of one batch of characters.

use crate::character::Capsules;
use crate::controller::Controllers;
use crate::intent::Inputs;

/// In a full batch. Those that a kit moves send their events before its others do, so this is part of the result.
pub(super) const ROWS: usize = 32;
/// About 60 microseconds of work.
pub(super) const CHUNK_ROWS: usize = 12 * ROWS;

/// The columns of a batch.
pub(super) struct Rows<'a> {
    pub(super) capsules: Capsules<'a>,
    pub(super) controllers: Controllers<'a>,
    pub(super) inputs: Inputs<'a>,
    /// The feet of those that come after it in its chunk.
    pub(super) next: &'a [[f64; 3]],
    /// The place of the first in its chunk.
    pub(super) in_chunk: usize,
    /// And in the table.
    pub(super) in_table: usize,
}

impl Rows<'_> {
    /// The first `len`. With slices of one length, one check of a row's bounds does for all the columns.
    #[inline(always)]
    pub(super) fn first(&mut self, len: usize) -> Rows<'_> {
        let Self { next, in_chunk, in_table, .. } = *self;
        Rows {
            capsules: self.capsules.slice(0..len),
            controllers: self.controllers.slice(0..len),
            inputs: self.inputs.slice(0..len),
            next,
            in_chunk,
            in_table,
        }
    }
}

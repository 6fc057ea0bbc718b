//! Lazy columns, which cost nothing while they are all zeros.
//!
//! One is dormant from when it is known to be all zeros until it is next borrowed mutably. That is only a cache: hashes and
//! saves go by what it holds.

use twox_hash::XxHash3_64;

use super::{Cell, Column, Table};
use crate::Name;

impl Table {
    /// Whether a [lazy](crate::ColumnDecl::lazy) column is known to be all zeros, so that a system need not look at it.
    ///
    /// False says nothing, and may differ between two games in the same state. So the answer must change no result.
    ///
    /// # Panics
    /// If the table lacks the column, or a running parallel system writes it.
    pub fn is_dormant<T: Cell>(&self, column: Column<T>) -> bool {
        self.sleeps(self.certain_index(&column.key()))
    }

    /// A column, or nothing if it is [dormant](Self::is_dormant). A row past the end then stands for zeros.
    ///
    /// # Panics
    /// As indexing does.
    pub fn if_awake<T: Cell>(&self, column: Column<T>) -> &[T] {
        if self.is_dormant(column) { &[] } else { &self[column] }
    }

    /// Whether all its lazy columns are dormant, which is quicker to ask than of each.
    #[inline]
    pub fn are_all_dormant(&self) -> bool {
        !self.lazy.iter().fold(false, |any, index| any | self.buffers.get(*index).is_some_and(|it| it.is_touched))
    }

    /// Writes a cell, but does not wake a dormant column to write zeros.
    ///
    /// # Panics
    /// As indexing does.
    pub fn put<T: Cell>(&mut self, column: Column<T>, row: usize, value: T) {
        if bytemuck::bytes_of(&self[column][row]) != bytemuck::bytes_of(&value) {
            self[column][row] = value;
        }
    }

    /// Makes a lazy column dormant again if it is all zeros, and says whether it is. It reads up to the first other byte.
    ///
    /// # Panics
    /// If the table lacks the column.
    pub fn let_sleep<T: Cell>(&mut self, column: Column<T>) -> bool {
        let index = self.certain_index(&column.key());
        let is_unused = self.is_unused(index);
        self.buffers[index].is_touched &= !is_unused;
        is_unused
    }

    pub(crate) fn sleeps(&self, index: usize) -> bool {
        self.layout.columns[index].lazy && !self.buffers[index].is_touched
    }

    /// Whether a column is lazy and all zeros.
    pub(crate) fn is_unused(&self, index: usize) -> bool {
        // With no early exit from a block, that is vector code.
        let is_zeros = |block: &[u8]| block.iter().fold(0, |any, byte| any | byte) == 0;
        self.sleeps(index) || self.layout.columns[index].lazy && self.live(index).chunks(256).all(is_zeros)
    }

    /// The live bytes of each column, unless it is dormant.
    pub(crate) fn awake_columns(&self) -> impl Iterator<Item = Option<&[u8]>> {
        (0..self.buffers.len()).map(|index| (!self.sleeps(index)).then(|| self.live(index)))
    }

    /// The live bytes of the columns that are not lazy.
    pub(crate) fn eager_columns(&self) -> impl Iterator<Item = &[u8]> {
        self.live_columns().zip(&self.layout.columns).filter(|(_, column)| !column.lazy).map(|(bytes, _)| bytes)
    }

    /// A hash of each lazy column that is in use, which tells which it is too.
    pub(crate) fn lazy_digests(&self) -> impl Iterator<Item = u64> {
        let columns = self.layout.columns.iter().enumerate();
        columns.filter(|(index, column)| column.lazy && !self.is_unused(*index)).map(|(index, column)| {
            let seed = Name::new(&column.name).to_bits() ^ Name::new(self.kind()).to_bits().rotate_left(1);
            XxHash3_64::oneshot_with_seed(seed, self.live(index))
        })
    }
}

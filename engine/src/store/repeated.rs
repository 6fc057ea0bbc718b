//! Columns whose width is known only when a game loads.

use std::marker::PhantomData;

use lockstride_schema::ColumnDecl;

use super::{Cell, Column, ColumnKey, Query};

/// The accessor for a column with some number of `T`s in each row. As a [`Query`] it gives one flat slice.
#[derive(Clone, Copy, Debug)]
pub struct Repeated<T> {
    key: ColumnKey,
    cell: PhantomData<T>,
}

impl<T: Cell> Repeated<T> {
    /// The accessor for the column of this name, with `count` cells in a row.
    pub const fn new(name: &'static str, count: usize) -> Self {
        let key = Column::<T>::new(name).key();
        Self { key: ColumnKey { width: key.width.saturating_mul(count), ..key }, cell: PhantomData }
    }

    /// A declaration of this column: writable, and zero in a new row.
    pub fn declare(self) -> ColumnDecl {
        ColumnDecl::new(self.key.text, T::SCALAR, self.key.width)
    }
}

impl<T: Cell> Query for Repeated<T> {
    type Slices<'a> = &'a mut [T];

    #[inline]
    fn columns(&self, visit: &mut impl FnMut(ColumnKey)) {
        visit(self.key);
    }

    #[inline]
    fn slices<'a>(bytes: &mut impl Iterator<Item = &'a mut [u8]>) -> &'a mut [T] {
        Column::<T>::slices(bytes)
    }
}

use super::{Cell, Column, ColumnKey};

/// The most columns in one query.
pub(crate) const MAX_QUERY: usize = 40;

/// Up to 40 columns of one table, borrowed mutably together: a [`Column`], a tuple of queries, or a struct made by
/// [`query!`](crate::query).
pub trait Query {
    /// The same shape, with a slice in place of each column.
    type Slices<'a>;

    /// Shows each column, in order.
    #[doc(hidden)]
    fn columns(&self, visit: &mut impl FnMut(ColumnKey));

    /// Takes the bytes of each column, in the same order.
    #[doc(hidden)]
    fn slices<'a>(bytes: &mut impl Iterator<Item = &'a mut [u8]>) -> Self::Slices<'a>;
}

impl<T: Cell> Query for Column<T> {
    type Slices<'a> = &'a mut [T];

    #[inline]
    fn columns(&self, visit: &mut impl FnMut(ColumnKey)) {
        visit(self.key());
    }

    #[inline]
    fn slices<'a>(bytes: &mut impl Iterator<Item = &'a mut [u8]>) -> &'a mut [T] {
        bytemuck::cast_slice_mut(bytes.next().expect("a query gets bytes for each of its columns"))
    }
}

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        tuples!($($rest)*);

        impl<$first: Query, $($rest: Query),*> Query for ($first, $($rest),*) {
            type Slices<'a> = ($first::Slices<'a>, $($rest::Slices<'a>),*);

            #[inline]
            #[allow(non_snake_case)]
            fn columns(&self, visit: &mut impl FnMut(ColumnKey)) {
                let ($first, $($rest),*) = self;
                $first.columns(visit);
                $($rest.columns(visit);)*
            }

            #[inline]
            fn slices<'a>(bytes: &mut impl Iterator<Item = &'a mut [u8]>) -> Self::Slices<'a> {
                ($first::slices(bytes), $($rest::slices(bytes)),*)
            }
        }
    };
}
tuples!(A B C D E F G H);

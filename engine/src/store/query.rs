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

/// Names a set of columns twice: as a struct with one row's values, and as a [`Query`] with a slice of each.
///
/// ```
/// use lockstride_engine::{Column, Context, query};
///
/// const HEIGHT: Column<f64> = Column::new("rocket.height@1");
/// const SPEED: Column<f64> = Column::new("rocket.speed@1");
///
/// query! {
///     struct Rocket in Rockets { height: f64 = HEIGHT, speed: f64 = SPEED }
/// }
///
/// fn climb(cx: &mut Context) {
///     cx.parallel("rocket", 1024, Rockets::query(), |mut rockets, chunk| {
///         for row in 0..chunk.entities().len() {
///             let mut rocket = rockets.get(row);
///             rocket.height += rocket.speed * chunk.dt();
///             rockets.set(row, rocket);
///         }
///     });
/// }
/// ```
#[macro_export]
macro_rules! query {
    (
        $(#[$meta:meta])*
        $vis:vis struct $row:ident in $rows:ident {
            $($(#[$field_meta:meta])* $field:ident: $cell:ty = $column:expr),* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[non_exhaustive]
        $vis struct $row {
            $($(#[$field_meta])* $vis $field: $cell),*
        }

        #[doc = ::std::concat!("The columns of many a [`", ::std::stringify!($row), "`].")]
        #[derive(Default)]
        #[non_exhaustive]
        $vis struct $rows<'a> {
            $($(#[$field_meta])* $vis $field: &'a mut [$cell]),*
        }

        #[allow(dead_code)]
        impl $rows<'_> {
            /// The query for these columns.
            $vis fn query() -> Self {
                Self::default()
            }

            /// A copy of one row.
            #[inline(always)]
            $vis fn get(&self, row: usize) -> $row {
                $row { $($field: self.$field[row]),* }
            }

            /// A copy of one row of a table, which looks up every column.
            $vis fn read(table: &$crate::Table, row: usize) -> $row {
                $row { $($field: table[$column][row]),* }
            }

            /// Writes one row.
            #[inline(always)]
            $vis fn set(&mut self, row: usize, values: $row) {
                $(self.$field[row] = values.$field;)*
            }

            /// Some of the rows.
            #[inline(always)]
            $vis fn slice(&mut self, rows: ::std::ops::Range<usize>) -> $rows<'_> {
                $rows { $($field: &mut self.$field[rows.clone()]),* }
            }
        }

        impl $crate::Query for $rows<'_> {
            type Slices<'a> = $rows<'a>;

            fn columns(&self, visit: &mut impl FnMut($crate::ColumnKey)) {
                $(visit($crate::Column::<$cell>::key($column));)*
            }

            fn slices<'a>(bytes: &mut impl Iterator<Item = &'a mut [u8]>) -> $rows<'a> {
                $rows { $($field: <$crate::Column<$cell> as $crate::Query>::slices(bytes)),* }
            }
        }
    };
}

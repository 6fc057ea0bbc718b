/// Names a set of columns twice: as a struct with one row's values, and as a [`Query`](crate::Query) with a slice of each.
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

use std::fmt;
use std::marker::PhantomData;

use bytemuck::Pod;
use lockstride_schema::{ColumnDecl, Scalar};

use crate::{Entity, Name};

/// The column that every table has: each row's entity.
pub const HANDLE: Column<Entity> = Column::new("entity.handle@1");

/// In a kind of body: what it was [spawned from](crate::rows::Source).
pub(crate) const SPAWN: Column<u64> = Column::new("entity.spawn@1");
/// Where it was spawned then.
pub(crate) const SPAWN_PLACE: Column<[f64; 3]> = Column::new("entity.spawn_place@1");

/// What one row of a column holds: a number, an [`Entity`], or an array of them.
pub trait Cell: Pod + Send + Sync {
    /// The type of each number.
    const SCALAR: Scalar;
    /// How many there are.
    const WIDTH: usize = 1;
}

macro_rules! cells {
    ($($cell:ty: $scalar:ident),*) => {$(
        impl Cell for $cell {
            const SCALAR: Scalar = Scalar::$scalar;
        }
    )*};
}
cells!(u8: U8, i8: I8, u16: U16, i16: I16, u32: U32, i32: I32, u64: U64, i64: I64, f32: F32, f64: F64, Entity: Entity);

impl<T: Cell, const N: usize> Cell for [T; N] {
    const SCALAR: Scalar = T::SCALAR;
    const WIDTH: usize = T::WIDTH * N;
}

/// A typed accessor for a column. It belongs to no game, and its name is hashed at compile time.
pub struct Column<T> {
    key: ColumnKey,
    cell: PhantomData<T>,
}

/// A [`Column`] without its Rust type.
#[derive(Clone, Copy, Debug)]
pub struct ColumnKey {
    pub(crate) text: &'static str,
    pub(crate) name: Name,
    pub(crate) scalar: Scalar,
    pub(crate) width: usize,
}

impl<T: Cell> Column<T> {
    /// The accessor for the column of this name, such as `game.health@1`.
    pub const fn new(name: &'static str) -> Self {
        Self {
            key: ColumnKey { text: name, name: Name::new(name), scalar: T::SCALAR, width: T::WIDTH },
            cell: PhantomData,
        }
    }

    /// The column's name.
    pub const fn name(self) -> &'static str {
        self.key.text
    }

    /// This accessor without its Rust type.
    #[doc(hidden)]
    pub const fn key(self) -> ColumnKey {
        self.key
    }

    /// A declaration of this column: writable, and zero in a new row.
    pub fn declare(self) -> ColumnDecl {
        ColumnDecl::new(self.name(), T::SCALAR, T::WIDTH)
    }
}

type Declaration = (ColumnKey, &'static str, fn(&mut ColumnDecl));

impl ColumnKey {
    /// What [`columns!`](crate::columns) expands to: each column with its description, and what sets its options.
    #[doc(hidden)]
    pub fn declare_all(columns: &[Declaration]) -> Vec<ColumnDecl> {
        let declare = |(key, description, set_options): &Declaration| {
            let mut column = ColumnDecl::new(key.text, key.scalar, key.width);
            column.description = description.trim().into();
            set_options(&mut column);
            column
        };
        columns.iter().map(declare).collect()
    }
}

impl<T> Clone for Column<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Column<T> {}

impl<T> fmt::Debug for Column<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.key.text)
    }
}

/// Declares columns once: a typed [`Column`] constant for each, and a function that returns their descriptors.
///
/// A doc comment becomes the description. The options are `unit`, `default` (one number for the whole row) or
/// `defaults` (one for each part), `range` (what a host may write), `read_only`, `indexes` (the registry whose entries it holds indexes of) and
/// [`lazy`](ColumnDecl::lazy).
///
/// ```
/// lockstride_engine::columns! {
///     pub fn columns();
///
///     /// What is left in the tank.
///     pub const FUEL: f32 = "rocket.fuel@1", unit = "litres", default = 100.0, range = [0.0, 100.0];
/// }
///
/// assert_eq!(columns()[0].name, FUEL.name());
/// assert_eq!(columns()[0].description, "What is left in the tank.");
/// ```
#[macro_export]
macro_rules! columns {
    (
        $(#[$meta:meta])* $list_vis:vis fn $list:ident();
        $($(#[doc = $doc:literal])* $vis:vis const $column:ident: $cell:ty = $name:literal $(, $option:ident = $value:expr)*;)*
    ) => {
        $($(#[doc = $doc])* $vis const $column: $crate::Column<$cell> = $crate::Column::new($name);)*

        $(#[$meta])*
        $list_vis fn $list() -> ::std::vec::Vec<$crate::ColumnDecl> {
            $crate::ColumnKey::declare_all(&[$(
                (const { $column.key() }, ::std::concat!($($doc),*), |_column| {
                    $($crate::columns!(@set _column $option $value);)*
                })
            ),*])
        }
    };
    (@set $column:ident default $value:expr) => { $column.default.fill($value) };
    (@set $column:ident defaults $value:expr) => { $column.default = $value.into() };
    (@set $column:ident $option:ident $value:expr) => { $column.$option = $value.into() };
}

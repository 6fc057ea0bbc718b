//! Storage: tables of columns, and the handles, names and resources beside them.

mod buffer;
mod column;
mod entity;
mod lazy;
mod name_index;
mod names;
mod numbers;
mod packed;
mod query;
mod query_macro;
mod repeated;
mod resources;
mod table;

pub(crate) use buffer::{Buffer, Lent};
pub use column::{Cell, Column, ColumnKey, HANDLE};
pub(crate) use column::{SPAWN, SPAWN_PLACE};
pub use entity::Entity;
pub(crate) use entity::{Handles, Slots};
pub(crate) use name_index::MAX_COLUMNS;
pub(crate) use names::Names;
pub(crate) use numbers::{check_bytes, decode, encode, is_finite, row_value};
pub(crate) use packed::PackedColumns;
pub(crate) use query::MAX_QUERY;
pub use query::Query;
pub use repeated::Repeated;
pub(crate) use resources::{Resources, States, state_digest};
pub use table::Table;
pub(crate) use table::{MAX_ROWS, check_memory};

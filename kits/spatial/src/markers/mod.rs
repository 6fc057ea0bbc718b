//! The named places of a 2D or a 3D level: the service that lists them, and the positions that name them.

mod list;
mod position;

pub use list::{Marker, Markers};
pub(crate) use position::count_each;
pub use position::{PositionSchema, spawn_count};

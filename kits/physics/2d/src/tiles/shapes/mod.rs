//! The cells that shapes fill only in part: slopes, half blocks, and the edges of polygons.

mod heightfield;
mod impact;
mod list;
mod obstacle;
mod surfaces;
mod table;

pub(crate) use heightfield::{Heightfield, MAX_COLUMNS, Stride};
pub(super) use list::{NO_SHAPE, SLOPES, ShapeId, may_stop};
pub(super) use obstacle::{Face, Obstacle};
pub(crate) use surfaces::{Content, Line, Surface, Surfaces};
pub(crate) use table::{Shapes, bits};

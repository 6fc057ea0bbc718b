//! The shape of one cell, which is a list of trapezoids.

use lockstride_levels::{Tile, Trapezoid};

/// The number of a list of trapezoids. Cells that look the same share one.
pub(crate) type ShapeId = u32;

pub(crate) const NO_SHAPE: ShapeId = 0;
/// The glyphs `/` and `\`, which an edit can put in any level.
pub(crate) const SLOPES: [ShapeId; 2] = [1, 2];

/// Whether it can stop a body. Any piece of a ladder can, since an edit may take away the one above it.
pub(crate) fn may_stop(trapezoid: &Trapezoid) -> bool {
    matches!(trapezoid.tile, Tile::Solid | Tile::Ladder) || trapezoid.tile == Tile::OneWay && trapezoid.is_exposed
}

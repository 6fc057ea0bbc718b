//! Which cells a box covers.

use std::ops::Range;

use lockstride_engine::math;

use crate::rect::{Bounds, Rect, SKIN, X, Y};
use lockstride_spatial::lanes::TO_BITS;

/// Where a box ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    /// At the rounded sum of its corner and its size, which is not part of it.
    Exact,
    /// A skin before that. A body needs it, since the sum for one that rests on a face may round to just past the face.
    Skin,
}

impl Fit {
    /// The columns or rows that a box covers. One of no size covers the cell that it lies in.
    #[inline(always)]
    pub(crate) fn along(self, rect: Rect, axis: usize) -> Range<i64> {
        let first = cell(rect.min[axis]);
        match self {
            Self::Exact => first..(-cell(-rect.max(axis))).max(first + 1),
            Self::Skin => first..cell(rect.max(axis) - SKIN) + 1,
        }
    }

    #[inline(always)]
    pub(crate) fn cells(self, rect: Rect) -> [Range<i64>; 2] {
        [self.along(rect, X), self.along(rect, Y)]
    }

    /// Where the corner of a box is when it has gone from `start` to rest against a column or row.
    #[inline(always)]
    pub(crate) fn against(self, line: i64, start: Rect, axis: usize) -> f64 {
        let face = line as f64;
        let size = start.size[axis];
        let from = start.min[axis];
        if face <= from {
            return face + 1.0;
        }
        match self {
            // A box that fits its gap only thanks to the skin must not be set back into the tile behind it.
            Self::Skin => math::max(face - size, cell(from) as f64),
            Self::Exact if face - size + size <= face && face - size < face => math::max(face - size, from),
            Self::Exact => math::max((face - size).next_down(), from),
        }
    }
}

/// The floor of a coordinate. `f64::floor` is a library call on x86-64 without SSE4.1, and a cast is slow too.
#[inline(always)]
pub(crate) fn cell(coordinate: f64) -> i64 {
    let coordinate = math::clamp(coordinate, -1e15, 1e15);
    let rounded = coordinate + TO_BITS;
    (rounded.to_bits() as i64 - TO_BITS.to_bits() as i64) - i64::from(rounded - TO_BITS > coordinate)
}

/// The columns and rows that a region reaches, its far edges too.
#[inline]
pub(crate) fn cells_of(Bounds { min, max }: Bounds) -> [Range<i64>; 2] {
    [X, Y].map(|axis| cell(min[axis])..cell(max[axis]) + 1)
}

//! Boxes as the broad phase takes them.

use lockstride_engine::math::{max, min};
use lockstride_physics_2d::rect::{X, Y};

/// A box, by its least and greatest corners.
pub(crate) type Corners = [[f64; 2]; 2];

pub(crate) fn corners(position: [f64; 2], size: [f64; 2]) -> Corners {
    [position, [X, Y].map(|axis| position[axis] + size[axis])]
}

pub(crate) fn union([a_min, a_max]: Corners, [b_min, b_max]: Corners) -> Corners {
    [[X, Y].map(|axis| min(a_min[axis], b_min[axis])), [X, Y].map(|axis| max(a_max[axis], b_max[axis]))]
}

/// Whether no gap between two boxes is over `reach`.
#[inline]
pub(crate) fn are_within(a: Corners, b: Corners, reach: f64) -> bool {
    gaps(a, b).iter().fold(true, |all, gap| all & (*gap <= reach))
}

/// How far `other` is beyond each side of a box.
#[inline]
pub(crate) fn gaps([least, most]: Corners, other: Corners) -> [f64; 4] {
    let [other_least, other_most] = other;
    [other_least[Y] - most[Y], least[Y] - other_most[Y], least[X] - other_most[X], other_least[X] - most[X]]
}

//! A body among a heap of movers, such as the takes from one spawn point.
//!
//! Each shove looks at every mover that is near, so a shove by each would cost the square of their number. In a heap, one
//! that is known to move nothing is not made again, and only so many others are.

use lockstride_engine::math::{max, min};

use crate::mover::MoverStep;
use crate::rect::{Rect, X, Y};
use crate::tiles::Blocker;

/// More movers than this near a body are a heap. It is also the most shoves in one pass over them.
pub(super) const HEAP: usize = 64;

/// The most places in a tile at which a heap cuts its move among shapes.
const CUTS: f64 = 64.0;

/// The shoves of one pass over the movers.
#[derive(Default)]
pub(super) struct Shoves {
    pub(super) made: usize,
    /// The last that moved nothing, and what was in its way.
    pub(super) futile: Option<(Shove, Blocker)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shove {
    pub(super) from: [f64; 2],
    pub(super) axis: usize,
    pub(super) target: f64,
    pub(super) meets_one_way: bool,
}

impl Shoves {
    /// Whether the rest of the pass is left out.
    #[inline(always)]
    pub(super) fn are_spent(&self) -> bool {
        self.made >= HEAP
    }
}

/// Shows the movers of a heap to the solver for shapes. That cuts a move at each side of each, and looks at all for each
/// cut, so their sides are rounded outward. But none comes nearer than the nearest wall, where the body stops.
#[cold]
pub(super) fn obstacles<'a>(
    movers: impl Iterator<Item = &'a MoverStep> + Clone,
    body: Rect,
    mut show: impl FnMut(&MoverStep, Rect),
) {
    let movers = movers.filter(|mover| body.is_clear_of(mover.now));
    let is_wall =
        |mover: &MoverStep| !mover.is_one_way() && !body.precedes(Y, mover.now) && !mover.now.precedes(Y, body);
    let walls = movers.clone().filter(|mover| is_wall(mover)).map(|mover| mover.now);
    let ahead = walls.clone().filter(|wall| body.precedes(X, *wall)).map(|wall| wall.min[X]).fold(f64::MAX, min);
    let behind = walls.filter(|wall| wall.precedes(X, body)).map(|wall| wall.max(X)).fold(f64::MIN, max);
    for mover in movers {
        let rect = mover.now;
        let mut left = (rect.min[X] * CUTS).floor() / CUTS;
        let mut right = (rect.max(X) * CUTS).ceil() / CUTS;
        if is_wall(mover) && body.precedes(X, rect) {
            left = max(left, ahead);
        } else if is_wall(mover) {
            right = min(right, behind);
        }
        show(mover, Rect { min: [left, rect.min[Y]], size: [right - left, rect.size[Y]] });
    }
}

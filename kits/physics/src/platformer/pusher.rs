//! How a body meets a mover that pushes, or a one-way mover. Only their motion relative to each other counts.
//!
//! One that pushes is solid on every side to a body that is clear of it, and is nothing to one that is inside.

use lockstride_engine::math::{max, min};

use crate::mover::Mover;
use crate::rect::{Rect, SKIN, STEP_UP, X, Y};

/// The axis along which a mover runs into a body that goes from `before` to `now` meanwhile, and where it leaves it.
pub(super) fn push(before: Rect, now: Rect, mover: &Mover) -> Option<(usize, f64)> {
    if !before.is_clear_of(mover.before) {
        return None;
    }
    let (mut enter, mut leave, mut side) = (f64::NEG_INFINITY, 1.0, None);
    for axis in [X, Y] {
        let way = now.min[axis] - before.min[axis] - mover.delta()[axis];
        // The gaps that must close, and then open, with the skin taken off the mover.
        let near = mover.before.min[axis] + SKIN - before.max(axis);
        let far = mover.before.max(axis) - SKIN - before.min[axis];
        if way == 0.0 {
            (near < 0.0 && far > 0.0).then_some(())?;
            continue;
        }
        let (first, last) = (min(near / way, far / way), max(near / way, far / way));
        if first >= enter {
            let target = if way > 0.0 { mover.now.min[axis] - now.size[axis] } else { mover.now.max(axis) };
            (enter, side) = (first, Some((axis, target)));
        }
        leave = min(leave, last);
    }
    side.filter(|_| enter < leave && leave > 0.0)
}

/// Where a solid box stops a body on its way to `target` along an axis.
pub(super) fn stop(start: Rect, axis: usize, target: f64, solid: Rect) -> Option<f64> {
    let is_in_line = !start.precedes(1 - axis, solid) && !solid.precedes(1 - axis, start);
    let end = start.with(axis, target);
    if is_in_line && start.precedes(axis, solid) && end.max(axis) > solid.min[axis] && target > start.min[axis] {
        Some(solid.min[axis] - start.size[axis])
    } else {
        (is_in_line && solid.precedes(axis, start) && target < solid.max(axis) && target < start.min[axis])
            .then(|| solid.max(axis))
    }
}

/// Rising feet do not step up, since nothing would then put them on top.
pub(super) fn meets_flank(start: Rect, end: Rect, mover: &Mover, is_rising: bool) -> bool {
    (is_rising || start.max(Y) - mover.now.min[Y] >= STEP_UP) && stop(start, X, end.min[X], mover.now).is_some()
}

/// Whether the body meets its top, and whether its underside.
pub(super) fn meets_faces(before: Rect, start: Rect, end: Rect, mover: &Mover, speed: f64) -> [bool; 2] {
    let is_in_line = !start.precedes(X, mover.now) && !mover.now.precedes(X, start);
    let is_above = start.max(Y) - mover.now.min[Y] < STEP_UP && before.is_clear_of(mover.before);
    let is_top = is_in_line && is_above && speed >= 0.0 && end.max(Y) > mover.now.min[Y];
    [is_top, speed < 0.0 && stop(start, Y, end.min[Y], mover.now).is_some()]
}

/// A one-way mover holds feet that were above it, whichever of the two has moved.
pub(super) fn meets_ledge(before: Rect, end: Rect, mover: &Mover) -> bool {
    before.precedes(Y, mover.before) && end.max(Y) > mover.now.min[Y]
}

//! How a body meets the movers that never push: ghosts, which are solid to it, and one-way movers.
//!
//! `before` is the body after the last step, and `start` and `end` are it before and after its move along one axis.

use lockstride_engine::Entity;
use lockstride_engine::math::{clamp, max, min};

use super::collider::{Collider, Stop};
use crate::mover::{FACE_DEPTH, GHOST, MoverStep};
use crate::rect::{Rect, STEP_UP, X, Y};

/// How much of a ghost's width a body may be inside and still be stopped by the flank.
pub(super) const FLANK_DEPTH: f64 = 0.75;

impl<const SHAPES: bool> Collider<'_, SHAPES> {
    /// Whether a ghost's flank stops a move in x.
    #[inline]
    pub(super) fn meets_flank(&self, end: Rect, start: Rect, mover: &MoverStep, shift: [f64; 2]) -> bool {
        let has_room = || shift[Y] < 0.0 || self.has_room(end.with(Y, mover.now.min[Y] - end.size[Y]));
        mover.sort == GHOST && meets_flank(self.before, start, end, mover, shift[X], has_room)
    }

    /// The tops and undersides of ghosts and one-way movers, after a move in y from `start`.
    #[inline(always)]
    pub(super) fn meet_faces(
        &mut self,
        start: Rect,
        speed: f64,
        shift: f64,
        mut stop: Stop,
        counts: impl Fn(&MoverStep) -> bool,
    ) -> Stop {
        self.each_mover(|this, mover, shoves| {
            let before = this.before;
            let end = this.rect;
            let [is_top, is_underside] = match mover {
                _ if mover.pushes() || !start.overlaps_on(X, mover.now) || !counts(mover) => return,
                _ if mover.is_one_way() => [this.meets_one_way && lands_on_one_way(before, end, mover), false],
                _ => [
                    meets_top(before, start, end, mover, speed >= 0.0),
                    speed < 0.0 && meets_underside(before, start, end, mover, shift),
                ],
            };
            if is_top {
                this.shove_in_turn(shoves, Y, mover.now.min[Y] - start.size[Y], mover.entity);
                stop.floor = true;
                stop.ceiling = false;
                stop.carrier = mover.entity;
            } else if is_underside {
                // A plank that the feet have only just passed from below does not hold them on the way back.
                let meets_one_way = std::mem::replace(&mut this.meets_one_way, false);
                this.shove_in_turn(shoves, Y, clamp(start.min[Y], end.min[Y], mover.now.max(Y)), mover.entity);
                this.meets_one_way = meets_one_way;
                this.shove_in_turn(shoves, Y, mover.now.max(Y), mover.entity);
                stop.floor = false;
                stop.ceiling = true;
                stop.carrier = Entity::NONE;
            }
        });
        stop
    }
}

/// A one-way mover holds feet that were above it, whichever of the two has moved.
fn lands_on_one_way(before: Rect, end: Rect, mover: &MoverStep) -> bool {
    before.precedes(Y, mover.before) && end.max(Y) > mover.now.min[Y]
}

/// A body that began the step inside a ghost walks out of it either way. One that comes from beside it with its feet
/// near the top steps on to it, if that `has_room`.
fn meets_flank(
    before: Rect,
    start: Rect,
    end: Rect,
    mover: &MoverStep,
    stride: f64,
    has_room: impl Fn() -> bool,
) -> bool {
    let solid = mover.now;
    let is_rightward = stride.is_sign_positive();
    let depth = |body: Rect| if is_rightward { body.max(X) - solid.min[X] } else { solid.max(X) - body.min[X] };
    let is_shallow = depth(end) <= solid.size[X] * FLANK_DEPTH;
    let was_in_front = if is_rightward { before.precedes(X, mover.before) } else { mover.before.precedes(X, before) };
    let touches = end.overlaps(solid) && is_shallow && before.is_clear_of(mover.before);
    let crosses = was_in_front && depth(end) > 0.0 && depth(start) <= reach(X, start, solid, stride);
    let is_step = || solid.min[Y] - end.max(Y) > -STEP_UP && (!was_in_front || end.precedes(Y, solid) || has_room());
    end.overlaps_on(Y, solid) && (touches || crosses) && !is_step()
}

/// A ghost that rises through a body's feet picks it up, however fast it comes. One that leaps from beside it to above
/// its head never was at its feet.
fn meets_top(before: Rect, start: Rect, end: Rect, mover: &MoverStep, is_falling: bool) -> bool {
    if end.max(Y) - mover.now.min[Y] < face_depth(end, mover.now) {
        is_falling && end.overlaps_on(Y, mover.now)
    } else {
        before.precedes(Y, mover.before) && (before.overlaps_on(X, mover.before) || !mover.now.precedes(Y, start))
    }
}

fn meets_underside(before: Rect, start: Rect, end: Rect, mover: &MoverStep, stride: f64) -> bool {
    let depth = |body: Rect| mover.now.max(Y) - body.min[Y];
    if depth(end) < face_depth(end, mover.now) {
        end.overlaps_on(Y, mover.now)
    } else {
        mover.before.precedes(Y, before) && depth(start) <= reach(Y, start, mover.now, stride)
    }
}

/// How deep a body may be in a ghost's top or underside and still be put outside it. A tall one throws nobody far.
fn face_depth(body: Rect, solid: Rect) -> f64 {
    min(solid.size[Y], max(body.size[Y], 1.0)) * FACE_DEPTH
}

/// How far past a body's front an oncoming ghost may get in one step and still stop it. One that leaves the body more
/// than a stride behind has leapt over it, and would drag it all the way.
fn reach(axis: usize, body: Rect, solid: Rect, stride: f64) -> f64 {
    body.size[axis] + solid.size[axis] + stride.abs()
}

//! When a mover acts on a body, for a pair of them in each lane. The scalar rules say why: `push` and `approach` are
//! `pusher::push`, `stop` is in `shove.rs`, and `meets_flank` and `meets_faces` are the tests of `ghost.rs`.
//!
//! `before` is the body after the last step, and `start` and `end` are it before and after its move along one axis.

use fearless_simd::Simd;
use lockstride_spatial::lanes::{Lanes, Wide};

use super::rects::{Movers, Rects};
use crate::box_solver::ghost::FLANK_DEPTH;
use crate::box_solver::vector::passes::is_positive;
use crate::mover::FACE_DEPTH;
use crate::rect::{SKIN, STEP_UP, X, Y};

impl<S: Simd> Movers<S> {
    /// The lanes in which it runs into the body along x and along y, and where it leaves it on each.
    #[inline(always)]
    pub(super) fn push(&self, before: &Rects<S>, now: &Rects<S>) -> [(S::mask64s, Wide<S>); 2] {
        let x = self.approach(before, now, X);
        let y = self.approach(before, now, Y);
        let leave = x.leave.at_most(y.leave).at_most(x.leave.all(1.0));
        let is_met = x.enter.at_least(y.enter).below(leave) & is_positive(leave);
        let pushes = self.pushes & before.are_clear_of(&self.before) & x.may_meet & y.may_meet & is_met;
        let is_in_y = y.moves & !y.enter.below(x.enter);
        [(pushes & x.moves & !is_in_y, x.flush), (pushes & is_in_y, y.flush)]
    }

    #[inline(always)]
    fn approach(&self, before: &Rects<S>, now: &Rects<S>, axis: usize) -> Approach<S> {
        let way = now.min[axis] - before.min[axis] - (self.now.min[axis] - self.before.min[axis]);
        let near = self.before.min[axis] + way.all(SKIN) - before.max(axis);
        let far = self.before.max(axis) - way.all(SKIN) - before.min[axis];
        let moves = is_positive(way.abs());
        Approach {
            moves,
            may_meet: moves | is_positive(-near) & is_positive(far),
            enter: Wide::select(moves, (near / way).at_most(far / way), way.all(f64::NEG_INFINITY)),
            leave: Wide::select(moves, (near / way).at_least(far / way), way.all(f64::INFINITY)),
            flush: now.flush_with(&self.now, axis, is_positive(way)),
        }
    }

    /// Whether it stops a body on its way to `target` along an axis, and where.
    #[inline(always)]
    pub(super) fn stop(&self, start: &Rects<S>, axis: usize, target: Wide<S>) -> (S::mask64s, Wide<S>) {
        let solid = &self.now;
        let is_forward = target.above(start.min[axis]);
        let ahead = is_forward & start.precede(axis, solid) & (target + start.size[axis]).above(solid.min[axis]);
        let behind = solid.precede(axis, start) & target.below(solid.max(axis)) & target.below(start.min[axis]);
        (self.pushes & start.are_in_line(1 - axis, solid) & (ahead | behind), start.flush_with(solid, axis, is_forward))
    }

    /// Whether a ghost's flank stops a move in x, and whether that depends on there being no room on top of it.
    #[inline(always)]
    pub(super) fn meets_flank(
        &self,
        [before, start, end]: [&Rects<S>; 3],
        is_rightward: S::mask64s,
        shift: [Wide<S>; 2],
    ) -> [S::mask64s; 2] {
        let solid = &self.now;
        let at_start = Wide::select(is_rightward, start.max(X) - solid.min[X], solid.max(X) - start.min[X]);
        let at_end = Wide::select(is_rightward, end.max(X) - solid.min[X], solid.max(X) - end.min[X]);
        let is_shallow = !at_end.above(solid.size[X] * at_end.all(FLANK_DEPTH));
        let was_in_front =
            is_rightward & before.precede(X, &self.before) | !is_rightward & self.before.precede(X, before);
        let touches = end.overlap_on(X, solid) & is_shallow & before.are_clear_of(&self.before);
        let crosses =
            was_in_front & is_positive(at_end) & !at_start.above(start.size[X] + solid.size[X] + shift[X].abs());
        let meets = self.is_ghost() & end.overlap_on(Y, solid) & (touches | crosses);

        let is_low = (solid.min[Y] - end.max(Y)).above(at_end.all(-STEP_UP));
        let needs_room = was_in_front & !end.precede(Y, solid) & !is_positive(-shift[Y]);
        [meets & !is_low, meets & is_low & needs_room]
    }

    /// Whether the top of a ghost or a one-way mover holds a body after a move in y, and whether an underside may stop it.
    #[inline(always)]
    pub(super) fn meets_faces(
        &self,
        [before, start, end]: [&Rects<S>; 3],
        rises: S::mask64s,
        drops: S::mask64s,
    ) -> [S::mask64s; 2] {
        let solid = &self.now;
        let face_depth =
            solid.size[Y].at_most(end.size[Y].at_least(end.size[Y].all(1.0))) * end.size[Y].all(FACE_DEPTH);
        let is_in_line = start.overlap_on(X, solid);
        let is_inside = end.overlap_on(Y, solid);
        let was_above = before.precede(Y, &self.before);
        let lands = self.is_one_way & !drops & was_above & end.max(Y).above(solid.min[Y]);

        let is_near_top = (end.max(Y) - solid.min[Y]).below(face_depth);
        let is_picked_up = was_above & (before.overlap_on(X, &self.before) | !solid.precede(Y, start));
        let is_top = is_near_top & !rises & is_inside | !is_near_top & is_picked_up;
        let is_near_underside = (solid.max(Y) - end.min[Y]).below(face_depth);
        let is_underside = is_near_underside & is_inside | !is_near_underside & self.before.precede(Y, before);
        [is_in_line & (lands | self.is_ghost() & is_top), is_in_line & self.is_ghost() & !is_top & rises & is_underside]
    }
}

/// How a body and a mover close in on one axis.
struct Approach<S: Simd> {
    /// Relative to each other.
    moves: S::mask64s,
    may_meet: S::mask64s,
    /// The parts of the step at which they begin to overlap, and end.
    enter: Wide<S>,
    leave: Wide<S>,
    /// The body's corner when it rests against the side that it meets.
    flush: Wide<S>,
}

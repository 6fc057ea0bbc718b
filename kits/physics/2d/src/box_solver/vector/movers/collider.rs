//! The step of a vector of bodies among whole tiles and movers, in the order of the [scalar one](crate::box_solver).
//!
//! It leaves out all that is rare: a new crush, depenetration, a step up on to a mover, and a head that meets a ghost. A lane
//! that comes to one of those is skipped.

use fearless_simd::{Simd, prelude::*};
use lockstride_spatial::lanes::{Lanes, Wide, any, flag, has};

use super::rects::{Movers, Rects};
use crate::box_solver::vector::flags::*;
use crate::box_solver::vector::passes::{floors, is_positive, slide};
use crate::box_solver::walls::TOUCH;
use crate::rect::{STEP_UP, X, Y};
use crate::tiles::{Ruler, Windows};

/// Up to here a box that is put against a mover is within the skin of it, whatever the rounding. In tiles.
const FURTHEST: f64 = 2e6;

pub(super) struct Collider<'a, S: Simd> {
    pub(super) rects: Rects<S>,
    /// The bodies after the last step.
    pub(super) before: Rects<S>,
    pub(super) velocity: [Wide<S>; 2],
    pub(super) dt: Wide<S>,
    pub(super) flags: S::u64s,
    /// The mover that each stood on or 0, and how far that has moved.
    pub(super) carrier: S::u64s,
    pub(super) carry: [Wide<S>; 2],
    pub(super) movers: &'a [Movers<S>],
    pub(super) rulers: (Ruler<S, X>, Ruler<S, Y>),
    pub(super) solids: S::u64s,
    pub(super) one_ways: S::u64s,
    /// Shapes and triggers, which need the whole of a body's way.
    pub(super) unusual_cells: S::u64s,
    /// The least and the greatest of all the places that a corner has made for.
    pub(super) hull: [[Wide<S>; 2]; 2],
    pub(super) is_unsure: S::mask64s,
}

/// What ended a move along an axis.
#[derive(Clone, Copy)]
struct Blocker<S: Simd> {
    is_some: S::mask64s,
    /// The mover that pushes, or 0.
    pusher: S::u64s,
}

/// Who causes a move.
#[derive(Clone, Copy)]
enum Cause<S: Simd> {
    Body,
    /// In some lanes, these movers.
    Movers(S::mask64s, S::u64s),
}

impl<S: Simd> Collider<'_, S> {
    /// Returns the flags of the outcome, and the carriers.
    #[inline(always)]
    pub(super) fn step(&mut self) -> (S::u64s, S::u64s) {
        let simd = self.flags.token();
        let rides = Cause::Movers(any::<S>(self.carrier), self.carrier);
        let was_carried_into_wall = self.go(X, self.rects.min[X] + self.carry[X], rides).is_some;
        self.go(Y, self.rects.min[Y] + self.carry[Y], rides);
        self.give_way();

        let shift = [self.velocity[X] * self.dt, self.velocity[Y] * self.dt];
        let wall = self.move_x(shift);
        let (hits, carrier) = self.move_y(shift[Y]);
        self.check_hull();
        let news = hits
            | self.touch_pushers()
            | flag(simd, was_carried_into_wall, WALL)
            | flag(simd, wall, WALL | STOPPED_IN_X)
            | flag(simd, self.is_unsure, SKIPPED);
        (news, carrier)
    }

    #[inline(always)]
    fn give_way(&mut self) {
        for movers in self.movers {
            if movers.pushes.any_true() {
                let by = movers.entity;
                for (axis, (lanes, target)) in movers.push(&self.before, &self.rects).into_iter().enumerate() {
                    let blocker = self.go(axis, target, Cause::Movers(lanes, by));
                    self.is_unsure |= blocker.is_some;
                }
            }
        }
        self.is_unsure |= self.is_in_a_pusher() & !has::<S>(self.flags, WAS_CRUSHED);
    }

    /// Says who hit a wall.
    #[inline(always)]
    fn move_x(&mut self, shift: [Wide<S>; 2]) -> S::mask64s {
        let start = self.rects;
        let Blocker { is_some: mut wall, pusher } = self.go(X, start.min[X] + shift[X], Cause::Body);
        let is_rightward = is_positive(self.velocity[X]);
        let moves = is_positive(self.velocity[X].abs());
        for movers in self.movers {
            let is_low = (start.max(Y) - movers.now.min[Y]).below(self.dt.all(STEP_UP));
            let may_step_over = movers.pushes & !movers.entity.simd_ne(pusher) & is_low;
            let [meets, may_step_up] = movers.meets_flank([&self.before, &start, &self.rects], is_rightward, shift);
            self.is_unsure |= may_step_over | may_step_up & moves;
            wall |= meets & moves;
            self.go(X, start.flush_with(&movers.now, X, is_rightward), Cause::Movers(meets & moves, movers.entity));
        }
        wall
    }

    /// Returns who hit a floor or a ceiling as flags, and the carriers.
    #[inline(always)]
    fn move_y(&mut self, shift: Wide<S>) -> (S::u64s, S::u64s) {
        let simd = self.flags.token();
        let start = self.rects;
        let blocker = self.go(Y, start.min[Y] + shift, Cause::Body);
        let rises = is_positive(-self.velocity[Y]);
        let floor = blocker.is_some & is_positive(self.velocity[Y]);
        let mut hits = flag(simd, floor, FLOOR) | flag(simd, blocker.is_some & rises, CEILING);
        let mut carrier = blocker.pusher & flag(simd, floor, u64::MAX);
        for movers in self.movers {
            let drops = has::<S>(self.flags, DROPPING);
            let [is_top, may_be_underside] = movers.meets_faces([&self.before, &start, &self.rects], rises, drops);
            self.is_unsure |= may_be_underside;
            hits = is_top.select(S::u64s::splat(simd, FLOOR.into()), hits);
            carrier = is_top.select(movers.entity, carrier);
            self.go(Y, movers.now.min[Y] - start.size[Y], Cause::Movers(is_top, movers.entity));
        }
        (hits, carrier)
    }

    /// The flags of those who end beside a mover that pushes, or still inside one.
    #[inline(always)]
    fn touch_pushers(&self) -> S::u64s {
        let simd = self.flags.token();
        let touch = self.dt.all(TOUCH);
        let mut flags = flag(simd, has::<S>(self.flags, WAS_CRUSHED) & self.is_in_a_pusher(), CRUSHED);
        for movers in self.movers {
            let is_level = movers.pushes & self.rects.are_in_line(Y, &movers.now);
            flags |= flag(simd, is_level & (self.rects.min[X] - movers.now.max(X)).abs().below(touch), WALL_LEFT)
                | flag(simd, is_level & (movers.now.min[X] - self.rects.max(X)).abs().below(touch), WALL_RIGHT);
        }
        flags
    }

    #[inline(always)]
    fn is_in_a_pusher(&self) -> S::mask64s {
        let mut is_in = S::mask64s::splat(self.flags.token(), false);
        for movers in self.movers {
            is_in |= movers.pushes & !self.rects.are_clear_of(&movers.now);
        }
        is_in
    }

    /// All that has been worked out holds only within a body's window, and away from shapes and triggers.
    #[inline(always)]
    fn check_hull(&mut self) {
        let [least, most] = self.hull;
        let margin = self.dt.all(2.0 * TOUCH);
        let extent = (most[X] - least[X]).at_least(most[Y] - least[Y]);
        let columns = self.rulers.0.passed([least[X] - margin, most[X] + margin], self.rects.size[X]);
        let rows = self.rulers.1.passed([least[Y] - margin, most[Y] + margin], self.rects.size[Y]);
        self.is_unsure |= extent.above(margin.all(Windows::MAX_MOVE))
            | least[X].abs().at_least(least[Y].abs()).above(margin.all(FURTHEST))
            | any::<S>(self.unusual_cells & columns & rows);
    }

    /// Moves toward `target` along an axis, as far as tiles and the movers that push allow.
    #[inline(always)]
    fn go(&mut self, axis: usize, target: Wide<S>, cause: Cause<S>) -> Blocker<S> {
        match cause {
            Cause::Movers(lanes, by) if !lanes.any_true() => Blocker { is_some: lanes, pusher: by },
            _ if axis == X => self.go_along::<X>(target, cause),
            _ => self.go_along::<Y>(target, cause),
        }
    }

    #[inline(never)]
    fn go_along<const AXIS: usize>(&mut self, target: Wide<S>, cause: Cause<S>) -> Blocker<S> {
        let simd = self.flags.token();
        simd.vectorize(
            #[inline(always)]
            || {
                let nobody = S::u64s::splat(simd, 0);
                let (lanes, by) = match cause {
                    Cause::Body => (S::mask64s::splat(simd, true), nobody),
                    Cause::Movers(lanes, by) => (lanes, by),
                };
                let target = Wide::select(lanes, target, self.rects.min[AXIS]);
                let (mut end, mut hit) = self.slide::<AXIS>(target);

                // A body's own move meets only the movers before a tile, but a shove meets those behind it too.
                let mut stop = if matches!(cause, Cause::Body) { end } else { target };
                let mut pusher = nobody;
                for movers in self.movers {
                    let (is_met, flush) = movers.stop(&self.rects, AXIS, stop);
                    let is_met = is_met & lanes & movers.entity.simd_ne(by);
                    stop.set_if(is_met, flush);
                    pusher = is_met.select(movers.entity, pusher);
                }
                let is_stopped = any::<S>(pusher);
                if is_stopped.any_true() {
                    end.set_if(is_stopped, self.slide::<AXIS>(stop).0);
                    hit |= is_stopped;
                }
                self.rects.min[AXIS] = end;
                self.hull[0][AXIS] = self.hull[0][AXIS].at_most(target.at_most(end));
                self.hull[1][AXIS] = self.hull[1][AXIS].at_least(target.at_least(end));
                Blocker { is_some: hit, pusher }
            },
        )
    }

    /// Where tiles alone end a move, and whether they do.
    #[inline(always)]
    fn slide<const AXIS: usize>(&self, target: Wide<S>) -> (Wide<S>, S::mask64s) {
        let Rects { min, size } = self.rects;
        let (across, down) = self.rulers;
        let columns = across.covered(min[X], size[X]);
        let rows = down.covered(min[Y], size[Y]);
        let own = min[AXIS].floor();
        let is_forward = target.above(min[AXIS]);
        let (end, hit, _) = if AXIS == X {
            slide(across, own, target, is_forward, size[X], self.solids & rows & !columns)
        } else {
            slide(
                down,
                own,
                target,
                is_forward,
                size[Y],
                floors::<S>(self.solids, self.one_ways, is_forward) & columns & !rows,
            )
        };
        (end, hit)
    }
}

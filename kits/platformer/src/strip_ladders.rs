//! Ladders and planks on the [vector path](crate::vector), for a strip in which some body climbs or steers up or down.
//!
//! It comes to the same as [`ladder::climb`](crate::ladder::climb).

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_physics_2d::box_solver::flags::DROPS;
use lockstride_physics_2d::box_solver::{Rows, VectorSolver, vectors};
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::lanes::{Lanes, Wide, flag, has};

use crate::columns::{Bodies, CLIMBING, GROUNDED, JUMPED, MOVE_DOWN};
use crate::gait::{CROUCHES, VERTICAL};
use crate::ladder::{FIRST_STRIDE, fastest_grab};
use crate::run::Run;
use crate::strip::*;
use crate::wish::Stick;

impl Work {
    /// Marks those who would drop through a plank, and skips those who crouch.
    #[inline(always)]
    pub(crate) fn find_drops<S: Simd>(&mut self, simd: S, run: &Run, strip: Range<usize>) {
        let shared = S::mask64s::splat(simd, run.cast.shared.tuning.drop_through);
        for places in vectors::<S>(strip.len()) {
            let own = |lane| run.cast.profile(strip.start + places.start + lane).tuning.drop_through.into();
            let may_drop = if run.cast.is_mixed() { has::<S>(S::u64s::from_fn(simd, own), true) } else { shared };
            let flags = self.flags(simd, &places);
            let is_down = has::<S>(flags, STEERS_DOWN);
            let news = flag(simd, is_down & may_drop & !has::<S>(flags, DOWN_USED_UP), DROPS)
                | flag(simd, is_down & has::<S>(flags, CROUCHES), SKIP);
            (flags | news).store_slice(&mut self.flags[places]);
        }
    }

    /// Finds who has hold of a ladder, and how each would climb.
    #[inline(always)]
    pub(crate) fn find_ladders<S: Simd>(&mut self, simd: S, solver: &VectorSolver<S>, run: &Run, strip: Range<usize>) {
        let zero = Wide::splat(simd, 0.0);
        let one = zero.all(1.0);
        let dt = zero.all(run.controller.dt);
        let first_speed = zero.all(FIRST_STRIDE / run.controller.dt);
        let velocities = &run.bodies.velocity[strip.clone()];
        let move_x = &run.bodies.move_x[strip.clone()];
        let cast = run.cast;
        let mut suspects = Rows::default();
        for places in vectors::<S>(strip.len()) {
            let flags = self.flags(simd, &places);
            let grabs = has::<S>(flags, STEERS_UP | STEERS_DOWN) & solver.may_be_at_ladder(places.clone());
            suspects.add::<S>(&places, has::<S>(flags, CLIMBING) | grabs);
        }
        self.holders = Rows::NONE;
        for places in suspects.vectors::<S>() {
            let flags = self.flags(simd, &places);
            let was_climbing = has::<S>(flags, CLIMBING);
            let [climb_speed, fastest] =
                cast.gather(simd, strip.start + places.start, |it| [it.tuning.climb_speed, fastest_grab(&it.tuning)]);
            let [vx, vy] = Wide::load_pairs(simd, &velocities[places.clone()]);
            let can_hold = !(vy.below(-climb_speed) | vx.abs().above(fastest) | has::<S>(flags, VERTICAL));
            let descends = has::<S>(flags, STEERS_DOWN) & !has::<S>(flags, STEERS_UP);
            let ascends = has::<S>(flags, STEERS_UP) & !has::<S>(flags, STEERS_DOWN);
            let steps_off = has::<S>(flags, GROUNDED) & descends;
            let reaches = can_hold & (was_climbing | descends | ascends);

            let speed = Wide::select(steps_off, climb_speed.at_most(first_speed), climb_speed);
            let ladders = solver.ladders(places.clone(), speed * dt);
            let holds = reaches & (steps_off & ladders.is_under | !steps_off & ladders.is_behind);
            self.holders.add::<S>(&places, holds);
            let move_x = &move_x[places.clone()];
            let across = Stick::level(Wide::gather(simd, |lane| move_x[lane].into()), zero.above(zero)).across;
            let down = Wide::select(descends, one, Wide::select(ascends, -one, zero));
            (across * speed).store(&mut self.climb[X][places.clone()]);
            (down * speed).store(&mut self.climb[Y][places.clone()]);

            let goes_straight = holds & (descends | ascends) & !across.abs().above(zero);
            let mut is_skipped = reaches & ladders.is_unsure;
            if goes_straight.any_true() {
                is_skipped |= solver.may_have_opening(places.clone(), goes_straight, descends, speed * dt);
            }
            let news = flag(simd, holds, HOLDS_LADDER)
                | flag(simd, can_hold & was_climbing, ENDS_CLIMB)
                | flag(simd, steps_off | descends & ladders.leads_down, CLIMBS_THROUGH)
                | flag(simd, is_skipped, SKIP);
            (flags | news).store_slice(&mut self.flags[places]);
        }
    }

    /// Gives its velocity to each who holds a ladder and has not jumped. Returns the flags with which they move.
    #[inline(always)]
    pub(crate) fn climb<S: Simd>(&self, velocity: &mut [Wide<S>; 2], flags: S::u64s, places: &Range<usize>) -> S::u64s {
        let simd = flags.token();
        let climbs = has::<S>(flags, HOLDS_LADDER) & !has::<S>(flags, JUMPED);
        velocity[X].set_if(climbs, Wide::load(simd, &self.climb[X][places.clone()]));
        velocity[Y].set_if(climbs, Wide::load(simd, &self.climb[Y][places.clone()]));
        climbs.select(flags & !u64::from(DROPS) | CLIMBS | flag(simd, has::<S>(flags, CLIMBS_THROUGH), DROPS), flags)
    }

    /// Keeps what the next step needs to know of those who have climbed, unless the scalar step has.
    #[inline(always)]
    pub(crate) fn remember_climbs(&self, bodies: Bodies) {
        self.holders.for_each(|place| {
            let lane = self.flags[place];
            let flags = &mut bodies.flags[place];
            let has_climbed = lane & (CLIMBS | SKIP) == CLIMBS;
            *flags |= u32::from(has_climbed & (*flags & GROUNDED == 0)) * CLIMBING;
            bodies.used_up[place] |= u8::from(has_climbed & (lane & STEERS_DOWN != 0)) * MOVE_DOWN as u8;
        });
    }
}

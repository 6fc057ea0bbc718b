//! What a step does to a body's velocity and timers, for one body or a vector of them.

use lockstride_engine::math::min;
use lockstride_physics_2d::box_solver::Contacts;
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::lanes::Lanes;

use crate::tuning::Tuning;
use crate::wish::Wish;

/// The tuning in the units of one tick.
#[derive(Clone, Copy)]
pub(crate) struct Rates<L> {
    pub(crate) dt: L,
    gravity: L,
    max_fall: L,
    run_speed: L,
    run_accel: L,
    air_accel: L,
    run_friction: L,
    air_friction: L,
    /// What is taken back of a push past the top speed: all of it, and the overspeed's friction.
    run_pushback: L,
    air_pushback: L,
    jump_speed: L,
    jump_cut_speed: L,
    /// By how much a host that reads and writes `f32`s may change a jump's speed.
    jump_rounding: L,
    coyote: L,
    jump_buffer: L,
}

impl<L: Lanes> Rates<L> {
    #[inline(always)]
    pub(crate) fn new(tuning: &Tuning, dt: L) -> Self {
        Self {
            dt,
            gravity: dt.all(tuning.gravity) * dt,
            max_fall: dt.all(tuning.max_fall),
            run_speed: dt.all(tuning.run_speed),
            run_accel: dt.all(tuning.run_accel) * dt,
            air_accel: dt.all(tuning.air_accel) * dt,
            run_friction: dt.all(tuning.run_friction) * dt,
            air_friction: dt.all(tuning.air_friction) * dt,
            run_pushback: dt.all(tuning.run_accel + min(tuning.overspeed_friction, tuning.run_friction)) * dt,
            air_pushback: dt.all(tuning.air_accel + min(tuning.overspeed_friction, tuning.air_friction)) * dt,
            jump_speed: dt.all(tuning.jump_speed),
            jump_cut_speed: dt.all(tuning.jump_cut_speed),
            jump_rounding: dt.all(tuning.jump_speed * f64::from(f32::EPSILON)),
            coyote: dt.all(tuning.coyote),
            jump_buffer: dt.all(tuning.jump_buffer),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Motion<L: Lanes> {
    pub(crate) velocity: [L; 2],
    /// See [`COYOTE`](crate::columns::COYOTE), for what it means below zero too.
    pub(crate) coyote: L,
    pub(crate) jump_buffer: L,
    /// At the start of the step.
    pub(crate) grounded: L::Mask,
}

impl<L: Lanes> Motion<L> {
    /// The part of a step before the move. It says whether the body jumped.
    #[inline(always)]
    pub(crate) fn steer(&mut self, wish: &Wish<L>, rates: &Rates<L>) -> L::Mask {
        self.run(wish.move_x, rates);
        // Any other velocity than the jump's was written by the game, and is not the button's to cut short.
        let was_jumping = (self.velocity[Y] - self.coyote).abs().below(rates.jump_rounding);
        let jumped = self.jump(wish, rates);
        let is_jumping = jumped | was_jumping;
        let is_cut = is_jumping & !wish.jump & self.velocity[Y].below(-rates.jump_cut_speed);
        self.velocity[Y].set_if(is_cut, -rates.jump_cut_speed);

        self.velocity[Y] = (self.velocity[Y] + rates.gravity).at_most(rates.max_fall);
        let zero = rates.dt.all(0.0);
        self.coyote =
            L::select(is_jumping & self.velocity[Y].below(zero), self.velocity[Y], self.coyote.at_least(zero));
        jumped
    }

    /// The part after it.
    #[inline(always)]
    pub(crate) fn settle(&mut self, contacts: &Contacts<L>, rates: &Rates<L>) {
        let zero = rates.dt.all(0.0);
        self.velocity[X].set_if(contacts.wall, zero);
        self.velocity[Y].set_if(contacts.floor | contacts.ceiling, zero);
        let left = (self.coyote - rates.dt).at_least(self.coyote.at_most(zero));
        self.coyote = L::select(contacts.floor, rates.coyote, left);
    }

    #[inline(always)]
    fn run(&mut self, move_x: L, rates: &Rates<L>) {
        let speed = self.velocity[X];
        let zero = move_x.all(0.0);
        let one = move_x.all(1.0);
        let left = move_x.below(zero);
        let right = move_x.above(zero);

        let way = L::select(left, -one, one);
        let accel = L::select(self.grounded, rates.run_accel, rates.air_accel);
        let mut pushed = speed + way * accel;
        let forward = pushed * way;
        let kept = forward - L::select(self.grounded, rates.run_pushback, rates.air_pushback);
        pushed.set_if(forward.above(rates.run_speed), kept.at_least(rates.run_speed) * way);

        let friction = L::select(self.grounded, rates.run_friction, rates.air_friction);
        let braked = speed - speed.at_least(-friction).at_most(friction);
        self.velocity[X] = L::select(left | right, pushed, braked);
    }

    #[inline(always)]
    fn jump(&mut self, wish: &Wish<L>, rates: &Rates<L>) -> L::Mask {
        let zero = rates.dt.all(0.0);
        let pressed = wish.jump & !wish.is_jump_used_up;
        self.jump_buffer = (L::select(pressed, rates.jump_buffer, self.jump_buffer) - rates.dt).at_least(zero);

        // A press counts even if a tick is longer than the buffer.
        let is_wanted = pressed | self.jump_buffer.above(zero);
        // A launch is no step off a ledge, and no jump may take from it.
        let is_launched = self.velocity[Y].below(L::select(self.grounded, -rates.jump_speed, zero));
        let jumped = is_wanted & (self.grounded | self.coyote.above(zero)) & !is_launched;
        self.jump_buffer.set_if(jumped, zero);
        self.coyote.set_if(jumped, zero);
        self.velocity[Y].set_if(jumped, -rates.jump_speed);
        jumped
    }
}

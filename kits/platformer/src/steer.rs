//! What a step does to a body's velocity and timers, for one body or a vector of them.

use lockstride_physics_2d::box_solver::Contacts;
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::lanes::Lanes;

use crate::rates::Rates;
use crate::wish::Wish;

/// What a [plain](crate::plain) step leaves out of [`Motion::steer`].
#[derive(Clone, Copy)]
pub(crate) struct Handling<L: Lanes> {
    /// A factor on its acceleration and its braking.
    pub(crate) grip: L,
    pub(crate) is_vertical: L::Mask,
    /// In a vertical mode: the velocity in y that it asks for.
    pub(crate) climb: L,
}

/// What it leaves out of [`Motion::jump_and_fall`].
#[derive(Clone, Copy)]
pub(crate) struct Flight<L: Lanes> {
    /// Its speed in y before it steered.
    pub(crate) before: L,
    pub(crate) can_jump: L::Mask,
    pub(crate) slides_down_wall: L::Mask,
    /// The speed that would take it up to where it floats in one step. It is below zero from above there.
    pub(crate) to_surface: L,
    /// What a step adds to its fall from there.
    pub(crate) weight_above_surface: L,
    /// False only if no body has a `fallGravity`, an `apexGravity` or a `wallSlideSpeed`.
    pub(crate) has_shaped_fall: bool,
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
    /// The first part of a step.
    #[inline(always)]
    pub(crate) fn steer(&mut self, wish: &Wish<L>, rates: &Rates<L>, handling: Option<&Handling<L>>) {
        let [x, y] = self.velocity;
        self.velocity[X] = run(x, wish.move_x, wish.top_speed, rates, handling.map(|it| it.grip));
        if let Some(&Handling { grip, is_vertical, climb }) = handling {
            self.velocity[Y].set_if(is_vertical, run(y, climb, climb.abs(), rates, Some(grip)));
        }
    }

    /// The rest of it before the move. It says whether the body jumped.
    #[inline(always)]
    pub(crate) fn jump_and_fall(
        &mut self,
        wish: &Wish<L>,
        rates: &Rates<L>,
        dt: L,
        flight: Option<&Flight<L>>,
    ) -> L::Mask {
        let zero = dt.all(0.0);
        let before = if let Some(flight) = flight { flight.before } else { self.velocity[Y] };
        // Any other velocity than the jump's was written by the game, and is not the button's to cut short. A host that
        // reads and writes `f32`s changes it a little.
        let was_jumping = (before - self.coyote).abs().below(rates.jump_speed * zero.all(f32::EPSILON.into()));
        let jumped = self.jump(wish, rates, dt, flight);
        let is_jumping = jumped | was_jumping;
        let is_cut = is_jumping & !wish.jump & self.velocity[Y].below(-rates.jump_cut_speed);
        self.velocity[Y].set_if(is_cut, -rates.jump_cut_speed);

        self.velocity[Y] = match flight {
            None => (self.velocity[Y] + rates.gravity).at_most(rates.max_fall),
            Some(flight) => float(before, fall(self.velocity[Y], wish, rates, flight), flight),
        };
        self.coyote =
            L::select(is_jumping & self.velocity[Y].below(zero), self.velocity[Y], self.coyote.at_least(zero));
        jumped
    }

    /// The part after it. `travel` is the velocity that it moved by, if that may not be its own, and `coyote` the time
    /// that a floor gives it.
    #[inline(always)]
    pub(crate) fn settle(&mut self, contacts: &Contacts<L>, travel: Option<[L; 2]>, coyote: L, dt: L) {
        let zero = dt.all(0.0);
        let mut is_stopped = [contacts.wall, contacts.floor | contacts.ceiling];
        if let Some(travel) = travel {
            // What leads away from a contact is kept.
            is_stopped[X] = is_stopped[X] & !(self.velocity[X] * travel[X]).below(zero);
            is_stopped[Y] = is_stopped[Y] & !(self.velocity[Y] * travel[Y]).below(zero);
        }
        self.velocity[X].set_if(is_stopped[X], zero);
        self.velocity[Y].set_if(is_stopped[Y], zero);
        let left = (self.coyote - dt).at_least(self.coyote.at_most(zero));
        self.coyote = L::select(contacts.floor, coyote, left);
    }

    #[inline(always)]
    fn jump(&mut self, wish: &Wish<L>, rates: &Rates<L>, dt: L, flight: Option<&Flight<L>>) -> L::Mask {
        let zero = dt.all(0.0);
        let pressed = wish.jump & !wish.is_jump_used_up;
        self.jump_buffer = (L::select(pressed, rates.jump_buffer, self.jump_buffer) - dt).at_least(zero);

        // A press counts even if a tick is longer than the buffer.
        let is_wanted = pressed | self.jump_buffer.above(zero);
        // A launch is no step off a ledge, and no jump may take from it.
        let is_launched = self.velocity[Y].below(L::select(self.grounded, -rates.jump_speed, zero));
        let mut jumped = is_wanted & (self.grounded | self.coyote.above(zero)) & !is_launched;
        if let Some(flight) = flight {
            jumped = jumped & flight.can_jump;
        }
        self.jump_buffer.set_if(jumped, zero);
        self.coyote.set_if(jumped, zero);
        self.velocity[Y].set_if(jumped, -rates.jump_speed);
        jumped
    }
}

/// Steers one part of a velocity. Only the sign of `input` counts.
#[inline(always)]
fn run<L: Lanes>(speed: L, input: L, top_speed: L, rates: &Rates<L>, grip: Option<L>) -> L {
    let zero = input.all(0.0);
    let one = input.all(1.0);
    let Rates { mut accel, mut pushback, mut friction, .. } = *rates;
    let mut coasting = speed;
    if let Some(grip) = grip {
        accel = accel * grip;
        pushback = pushback * grip;
        friction = friction * grip;
        // With no drag, even the sign of a zero must stay as a plain step leaves it.
        coasting = speed - (speed * (rates.drag * grip).at_most(one) + zero);
    }

    let is_back = input.below(zero);
    let way = L::select(is_back, -one, one);
    let mut pushed = speed + way * accel;
    let forward = pushed * way;
    pushed.set_if(forward.above(top_speed), (forward - pushback).at_least(top_speed) * way);

    let braked = coasting - coasting.at_least(-friction).at_most(friction);
    L::select(is_back | input.above(zero), pushed, braked)
}

/// What weight and the limits on a fall do to a speed in y.
#[inline(always)]
fn fall<L: Lanes>(mut speed: L, wish: &Wish<L>, rates: &Rates<L>, flight: &Flight<L>) -> L {
    let zero = speed.all(0.0);
    if flight.has_shaped_fall {
        let mut gravity = L::select(speed.above(zero), rates.fall_gravity, rates.gravity);
        let has_apex = rates.apex_gravity.below(rates.gravity) | rates.apex_gravity.above(rates.gravity);
        gravity.set_if(has_apex & wish.jump & speed.abs().below(rates.apex_speed), rates.apex_gravity);
        speed = (speed + gravity).at_most(rates.max_fall);
        speed.set_if(flight.slides_down_wall, speed.at_most(rates.wall_slide_speed));
    } else {
        speed = (speed + rates.gravity).at_most(rates.max_fall);
    }

    // The exact solution of a quadratic drag, so that no tick rate overshoots.
    let excess = (speed - rates.vertical_speed).at_least(zero);
    speed - (excess - excess / (zero.all(1.0) + rates.fall_drag * excess))
}

/// A body rises no further than where it floats, and from above there it falls back.
#[inline(always)]
fn float<L: Lanes>(before: L, steered: L, flight: &Flight<L>) -> L {
    let to_surface = -flight.to_surface;
    let is_above = to_surface.above(steered.all(0.0));
    L::select(is_above, (before + flight.weight_above_surface).at_most(to_surface), steered.at_least(to_surface))
}

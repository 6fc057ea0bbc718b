//! Corner correction: a body that only just misses a way is moved into it.

use lockstride_engine::math::{max, min};
use lockstride_physics_2d::box_solver::{BoxSolver, Contacts, Request};
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::lanes::Lanes;

use crate::gait::PROBE;

/// An opening has a ceiling at most so far above a head that passes through it. In tiles.
const HEADROOM: f64 = 1.0;
/// A longer move is not corrected, since the search covers all of it. In tiles.
const MAX_STRIDE: f64 = 8.0;
/// For rounding, so that a clip of just the setting is forgiven.
const LEEWAY: f64 = 1e-9;

/// Whether a move that ended so may be one to correct. A body with weight is not helped off a floor, nor up a step.
#[inline(always)]
pub(crate) fn may_have_clipped<L: Lanes>(
    contacts: &Contacts<L>,
    was_grounded: L::Mask,
    is_weightless: L::Mask,
) -> L::Mask {
    contacts.ceiling | contacts.wall & (is_weightless | !was_grounded) | contacts.floor & is_weightless & !was_grounded
}

/// The request that gets a body past what it ran into, if that takes a shift of at most `most`.
#[inline(never)]
pub(crate) fn correct(
    request: &Request,
    contacts: &Contacts<f64>,
    is_weightless: bool,
    most: f64,
    solver: &BoxSolver,
    dt: f64,
) -> Option<Request> {
    let position @ [x, y] = request.position;
    let shift = request.velocity.map(|speed| speed * dt);
    let most = most + LEEWAY;
    (shift.iter().all(|part| part.abs() <= MAX_STRIDE)).then_some(())?;
    let mut corrected = *request;
    if contacts.ceiling || contacts.floor && is_weightless && !request.was_grounded {
        // Never against the way that it goes.
        let range = [if shift[X] > 0.0 { x } else { x - most }, if shift[X] < 0.0 { x } else { x + most }];
        corrected.sidestep = solver.way_past(position, Y, shift[Y], range, |_| true);
        if corrected.sidestep.is_some() {
            return Some(corrected);
        }
    }
    if !contacts.wall || request.was_grounded && !is_weightless {
        return None;
    }
    // A fall can pass an opening within one step.
    let mut range = [y + min(shift[Y], -most), y + max(shift[Y], most)];
    // With no weight, the way that it goes is its own on this axis too. To feel for the ground is not to go down.
    if is_weightless && shift[Y] > PROBE + LEEWAY {
        range[0] = y;
    } else if is_weightless && shift[Y] < 0.0 {
        range[1] = y;
    }
    let is_opening = |y: f64| {
        let is_blocked = |by: f64| !solver.is_free([x + shift[X], y + by]);
        is_blocked(-HEADROOM) && is_blocked(HEADROOM)
    };
    corrected.position[Y] = solver.way_past(position, X, shift[X], range, |y| is_weightless || is_opening(y))?;
    corrected.velocity[Y] = 0.0;
    Some(corrected)
}

//! Ladders: taking hold of one, and climbing it.

use lockstride_engine::math::{clamp, max, min};
use lockstride_physics_2d::box_solver::BoxSolver;
use lockstride_physics_2d::rect::{X, Y};

use crate::columns::{Body, CLIMBING, MOVE_DOWN, MOVE_UP};
use crate::steer::Motion;
use crate::tuning::Tuning;
use crate::wish::sign;

/// More than steering at the top speed can round past it, in tiles/s.
const SPEED_ROUNDING: f64 = 1e-9;
/// The longest step down off a ladder's top, in tiles. It passes every one-way tile, so it must not reach the next.
pub(crate) const FIRST_STRIDE: f64 = 0.99;

/// One step on a ladder.
#[derive(Clone, Copy)]
pub(crate) struct Climb {
    pub(crate) velocity: [f64; 2],
    /// The x that it is eased to first, to get in line with a hole.
    pub(crate) sidestep: Option<f64>,
    /// False where the ladder leads down through its own top, or past a plank.
    pub(crate) meets_one_way: bool,
}

/// The greatest speed in x at which a body can hold on.
#[inline(always)]
pub(crate) fn fastest_grab(tuning: &Tuning) -> f64 {
    max(tuning.run_speed, tuning.climb_speed) + SPEED_ROUNDING
}

/// The step on a ladder, if the body is on one. It takes hold when it steers along a ladder behind its middle, or down on
/// to one under its feet. It can jump from there as from the ground.
#[inline(never)]
pub(crate) fn climb(
    body: &Body,
    buttons: u64,
    tuning: &Tuning,
    dt: f64,
    solver: &BoxSolver,
    motion: &mut Motion<f64>,
) -> Option<Climb> {
    // A jump off the ladder, a spring and a knock all carry it away.
    let [vx, vy] = body.velocity;
    if vy < -tuning.climb_speed || vx.abs() > fastest_grab(tuning) {
        return None;
    }
    let position = body.position;
    let was_climbing = body.flags & CLIMBING != 0;
    if was_climbing {
        // Or it would hop off the top.
        motion.velocity[Y] = max(vy, 0.0);
    }
    let across = f64::from(sign(body.move_x));
    let down = f64::from(i8::from(buttons & MOVE_DOWN != 0) - i8::from(buttons & MOVE_UP != 0));
    let steps_off = motion.grounded && down > 0.0;
    let holds = if steps_off {
        solver.has_ladder_under(position)
    } else {
        (was_climbing || down != 0.0) && solver.has_ladder_behind(position)
    };
    holds.then_some(())?;
    motion.grounded = true;

    let speed = if steps_off { min(tuning.climb_speed, FIRST_STRIDE / dt) } else { tuning.climb_speed };
    let stride = speed * dt;
    let opening = if across == 0.0 && down != 0.0 { solver.ladder_opening(position, down, stride) } else { None };
    Some(Climb {
        velocity: [across * speed, down * speed],
        sidestep: opening.map(|x| clamp(x, position[X] - stride, position[X] + stride)),
        meets_one_way: !(steps_off || down > 0.0 && solver.ladder_leads_down(position, stride)),
    })
}

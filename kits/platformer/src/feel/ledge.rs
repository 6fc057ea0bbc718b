//! Hanging from a ledge, with the head level with its top.

use lockstride_physics_2d::box_solver::BoxSolver;

use crate::columns::{Body, MOVE_DOWN, WALL_LEFT, WALL_RIGHT};
use crate::gait::{VERTICAL, WEIGHTLESS};
use crate::terms::Terms;
use crate::wish::sign;

/// Whether a body that hung goes on doing so. It lets go when it steers away or down, is given a velocity, or loses the
/// ledge. It can jump from there as from the ground.
pub(crate) fn holds_on(body: &Body, terms: &Terms, solver: &BoxSolver) -> bool {
    let is_calm = body.velocity == [0.0; 2] && terms.undertow == [0.0; 2] && terms.overridden == 0.0;
    let holds = |(wall, side): (u32, i8)| {
        let is_there = || solver.fall_to_ledge(body.position, side.into(), 0.0).is_some();
        body.flags & wall != 0 && sign(body.move_x) != -side && is_there()
    };
    is_calm && can_hang(terms) && [(WALL_LEFT, -1), (WALL_RIGHT, 1)].into_iter().any(holds)
}

/// How far a body that hugs a wall falls until it hangs from that, if it gets there within `fall`.
pub(crate) fn catch(body: &Body, terms: &Terms, solver: &BoxSolver, fall: f64) -> Option<f64> {
    let can_catch = fall > 0.0 && terms.undertow == [0.0; 2] && can_hang(terms);
    can_catch.then(|| solver.fall_to_ledge(body.position, body.move_x.into(), fall))?
}

fn can_hang(terms: &Terms) -> bool {
    terms.buttons & MOVE_DOWN == 0 && !terms.gait.is(VERTICAL) && !terms.gait.is(WEIGHTLESS)
}

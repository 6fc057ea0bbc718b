//! Crouching. A position is a top-left corner, so it moves to keep the feet where they are.

use lockstride_physics_2d::box_solver::{BoxSolver, Scene};
use lockstride_physics_2d::rect::Y;

use crate::columns::{Body, CROUCHED, GROUNDED, MOVE_DOWN};
use crate::gait::{Gait, VERTICAL};
use crate::profile::Profile;

/// A body crouches on the ground, but not on a ladder's top. It stands up once it lets go of `move_down` and has room.
#[inline(never)]
pub(crate) fn update(body: &mut Body, buttons: u64, gait: &Gait, profile: &Profile, scene: Scene) {
    let [upright, low] = &profile.solvers;
    let solver = BoxSolver::new(scene, upright);
    let drop = upright.size[Y] - low.size[Y];
    let is_wanted = buttons & MOVE_DOWN != 0 && !gait.is(VERTICAL) && drop > 0.0;
    let [x, y] = body.position;
    if body.flags & CROUCHED == 0 {
        if is_wanted && body.flags & GROUNDED != 0 && !solver.has_ladder_under(body.position) {
            body.position = [x, y + drop];
            body.flags |= CROUCHED;
        }
    } else if !is_wanted && (drop == 0.0 || solver.is_free([x, y - drop])) {
        body.position = [x, y - drop];
        body.flags &= !CROUCHED;
    }
}

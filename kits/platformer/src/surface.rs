//! What a body stands on after its move: the material, and the throw of a spring or a trampoline.

use lockstride_physics_2d::box_solver::BoxSolver;
use lockstride_physics_2d::rect::Y;
use lockstride_spatial::materials::Materials;

use crate::columns::{Bodies, GROUNDED, LANDED};
use crate::gait::{Gait, VERTICAL, WEIGHTLESS};

/// A bounce that is slower than the gravity of so many steps has died away.
const LEAST_BOUNCE: f64 = 2.0;

/// Returns the material. `fall` is the body's speed in y before anything stopped it.
#[inline(always)]
pub(crate) fn tread(
    bodies: &mut Bodies,
    row: usize,
    fall: f64,
    gait: &Gait,
    materials: &Materials,
    solver: &BoxSolver,
) -> u8 {
    let flags = bodies.flags[row];
    let position = bodies.position[row];
    if flags & GROUNDED == 0 {
        return if gait.is(VERTICAL | WEIGHTLESS) { solver.material_behind(position) } else { 0 };
    }
    let index = solver.material_under(position, bodies.carrier[row]);
    if materials.throws(index) {
        let landing = if flags & LANDED != 0 { fall } else { 0.0 };
        let speed = materials.get(index).rebound(landing, LEAST_BOUNCE * gait.rates[1].gravity);
        if speed > 0.0 {
            bodies.velocity[row][Y] = -speed;
            bodies.coyote[row] = 0.0;
        }
    }
    index
}

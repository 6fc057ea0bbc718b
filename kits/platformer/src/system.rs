//! The system that steps every body: in chunks on all threads, and within a chunk in vectors where it can.

use lockstride_engine::{Chunk, Context};
use lockstride_physics_2d::box_solver::{BoxSolver, Scene};
use lockstride_spatial::lanes;

use crate::columns::{Bodies, KIND, PROFILE};
use crate::profile::Profiles;
use crate::scalar::Controller;
use crate::steer::Rates;
use crate::vector;

/// 10 to 25 microseconds of work.
const CHUNK_ROWS: usize = 2048;
/// Fewer bodies of one profile in a row are not worth setting the vector step up for.
const MIN_RUN: usize = 8;

pub(crate) fn step(cx: &mut Context) {
    cx.parallel(KIND, CHUNK_ROWS, Bodies::query(), step_chunk);
}

/// As a closure it would be compiled, with every width of the kernel, once for each place that calls it.
#[inline(never)]
fn step_chunk(mut bodies: Bodies, chunk: &mut Chunk) {
    let world = chunk.world();
    let scene = Scene::of(world);
    let entities = chunk.entities();
    let profiles = world.resource::<Profiles>();
    for (index, mut rows) in lanes::runs(&world[KIND][PROFILE][chunk.rows()]) {
        let profile = profiles.get(index);
        let controller = Controller {
            tuning: &profile.tuning,
            rates: Rates::new(&profile.tuning, world.dt()),
            solver: BoxSolver::new(scene, &profile.solver),
        };
        if rows.len() >= MIN_RUN {
            rows.start += vector::step(&controller, bodies.slice(rows.clone()), &entities[rows.clone()], chunk);
        }
        for row in rows.clone() {
            controller.step(&mut bodies, row, entities[row], false, chunk);
        }
        bodies.slice(rows).remember_input();
    }
}

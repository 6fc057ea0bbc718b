//! The system that moves every character, through the stages [`intent`](Scene::intent), [`velocity`], [`collision`] and
//! [`report`]. The stage [`mode`](lockstride_modes::mode()) has run before it.
//!
//! All of a batch get their velocities before any collides, which gives the prefetch of their triangles time to arrive.
//! A move that drives does those stages itself, through its actor.

mod collision;
mod report;
mod velocity;

use lockstride_engine::{Chunk, Context};
use lockstride_physics_3d::Geometry;

use crate::character::{Capsules, KIND};
use crate::controller::Controllers;
use crate::crowd::Crowd;
use crate::moves::rows::{MoveColumns, move_columns};
use crate::moves::set::Moves;
use crate::scene::Scene;
use crate::{control, moves};
use collision::collision;
use report::report;
use velocity::{stand_by, velocity};

/// About 60 microseconds of work.
const CHUNK_ROWS: usize = 128;
const BATCH: usize = Geometry::PREFETCH_BATCH;

pub(crate) fn run(cx: &mut Context) {
    let query = (Capsules::query(), Controllers::query());
    if cx.try_resource::<Moves>().is_none() {
        return cx.parallel(KIND, CHUNK_ROWS, query, |(mut capsules, controllers), chunk| {
            step(&mut capsules, controllers, None, chunk);
        });
    }
    cx.parallel(KIND, CHUNK_ROWS, (query, move_columns()), |((mut capsules, controllers), mut columns), chunk| {
        moves::step::begin(&capsules, &mut columns, chunk.dt());
        step(&mut capsules, controllers, Some(&mut columns), chunk);
        moves::step::end(&capsules, &mut columns);
    });
}

fn step(
    capsules: &mut Capsules,
    mut controllers: Controllers,
    mut columns: Option<&mut MoveColumns>,
    chunk: &mut Chunk,
) {
    let scene = &Scene::new(chunk.world());
    let crowd = scene.world.try_resource::<Crowd>();
    let standing = control::capsule(scene.world);
    let rows = chunk.rows();
    for first in (0..rows.len()).step_by(BATCH) {
        let batch = first..rows.len().min(first + BATCH);
        scene.geometry.prefetch(standing, &capsules.position[batch.clone()]);

        let mut wishes = [None; BATCH];
        if let Some(columns) = &mut columns {
            for (local, wish) in batch.clone().zip(&mut wishes) {
                if columns.0.slot[local] != 0 {
                    *wish = moves::step::run(scene, capsules, &controllers, columns, local, chunk);
                }
            }
        }

        // Slices of one length, so that one check of a row's bounds does for all the columns.
        let capsules = &mut capsules.slice(batch.clone());
        let controllers = &mut controllers.slice(batch.clone());
        let mut steering = [None; BATCH];
        for local in 0..batch.len() {
            let row = rows.start + first + local;
            let mode = scene.mode[row];
            let pressed = scene.buttons[row] & !std::mem::replace(&mut controllers.held[local], scene.buttons[row]);
            if !scene.modes.rates(mode).is_driven_by_kit & (scene.claimants[row] == 0) {
                let wish = wishes[local].unwrap_or_else(|| scene.intent(row));
                steering[local] = Some(velocity(scene, capsules, controllers, local, mode, &wish, pressed));
            } else {
                stand_by(scene, capsules, controllers, local);
            }
        }
        for (local, steering) in steering[..batch.len()].iter().enumerate() {
            let Some(steering) = steering else { continue };
            let jostle = crowd.map(|crowd| crowd.jostle(rows.start + first + local)).unwrap_or_default();
            let motion = collision(scene, capsules.body(local), controllers.height[local], steering, jostle);
            report(scene, capsules, controllers, local, motion, steering, (chunk, first + local));
        }
    }
}

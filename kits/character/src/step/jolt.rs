//! Jolts: the changes of height that no slope explains, such as a stair's. The eyes are eased over them, and their mean is how
//! fast a character climbs stairs.

use glam::DVec3;
use lockstride_engine::{Chunk, math};
use lockstride_physics_3d::capsule::{Body, Ground};

use crate::character::{EYE_LAG, STAIR_SPEED};
use crate::scene::Scene;

/// A lesser one is the bend between two slopes, in metres.
const LEAST: f64 = 2e-3;
/// The time constant of each of the two filters that make the mean, in seconds. One alone would ripple with the treads.
const SMOOTHING: f64 = 0.06;

/// That of a move in which the body was asked to rise by `asked`. A flight has none.
#[inline(never)]
pub(crate) fn measure(before: &Body, after: &Body, asked: f64) -> f32 {
    if after.ground.is_none() || before.is_displaced {
        return 0.0;
    }
    let way = DVec3::from(after.position) - DVec3::from(before.position);
    let [old, new] = [before, after].map(|body| body.ground.map_or(0.0, |ground| climb(&ground, way)));
    let flown = if before.ground.is_none() { asked } else { new };
    let least = math::min(math::min(old, new), flown);
    let most = math::max(math::max(old, new), flown);
    let jolt = way.y - math::clamp(way.y, least, most);
    if jolt.abs() < LEAST { 0.0 } else { jolt as f32 }
}

/// `growth` is how much taller the capsule has got in this step. `local` is the character's place in the chunk.
#[inline(never)]
pub(super) fn keep(scene: &Scene, jolt: f32, growth: f32, local: usize, chunk: &mut Chunk) {
    let row = chunk.rows().start + local;
    let entity = chunk.entities()[local];
    if scene.inputs.bots[row] == 0 && jolt + growth != 0.0 {
        chunk.set(entity, EYE_LAG, [scene.table[EYE_LAG][row][0], jolt + growth]);
    }
    if scene.config.slope_momentum > 0.0 {
        let old @ [rough, mean] = scene.lazy.stair_speed(row);
        let share = (scene.dt / (scene.dt + SMOOTHING)) as f32;
        let rough = rough + (jolt / scene.dt as f32 - rough) * share;
        let mean = mean + (rough - mean) * share;
        let new = if rough.abs() + mean.abs() < 0.01 { [0.0; 2] } else { [rough, mean] };
        if new != old {
            chunk.set(entity, STAIR_SPEED, new);
        }
    }
}

/// Adds to the jolt that this step has kept, after a crowd has changed its move. The chunk is the whole table.
#[cold]
pub(crate) fn amend(scene: &Scene, change: f32, row: usize, chunk: &mut Chunk) {
    let entity = chunk.entities()[row];
    if scene.inputs.bots[row] == 0 {
        let [lag, jolt] = scene.table[EYE_LAG][row];
        chunk.set(entity, EYE_LAG, [lag, jolt + change]);
    }
    if scene.config.slope_momentum > 0.0 {
        let [rough, mean] = scene.lazy.stair_speed(row);
        let share = (scene.dt / (scene.dt + SMOOTHING)) as f32;
        let faster = change / scene.dt as f32 * share;
        chunk.set(entity, STAIR_SPEED, [rough + faster, mean + faster * share]);
    }
}

/// What `slopeMomentum` adds to the jump of a body.
#[cold]
pub(super) fn momentum(scene: &Scene, row: usize, body: &Body) -> f64 {
    let on_slope = body.ground.map_or(0.0, |ground| climb(&ground, body.velocity.into()));
    let [_, on_stairs] = scene.lazy.stair_speed(row);
    scene.config.slope_momentum * math::max(on_slope + f64::from(on_stairs), 0.0)
}

/// How far ground rises along the level part of a way.
pub(crate) fn climb(ground: &Ground, way: DVec3) -> f64 {
    let [x, y, z] = ground.normal.map(f64::from);
    -(x * way.x + z * way.z) / math::max(y, 0.05)
}

//! What the material underfoot does to a character, beside changing its grip and its speed.

use glam::DVec3;
use lockstride_engine::Chunk;
use lockstride_physics_3d::Frame;
use lockstride_physics_3d::capsule::Body;

use crate::character::MATERIAL;
use crate::scene::Scene;

/// A slower bounce has died away, in m/s. It would be 5 cm high.
const LEAST_BOUNCE: f64 = 1.0;

/// The velocity at which its ground carries a body. That is level, since the body follows the ground by itself.
pub(crate) fn conveyor(scene: &Scene, body: &Body, frame: &Frame) -> DVec3 {
    let belt = body.ground.map(|ground| scene.materials.get(ground.material).conveyor).filter(|it| *it != [0.0; 3]);
    belt.map_or(DVec3::ZERO, |belt| DVec3::from(frame.to_local(belt)).with_y(0.0))
}

/// Throws a body up if its ground does that, and says whether it does. `fall` is the speed of a landing in this step.
pub(crate) fn throw(scene: &Scene, body: &mut Body, fall: f64) -> bool {
    let speed = body.ground.map_or(0.0, |ground| scene.materials.get(ground.material).rebound(fall, LEAST_BOUNCE));
    if speed > 0.0 {
        body.velocity[1] = speed;
    }
    speed > 0.0
}

/// What a body stands on, which is 0 in the air.
pub(crate) fn material(body: &Body) -> u8 {
    body.ground.map_or(0, |ground| ground.material)
}

/// Keeps what a body stands on after its move. `local` is its place in the chunk.
pub(crate) fn keep_material(scene: &Scene, material: u8, local: usize, chunk: &mut Chunk) {
    if material != scene.lazy.material(chunk.rows().start + local) {
        chunk.set(chunk.entities()[local], MATERIAL, material);
    }
}

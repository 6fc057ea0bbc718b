//! The stage `report`: the ground and the contacts go into the columns, and what has changed into events. The zones
//! [follow](lockstride_modes::report()) once every kit has moved its characters.

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_engine::{Chunk, Entity, math};
use lockstride_physics_3d::capsule::Body;
use lockstride_physics_3d::{Frame, platform};

use super::collision::Motion;
use super::jolt;
use super::jump::Jump;
use super::velocity::Steering;
use crate::character::{AIR_JUMPS, Capsules, Crushed, Embedded, HAS_HEADROOM, JUMP_RISE, Jumped};
use crate::controller::Controllers;
use crate::scene::Scene;
use crate::{landing, surface};

/// `row` is the character's place in the slices, and `local` in the chunk.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn report<const IS_PLAIN: bool>(
    scene: &Scene,
    capsules: &mut Capsules,
    controllers: &mut Controllers,
    row: usize,
    (Motion { mut body, ride, mut outcome, old_ground, old_rise, jolt }, frame): (Motion, &Frame),
    steering: &Steering,
    (chunk, local): (&mut Chunk, usize),
) {
    let is_grounded = body.ground.is_some();
    let has_jumped = steering.jump != Jump::None;
    let own_rise = body.velocity[1];
    // One branch for all the news, which nearly every character passes by.
    if (old_ground.is_some() != is_grounded)
        | has_jumped
        | outcome.is_embedded
        | ride.bump.is_some()
        | ride.crush.is_some()
    {
        let entity = chunk.entities()[local];
        take_ground_along(scene, chunk.rows().start + local, &mut body, frame, old_ground, steering.asked);
        outcome.bump = outcome.bump.or(ride.bump);
        if has_jumped {
            chunk.emit(entity, Jumped {});
        }
        if steering.jump == Jump::InAir {
            chunk.set(entity, AIR_JUMPS, scene.lazy.air_jumps(chunk.rows().start + local) + 1);
        }
        if old_ground.is_none() && is_grounded {
            landing::report(scene, chunk, entity, math::max(-old_rise, 0.0));
        }
        if let Some(crush) = ride.crush {
            chunk.emit(entity, Crushed::from(crush));
        }
        if outcome.is_embedded && capsules.embedded[row] == 0 {
            chunk.emit(entity, Embedded {});
        }
    }
    capsules.keep_from(frame, row, &body, &outcome);
    if let Some(jolt) = jolt {
        jolt::keep(scene, jolt, steering.growth, local, chunk);
    }
    if !IS_PLAIN && outcome.has_headroom != scene.lazy.has_headroom(chunk.rows().start + local) {
        chunk.set(chunk.entities()[local], HAS_HEADROOM, outcome.has_headroom.into());
    }
    controllers.yaw[row] += ride.turn as f32;
    controllers.coyote[row] = if is_grounded { scene.config.coyote as f32 } else { controllers.coyote[row] };
    if !IS_PLAIN | steering.spared.is_some() | body.ground.is_some_and(|ground| ground.material != 0) {
        // A throw is no step off a ledge.
        if is_grounded && own_rise > 0.0 {
            controllers.coyote[row] = 0.0;
        }
        surface::keep_material(scene, surface::material(&body), local, chunk);
        keep_jump_rise(scene, &body, own_rise, steering.spared, local, chunk);
    }
}

/// `own_rise` is without what the body has just taken along from its ground, which no cut takes away.
#[inline(never)]
fn keep_jump_rise(scene: &Scene, body: &Body, own_rise: f64, spared: Option<f32>, local: usize, chunk: &mut Chunk) {
    let rise = body.velocity[1];
    let spared = spared.filter(|_| body.ground.is_none() && rise > 0.0);
    let kept = spared.map_or([0.0; 2], |spared| [rise as f32, spared + math::max(rise - own_rise, 0.0) as f32]);
    if kept != scene.lazy.jump_rise(chunk.rows().start + local) {
        chunk.set(chunk.entities()[local], JUMP_RISE, kept);
    }
}

/// A velocity leaves out that of the platform or conveyor underfoot, so a body takes that along into the air. On landing it
/// gives back as much as brings it nearer to what it asks for: all of it after a jump on the spot, and none after a drop.
fn take_ground_along(scene: &Scene, row: usize, body: &mut Body, frame: &Frame, before: Option<Entity>, asked: DVec2) {
    let feet = frame.to_world(body.position);
    let carry = |ground: Entity, material: u8| {
        let conveyor = DVec3::from(scene.materials.get(material).conveyor);
        let moves = ground != Entity::NONE || conveyor != DVec3::ZERO;
        let carry = moves.then(|| DVec3::from(platform::velocity_at(scene.world, ground, feet)) + conveyor);
        carry.map(|carry| DVec3::from(frame.velocity_to_local(carry.into())))
    };
    let velocity = DVec3::from(body.velocity);
    match (before, body.ground) {
        (Some(left), None) => {
            let Some(carry) = carry(left, scene.lazy.material(row)) else { return };
            body.velocity = (velocity + carry).into();
        }
        (None, Some(reached)) => {
            let Some(carry) = carry(reached.entity, reached.material).map(|carry| carry.with_y(0.0)) else { return };
            let share = math::clamp((velocity.xz() - asked).dot(carry.xz()) / carry.length_squared(), 0.0, 1.0);
            body.velocity = (velocity - carry * share).into();
        }
        _ => {}
    }
}

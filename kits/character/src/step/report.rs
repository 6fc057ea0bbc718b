//! The stage `report`: the ground and the contacts go into the columns, and what has changed into events. The zones
//! [follow](lockstride_modes::report()) once every kit has moved its characters.

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_engine::{Chunk, Entity, World, math};
use lockstride_physics_3d::capsule::Body;
use lockstride_physics_3d::platform;

use super::collision::Motion;
use super::velocity::Steering;
use crate::character::{Capsules, Crushed, Embedded, Jumped, Landed};
use crate::controller::Controllers;
use crate::scene::Scene;

/// `row` is the character's place in the slices, and `local` in the chunk.
#[inline(always)]
pub(super) fn report(
    scene: &Scene,
    capsules: &mut Capsules,
    controllers: &mut Controllers,
    row: usize,
    Motion { mut body, ride, mut outcome, old_ground, old_rise }: Motion,
    steering: &Steering,
    (chunk, local): (&mut Chunk, usize),
) {
    let is_grounded = body.ground.is_some();
    // One branch for all the news, which nearly every character passes by.
    if (old_ground.is_some() != is_grounded) | steering.jumped | outcome.is_embedded | ride.bump.is_some() {
        let entity = chunk.entities()[local];
        change_frame(scene.world, &mut body, old_ground, steering.asked);
        outcome.bump = outcome.bump.or(ride.bump);
        if steering.jumped {
            chunk.emit(entity, Jumped {});
        }
        if old_ground.is_none() && is_grounded {
            chunk.emit(entity, Landed { speed: math::max(-old_rise, 0.0) });
        }
        if let Some(crush) = ride.crush {
            chunk.emit(entity, Crushed::from(crush));
        }
        if outcome.is_embedded && capsules.embedded[row] == 0 {
            chunk.emit(entity, Embedded {});
        }
    }
    capsules.keep(row, &body, &outcome);
    controllers.yaw[row] += ride.turn as f32;
    controllers.coyote[row] = if is_grounded { scene.config.coyote as f32 } else { controllers.coyote[row] };
}

/// A velocity leaves out that of the platform underfoot, so a body takes that along into the air. On landing it gives
/// back as much as brings it nearer to what it asks for: all of it after a jump on the spot, and none after a drop.
fn change_frame(world: &World, body: &mut Body, before: Option<Entity>, asked: DVec2) {
    let carry = |ground: Entity| DVec3::from(platform::velocity_at(world, ground, body.position));
    let velocity = DVec3::from(body.velocity);
    match (before, body.ground.map(|ground| ground.entity)) {
        (Some(left), None) if left != Entity::NONE => body.velocity = (velocity + carry(left)).into(),
        (None, Some(reached)) if reached != Entity::NONE => {
            let carry = carry(reached).with_y(0.0);
            let share = math::clamp((velocity.xz() - asked).dot(carry.xz()) / carry.length_squared(), 0.0, 1.0);
            body.velocity = (velocity - carry * share).into();
        }
        _ => {}
    }
}

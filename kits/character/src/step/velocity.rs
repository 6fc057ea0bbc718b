//! The stage `velocity`: a wish, the mode's values and the ground's material give the velocity of this tick.

use glam::DVec2;
use lockstride_engine::math;
use lockstride_modes::WALK;

use super::jump::{Jump, cut, jump};
use crate::character::{Capsules, JUMP};
use crate::controller::Controllers;
use crate::hop::Bather;
use crate::scene::Scene;
use crate::wish::Wish;

/// What the later stages need to know of this one, beside the velocity.
#[derive(Clone, Copy)]
pub(super) struct Steering {
    /// The mode's, upward, in m/s².
    pub(super) lift: f64,
    /// See [`Rates::lag`](lockstride_modes::Rates::lag).
    pub(super) lag: f64,
    /// The x and z of the asked velocity.
    pub(super) asked: DVec2,
    pub(super) jump: Jump,
    /// While its jump can be cut: the part of its rise that a cut spares.
    pub(super) spared: Option<f32>,
}

/// The crouch comes first, since it sets the speed, and then the jump, so that gravity acts on it in its first tick.
///
/// `local` is the character's place in the slices, and `row` in the table.
#[inline(always)]
pub(super) fn velocity<const IS_PLAIN: bool>(
    scene: &Scene,
    capsules: &mut Capsules,
    controllers: &mut Controllers,
    [local, row]: [usize; 2],
    mode: u32,
    wish: &Wish,
    pressed: u64,
) -> Steering {
    let config = scene.config;
    let rates = scene.modes.rates(mode);
    let feet = capsules.position[local];
    let is_grounded = capsules.grounded[local] != 0;
    let way = DVec2::from(wish.way);

    let height = &mut controllers.height[local];
    if wish.crouch {
        *height = math::clamp(config.crouch_height, 2.0 * config.radius, config.height) as f32;
    } else if *height < config.height as f32 && scene.solver.fits(scene.geometry, feet) {
        *height = config.height as f32;
    }
    let height = *height;

    let jump = jump(scene, capsules, controllers, [local, row], rates, pressed & JUMP != 0);
    let rise = &mut capsules.velocity[local][1];
    let old_rise = *rise;
    if jump != Jump::None {
        // A jump out of deep shallows is made high enough for the rim ahead.
        let wader = Bather { feet, height, way, contact: capsules.contact_normal[local], holds_jump: true };
        let to_rim = scene.modes.wading_depth(scene.zones, feet).and_then(|depth| wader.on_to_rim(scene.world, depth));
        *rise = math::max(rates.jump_speed, to_rim.unwrap_or(0.0));
    }
    let spared = rates.jump_cut_speed.and_then(|most| cut(scene, row, jump, old_rise, rise, most));

    let material = (!IS_PLAIN && is_grounded).then(|| scene.materials.get(scene.lazy.material(row)));
    let speed = if wish.sprint { rates.run_speed } else { rates.speed };
    let speed = if height < config.height as f32 { speed * config.crouch_speed } else { speed };
    let speed = material.map_or(speed, |material| speed * material.speed);
    let asked = wish.drift.map_or(way * speed, |drift| way * speed + DVec2::from(drift));
    let steered = ((way != DVec2::ZERO) | wish.drift.is_some()).then_some(asked.into());

    let before = capsules.velocity[local];
    let [x, rise, z] = match material {
        Some(material) if material.friction != 1.0 => rates.steer_on(before, steered, wish.climb, material.friction),
        _ => rates.steer(before, steered, wish.climb, is_grounded),
    };
    let mut rise = rates.fall(rise, wish.least_rise);
    if rates.has_surface()
        && let Some(depth) = scene.modes.depth(mode, scene.zones, feet)
    {
        rise = rates.float(before[1], rise, depth, scene.modes.rates(WALK));
    }

    capsules.velocity[local] = [x, rise, z];
    controllers.gravity[local] = rates.gravity;
    controllers.speed_cap[local] = speed;
    Steering { lift: rates.lift, lag: rates.lag(before[1], rise), asked, jump, spared }
}

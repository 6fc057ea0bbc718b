//! The stage `velocity`: a wish and the mode's values give the velocity of this tick.

use glam::DVec2;
use lockstride_engine::math;
use lockstride_modes::WALK;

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
    pub(super) jumped: bool,
}

/// The crouch comes first, since it sets the speed, and then the jump, so that gravity acts on it in its first tick.
#[inline(always)]
pub(super) fn velocity(
    scene: &Scene,
    capsules: &mut Capsules,
    controllers: &mut Controllers,
    row: usize,
    mode: u32,
    wish: &Wish,
    pressed: u64,
) -> Steering {
    let config = scene.config;
    let rates = scene.modes.rates(mode);
    let feet = capsules.position[row];
    let way = DVec2::from(wish.way);

    let height = &mut controllers.height[row];
    if wish.crouch {
        *height = math::clamp(config.crouch_height, 2.0 * config.radius, config.height) as f32;
    } else if *height < config.height as f32 && scene.solver.fits(scene.geometry, feet) {
        *height = config.height as f32;
    }
    let height = *height;

    let jumped = jump(scene, capsules, controllers, row, pressed & JUMP != 0, rates.can_jump);
    // A jump out of deep shallows is made high enough for the rim ahead.
    if jumped && let Some(depth) = scene.modes.wading_depth(scene.zones, feet) {
        let wader = Bather { feet, height, way, contact: capsules.contact_normal[row], holds_jump: true };
        let rise = &mut capsules.velocity[row][1];
        *rise = math::max(*rise, wader.on_to_rim(scene.world, depth).unwrap_or(0.0));
    }

    let speed = if wish.sprint { rates.run_speed } else { rates.speed };
    let speed = if height < config.height as f32 { speed * config.crouch_speed } else { speed };
    let asked = wish.drift.map_or(way * speed, |drift| way * speed + DVec2::from(drift));
    let is_steering = (way != DVec2::ZERO) | wish.drift.is_some();

    let before = capsules.velocity[row];
    let [x, rise, z] =
        rates.steer(before, is_steering.then_some(asked.into()), wish.climb, capsules.grounded[row] != 0);
    let mut rise = rates.fall(rise, wish.least_rise);
    if rates.has_surface()
        && let Some(depth) = scene.modes.depth(mode, scene.zones, feet)
    {
        rise = rates.float(before[1], rise, depth, scene.modes.rates(WALK));
    }

    capsules.velocity[row] = [x, rise, z];
    controllers.gravity[row] = rates.gravity;
    controllers.speed_cap[row] = speed;
    Steering { lift: rates.lift, lag: rates.lag(before[1], rise), asked, jumped }
}

/// Time passes while a kit has the capsule, or it would come back with a jump to spare in mid-air.
#[inline(always)]
pub(super) fn stand_by(scene: &Scene, capsules: &Capsules, controllers: &mut Controllers, row: usize) {
    let coyote = &mut controllers.coyote[row];
    *coyote = if capsules.grounded[row] == 0 { tick_down(*coyote, scene.dt) } else { scene.config.coyote as f32 };
    controllers.jump_buffer[row] = 0.0;
}

#[inline(always)]
fn jump(
    scene: &Scene,
    capsules: &mut Capsules,
    controllers: &mut Controllers,
    row: usize,
    is_pressed: bool,
    can_jump: bool,
) -> bool {
    let config = scene.config;
    let buffer = if is_pressed { config.jump_buffer as f32 } else { controllers.jump_buffer[row] };
    let is_asked = is_pressed | (buffer > 0.0);
    let has_footing = (capsules.grounded[row] != 0) | (controllers.coyote[row] > 0.0);
    // A jump never slows a launch.
    let jumps = can_jump & is_asked & has_footing & (capsules.velocity[row][1] <= config.jump_speed);

    controllers.jump_buffer[row] = tick_down(buffer, scene.dt);
    controllers.coyote[row] = tick_down(controllers.coyote[row], scene.dt);
    if jumps {
        capsules.velocity[row][1] = config.jump_speed;
        controllers.coyote[row] = 0.0;
        controllers.jump_buffer[row] = 0.0;
    }
    jumps
}

/// A timer that is a whole number of ticks long ends on time, whatever the rounding.
#[inline]
fn tick_down(seconds: f32, dt: f64) -> f32 {
    let left = seconds - dt as f32;
    if left > 1e-5 { left } else { 0.0 }
}

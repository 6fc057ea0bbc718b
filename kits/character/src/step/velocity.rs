//! The stage `velocity`: a wish, the mode's values and the ground's material give the velocity of this tick.

use glam::{DVec2, DVec3};
use lockstride_engine::{Entity, math};
use lockstride_modes::{Rates, WALK};
use lockstride_physics_3d::{Frame, platform};
use lockstride_spatial::materials::Material;

use super::jolt;
use super::jump::{Jump, cut, jump};
use crate::character::{Capsules, JUMP};
use crate::controller::Controllers;
use crate::hop::Bather;
use crate::scene::Scene;
use crate::size::Size;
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
    /// How much taller it has got by standing up, which is negative if it has crouched.
    pub(super) growth: f32,
}

impl Steering {
    pub(super) const NONE: Self =
        Self { lift: 0.0, lag: 0.0, asked: DVec2::ZERO, jump: Jump::None, spared: None, growth: 0.0 };
}

/// The crouch comes first, since it sets the speed, and then the jump, so that gravity acts on it in its first tick.
///
/// `local` is the character's place in the slices, and `row` in the table.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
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

    let size = if IS_PLAIN { Size::usual(config) } else { scene.figures.size(row) };
    let frame = &if IS_PLAIN { Frame::UPRIGHT } else { frame_of_gravity(scene, row, capsules.ground_normal[local]) };

    let standing = size.height as f32;
    let old_height = controllers.height[local];
    let height = if wish.crouch {
        size.crouch_height(config)
    } else if old_height < standing && has_room_to_stand(scene, row, feet, capsules.carrier[local]) {
        standing
    } else {
        old_height
    };
    controllers.height[local] = height;

    let [x, old_rise, z] = frame.velocity_to_local(capsules.velocity[local]);
    let mut rise = old_rise;
    let jump = jump(scene, capsules, controllers, [local, row], rates, old_rise, pressed & JUMP != 0);
    let mut momentum = 0.0;
    if jump != Jump::None {
        // A jump out of deep shallows is made high enough for the rim ahead.
        let wader = Bather { row, feet, height, way, contact: capsules.contact_normal[local], holds_jump: true };
        let depth = scene.modes.wading_depth(scene.zones, &scene.figures.stance(row, feet));
        let to_rim = depth.and_then(|depth| wader.on_to_rim(scene.world, depth));
        if jump == Jump::WithFooting && config.slope_momentum > 0.0 {
            momentum = jolt::momentum(scene, row, &capsules.body(local).to_local(frame));
        }
        rise = math::max(rates.jump_speed + momentum, to_rim.unwrap_or(0.0));
    }
    let mut spared = None;
    if let Some(most) = rates.jump_cut_speed {
        (rise, spared) = cut(scene, row, jump, [old_rise, rise], momentum, most);
    }
    let before = [x, rise, z];

    let material = (!IS_PLAIN && is_grounded).then(|| scene.materials.get(scene.lazy.material(row)));
    let speed = speed_cap(config.crouch_speed, rates, wish.sprint, height < standing, material);
    let asked = wish.drift.map_or(way * speed, |drift| way * speed + DVec2::from(drift));
    let steered = ((way != DVec2::ZERO) | wish.drift.is_some()).then_some(asked.into());

    let [x, rise, z] = match material {
        Some(material) if material.friction != 1.0 => rates.steer_on(before, steered, wish.climb, material.friction),
        _ => rates.steer(before, steered, wish.climb, is_grounded),
    };
    let mut rise = rates.fall(rise, wish.least_rise);
    if rates.has_surface()
        && let Some(depth) = scene.modes.depth(mode, scene.zones, &scene.figures.stance(row, feet))
    {
        // As deep as it would be at the usual size, so that it floats as far under in proportion.
        let depth = depth - rates.surface() * (size.scale - 1.0);
        rise = rates.float(before[1], rise, depth, scene.modes.rates(WALK));
    }

    capsules.velocity[local] = frame.to_world([x, rise, z]);
    controllers.gravity[local] = rates.gravity;
    controllers.speed_cap[local] = speed;
    Steering { lift: rates.lift, lag: rates.lag(before[1], rise), asked, jump, spared, growth: height - old_height }
}

/// The speed that full input asks for.
#[inline(always)]
pub(super) fn speed_cap(
    crouch_speed: f64,
    rates: &Rates,
    sprints: bool,
    is_low: bool,
    material: Option<&Material>,
) -> f64 {
    let Rates { speed, run_speed, .. } = *rates;
    let speed = if sprints { run_speed } else { speed };
    let speed = if is_low { speed * crouch_speed } else { speed };
    material.map_or(speed, |material| speed * material.speed)
}

/// A character whose frame is still turning falls and steers as it will once that is done, unless it keeps its footing.
#[inline(always)]
fn frame_of_gravity(scene: &Scene, row: usize, ground_normal: [f32; 3]) -> Frame {
    let is_falling = |goal: &Frame| !scene.figures.usual_mover.is_walkable(goal.normal_to_local(ground_normal));
    scene.lazy.goal_frame(row).filter(is_falling).unwrap_or_else(|| scene.figures.frame(row))
}

/// The platforms have moved already, and are yet to carry it. The sole is left out, since a deck that has tilted reaches into that.
#[inline(never)]
fn has_room_to_stand(scene: &Scene, row: usize, feet: [f64; 3], carrier: Entity) -> bool {
    let size = scene.figures.size(row);
    let sole = math::min(size.radius / 4.0, size.height - 2.0 * size.radius);
    let mover = scene.figures.mover(row, (size.height - sole) as f32);
    let carry = DVec3::from(platform::velocity_at(scene.world, carrier, feet)) * scene.dt;
    let [x, y, z] = mover.frame().to_local(DVec3::from(feet) + carry);
    mover.fits(scene.geometry, [x, y + sole, z])
}

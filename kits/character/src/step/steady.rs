//! A character is steady while a step can change no more of it than its velocity, its position and its ground. Nearly all are:
//! they press no new button, change no mode, touch no wall, and have no timer running.
//!
//! The tests go by bits, since a step would turn a negative zero into a positive one.

use lockstride_modes::Rates;

use super::rows::Rows;
use super::velocity::speed_cap;
use crate::character::{CROUCH, SPRINT};
use crate::config::Config;
use crate::memo::pair;
use crate::scene::Scene;
use crate::size::Size;

/// What a step in one mode leaves in the controller's columns. A loop reads this copy, and so needs no load on any branch.
#[derive(Clone, Copy)]
pub(super) struct Norm {
    rates: Rates,
    /// Standing and crouching, at the usual size.
    heights: [f32; 2],
    crouch_speed: f64,
    coyote: f32,
}

impl Norm {
    #[inline(always)]
    pub(super) fn new(config: &Config, rates: &Rates) -> Self {
        Self {
            rates: *rates,
            heights: heights(config, Size::usual(config)),
            crouch_speed: config.crouch_speed,
            coyote: config.coyote as f32,
        }
    }
}

#[inline(always)]
fn heights(config: &Config, size: Size) -> [f32; 2] {
    [size.height as f32, size.crouch_height(config)]
}

impl Rows<'_> {
    /// For one that has no move, in the mode of the `norm`. If `IS_PLAIN` it has no branch.
    #[inline(always)]
    pub(super) fn is_steady<const IS_PLAIN: bool>(&self, scene: &Scene, norm: &Norm, local: usize) -> bool {
        self.touches_nothing(local) & self.is_up_to_date::<IS_PLAIN>(scene, norm, local)
            && (IS_PLAIN || is_left_alone(scene, self.in_table + local))
    }

    /// Whether it stands, with no velocity and no move input.
    #[inline(always)]
    pub(super) fn is_idle(&self, local: usize) -> bool {
        let [x, y, z] = self.capsules.velocity[local];
        (x.to_bits() | y.to_bits() | z.to_bits() == 0)
            & (self.capsules.grounded[local] == 1)
            & !self.inputs.steers(local)
    }

    #[inline(always)]
    fn touches_nothing(&self, local: usize) -> bool {
        let any = |[x, y, z]: [f32; 3]| x.to_bits() | y.to_bits() | z.to_bits();
        let it = self.capsules.get(local);
        let contact = any(it.contact_normal) | any(it.contact_offset) | it.contact_speed.to_bits();
        let ground = any(it.ground_normal) | it.foothold.to_bits() | u32::from(it.grounded);
        (contact == 0)
            & (it.contact_entity.to_bits() | it.crushed_by.to_bits() == 0)
            & (it.embedded | it.displaced == 0)
            & ((it.grounded == 1) | (ground == 0))
    }

    /// Whether the controller's columns are as a step would leave them.
    #[inline(always)]
    fn is_up_to_date<const IS_PLAIN: bool>(&self, scene: &Scene, norm: &Norm, local: usize) -> bool {
        let row = self.in_table + local;
        let it = self.controllers.get(local);
        let buttons = self.inputs.buttons[local];
        let [standing, low] = if IS_PLAIN { norm.heights } else { heights(scene.config, scene.figures.size(row)) };
        let height = if buttons & CROUCH == 0 { standing } else { low };
        let is_grounded = self.capsules.grounded[local] != 0;
        let material = (!IS_PLAIN && is_grounded).then(|| scene.materials.get(scene.lazy.material(row)));
        let speed = speed_cap(norm.crouch_speed, &norm.rates, buttons & SPRINT != 0, height < standing, material);
        let coyote = if is_grounded { norm.coyote } else { 0.0 };
        let rates = it.gravity.to_bits() ^ norm.rates.gravity.to_bits() | it.speed_cap.to_bits() ^ speed.to_bits();
        (buttons ^ it.held | self.inputs.claimants[local] | rates == 0)
            & (pair(it.jump_buffer, it.coyote) == pair(0.0, coyote))
            & (it.height == height)
            & (it.yaw.to_bits() != (-0.0_f32).to_bits())
    }
}

/// Whether it is upright, no layer, conveyor or pad moves it, and nothing in its lazy columns is still settling.
#[inline]
fn is_left_alone(scene: &Scene, row: usize) -> bool {
    let material = scene.lazy.material(row);
    scene.is_unaided(row, material)
        && !scene.materials.throws(material)
        && scene.figures.is_upright(row)
        && scene.lazy.are_settled(row)
}

//! A character's size, and what scales with it.

use lockstride_engine::math;
use lockstride_physics_3d::Capsule;
use serde::Serialize;

use crate::config::Config;

/// How much higher a small character steps than its height alone would give. One of half the size then still takes stairs.
const SHORT_LEGS: f64 = 1.25;

/// The capsule of a character that stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Size {
    /// In metres.
    pub radius: f64,
    /// In metres.
    pub height: f64,
    /// Its height over the kit's. Its steps, its crouch, its eyes and camera, its reach and the depths at which it swims follow that.
    pub scale: f64,
}

impl Size {
    /// That of a character with none of its own.
    #[inline]
    pub(crate) fn usual(config: &Config) -> Self {
        Self { radius: config.radius, height: config.height, scale: 1.0 }
    }

    /// From a cell of a column. A 0 stands for the kit's, and the rest is kept within range.
    #[inline]
    pub(crate) fn of(config: &Config, [radius, height]: [f64; 2]) -> Self {
        let radius = if radius > 0.0 { math::clamp(radius, 0.01, 100.0) } else { config.radius };
        let height = math::clamp(if height > 0.0 { height } else { config.height }, 2.0 * radius, 1000.0);
        Self { radius, height, scale: height / config.height }
    }

    /// The cell for a size that someone asks for, or the key that is out of range and why.
    pub(crate) fn check(
        config: &Config,
        radius: Option<f64>,
        height: Option<f64>,
    ) -> Result<[f64; 2], (&'static str, String)> {
        let cell = [radius, height].map(Option::unwrap_or_default);
        let key = if height.is_some() { "height" } else { "radius" };
        let radius = radius.unwrap_or(config.radius);
        let height = height.unwrap_or(config.height);
        if !(0.01..=100.0).contains(&radius) {
            Err(("radius", format!("the radius must be from 0.01 to 100, not {radius}")))
        } else if !(2.0 * radius..=1000.0).contains(&height) {
            Err((key, format!("the height must be from twice the radius of {radius} to 1000, not {height}")))
        } else {
            Ok(cell)
        }
    }

    /// The capsule at a height.
    #[inline]
    pub(crate) fn capsule(&self, height: f32) -> Capsule {
        Capsule { radius: self.radius, height: height.into() }
    }

    #[inline]
    pub(crate) fn crouch_height(&self, config: &Config) -> f32 {
        math::clamp(config.crouch_height * self.scale, 2.0 * self.radius, self.height) as f32
    }

    /// How far over the feet the eyes are, when the capsule has a height.
    #[inline]
    pub(crate) fn eye_height(&self, config: &Config, height: f32) -> f64 {
        math::max(f64::from(height) - config.eye_depth * self.scale, 0.0)
    }

    /// The factor on `stepHeight` and `snap`.
    #[inline]
    pub(crate) fn step_scale(&self) -> f64 {
        math::max(self.scale, math::min(SHORT_LEGS * self.scale, 1.0))
    }
}

//! A body as navigation sees it, whatever its kind.
//!
//! All of this crate has y up and walks over x and z. A 2D game from the side is one row of such a world, and one from above
//! a single floor.

use glam::{DVec2, DVec3, Vec2};
use lockstride_engine::math;
use lockstride_spatial::layers::Ignores;

/// How a game's axes lie in ours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum View {
    #[default]
    Space,
    /// Its x and y are our x and -y.
    Side,
    /// Its x and y are our x and z.
    Above,
}

impl View {
    /// A point or a direction of the game. In 2D the third number is not read.
    #[inline]
    pub(crate) fn take(self, [x, y, z]: [f64; 3]) -> DVec3 {
        match self {
            Self::Space => DVec3::new(x, y, z),
            Self::Side => DVec3::new(x, -y, 0.0),
            Self::Above => DVec3::new(x, 0.0, y),
        }
    }

    /// The reverse.
    pub(crate) fn give(self, point: DVec3) -> [f64; 3] {
        match self {
            Self::Space => point.into(),
            Self::Side => [point.x, 0.0 - point.y, 0.0],
            Self::Above => [point.x, point.z, 0.0],
        }
    }

    /// From the top-left corner of a box to its feet, which from above are its middle.
    #[inline]
    pub(crate) fn to_feet(self, [width, height]: [f64; 2]) -> DVec3 {
        match self {
            Self::Space => DVec3::ZERO,
            Self::Side => DVec3::new(width / 2.0, -height, 0.0),
            Self::Above => DVec3::new(width / 2.0, 0.0, height / 2.0),
        }
    }

    /// The numbers in a position of the game.
    pub(crate) fn axes(self) -> usize {
        if self == Self::Space { 3 } else { 2 }
    }
}

/// A position of the game with three numbers, of which the last is 0 in 2D.
pub(crate) fn padded(position: &[f64]) -> [f64; 3] {
    [0, 1, 2].map(|axis| position.get(axis).copied().unwrap_or(0.0))
}

/// One row, at the start of a tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    pub(crate) feet: DVec3,
    pub(crate) velocity: DVec3,
    /// The way that its input steered in the last tick.
    pub(crate) heading: Vec2,
    pub(crate) radius: f32,
    pub(crate) height: f32,
    /// Its `look_yaw`, by which its input is turned.
    pub(crate) yaw: f32,
    pub(crate) material: u8,
    pub(crate) used_air_jumps: u8,
    pub(crate) is_grounded: bool,
    pub(crate) is_climbing: bool,
    pub(crate) is_in_hazard: bool,
}

/// What bodies have in common that share a graph.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Class {
    /// In 3D: as the column of sizes holds it.
    pub(crate) size: [f64; 2],
    /// In 2D.
    pub(crate) profile: u8,
    pub(crate) mode: u32,
    pub(crate) ignores: [u64; Ignores::MAX],
}

impl Class {
    pub(crate) fn digest(&self) -> u64 {
        let numbers = self.size.map(f64::to_bits).into_iter().chain([self.profile.into(), self.mode.into()]);
        digest(numbers.chain(self.ignores))
    }
}

/// A hash of some numbers, which is never 0.
pub(crate) fn digest(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(1_u64, |hash, word| (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)) | 1
}

/// The size and the abilities of a class, in metres and seconds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Agent {
    pub(crate) view: View,
    /// Of a box.
    pub(crate) size: [f64; 2],
    pub(crate) radius: f64,
    pub(crate) height: f64,
    /// From one point of its lattice to the next.
    pub(crate) cell: f64,
    pub(crate) step_height: f64,
    /// As rise over run.
    pub(crate) max_slope: f64,
    pub(crate) speed: f64,
    pub(crate) run_speed: f64,
    /// The speed along z over that along x, at full input.
    pub(crate) aspect: f64,
    pub(crate) climb_speed: f64,
    pub(crate) accel: f64,
    /// In 1/s. With no input it coasts for its speed over this.
    pub(crate) drag: f64,
    pub(crate) gravity: f64,
    /// It is 0 if it cannot jump.
    pub(crate) jump_speed: f64,
    pub(crate) air_jumps: u8,
    /// Whether an axis asks for its share of the speed, and not for all of it.
    pub(crate) is_analog: bool,
}

impl Agent {
    /// The feet of a body with this position.
    pub(crate) fn feet_at(&self, position: [f64; 3]) -> DVec3 {
        self.view.take(position) + self.view.to_feet(self.size)
    }

    /// The reverse.
    pub(crate) fn position_at(&self, feet: DVec3) -> [f64; 3] {
        self.view.give(feet - self.view.to_feet(self.size))
    }

    /// The greatest rise that it walks over between two neighbouring points of the lattice.
    pub(crate) fn stride_height(&self) -> f64 {
        math::max(self.step_height, self.max_slope * self.cell) + 1e-3
    }

    /// How much further from its goal a body must be than it was, to have been put back.
    pub(crate) fn setback(&self) -> f64 {
        8.0 * self.radius
    }

    /// How high it gets with all its jumps.
    pub(crate) fn jump_height(&self) -> f64 {
        (1.0 + f64::from(self.air_jumps)) * self.jump_speed * self.jump_speed / (2.0 * self.gravity)
    }

    /// The seconds until a body that rises at a speed comes down at a height above it, if it gets that high.
    pub(crate) fn time_to_land(&self, rise: f64, height: f64) -> Option<f64> {
        let squared = rise * rise - 2.0 * self.gravity * height;
        (squared >= 0.0).then(|| (rise + squared.sqrt()) / self.gravity)
    }

    /// About the longest that it can stay in the air on the way to a height.
    pub(crate) fn longest_flight(&self, height: f64) -> f64 {
        let to_apex = self.jump_speed / self.gravity;
        self.time_to_land(self.jump_speed, height).unwrap_or(to_apex) + 2.0 * to_apex * f64::from(self.air_jumps)
    }

    /// The velocity that brings it to rest after an `offset`, on ground with a `friction`. It plans to brake half as hard as it can.
    #[inline]
    pub(crate) fn arrival(&self, offset: DVec2, top_speed: f64, friction: f64) -> DVec2 {
        let distance = offset.length();
        let speed = math::min(top_speed, (self.accel * friction * distance).sqrt());
        offset * (speed / math::max(distance, 1e-9))
    }
}

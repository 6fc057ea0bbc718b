//! The boom from the eyes back to a third-person camera. What gets in its way shortens it at once, and it grows back gently.
//! Else it would jerk at every riser of the stairs behind a character.

use glam::DVec3;
use lockstride_engine::{Chunk, math};
use lockstride_physics_3d::{Capsule, Geometry};
use lockstride_spatial::layers::{Ignores, Layer};
use smallvec::SmallVec;

use crate::figures::Figures;

/// The room that the camera keeps around it, for its near plane. In metres.
const CAMERA_RADIUS: f64 = 0.1;
/// How many times as slowly as the eyes it settles.
const SLOWNESS: f64 = 4.0;
/// The fastest that it grows at the usual size, in m/s.
const TOP_SPEED: f64 = 2.0;
/// Less slack is none, in metres.
const SETTLED: f64 = 5e-4;

pub(super) struct Boom<'a> {
    pub(super) figures: &'a Figures<'a>,
    pub(super) camera_ignores: &'a Ignores,
    pub(super) eye: DVec3,
    pub(super) back: DVec3,
    /// With nothing in its way.
    pub(super) length: f64,
}

/// How far from its character's feet a boom with some slack can meet anything.
pub(super) fn reach(figures: &Figures, row: usize, slack: f32) -> f64 {
    let size = figures.size(row);
    size.height + figures.config.camera_distance * size.scale + f64::from(slack.abs()) + 2.0 * CAMERA_RADIUS
}

impl Boom<'_> {
    /// Its length and its slack after one step of its easing, from an `old` slack.
    #[inline(never)]
    pub(super) fn advance(&self, row: usize, old: f32, chunk: &Chunk) -> (f64, f32) {
        let scale = self.figures.size(row).scale;
        let smoothing = self.figures.config.eye_smoothing;
        if smoothing == 0.0 {
            return (self.room(chunk.resource(), row, scale, self.length), old);
        }
        let old_length = self.length - f64::from(old);
        // It is longer than it should be only after its character has shrunk.
        let room = self.room(chunk.resource(), row, scale, math::max(self.length, old_length));
        let mut length = math::min(old_length, room);
        let lack = math::min(self.length, room) - length;
        if lack != 0.0 {
            let most = TOP_SPEED * math::max(scale, 1.0) * chunk.dt();
            length += math::clamp(lack * (1.0 - libm::exp(-chunk.dt() / (SLOWNESS * smoothing))), -most, most);
        }
        let slack = if (self.length - length).abs() < SETTLED { 0.0 } else { (self.length - length) as f32 };
        (length, slack)
    }

    /// How much of a length the camera can go back before it meets something.
    fn room(&self, geometry: &Geometry, row: usize, scale: f64, length: f64) -> f64 {
        if length <= 0.0 {
            return 0.0;
        }
        let mut ignores = SmallVec::<[Layer; 2 * Ignores::MAX]>::from_slice(self.camera_ignores);
        ignores.extend_from_slice(&self.figures.ignores(row));
        let ball = Capsule { radius: CAMERA_RADIUS * math::min(scale, 1.0), height: 0.0 };
        let bottom = self.eye - DVec3::Y * ball.radius;
        let hit = geometry.view().ignoring(&ignores).cast_capsule(ball, bottom.into(), self.back.into(), length);
        hit.map_or(length, |hit| hit.distance)
    }
}

//! Local avoidance, by sampled velocity obstacles.
//!
//! A walker weighs eight turns away from its route. Each is charged for its angle, and for the worst collision that it leads to:
//! the sooner and the harder, the more. Two who meet head-on both prefer their right.

use glam::Vec2;
use lockstride_engine::math;

/// The cosines and the sines of 0, 15, 35, 60 and 85 degrees. Right is positive.
const COS: [f32; 8] = [1.0, 0.9659, 0.9659, 0.8192, 0.8192, 0.5, 0.5, 0.0872];
const SIN: [f32; 8] = [0.0, 0.2588, -0.2588, 0.5736, -0.5736, 0.866, -0.866, 0.9962];
/// What each is charged before any collision.
const TOLLS: [f32; 8] = [0.0, 0.014, 0.028, 0.055, 0.08, 0.16, 0.19, 0.32];
/// The seconds beyond which a collision does not count.
const HORIZON: f32 = 0.8;

pub(super) struct Dangers {
    /// Of each turn, in x and in z.
    velocities: [[f32; 8]; 2],
    speed: f32,
    /// From 0 to 1.
    worst: [f32; 8],
}

impl Dangers {
    /// For a walker that would go at a `velocity`.
    #[inline]
    pub(super) fn new(velocity: Vec2, speed: f32) -> Self {
        let x = std::array::from_fn(|turn| COS[turn] * velocity.x - SIN[turn] * velocity.y);
        let z = std::array::from_fn(|turn| SIN[turn] * velocity.x + COS[turn] * velocity.y);
        Self { velocities: [x, z], speed, worst: [0.0; 8] }
    }

    /// Takes in a body at an `offset`, which it touches at a distance of `span`.
    #[inline]
    pub(super) fn add(&mut self, offset: Vec2, velocity: Vec2, span: f32) {
        let gap = math::max(offset.length_squared() - span * span, 0.0);
        let scale = 1.0 / (span * self.speed);
        for turn in 0..8 {
            let x = self.velocities[0][turn] - velocity.x;
            let z = self.velocities[1][turn] - velocity.y;
            let approach = math::max(offset.x * x + offset.y * z, 0.0);
            // The span times the speed at which they would meet.
            let impact = math::max(approach * approach - (x * x + z * z) * gap, 0.0).sqrt();
            let time = gap / (approach + impact + 1e-9);
            let danger = math::max(1.0 - time * (1.0 / HORIZON), 0.0) * math::min(impact * scale, 1.0);
            self.worst[turn] = math::max(self.worst[turn], danger);
        }
    }

    /// The cosine and the sine of the best turn that `is_open`, of the best three. Straight on always is.
    #[inline]
    pub(super) fn choose(&self, is_open: impl Fn([f32; 2]) -> bool) -> [f32; 2] {
        let mut scores: [f32; 8] = std::array::from_fn(|turn| TOLLS[turn] + self.worst[turn]);
        for _ in 0..3 {
            let best = (1..8).fold(0, |best, turn| if scores[turn] < scores[best] { turn } else { best });
            if best == 0 || is_open([COS[best], SIN[best]]) {
                return [COS[best], SIN[best]];
            }
            scores[best] = f32::INFINITY;
        }
        [COS[0], SIN[0]]
    }
}

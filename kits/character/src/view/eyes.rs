//! Where the eyes are. They follow a jolt, such as a stair or a crouch, with a lag that dies away.

use glam::DVec3;
use lockstride_engine::{Chunk, math};
use lockstride_physics_3d::Geometry;

use crate::character::{Capsules, EYE_LAG, KIND};
use crate::figures::Figures;
use crate::size::Size;
use crate::step::jolt::climb;

/// The fastest that easing moves the eyes of a walker, in m/s. That is 8 cm in a tick at 60 Hz.
const TOP_SPEED: f64 = 4.8;
/// A faster character's are moved by up to so many times its own speed, or they would fall behind on steep stairs.
const PACE: f64 = 1.2;
/// A lesser lag is over, in metres.
const SETTLED: f64 = 5e-4;

pub(super) struct Eyes<'a> {
    pub(super) figures: Figures<'a>,
    /// Empty if nobody has any.
    lags: &'a [[f32; 2]],
    /// True only if nobody has a lag or a figure of its own.
    pub(super) are_usual: bool,
}

impl<'a> Eyes<'a> {
    pub(super) fn new(chunk: &Chunk<'a>) -> Self {
        let table = &chunk.world()[KIND];
        let is_asleep = table.are_all_dormant();
        let figures = Figures::in_table(chunk.world(), table, is_asleep);
        let lags = if is_asleep { &[] } else { table.if_awake(EYE_LAG) };
        Self { are_usual: lags.is_empty() && figures.are_all_usual(), figures, lags }
    }

    /// Whether a character is upright, and has no lag.
    #[inline]
    pub(super) fn are_still(&self, row: usize) -> bool {
        self.lags.get(row).is_none_or(|lag| *lag == [0.0; 2]) && self.figures.is_upright(row)
    }

    /// Those of the character at a place of the chunk. It takes one step of their easing. As a constant,
    /// [`are_usual`](Self::are_usual) keeps that out of the loop over a plain crowd.
    #[inline(always)]
    pub(super) fn advance<const ARE_USUAL: bool>(
        &self,
        local: usize,
        feet: [f64; 3],
        height: f32,
        chunk: &mut Chunk,
    ) -> DVec3 {
        if ARE_USUAL {
            let config = self.figures.config;
            return DVec3::from(feet) + DVec3::Y * Size::usual(config).eye_height(config, height);
        }
        let row = chunk.rows().start + local;
        let mut rise = self.figures.size(row).eye_height(self.figures.config, height);
        if self.lags.get(row).is_some_and(|lag| *lag != [0.0; 2]) {
            let lag = self.ease(row, height, chunk);
            chunk.set(chunk.entities()[local], EYE_LAG, [lag, 0.0]);
            rise += f64::from(lag);
        }
        DVec3::from(feet) + DVec3::from(self.figures.up(row)) * rise
    }

    /// What is left of a character's lag, with this step's jolt.
    #[inline(never)]
    fn ease(&self, row: usize, height: f32, chunk: &Chunk) -> f32 {
        let config = self.figures.config;
        if config.eye_smoothing == 0.0 {
            return 0.0;
        }
        let dt = chunk.dt();
        let size = self.figures.size(row);
        let mover = self.figures.mover(row, height);
        let body = Capsules::read(&chunk[KIND], row).body().to_local(mover.frame());
        let velocity = DVec3::from(body.velocity);
        let [old, jolt] = self.lags[row].map(f64::from);
        let lag = old - jolt;

        let top_speed = math::max(TOP_SPEED * math::max(size.scale / 2.0, 1.0), PACE * velocity.with_y(0.0).length());
        let slope = body.ground.map_or(0.0, |ground| climb(&ground, velocity));
        let [down, up] = [slope, -slope].map(|spare| math::max(top_speed + spare, top_speed / 8.0) * dt);
        // In the air nothing may trail behind the body for longer than it must.
        let share = if body.ground.is_some() { 1.0 - libm::exp(-dt / config.eye_smoothing) } else { 1.0 };
        let lag = lag + math::clamp(-lag * share, -math::min(down, top_speed * dt), math::min(up, top_speed * dt));

        // The eyes of one that has just crouched are over its capsule, where there may be a ceiling.
        let rise = size.eye_height(config, height);
        let depth = f64::from(height) - rise;
        let eye = DVec3::from(body.position) + DVec3::Y * rise;
        let view = mover.view(chunk.resource::<Geometry>());
        let ceiling = (lag > 0.0).then(|| view.raycast(eye.into(), DVec3::Y.into(), lag + depth)).flatten();
        let most = ceiling.map_or(f64::INFINITY, |hit| math::max(hit.distance - depth, 0.0));
        let lag = math::clamp(lag, -0.9 * rise, most);
        if lag.abs() < SETTLED { 0.0 } else { lag as f32 }
    }
}

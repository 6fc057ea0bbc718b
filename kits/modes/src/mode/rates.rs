//! What input and a mode do to a velocity.

use std::hint::select_unpredictable;

use glam::{DVec2, DVec3, Vec3Swizzles};

use lockstride_engine::math;

use super::{Driver, Mode};

/// Drag stops a body that is slower than this, in m/s.
const CRAWL: f64 = 1e-3;

/// A mode's values in the units of one tick, and what they do to a velocity. Its y is up.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    /// [`Mode::speed`].
    pub speed: f64,
    /// [`Mode::run_speed`].
    pub run_speed: f64,
    /// [`Mode::gravity`].
    pub gravity: f64,
    /// [`Mode::lift`].
    pub lift: f64,
    /// [`Mode::jump`].
    pub can_jump: bool,
    /// Whether its [`Mode::driver`] is a kit.
    pub is_driven_by_kit: bool,
    is_vertical: bool,
    vertical_speed: f64,
    fall_drag: f64,
    surface: f64,
    /// The least vertical velocity.
    least_rise: f64,
    /// The least and the most that a step in free flight takes from it. A swimmer or a flier has none.
    free_fall: [f64; 2],
    dt: f64,
    ground: Grip,
    air: Grip,
}

#[derive(Clone, Copy, Debug)]
struct Grip {
    /// The most that input changes the velocity.
    change: f64,
    /// What is left of it with no input.
    keep: f64,
}

impl Rates {
    pub(crate) fn new(mode: &Mode, dt: f64) -> Self {
        let grip = |accel: f64, drag: f64| Grip { change: accel * dt, keep: libm::exp(-drag * dt) };
        let loss = if mode.vertical || mode.surface > 0.0 { 0.0 } else { -mode.lift() * dt };
        Self {
            speed: mode.speed,
            run_speed: mode.run_speed,
            gravity: mode.gravity,
            lift: mode.lift(),
            can_jump: mode.jump,
            is_driven_by_kit: mode.driver == Driver::Kit,
            is_vertical: mode.vertical,
            vertical_speed: mode.vertical_speed,
            fall_drag: mode.fall_drag,
            surface: mode.surface,
            least_rise: if mode.max_fall > 0.0 { -mode.max_fall } else { f64::NEG_INFINITY },
            free_fall: [math::min(loss, 0.0), math::max(loss, 0.0)],
            dt,
            ground: grip(mode.accel, mode.drag),
            air: grip(mode.air_accel, mode.air_drag),
        }
    }

    /// Whether it has a [`Mode::surface`].
    #[inline]
    pub fn has_surface(&self) -> bool {
        self.surface > 0.0
    }

    /// What one tick of input does to a velocity. `asked` is the x and z of the velocity that the input asks for, if there is any input. `climb` is 1, 0 or -1.
    #[inline]
    pub fn steer(&self, velocity: [f64; 3], asked: Option<[f64; 2]>, climb: f64, is_grounded: bool) -> [f64; 3] {
        let velocity = DVec3::from(velocity);
        let grip = select_unpredictable(is_grounded, &self.ground, &self.air);
        let flat = grip.apply(velocity.xz(), asked.map(DVec2::from));
        let rise =
            if self.is_vertical { grip.apply_upright(velocity.y, climb, self.vertical_speed) } else { velocity.y };
        [flat.x, rise, flat.y]
    }

    /// What one tick of `gravity`, `buoyancy`, `maxFall` and `fallDrag` does to an upward velocity. A `least_rise` takes the
    /// place of `maxFall`.
    #[inline]
    pub fn fall(&self, rise: f64, least_rise: Option<f64>) -> f64 {
        let rise = math::max(rise + self.lift * self.dt, least_rise.unwrap_or(self.least_rise));
        let excess = -rise - self.vertical_speed;
        if self.fall_drag > 0.0 && excess > 0.0 {
            // The exact solution of a quadratic drag, so that no tick rate overshoots.
            return rise + (excess - excess / (1.0 + self.fall_drag * excess * self.dt));
        }
        rise
    }

    /// By how much the mean vertical velocity of a step in free flight is above the one that it ends with. Moving by
    /// the mean follows the parabola exactly, so a jump is as high at any tick rate.
    #[inline]
    pub fn lag(&self, before: f64, after: f64) -> f64 {
        math::clamp(before - after, self.free_fall[0], self.free_fall[1]) / 2.0
    }

    /// The upward velocity of feet at a `depth`: they rise no further than the `surface`, and from above it they fall back
    /// as in `walk`.
    #[inline]
    pub fn float(&self, before: f64, steered: f64, depth: f64, walk: &Self) -> f64 {
        let room = depth - self.surface;
        if room >= -1e-6 {
            return math::min(steered, if room > 1e-6 { room / self.dt } else { 0.0 });
        }
        math::max(before + walk.lift * self.dt, room / self.dt)
    }
}

impl Grip {
    #[inline]
    fn apply_upright(self, rise: f64, climb: f64, speed: f64) -> f64 {
        let coasting = if (rise * self.keep).abs() < CRAWL { 0.0 } else { rise * self.keep };
        let steered = math::clamp(climb * speed, rise - self.change, rise + self.change);
        select_unpredictable(climb == 0.0, coasting, steered)
    }

    #[inline]
    fn apply(self, velocity: DVec2, asked: Option<DVec2>) -> DVec2 {
        match asked {
            Some(asked) => {
                let share = self.change / velocity.distance(asked);
                select_unpredictable(share < 1.0, velocity + (asked - velocity) * share, asked)
            }
            None if (velocity * self.keep).length_squared() < CRAWL * CRAWL => DVec2::ZERO,
            None => velocity * self.keep,
        }
    }
}

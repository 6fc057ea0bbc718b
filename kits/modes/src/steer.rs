//! What input and a mode do to a velocity.

use std::hint::select_unpredictable;

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::mode::Mode;

const GRAVITY: f64 = 9.81;
/// Drag stops a body that is slower than this, in m/s.
const CRAWL: f64 = 1e-3;

/// A mode's values in the units of one tick.
#[derive(Clone, Copy)]
pub(crate) struct Rates {
    pub(crate) speed: f64,
    pub(crate) run_speed: f64,
    /// Upward, in m/s².
    pub(crate) lift: f64,
    dt: f64,
    ground: Grip,
    air: Grip,
}

#[derive(Clone, Copy)]
struct Grip {
    /// The most that input changes the velocity.
    change: f64,
    /// What is left of it with no input.
    keep: f64,
}

impl Rates {
    pub(crate) fn new(mode: &Mode, dt: f64) -> Self {
        let grip = |accel: f64, drag: f64| Grip { change: accel * dt, keep: libm::exp(-drag * dt) };
        let (ground, air) = (grip(mode.accel, mode.drag), grip(mode.air_accel, mode.air_drag));
        Self { speed: mode.speed, run_speed: mode.run_speed, lift: -GRAVITY * mode.gravity, dt, ground, air }
    }

    /// `asked` is the x and z of the velocity that the input asks for, if there is any input.
    #[inline]
    pub(crate) fn steer(&self, velocity: DVec3, asked: Option<DVec2>, is_grounded: bool) -> DVec3 {
        let flat = select_unpredictable(is_grounded, &self.ground, &self.air).apply(velocity.xz(), asked);
        DVec3::new(flat.x, velocity.y + self.lift * self.dt, flat.y)
    }
}

impl Grip {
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

/// The x and z in the world of a move input, at most of length 1.
#[inline]
pub(crate) fn heading(move_x: f32, move_y: f32, look_yaw: f32) -> DVec2 {
    let way = DVec2::new(move_x.into(), 0.0 - f64::from(move_y));
    // A direction that was rounded to `f32` is let off.
    let way = if way.length_squared() > 1.0 + 2e-7 { way / way.length() } else { way };
    if look_yaw == 0.0 {
        return way;
    }
    let (sin, cos) = libm::sincos(look_yaw.into());
    DVec2::new(way.x * cos + way.y * sin, way.y * cos - way.x * sin)
}

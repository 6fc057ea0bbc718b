//! The default character's steering, for peers that bring none. It has no coyote time and no jump buffer.

use lockstride_scenes::character::Controls;
use lockstride_scenes::vector::Vector;

use crate::capsule::{DT, narrow};

pub(crate) const GRAVITY: f32 = 9.81;

#[derive(Clone, Copy, Default)]
pub(crate) struct Walker {
    pub(crate) velocity: Vector,
    pub(crate) is_grounded: bool,
    held_jump: bool,
}

impl Walker {
    /// The velocity for this tick.
    pub(crate) fn steer(&mut self, controls: Controls, falls_when_grounded: bool) -> [f32; 3] {
        let change = controls.velocity - self.velocity.flat();
        let most = f64::from(DT) * if self.is_grounded { 40.0 } else { 10.0 };
        self.velocity = self.velocity + if change.length() > most { change.unit() * most } else { change };
        if self.is_grounded {
            self.is_grounded = !controls.jump || self.held_jump;
            self.velocity.y = if self.is_grounded { 0.0 } else { 5.0 };
        }
        if falls_when_grounded || !self.is_grounded {
            self.velocity.y -= f64::from(GRAVITY * DT);
        }
        self.held_jump = controls.jump;
        narrow(self.velocity)
    }

    /// Takes in what the peer made of that velocity.
    pub(crate) fn settle(&mut self, risen: f32, is_grounded: bool) {
        if self.velocity.y > 0.0 && risen < 1e-4 {
            self.velocity.y = 0.0;
        }
        self.is_grounded = is_grounded && self.velocity.y <= 0.0;
    }
}

/// A block's rotation as a quaternion, with w last.
pub(crate) fn quaternion(angles: [f64; 3]) -> [f32; 4] {
    let [(sx, cx), (sy, cy), (sz, cz)] = angles.map(|angle| lockstride_scenes::libm::sincos(angle / 2.0));
    [sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz, cx * cy * sz - sx * sy * cz, cx * cy * cz + sx * sy * sz]
        .map(|part| part as f32)
}

//! From a move input or a look to a direction in the world.

use glam::{DVec2, DVec3};

/// The square of the greatest length of an input that is not shortened. A direction that was rounded to `f32` is let off.
const FULL: f64 = 1.0 + 2e-7;

/// The x and z in the world of a move input, at most of length 1.
#[inline]
pub(crate) fn heading(move_x: f32, move_y: f32, look_yaw: f32) -> DVec2 {
    let way = stick(move_x, move_y);
    let way = if way.length_squared() > FULL { shortened(way) } else { way };
    if look_yaw == 0.0 {
        return way;
    }
    let (sin, cos) = libm::sincos(look_yaw.into());
    DVec2::new(way.x * cos + way.y * sin, way.y * cos - way.x * sin)
}

/// The x and z of a move input, before it is shortened or turned.
#[inline(always)]
pub(crate) fn stick(move_x: f32, move_y: f32) -> DVec2 {
    DVec2::new(move_x.into(), 0.0 - f64::from(move_y))
}

/// Whether the [`heading`] is just the [`stick`].
#[inline(always)]
pub(crate) fn is_direct(move_x: f32, move_y: f32, look_yaw: f32) -> bool {
    (stick(move_x, move_y).length_squared() <= FULL) & (look_yaw == 0.0)
}

/// Out of line, or the root and the division would be done for every input and then thrown away.
#[cold]
#[inline(never)]
fn shortened(way: DVec2) -> DVec2 {
    way / way.length()
}

/// The direction of a look.
#[inline]
pub(crate) fn look(yaw: f32, pitch: f32) -> DVec3 {
    if yaw == 0.0 && pitch == 0.0 {
        return DVec3::NEG_Z;
    }
    let [(sin, cos), (up, level)] = [yaw, pitch].map(|angle| libm::sincos(angle.into()));
    DVec3::new(-sin * level, up, -cos * level)
}

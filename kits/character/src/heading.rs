//! From a move input to a direction in the world.

use glam::DVec2;

/// The x and z in the world of a move input, at most of length 1.
#[inline]
pub(crate) fn heading(move_x: f32, move_y: f32, look_yaw: f32) -> DVec2 {
    let way = DVec2::new(move_x.into(), 0.0 - f64::from(move_y));
    // A direction that was rounded to `f32` is let off.
    let way = if way.length_squared() > 1.0 + 2e-7 { shortened(way) } else { way };
    if look_yaw == 0.0 {
        return way;
    }
    let (sin, cos) = libm::sincos(look_yaw.into());
    DVec2::new(way.x * cos + way.y * sin, way.y * cos - way.x * sin)
}

/// Out of line, or the root and the division would be done for every input and then thrown away.
#[cold]
#[inline(never)]
fn shortened(way: DVec2) -> DVec2 {
    way / way.length()
}

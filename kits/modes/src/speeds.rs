//! What a mode's `exitSpeed` and `entrySpeed` do to a velocity.

use glam::DVec3;
use lockstride_engine::{World, math};

use crate::body::{bodies, table, table_mut};
use crate::mode::MAX_SPEED;

/// `exit` is that of the mode that a body has left, and `entry` that of the one that it is in now.
pub(crate) fn change_speed(world: &mut World, row: usize, exit: Option<f64>, entry: [Option<f64>; 2]) {
    if exit.is_none() && entry == [None; 2] {
        return;
    }
    let bodies = bodies(world);
    let mut velocity = DVec3::from(bodies.velocity(table(world), row));
    if let Some(most) = exit.filter(|most| velocity.length() > *most) {
        velocity *= most / velocity.length();
    }
    let [forward, up] = entry;
    velocity.y = up.unwrap_or(velocity.y);
    if let Some(speed) = forward {
        let ahead = DVec3::from(bodies.forward(world, row)) * speed;
        // One that aims up or down does not keep its fall.
        velocity = ahead + DVec3::Y * if ahead.y == 0.0 { velocity.y } else { up.unwrap_or(0.0) };
    }
    let most = MAX_SPEED as f64;
    bodies.set_velocity(table_mut(world), row, velocity.to_array().map(|part| math::clamp(part, -most, most)));
}

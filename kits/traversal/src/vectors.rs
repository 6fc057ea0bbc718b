//! The public API speaks in arrays, and the moves in vectors.

use glam::DVec3;
use lockstride_character::moves::Actor;
use lockstride_engine::{Entity, math};

pub(crate) trait Vectors {
    fn feet(&self) -> DVec3;
    fn velocity(&self) -> DVec3;
    /// The move input, in the world.
    fn way(&self) -> DVec3;
    /// The normal of the wall that it hit in the last step, or zero.
    fn contact(&self) -> DVec3;
    /// Where its feet are once a platform that it takes hold of has carried them through this step.
    fn feet_on(&self, surface: Entity) -> DVec3;
}

impl Vectors for Actor<'_> {
    fn feet(&self) -> DVec3 {
        self.body.position.into()
    }

    fn velocity(&self) -> DVec3 {
        self.body.velocity.into()
    }

    fn way(&self) -> DVec3 {
        DVec3::new(self.wish.way[0], 0.0, self.wish.way[1])
    }

    fn contact(&self) -> DVec3 {
        self.contact_normal.map(f64::from).into()
    }

    fn feet_on(&self, surface: Entity) -> DVec3 {
        self.feet() + DVec3::from(self.carry(surface, self.feet()))
    }
}

/// `from`, changed toward `to` by at most `change`.
pub(crate) fn approach(from: DVec3, to: DVec3, change: f64) -> DVec3 {
    let distance = from.distance(to);
    if distance <= change { to } else { from + (to - from) * (change / distance) }
}

/// `vector`, shortened to at most `length`.
pub(crate) fn capped(vector: DVec3, length: f64) -> DVec3 {
    approach(DVec3::ZERO, vector, length)
}

/// The horizontal direction of a vector, or zero.
pub(crate) fn level(vector: DVec3) -> DVec3 {
    vector.with_y(0.0).normalize_or_zero()
}

/// A speed along a `way`, or less if that would pass the mode's `maxFall`.
pub(crate) fn within_max_fall(actor: &Actor, speed: f64, way: DVec3) -> f64 {
    let is_limited = actor.mode.max_fall > 0.0 && way.y < 0.0;
    if is_limited { math::min(speed, actor.mode.max_fall / -way.y) } else { speed }
}

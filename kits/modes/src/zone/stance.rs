//! How deep a body is, whichever way is up for it.

use glam::DVec3;
use lockstride_engine::{Name, World, math};

use super::shape::SOLE;
use super::{RISE, Zones};
use crate::body::bodies;

/// The most zones of a stack that one depth is measured through, where up is not y.
const MAX_STACK: usize = 64;

/// A body, as far as its depth in a zone depends on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stance {
    /// The point at which zones [sense it](Self::new).
    pub feet: [f64; 3],
    /// Of length 1.
    pub up: [f64; 3],
    /// See [`BodyKind::up_and_scale`](crate::BodyKind::up_and_scale).
    pub scale: f64,
}

impl Stance {
    /// A box counts every point as a little higher along y than it is, for the sake of feet on a floor. This moves the feet so that
    /// it is along their own up.
    #[inline]
    pub fn new(feet: [f64; 3], up: [f64; 3], scale: f64) -> Self {
        let shift = (DVec3::from(up) - DVec3::Y) * SOLE;
        Self { feet: if shift == DVec3::ZERO { feet } else { (DVec3::from(feet) + shift).into() }, up, scale }
    }

    /// That of a body whose feet have been read.
    #[inline]
    pub(crate) fn of(world: &World, row: usize, feet: [f64; 3]) -> Self {
        let (up, scale) = bodies(world).up_and_scale(world, row);
        Self { feet, up, scale }
    }

    /// Of the usual size, with y up.
    #[inline]
    pub fn upright(feet: [f64; 3]) -> Self {
        Self { feet, up: DVec3::Y.into(), scale: 1.0 }
    }
}

impl Zones {
    /// As [`depth`](Self::depth), but along a body's up.
    #[inline]
    pub fn depth_of(&self, stance: &Stance, tags: &[Name]) -> Option<f64> {
        let feet = DVec3::from(stance.feet);
        let up = DVec3::from(stance.up);
        if up == DVec3::Y {
            self.depth(stance.feet, tags)
        } else {
            self.depth_along(&self.near(feet, feet), feet, up, tags)
        }
    }

    /// As [`depth_among`](Self::depth_among), but along another up.
    #[inline(never)]
    pub(crate) fn depth_along(&self, near: &[u32], point: DVec3, up: DVec3, tags: &[Name]) -> Option<f64> {
        let furthest_exit = |near: &[u32], point: DVec3| {
            let zones = near.iter().map(|index| self.get(*index));
            let holding = zones.filter(|zone| zone.has_any(tags) && zone.shape.holds(point));
            holding.map(|zone| zone.shape.exit(point, up)).reduce(math::max)
        };
        let mut depth = furthest_exit(near, point)?;
        for _ in 0..MAX_STACK {
            let top = point + up * (depth + RISE);
            let Some(further) = furthest_exit(&self.near(top, top), top) else { break };
            depth += RISE + further;
        }
        Some(depth)
    }
}

//! Zones that say which way is down.

use glam::DVec3;

use super::{Shape, Zone, Zones};

#[derive(Clone, Copy, Debug)]
pub(super) struct Gravity {
    pub(super) pull: Pull,
    pub(super) priority: i32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Pull {
    /// Of length 1.
    Along(DVec3),
    Toward(DVec3),
}

/// Which way is up at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Up {
    /// Against the gravity there, and of length 1.
    pub direction: [f64; 3],
    /// Whether that gravity pulls `toward` a point, and so turns as a body moves.
    pub is_radial: bool,
}

impl Zone {
    pub(super) fn pulls(&self) -> bool {
        self.gravity.is_some() && !matches!(self.shape, Shape::Nowhere)
    }
}

impl Zones {
    /// Whether any zone has `gravity`.
    #[inline]
    pub fn has_gravity(&self) -> bool {
        self.pulling > 0
    }

    /// Which way is up at a point, if a zone with `gravity` holds it.
    ///
    /// Of several zones, the one with the highest `priority` counts. Then the smallest does, then the one whose centre is
    /// nearest, and then the first.
    #[inline]
    pub fn up_at(&self, point: [f64; 3]) -> Option<Up> {
        let point = DVec3::from(point);
        let near = self.has_gravity().then(|| self.near(point, point))?;
        let holding = near.iter().map(|index| self.get(*index)).filter(|zone| zone.shape.touches(point));
        let rank = |(shape, gravity): &(Shape, Gravity)| {
            let (center, volume) = shape.center_and_volume();
            (-f64::from(gravity.priority), volume, center.distance_squared(point))
        };
        let pulling = holding.filter_map(|zone| Some((zone.shape, zone.gravity?)));
        let (_, gravity) = pulling.reduce(|best, other| if rank(&other) < rank(&best) { other } else { best })?;
        match gravity.pull {
            Pull::Along(down) => Some(Up { direction: (0.0 - down).into(), is_radial: false }),
            Pull::Toward(center) => Some(Up { direction: (point - center).try_normalize()?.into(), is_radial: true }),
        }
    }
}

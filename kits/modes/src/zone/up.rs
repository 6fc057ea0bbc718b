//! Which zone says which way is up at a point.

use std::cmp::Reverse;

use glam::DVec3;

use super::gravity::Pull;
use super::{Zone, Zones};

/// So few zones with gravity are quicker to try than to search for.
const FEW: usize = 8;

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
    #[inline(never)]
    fn outranks(&self, other: &Self, point: DVec3) -> bool {
        let rank = |zone: &Self| {
            let (center, volume) = zone.shape.center_and_volume();
            (zone.gravity.map(|it| Reverse(it.priority)), volume, center.distance_squared(point))
        };
        rank(self) < rank(other)
    }
}

impl Zones {
    /// Whether any zone has `gravity`.
    #[inline]
    pub fn has_gravity(&self) -> bool {
        !self.pulling.is_empty()
    }

    /// Which way is up at a point, if a zone with `gravity` holds it.
    ///
    /// Of several zones, the one with the highest `priority` counts. Then the smallest does, then the one whose centre is
    /// nearest, and then the first.
    #[inline]
    pub fn up_at(&self, point: [f64; 3]) -> Option<Up> {
        let point = DVec3::from(point);
        let zone = if self.pulling.len() <= FEW {
            self.ruling(&self.pulling, point)
        } else {
            self.ruling(&self.near(point, point), point)
        };
        match zone?.gravity?.pull {
            Pull::Along(down) => Some(Up { direction: (0.0 - down).into(), is_radial: false }),
            Pull::Toward(center) => Some(Up { direction: (point - center).try_normalize()?.into(), is_radial: true }),
        }
    }

    #[inline(always)]
    fn ruling(&self, among: &[u32], point: DVec3) -> Option<&Zone> {
        let mut ruling = None;
        for zone in among.iter().map(|index| self.get(*index)) {
            if zone.gravity.is_some()
                && zone.shape.touches(point)
                && ruling.is_none_or(|other| zone.outranks(other, point))
            {
                ruling = Some(zone);
            }
        }
        ruling
    }
}

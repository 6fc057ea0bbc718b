use std::f64::consts::PI;

use glam::{DVec3, Vec3Swizzles};
use lockstride_engine::math;

/// A box holds feet as if they were this much higher. So it has those on a floor at its bottom and not those on one at
/// its top, whatever the rounding. In metres.
pub(super) const SOLE: f64 = 1e-3;

/// More than a point that a zone only just holds can be outside its bounds. In metres.
pub(super) const ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Nowhere,
    Box { min: DVec3, max: DVec3 },
    Sphere { center: DVec3, radius: f64 },
    Below(f64),
}

impl Shape {
    #[inline]
    pub(crate) fn holds(self, feet: DVec3) -> bool {
        // The sums are those of `bounds`, or feet that rest on an edge could cross it in every step.
        match self {
            Self::Nowhere => false,
            Self::Box { min, max } => feet.cmpge(min - DVec3::Y * SOLE).all() & feet.cmple(max - DVec3::Y * SOLE).all(),
            Self::Sphere { center, radius } => feet.distance_squared(center) <= radius * radius,
            Self::Below(level) => feet.y <= level - SOLE,
        }
    }

    /// Whether a point is in it or on any of its sides.
    #[inline]
    pub(super) fn touches(self, point: DVec3) -> bool {
        match self {
            Self::Box { min, max } => point.cmpge(min - ROUNDING).all() & point.cmple(max + ROUNDING).all(),
            _ => self.holds(point),
        }
    }

    pub(super) fn center_and_volume(self) -> (DVec3, f64) {
        match self {
            Self::Box { min, max } => (min.midpoint(max), (max - min).element_product()),
            Self::Sphere { center, radius } => (center, 4.0 / 3.0 * PI * radius * radius * radius),
            Self::Nowhere | Self::Below(_) => (DVec3::ZERO, f64::INFINITY),
        }
    }

    /// How far it goes on along a direction, from a point that it holds.
    pub(super) fn exit(self, point: DVec3, direction: DVec3) -> f64 {
        /// Longer than any zone.
        const FAR: f64 = 1e8;
        match self {
            Self::Sphere { center, radius } => {
                let ahead = (center - point).dot(direction);
                ahead + math::max(ahead * ahead + radius * radius - point.distance_squared(center), 0.0).sqrt()
            }
            _ => FAR * self.crossing(point, point + direction * FAR)[1],
        }
    }

    /// The height of its top, over a point that it holds.
    #[inline]
    pub(super) fn top(self, point: DVec3) -> f64 {
        match self {
            Self::Nowhere => point.y,
            Self::Box { max, .. } => max.y,
            Self::Sphere { center, radius } => {
                center.y + math::max(radius * radius - point.xz().distance_squared(center.xz()), 0.0).sqrt()
            }
            Self::Below(level) => level,
        }
    }

    /// The parts of the way from one point to another at which feet enter and leave it. The first is the greater if
    /// they miss it.
    pub(crate) fn crossing(self, from: DVec3, to: DVec3) -> [f64; 2] {
        const MISS: [f64; 2] = [1.0, 0.0];
        let way = to - from;
        let [enter, leave] = match (self, self.bounds()) {
            (Self::Sphere { center, radius }, _) => {
                let nearest = (center - from).dot(way) / way.length_squared();
                let spare = radius * radius - (from + way * nearest).distance_squared(center);
                let half = (spare / way.length_squared()).sqrt();
                if spare >= 0.0 { [nearest - half, nearest + half] } else { MISS }
            }
            (_, Some([min, max])) => (0..3).fold([0.0, 1.0], |[enter, leave], axis| {
                let [low, high] = [min, max].map(|side| (side[axis] - from[axis]) / way[axis]);
                match way[axis] {
                    0.0 if (min[axis]..=max[axis]).contains(&from[axis]) => [enter, leave],
                    0.0 => MISS,
                    _ => [math::max(enter, math::min(low, high)), math::min(leave, math::max(low, high))],
                }
            }),
            (_, None) => MISS,
        };
        [math::max(enter, 0.0), math::min(leave, 1.0)]
    }

    /// False if it surely holds nothing straight over or under a point.
    #[inline]
    pub(crate) fn may_be_over(self, point: DVec3) -> bool {
        self.bounds().is_some_and(|[min, max]| (min - point).max(point - max).xz().max_element() <= ROUNDING)
    }

    /// The corners of the box around the feet that it holds.
    pub(super) fn bounds(self) -> Option<[DVec3; 2]> {
        match self {
            Self::Nowhere => None,
            Self::Box { min, max } => Some([min, max].map(|corner| corner - DVec3::Y * SOLE)),
            Self::Sphere { center, radius } => Some([center - radius, center + radius]),
            Self::Below(level) => Some([DVec3::NEG_INFINITY, DVec3::INFINITY.with_y(level - SOLE)]),
        }
    }
}

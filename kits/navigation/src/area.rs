//! Rectangles of the ground plan, and boxes over them.

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_engine::math;

/// Its corners are an x and a z, and it is of any height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub(crate) min: DVec2,
    pub(crate) max: DVec2,
}

impl Area {
    /// Around two points.
    pub(crate) fn spanning(a: DVec3, b: DVec3) -> Self {
        Self { min: lesser(a.xz(), b.xz()), max: greater(a.xz(), b.xz()) }
    }

    #[inline]
    pub(crate) fn around(middle: DVec2, reach: f64) -> Self {
        Self { min: middle - reach, max: middle + reach }
    }

    #[inline]
    pub(crate) fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: lesser(self.min, other.min), max: greater(self.max, other.max) }
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self { min: greater(self.min, other.min), max: lesser(self.max, other.max) };
        shared.min.cmple(shared.max).all().then_some(shared)
    }

    #[inline]
    pub(crate) fn holds(self, point: DVec2) -> bool {
        (point.x >= self.min.x) & (point.x <= self.max.x) & (point.y >= self.min.y) & (point.y <= self.max.y)
    }

    #[inline]
    pub(crate) fn nearest(self, point: DVec2) -> DVec2 {
        lesser(greater(point, self.min), self.max)
    }
}

/// The point of the ground plan at a height.
#[inline]
pub(crate) fn raised(point: DVec2, y: f64) -> DVec3 {
    DVec3::new(point.x, y, point.y)
}

#[inline]
fn lesser(a: DVec2, b: DVec2) -> DVec2 {
    DVec2::select(a.cmplt(b), a, b)
}

#[inline]
fn greater(a: DVec2, b: DVec2) -> DVec2 {
    DVec2::select(a.cmpgt(b), a, b)
}

/// An area between two heights.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Volume {
    pub(crate) area: Area,
    pub(crate) heights: [f64; 2],
}

impl Volume {
    /// Around two points.
    pub(crate) fn spanning(a: DVec3, b: DVec3) -> Self {
        Self { area: Area::spanning(a, b), heights: [math::min(a.y, b.y), math::max(a.y, b.y)] }
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        Self { area: self.area.grown(margin), heights: [self.heights[0] - margin, self.heights[1] + margin] }
    }

    pub(crate) fn touches(&self, other: &Self) -> bool {
        let is_level = self.heights[0] <= other.heights[1] && other.heights[0] <= self.heights[1];
        is_level && self.area.intersection(other.area).is_some()
    }

    pub(crate) fn holds(&self, point: DVec3) -> bool {
        self.area.holds(point.xz()) && (self.heights[0]..=self.heights[1]).contains(&point.y)
    }
}

use glam::{DVec3, Vec3};
use lockstride_engine::math;

/// A cylinder that is upright in a view.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    /// What is gathered is relative to this point on the axis.
    pub(crate) origin: DVec3,
    pub(crate) radius: f32,
    pub(crate) bottom: f32,
    pub(crate) top: f32,
}

impl Region {
    /// The corners of the box around it, with its origin at `at`. They are the same however it is turned about y.
    #[inline(always)]
    pub(crate) fn corners(&self, at: DVec3) -> [Vec3; 2] {
        let low = Vec3::new(-self.radius, self.bottom, -self.radius);
        let high = Vec3::new(self.radius, self.top, self.radius);
        [(at + low.as_dvec3()).as_vec3(), (at + high.as_dvec3()).as_vec3()]
    }

    /// Around both, which have the same origin.
    #[inline]
    pub(crate) fn union(&self, other: &Self) -> Self {
        let radius = math::max(self.radius, other.radius);
        Self { radius, bottom: math::min(self.bottom, other.bottom), top: math::max(self.top, other.top), ..*self }
    }

    /// Its corners on other axes, on which its own is `up`.
    #[inline]
    pub(crate) fn corners_along(&self, at: DVec3, up: Vec3) -> [Vec3; 2] {
        let middle = at + (up * ((self.top + self.bottom) / 2.0)).as_dvec3();
        // The thousandth is for the rounding of the rim, where that is all but level.
        let rim = (1.0 - up * up).abs().map(f32::sqrt) + 1e-3;
        let half = (up.abs() * ((self.top - self.bottom) / 2.0) + rim * self.radius).as_dvec3();
        [(middle - half).as_vec3(), (middle + half).as_vec3()]
    }
}

use glam::{DVec3, Vec3};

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

    /// The same on other axes, on which its own is `up`.
    #[inline]
    pub(crate) fn corners_along(&self, at: DVec3, up: DVec3) -> [Vec3; 2] {
        let middle = at + up * f64::from((self.top + self.bottom) / 2.0);
        let rim = (1.0 - up * up).abs().map(f64::sqrt);
        let half = up.abs() * f64::from((self.top - self.bottom) / 2.0) + rim * f64::from(self.radius);
        [(middle - half).as_vec3(), (middle + half).as_vec3()]
    }
}

//! What counts as ground.

/// What a body can walk on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// The steepest ground, as rise over run.
    pub(crate) max_slope: f64,
    pub(crate) step_height: f64,
}

impl Limits {
    pub(crate) const DEFAULT_DEGREES: f64 = 50.0;

    /// The rise over run of an angle. A slope of just that angle is within it, whatever the rounding.
    pub(crate) fn slope_of(degrees: f64) -> f64 {
        lockstride_engine::math::min(libm::tan(degrees.to_radians()) + 1e-9, 1e9)
    }
}

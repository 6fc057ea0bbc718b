//! The default character's measures, in the `f32` that the peers use.

pub(crate) const DT: f32 = 1.0 / 60.0;
pub(crate) const RADIUS: f32 = 0.3;
pub(crate) const HEIGHT: f32 = 1.8;
pub(crate) const STEP: f32 = 0.35;
pub(crate) const MAX_SLOPE: f32 = std::f32::consts::FRAC_PI_4;

pub(crate) fn narrow(vector: impl Into<[f64; 3]>) -> [f32; 3] {
    vector.into().map(|part| part as f32)
}

//! The `rotation` of a piece or a platform.

use glam::DVec3;
use lockstride_engine::{Fault, Value};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Frame;

/// Three angles in radians, about x, then y, then z, or the x, y, z and w of a quaternion. It comes after the `yaw`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub(super) struct RotationKey(#[schemars(with = "Option<Vec<f64>>")] Value);

impl RotationKey {
    /// `None` if the key is left out.
    pub(super) fn read(&self) -> Result<Option<Frame>, Fault> {
        if self.0.is_null() {
            return Ok(None);
        }
        let numbers: Option<Vec<_>> = self.0.as_list().and_then(|list| list.iter().map(Value::as_f64).collect());
        match numbers.as_deref() {
            Some(&[x, y, z]) => Ok(Some(Frame::UPRIGHT.spun(DVec3::X * x).spun(DVec3::Y * y).spun(DVec3::Z * z))),
            Some([0.0, 0.0, 0.0, 0.0]) => Err(self.0.fault("a quaternion cannot be all zeros")),
            Some(&[x, y, z, w]) => Ok(Some(Frame::new([x, y, z, w]))),
            _ => Err(self.0.fault("expected three angles in radians, or the four numbers of a quaternion")),
        }
    }
}

use glam::{DMat3, DVec3};

use crate::Frame;

/// Where a shape is: it is turned by `yaw` about its own y, from +x toward -z, then by `rotation`, and then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub(crate) position: DVec3,
    pub(crate) yaw: f64,
    pub(super) sin: f64,
    pub(super) cos: f64,
    pub(crate) rotation: Frame,
}

impl Pose {
    pub(crate) const IDENTITY: Self =
        Self { position: DVec3::ZERO, yaw: 0.0, sin: 0.0, cos: 1.0, rotation: Frame::UPRIGHT };

    pub(crate) fn new(position: [f64; 3], yaw: f64, rotation: Frame) -> Self {
        let (sin, cos) = libm::sincos(yaw);
        Self { position: position.into(), yaw, sin, cos, rotation }
    }

    #[inline]
    pub(crate) fn is_turned_like(&self, other: &Self) -> bool {
        self.yaw == other.yaw && self.rotation == other.rotation
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn point_to_world(&self, local: DVec3) -> DVec3 {
        self.position + self.direction_to_world(local)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn point_to_local(&self, world: DVec3) -> DVec3 {
        self.direction_to_local(world - self.position)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn direction_to_world(&self, local: DVec3) -> DVec3 {
        self.rotation.world(turned(local, self.sin, self.cos))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn direction_to_local(&self, world: DVec3) -> DVec3 {
        self.unyawed(self.rotation.local(world))
    }

    /// A direction without the rotation, and now without the yaw too.
    #[inline(always)]
    pub(super) fn unyawed(&self, level: DVec3) -> DVec3 {
        if self.yaw == 0.0 { level } else { turned(level, -self.sin, self.cos) }
    }

    /// The shape's axes, on those of a frame.
    #[inline]
    pub(crate) fn axes_in(&self, frame: &Frame) -> DMat3 {
        if self.yaw == 0.0 && self.rotation.is_upright() {
            return frame.axes.transpose();
        }
        let [x, y, z] = DVec3::AXES.map(|axis| frame.local(self.direction_to_world(axis)));
        DMat3::from_cols(x, y, z)
    }
}

#[inline(always)]
fn turned(point: DVec3, sin: f64, cos: f64) -> DVec3 {
    DVec3::new(point.x * cos + point.z * sin, point.y, point.z * cos - point.x * sin)
}

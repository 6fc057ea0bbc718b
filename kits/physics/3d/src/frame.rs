//! Frames: the axes of a body whose up is not the world's, or of a platform that tilts.

use glam::{DMat3, DQuat, DVec3};
use lockstride_engine::{StandardFloats, math};

/// A direction within this of another is the same, in radians.
const ALIGNED: f64 = 1e-9;
/// A frame that is back upright with less of a twist than this has none, in radians.
const UNTWISTED: f64 = 1e-6;

/// Axes that are turned from the world's, about its origin. In a body's own frame, y is up.
///
/// The solver and the moves know only y. So a body with another up is handed to them in its frame, and they see the
/// triangles [in that frame](crate::View) too.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    rotation: DQuat,
    pub(crate) axes: DMat3,
    is_upright: bool,
}

impl Frame {
    /// The world's own axes. It changes no bit of what it converts.
    pub const UPRIGHT: Self = Self { rotation: DQuat::IDENTITY, axes: DMat3::IDENTITY, is_upright: true };

    /// From the x, y, z and w of a quaternion of any length. All zeros are upright.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(rotation: [f64; 4]) -> Self {
        if rotation[..3] == [0.0; 3] { Self::UPRIGHT } else { Self::of(DQuat::from_array(rotation)) }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn of(rotation: DQuat) -> Self {
        let squared = rotation.length_squared();
        if !squared.is_normal() || rotation.xyz() == DVec3::ZERO {
            return Self::UPRIGHT;
        }
        // One of length 1 keeps its bits, or a frame that was stored would never be the same again.
        let rotation = if (squared - 1.0).abs() < 1e-14 { rotation } else { rotation * (1.0 / squared.sqrt()) };
        Self { rotation, axes: DMat3::from_quat(rotation), is_upright: false }
    }

    /// The x, y, z and w of the quaternion that takes its axes to the world's.
    #[inline]
    pub fn rotation(&self) -> [f64; 4] {
        self.rotation.into()
    }

    /// Whether it is [`UPRIGHT`](Self::UPRIGHT).
    #[inline]
    pub fn is_upright(&self) -> bool {
        self.is_upright
    }

    /// Its y axis, in the world.
    #[inline(always)]
    pub fn up(&self) -> [f64; 3] {
        self.axes.y_axis.into()
    }

    /// The same from a quaternion that has length 1 or is all zeros, which is quicker than making the frame.
    #[inline(always)]
    pub fn up_of([x, y, z, w]: [f64; 4]) -> [f64; 3] {
        [2.0 * (x * y - w * z), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + w * x)]
    }

    /// A point or a direction of the world, on its axes.
    #[inline(always)]
    pub fn to_local(&self, world: impl Into<[f64; 3]>) -> [f64; 3] {
        self.local(world.into().into()).into()
    }

    /// A point or a direction on its axes, in the world.
    #[inline(always)]
    pub fn to_world(&self, local: impl Into<[f64; 3]>) -> [f64; 3] {
        self.world(local.into().into()).into()
    }

    /// As [`to_local`](Self::to_local), but a part that was 0 before a trip to the world's axes is 0 again. A velocity needs
    /// that, or rounding would lift a body off the ground.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn velocity_to_local(&self, world: [f64; 3]) -> [f64; 3] {
        if self.is_upright {
            return world;
        }
        let local = self.local(world.into());
        let noise = DVec3::splat(1e-12 * local.abs().element_sum());
        DVec3::select(local.abs().cmple(noise), DVec3::ZERO, local).into()
    }

    /// As [`to_local`](Self::to_local), for a normal.
    #[inline(always)]
    pub fn normal_to_local(&self, world: [f32; 3]) -> [f32; 3] {
        if self.is_upright { world } else { self.local(world.map(f64::from).into()).as_vec3().into() }
    }

    /// As [`to_world`](Self::to_world), for a normal.
    #[inline(always)]
    pub fn normal_to_world(&self, local: [f32; 3]) -> [f32; 3] {
        if self.is_upright { local } else { (self.world(local.map(f64::from).into()).as_vec3() + 0.0).into() }
    }

    /// Turned the shortest way toward an `up` of length 1, by at most so many radians, and whether that got it there.
    ///
    /// The shortest way carries the heading along, with no twist. To the very opposite it rolls, about the heading `yaw`.
    #[must_use]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn toward(&self, up: [f64; 3], most: f64, yaw: f32) -> (Self, bool) {
        let from = self.axes.y_axis;
        let to = DVec3::from(up);
        let chord_squared = from.distance_squared(to);
        if chord_squared < ALIGNED * ALIGNED {
            (*self, true)
        } else if chord_squared <= math::min(most * most, 0.01) {
            // A short arc is hardly longer than its chord, which spares a walker on a planet all trigonometry.
            (self.arrive(DQuat::from_vec4(from.cross(to).extend(1.0 + from.dot(to))), to), true)
        } else {
            self.far_toward(to, most, yaw)
        }
    }

    #[inline(never)]
    fn far_toward(&self, to: DVec3, most: f64, yaw: f32) -> (Self, bool) {
        let _floats = StandardFloats::enter();
        let from = self.axes.y_axis;
        let across = from.cross(to);
        let angle = libm::atan2(across.length(), from.dot(to));
        let axis = if across.length() > 1e-6 {
            across.normalize()
        } else {
            let (sin, cos) = libm::sincos(yaw.into());
            self.world(DVec3::new(-sin, 0.0, -cos))
        };
        let turn = about(axis, math::min(angle, most));
        if angle <= most { (self.arrive(turn, to), true) } else { (Self::of(turn * self.rotation), false) }
    }

    /// Turned about its own up toward another frame that has the same, by at most so many radians, and whether that got it there.
    #[must_use]
    pub fn twisted_toward(&self, other: &Self, most: f64) -> (Self, bool) {
        let _floats = StandardFloats::enter();
        let right = self.local(other.axes.x_axis);
        let angle = libm::atan2(-right.z, right.x);
        if angle.abs() <= most { (*other, true) } else { (self.spun(self.axes.y_axis * most.copysign(angle)), false) }
    }

    /// Turned on about an axis of the world, by as many radians as that is long.
    #[inline]
    pub(crate) fn spun(&self, turn: DVec3) -> Self {
        if turn == DVec3::ZERO {
            return *self;
        }
        Self::of(about(turn.normalize_or_zero(), turn.length()) * self.rotation)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn arrive(&self, turn: DQuat, up: DVec3) -> Self {
        let rotation = turn * self.rotation;
        if up != DVec3::Y {
            return Self::of(rotation);
        }
        let is_twisted = rotation.y.abs() > UNTWISTED * rotation.w.abs();
        if is_twisted { Self::of(DQuat::from_xyzw(0.0, rotation.y, 0.0, rotation.w)) } else { Self::UPRIGHT }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn local(&self, world: DVec3) -> DVec3 {
        if self.is_upright { world } else { self.axes.transpose_mul_vec3(world) }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn world(&self, local: DVec3) -> DVec3 {
        if self.is_upright { local } else { self.axes * local }
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self::UPRIGHT
    }
}

impl PartialEq for Frame {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.rotation == other.rotation
    }
}

/// `glam` has this, but with the platform's own sine.
fn about(axis: DVec3, angle: f64) -> DQuat {
    let (sin, cos) = libm::sincos(angle / 2.0);
    DQuat::from_vec4((axis * sin).extend(cos))
}

use glam::DVec3;

use crate::Frame;
use crate::geometry::Instance;

/// A platform's last move, on the axes of a body's frame.
#[derive(Clone, Copy)]
pub(super) struct PlatformMove<'a> {
    pub(super) platform: &'a Instance,
    pub(super) frame: &'a Frame,
}

impl PlatformMove<'_> {
    /// Where a point that was fixed to it is now.
    pub(super) fn carry(&self, point: DVec3) -> DVec3 {
        self.frame.local(self.platform.carry(self.frame.world(point)))
    }

    pub(super) fn carry_direction(&self, direction: DVec3) -> DVec3 {
        let Instance { pose, before, .. } = self.platform;
        self.frame.local(pose.direction_to_world(before.direction_to_local(self.frame.world(direction))))
    }

    /// Whether it has turned about anything but the body's up.
    pub(super) fn tilts(&self) -> bool {
        !self.is_level() && self.carry_direction(DVec3::Y).distance_squared(DVec3::Y) > 1e-20
    }

    /// Whether one in flight over it must be moved along with it first. Else it meets the deck where that is a step later, which
    /// shows on a slope.
    pub(super) fn leads_flight(&self, carry: DVec3, radius: f64) -> bool {
        !self.is_level() || carry.length() > radius / 4.0
    }

    /// How far it has turned about that up.
    ///
    /// That is measured on one of its own axes. A sum of the turns about up would drift while a ship only rolls and pitches.
    pub(super) fn turn(&self) -> f64 {
        let Instance { pose, before, .. } = self.platform;
        if self.is_level() {
            return pose.yaw - before.yaw;
        }
        let [old, new] = [before, pose].map(|pose| pose.axes_in(self.frame));
        let axis = if old.x_axis.y.abs() < 0.75 { 0 } else { 2 };
        let [from, to] = [old, new].map(|axes| axes.col(axis).with_y(0.0));
        libm::atan2(from.cross(to).y, from.dot(to))
    }

    fn is_level(&self) -> bool {
        let Instance { pose, before, .. } = self.platform;
        self.frame.is_upright() && pose.rotation.is_upright() && before.rotation.is_upright()
    }
}

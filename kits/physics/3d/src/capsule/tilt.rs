//! What a platform that tilts does to a body, which stays upright. The platform takes the capsule along whole, so that nothing
//! changes between the two, and the capsule is then stood up again against its walls.

use glam::DVec3;

use super::Body;
use super::ride::Rider;
use super::solver::Solver;
use crate::geometry::{Filter, Instance};

/// The most steps in which a body is stood up from a tilt, which only a very thin one needs.
const MAX_RIGHTINGS: usize = 64;

impl Rider<'_> {
    /// Where feet would be if a platform had carried them, unless a tilt would leave no room there.
    pub(super) fn carried_upright(&mut self, row: u32, platform: &Instance, feet: DVec3) -> Option<DVec3> {
        let motion = self.motion(platform);
        if !motion.tilts() {
            return Some(motion.carry(feet));
        }
        // About its middle, neither end swings far.
        let middle = f64::from(self.mover.hull.height() / 2.0);
        self.stand_up(row, platform, motion.carry(feet + DVec3::Y * middle) - DVec3::Y * middle, middle)
    }

    /// Rights a capsule that has tilted with a platform, about a point at a `height` over where its `feet` then are. It goes
    /// by steps and is pushed out of the platform after each, so it passes through no wall however far that has turned.
    pub(super) fn stand_up(&mut self, row: u32, platform: &Instance, mut feet: DVec3, height: f64) -> Option<DVec3> {
        let upright = self.view.frame;
        let step = self.mover.max_turn();
        let leaning = upright.world(self.motion(platform).carry_direction(DVec3::Y));
        let (mut frame, _) = upright.toward(leaning.into(), f64::INFINITY, 0.0);
        for _ in 0..MAX_RIGHTINGS {
            let (next, is_upright) = frame.toward(upright.up(), step, 0.0);
            frame = next;
            let start = frame.local(upright.world(feet + DVec3::Y * height)) - DVec3::Y * height;
            let mut copy = Body::new(start.into());
            let view = self.view.in_frame(&frame).with_filter(Filter::Platform(platform.entity, row));
            if !Solver::new(self.mover, view, self.scratch, &mut copy).make_room() {
                // One that was put in the platform, or had that put around it, is for depenetration to free.
                return (self.body.is_displaced || self.view.geometry.has_arrivals).then_some(feet);
            }
            feet += upright.local(frame.world(DVec3::from(copy.position) - start));
            if is_upright {
                break;
            }
        }
        Some(feet)
    }
}

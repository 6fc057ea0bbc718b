//! Steps that are met from a slope.
//!
//! The round foot touches a slope up to two radii short of the riser that it meets, and so not at the height at which
//! that starts. A step is measured from the ground at the riser itself.

use glam::Vec3;
use lockstride_engine::math;

use super::footing::StepLimits;
use super::solver::Solver;
use super::tolerances::{FLAT, LEVEL, ROUNDING};
use super::{Ground, Mover, Scratch};
use crate::geometry::{Highest, Landing};

/// How far before an edge the ground under it is looked for, in metres.
const SET_BACK: f32 = 2e-3;

impl Ground {
    /// On the way over an edge, the normal is the tread's and not that of what supports the foot.
    #[inline]
    fn may_be_a_slope(&self) -> bool {
        (self.normal[1] < FLAT) | (self.foothold < -LEVEL)
    }

    /// How far below and above the foothold a riser may start, beyond what a substep gathers in any case.
    #[inline]
    pub(super) fn riser_margins(&self, mover: &Mover) -> [f32; 2] {
        /// On a slope of angle a it starts (1 - sin a) tan a radii higher, which is never more than this.
        const MOST_ABOVE: f32 = 0.31;
        /// Only at the bottom of a descent with a lesser y in its normal does it start lower than a step down.
        const STEEP: f32 = 0.9;
        let below = f32::from(self.normal[1] < STEEP) * mover.tan_max_slope;
        let above = f32::from(self.may_be_a_slope()) * MOST_ABOVE;
        [below, above].map(|radii| radii * mover.hull.radius)
    }
}

impl Solver<'_> {
    /// The step limits at a place where the foot has just been lowered.
    #[inline]
    pub(super) fn measured_from_the_riser(&mut self, at: Vec3, limits: &StepLimits) -> StepLimits {
        let Scratch { nearby, landings, .. } = &*self.scratch;
        let ground = self.body.ground.filter(Ground::may_be_a_slope);
        let ground =
            ground.filter(|_| limits.has_steps() && landings.has_slopes(nearby, self.mover.cos_max_slope..FLAT));
        let Some(support) = ground.and_then(|ground| self.support_before_the_riser(&ground, limits)) else {
            return *limits;
        };
        let base = if support.surface.y < FLAT { self.riser_base(at, &support) } else { Some(support.point.y) };
        base.map_or(*limits, |base| limits.with_riser_base(self.mover, base, &support))
    }

    /// Where the foot would rest if there were no step.
    fn support_before_the_riser(&self, ground: &Ground, limits: &StepLimits) -> Option<Landing> {
        let Scratch { nearby, landings, .. } = &*self.scratch;
        let mut support = Highest::NONE;
        let is_on_a_slope = ground.normal[1] < FLAT;
        landings.each(nearby, |landing| {
            let is_reached = if landing.surface.y < FLAT || landing.is_face {
                landing.rest <= limits.feet + limits.rise
            } else {
                // The edge of a level top is the step itself, until the foot is on it.
                !is_on_a_slope && landing.rest <= limits.feet + LEVEL
            };
            support.offer(
                landing,
                is_reached && limits.is_supporting(landing) && landing.surface.y >= self.mover.cos_max_slope,
            );
        });
        // Ground far under an open tread is not what supports the foot.
        support.get(landings, nearby).filter(|support| support.point.y >= ground.foothold - limits.rise)
    }

    /// The height of the ground under the edge that is in the way of a foot on a slope.
    fn riser_base(&mut self, at: Vec3, slope: &Landing) -> Option<f32> {
        let Scratch { nearby, landings, .. } = &*self.scratch;
        let mut edge = Highest::NONE;
        let highest = slope.point.y + self.mover.step_height + self.mover.hull.radius * self.mover.tan_max_slope;
        landings.each(nearby, |it| edge.offer(it, (it.rest > slope.rest + ROUNDING) & (it.point.y <= highest)));
        let edge = edge.get(landings, nearby)?.point.with_y(0.0);

        // The slope may level off or end before the riser, so its plane only bounds the answer.
        let spot = edge - edge.normalize_or_zero() * SET_BACK;
        let on_plane = slope.point.y - slope.surface.dot((spot - slope.point).with_y(0.0)) / slope.surface.y;
        let least = math::min(slope.point.y, on_plane);
        let most = math::max(slope.point.y, on_plane);
        self.ground_under(at + spot, most + LEVEL).map(|ground| math::clamp(ground, least, most))
    }

    /// The highest walkable ground at the x and z of a point, up to a height.
    #[cold]
    fn ground_under(&mut self, point: Vec3, highest: f32) -> Option<f32> {
        let Scratch { nearby, ahead: (_, landings), .. } = &mut *self.scratch;
        let mut ground = Highest::NONE;
        landings.forget();
        landings.find(nearby, point, SET_BACK / 2.0, highest);
        landings
            .each(nearby, |it| ground.offer(it, (it.surface.y >= self.mover.cos_max_slope) & (it.point.y <= highest)));
        ground.get(landings, nearby).map(|ground| ground.point.y)
    }
}

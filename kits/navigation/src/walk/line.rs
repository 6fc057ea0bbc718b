//! The line at a link, which takes one body at a time.

use glam::{DVec2, Vec3Swizzles};
use lockstride_engine::math;

use super::company::Company;
use super::scene::{STUCK, Trip};
use super::turns::{HALT, STEP_BACK};
use crate::graph::{Link, LinkKind, Spot};
use crate::walker::STRAIGHT;

/// A line is long from so many radii on.
const LONG: f64 = 8.0;
/// The seconds without progress after which a line has jammed.
const JAMMED: f32 = 2.0;
/// The lines that it leaves under one order.
const MAX_SHUNS: f64 = 3.0;

impl Trip<'_, '_> {
    /// The swerve of one whose next waypoint is the start of a link, unless it is yet free to make its way there.
    #[cold]
    pub(super) fn stand_in_line(
        &mut self,
        here: Spot,
        direction: DVec2,
        company: &Company,
        link: &Link,
    ) -> Option<[f32; 2]> {
        let row = self.walker.row;
        let agent = &self.graph.agent;
        let stalled = self.walker.all.stalled[row];
        let offset = (here.at - link.from).xz();
        let is_far_back = company.is_behind_in_line && company.is_blocked && offset.length() > LONG * agent.radius;
        let has_had_enough = stalled >= if is_far_back { STUCK / 4.0 } else { JAMMED };
        let may_shun = self.walker.all.failures[row] == 0 && self.walker.shuns() < MAX_SHUNS;
        if has_had_enough && may_shun && self.walker.shunned(agent).toll(link) == 0.0 {
            self.walker.shun(link);
            self.walker.ask_for_path();
            self.walker.all.stalled[row] = 0.0;
        }
        if !company.is_behind_in_line {
            // The first makes way for nobody.
            return (offset.length() < 3.0 * agent.radius && stalled < JAMMED).then_some(STRAIGHT);
        }

        // The others keep out of the run-up, and do not press.
        let (forward, run_up) = (link.takeoff - link.from).xz().normalize_and_length();
        let from_lane = offset.distance(forward * math::clamp(offset.dot(forward), 0.0, run_up));
        let makes_room = from_lane < 2.1 * agent.radius || stalled >= JAMMED && self.whim() < 0.6;
        Some(if makes_room && self.is_open_toward(here, -direction) {
            STEP_BACK
        } else if from_lane < 2.5 * agent.radius + self.body.velocity.length() / 6.0 || company.is_blocked {
            HALT
        } else {
            STRAIGHT
        })
    }

    /// Two who meet in the air both fall, so a jump waits until nobody is over its gap or on its landing.
    pub(super) fn is_clear(&self, link: &Link) -> bool {
        let agent = &self.graph.agent;
        let (direction, length) = (link.to - link.takeoff).xz().normalize_and_length();
        let heights = math::min(link.takeoff.y, link.to.y) - agent.height
            ..math::max(link.takeoff.y, link.to.y) + agent.jump_height() + agent.height;
        let mut is_clear = true;
        self.scene.neighbours.visit(link.takeoff.midpoint(link.to).xz(), length / 2.0 + 3.0 * agent.radius, |other| {
            let offset = (other.feet - link.takeoff).xz();
            let span = f64::from(other.radius + self.body.radius);
            let is_in_lane =
                direction.perp_dot(offset).abs() < span && (0.0..length + span / 2.0).contains(&direction.dot(offset));
            // Those who wait at the brink are behind it, or beside it.
            let is_across = !other.is_grounded || direction.dot(offset) > length / 2.0;
            is_clear &= !(is_in_lane && is_across && heights.contains(&other.feet.y) && other.entity != self.entity);
        });
        // One who stands there for good may be no bar.
        is_clear
            || !matches!(link.kind, LinkKind::Jump | LinkKind::Leap)
            || self.walker.all.stalled[self.walker.row] > JAMMED + STUCK / 2.0
    }
}

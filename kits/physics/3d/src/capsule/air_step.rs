//! Steps that are met in the air.
//!
//! The part of a substep that an edge has stopped is taken again, as a walker on the ground below would take it. So
//! stairs do not stop a jump, and since a drop has no such ground, no foot vaults a ledge.

use glam::Vec3;
use lockstride_engine::math;

use super::footing::StepLimits;
use super::solver::Solver;
use super::tolerances::{LEVEL, TOLERANCE};
use super::{Ground, Scratch};
use crate::geometry::{Highest, Landing};

impl Solver<'_> {
    /// For a body that was stopped `at` a place with some of its way `left`: where it steps to, and from what ground.
    /// The planes that stopped it are then forgotten, and take none of its speed.
    #[inline(never)]
    pub(super) fn step_from_the_air(&mut self, at: Vec3, left: Vec3) -> Option<(Vec3, Ground)> {
        let edge = self.low_edge(at + left)?;
        let below = self.ground_within_a_step(at, left.length())?;
        self.has_room_on(&edge, at + left, below.foothold + self.mover.step_height + LEVEL).then_some(())?;

        let landed = self.body.ground.replace(below);
        self.swap_planes();
        let walked = self.across(at, left).ok().filter(|_| self.body.ground.is_some());
        let is_unhindered = self.scratch.planes.is_empty();
        let gets_on = |end: Vec3| is_unhindered || (end - at).dot(left) > TOLERANCE * left.length();
        match walked {
            Some(end) if end.y >= at.y && gets_on(end) => return Some((end, below)),
            // The edge only brushes a walker, and is yet to lift it.
            Some(_) if is_unhindered => {}
            _ => self.swap_planes(),
        }
        self.body.ground = landed;
        None
    }

    fn swap_planes(&mut self) {
        std::mem::swap(&mut self.scratch.planes, &mut self.scratch.planes_in_the_air);
    }

    /// The highest top in the way of the foot at a place that is low enough to be a step.
    fn low_edge(&mut self, at: Vec3) -> Option<Landing> {
        let Scratch { nearby, landings, .. } = &mut *self.scratch;
        let hull = self.mover.hull;
        // The ground that the step counts from may itself touch the foot above its lowest point.
        let highest = at.y + hull.radius * (1.0 - self.mover.cos_max_slope) + self.mover.step_height + LEVEL;
        let mut edge = Highest::NONE;
        landings.find(nearby, at, hull.radius, at.y + hull.height());
        landings.each(nearby, |it| {
            let is_top = || it.surface.y >= self.mover.cos_max_slope || nearby.summit_of(it) <= highest;
            edge.offer(it, it.rest > at.y && it.point.y <= highest && is_top());
        });
        edge.get(landings, nearby)
    }

    /// The highest walkable ground under feet that are in the air. It gathers all that a walker there would need.
    fn ground_within_a_step(&mut self, at: Vec3, length: f32) -> Option<Ground> {
        let step = self.mover.step_height;
        let hull = self.mover.hull;
        let margin = hull.radius + length * math::max(self.mover.tan_max_slope, 1.0);
        self.gather(at.with_y(0.0).length() + length + hull.radius, at.y - step - margin, at.y + step + margin);
        let Scratch { nearby, landings, .. } = &mut *self.scratch;
        let mut ground = Highest::NONE;
        let limits = StepLimits::new(self.mover, None, at.y, 0.0);
        landings.find(nearby, at, hull.radius, at.y + hull.height());
        landings.each(nearby, |it| {
            let is_below = (at.y - step - LEVEL..=at.y + LEVEL).contains(&it.rest);
            ground.offer(it, is_below & limits.is_supporting(it) & (it.surface.y >= self.mover.cos_max_slope));
        });
        let landing = ground.get(landings, nearby)?;
        Some(Ground { foothold: landing.point.y, ..self.ground_on(&landing, &landing) })
    }

    /// Whether a foot can get far enough on to an edge to be supported by it, with nothing above `highest` in its way.
    /// A wall of low blocks has no such room, and must not be hopped up. The edge is as it was seen from `at`.
    fn has_room_on(&mut self, edge: &Landing, at: Vec3, highest: f32) -> bool {
        let hull = self.mover.hull;
        let cos_max_slope = self.mover.cos_max_slope;
        let overhang =
            edge.point.with_y(0.0).clamp_length_max(hull.radius * (1.0 - cos_max_slope * cos_max_slope).sqrt());
        let lift = (hull.radius * hull.radius - overhang.length_squared()).sqrt();
        let feet = at.with_y(0.0) + edge.point - overhang + Vec3::Y * (lift - hull.radius);
        let Scratch { nearby, contacts, .. } = self.scratch;
        nearby.contacts(hull, feet, 2.0 * TOLERANCE, None, None, contacts);
        contacts.iter().all(|contact| contact.point.y <= highest)
    }
}

//! Steps that are not met from level ground: from a slope, or from the air.

use glam::Vec3;
use lockstride_engine::math;

use super::footing::{LEVEL, Reach};
use super::trip::Trip;
use super::{Ground, Scratch};
use crate::geometry::{Highest, Landing};

/// A normal with a greater y is level: over the width of a foot, its surface rises by less than [`LEVEL`].
const FLAT: f32 = 0.999_99;
/// How far before an edge the ground under it is looked for, in metres.
const SET_BACK: f32 = 2e-3;

impl Trip<'_> {
    /// The round foot touches a slope up to two radii short of the riser that it meets, and so not at the height at
    /// which that starts. This finds the ground at the riser itself.
    #[inline]
    pub(super) fn measured_from_the_riser(&mut self, at: Vec3, reach: &Reach) -> Reach {
        let (Scratch { nearby, landings, .. }, mut hold, mut edge) = (&*self.scratch, Highest::NONE, Highest::NONE);
        let is_near_a_slope = reach.has_steps() && landings.has_slopes(nearby, self.mover.firm..FLAT);
        let Some(Ground { foothold, .. }) = self.body.ground.filter(|_| is_near_a_slope) else { return *reach };
        // A level top that is above the feet is the step, and not yet the hold.
        let is_reached = |it: &Landing| it.rest <= reach.feet + if it.surface.y < FLAT { reach.rise } else { LEVEL };
        let is_hold = |it: &Landing| reach.is_firm(it) & (it.surface.y >= self.mover.firm) & is_reached(it);
        landings.each(nearby, |landing| hold.offer(landing, is_hold(landing)));
        // Ground far under an open tread is not what the foot holds.
        let Some(hold) = hold.get(landings, nearby).filter(|it| it.point.y >= foothold - reach.rise) else { return *reach };
        if hold.surface.y >= FLAT {
            // The slope has levelled off within this stride.
            return reach.with_riser_base(self.mover, hold.point.y, hold.point.y);
        }

        let highest = hold.point.y + self.mover.step + self.mover.hull.radius * self.mover.grade;
        landings.each(nearby, |it| edge.offer(it, (it.rest > hold.rest + 1e-4) & (it.point.y <= highest)));
        let Some(edge) = edge.get(landings, nearby) else { return *reach };

        // The slope may level off or end before the riser, so its plane only bounds the answer.
        let spot = edge.point.with_y(0.0) - edge.point.with_y(0.0).normalize_or_zero() * SET_BACK;
        let on_plane = hold.point.y - hold.surface.dot((spot - hold.point).with_y(0.0)) / hold.surface.y;
        let [least, most] = [math::min(hold.point.y, on_plane), math::max(hold.point.y, on_plane)];
        let Some(ground) = self.ground_under(at.with_y(0.0) + spot, most + LEVEL) else { return *reach };
        reach.with_riser_base(self.mover, math::clamp(ground, least, most), hold.point.y)
    }

    /// The highest walkable ground at the x and z of a point, up to a height.
    #[cold]
    fn ground_under(&mut self, point: Vec3, highest: f32) -> Option<f32> {
        let (Scratch { nearby, ahead: (_, landings), .. }, mut ground) = (&mut *self.scratch, Highest::NONE);
        landings.forget();
        landings.find(nearby, point, SET_BACK / 2.0, highest);
        landings.each(nearby, |it| ground.offer(it, (it.surface.y >= self.mover.firm) & (it.point.y <= highest)));
        ground.get(landings, nearby).map(|ground| ground.point.y)
    }

    /// Takes again a stride across that something `stopped` in the air, as a walker on the ground below would. If that
    /// gets further without going down, the obstacle was a step. Over a drop it is none, so no foot vaults a ledge.
    #[inline(never)]
    pub(super) fn step_from_the_air(&mut self, from: Vec3, shift: Vec3, stopped: Vec3) -> Vec3 {
        let across = shift.with_y(0.0);
        if !self.has_low_edge(from + across) {
            return stopped;
        }
        let landed = self.body.ground;
        std::mem::swap(&mut self.scratch.planes, &mut self.scratch.planes_in_the_air);
        self.body.ground = self.ground_within_a_step(from, shift.length());
        let walked = self.body.ground.and_then(|_| self.across(from, across).ok());
        let is_step = |end: &Vec3| {
            self.scratch.planes.is_empty() || (*end - stopped).dot(across) > 0.01 * across.length_squared()
        };
        match walked.filter(|end| self.body.ground.is_some() && is_step(end)) {
            Some(end) if end.y >= from.y => return end,
            // The edge only brushes a walker, and is yet to lift it. It takes no speed meanwhile.
            Some(_) if self.scratch.planes.is_empty() => {}
            _ => std::mem::swap(&mut self.scratch.planes, &mut self.scratch.planes_in_the_air),
        }
        self.body.ground = landed;
        stopped
    }

    /// Whether anything in the way of the foot at a place has its top within a step of it.
    fn has_low_edge(&mut self, at: Vec3) -> bool {
        let (Scratch { nearby, landings, .. }, hull) = (&mut *self.scratch, self.mover.hull);
        let (highest, mut has_edge) = (at.y + self.mover.step + hull.radius / 2.0, false);
        landings.find(nearby, at, hull.radius, at.y + hull.height());
        landings.each(nearby, |it| {
            let is_top = || it.surface.y >= self.mover.firm || nearby.summit_of(it) <= highest;
            has_edge |= it.rest > at.y && it.point.y <= highest && is_top();
        });
        has_edge
    }

    /// The highest firm ground under feet that are in the air. It gathers all that a walker there would need.
    fn ground_within_a_step(&mut self, at: Vec3, length: f32) -> Option<Ground> {
        let (step, hull) = (self.mover.step, self.mover.hull);
        let margin = hull.radius + length * math::max(self.mover.grade, 1.0);
        self.gather(length, at.y - step - margin, at.y + step + margin);
        let (Scratch { nearby, landings, .. }, mut ground) = (&mut *self.scratch, Highest::NONE);
        let reach = Reach::new(self.mover, None, at.y, 0.0);
        landings.find(nearby, at, hull.radius, at.y + hull.height());
        landings.each(nearby, |it| {
            let is_below = (at.y - step - LEVEL..=at.y + LEVEL).contains(&it.rest);
            ground.offer(it, is_below & reach.is_firm(it) & (it.surface.y >= self.mover.firm));
        });
        let landing = ground.get(landings, nearby)?;
        Some(Ground { foothold: landing.point.y, ..self.ground_on(&landing, &landing) })
    }
}

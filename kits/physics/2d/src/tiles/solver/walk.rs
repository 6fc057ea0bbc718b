//! The move in x: along slopes, and up and down steps.

use lockstride_engine::Entity;
use lockstride_engine::math::{max, min};
use lockstride_levels::Tile;

use super::{Blocker, Footing, ShapeSolver};
use crate::rect::{SKIN, STEP_UP, X, Y};
use crate::tiles::shapes::{Face, Obstacle};

impl ShapeSolver<'_> {
    /// It also says whether a walker has kept to the ground.
    pub(super) fn walk(&mut self, target: f64, mut footing: Footing) -> (Blocker, bool) {
        self.cover_walk(target);
        if footing == Footing::Walking && self.support(Face::Top).is_none() {
            footing = Footing::Riding;
        }
        while self.rect.min[X] != target {
            let leg = self.cover_walk(target);
            let end = self.slab_end(leg);
            let before = self.rect.min;
            let has_stepped_up =
                self.step_up(end, if footing == Footing::Airborne { 0.0 } else { self.limits.step_height });
            if footing == Footing::Walking && !self.step_down(end) {
                footing = Footing::Airborne;
            }
            // A one-way shape is no wall, however steep its side.
            let is_solid = |obstacle: &Obstacle| obstacle.tile == Tile::Solid;
            if let Some(blocker) = self.advance([end, self.height_at(end, footing)], is_solid) {
                if has_stepped_up && self.rect.min[X] == before[X] {
                    self.rect.min = before;
                }
                return (Some(blocker), footing == Footing::Walking);
            }
        }
        (None, footing == Footing::Walking)
    }

    /// Returns the x at which the next leg ends.
    fn cover_walk(&mut self, target: f64) -> f64 {
        let [x, _] = self.leg([target, self.rect.min[Y]]);
        self.cover(self.rect.with(X, x), self.climb_within(x - self.rect.min[X]));
        x
    }

    /// Lifts the box on to what it comes to at the start of a slab, if that is low enough and there is room.
    fn step_up(&mut self, end: f64, step_height: f64) -> bool {
        let rect = self.rect;
        let mut top = self.rect.min[Y];
        for step in self.in_slab(end).filter(|it| self.enters(it, end) && !it.faces(Face::Top, rect)) {
            let is_solid_mover = step.mover != Entity::NONE && step.tile == Tile::Solid;
            let rise = -step.gap(Face::Top, rect);
            let is_low = rise <= step_height + SKIN || is_solid_mover && rise < STEP_UP;
            let can_mount = is_low && (!self.rises(step, end) || self.is_gentle(step, Face::Top));
            if can_mount && (step.tile == Tile::Solid || !self.is_passing_through(step)) {
                top = min(top, step.contact(Face::Top, rect));
            } else if step.tile == Tile::Solid && !step.faces(Face::Bottom, rect) {
                return false;
            }
        }
        let lifted = rect.with(Y, top);
        let is_roof = |it: &Obstacle| self.is_before(it, Face::Bottom) && it.gap(Face::Bottom, lifted) < -SKIN;
        let steps = top < rect.min[Y] && !self.in_slab(end).any(is_roof);
        if steps {
            self.rect = lifted;
        }
        steps
    }

    /// Lowers the box to the ground of a slab, if there is any within a step that it can walk on.
    fn step_down(&mut self, end: f64) -> bool {
        let mut highest = f64::INFINITY;
        let mut has_ground = false;
        for floor in self.in_slab(end).filter(|it| self.is_before(it, Face::Top)) {
            let is_near = floor.gap(Face::Top, self.rect) <= self.limits.step_height + floor.slop(Face::Top);
            has_ground |= is_near && (self.is_level(floor, end) || self.is_gentle(floor, Face::Top));
            highest = min(highest, floor.contact(Face::Top, self.rect));
        }
        if has_ground && highest > self.rect.min[Y] + SKIN {
            self.put([self.rect.min[X], highest]);
        }
        has_ground
    }

    /// The y that the box wants at the end of a slab. A steep face does not turn it, and so stops it on the way there.
    fn height_at(&self, end: f64, footing: Footing) -> f64 {
        let there = self.rect.with(X, end);
        let mut floor = f64::INFINITY;
        let mut y = self.rect.min[Y];
        for obstacle in self.in_slab(end) {
            if self.is_before(obstacle, Face::Top) {
                if !self.rises(obstacle, end) || self.is_gentle(obstacle, Face::Top) {
                    floor = min(floor, obstacle.contact(Face::Top, there));
                }
            } else if footing == Footing::Airborne
                && self.is_before(obstacle, Face::Bottom)
                && self.is_gentle(obstacle, Face::Bottom)
            {
                y = max(y, obstacle.contact(Face::Bottom, there));
            }
        }
        if footing == Footing::Walking && floor.is_finite() { floor } else { min(y, floor) }
    }

    fn rises(&self, obstacle: &Obstacle, end: f64) -> bool {
        obstacle.top.slope * (end - self.rect.min[X]) < 0.0 && !self.is_level(obstacle, end)
    }

    /// Whether the box is over the upper end of a top all through a slab, which then holds it as level ground would.
    fn is_level(&self, obstacle: &Obstacle, end: f64) -> bool {
        let x = self.rect.min[X];
        if obstacle.top.slope < 0.0 {
            min(x, end) >= obstacle.right - self.rect.size[X]
        } else {
            max(x, end) <= obstacle.left
        }
    }
}

//! The solver: continuous collision of a circle with edges that may move.
//!
//! 1. Broad phase: a move that stays well clear of every edge is made at once.
//! 2. Depenetration brings the circle into the arena and out of the boxes.
//! 3. The move is cut into substeps, called legs. Each runs straight to the earliest time of impact, found by motion
//!    relative to each wall, and there the wall turns the circle.
//! 4. What a moving box has crushed is pushed out at the end.

use lockstride_engine::math::{max, min};
use smallvec::SmallVec;

use super::course::Course;
use super::depenetration;
use super::motion::Body;
use super::response::Response;
use super::wall::{Leg, MARGIN, Part, Step, Wall};
use crate::circle::{Point, along, between};
use crate::{Circle, Edge, Rule};

/// The most substeps in a tick. It bounds the cost of a circle that bounces in a narrow gap.
const MAX_LEGS: usize = 1024;

impl<'a, Boxes: Iterator<Item = Body<'a>> + Clone> Course<'a, Boxes> {
    /// `gain` is the part of the velocity that forces added in this tick, which tells a rest from a hit.
    #[inline]
    pub(crate) fn travel(&self, circle: &mut Circle, gain: Point, dt: f64, visit: &mut impl FnMut(Step)) {
        let start = circle.position;
        let goal = along(start, circle.velocity, dt);
        if self.is_clear(start, goal, circle.radius) {
            circle.position = goal;
            return visit(Step::Leg(start, goal));
        }
        self.travel_among_walls(circle, gain, dt, visit);
    }

    fn travel_among_walls(&self, circle: &mut Circle, gain: Point, dt: f64, visit: &mut impl FnMut(Step)) {
        let start = circle.position;
        if let Some(arena) = self.arena {
            depenetration::bring_in(arena, self.seams, circle);
        }
        let heading = between(gain, circle.velocity);
        circle.position = self.way_out(circle, heading, [false; 2], dt).unwrap_or(circle.position);
        if circle.position != start {
            visit(Step::Jump(start, circle.position));
        }

        let mut response = Response::new(start, gain, dt);
        let mut left = dt;
        for _ in 0..MAX_LEGS {
            let from = circle.position;
            let whole = Leg { from, to: along(from, circle.velocity, left), left: [left, 0.0] };
            let Some((fraction, wall)) = self.first_impact(&whole, circle, gain, response.is_crushed) else {
                self.fly(circle, &whole, visit);
                break;
            };
            let mut to = along(from, circle.velocity, left * fraction);
            // A moving wall's place is rounded, and could be just past a still one that the circle rests on.
            if !wall.is_moving() {
                to[wall.axis] = wall.end;
            }
            left -= left * fraction;
            self.fly(circle, &Leg { from, to, left: [whole.left[0], left] }, visit);
            response.turn(wall, circle, fraction, left, visit);
        }

        if self.boxes.clone().any(|it| it.motion.is_some()) {
            self.settle(circle, response.is_crushed);
            if let Some(free) = self.way_out(circle, [0.0; 2], response.is_crushed, 0.0) {
                visit(Step::Jump(std::mem::replace(&mut circle.position, free), free));
            }
        }
    }

    /// The broad phase: whether a move stays well inside the arena and well off every box, as most do.
    #[inline]
    fn is_clear(&self, from: Point, to: Point, radius: f64) -> bool {
        let reach = radius + MARGIN;
        let least = [min(from[0], to[0]) - reach, min(from[1], to[1]) - reach];
        let most = [max(from[0], to[0]) + reach, max(from[1], to[1]) + reach];
        let is_in = |it: Body, axis: usize| {
            least[axis] > it.bounds.origin[axis] && most[axis] < it.bounds.origin[axis] + it.bounds.size[axis]
        };
        let seams = self.seams;
        let is_off = |it: Body, axis: usize| {
            let [near, far] = it.swept(axis);
            let misses = |shift: f64| most[axis] < near + shift || least[axis] > far + shift;
            let [ahead, behind] = it.ghosts(axis, seams, radius);
            misses(0.0) && ahead.is_none_or(misses) && behind.is_none_or(misses)
        };
        self.arena.is_none_or(|it| is_in(it, 0) && is_in(it, 1))
            && self.boxes.clone().all(|it| is_off(it, 0) || is_off(it, 1))
    }

    /// The first wall that turns the circle on a leg, and after what fraction of it.
    fn first_impact(&self, leg: &Leg, circle: &Circle, gain: Point, is_crushed: [bool; 2]) -> Option<(f64, Wall<'a>)> {
        // Of the turns at one time, the first may spare it the others. So a face goes before a corner, and at a
        // corner the wall that it only rests on goes first, and else the one in y.
        let rank = |part, wall: &Wall| {
            let is_hit = circle.velocity[wall.axis] != wall.velocity + gain[wall.axis];
            (part == Part::Corner).then_some((is_hit, wall.axis == 0))
        };
        let mut first = None;
        self.placed(circle.radius).for_each(|placed| {
            for edge in Edge::ALL {
                let wall = placed.wall(edge);
                if wall.rule() != Rule::Kill
                    && !(wall.is_moving() && is_crushed[wall.axis])
                    && let Some((fraction, part)) = wall.met(leg, circle)
                    && let key = (fraction, rank(part, &wall))
                    && first.as_ref().is_none_or(|(best, _)| key < *best)
                {
                    first = Some((key, wall));
                }
            }
        });
        first.map(|((fraction, _), wall)| (fraction, wall))
    }

    /// Cuts the leg at each kill, so that what lies on the way comes before or after it.
    fn fly(&self, circle: &mut Circle, leg: &Leg, visit: &mut impl FnMut(Step)) {
        circle.position = leg.to;
        let mut last = leg.from;
        if self.arena.into_iter().chain(self.boxes.clone()).any(|it| it.bounds.rules.contains(&Rule::Kill)) {
            let mut kills = SmallVec::<[_; 8]>::new();
            self.placed(circle.radius).for_each(|placed| {
                for edge in Edge::ALL.into_iter().filter(|edge| placed.body.bounds.rule(*edge) == Rule::Kill) {
                    let wall = placed.wall(edge);
                    if let Some((fraction, _)) = wall.met(leg, circle) {
                        kills.push((fraction, kills.len(), wall.contact(circle)));
                    }
                }
            });
            kills.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            for (fraction, _, contact) in kills {
                let cut = along(leg.from, between(leg.from, leg.to), fraction);
                visit(Step::Leg(std::mem::replace(&mut last, cut), cut));
                visit(contact);
            }
        }
        visit(Step::Leg(last, leg.to));
    }
}

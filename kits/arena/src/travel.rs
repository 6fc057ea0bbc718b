//! A circle's move among edges, cut into straight legs at each edge that turns it.

use lockstride_engine::math::{clamp, max, min, sort_by};
use smallvec::SmallVec;

use crate::circle::{Point, along, between};
use crate::{Bounds, Circle, Contact, Edge, Rule, Wrap};

/// More than rounding can move a circle, so that no short cut is taken near an edge or a well.
pub(crate) const MARGIN: f64 = 1e-3;
const MAX_LEGS: usize = 1024;
/// A corner takes two turns in no time. Many more mean that the circle is wedged.
const MAX_STALLS: usize = 4;

/// What happens on the way, in order.
pub(crate) enum Step {
    /// A straight stretch, from one point to another.
    Leg(Point, Point),
    /// A wrap, from one point to another.
    Jump(Point, Point),
    /// With whether the edge is the arena's and not a box's.
    Contact(Contact, bool),
}

pub(crate) struct Course<'a, Boxes> {
    pub(crate) arena: Option<&'a Bounds>,
    pub(crate) boxes: Boxes,
}

/// An edge as the circle's centre meets it.
#[derive(Clone, Copy)]
struct Wall<'a> {
    bounds: &'a Bounds,
    /// That of the bounds, or of their copy across a seam.
    origin: Point,
    edge: Edge,
    is_outer: bool,
    axis: usize,
    /// The direction that leads into it.
    sign: f64,
    at: f64,
}

/// Where a leg meets a wall.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Face,
    Corner,
}

impl<'a> Wall<'a> {
    fn new(bounds: &'a Bounds, origin: Point, edge: Edge, is_outer: bool, radius: f64) -> Self {
        let (axis, is_far) = (edge as usize / 2, edge as usize % 2 == 1);
        let inset = match bounds.rule(edge) {
            _ if !is_outer => -radius,
            Rule::Wrap | Rule::Ignore => 0.0,
            _ => min(radius, bounds.size[axis] / 2.0),
        };
        let at = if is_far { origin[axis] + bounds.size[axis] - inset } else { origin[axis] + inset };
        Self { bounds, origin, edge, is_outer, axis, sign: if is_far == is_outer { 1.0 } else { -1.0 }, at }
    }

    fn rule(&self) -> Rule {
        self.bounds.rule(self.edge)
    }

    fn depth(&self, point: Point) -> f64 {
        (point[self.axis] - self.at) * self.sign
    }

    /// The fraction of a leg at which it meets this wall.
    fn met(&self, from: Point, to: Point, circle: &Circle) -> Option<(f64, Part)> {
        let (before, after) = (self.depth(from), self.depth(to));
        // Rounding at another wall must not let a circle into a box.
        let slack = 1e-12 * (1.0 + self.at.abs() + from[1 - self.axis].abs());
        let is_crossed = match self.rule() {
            Rule::Kill => before <= 0.0 && after > 0.0,
            Rule::Wrap => self.is_outer && (after > 0.0 || (after == 0.0 && self.sign > 0.0)),
            Rule::Block | Rule::Bounce => after >= 0.0 && (self.is_outer || before <= slack),
            Rule::Ignore => false,
        };
        if !is_crossed || circle.velocity[self.axis] * self.sign <= 0.0 {
            return None;
        }
        let (fraction, other) = (clamp(before / (before - after), 0.0, 1.0), 1 - self.axis);
        if self.is_outer {
            return Some((fraction, Part::Face));
        }
        let place = from[other] + (to[other] - from[other]) * fraction;
        let past_near = place - (self.origin[other] - circle.radius);
        let short_of_far = self.origin[other] + self.bounds.size[other] + circle.radius - place;
        // Narrower than the slack of the neighbouring wall, which so still holds a circle that this one lets by.
        if min(past_near, short_of_far) > 1e-13 * (1.0 + place.abs()) {
            return Some((fraction, Part::Face));
        }
        // A circle that slides along a row of boxes touches each corner, and must not catch on it.
        let heads_in = circle.velocity[other] * (short_of_far - past_near) > 0.0;
        (heads_in && min(past_near, short_of_far) >= -slack).then_some((fraction, Part::Corner))
    }

    fn contact(&self, circle: &Circle) -> Step {
        let speed = circle.velocity[self.axis] * self.sign;
        Step::Contact(Contact { edge: self.edge, rule: self.rule(), speed }, self.is_outer)
    }

    /// Where a circle that wraps here comes in.
    fn entry(&self, radius: f64) -> f64 {
        let opposite = Self::new(self.bounds, self.origin, Edge::ALL[self.edge as usize ^ 1], true, radius);
        if self.sign < 0.0 { opposite.at.next_down() } else { opposite.at }
    }
}

impl<'a, Boxes: Iterator<Item = &'a Bounds> + Clone> Course<'a, Boxes> {
    /// `gain` is the part of the velocity that forces added in this tick, which tells a rest from a hit.
    pub(crate) fn travel(&self, circle: &mut Circle, gain: Point, dt: f64, visit: &mut impl FnMut(Step)) {
        let (start, goal) = (circle.position, along(circle.position, circle.velocity, dt));
        if self.is_clear(start, goal, circle.radius) {
            circle.position = goal;
            return visit(Step::Leg(start, goal));
        }
        if let Some(arena) = self.arena {
            bring_in(arena, circle);
            visit(Step::Jump(start, circle.position));
        }
        let (mut left, mut stalls) = (dt, 0);
        for _ in 0..MAX_LEGS {
            let (from, goal) = (circle.position, along(circle.position, circle.velocity, left));
            let turns = self.walls(circle.radius).filter(|wall| wall.rule() != Rule::Kill);
            let turns = turns.filter_map(|wall| Some((wall.met(from, goal, circle)?, wall)));
            // Of the turns at one time, the first may spare it the others. So a face goes before a corner, and at a
            // corner the wall that it only rests on goes first, and else the one in y.
            let rank = |part, wall: &Wall| {
                (part == Part::Corner).then(|| (circle.velocity[wall.axis] != gain[wall.axis], wall.axis == 0))
            };
            let first =
                turns.min_by(|(a, one), (b, other)| a.0.total_cmp(&b.0).then(rank(a.1, one).cmp(&rank(b.1, other))));
            let Some(((fraction, _), wall)) = first else {
                return self.leg(circle, goal, visit);
            };
            let mut to = along(from, circle.velocity, left * fraction);
            to[wall.axis] = wall.at;
            self.leg(circle, to, visit);
            left -= left * fraction;
            stalls = if fraction > 0.0 { 0 } else { stalls + 1 };
            if stalls > MAX_STALLS {
                circle.velocity[wall.axis] = 0.0;
            } else {
                turn(&wall, circle, gain, fraction == 0.0 && start[wall.axis] == wall.at, visit);
            }
        }
    }

    /// Whether a move stays well inside the arena and well off every box, as most do.
    fn is_clear(&self, from: Point, to: Point, radius: f64) -> bool {
        let reach = radius + MARGIN;
        let spans = [0, 1].map(|axis| (min(from[axis], to[axis]) - reach, max(from[axis], to[axis]) + reach));
        let is_in = |it: &Bounds, axis: usize| {
            spans[axis].0 > it.origin[axis] && spans[axis].1 < it.origin[axis] + it.size[axis]
        };
        let is_off = |it: &Bounds, origin: Point, axis: usize| {
            spans[axis].1 < origin[axis] || spans[axis].0 > origin[axis] + it.size[axis]
        };
        self.arena.is_none_or(|it| is_in(it, 0) && is_in(it, 1))
            && self.placed_boxes(radius).all(|(it, origin)| is_off(it, origin, 0) || is_off(it, origin, 1))
    }

    /// Cuts the leg at each kill, so that what lies on the way comes before or after it.
    fn leg(&self, circle: &mut Circle, to: Point, visit: &mut impl FnMut(Step)) {
        let from = std::mem::replace(&mut circle.position, to);
        let kills = self.walls(circle.radius).filter(|wall| wall.rule() == Rule::Kill);
        let mut kills: SmallVec<[_; 8]> =
            kills.enumerate().filter_map(|(nth, wall)| Some((wall.met(from, to, circle)?.0, nth, wall))).collect();
        sort_by(&mut kills, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut last = from;
        for (fraction, _, wall) in &kills {
            let cut = along(from, between(from, to), *fraction);
            visit(Step::Leg(std::mem::replace(&mut last, cut), cut));
            visit(wall.contact(circle));
        }
        visit(Step::Leg(last, to));
    }

    fn walls(&self, radius: f64) -> impl Iterator<Item = Wall<'a>> {
        let boxes = self.placed_boxes(radius).map(|(it, origin)| (it, origin, false));
        let all = self.arena.map(|arena| (arena, arena.origin, true)).into_iter().chain(boxes);
        all.flat_map(move |(bounds, origin, is_outer)| {
            Edge::ALL.into_iter().map(move |edge| Wall::new(bounds, origin, edge, is_outer, radius))
        })
    }

    /// Each box with its origin, and again with that of each copy that a circle could touch across a seam.
    fn placed_boxes(&self, radius: f64) -> impl Iterator<Item = (&'a Bounds, Point)> {
        let seams = self.arena.map_or(Wrap::NOWHERE, Bounds::seams);
        self.boxes.clone().flat_map(move |it| {
            let [xs, ys] = [0, 1].map(|axis| {
                let (near, far, lap) = (it.origin[axis], it.origin[axis] + it.size[axis], seams.size[axis]);
                let (least, most) = (seams.origin[axis], seams.origin[axis] + lap);
                let repeats = lap.is_finite() && it.size[axis] < lap && far > least && near < most;
                let ahead = (repeats && near - radius < least).then_some(near + lap);
                [Some(near), ahead, (repeats && far + radius > most).then_some(near - lap)]
            });
            ys.into_iter().flatten().flat_map(move |y| xs.into_iter().flatten().map(move |x| (it, [x, y])))
        })
    }
}

fn turn(wall: &Wall, circle: &mut Circle, gain: Point, was_against: bool, visit: &mut impl FnMut(Step)) {
    let (axis, from) = (wall.axis, circle.position);
    if wall.rule() == Rule::Wrap {
        visit(wall.contact(circle));
        circle.position[axis] = wall.entry(circle.radius);
        return visit(Step::Jump(from, circle.position));
    }
    let restitution = if wall.rule() == Rule::Bounce { wall.bounds.restitution } else { 0.0 };
    let (speed, pressed) = (circle.velocity[axis] * wall.sign, max(gain[axis] * wall.sign, 0.0));
    if was_against && (restitution == 0.0 || speed <= pressed) {
        circle.velocity[axis] = 0.0;
        return;
    }
    visit(wall.contact(circle));
    // A lossy bounce that gave back this tick's pull would settle into an endless hop.
    let rebound = if restitution < 1.0 { max(speed - pressed, 0.0) * restitution } else { speed };
    circle.velocity[axis] = 0.0 - rebound * wall.sign;
}

fn bring_in(arena: &Bounds, circle: &mut Circle) {
    circle.position = arena.seams().wrap(circle.position);
    let walls = Edge::ALL.map(|edge| Wall::new(arena, arena.origin, edge, true, circle.radius));
    for wall in &walls {
        if wall.rule().stops() && wall.depth(circle.position) > 0.0 {
            circle.position[wall.axis] = wall.at;
        } else if wall.rule() == Rule::Wrap && wall.depth(circle.position) > 0.0 {
            circle.position[wall.axis] = wall.entry(circle.radius);
        }
    }
    for axis in 0..2 {
        let (near, far) = (walls[2 * axis], walls[2 * axis + 1]);
        if near.at >= far.at && near.rule().stops() && far.rule().stops() {
            circle.velocity[axis] = 0.0;
        }
    }
}

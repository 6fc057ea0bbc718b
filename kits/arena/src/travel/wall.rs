//! One edge as a circle's centre meets it, and the time of impact with it.
//!
//! Times are the seconds that are `left` of the tick, so that a moving edge ends exactly where it was registered.

use lockstride_engine::math::{clamp, min};

use super::motion::Body;
use crate::circle::Point;
use crate::{Circle, Contact, Edge, Rule};

/// More than rounding can move a circle, so that no short cut is taken near an edge or a well.
pub(crate) const MARGIN: f64 = 1e-3;

/// What happens on the way, in order.
pub(crate) enum Step {
    /// A straight stretch, from one point to another.
    Leg(Point, Point),
    /// A wrap or a depenetration, from one point to another.
    Jump(Point, Point),
    /// With whether the edge is the arena's and not a box's.
    Contact(Contact, bool),
}

/// The arena, a box, or a box's copy across a seam.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub(super) body: Body<'a>,
    /// From the body to this copy.
    pub(super) shift: Point,
    pub(super) is_outer: bool,
    /// The circle's.
    pub(super) radius: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Wall<'a> {
    pub(super) of: Placed<'a>,
    pub(super) edge: Edge,
    pub(super) axis: usize,
    /// The direction that leads into it.
    pub(super) sign: f64,
    /// Where it is at the end of the tick.
    pub(super) end: f64,
    /// Along its axis.
    pub(super) velocity: f64,
}

/// Where a leg meets a wall.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Face,
    Corner,
}

/// A straight stretch of a circle's move, with the seconds left at either end.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) from: Point,
    pub(super) to: Point,
    pub(super) left: [f64; 2],
}

impl<'a> Placed<'a> {
    pub(super) fn arena(body: Body<'a>, radius: f64) -> Self {
        Self { body, shift: [0.0; 2], is_outer: true, radius }
    }

    #[inline]
    pub(super) fn wall(self, edge: Edge) -> Wall<'a> {
        let bounds = self.body.bounds;
        let is_far = edge as usize % 2 == 1;
        // An arena that changes brings a circle in at once. Only its kill lines, which hold nothing, travel.
        let motion = self.body.motion.filter(|_| !self.is_outer || bounds.rule(edge) == Rule::Kill);
        Wall {
            of: self,
            edge,
            axis: edge as usize / 2,
            sign: if is_far == self.is_outer { 1.0 } else { -1.0 },
            end: self.line(edge, &bounds.origin, &bounds.size),
            velocity: motion.map_or(0.0, |motion| motion.velocity[edge as usize]),
        }
    }

    /// Where the circle's centre is when it touches an edge of a rectangle.
    #[inline]
    fn line(&self, edge: Edge, origin: &Point, size: &Point) -> f64 {
        let axis = edge as usize / 2;
        let inset = match self.body.bounds.rule(edge) {
            _ if !self.is_outer => -self.radius,
            Rule::Wrap | Rule::Ignore => 0.0,
            _ => min(self.radius, size[axis] / 2.0),
        };
        let near = origin[axis] + self.shift[axis];
        if edge as usize % 2 == 1 { near + size[axis] - inset } else { near + inset }
    }

    /// The two walls across an axis.
    pub(super) fn slab(self, axis: usize) -> [Wall<'a>; 2] {
        [self.wall(Edge::ALL[2 * axis]), self.wall(Edge::ALL[2 * axis + 1])]
    }

    /// What the box's own motion adds to a wall's slack.
    fn slack(&self) -> f64 {
        self.body.motion.map_or(0.0, |motion| motion.slack)
    }
}

impl Wall<'_> {
    #[inline]
    pub(super) fn rule(&self) -> Rule {
        self.of.body.bounds.rule(self.edge)
    }

    #[inline]
    pub(super) fn is_moving(&self) -> bool {
        self.velocity != 0.0
    }

    #[inline]
    pub(super) fn at(&self, left: f64) -> f64 {
        match self.of.body.motion {
            // To the bit where the last tick left it, or a kill on the line would be missed.
            Some(motion) if self.is_moving() && left == motion.dt => {
                self.of.line(self.edge, &motion.origin, &motion.size)
            }
            Some(_) => self.end - self.velocity * left,
            None => self.end,
        }
    }

    #[inline]
    pub(super) fn depth(&self, point: Point, left: f64) -> f64 {
        (point[self.axis] - self.at(left)) * self.sign
    }

    /// The depth up to which a circle is still held. Rounding at another wall must not let it into a box.
    #[inline]
    pub(super) fn slack(&self, point: Point) -> f64 {
        1e-12 * (1.0 + self.end.abs() + point[1 - self.axis].abs()) + self.of.slack()
    }

    /// The circle's speed into it, relative to its own.
    #[inline]
    pub(super) fn closing_speed(&self, circle: &Circle) -> f64 {
        (circle.velocity[self.axis] - self.velocity) * self.sign
    }

    /// Whether a point is opposite its face, and not past either end.
    pub(super) fn spans(&self, point: Point, left: f64) -> bool {
        let is_within = |side: &Self| side.depth(point, left) > side.slack(point);
        self.of.is_outer || self.of.slab(1 - self.axis).iter().all(is_within)
    }

    /// The time of impact, as a fraction of the leg.
    #[inline]
    pub(super) fn met(&self, leg: &Leg, circle: &Circle) -> Option<(f64, Part)> {
        if self.closing_speed(circle) <= 0.0 {
            return None;
        }
        let before = self.depth(leg.from, leg.left[0]);
        let after = self.depth(leg.to, leg.left[1]);
        let is_crossed = match self.rule() {
            Rule::Kill => before <= 0.0 && after > 0.0,
            Rule::Wrap => self.of.is_outer && (after > 0.0 || (after == 0.0 && self.sign > 0.0)),
            Rule::Block | Rule::Bounce => after >= 0.0 && (self.of.is_outer || before <= self.slack(leg.from)),
            Rule::Ignore => false,
        };
        if !is_crossed {
            return None;
        }
        let fraction = clamp(before / (before - after), 0.0, 1.0);
        let part = if self.of.is_outer { Part::Face } else { self.part(leg, fraction, circle)? };
        Some((fraction, part))
    }

    /// What of a box a leg meets where it crosses this wall's line.
    fn part(&self, leg: &Leg, fraction: f64, circle: &Circle) -> Option<Part> {
        let other = 1 - self.axis;
        let place = leg.from[other] + (leg.to[other] - leg.from[other]) * fraction;
        let left = leg.left[0] + (leg.left[1] - leg.left[0]) * fraction;
        let [near, far] = self.of.slab(other);
        let past_near = place - near.at(left);
        let short_of_far = far.at(left) - place;
        let overlap = min(past_near, short_of_far);
        // Narrower than the slack of the neighbouring wall, which so still holds a circle that this one lets by.
        if overlap > 1e-13 * (1.0 + place.abs()) + 0.1 * self.of.slack() {
            return Some(Part::Face);
        }
        // A circle that slides along a row of boxes touches each corner, and must not catch on it.
        let side = if past_near < short_of_far { near } else { far };
        let heads_in = past_near != short_of_far && side.closing_speed(circle) > 0.0;
        (heads_in && overlap >= -self.slack(leg.from)).then_some(Part::Corner)
    }

    pub(super) fn contact(&self, circle: &Circle) -> Step {
        let speed = self.closing_speed(circle);
        Step::Contact(Contact { edge: self.edge, rule: self.rule(), speed }, self.of.is_outer)
    }

    /// Where a circle that wraps here comes in.
    pub(super) fn entry(&self) -> f64 {
        let opposite = self.of.wall(Edge::ALL[self.edge as usize ^ 1]);
        if self.sign < 0.0 { opposite.end.next_down() } else { opposite.end }
    }
}

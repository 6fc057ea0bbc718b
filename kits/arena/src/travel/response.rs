//! What a wall does to the velocity of a circle that meets it.
//!
//! A hit is worked out in the wall's own frame. Between two walls that close in, that alone would give endless bounces
//! at ever greater speed. So an edge adds its speed once in a tick, and a circle whose gap will close stops bouncing.

use lockstride_engine::math::{clamp, max, min};

use super::wall::{MARGIN, Step, Wall};
use crate::circle::Point;
use crate::{Circle, Rule};

/// A corner takes two turns in no time. Many more mean that the circle is wedged.
const MAX_STALLS: usize = 4;

/// What has happened to one circle so far in a tick.
pub(super) struct Response<'a> {
    start: Point,
    /// The part of the velocity that forces added in this tick, which tells a rest from a hit.
    gain: Point,
    dt: f64,
    /// Turns in a row that took no time.
    stalls: usize,
    /// The last wall that stopped it on each axis.
    last: [Option<Wall<'a>>; 2],
    /// The edges at which a moving box has hit it.
    was_struck: [bool; 4],
    /// The axes on which it has no room left. Moving walls pass over it there, and it is pushed out afterwards.
    pub(super) is_crushed: [bool; 2],
}

impl<'a> Response<'a> {
    pub(super) fn new(start: Point, gain: Point, dt: f64) -> Self {
        Self { start, gain, dt, stalls: 0, last: [None; 2], was_struck: [false; 4], is_crushed: [false; 2] }
    }

    /// Turns a circle that has reached a wall after `fraction` of a leg, with `left` seconds to go.
    pub(super) fn turn(
        &mut self,
        wall: Wall<'a>,
        circle: &mut Circle,
        fraction: f64,
        left: f64,
        visit: &mut impl FnMut(Step),
    ) {
        let axis = wall.axis;
        self.stalls = if fraction > 0.0 { 0 } else { self.stalls + 1 };
        if self.stalls > MAX_STALLS {
            circle.velocity[axis] = wall.velocity + 0.0;
            self.is_crushed[axis] |= self.stalls > 2 * MAX_STALLS;
        } else if wall.rule() == Rule::Wrap {
            let from = circle.position;
            visit(wall.contact(circle));
            circle.position[axis] = wall.entry();
            visit(Step::Jump(from, circle.position));
            self.last[axis] = None;
        } else {
            let jaw = self.last[axis].filter(|last| squeezes(last, &wall, circle.position, left));
            let bounces = wall.rule() == Rule::Bounce && jaw.is_none();
            let restitution = if bounces { wall.of.body.bounds.restitution } else { 0.0 };
            if self.rests_on(&wall, circle, fraction, restitution) {
                circle.velocity[axis] = wall.velocity + 0.0;
            } else {
                visit(wall.contact(circle));
                self.rebound(&wall, circle, restitution);
            }
            if let Some(jaw) = jaw.filter(|jaw| gap(jaw, &wall, left) <= MARGIN + wall.slack(circle.position)) {
                self.crush(&jaw, &wall, circle);
            }
            self.last[axis] = Some(wall);
        }
    }

    /// Whether it began the tick against the wall, and only stays there.
    fn rests_on(&self, wall: &Wall, circle: &Circle, fraction: f64, restitution: f64) -> bool {
        let mut pressed = self.pressed(wall);
        let was_against = if wall.is_moving() {
            let slack = wall.slack(self.start);
            // The speed of a steady box differs from tick to tick by rounding.
            pressed += slack / self.dt;
            self.last[wall.axis].is_none() && wall.depth(self.start, self.dt).abs() <= slack
        } else {
            fraction == 0.0 && self.start[wall.axis] == wall.end
        };
        was_against && (restitution == 0.0 || wall.closing_speed(circle) <= pressed)
    }

    fn pressed(&self, wall: &Wall) -> f64 {
        max(self.gain[wall.axis] * wall.sign, 0.0)
    }

    fn rebound(&mut self, wall: &Wall, circle: &mut Circle, restitution: f64) {
        let speed = wall.closing_speed(circle);
        // A lossy bounce that gave back this tick's pull would settle into an endless hop.
        let mut rebound = if restitution < 1.0 { max(speed - self.pressed(wall), 0.0) * restitution } else { speed };
        if wall.is_moving() && std::mem::replace(&mut self.was_struck[wall.edge as usize], true) {
            let keeping_speed = circle.velocity[wall.axis].abs() + wall.velocity * wall.sign;
            rebound = clamp(keeping_speed, 0.0, rebound);
        }
        circle.velocity[wall.axis] = (wall.velocity + 0.0) - rebound * wall.sign;
    }

    /// It stays with the slower wall, so that it is never pushed through one that stands still.
    fn crush(&mut self, jaw: &Wall, wall: &Wall, circle: &mut Circle) {
        let axis = wall.axis;
        self.is_crushed[axis] = true;
        circle.velocity[axis] = clamp(0.0, min(jaw.velocity, wall.velocity), max(jaw.velocity, wall.velocity)) + 0.0;
        if !jaw.is_moving() {
            circle.position[axis] = jaw.end;
        }
    }
}

/// The room for the circle's centre between two walls that face each other.
fn gap(jaw: &Wall, wall: &Wall, left: f64) -> f64 {
    (wall.at(left) - jaw.at(left)) * wall.sign
}

/// Whether a point is between two walls that will have closed on it by the end of the tick.
fn squeezes(jaw: &Wall, wall: &Wall, point: Point, left: f64) -> bool {
    jaw.sign != wall.sign
        && (jaw.velocity - wall.velocity) * wall.sign > 0.0
        && gap(jaw, wall, 0.0) <= wall.slack(point) + jaw.slack(point)
        && jaw.spans(point, left)
}

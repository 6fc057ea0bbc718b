//! The move of one circle in a [`Bounds`], for a caller with no game.

use lockstride_engine::StandardFloats;

use super::course::Course;
use super::motion::{Body, Motion};
use super::wall::Step;
use crate::circle::{Point, along};
use crate::{Bounds, Circle, Contact};

impl Bounds {
    /// Moves a circle for `dt` seconds, and reports each contact in order. One that starts beyond an edge that blocks,
    /// bounces or wraps is brought back first. After 1,024 turns the rest of the move is dropped.
    pub fn apply(&self, circle: &mut Circle, dt: f64, report: impl FnMut(Contact)) {
        self.apply_with(&[], circle, [0.0; 2], dt, report);
    }

    /// As [`apply`](Self::apply), among inner boxes, each of which counts as [`solid`](Self::solid), and after an
    /// acceleration. A circle that this presses against a bouncing edge comes to rest, whereas a velocity that the caller
    /// has changed is a new hit each time.
    pub fn apply_with(
        &self,
        boxes: &[&Self],
        circle: &mut Circle,
        acceleration: [f64; 2],
        dt: f64,
        report: impl FnMut(Contact),
    ) {
        let _floats = StandardFloats::enter();
        self.apply_moving(None, boxes, circle, acceleration, dt, report);
    }

    /// The same while this rectangle moves.
    pub(crate) fn apply_moving(
        &self,
        motion: Option<&Motion>,
        boxes: &[&Self],
        circle: &mut Circle,
        acceleration: Point,
        dt: f64,
        mut report: impl FnMut(Contact),
    ) {
        let body = Body { bounds: self, motion };
        let [arena, lone_box] = [!self.is_solid, self.is_solid].map(|is| is.then_some(body));
        let seams = &self.seams();
        let course = Course { arena, seams, boxes: lone_box.into_iter().chain(boxes.iter().map(|it| Body::still(it))) };
        let gain = acceleration.map(|part| part * dt);
        circle.velocity = along(circle.velocity, gain, 1.0);
        course.travel(circle, gain, dt, &mut |step| {
            if let Step::Contact(contact, _) = step {
                report(contact);
            }
        });
    }
}

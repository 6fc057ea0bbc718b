//! One body's move where shapes are near.
//!
//! A slope takes a body up and down as it moves in x, so movers cannot be met one axis at a time as among whole tiles.
//! They are obstacles of the solver instead. Only those that have themselves run into the body are met afterward.

use lockstride_engine::Entity;

use super::collider::{Collider, Stop};
use super::pusher;
use crate::mover::MoverStep;
use crate::rect::{Bounds, Rect, X, Y};
use crate::tiles::{Footing, Stride, Windows, cell};

/// Where a mover, a hazard or a goal may have a part in a move. One that is only touched counts.
#[inline]
pub(super) fn reach(start: Rect, end: Rect) -> Bounds {
    Bounds::of(start).including(end).grown(1e-6)
}

impl<const SHAPES: bool> Collider<'_, SHAPES> {
    /// The body's own move.
    #[inline(never)]
    pub(super) fn move_among_shapes(&mut self, speed: [f64; 2], shift: [f64; 2], footing: Footing) -> Stop {
        let before = self.before;
        let start = self.rect;
        let has_run_in = |mover: &MoverStep| {
            !mover.pushes() && (!start.is_clear_of(mover.now) || pusher::push(before, start, mover).is_some())
        };
        let mut stop = self.over_heightfield(shift, footing).unwrap_or_else(|| self.solve(shift, footing));

        let mut flank = None;
        self.each_mover(|this, mover, _| {
            let end = start.with(X, flank.unwrap_or(this.rect.min[X]));
            if speed[X] != 0.0 && has_run_in(mover) && this.meets_flank(end, start, mover, shift) {
                flank = Some(if speed[X] > 0.0 { mover.now.min[X] - start.size[X] } else { mover.now.max(X) });
            }
        });
        if let Some(x) = flank {
            self.rect = start;
            stop = Stop { wall: true, ..self.solve([x - start.min[X], shift[Y]], footing) };
        }

        let end = self.rect;
        self.way[3] = end.min;
        let stop = self.meet_faces(start.with(X, end.min[X]), speed[Y], shift[Y], stop, has_run_in);
        if self.rect != end {
            self.corners.clear();
        }
        stop
    }

    /// The usual case, which [the vector step](super::vector) takes by the same rule.
    fn over_heightfield(&mut self, shift: [f64; 2], footing: Footing) -> Option<Stop> {
        let start = self.rect;
        let tiles = self.scene.tiles;
        let settings = self.settings;
        let is_short = shift.iter().all(|part| part.abs() <= Windows::MAX_MOVE);
        let shapes = tiles.shapes.as_ref().filter(|_| self.meets_one_way && settings.suits_vectors() && is_short)?;

        let corner = Bounds::of(start).including(start.shifted([shift[X], 0.0])).min;
        let location = shapes.obstacles.location(corner.map(cell));
        let stride = Stride { position: start.min, size: start.size, shift, is_walking: footing == Footing::Walking };
        let outcome =
            settings.heightfield(self.scene.world.dt()).step(&stride, |column| shapes.surfaces.get(location + column));
        outcome.is_valid.then_some(())?;

        // Hazards and goals need every corner of the way, which only the full solver knows.
        let end = Rect { min: outcome.position, ..start };
        let passed = reach(start, end);
        let mut is_eventful = tiles.has_triggers_in(passed);
        self.cover(end);
        self.each_mover(|_, mover, _| is_eventful |= passed.overlaps(mover.now));
        (!is_eventful).then(|| {
            self.rect = end;
            Stop { wall: outcome.wall, floor: outcome.floor, ceiling: outcome.ceiling, carrier: Entity::NONE }
        })
    }

    fn solve(&mut self, shift: [f64; 2], footing: Footing) -> Stop {
        let is_swept = self.settings.is_swept;
        let meets_one_way = self.meets_one_way;
        let ([in_x, in_y], corners) = self.with_solver(
            |mover| meets_one_way || !mover.is_one_way(),
            |solver| (solver.move_by(shift, footing, is_swept), std::mem::take(&mut solver.corners)),
        );
        self.corners = corners;
        Stop::new(in_x.is_some(), in_y, shift[Y])
    }
}

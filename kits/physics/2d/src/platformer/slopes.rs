//! One body's move where shapes are near.
//!
//! A slope takes a body up and down as it moves in x, so movers cannot be met one axis at a time as among whole tiles.
//! They are obstacles of the solver instead. Only those that have themselves run into the body are met afterward.

use lockstride_engine::Entity;
use lockstride_levels::Tile;

use super::collide::{Collider, Stop};
use super::heap::{self, HEAP};
use super::pusher;
use crate::mover::{Mover, Near};
use crate::rect::{Bounds, Rect, X, Y};
use crate::tiles::{Blocker, Footing, Solver, Stride, Windows, cell};

/// Where a mover, a hazard or a goal may have a part in a move. One that is only touched counts.
#[inline]
pub(super) fn reach(start: Rect, end: Rect) -> Bounds {
    Bounds::of(start).including(end).grown(1e-6)
}

impl<const SHAPES: bool> Collider<'_, SHAPES> {
    /// Whether a move from where the body is needs more than the solver for whole tiles.
    #[inline(always)]
    pub(super) fn is_among_shapes(&self, shift: [f64; 2]) -> bool {
        SHAPES && (self.scene.tiles.has_shapes_near(self.rect, shift) || self.gait.tuning.steps_on_whole_tiles())
    }

    /// The body's own move.
    #[inline(never)]
    pub(super) fn move_among_shapes(&mut self, speed: [f64; 2], shift: [f64; 2], footing: Footing) -> Stop {
        let before = self.before;
        let start = self.rect;
        let has_run_in = |mover: &Mover| {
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
            self.bends.clear();
        }
        stop
    }

    /// Moves the body on one axis for the mover `by`. A slope turns it aside, as it would the body's own move.
    #[inline(never)]
    pub(super) fn shove_among_shapes(&mut self, axis: usize, target: f64, by: Entity) -> Blocker {
        let footing = self.gait.footing;
        self.with_solver(
            |mover| mover.pushes() && mover.entity != by,
            |solver| solver.move_along(axis, target, footing),
        )
    }

    /// The usual case, which [the vector step](super::vector) takes by the same rule.
    fn over_heightfield(&mut self, shift: [f64; 2], footing: Footing) -> Option<Stop> {
        let start = self.rect;
        let tiles = self.scene.tiles;
        let tuning = self.gait.tuning;
        let is_short = shift.iter().all(|part| part.abs() <= Windows::MAX_MOVE);
        let shapes = tiles.shapes.as_ref().filter(|_| self.gait.has_ledges && tuning.suits_vectors() && is_short)?;

        let corner = Bounds::of(start).including(start.shifted([shift[X], 0.0])).min;
        let location = shapes.obstacles.location(corner.map(cell));
        let stride = Stride { position: start.min, size: start.size, shift, is_walking: footing == Footing::Walking };
        let outcome = tuning.terrain(self.gait.dt).step(&stride, |column| shapes.surfaces.get(location + column));
        outcome.holds.then_some(())?;

        // Hazards and goals need every bend of the way, which only the full solver knows.
        let end = Rect { min: outcome.position, ..start };
        let passed = reach(start, end);
        let mut is_eventful = tiles.has_marks_in(passed);
        self.cover(end);
        self.each_mover(|_, mover, _| is_eventful |= passed.overlaps(mover.now));
        (!is_eventful).then(|| {
            self.rect = end;
            Stop { wall: outcome.wall, floor: outcome.floor, ceiling: outcome.ceiling, carrier: Entity::NONE }
        })
    }

    fn solve(&mut self, shift: [f64; 2], footing: Footing) -> Stop {
        let is_swept = self.gait.tuning.is_swept();
        let has_ledges = self.gait.has_ledges;
        let ([in_x, in_y], bends) = self.with_solver(
            |mover| has_ledges || !mover.is_one_way(),
            |solver| (solver.move_by(shift, footing, is_swept), std::mem::take(&mut solver.bends)),
        );
        self.bends = bends;
        Stop::new(in_x.is_some(), in_y, shift[Y])
    }

    fn with_solver<R>(&mut self, is_in_the_way: impl Fn(&Mover) -> bool, work: impl FnOnce(&mut Solver) -> R) -> R {
        let traffic = self.scene.traffic;
        let body = self.rect;
        let movers = |region: Bounds, show: &mut dyn FnMut(Rect, Tile, Entity)| {
            let mut near = Near::new();
            traffic.near(region, &mut near);
            let movers = near.iter().map(|row| &traffic.all()[*row as usize]).filter(|mover| is_in_the_way(mover));
            let mut show = |mover: &Mover, rect| {
                show(rect, if mover.is_one_way() { Tile::OneWay } else { Tile::Solid }, mover.entity);
            };
            if near.len() > HEAP {
                heap::obstacles(movers, body, show);
            } else {
                movers.for_each(|mover| show(mover, mover.now));
            }
        };
        let limits = self.gait.tuning.limits();
        let (result, end) = Solver::run(self.scene.tiles, &movers, self.rect, limits, self.gait.has_ledges, work);
        self.rect = end;
        self.cover(end);
        result
    }
}

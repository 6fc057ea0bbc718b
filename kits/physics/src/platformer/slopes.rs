//! One body's move where shapes are near.

use lockstride_engine::Entity;
use lockstride_engine::math::min;

use super::collide::{Collider, Stop};
use crate::mover::Near;
use crate::rect::{Bounds, Rect, SKIN, X, Y};
use crate::tiles::{Blocker, Footing, Solver, Stride, Windows, cell};

impl<const SHAPES: bool> Collider<'_, SHAPES> {
    /// Whether a move from where the body is needs more than the solver for whole tiles.
    #[inline(always)]
    pub(super) fn is_among_shapes(&self, shift: [f64; 2]) -> bool {
        SHAPES && (self.scene.tiles.has_shapes_near(self.rect, shift) || self.gait.tuning.steps_on_whole_tiles())
    }

    /// The body's own move. Movers that push are obstacles in it, and the others are met afterward, as among whole tiles.
    #[inline(never)]
    pub(super) fn move_among_shapes(&mut self, speed: [f64; 2], shift: [f64; 2], footing: Footing) -> Stop {
        let start = self.rect;
        let (mut stop, mut elbow) = self.over_heightfield(shift, footing).unwrap_or_else(|| self.solve(shift, footing));
        self.cover(self.rect);

        let (across, mut flank) = (start.with(X, self.rect.min[X]).with(Y, elbow), None);
        self.each_mover(|this, mover| {
            let end = flank.map_or(across, |x| across.with(X, x));
            if speed[X] != 0.0 && !mover.pushes() && this.meets_flank(end, start, mover, shift) {
                flank = Some(if speed[X] > 0.0 { mover.now.min[X] - start.size[X] } else { mover.now.max(X) });
            }
        });
        if let Some(x) = flank {
            self.rect = start;
            (stop, elbow) = self.solve([x - start.min[X], shift[Y]], footing);
            stop.wall = true;
            self.cover(self.rect);
        }

        let end = self.rect;
        self.way[3] = if self.bends.is_empty() { end.min } else { [end.min[X], elbow] };
        let stop = self.meet_faces(end.with(Y, elbow), speed[Y], shift[Y], stop, false);
        if self.rect != end {
            self.bends.clear();
        }
        stop
    }

    /// Moves the body on one axis for the mover `by`. A slope turns it aside, as it would the body's own move.
    #[inline(never)]
    pub(super) fn shove_among_shapes(&mut self, axis: usize, target: f64, by: Entity) -> Blocker {
        let footing = self.gait.footing;
        let blocker = self.with_solver(by, |solver| solver.move_along(axis, target, footing));
        self.cover(self.rect);
        blocker
    }

    /// The usual case, which [the vector step](super::vector) takes by the same rule.
    fn over_heightfield(&mut self, shift: [f64; 2], footing: Footing) -> Option<(Stop, f64)> {
        let (start, tuning) = (self.rect, self.gait.tuning);
        let is_usual = self.gait.has_ledges && footing != Footing::Riding && tuning.suits_vectors();
        let is_short = shift.iter().all(|part| part.abs() <= Windows::MAX_MOVE);
        let shapes = self.scene.tiles.shapes.as_ref().filter(|_| is_usual && is_short)?;

        let location =
            shapes.obstacles.location(Bounds::of(start).including(start.shifted([shift[X], 0.0])).min.map(cell));
        let stride = Stride { position: start.min, size: start.size, shift, is_walking: footing == Footing::Walking };
        let outcome = tuning.terrain(self.gait.dt).step(&stride, |column| shapes.surfaces.get(location + column));
        outcome.holds.then_some(())?;

        let (end, mut has_pusher) = (Rect { min: outcome.position, ..start }, false);
        let passed = Bounds::of(start).including(end).grown(SKIN);
        self.cover(end);
        self.each_mover(|_, mover| has_pusher |= mover.pushes() && passed.overlaps(mover.now));
        (!has_pusher).then(|| {
            self.rect = end;
            let elbow = min(start.min[Y], end.min[Y]);
            (
                Stop { wall: outcome.wall, floor: outcome.floor, ..Stop::default() },
                if shift[Y] < 0.0 { start.min[Y] } else { elbow },
            )
        })
    }

    /// It also gives the y at which the move in y began.
    fn solve(&mut self, shift: [f64; 2], footing: Footing) -> (Stop, f64) {
        let is_swept = self.gait.tuning.is_swept();
        let (stops, bends) = self.with_solver(Entity::NONE, |solver| {
            (solver.move_by(shift, footing, is_swept), std::mem::take(&mut solver.bends))
        });
        self.bends = bends;
        let floor = stops.y.filter(|_| shift[Y] > 0.0);
        let ceiling = stops.y.is_some() && floor.is_none();
        (
            Stop { wall: stops.x.is_some(), floor: floor.is_some(), ceiling, carrier: floor.unwrap_or_default() },
            stops.elbow,
        )
    }

    /// `except` is a mover that is not to be in the way.
    fn with_solver<R>(&mut self, except: Entity, work: impl FnOnce(&mut Solver) -> R) -> R {
        let traffic = self.scene.traffic;
        let pushers = |region: Bounds, show: &mut dyn FnMut(Rect, Entity)| {
            let mut near = Near::new();
            traffic.near(region, &mut near);
            let movers = near.iter().map(|row| &traffic.all()[*row as usize]);
            movers
                .filter(|mover| mover.pushes() && mover.entity != except)
                .for_each(|mover| show(mover.now, mover.entity));
        };
        Solver::run(self.scene.tiles, &pushers, self.rect, self.gait.tuning.limits(), self.gait.has_ledges, |solver| {
            let result = work(solver);
            self.rect = solver.rect;
            result
        })
    }
}

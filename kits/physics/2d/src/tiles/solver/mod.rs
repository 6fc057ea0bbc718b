//! The full solver, which moves a box among shapes of any sort at any speed.
//!
//! It gathers what is near as trapezoids, whole tiles and movers too. A move in x is cut wherever a side of the
//! box passes a side of a trapezoid. Within such a slab the box is over or under the same ones throughout, and its gap
//! to each is linear in x. So the end of the slab decides where it goes, and one division gives a time of impact.

mod fall;
mod gather;
mod slab;
mod walk;

use std::cell::RefCell;

use lockstride_engine::Entity;
use lockstride_levels::Tile;
use smallvec::SmallVec;

use super::TileGrid;
use super::shapes::{Face, Obstacle};
use crate::rect::{Bounds, Rect, X, Y};

/// What a body can walk on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// The steepest ground, as rise over run.
    pub(crate) max_slope: f64,
    pub(crate) step_height: f64,
}

impl Limits {
    pub(crate) const DEFAULT_DEGREES: f64 = 50.0;

    /// The rise over run of an angle. A slope of just that angle is within it, whatever the rounding.
    pub(crate) fn slope_of(degrees: f64) -> f64 {
        lockstride_engine::math::min(libm::tan(degrees.to_radians()) + 1e-9, 1e9)
    }
}

/// What a body does with the ground as it moves in x.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Footing {
    /// Slopes lift it, and sloped ceilings press it down.
    Airborne,
    /// A mover carries it. Slopes lift it, and it steps up.
    Riding,
    /// It also keeps to the ground downhill, and steps down.
    Walking,
}

/// Shows the movers in a region, each as solid or one-way.
type Movers<'a> = &'a dyn Fn(Bounds, &mut dyn FnMut(Rect, Tile, Entity));

/// The corners of a way.
pub(crate) type Bends = SmallVec<[[f64; 2]; 16]>;

/// What stopped a move: a mover, or [`Entity::NONE`] for the level.
pub(crate) type Blocker = Option<Entity>;

pub(crate) struct Solver<'a> {
    rect: Rect,
    /// They are noted only in a level with hazards or goals.
    pub(crate) bends: Bends,
    grid: &'a TileGrid,
    movers: Movers<'a>,
    limits: Limits,
    has_ledges: bool,
    /// All that reaches into `covered`.
    obstacles: &'a mut Vec<Obstacle>,
    covered: Bounds,
}

thread_local! {
    /// Kept so that no move allocates. Nothing in it outlives a move.
    static OBSTACLES: RefCell<Vec<Obstacle>> = RefCell::new(Vec::with_capacity(1024));
}

impl Solver<'_> {
    /// It also returns where the box has ended.
    pub(crate) fn run<R>(
        grid: &TileGrid,
        movers: Movers,
        rect: Rect,
        limits: Limits,
        has_ledges: bool,
        work: impl FnOnce(&mut Solver) -> R,
    ) -> (R, Rect) {
        OBSTACLES.with_borrow_mut(|obstacles| {
            let covered = Bounds { min: [f64::INFINITY; 2], max: [f64::NEG_INFINITY; 2] };
            let mut solver = Solver { rect, bends: Bends::new(), grid, movers, limits, has_ledges, obstacles, covered };
            (work(&mut solver), solver.rect)
        })
    }

    /// Moves in x and then in y, or with `is_swept` along the straight line until it meets something.
    /// It returns what stopped it on each axis.
    pub(crate) fn move_by(&mut self, shift: [f64; 2], footing: Footing, is_swept: bool) -> [Blocker; 2] {
        let target = self.rect.shifted(shift).min;
        let face = if shift[Y] > 0.0 { Face::Top } else { Face::Bottom };
        if is_swept && footing == Footing::Airborne && shift[X] != 0.0 && shift[Y] != 0.0 {
            if !self.fly(target) {
                return [None; 2];
            }
            if let Some(holder) = self.holder(face) {
                let footing = if face == Face::Top { Footing::Walking } else { footing };
                return [self.walk(target[X], footing).0, Some(holder)];
            }
        }
        let (x, is_grounded) = self.walk(target[X], footing);
        let ground = if is_grounded { self.snap_to_ground() } else { None };
        // The target stands, so what a slope has lifted counts toward a rise.
        let y = ground.or_else(|| (shift[Y] != 0.0).then(|| self.fall(face, target[Y]))?);
        [x, y]
    }

    /// Moves on one axis only, but for what the ground does to it.
    pub(crate) fn move_along(&mut self, axis: usize, target: f64, footing: Footing) -> Blocker {
        if axis == Y {
            return self.fall(if target > self.rect.min[Y] { Face::Top } else { Face::Bottom }, target);
        }
        let (blocker, is_grounded) = self.walk(target, footing);
        if is_grounded {
            self.snap_to_ground();
        }
        blocker
    }

    /// Goes along the straight line, and says whether something ended that early.
    fn fly(&mut self, target: [f64; 2]) -> bool {
        let start = self.rect.min;
        let slope = (target[Y] - start[Y]) / (target[X] - start[X]);
        while self.rect.min[X] != target[X] {
            let leg = self.leg(target);
            if leg[X] == self.rect.min[X] {
                return true;
            }
            self.cover(Rect { min: leg, ..self.rect }, 0.0);
            let x = self.slab_end(leg[X]);
            let y = if x == target[X] { target[Y] } else { start[Y] + slope * (x - start[X]) };
            if self.advance([x, y], |_| true).is_some() {
                return true;
            }
        }
        self.rect.min[Y] != target[Y]
    }

    fn put(&mut self, position: [f64; 2]) {
        /// A nearer bend adds nothing that shows, and a usual step then needs no more than fit in place.
        const LEAST: f64 = 0.125;
        let corner = std::mem::replace(&mut self.rect.min, position);
        let is_news = |last: &[f64; 2]| {
            let is_level = last[Y] == corner[Y] && corner[Y] == position[Y];
            !is_level && (last[X] - corner[X]).abs() + (last[Y] - corner[Y]).abs() > LEAST
        };
        if self.grid.marks.is_some() && self.bends.last().is_none_or(is_news) {
            self.bends.push(corner);
        }
    }
}

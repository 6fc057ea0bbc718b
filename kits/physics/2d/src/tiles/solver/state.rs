//! What the solver knows during one move.

use std::cell::RefCell;

use lockstride_engine::Entity;
use lockstride_levels::Tile;
use smallvec::SmallVec;

use crate::rect::{Bounds, Rect, X, Y};
use crate::tiles::shapes::Obstacle;
use crate::tiles::{Limits, TileGrid};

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
pub(crate) type Movers<'a> = &'a dyn Fn(Bounds, &mut dyn FnMut(Rect, Tile, Entity));

/// The corners of a way.
pub(crate) type Corners = SmallVec<[[f64; 2]; 16]>;

/// What stopped a move: a mover, or [`Entity::NONE`] for the level.
pub(crate) type Blocker = Option<Entity>;

pub(crate) struct ShapeSolver<'a> {
    pub(super) rect: Rect,
    /// They are noted only in a level with hazards or goals.
    pub(crate) corners: Corners,
    /// It gets every place that the box is put at.
    trace: Option<&'a dyn Fn([f64; 2])>,
    pub(super) grid: &'a TileGrid,
    pub(super) movers: Movers<'a>,
    pub(super) limits: Limits,
    pub(super) meets_one_way: bool,
    /// All that reaches into `covered`.
    pub(super) obstacles: &'a mut Vec<Obstacle>,
    pub(super) covered: Bounds,
}

thread_local! {
    /// Kept so that no move allocates. Nothing in it outlives a move.
    static OBSTACLES: RefCell<Vec<Obstacle>> = RefCell::new(Vec::with_capacity(1024));
}

impl ShapeSolver<'_> {
    /// It also returns where the box has ended.
    pub(crate) fn run<R>(
        grid: &TileGrid,
        movers: Movers,
        rect: Rect,
        limits: Limits,
        meets_one_way: bool,
        work: impl FnOnce(&mut ShapeSolver) -> R,
    ) -> (R, Rect) {
        Self::run_traced(grid, movers, None, rect, limits, meets_one_way, work)
    }

    pub(crate) fn run_traced<R>(
        grid: &TileGrid,
        movers: Movers,
        trace: Option<&dyn Fn([f64; 2])>,
        rect: Rect,
        limits: Limits,
        meets_one_way: bool,
        work: impl FnOnce(&mut ShapeSolver) -> R,
    ) -> (R, Rect) {
        OBSTACLES.with_borrow_mut(|obstacles| {
            let covered = Bounds { min: [f64::INFINITY; 2], max: [f64::NEG_INFINITY; 2] };
            let mut solver = ShapeSolver {
                rect,
                corners: Corners::new(),
                trace,
                grid,
                movers,
                limits,
                meets_one_way,
                obstacles,
                covered,
            };
            (work(&mut solver), solver.rect)
        })
    }

    pub(super) fn put(&mut self, position: [f64; 2]) {
        /// A nearer bend adds nothing that shows, and a usual step then needs no more than fit in place.
        const LEAST: f64 = 0.125;
        let corner = std::mem::replace(&mut self.rect.min, position);
        if let Some(trace) = self.trace {
            trace(position);
        }
        let is_news = |last: &[f64; 2]| {
            let is_level = last[Y] == corner[Y] && corner[Y] == position[Y];
            !is_level && (last[X] - corner[X]).abs() + (last[Y] - corner[Y]).abs() > LEAST
        };
        if self.grid.sensors.has_triggers() && self.corners.last().is_none_or(is_news) {
            self.corners.push(corner);
        }
    }
}

//! The broad phase: which obstacles a leg of a move can meet.

use lockstride_engine::Entity;
use lockstride_engine::math::{max, min};
use lockstride_levels::{Tile, Trapezoid};

use super::ShapeSolver;
use crate::rect::{Bounds, Rect, X, Y};
use crate::tiles::cells_of;
use crate::tiles::shapes::{Face, Obstacle, may_stop};

/// The longest leg within the level, in tiles.
const LEG: f64 = 1.0;
/// How far the side walls reach. Every sum with it is exact at a whole tile.
const ENDLESS: f64 = 1e12;
/// Enough to take in all that a box touches.
const MARGIN: f64 = 1e-6;

impl ShapeSolver<'_> {
    /// The end of the next leg toward a target. Outside the level there are no cells to gather, so it is longer there.
    pub(super) fn leg(&self, target: [f64; 2]) -> [f64; 2] {
        let from = self.rect.min;
        let delta = [X, Y].map(|axis| target[axis] - from[axis]);
        let longest = max(delta[X].abs(), delta[Y].abs());
        if longest <= LEG {
            return target;
        }
        let mut part = LEG / longest;
        for axis in [X, Y] {
            let extent = self.grid.extent(axis);
            let before = extent.start as f64 - self.rect.max(axis);
            let gap = max(before, from[axis] - extent.end as f64) - LEG;
            let approach = if before > 0.0 { delta[axis] } else { -delta[axis] };
            if gap > 0.0 {
                part = max(part, if approach > gap { gap / approach } else { 1.0 });
            }
        }
        if part == 1.0 { target } else { [X, Y].map(|axis| from[axis] + delta[axis] * part) }
    }

    /// Makes sure of all that is between the box and `end`, or within `headroom` above or below that.
    #[inline]
    pub(super) fn cover(&mut self, end: Rect, headroom: f64) {
        let Bounds { mut min, mut max } = Bounds::of(self.rect).including(end).grown(MARGIN);
        min[Y] -= headroom;
        max[Y] += headroom;
        if [X, Y].into_iter().any(|axis| min[axis] < self.covered.min[axis] || max[axis] > self.covered.max[axis]) {
            self.gather(cells_of(Bounds { min, max }));
        }
    }

    fn gather(&mut self, cells: [std::ops::Range<i64>; 2]) {
        let Self { grid, obstacles, meets_one_way, limits, .. } = self;
        self.covered =
            Bounds { min: [X, Y].map(|axis| cells[axis].start as f64), max: [X, Y].map(|axis| cells[axis].end as f64) };
        obstacles.clear();
        for cell in grid.within(&cells) {
            let (tile, shape) = grid.content(cell);
            if tile == Tile::Solid || *meets_one_way && grid.is_one_way(cell) {
                obstacles.push(Obstacle::new(&Trapezoid::whole(tile), cell));
            }
            for trapezoid in shape.iter().filter(|it| may_stop(it) && (*meets_one_way || it.tile == Tile::Solid)) {
                let obstacle = Obstacle::new(trapezoid, cell);
                let middle = obstacle.left.midpoint(obstacle.right);
                let is_covered = || grid.is_ladder_at([middle, obstacle.y_at(Face::Top, middle) - MARGIN]);
                if trapezoid.tile != Tile::Ladder || obstacle.top.slope.abs() <= limits.max_slope && !is_covered() {
                    obstacles.push(obstacle);
                }
            }
        }
        let level = grid.extent(X);
        let sides = [
            (cells[X].start < level.start, level.start as f64 - ENDLESS),
            (cells[X].end > level.end, level.end as f64),
        ];
        for (_, left) in sides.into_iter().filter(|(is_near, _)| *is_near && !grid.is_open()) {
            let wall = Rect { min: [left, -ENDLESS], size: [ENDLESS, 2.0 * ENDLESS] };
            obstacles.push(Obstacle::of_box(wall, Tile::Solid, Entity::NONE));
        }
        (self.movers)(self.covered, &mut |rect, tile, mover| obstacles.push(Obstacle::of_box(rect, tile, mover)));
    }

    /// How far a slab of a walk can take the box up or down: a step, and then along one trapezoid.
    pub(super) fn climb_within(&self, run: f64) -> f64 {
        self.limits.step_height + min(max(run.abs() * self.limits.max_slope, self.limits.step_height), 1.0)
    }
}

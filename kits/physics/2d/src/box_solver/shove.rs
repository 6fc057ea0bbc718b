//! A move along one axis, as far as the level and the movers that push allow.
//!
//! Every shift, also one out of a mover, goes through here, so that nothing can leave a body inside a tile.

use lockstride_engine::Entity;
use lockstride_levels::Tile;

use super::collider::Collider;
use super::heap::{self, HEAP, Shove, Shoves};
use crate::mover::{MoverStep, Near};
use crate::rect::{Bounds, Rect, SKIN, X, Y};
use crate::tiles::{Blocker, ShapeSolver, cell};

impl<const SHAPES: bool> Collider<'_, SHAPES> {
    /// Goes along with the mover that the body stood on, and says whether a wall was in the way.
    #[inline]
    pub(super) fn ride(&mut self, carrier: &MoverStep) -> bool {
        let [dx, dy] = carrier.delta();
        let wall = self.shove(X, self.rect.min[X] + dx, carrier.entity).is_some();
        self.way[0] = self.rect.min;
        self.shove(Y, self.rect.min[Y] + dy, carrier.entity);
        self.way[1] = self.rect.min;
        wall
    }

    /// The body's own move along one axis, as far as tiles and movers that push let it.
    #[inline(always)]
    pub(super) fn advance(&mut self, axis: usize, target: f64) -> Blocker {
        let start = self.rect;
        let tile = self.slide(axis, target).then_some(Entity::NONE);
        if self.near.is_empty() {
            return tile;
        }
        let Some((stop, pusher)) = self.first_pusher(start, axis, self.rect.min[axis], Entity::NONE) else {
            return tile;
        };
        // From the start again: on the way back, a plank that it had passed from below would hold it.
        self.rect = start;
        self.nudge(axis, stop);
        Some(pusher)
    }

    /// Moves the body for a mover. If a tile or another mover that pushes is in the way, it says which.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn shove(&mut self, axis: usize, target: f64, by: Entity) -> Blocker {
        let start = self.rect;
        // A shove in x also looks just under the feet, where a slope may lead down.
        let way = target - start.min[axis];
        if self.is_among_shapes(if axis == X { [way, 10.0 * SKIN] } else { [0.0, way] }) {
            return self.shove_among_shapes(axis, target, by);
        }
        self.cover(start.with(axis, target));
        let (stop, pusher) = self.first_pusher(start, axis, target, by).unzip();
        if self.nudge(axis, stop.unwrap_or(target)) { Some(Entity::NONE) } else { pusher }
    }

    /// A [`shove`](Self::shove) in a pass over the movers.
    #[inline(always)]
    pub(super) fn shove_in_turn(&mut self, shoves: &mut Shoves, axis: usize, target: f64, by: Entity) -> Blocker {
        if self.is_in_a_heap() { self.shove_in_heap(shoves, axis, target, by) } else { self.shove(axis, target, by) }
    }

    #[cold]
    fn shove_in_heap(&mut self, shoves: &mut Shoves, axis: usize, target: f64, by: Entity) -> Blocker {
        let shove = Shove { from: self.rect.min, axis, target, meets_one_way: self.meets_one_way };
        match shoves.futile {
            _ if self.rect.min[axis] == target => None,
            Some((futile, blocker)) if futile == shove && blocker != Some(by) => blocker,
            _ => {
                let blocker = self.shove(axis, target, by);
                shoves.made += 1;
                shoves.futile = (self.rect.min == shove.from).then_some((shove, blocker));
                blocker
            }
        }
    }

    #[inline(always)]
    fn slide(&mut self, axis: usize, target: f64) -> bool {
        self.scene.tiles.slide(&mut self.rect, axis, target, self.meets_one_way)
    }

    /// The same for a move that a mover causes, which seldom reaches another column or row.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn nudge(&mut self, axis: usize, target: f64) -> bool {
        let start = self.rect.min[axis];
        let size = self.rect.size[axis];
        if (cell(target) < cell(start)) | (cell(target + size - SKIN) > cell(start + size - SKIN)) {
            return self.slide_far(axis, target);
        }
        self.rect.min[axis] = target;
        false
    }

    #[inline(never)]
    fn slide_far(&mut self, axis: usize, target: f64) -> bool {
        self.slide(axis, target)
    }

    /// Moves the body on one axis for the mover `by`. A slope turns it aside, as it would the body's own move.
    #[inline(never)]
    pub(super) fn shove_among_shapes(&mut self, axis: usize, target: f64, by: Entity) -> Blocker {
        let footing = self.footing;
        self.with_solver(
            |mover| mover.pushes() && mover.entity != by,
            |solver| solver.move_along(axis, target, footing),
        )
    }

    pub(super) fn with_solver<R>(
        &mut self,
        is_in_the_way: impl Fn(&MoverStep) -> bool,
        work: impl FnOnce(&mut ShapeSolver) -> R,
    ) -> R {
        let scene = self.scene;
        let body = self.rect;
        let movers = |region: Bounds, show: &mut dyn FnMut(Rect, Tile, Entity)| {
            let mut near = Near::new();
            scene.near(region, &mut near);
            let movers =
                near.iter().map(|row| &scene.broad_phase.all()[*row as usize]).filter(|mover| is_in_the_way(mover));
            let mut show = |mover: &MoverStep, rect| {
                show(rect, if mover.is_one_way() { Tile::OneWay } else { Tile::Solid }, mover.entity);
            };
            if near.len() > HEAP {
                heap::obstacles(movers, body, show);
            } else {
                movers.for_each(|mover| show(mover, mover.now));
            }
        };
        let limits = self.settings.limits();
        let (result, end) = ShapeSolver::run(self.scene.tiles, &movers, self.rect, limits, self.meets_one_way, work);
        self.rect = end;
        self.cover(end);
        result
    }

    /// Where the first mover that pushes, other than `except`, stops a move along an axis, and which it is.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn first_pusher(&self, start: Rect, axis: usize, target: f64, except: Entity) -> Option<(f64, Entity)> {
        self.pushers().filter(|pusher| pusher.entity != except).fold(None, |first, pusher| {
            let target = first.map_or(target, |(stop, _)| stop);
            stop(start, axis, target, pusher.now).map(|stop| (stop, pusher.entity)).or(first)
        })
    }
}

/// Where a solid box stops a body on its way to `target` along an axis.
#[inline]
fn stop(start: Rect, axis: usize, target: f64, solid: Rect) -> Option<f64> {
    let is_in_line = !start.precedes(1 - axis, solid) && !solid.precedes(1 - axis, start);
    let is_forward = target > start.min[axis];
    let runs_in = if is_forward {
        start.precedes(axis, solid) && target + start.size[axis] > solid.min[axis]
    } else {
        solid.precedes(axis, start) && target < solid.max(axis) && target < start.min[axis]
    };
    (is_in_line && runs_in).then(|| start.flush_with(solid, axis, is_forward))
}

//! A body among a heap of movers, such as the takes from one spawn point.
//!
//! Each shove looks at every mover that is near, so a shove by each would cost the square of their number. In a heap, one
//! that is known to move nothing is not made again, and only so many others are.

use lockstride_engine::Entity;
use lockstride_engine::math::{max, min};

use super::collide::Collider;
use crate::mover::Mover;
use crate::rect::{Rect, X, Y};
use crate::tiles::Blocker;

/// More movers than this near a body are a heap. It is also the most shoves in one pass over them.
pub(super) const HEAP: usize = 64;

/// The most places in a tile at which a heap cuts its move among shapes.
const CUTS: f64 = 64.0;

/// The shoves of one pass over the movers.
#[derive(Default)]
pub(super) struct Shoves {
    made: usize,
    /// The last that moved nothing, and what was in its way.
    futile: Option<(Shove, Blocker)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Shove {
    from: [f64; 2],
    axis: usize,
    target: f64,
    has_ledges: bool,
}

impl Shoves {
    /// Whether the rest of the pass is left out.
    #[inline(always)]
    pub(super) fn are_spent(&self) -> bool {
        self.made >= HEAP
    }
}

/// Shows the movers of a heap to the solver for shapes. That cuts a move at each side of each, and looks at all for each
/// cut, so their sides are rounded outward. But none comes nearer than the nearest wall, where the body stops.
#[cold]
pub(super) fn obstacles<'a>(
    movers: impl Iterator<Item = &'a Mover> + Clone,
    body: Rect,
    mut show: impl FnMut(&Mover, Rect),
) {
    let movers = movers.filter(|mover| body.is_clear_of(mover.now));
    let is_wall = |mover: &Mover| !mover.is_one_way() && !body.precedes(Y, mover.now) && !mover.now.precedes(Y, body);
    let walls = movers.clone().filter(|mover| is_wall(mover)).map(|mover| mover.now);
    let ahead = walls.clone().filter(|wall| body.precedes(X, *wall)).map(|wall| wall.min[X]).fold(f64::MAX, min);
    let behind = walls.filter(|wall| wall.precedes(X, body)).map(|wall| wall.max(X)).fold(f64::MIN, max);
    for mover in movers {
        let rect = mover.now;
        let mut left = (rect.min[X] * CUTS).floor() / CUTS;
        let mut right = (rect.max(X) * CUTS).ceil() / CUTS;
        if is_wall(mover) && body.precedes(X, rect) {
            left = max(left, ahead);
        } else if is_wall(mover) {
            right = min(right, behind);
        }
        show(mover, Rect { min: [left, rect.min[Y]], size: [right - left, rect.size[Y]] });
    }
}

impl<const SHAPES: bool> Collider<'_, SHAPES> {
    /// A [`shove`](Self::shove) in a pass over the movers.
    #[inline(always)]
    pub(super) fn shove_in_turn(&mut self, shoves: &mut Shoves, axis: usize, target: f64, by: Entity) -> Blocker {
        if self.is_in_a_heap() { self.shove_in_heap(shoves, axis, target, by) } else { self.shove(axis, target, by) }
    }

    #[cold]
    fn shove_in_heap(&mut self, shoves: &mut Shoves, axis: usize, target: f64, by: Entity) -> Blocker {
        let shove = Shove { from: self.rect.min, axis, target, has_ledges: self.gait.has_ledges };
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

    /// As [`Scene::is_free`](super::collide::Scene::is_free), but in a heap it does not search through the ghosts.
    pub(super) fn has_room(&self, rect: Rect) -> bool {
        if !self.is_in_a_heap() {
            return self.scene.is_free(rect);
        }
        !self.scene.tiles.blocks(rect) && self.scene.traffic.pushers().all(|pusher| rect.is_clear_of(pusher.now))
    }
}

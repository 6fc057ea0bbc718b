//! The broad phase of queries. It is built when one asks, and kept until a box may have changed.

use std::sync::{PoisonError, RwLock};

use lockstride_engine::math::{max, min};
use lockstride_engine::{HANDLE, World};
use lockstride_physics_2d::mover;
use lockstride_physics_2d::rect::{Rect, X, Y};

use crate::columns::{FLAGS, KIND, POSITION, PROFILE};
use crate::profile::{Profiles, sizes};
use crate::touch::{BroadPhase, Corners, corners, union};

/// A way is searched in stretches of at least this length, in tiles.
const STRETCH: f64 = 4.0;
/// Well over the rounding of a point on a way, as far out as any may be. In tiles.
const MARGIN: f64 = 1e-3;

/// It gets the row and the box of each that is found, and answers the part of the move that is still of interest.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(usize, Rect) -> f64;

/// Queries take the world as shared, so each cache has a lock.
#[derive(Default)]
pub(crate) struct Boxes {
    bodies: RwLock<Filed>,
    movers: RwLock<Filed>,
}

#[derive(Default)]
struct Filed {
    /// Those of all that the boxes were read from.
    revisions: Option<[u64; 5]>,
    rects: Vec<Rect>,
    /// Of them all.
    bounds: Corners,
    broad_phase: BroadPhase,
}

/// Visits each body near the way of a box, once or more, up to the part `until` of its move.
pub(crate) fn search_bodies(world: &World, start: Rect, delta: [f64; 2], until: f64, visit: Visitor) {
    let table = &world[KIND];
    let revisions = [
        table.revision(HANDLE),
        table.revision(POSITION),
        table.revision(PROFILE),
        table.revision(FLAGS),
        world.resource::<Profiles>().revision,
    ];
    let cache = &world.resource::<Boxes>().bodies;
    refresh(cache, revisions, &table[POSITION], &mut sizes(world));
    cache.read().unwrap_or_else(PoisonError::into_inner).search(start, delta, until, visit);
}

/// The same for movers.
pub(crate) fn search_movers(world: &World, start: Rect, delta: [f64; 2], until: f64, visit: Visitor) {
    let table = &world[mover::KIND];
    let revisions = [table.revision(HANDLE), table.revision(mover::POSITION), table.revision(mover::SIZE), 0, 0];
    let cache = &world.resource::<Boxes>().movers;
    refresh(cache, revisions, &table[mover::POSITION], &mut table[mover::SIZE].iter().copied());
    cache.read().unwrap_or_else(PoisonError::into_inner).search(start, delta, until, visit);
}

fn refresh(
    cache: &RwLock<Filed>,
    revisions: [u64; 5],
    positions: &[[f64; 2]],
    sizes: &mut dyn Iterator<Item = [f64; 2]>,
) {
    if cache.read().unwrap_or_else(PoisonError::into_inner).revisions == Some(revisions) {
        return;
    }
    let filed = &mut *cache.write().unwrap_or_else(PoisonError::into_inner);
    // Another thread may have been first.
    if filed.revisions != Some(revisions) {
        filed.rects.clear();
        filed.rects.extend(positions.iter().zip(sizes).map(|(&min, size)| Rect { min, size }));
        let boxes = filed.rects.iter().map(|rect| corners(rect.min, rect.size));
        filed.bounds = boxes.clone().reduce(union).unwrap_or_default();
        filed.broad_phase.rebuild(boxes, filed.bounds);
        filed.revisions = Some(revisions);
    }
}

impl Filed {
    /// It goes stretch by stretch from the start, so its cost follows the length of the way up to a hit, not its area.
    fn search(&self, start: Rect, delta: [f64; 2], mut until: f64, visit: Visitor) {
        let [first, last] = self.clip(start, delta, until);
        let stretch = max(STRETCH, max(start.size[X], start.size[Y]));
        let count = max(((last - first) * max(delta[X].abs(), delta[Y].abs()) / stretch).ceil(), 1.0);
        // Among few boxes, a look at each is less work than one in each cell.
        let count = if count * stretch * stretch > self.rects.len() as f64 { 1 } else { count as u32 };

        let time = |step: u32| first + (last - first) * f64::from(step) / f64::from(count);
        let at = |t: f64| corners([X, Y].map(|axis| start.min[axis] + delta[axis] * t), start.size);
        for step in 0..count {
            if time(step) > until {
                return;
            }
            let [least, most] = union(at(time(step)), at(time(step + 1)));
            let region = [least.map(|side| side - MARGIN), most.map(|side| side + MARGIN)];
            self.broad_phase.search(region, |row| until = visit(row, self.rects[row]));
        }
    }

    /// The first and the last part of a move at which the box may be within the bounds.
    fn clip(&self, start: Rect, delta: [f64; 2], until: f64) -> [f64; 2] {
        let [least, most] = self.bounds;
        let mut first = 0.0;
        let mut last = until;
        for axis in [X, Y].into_iter().filter(|axis| delta[*axis] != 0.0) {
            let sides = [least[axis] - start.size[axis] - MARGIN, most[axis] + MARGIN];
            let [a, b] = sides.map(|side| (side - start.min[axis]) / delta[axis]);
            first = max(first, min(a, b));
            last = min(last, max(a, b));
        }
        [first, max(first, last)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_looks_at_no_more_boxes_in_a_larger_crowd() {
        let looks = |side: u32| {
            let positions = Vec::from_iter((0..side * side).map(|n| [n % side, n / side].map(|it| f64::from(3 * it))));
            let cache = RwLock::default();
            refresh(&cache, [0; _], &positions, &mut std::iter::repeat([1.0; 2]));
            let mut looks = 0;
            // As if it hit something 20 tiles on.
            cache.read().unwrap().search(Rect { min: [1.5; 2], size: [0.0; 2] }, [1e6; 2], 1.0, &mut |_, _| {
                looks += 1;
                2e-5
            });
            looks
        };
        for side in [40, 300] {
            assert!((6..30).contains(&looks(side)), "{} looks among {side} x {side}", looks(side));
        }
    }
}

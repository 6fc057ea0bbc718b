//! The broad phase of queries. It is built once several have asked, and kept until a box may have changed.

use lockstride_engine::math::{max, min};
use lockstride_engine::{HANDLE, World};
use lockstride_physics_2d::rect::{Rect, X, Y};
use lockstride_physics_2d::{BoxVisitor, mover};
use lockstride_spatial::cache::RevisionCache;

use crate::broad_phase::BroadPhase;
use crate::columns::{FLAGS, KIND, POSITION, PROFILE};
use crate::corners::{Corners, are_within, corners, union};
use crate::profile::{Profiles, sizes};

/// So many queries after a change look at every box. That costs about as much as to file them once.
const SCANS: u32 = 8;
/// A way is searched in stretches of at least this length, in tiles.
const STRETCH: f64 = 4.0;
/// Well over the rounding of a point on a way, as far out as any may be. In tiles.
const MARGIN: f64 = 1e-3;

/// Those of all that the boxes are read from.
type Revisions = [u64; 5];

#[derive(Default)]
pub(crate) struct QueryCaches {
    bodies: RevisionCache<Revisions, Filed>,
    movers: RevisionCache<Revisions, Filed>,
}

#[derive(Default)]
struct Filed {
    rects: Vec<Rect>,
    /// Of them all.
    bounds: Corners,
    broad_phase: BroadPhase,
}

/// Visits each body near the way of a box, once or more, up to the part `until` of its move.
pub(crate) fn search_bodies(world: &World, start: Rect, delta: [f64; 2], until: f64, visit: BoxVisitor) {
    let table = &world[KIND];
    let revisions = [
        table.revision(HANDLE),
        table.revision(POSITION),
        table.revision(PROFILE),
        table.revision(FLAGS),
        world.resource::<Profiles>().revision,
    ];
    let rects = table[POSITION].iter().zip(sizes(world)).map(|(&min, size)| Rect { min, size });
    search(&world.resource::<QueryCaches>().bodies, revisions, rects, start, delta, until, visit);
}

/// The same for movers.
pub(crate) fn search_movers(world: &World, start: Rect, delta: [f64; 2], until: f64, visit: BoxVisitor) {
    let table = &world[mover::KIND];
    let revisions = [table.revision(HANDLE), table.revision(mover::POSITION), table.revision(mover::SIZE), 0, 0];
    let rects = table[mover::POSITION].iter().zip(&table[mover::SIZE]).map(|(&min, &size)| Rect { min, size });
    search(&world.resource::<QueryCaches>().movers, revisions, rects, start, delta, until, visit);
}

fn search(
    cache: &RevisionCache<Revisions, Filed>,
    revisions: Revisions,
    mut rects: impl Iterator<Item = Rect>,
    start: Rect,
    delta: [f64; 2],
    until: f64,
    visit: BoxVisitor,
) {
    if cache.is_worth_building(revisions, SCANS) {
        return cache.with(
            revisions,
            |filed| filed.rebuild(&mut rects),
            |filed| filed.search(start, delta, until, visit),
        );
    }
    let region = passed(start, delta, [0.0, until]);
    for (row, rect) in rects.enumerate() {
        if are_within(corners(rect.min, rect.size), region, 0.0) {
            visit(row, rect);
        }
    }
}

/// Holds all that a box passes between two parts of its move.
fn passed(start: Rect, delta: [f64; 2], times: [f64; 2]) -> Corners {
    let [from, to] = times.map(|t| corners([X, Y].map(|axis| start.min[axis] + delta[axis] * t), start.size));
    let [least, most] = union(from, to);
    [least.map(|side| side - MARGIN), most.map(|side| side + MARGIN)]
}

impl Filed {
    fn rebuild(&mut self, rects: &mut dyn Iterator<Item = Rect>) {
        self.rects.clear();
        self.rects.extend(rects);
        let boxes = self.rects.iter().map(|rect| corners(rect.min, rect.size));
        self.bounds = boxes.clone().reduce(union).unwrap_or_default();
        self.broad_phase.rebuild(boxes, self.bounds);
    }

    /// It goes stretch by stretch from the start, so its cost follows the length of the way up to a hit, not its area.
    fn search(&self, start: Rect, delta: [f64; 2], mut until: f64, visit: BoxVisitor) {
        let [first, last] = self.clip(start, delta, until);
        let stretch = max(STRETCH, max(start.size[X], start.size[Y]));
        let count = max(((last - first) * max(delta[X].abs(), delta[Y].abs()) / stretch).ceil(), 1.0);
        // Among few boxes, a look at each is less work than one in each cell.
        let count = if count * stretch * stretch > self.rects.len() as f64 { 1 } else { count as u32 };

        let time = |step: u32| first + (last - first) * f64::from(step) / f64::from(count);
        for step in 0..count {
            if time(step) > until {
                return;
            }
            let region = passed(start, delta, [time(step), time(step + 1)]);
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
            let mut filed = Filed::default();
            filed.rebuild(&mut positions.into_iter().map(|min| Rect { min, size: [1.0; 2] }));
            let mut looks = 0;
            // As if it hit something 20 tiles on.
            filed.search(Rect { min: [1.5; 2], size: [0.0; 2] }, [1e6; 2], 1.0, &mut |_, _| {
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

//! The broad phase of a crowd of capsules of any size, which lie any way.
//!
//! It is a spatial hash with cubic cells of several sizes. Each capsule is filed in the finest whose side is no shorter than
//! the capsule, and so under eight cells at most.

use glam::DVec3;
use lockstride_engine::math;
use lockstride_spatial::hash::{Key, SpatialHash};

use super::query::MAX_REACH;
use super::{Contact, Hit, PlacedCapsule};

/// Each grid's cells are this many times as wide as the last one's.
const GROWTH: f64 = 4.0;

/// Capsules, and which of them are near a place.
#[derive(Default)]
pub struct CapsuleHash {
    capsules: Vec<PlacedCapsule>,
    /// The side of the finest cells.
    finest: f64,
    /// A bit for each grid that is in use.
    grids: u32,
    /// Around them all.
    bounds: [DVec3; 2],
    entries: Vec<(Key, Member)>,
    hash: SpatialHash<Member>,
}

#[derive(Clone, Copy, Default)]
struct Member {
    /// Of its cell, since a bucket has several.
    key: Key,
    index: u32,
}

/// A box of cells in one grid.
#[derive(Clone, Copy)]
struct Cells {
    grid: u32,
    first: [i64; 3],
    last: [i64; 3],
}

impl CapsuleHash {
    /// Replaces all that it holds. It allocates only to grow.
    pub fn rebuild(&mut self, capsules: &mut dyn Iterator<Item = PlacedCapsule>) {
        self.capsules.clear();
        self.capsules.extend(capsules);
        self.finest = f64::INFINITY;
        self.bounds = [DVec3::INFINITY, DVec3::NEG_INFINITY];
        for [min, max] in self.capsules.iter().map(PlacedCapsule::bounds) {
            // With some to spare, so that a crowd of one size is in one grid however it leans.
            self.finest = math::min(self.finest, math::max(1.5 * (max - min).max_element(), 0.01));
            self.bounds = [self.bounds[0].min(min), self.bounds[1].max(max)];
        }
        self.grids = 0;
        self.entries.clear();
        self.entries.reserve(8 * self.capsules.len());
        for (capsule, index) in self.capsules.iter().zip(0..) {
            let bounds @ [min, max] = capsule.bounds();
            let grid = (0..15).find(|grid| self.side(*grid) > (max - min).max_element()).unwrap_or(15);
            let cells = self.cells(grid, bounds);
            self.grids |= 1 << grid;
            cells.each(&mut |_, key| self.entries.push((key, Member { key, index })));
        }
        self.hash.reserve(8 * self.capsules.len());
        self.hash.rebuild(4 * self.capsules.len(), self.entries.iter().copied());
    }

    /// All of them, as they were given.
    pub fn capsules(&self) -> &[PlacedCapsule] {
        &self.capsules
    }

    /// Visits at least those that a capsule touches, each once. Of a cell that has more than `most` it takes only so many,
    /// and `pick` says which.
    pub fn near(&self, capsule: &PlacedCapsule, [most, pick]: [usize; 2], visit: &mut dyn FnMut(&PlacedCapsule)) {
        let bounds @ [min, max] = capsule.bounds();
        if self.grids().map(|grid| self.cells(grid, bounds).count()).sum::<f64>() > self.cells_worth_a_look() {
            return self.capsules.iter().for_each(visit);
        }
        for grid in self.grids() {
            let cells = self.cells(grid, bounds);
            cells.each(&mut |cell, key| {
                let members = self.hash.members(self.hash.bucket(key));
                let first = pick % (members.len().saturating_sub(most) + 1);
                for member in members[first..].iter().take(most).filter(|member| member.key == key) {
                    let other = &self.capsules[member.index as usize];
                    let [low, high] = other.bounds();
                    // Two boxes that overlap share one least corner, and only its cell reports them.
                    let shared = min.max(low);
                    if shared.cmple(max.min(high)).all() && self.cells(grid, [shared; 2]).first == cell {
                        visit(other);
                    }
                }
            });
        }
    }

    /// Adds the contact of each that reaches into a capsule.
    pub(crate) fn overlap(&self, capsule: &PlacedCapsule, contacts: &mut Vec<Contact>) {
        self.near(capsule, [usize::MAX, 0], &mut |other| contacts.extend(capsule.overlap(other)));
    }

    /// The first that a capsule runs into, but for those that it starts in. `direction` has length 1.
    pub(crate) fn cast(&self, capsule: &PlacedCapsule, direction: DVec3, reach: f64) -> Option<Hit> {
        let bounds @ [min, max] = capsule.bounds();
        let [enter, leave] = self.crossing(bounds, direction, math::min(reach, MAX_REACH))?;
        let mut nearest: Option<Hit> = None;
        let offer = |nearest: &mut Option<Hit>, other: &PlacedCapsule| {
            let is_nearer = |hit: &Hit| nearest.is_none_or(|it| (hit.distance, hit.entity) < (it.distance, it.entity));
            *nearest = capsule.cast(direction, reach, other).filter(is_nearer).or(*nearest);
        };
        let mut budget = self.cells_worth_a_look();
        for grid in self.grids() {
            let mut from = enter;
            let mut seen: Option<Cells> = None;
            while from <= nearest.map_or(leave, |hit| hit.distance) {
                let to = from + self.side(grid) / 2.0;
                let [start, end] = [from, to].map(|distance| direction * distance);
                let cells = self.cells(grid, [min + start.min(end), max + start.max(end)]);
                budget -= cells.count();
                if budget < 0.0 {
                    self.capsules.iter().for_each(|other| offer(&mut nearest, other));
                    return nearest;
                }
                cells.each(&mut |cell, key| {
                    let is_new = !seen.is_some_and(|seen| seen.contains(cell));
                    let members = if is_new { self.hash.members(self.hash.bucket(key)) } else { &[] };
                    for member in members.iter().filter(|member| member.key == key) {
                        offer(&mut nearest, &self.capsules[member.index as usize]);
                    }
                });
                seen = Some(cells);
                from = to;
            }
        }
        nearest
    }

    /// The distances between which a moving box touches the bounds of them all.
    fn crossing(&self, [min, max]: [DVec3; 2], direction: DVec3, reach: f64) -> Option<[f64; 2]> {
        let direction = direction.map(|part| if part.abs() < 1e-20 { 1e-20 } else { part });
        let low = (self.bounds[0] - max) / direction;
        let high = (self.bounds[1] - min) / direction;
        let enter = math::max(low.min(high).max_element(), 0.0);
        let leave = math::min(low.max(high).min_element(), reach);
        (enter <= leave).then_some([enter, leave])
    }

    /// With more cells than this to search, it is quicker to try every capsule.
    fn cells_worth_a_look(&self) -> f64 {
        (4 * self.capsules.len()) as f64
    }

    fn grids(&self) -> impl Iterator<Item = u32> {
        (0..u32::BITS - self.grids.leading_zeros()).filter(|grid| self.grids >> grid & 1 == 1)
    }

    fn side(&self, grid: u32) -> f64 {
        (0..grid).fold(self.finest, |side, _| side * GROWTH)
    }

    fn cells(&self, grid: u32, corners: [DVec3; 2]) -> Cells {
        let cells_per_metre = 1.0 / self.side(grid);
        // Positive, so that the cast rounds down.
        let [first, last] = corners.map(|corner| (corner * cells_per_metre + 1e10).to_array().map(|cell| cell as i64));
        Cells { grid, first, last }
    }
}

impl Cells {
    fn count(&self) -> f64 {
        (0..3).map(|axis| self.last[axis] as f64 - self.first[axis] as f64 + 1.0).product()
    }

    fn contains(&self, cell: [i64; 3]) -> bool {
        (0..3).all(|axis| (self.first[axis]..=self.last[axis]).contains(&cell[axis]))
    }

    fn each(&self, visit: &mut dyn FnMut([i64; 3], Key)) {
        let [xs, ys, zs] = [0, 1, 2].map(|axis| self.first[axis]..=self.last[axis]);
        for y in ys {
            for z in zs.clone() {
                let row = (y << 36).wrapping_add(z << 4) | i64::from(self.grid);
                xs.clone().for_each(|x| visit([x, y, z], Key::of([x, row])));
            }
        }
    }
}

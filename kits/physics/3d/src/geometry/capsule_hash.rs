//! The broad phase of a crowd of capsules of any size, which lie any way.
//!
//! It is a spatial hash with several grids of cubic cells, each twice as wide as the last. A capsule is filed in the finest
//! whose cells are no shorter than itself, and so under eight cells at most. Where a search would take more of a grid's cells
//! than that has capsules, it tries those instead.

use glam::DVec3;
use lockstride_engine::{Entity, math};
use lockstride_spatial::hash::{Key, SpatialHash};

use super::query::MAX_REACH;
use super::{Contact, Hit, PlacedCapsule};

/// The side of the finest cells, in metres. The coarsest are 1,024.
const FINEST: f64 = 1.0 / 32.0;
const GRIDS: usize = 16;

/// Capsules, and which of them are near a place.
#[derive(Default)]
pub struct CapsuleHash {
    capsules: Vec<PlacedCapsule>,
    /// The indexes of those in each grid.
    grids: [Vec<u32>; GRIDS],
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

type Visit<'a> = &'a mut dyn FnMut(&PlacedCapsule);

impl CapsuleHash {
    /// Replaces all that it holds. It allocates only to grow.
    pub fn rebuild(&mut self, capsules: &mut dyn Iterator<Item = PlacedCapsule>) {
        self.capsules.clear();
        self.capsules.extend(capsules);
        self.grids.iter_mut().for_each(Vec::clear);
        self.bounds = [DVec3::INFINITY, DVec3::NEG_INFINITY];
        self.entries.clear();
        self.entries.reserve(8 * self.capsules.len());
        for (capsule, index) in self.capsules.iter().zip(0..) {
            let bounds @ [min, max] = capsule.bounds();
            let grid = grid_of(capsule);
            self.bounds = [self.bounds[0].min(min), self.bounds[1].max(max)];
            self.grids[grid].push(index);
            Cubes::around(grid, bounds).each(&mut |_, key| self.entries.push((key, Member { key, index })));
        }
        self.hash.reserve(8 * self.capsules.len());
        self.hash.rebuild(4 * self.capsules.len(), self.entries.iter().copied());
    }

    /// Adds the contact of each that reaches into a capsule.
    pub(crate) fn overlap(&self, capsule: &PlacedCapsule, except: Entity, contacts: &mut Vec<Contact>) {
        let mut add = |other: &PlacedCapsule| contacts.extend(capsule.overlap(other).filter(|it| it.entity != except));
        (0..GRIDS).for_each(|grid| self.near(grid, capsule, &mut add));
    }

    /// The first that a capsule runs into, but for those that it starts in. `direction` has length 1.
    pub(crate) fn cast(&self, capsule: &PlacedCapsule, except: Entity, direction: DVec3, reach: f64) -> Option<Hit> {
        let bounds @ [min, max] = capsule.bounds();
        let [enter, leave] = self.crossing(bounds, direction, math::min(reach, MAX_REACH))?;
        let mut nearest: Option<Hit> = None;
        let offer = |nearest: &mut Option<Hit>, index: u32| {
            let is_nearer = |hit: &Hit| nearest.is_none_or(|it| (hit.distance, hit.entity) < (it.distance, it.entity));
            let hit = capsule.cast(direction, reach, &self.capsules[index as usize]);
            *nearest = hit.filter(|hit| hit.entity != except && is_nearer(hit)).or(*nearest);
        };
        for (grid, indexes) in self.grids.iter().enumerate().filter(|(_, indexes)| !indexes.is_empty()) {
            // A cast at a capsule costs several looks into a cell.
            let mut budget = 4.0 * indexes.len() as f64;
            let mut from = enter;
            let mut seen: Option<Cubes> = None;
            while from <= nearest.map_or(leave, |hit| hit.distance) {
                let to = from + side(grid) / 2.0;
                let [start, end] = [from, to].map(|distance| direction * distance);
                let cubes = Cubes::around(grid, [min + start.min(end), max + start.max(end)]);
                budget -= cubes.count();
                if budget < 0.0 {
                    indexes.iter().for_each(|index| offer(&mut nearest, *index));
                    break;
                }
                cubes.each(&mut |cell, key| {
                    let members = if seen.is_some_and(|seen| seen.contains(cell)) { &[] } else { self.members(key) };
                    members.iter().filter(|it| it.key == key).for_each(|member| offer(&mut nearest, member.index));
                });
                seen = Some(cubes);
                from = to;
            }
        }
        nearest
    }

    /// Visits those of a grid that a capsule may touch, each once.
    fn near(&self, grid: usize, capsule: &PlacedCapsule, visit: Visit) {
        let indexes = &self.grids[grid];
        if indexes.is_empty() {
            return;
        }
        let bounds @ [min, max] = capsule.bounds();
        let cubes = Cubes::around(grid, bounds);
        if cubes.count() > indexes.len() as f64 {
            return indexes.iter().for_each(|index| visit(&self.capsules[*index as usize]));
        }
        cubes.each(&mut |cell, key| {
            for member in self.members(key).iter().filter(|member| member.key == key) {
                let other = &self.capsules[member.index as usize];
                let [low, high] = other.bounds();
                // Two boxes that overlap share one least corner, and only its cell reports them.
                let shared = min.max(low);
                if shared.cmple(max.min(high)).all() && Cubes::around(grid, [shared; 2]).first == cell {
                    visit(other);
                }
            }
        });
    }

    fn members(&self, key: Key) -> &[Member] {
        self.hash.members(self.hash.bucket(key))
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
}

fn side(grid: usize) -> f64 {
    FINEST * f64::from(1 << grid)
}

fn grid_of(capsule: &PlacedCapsule) -> usize {
    let length = capsule.length();
    (0..GRIDS).find(|grid| side(*grid) >= length).unwrap_or(GRIDS - 1)
}

/// A box of cells in one grid.
#[derive(Clone, Copy)]
struct Cubes {
    grid: usize,
    first: [i64; 3],
    last: [i64; 3],
}

impl Cubes {
    fn around(grid: usize, corners: [DVec3; 2]) -> Self {
        let cells_per_metre = 1.0 / side(grid);
        // Positive, so that the cast rounds down.
        let [first, last] = corners.map(|corner| (corner * cells_per_metre + 1e10).to_array().map(|cell| cell as i64));
        Self { grid, first, last }
    }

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
                let row = (y << 36).wrapping_add(z << 4) | self.grid as i64;
                xs.clone().for_each(|x| visit([x, y, z], Key::of([x, row])));
            }
        }
    }
}

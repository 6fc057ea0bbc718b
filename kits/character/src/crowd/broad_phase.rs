//! The broad phase of a crowd: sweep and prune along x, in each of a grid of long beams.
//!
//! A move that is deflected ends in the ball whose diameter is the wish. So a character's bounds are its capsule at the middle of
//! its wish, grown by half of that. It has an entry in every beam that they reach into.

use glam::Vec3;
use lockstride_engine::math;

use super::member::{Member, SQUEEZE};

/// The width and the height of a beam, in the kit's radii.
const BEAM: [f64; 2] = [8.0, 64.0];
/// An entry that has found so many overlaps is in a heap.
const HEAP: usize = 4;
/// It then tries only so many of the rest, so that a heap costs no more than a crowd.
const SAMPLES: usize = 24;

#[derive(Default)]
pub(super) struct BroadPhase {
    bounds: Vec<Bounds>,
    entries: Vec<Entry>,
    pairs: Vec<[u32; 2]>,
    overlaps: Vec<[u32; 2]>,
    /// Where each row's part of `neighbours` starts, and where the last ends.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
}

struct Bounds {
    min: Vec3,
    max: Vec3,
    /// How far from the middle of its wish it can end.
    reach: f32,
}

/// From the top down: 32 bits each of its beam, its least x, its entity and its row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u128);

impl Entry {
    fn place(self) -> u64 {
        (self.0 >> 64) as u64
    }

    fn row(self) -> usize {
        self.0 as u32 as usize
    }
}

impl BroadPhase {
    /// `shove` is how far one may be moved that has no wish.
    pub(super) fn find(&mut self, members: &[Member], radius: f64, shove: f64) {
        self.bounds.clear();
        self.bounds.extend(members.iter().map(|member| Bounds::of(member, shove as f32)));
        let mut grid = Grid(BEAM.map(|side| (1.0 / (side * radius)) as f32));
        while !self.enter(members, grid) {
            grid = Grid(grid.0.map(|density| density / 2.0));
        }
        self.entries.sort_unstable();
        self.sweep(members, grid);
        self.link(members.len());
    }

    /// The rows that have neighbours, some more than once, in an order that does not depend on their numbers.
    pub(super) fn order(&self) -> impl Iterator<Item = u32> {
        self.pairs.as_flattened().iter().copied()
    }

    pub(super) fn neighbours(&self, row: u32) -> &[u32] {
        &self.neighbours[self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize]
    }

    /// The pairs that [overlap](Member::overlaps) before they move.
    pub(super) fn overlaps(&self) -> &[[u32; 2]] {
        &self.overlaps
    }

    /// It says no if the grid is too fine for so large or so fast a crowd.
    fn enter(&mut self, members: &[Member], grid: Grid) -> bool {
        let budget = 6 * members.len() + 1024;
        self.entries.clear();
        self.entries.reserve(budget);
        for (row, (bounds, member)) in self.bounds.iter().zip(members).enumerate() {
            let [first, last] = [bounds.min, bounds.max].map(|corner| grid.beam(corner));
            let tie = u128::from(member.entity.to_bits() as u32) << 32 | row as u128;
            for y in first[1]..=last[1] {
                for z in first[0]..=last[0] {
                    if self.entries.len() == budget {
                        return false;
                    }
                    self.entries.push(Entry(u128::from(place([z, y], bounds.min.x)) << 64 | tie));
                }
            }
        }
        true
    }

    fn sweep(&mut self, members: &[Member], grid: Grid) {
        for list in [&mut self.pairs, &mut self.overlaps] {
            list.clear();
            list.reserve(8 * members.len());
        }
        for (index, entry) in self.entries.iter().enumerate() {
            let mine = &self.bounds[entry.row()];
            let end = entry.place() & !0xffff_ffff | ordered(mine.max.x);
            let mut next = index + 1;
            let mut stride = 1;
            let heap = self.overlaps.len() + HEAP;
            while let Some(found) = self.entries.get(next).filter(|found| found.place() <= end) {
                next += stride;
                let theirs = &self.bounds[found.row()];
                let shared = mine.min.max(theirs.min);
                // Two boxes that overlap share one least corner, and only its beam reports them.
                if !shared.cmple(mine.max.min(theirs.max)).all() || (place(grid.beam(shared), 0.0) ^ end) >> 32 != 0 {
                    continue;
                }
                let [me, other] = [entry, found].map(|entry| &members[entry.row()]);
                let reach = me.radius + other.radius + mine.reach + theirs.reach;
                let halfway = me.feet + ((me.wish - other.wish) * 0.5).as_dvec3();
                if me.way_from(other, halfway).length_squared() > reach * reach {
                    continue;
                }
                let pair = [entry, found].map(|entry| entry.row() as u32);
                self.pairs.push(pair);
                if me.overlaps(other, me.way_from(other, me.feet)) {
                    self.overlaps.push(pair);
                    if self.overlaps.len() == heap {
                        stride += self.entries[index..].partition_point(|found| found.place() <= end) / SAMPLES;
                    }
                }
            }
        }
    }

    /// Files the pairs under both their rows, by a counting sort.
    fn link(&mut self, rows: usize) {
        self.starts.clear();
        self.starts.resize(rows + 1, 0);
        self.pairs.as_flattened().iter().for_each(|row| self.starts[*row as usize] += 1);
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.neighbours.clear();
        self.neighbours.reserve(2 * self.pairs.capacity());
        self.neighbours.resize(end as usize, 0);
        for &[first, second] in &self.pairs {
            for [row, other] in [[first, second], [second, first]] {
                self.starts[row as usize] -= 1;
                self.neighbours[self.starts[row as usize] as usize] = other;
            }
        }
    }
}

impl Bounds {
    #[inline]
    fn of(member: &Member, shove: f32) -> Self {
        let reach = math::max(member.wish.length() / 2.0, shove) + SQUEEZE * member.grain();
        let feet = member.feet.as_vec3() + member.wish * 0.5;
        let [low, high] = [member.radius, member.height - member.radius].map(|height| feet + member.up * height);
        // Far from the origin, an `f32` is coarse.
        let margin = feet.abs() * (2.0 * f32::EPSILON) + (member.radius + reach);
        Self { min: low.min(high) - margin, max: low.max(high) + margin, reach }
    }
}

/// The beams to a metre, along z and along y.
#[derive(Clone, Copy)]
struct Grid([f32; 2]);

impl Grid {
    /// The ground is most often near y = 0, so that is well inside a beam.
    #[inline(always)]
    fn beam(self, point: Vec3) -> [i32; 2] {
        // Positive, so that the cast rounds down.
        [point.z * self.0[0], point.y * self.0[1] + 0.4].map(|beam| (f64::from(beam) + 1e9) as i32)
    }
}

/// Beams that are very far apart share a key, which costs only time.
#[inline(always)]
fn place([z, y]: [i32; 2], x: f32) -> u64 {
    u64::from(y as u16) << 48 | u64::from(z as u16) << 32 | ordered(x)
}

/// Bits that are in the order of the numbers.
#[inline(always)]
fn ordered(number: f32) -> u64 {
    let bits = number.to_bits();
    u64::from(bits ^ ((bits as i32 >> 31) as u32 | 1 << 31))
}

//! The broad phase of a crowd: sweep and prune along x, in each of a grid of long beams.
//!
//! A move that is deflected ends in the ball whose diameter is the wish. So a character's bounds are its capsule at the
//! middle of its wish, grown by half of that. It has an entry in every beam that they reach into.

use glam::Vec3;

use super::member::{Member, Turn};

/// The width and the height of a beam, in the kit's radii.
const BEAM: [f64; 2] = [8.0, 64.0];
/// One in a heap tries about so many others, so that a heap costs no more than a crowd.
const SAMPLES: usize = 32;
/// It is in a heap if it has more to try, and overlaps so many of the first.
const HEAP: usize = 3;

#[derive(Default)]
pub(super) struct BroadPhase {
    bounds: Vec<Bounds>,
    entries: Vec<Entry>,
    swept: Vec<Swept>,
    /// Only the first `len` count.
    pairs: Vec<[u32; 2]>,
    len: usize,
    overlaps: Vec<[u32; 2]>,
    /// Where each member's part of `neighbours` starts, and where the last ends.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Bounds {
    min: Vec3,
    max: Vec3,
}

/// An entry with all that the sweep reads.
struct Swept {
    place: u64,
    min: Vec3,
    max: Vec3,
    row: u32,
    /// A bit for z and one for y, if its least corner is in this beam along that.
    firsts: u8,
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
    pub(super) fn find(&mut self, members: &[Member], radius: f64, may_shove: bool) {
        self.bounds.clear();
        self.bounds.extend(members.iter().map(Bounds::of));
        let mut grid = Grid(BEAM.map(|side| (1.0 / (side * radius)) as f32));
        while !self.enter(members, grid) {
            grid = Grid(grid.0.map(|density| density / 2.0));
        }
        self.entries.sort_unstable();
        self.sweep(members, grid);
        self.prune(members, may_shove);
        self.link(members.len());
    }

    /// The members that have neighbours, some more than once, in an order that does not depend on their numbers.
    pub(super) fn order(&self) -> impl Iterator<Item = u32> {
        self.pairs[..self.len].as_flattened().iter().copied()
    }

    /// At least the number of everybody's neighbours. It seldom grows.
    pub(super) fn room(&self) -> usize {
        2 * self.pairs.len()
    }

    pub(super) fn neighbours(&self, row: u32) -> &[u32] {
        &self.neighbours[self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize]
    }

    /// The pairs that [overlap](Member::overlaps) before they move.
    pub(super) fn overlaps(&self) -> &[[u32; 2]] {
        &self.overlaps
    }

    /// It says no if the grid is too fine for so large or so fast a crowd.
    #[inline(never)]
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

    /// Leaves the pairs whose boxes overlap. Which do is past any CPU's prediction, so each is written, and only some
    /// are counted.
    #[inline(never)]
    fn sweep(&mut self, members: &[Member], grid: Grid) {
        let Self { bounds, entries, swept, pairs, .. } = self;
        swept.clear();
        swept.reserve(entries.capacity());
        swept.extend(entries.iter().map(|entry| {
            let Bounds { min, max } = bounds[entry.row()];
            let [z, y] = grid.beam(min);
            let beam = entry.place() >> 32;
            let firsts = u8::from(z as u16 == beam as u16) | u8::from(y as u16 == (beam >> 16) as u16) << 1;
            Swept { place: entry.place(), min, max, row: entry.row() as u32, firsts }
        }));
        let mut len = 0;
        for (at, mine) in swept.iter().enumerate() {
            let rest = &swept[at + 1..];
            let end = mine.place & !0xffff_ffff | ordered(mine.max.x);
            let is_thronged = rest.get(SAMPLES).is_some_and(|theirs| theirs.place <= end);
            let stride = if is_thronged { stride(members, mine, rest, end) } else { 1 };
            let room = if is_thronged { rest.len() } else { SAMPLES };
            if pairs.len() < len + room {
                pairs.resize(2 * len + room + 6 * members.len(), [0; 2]);
            }
            let mut next = 0;
            while let Some(theirs) = rest.get(next).filter(|theirs| theirs.place <= end) {
                let is_level = (mine.min.y <= theirs.max.y) & (theirs.min.y <= mine.max.y);
                let is_abreast = (mine.min.z <= theirs.max.z) & (theirs.min.z <= mine.max.z);
                pairs[len] = [mine.row, theirs.row];
                // Two boxes that overlap share one least corner, and only its beam reports them.
                len += usize::from(is_level & is_abreast & (mine.firsts | theirs.firsts == 0b11));
                next += stride;
            }
        }
        self.len = len;
    }

    /// Keeps the pairs that can touch, unless both just stand.
    #[inline(never)]
    fn prune(&mut self, members: &[Member], may_shove: bool) {
        self.overlaps.clear();
        self.overlaps.reserve(4 * members.len());
        let mut len = 0;
        for at in 0..self.len {
            let pair = self.pairs[at];
            let [me, other] = pair.map(|row| &members[row as usize]);
            let overlaps = me.overlaps(other);
            if overlaps {
                self.overlaps.push(pair);
            }
            let reach = me.radius + other.radius + me.reach + other.reach;
            let halfway = me.feet + ((me.wish - other.wish) * 0.5).as_dvec3();
            let may_move = (me.turn == Turn::Due) | (other.turn == Turn::Due) | overlaps | may_shove;
            self.pairs[len] = pair;
            len += usize::from(may_move & (me.way_from(other, halfway).length_squared() <= reach * reach));
        }
        self.len = len;
    }

    /// Files the pairs under both their members, by a counting sort.
    #[inline(never)]
    fn link(&mut self, rows: usize) {
        self.starts.clear();
        self.starts.resize(rows + 1, 0);
        self.pairs[..self.len].as_flattened().iter().for_each(|row| self.starts[*row as usize] += 1);
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.neighbours.clear();
        self.neighbours.reserve(self.room());
        self.neighbours.resize(end as usize, 0);
        for &[first, second] in &self.pairs[..self.len] {
            for [row, other] in [[first, second], [second, first]] {
                self.starts[row as usize] -= 1;
                self.neighbours[self.starts[row as usize] as usize] = other;
            }
        }
    }
}

/// How many entries one goes on by, of the `rest` up to a place.
#[inline(never)]
fn stride(members: &[Member], mine: &Swept, rest: &[Swept], end: u64) -> usize {
    let overlaps = |theirs: &&Swept| members[mine.row as usize].overlaps(&members[theirs.row as usize]);
    let is_in_heap = rest[..SAMPLES].iter().filter(overlaps).count() >= HEAP;
    if is_in_heap { rest.partition_point(|theirs| theirs.place <= end) / SAMPLES } else { 1 }
}

impl Bounds {
    #[inline]
    fn of(member: &Member) -> Self {
        let feet = member.feet.as_vec3() + member.wish * 0.5;
        let [low, high] = [member.radius, member.height - member.radius].map(|height| feet + member.up * height);
        // Far from the origin, an `f32` is coarse.
        let margin = feet.abs() * (2.0 * f32::EPSILON) + (member.radius + member.reach);
        Self { min: low.min(high) - margin, max: low.max(high) + margin }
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

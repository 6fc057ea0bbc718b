//! The broad phase of touches, queries and crowds: a spatial hash with cells of several sizes.
//!
//! A box is filed once, under its top-left corner, among the smallest cells that are as large as it is. So a vast or a fast
//! one costs no more than another, and a search finds none twice.

use lockstride_engine::math::max;
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::hash::{Cells, Key, SpatialHash};

use crate::corners::{Corners, are_within};

/// The usual side of the smallest cells, in tiles. Those of each level are four times those of the last.
const CELL: f64 = 2.0;
/// The largest cells are wider than all the space that there is.
const LEVELS: usize = 20;

#[derive(Clone, Copy, Default)]
struct Member {
    bounds: Corners,
    /// Of its cell. Others share the bucket.
    key: Key,
    level: u32,
    index: u32,
}

#[derive(Default)]
pub(crate) struct BroadPhase {
    /// What `hash` is built from.
    members: Vec<Member>,
    /// It holds them whole, so that a search reads neighbouring memory.
    hash: SpatialHash<Member>,
    /// The longest side of a box at each level, or 0 if there is none.
    longest: [f64; LEVELS],
    /// A bit for each level that has a box.
    levels: u32,
    /// One over the side of the smallest cells.
    scale: f64,
}

impl BroadPhase {
    /// Files those of the boxes that reach into a region, outside of which nothing will be looked for.
    pub(crate) fn rebuild(&mut self, boxes: impl ExactSizeIterator<Item = Corners>, region: Corners) {
        self.reset(boxes.len(), CELL);
        // As if all were in the region, so that no later step allocates.
        self.hash.reserve(boxes.len());
        let buckets = 2 * boxes.len();
        for (index, bounds) in (0..).zip(boxes) {
            if are_within(bounds, region, 0.0) {
                self.add(bounds, index);
            }
        }
        self.hash.rebuild(buckets, self.members.iter().map(|member| (member.key, *member)));
    }

    /// Empties it for about so many boxes that are [inserted](Self::insert), and gives the smallest cells a side.
    pub(crate) fn clear(&mut self, count: usize, side: f64) {
        // Each may come twice, and a bucket that grows leaves its old slots unused.
        self.reset(2 * count, side);
        self.hash.rebuild(count, std::iter::empty());
        self.hash.reserve(8 * count);
    }

    #[inline]
    pub(crate) fn insert(&mut self, bounds: Corners, index: u32) {
        let member = self.add(bounds, index);
        self.hash.insert(member.key, member);
    }

    /// Visits the index of each box that reaches into a region, once.
    pub(crate) fn search(&self, region @ [least, most]: Corners, mut visit: impl FnMut(usize)) {
        let levels = &self.longest[..(u32::BITS - self.levels.leading_zeros()) as usize];
        for (level, longest) in levels.iter().enumerate().filter(|(_, longest)| **longest > 0.0) {
            let mut look = |member: &Member| {
                if member.level == level as u32 && are_within(member.bounds, region, 0.0) {
                    visit(member.index as usize);
                }
            };
            let cells =
                Cells { first: self.cell(least.map(|side| side - longest), level), last: self.cell(most, level) };
            if cells.count() > self.members.len() as i64 {
                self.members.iter().for_each(look);
                continue;
            }
            for key in cells.keys() {
                let bucket = self.hash.members(self.hash.bucket(key));
                bucket.iter().filter(|member| member.key == key).for_each(&mut look);
            }
        }
    }

    fn reset(&mut self, count: usize, side: f64) {
        self.members.clear();
        self.members.reserve(count);
        self.longest = [0.0; LEVELS];
        self.levels = 0;
        self.scale = 1.0 / side;
    }

    #[inline]
    fn add(&mut self, bounds @ [least, most]: Corners, index: u32) -> Member {
        let length = max(most[X] - least[X], most[Y] - least[Y]);
        let level =
            (0..LEVELS).find(|level| length * self.scale <= (1_i64 << (2 * level)) as f64).unwrap_or(LEVELS - 1);
        self.longest[level] = max(self.longest[level], length);
        self.levels |= 1 << level;
        let member = Member { bounds, key: Key::of(self.cell(least, level)), level: level as u32, index };
        self.members.push(member);
        member
    }

    /// It rounds down without `floor`, which is a call on the oldest x86-64.
    #[inline]
    fn cell(&self, point: [f64; 2], level: usize) -> [i64; 2] {
        point.map(|number| {
            let cells = number * self.scale;
            let whole = cells as i64;
            whole.saturating_sub((whole as f64 > cells).into()) >> (2 * level)
        })
    }
}

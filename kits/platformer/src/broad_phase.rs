//! The broad phase of touches and of queries: a spatial hash with cells of several sizes.
//!
//! A box is filed once, under its top-left corner, among the smallest cells that are as large as it is. So a vast or a fast
//! one costs no more than another, and a search finds none twice.

use lockstride_engine::math::max;
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::hash::{Cells, Key, SpatialHash};

use crate::corners::{Corners, are_within};

/// The side of the smallest cells, in tiles. Those of each level are four times those of the last.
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
}

impl BroadPhase {
    /// Files those of the boxes that reach into a region, outside of which nothing will be looked for.
    pub(crate) fn rebuild(&mut self, boxes: impl ExactSizeIterator<Item = Corners>, region: Corners) {
        self.members.clear();
        self.longest = [0.0; LEVELS];
        // As if all were in the region, so that no later step allocates.
        self.members.reserve(boxes.len());
        self.hash.reserve(boxes.len());
        let buckets = 2 * boxes.len();
        for (index, bounds @ [least, most]) in (0..).zip(boxes) {
            if are_within(bounds, region, 0.0) {
                let length = max(most[X] - least[X], most[Y] - least[Y]);
                let level = (0..LEVELS).find(|level| length <= side(*level)).unwrap_or(LEVELS - 1);
                self.longest[level] = max(self.longest[level], length);
                self.members.push(Member { bounds, key: Key::of(cell(least, level)), level: level as u32, index });
            }
        }
        self.hash.rebuild(buckets, self.members.iter().map(|member| (member.key, *member)));
    }

    /// Visits the index of each box that reaches into a region, once.
    pub(crate) fn search(&self, region @ [least, most]: Corners, mut visit: impl FnMut(usize)) {
        for (level, longest) in self.longest.iter().enumerate().filter(|(_, longest)| **longest > 0.0) {
            let mut look = |member: &Member| {
                if member.level == level as u32 && are_within(member.bounds, region, 0.0) {
                    visit(member.index as usize);
                }
            };
            let cells = Cells { first: cell(least.map(|side| side - longest), level), last: cell(most, level) };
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
}

fn side(level: usize) -> f64 {
    CELL * (1_u64 << (2 * level)) as f64
}

fn cell(point: [f64; 2], level: usize) -> [i64; 2] {
    point.map(|number| (number / side(level)).floor() as i64)
}

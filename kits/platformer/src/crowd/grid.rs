//! The crowd's broad phase. A box is filed in every cell that it reaches into, and can be found at once.

use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::hash::{Cells, Key, SpatialHash};

use crate::corners::Corners;

/// The side of a cell, in lengths of the usual box. Most boxes are then in one or two.
const CELL: f64 = 4.0;
/// A box that is in more cells is vast: it is kept in a list, and its search looks at all.
const MAX_CELLS: i64 = 256;
/// Room for so many entries is made for each box. A bucket that grows leaves its old ones unused.
const ENTRIES_EACH: usize = 16;

/// Rounding keeps the order of numbers, so boxes that overlap still do.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// The least corner, and the greatest one negated.
    sides: [f32; 4],
    index: u32,
}

#[derive(Default)]
pub(super) struct Grid {
    hash: SpatialHash<Entry>,
    vast: Vec<Entry>,
    /// One over the side of a cell.
    scale: f64,
}

impl Grid {
    /// Empties it, for so many boxes of about this length.
    pub(super) fn reset(&mut self, count: usize, length: f64) {
        self.hash.rebuild(count, std::iter::empty());
        self.hash.reserve(ENTRIES_EACH * count);
        self.vast.clear();
        self.vast.reserve(count);
        self.scale = 1.0 / (CELL * length);
    }

    #[inline]
    pub(super) fn insert(&mut self, bounds @ [least, most]: Corners, index: u32) {
        let entry = Entry { sides: [least[X], least[Y], -most[X], -most[Y]].map(|side| side as f32), index };
        if !each_cell(bounds, self.scale, |key| self.hash.insert(key, entry)) {
            self.vast.push(entry);
        }
    }

    /// Adds to `found` each box that may reach into a region, once or more.
    #[inline]
    pub(super) fn search(&self, region @ [least, most]: Corners, found: &mut Vec<u64>) {
        let limits = [most[X], most[Y], -least[X], -least[Y]].map(|side| side as f32);
        let mut look = |entry: &Entry| {
            if (0..4).fold(true, |all, side| all & (entry.sides[side] <= limits[side])) {
                found.push(entry.index.into());
            }
        };
        self.vast.iter().for_each(&mut look);
        if !each_cell(region, self.scale, |key| self.hash.members(self.hash.bucket(key)).iter().for_each(&mut look)) {
            self.hash.iter().for_each(look);
        }
    }
}

/// Visits the cells of a box, or says that it is vast.
#[inline(always)]
fn each_cell(bounds: Corners, scale: f64, mut visit: impl FnMut(Key)) -> bool {
    // Rounding toward zero is quicker than down. It only makes the cells there wider, as saturation does the outermost.
    let [first, last] = bounds.map(|corner| corner.map(|side| i64::from((side * scale) as i32)));
    if (Cells { first, last }).count() > MAX_CELLS {
        return false;
    }
    for row in first[Y]..last[Y] + 1 {
        for column in first[X]..last[X] + 1 {
            visit(Key::of([column, row]));
        }
    }
    true
}

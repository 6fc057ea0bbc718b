//! This step's movers, and a hashed grid that finds those near a body.

use fearless_simd::Simd;
use lockstride_engine::{Entity, math};
use smallvec::SmallVec;

use super::outline::{self, Outline, Probe};
use super::{ONE_WAY, PUSHES};
use crate::rect::{Bounds, Rect, X, Y};
use crate::tiles::cell;

/// The side of a cell, in tiles.
const CELL: f64 = 2.0;
/// That of the cells for movers that would be in too many small ones. Both sizes share the buckets.
const COARSE_CELL: f64 = 64.0;
/// A region of at most this size needs a look in just one cell: that of its top-left corner. In tiles.
const REACH: [f64; 2] = [1.25, 1.5];
/// A mover or a region over more cells than this is not worth the grid.
const MAX_CELLS: i64 = 64;

/// The members that a look takes in whatever the size of the bucket, so that it seldom has to branch on that.
const GLANCE: usize = 4;

/// A mover during one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub(crate) entity: Entity,
    pub(crate) sort: u8,
    pub(crate) now: Rect,
    /// During the step before.
    pub(crate) before: Rect,
}

impl Mover {
    #[inline]
    pub(crate) fn delta(&self) -> [f64; 2] {
        [X, Y].map(|axis| self.now.min[axis] - self.before.min[axis])
    }

    #[inline]
    pub(crate) fn pushes(&self) -> bool {
        self.sort == PUSHES
    }

    #[inline]
    pub(crate) fn is_one_way(&self) -> bool {
        self.sort == ONE_WAY
    }
}

/// Rows of the table, in order. One may be there twice.
pub(crate) type Near = SmallVec<[u32; 12]>;

/// The movers in row order. It is made anew in every step, so it is no state.
#[derive(Default)]
pub(crate) struct Traffic {
    /// Where each is now.
    places: Vec<[f64; 2]>,
    movers: Vec<Mover>,
    outlines: Vec<Outline>,
    /// The rows of those that push.
    pushers: Vec<u32>,
    /// Whether any is too large for the small cells.
    has_large: bool,
    /// The rows of those that are too large for the coarse ones too.
    huge: Vec<u32>,
    /// Where each bucket starts in `members`, and where the last ends.
    starts: Vec<u32>,
    members: Vec<u32>,
    /// Each bucket and row, before they are sorted into `members`.
    placed: Vec<[u32; 2]>,
}

impl Traffic {
    /// `mover` makes the one in a row, from its place.
    pub(super) fn replace(&mut self, places: impl Iterator<Item = [f64; 2]>, mover: impl Fn(usize, [f64; 2]) -> Mover) {
        // Each place is from another path, and only a short loop lets those cache misses overlap.
        self.places.clear();
        self.places.extend(places);
        self.movers.clear();
        self.movers.extend(self.places.iter().enumerate().map(|(row, place)| mover(row, *place)));
        let count = self.movers.len();
        self.outlines.clear();
        self.pushers.clear();
        self.has_large = false;
        self.huge.clear();
        self.members.clear();
        self.placed.clear();
        self.starts.clear();
        if count == 0 {
            return;
        }
        // Room for the worst, so that no later step allocates. Most of it is never touched.
        let most = (count * MAX_CELLS as usize).min(count * 8 + (1 << 16));
        self.members.reserve(most + GLANCE);
        self.placed.reserve(most);
        self.huge.reserve(count);
        self.pushers.reserve(count);
        self.starts.resize((4 * count).next_power_of_two() + 1, 0);

        for (row, mover) in (0..).zip(&self.movers) {
            let passed @ Bounds { min, max } = Bounds::of(mover.before).including(mover.now).grown(1e-6);
            self.outlines.push(Outline::new(mover, passed));
            if mover.pushes() {
                self.pushers.push(row);
            }
            let min = [min[X] - REACH[X], min[Y] - REACH[Y]];
            let small = cells(min, max, CELL);
            self.has_large |= small.is_none();
            let Some([[left, top], [right, bottom]]) = small.or_else(|| cells(min, max, COARSE_CELL)) else {
                self.huge.push(row);
                continue;
            };
            for y in top..bottom + 1 {
                for x in left..right + 1 {
                    let bucket = bucket([x, y], self.starts.len());
                    self.starts[bucket] += 1;
                    self.placed.push([bucket as u32, row]);
                }
            }
        }
        let mut sum = 0;
        for end in &mut self.starts {
            sum += *end;
            *end = sum;
        }
        self.members.resize(self.placed.len() + GLANCE, 0);
        for &[bucket, row] in self.placed.iter().rev() {
            self.starts[bucket as usize] -= 1;
            self.members[self.starts[bucket as usize] as usize] = row;
        }
    }

    #[inline]
    pub(crate) fn all(&self) -> &[Mover] {
        &self.movers
    }

    /// All those that push.
    pub(crate) fn pushers(&self) -> impl Iterator<Item = &Mover> {
        self.pushers.iter().map(|row| &self.movers[*row as usize])
    }

    /// The one bucket that holds every mover near a region, for [`may_meet`](Self::may_meet). It has no branch.
    #[inline(always)]
    pub(crate) fn bucket_of(&self, Bounds { min, max }: Bounds) -> u32 {
        let is_small = (max[X] - REACH[X] <= min[X]) & (max[Y] - REACH[Y] <= min[Y]) & !self.has_large;
        let bucket = bucket([cell(min[X] / CELL), cell(min[Y] / CELL)], self.starts.len());
        if is_small { bucket as u32 } else { u32::MAX }
    }

    /// Whether a mover may stop, carry or push a body that rides none and whose move stays in a region.
    #[inline(always)]
    pub(crate) fn may_meet<S: Simd>(&self, probe: Probe<S>, bucket: u32, region: impl Fn() -> Bounds) -> bool {
        let outline = |row: &u32| &self.outlines[*row as usize];
        // Those past the bucket's end are other movers, which the same test rules out.
        if let Some((rows, _)) = self.glance(bucket) {
            return probe.meets(rows.iter().map(outline));
        }
        let mut near = Near::new();
        self.search(region(), &mut near);
        probe.meets(near.iter().map(outline))
    }

    /// The movers that passed through a region in this step, or close by it.
    #[inline]
    pub(crate) fn near(&self, region: Bounds, near: &mut Near) {
        if self.movers.is_empty() {
            return;
        }
        let Some((rows, count)) = self.glance(self.bucket_of(region)) else { return self.search(region, near) };
        let limits = outline::limits(region);
        let mut found = [0; _];
        let mut len = 0;
        for (place, row) in rows.iter().enumerate() {
            found[len] = *row;
            len += usize::from((place < count) & self.outlines[*row as usize].reaches(limits));
        }
        *near = Near::from_buf_and_len(found, len);
    }

    /// The members from a bucket's start on and how many of them are its own, unless it has more.
    #[inline(always)]
    fn glance(&self, bucket: u32) -> Option<(&[u32; GLANCE], usize)> {
        let &[start, end] = self.starts.get(bucket as usize..)?.first_chunk()?;
        let count = (end - start) as usize;
        self.members[start as usize..].first_chunk().filter(|_| count <= GLANCE).map(|rows| (rows, count))
    }

    #[cold]
    fn search(&self, region: Bounds, near: &mut Near) {
        near.clear();
        self.visit(region, |row, is_touching| {
            near.push(row);
            near.truncate(near.len() - usize::from(!is_touching));
        });
        near.sort_unstable();
        near.dedup();
    }

    #[inline(always)]
    fn visit(&self, Bounds { min, max }: Bounds, mut visit: impl FnMut(u32, bool)) {
        let limits = outline::limits(Bounds { min, max });
        let mut look =
            |rows: &[u32]| rows.iter().for_each(|row| visit(*row, self.outlines[*row as usize].reaches(limits)));
        let in_cell = |cell| {
            let bucket = bucket(cell, self.starts.len());
            &self.members[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
        };
        let last = [X, Y].map(|axis| math::max(max[axis] - REACH[axis], min[axis]));
        for &side in if self.has_large { &[CELL, COARSE_CELL][..] } else { &[CELL] } {
            let Some([[left, top], [right, bottom]]) = cells(min, last, side) else {
                return (0..self.movers.len() as u32).for_each(|row| look(&[row]));
            };
            (top..bottom + 1).for_each(|y| (left..right + 1).for_each(|x| look(in_cell([x, y]))));
        }
        look(&self.huge);
    }
}

/// The first and last cells of a region, unless there are too many.
#[inline(always)]
fn cells(min: [f64; 2], max: [f64; 2], side: f64) -> Option<[[i64; 2]; 2]> {
    let [first, last] = [min, max].map(|corner| [cell(corner[X] / side), cell(corner[Y] / side)]);
    ((last[X] - first[X] + 1).saturating_mul(last[Y] - first[Y] + 1) <= MAX_CELLS).then_some([first, last])
}

/// `starts` is one more than a power of two. The top bits of a golden multiple keep the rows of cells far apart.
#[inline(always)]
fn bucket([x, y]: [i64; 2], starts: usize) -> usize {
    let mask = (starts - 2) as u32;
    let row = (y as u32).wrapping_mul(0x9e37_79b9) >> mask.leading_zeros();
    (row.wrapping_add(x as u32) & mask) as usize
}

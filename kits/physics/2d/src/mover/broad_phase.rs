//! The broad phase of movers: a spatial hash that finds those near a body.
//!
//! Each mover is filed in the cells that it passed through in this step, and in those up to [`REACH`] to the left and
//! above. So a usual body looks in just the cell of its corner.

use fearless_simd::Simd;
use lockstride_engine::math;
use lockstride_spatial::hash::{Cells, Key, SpatialHash};
use smallvec::SmallVec;

use super::motion::MoverStep;
use super::outline::{self, Outline, Probe};
use crate::rect::{Bounds, X, Y};
use crate::tiles::cell;

/// The side of a cell, in tiles.
const CELL: f64 = 2.0;
/// That of the cells for movers that would be in too many small ones. Both sizes share the buckets.
const COARSE_CELL: f64 = 64.0;
/// A region of at most this size needs a look in just one cell: that of its top-left corner. In tiles.
const REACH: [f64; 2] = [1.25, 1.5];
/// A mover or a region over more cells than this is not worth the grid.
const MAX_CELLS: i64 = 64;

/// Rows of the table, in order. One may be there twice.
pub(crate) type Near = SmallVec<[u32; 12]>;

/// The movers in row order. It is made anew in every step, so it is no state.
#[derive(Default)]
pub(crate) struct BroadPhase {
    /// Where each is now.
    places: Vec<[f64; 2]>,
    movers: Vec<MoverStep>,
    outlines: Vec<Outline>,
    /// The bits of each one's collision layer. It may be empty if none has any.
    layers: Vec<u64>,
    /// The rows of those that push.
    pushers: Vec<u32>,
    /// Whether any is too large for the small cells.
    has_large: bool,
    /// The rows of those that are too large for the coarse ones too.
    huge: Vec<u32>,
    /// The rows of the rest.
    hash: SpatialHash<u32>,
    /// What `hash` is built from.
    entries: Vec<(Key, u32)>,
}

impl BroadPhase {
    /// `mover` makes the one in a row, from its place.
    pub(super) fn replace(
        &mut self,
        places: impl Iterator<Item = [f64; 2]>,
        mover: impl Fn(usize, [f64; 2]) -> MoverStep,
    ) {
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
        self.entries.clear();
        // Room for the worst, so that no later step allocates. Most of it is never touched.
        let most = (count * MAX_CELLS as usize).min(count * 8 + (1 << 16));
        self.hash.reserve(most);
        self.entries.reserve(most);
        self.huge.reserve(count);
        self.pushers.reserve(count);

        for (row, mover) in (0..).zip(&self.movers) {
            let passed @ Bounds { min, max } = Bounds::of(mover.before).including(mover.now).grown(1e-6);
            self.outlines.push(Outline::new(mover, passed));
            if mover.pushes() {
                self.pushers.push(row);
            }
            let min = [min[X] - REACH[X], min[Y] - REACH[Y]];
            let small = cells(min, max, CELL);
            self.has_large |= small.is_none();
            match small.or_else(|| cells(min, max, COARSE_CELL)) {
                Some(cells) => cells.keys().for_each(|key| self.entries.push((key, row))),
                None => self.huge.push(row),
            }
        }
        self.hash.rebuild(4 * count, self.entries.iter().copied());
    }

    pub(super) fn replace_layers(&mut self, layers: &[u64]) {
        self.layers.clear();
        self.layers.extend(layers);
    }

    /// Whether the one in a row is in any of the layers with these bits.
    #[inline]
    pub(crate) fn is_in(&self, row: u32, layers: &[u64]) -> bool {
        self.layers.get(row as usize).is_some_and(|layer| *layer != 0 && layers.contains(layer))
    }

    #[inline]
    pub(crate) fn all(&self) -> &[MoverStep] {
        &self.movers
    }

    /// The rows of all those that push.
    pub(crate) fn pushers(&self) -> &[u32] {
        &self.pushers
    }

    /// The one bucket that holds every mover near a region, for [`may_meet`](Self::may_meet). It has no branch.
    /// For a region that needs several, it is no bucket.
    #[inline(always)]
    pub(crate) fn bucket_of(&self, Bounds { min, max }: Bounds) -> u32 {
        let is_small = (max[X] - REACH[X] <= min[X]) & (max[Y] - REACH[Y] <= min[Y]) & !self.has_large;
        let bucket = self.hash.bucket(Key::of([cell(min[X] / CELL), cell(min[Y] / CELL)]));
        if is_small { bucket as u32 } else { u32::MAX }
    }

    /// Whether a mover may stop, carry or push a body that rides none and whose move stays in a region.
    #[inline(always)]
    pub(crate) fn may_meet<S: Simd>(&self, probe: Probe<S>, bucket: u32, region: impl Fn() -> Bounds) -> bool {
        let outline = |row: &u32| &self.outlines[*row as usize];
        // Those past the bucket's end are other movers, which the same test rules out.
        if let Some((rows, _)) = self.hash.glance(bucket as usize) {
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
        let Some((rows, count)) = self.hash.glance(self.bucket_of(region) as usize) else {
            return self.search(region, near);
        };
        let limits = outline::limits(region);
        let mut found = [0; _];
        let mut len = 0;
        for (place, row) in rows.iter().enumerate() {
            found[len] = *row;
            len += usize::from((place < count) & self.outlines[*row as usize].reaches(limits));
        }
        *near = Near::from_buf_and_len(found, len);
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
        let last = [X, Y].map(|axis| math::max(max[axis] - REACH[axis], min[axis]));
        for &side in if self.has_large { &[CELL, COARSE_CELL][..] } else { &[CELL] } {
            let Some(cells) = cells(min, last, side) else {
                return (0..self.movers.len() as u32).for_each(|row| look(&[row]));
            };
            cells.keys().for_each(|key| look(self.hash.members(self.hash.bucket(key))));
        }
        look(&self.huge);
    }
}

/// The cells of a region, unless there are too many.
#[inline(always)]
fn cells(min: [f64; 2], max: [f64; 2], side: f64) -> Option<Cells> {
    let [first, last] = [min, max].map(|corner| [cell(corner[X] / side), cell(corner[Y] / side)]);
    Some(Cells { first, last }).filter(|cells| cells.count() <= MAX_CELLS)
}

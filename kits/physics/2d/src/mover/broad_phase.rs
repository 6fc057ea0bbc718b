//! The broad phase of movers: a spatial hash that finds those near a body.
//!
//! Each mover is filed in the cells that it passed through in this step, and in those up to [`REACH`] to the left and
//! above. So a usual body looks in just the cell of its corner.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, f32x4, prelude::*};
use lockstride_engine::math;
use lockstride_spatial::hash::{Cells, GLANCE, Key, SpatialHash};
use lockstride_spatial::lanes::{Lanes, TO_BITS, Wide, flag};
use lockstride_spatial::marks::ones;
use smallvec::SmallVec;

use super::motion::MoverStep;
use super::outline::{self, Outline, Probe};
use crate::rect::{Bounds, FAR, X, Y};
use crate::tiles::cell;

/// The side of a cell, in tiles.
const CELL: f64 = 2.0;
/// That of the cells for movers that would be in too many small ones. Both sizes share the buckets.
const COARSE_CELL: f64 = 64.0;
/// A region of at most this size needs a look in just one cell: that of its top-left corner. In tiles.
const REACH: [f64; 2] = [1.25, 1.5];
/// A mover or a region over more cells than this is not worth the grid.
const MAX_CELLS: i64 = 64;

/// From the number of a cell to that of the one under it. Its low bits spread the rows over any number of buckets.
const ROW: i64 = 0x9_e377;
/// In place of the number of a cell.
const SEVERAL: u64 = u64::MAX;

/// Rows of the table, in order.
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
                Some(cells) => each_key(cells, |key| self.entries.push((key, row))),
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

    /// The number of the one cell that has every mover near each region, for [`may_meet`](Self::may_meet). For a region
    /// that needs several, it is [`SEVERAL`].
    #[inline(always)]
    pub(crate) fn cells_of<S: Simd>(&self, min: [Wide<S>; 2], max: [Wide<S>; 2]) -> S::u64s {
        let (number, is_large) = self.number(min, max);
        number.0.to_bits() | flag(number.0.token(), is_large, SEVERAL)
    }

    /// The same number, in the low bits of a float, and whether it needs several.
    #[inline(always)]
    fn number<L: Lanes>(&self, min: [L; 2], max: [L; 2]) -> (L, L::Mask) {
        let zero = min[X].all(0.0);
        let reach = if self.has_large { [f64::NEG_INFINITY; 2] } else { REACH };
        let is_large = (max[X] - zero.all(reach[X])).above(min[X]) | (max[Y] - zero.all(reach[Y])).above(min[Y]);
        let column = (min[X] * zero.all(1.0 / CELL)).floor();
        let row = (min[Y] * zero.all(1.0 / CELL)).floor();
        let is_far = column.abs().at_least(row.abs()).above(zero.all(FAR as f64));
        (column + row * zero.all(ROW as f64) + zero.all(TO_BITS), is_large | is_far)
    }

    /// Whether a mover may stop, carry or push a body that rides none.
    #[inline(always)]
    pub(crate) fn may_meet<S: Simd>(&self, simd: S, probe: &Probe, cell: u64) -> bool {
        let outline = |row: &u32| &self.outlines[*row as usize];
        let bucket = self.hash.bucket(key([cell.cast_signed(), 0]));
        // Those past the bucket's end are other movers, which the same test rules out.
        if let Some((rows, _)) = self.hash.glance(bucket).filter(|_| cell != SEVERAL) {
            return probe.meets(simd, rows.iter().map(outline));
        }
        let mut near = Near::new();
        if cell == SEVERAL {
            self.search(probe.region(), &mut near);
        }
        probe.meets(simd, if cell == SEVERAL { &near } else { self.hash.members(bucket) }.iter().map(outline))
    }

    /// The movers that passed through a region in this step, or close by it.
    #[cfg_attr(not(target_family = "wasm"), inline)]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn near(&self, region: Bounds, near: &mut Near) {
        if self.movers.is_empty() {
            return;
        }
        let limits = outline::limits(region);
        match self.glance(region, |outline| outline.reaches(limits)) {
            Some((rows, hits)) => {
                near.clear();
                ones(hits.into()).for_each(|place| near.push(rows[place % GLANCE]));
            }
            None => self.search(region, near),
        }
    }

    /// The same movers and then [`MoverStep::NOWHERE`], and how many they are, in vector code. Nothing if they are more than
    /// [`GLANCE`].
    #[inline(always)]
    pub(crate) fn few_near<S: Simd>(&self, simd: S, region: Bounds) -> Option<([&MoverStep; GLANCE], usize)> {
        let limits = f32x4::simd_from(simd, outline::limits(region));
        let few = self.glance(
            region,
            #[inline(always)]
            |outline| outline.reaches_in(limits),
        );
        let searched;
        let (rows, mut hits) = if let Some(few) = few {
            few
        } else {
            searched = self.search_few(region)?;
            (&searched.0, searched.1)
        };
        let count = hits.count_ones() as usize;
        let mut movers = [&MoverStep::NOWHERE; GLANCE];
        for mover in &mut movers {
            let next = &self.movers[rows[hits.trailing_zeros() as usize % GLANCE] as usize];
            *mover = select_unpredictable(hits != 0, next, *mover);
            hits &= hits.wrapping_sub(1);
        }
        Some((movers, count))
    }

    /// The one short bucket that has all of a region's, if there is such a bucket, and a bit for each of them. It has no other
    /// branch.
    #[inline(always)]
    fn glance(&self, region: Bounds, reaches: impl Fn(&Outline) -> bool) -> Option<(&[u32; GLANCE], u32)> {
        let (number, is_large) = self.number(region.min, region.max);
        let bucket = self.hash.bucket(key([number.to_bits().cast_signed(), 0]));
        let (rows, count) = self.hash.glance(bucket).filter(|_| !is_large)?;
        let mut hits = 0;
        let mut last = u32::MAX;
        for (place, row) in rows.iter().enumerate() {
            // Two of its cells may share the bucket.
            hits |= u32::from((*row != last) & reaches(&self.outlines[*row as usize])) << place;
            last = *row;
        }
        Some((rows, hits & ((1 << count) - 1)))
    }

    #[cold]
    fn search_few(&self, region: Bounds) -> Option<([u32; GLANCE], u32)> {
        let mut near = Near::new();
        self.search(region, &mut near);
        let mut rows = [0; GLANCE];
        rows.get_mut(..near.len())?.copy_from_slice(&near);
        Some((rows, (1 << near.len()) - 1))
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
            each_key(cells, |key| look(self.hash.members(self.hash.bucket(key))));
        }
        look(&self.huge);
    }
}

/// It numbers the cells row by row, which vector code can do in floats.
#[inline(always)]
fn key([column, row]: [i64; 2]) -> Key {
    Key::of([column.wrapping_add(row.wrapping_mul(ROW)), 0])
}

#[inline(always)]
fn each_key(Cells { first, last }: Cells, mut visit: impl FnMut(Key)) {
    for row in first[Y]..last[Y] + 1 {
        for column in first[X]..last[X] + 1 {
            visit(key([column, row]));
        }
    }
}

/// The cells of a region, unless there are too many.
#[inline(always)]
fn cells(min: [f64; 2], max: [f64; 2], side: f64) -> Option<Cells> {
    let [first, last] = [min, max].map(|corner| [cell(corner[X] / side), cell(corner[Y] / side)]);
    Some(Cells { first, last }).filter(|cells| cells.count() <= MAX_CELLS)
}

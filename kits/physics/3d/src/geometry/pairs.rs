//! The landings of a batch of feet on the level. A lane is a pair of a foot and a triangle, so the vectors are full however
//! few triangles each foot meets.

use fearless_simd::{Simd, f32x4, f32x8, f64x4, mask32x8, prelude::*, u32x8};
use glam::DVec3;
use lockstride_spatial::layers::Layer;
use lockstride_spatial::marks::ones;

use super::feet::PackedFoot;
use super::landing::{Pack, lower};
use super::scratch::Scratch;
use super::{Feet, Geometry, LANDING_SLACK, Region, Tops};
use crate::batch::{BATCH, Batch, Points};
use crate::cell_grid::LoneTriangle;
use crate::wide::{Triangles, Vec3x8, bits, max, transposed};

/// The most pairs of one foot, which is what two vectors hold. More are mostly the triangles of something in its way.
const MAX_EACH: usize = 16;
/// More than any index of a pair. It is a power of two, so the remainder by it shows the compiler that for free.
const SLOTS: usize = 2 * BATCH * MAX_EACH;
/// With room for two vectors past the last.
const ROOM: usize = SLOTS + 16;

/// How many pairs ahead of the narrow phase their triangles are asked for.
const AHEAD: usize = BATCH;

pub(crate) struct Pairs {
    pub(crate) feet: Feet,
    pub(crate) tops: Tops,
    packed: Batch<PackedFoot>,
    origins: Batch<[f64; 4]>,
    /// The first pair of each foot.
    starts: Batch<u16>,
    len: usize,
    /// Of each pair: the index of its foot, and that of its triangle in the grid.
    owners: [u32; ROOM],
    triangles: [u32; ROOM],
    /// Minus infinity for a landing that does not count.
    ranks: [f32; ROOM],
    landings: [Pack; ROOM / 8],
}

impl Pairs {
    pub(crate) fn new() -> Box<Self> {
        Box::new(Self {
            feet: Feet::default(),
            tops: Tops::default(),
            packed: Default::default(),
            origins: Default::default(),
            starts: Default::default(),
            len: 0,
            owners: [0; ROOM],
            triangles: [0; ROOM],
            ranks: [0.0; ROOM],
            landings: [Pack::default(); ROOM / 8],
        })
    }

    /// Pairs the `active` feet with their triangles. It returns those that do not have too many.
    #[inline(always)]
    pub(crate) fn list<'a, S: Simd>(
        &mut self,
        simd: S,
        geometry: &Geometry,
        origins: &Points<f64>,
        active: u64,
        ignores: &dyn Fn(usize) -> &'a [Layer],
    ) -> u64 {
        let cells = &geometry.cells;
        self.feet.pack(simd, &mut self.packed);
        for (index, origin) in self.origins.iter_mut().enumerate() {
            *origin = origins.get::<DVec3>(index).extend(0.0).into();
        }

        let has_layers = !geometry.level.shape.layers.is_empty();
        let mut listed = 0;
        let mut len = 0;
        let mut asked = 0;
        for index in ones(active) {
            cells.prefetch_triangle(self.triangles[asked % SLOTS]);
            asked += usize::from(asked < len);
            let start = len;
            let is_whole = cells.search(
                simd,
                &self.packed[index % BATCH].query,
                #[inline(always)]
                |triangles, wanted| {
                    for (triangles, wanted) in triangles.as_chunks::<8>().0.iter().zip(wanted.to_le_bytes()) {
                        let kept =
                            u32x8::load_array(simd, *triangles).compress(mask32x8::from_bitmask(simd, wanted.into()));
                        kept.store_slice(&mut self.triangles[len % SLOTS..][..8]);
                        len += wanted.count_ones() as usize;
                    }
                    len - start <= MAX_EACH
                },
            );
            if has_layers && is_whole {
                len = start + drop_ignored(geometry, &mut self.triangles[start..len], ignores(index));
            }
            len = if is_whole { len } else { start };
            self.owners[start % SLOTS..][..MAX_EACH].fill(index as u32);
            self.starts[index % BATCH] = start as u16;
            listed |= u64::from(is_whole) << index;
        }

        // What fills the last vector is no foot's, but it must be sound.
        self.triangles[len..len + 8].fill(0);
        self.owners[len..len + MAX_EACH].fill(BATCH as u32);
        self.len = len;
        self.triangles[asked.min(len)..len.min(AHEAD)].iter().for_each(|triangle| cells.prefetch_triangle(*triangle));
        listed
    }

    /// The narrow phase of all the pairs.
    ///
    /// It asks for the `next` batch's cells a few at a time. All at once, they would be more than a CPU can wait for.
    #[inline(always)]
    pub(crate) fn lower<S: Simd>(&mut self, simd: S, geometry: &Geometry, next: &[u32]) {
        let rounds = self.len.div_ceil(8);
        let mut next = next.chunks(next.len().div_ceil(rounds.max(1)).max(1));
        let mut ahead = self.triangles[AHEAD.min(self.len)..self.len].chunks(8);
        let pairs = self.triangles.as_chunks::<8>().0.iter().zip(self.owners.as_chunks::<8>().0);
        let results = self.landings.iter_mut().zip(self.ranks.as_chunks_mut::<8>().0);
        for ((triangles, owners), (landings, ranks)) in pairs.zip(results).take(rounds) {
            ahead.next().unwrap_or_default().iter().for_each(|triangle| geometry.cells.prefetch_triangle(*triangle));
            next.next().unwrap_or_default().iter().for_each(|cell| geometry.cells.prefetch_cell(*cell));
            let mut quads = [[f32x4::splat(simd, 0.0); 8]; 6];
            for lane in 0..8 {
                let owner = owners[lane] as usize % BATCH;
                let foot = &self.packed[owner];
                let LoneTriangle { numbers: [first, second, third], anchor, .. } =
                    geometry.cells.triangle(triangles[lane]);
                let anchor = f64x4::load_array(simd, [anchor[0].into(), anchor[1].into(), anchor[2].into(), 0.0]);
                let (low, high) = (f64x4::load_array(simd, self.origins[owner]) - anchor).split();
                quads[0][lane] = f32x4::load_array(simd, *first);
                quads[1][lane] = f32x4::load_array(simd, *second);
                quads[2][lane] = f32x4::load_array(simd, *third);
                quads[3][lane] = simd.narrow_f64x2(low, high);
                quads[4][lane] = f32x4::load_array(simd, foot.target);
                quads[5][lane] = f32x4::load_array(simd, foot.bounds);
            }
            let [x, y, z, _] = transposed(quads[3]);
            let near = LoneTriangle::unpack([transposed(quads[0]), transposed(quads[1]), transposed(quads[2])])
                .from(Vec3x8 { x, y, z });
            let [x, z, radius, head] = transposed(quads[4]);
            let [reach, bottom, top, risen] = transposed(quads[5]);
            let is_gathered = near.may_reach([reach, bottom, top]);
            let is_met = may_meet(near, radius, risen, head);

            let under = near.from(Vec3x8 { x, y: f32x8::splat(simd, 0.0), z });
            let rank;
            (*landings, rank) = lower(under, radius, u8::MAX);
            let rank = under.min().y.simd_lt(head).select(rank, f32x8::splat(simd, f32::NEG_INFINITY));
            let rank = is_met.select(f32x8::splat(simd, f32::INFINITY), rank);
            *ranks = is_gathered.select(rank, f32x8::splat(simd, f32::NEG_INFINITY)).into();
        }
    }

    /// Finds the [`Tops`] of the `active`, and the materials there of those that are `grounded`.
    #[inline(always)]
    pub(crate) fn find_tops<S: Simd>(
        &mut self,
        simd: S,
        geometry: &Geometry,
        active: u64,
        grounded: u64,
        materials: &mut Batch<u8>,
    ) {
        let mut tied = [0; BATCH];
        for index in ones(active) {
            let start = usize::from(self.starts[index % BATCH]) % SLOTS;
            let low = self.ranks_of(simd, index, start);
            let high = self.ranks_of(simd, index, start + 8);
            let rank = max(low, high).reduce_max();
            self.tops.rank[index % BATCH] = rank;
            tied[index % BATCH] = u16::from_le_bytes([bits(low.simd_eq(rank)), bits(high.simd_eq(rank))]);
        }
        let shape = &*geometry.level.shape;
        for index in ones(active & grounded).map(|index| index % BATCH) {
            let mut pair = usize::from(self.starts[index]) + tied[index].trailing_zeros() as usize;
            if !tied[index].is_power_of_two() {
                match self.break_tie(geometry, index, tied[index]) {
                    Some(first) => pair = first,
                    None => self.tops.rank[index] = f32::NEG_INFINITY,
                }
            }
            let pair = pair % SLOTS;
            let triangle = geometry.cells.triangle(self.triangles[pair]);
            let (leaf, lane) = triangle.place();
            materials[index] = shape.materials.get(leaf as usize).map_or(0, |lanes| lanes[lane]);
            self.tops.set(index, &self.landings[pair / 8].get(pair % 8, triangle.normal(), pair));
        }
    }

    /// Those of eight pairs, or minus infinity for another foot's.
    #[inline(always)]
    fn ranks_of<S: Simd>(&self, simd: S, index: usize, first: usize) -> f32x8<S> {
        let is_own = u32x8::from_slice(simd, &self.owners[first..first + 8]).simd_eq(index as u32);
        is_own.select(f32x8::from_slice(simd, &self.ranks[first..first + 8]), f32x8::splat(simd, f32::NEG_INFINITY))
    }

    /// Of equal landings the solver takes the one that the BVH finds first. `tied` has a bit for each of the foot's pairs.
    #[inline(never)]
    fn break_tie(&self, geometry: &Geometry, index: usize, tied: u16) -> Option<usize> {
        if self.tops.rank[index] == f32::NEG_INFINITY {
            return None;
        }
        let pairs = ones(tied.into()).map(|ahead| usize::from(self.starts[index]) + ahead);
        let place = |pair: &usize| geometry.cells.triangle(self.triangles[*pair]).place();
        let first = pairs.clone().min_by_key(place)?;
        if pairs.clone().all(|pair| place(&pair).0 == place(&first).0) {
            return Some(first);
        }
        let [radius, bottom, top, _] = self.packed[index].bounds;
        let origin = DVec3::from_slice(&self.origins[index]);
        let shape = &geometry.level.shape;
        let corners = Region { origin, radius, bottom, top }.corners(origin - shape.center);
        Scratch::with(|Scratch { search, .. }| {
            let in_leaf = |leaf: &u32| pairs.clone().filter(|pair| place(pair).0 == *leaf).min_by_key(place);
            shape.bvh.touching(geometry.simd, corners, search).iter().find_map(in_leaf)
        })
    }
}

/// False only if a capsule that stands at the height `feet` and ends below `head` is well clear of a triangle's box or
/// of its plane. It is false if `feet` is NaN.
#[inline(always)]
fn may_meet<S: Simd>(triangles: Triangles<S>, radius: f32x8<S>, feet: f32x8<S>, head: f32x8<S>) -> mask32x8<S> {
    let Triangles { a, normal, .. } = triangles;
    let reach = radius + LANDING_SLACK;
    let offset = normal.dot(a);
    triangles.may_touch(reach, feet - LANDING_SLACK)
        & (normal.y * (feet + radius) - offset).simd_le(reach)
        & (normal.y * (head - radius) - offset).simd_ge(-reach)
}

/// Moves the triangles that are in none of the layers to the front, and returns their number.
#[inline(never)]
fn drop_ignored(geometry: &Geometry, triangles: &mut [u32], ignores: &[Layer]) -> usize {
    if ignores.is_empty() {
        return triangles.len();
    }
    let mut kept = 0;
    for index in 0..triangles.len() {
        let (leaf, lane) = geometry.cells.triangle(triangles[index]).place();
        triangles[kept] = triangles[index];
        kept += usize::from(!ignores.contains(&geometry.level.shape.layers[leaf as usize][lane]));
    }
    kept
}

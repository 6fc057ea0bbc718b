//! What the broad phase finds around a body.
//!
//! The BVHs give leaves, whose triangles are culled by their boxes and planes. Those that are left are packed into full
//! vectors, relative to the body, because the narrow phase goes over them several times in a substep.

use fearless_simd::{Level, Simd, dispatch, f32x8, mask32x8, prelude::*};
use lockstride_engine::Entity;

use super::{Filter, Instance, Instances, Region, View};
use crate::bvh::Search;
use crate::shape::Tag;
use crate::wide::{Triangles, bits, lanes};

/// The packs that there is room for from the start. Only a denser mesh than that ever allocates.
pub(super) const PACKS: usize = 128;

/// Eight triangles, and room for eight more that spill over while it is filled.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(super) struct Pack {
    pub(super) rows: [[[f32; 16]; 3]; 4],
}

pub(crate) struct Nearby {
    pub(super) simd: Level,
    pub(super) packs: Vec<Pack>,
    len: usize,
    /// Each instance that gave triangles, and where they end.
    owners: Vec<(Entity, usize)>,
    /// That of each triangle, up to the last whose instance has any.
    tags: Vec<Tag>,
    searches: [Search; 2],
}

impl Default for Nearby {
    fn default() -> Self {
        let packs = vec![Pack::default(); PACKS];
        let searches = [(); 2].map(|()| Search::with_room(8 * PACKS));
        Self {
            simd: lockstride_spatial::lanes::portable(),
            packs,
            len: 0,
            owners: Vec::with_capacity(PACKS),
            tags: Vec::with_capacity(8 * PACKS),
            searches,
        }
    }
}

impl Nearby {
    /// Takes the triangles that may reach into a region, in place of those it had.
    #[inline(always)]
    pub(crate) fn gather(&mut self, view: &View, region: &Region) {
        let geometry = view.geometry;
        self.simd = geometry.simd;
        self.len = 0;
        self.owners.clear();
        self.tags.clear();
        if let Filter::Platform(_, row) = view.filter {
            return self.add(view, &geometry.platforms.list()[row as usize], region);
        } else if view.filter.admits(Entity::NONE) {
            self.add(view, &geometry.level, region);
        }
        if !geometry.pieces.list().is_empty() {
            self.add_all(view, &geometry.pieces, region);
        }
        if !geometry.platforms.list().is_empty() {
            self.add_all(view, &geometry.platforms, region);
        }
    }

    fn add_all(&mut self, view: &View, instances: &Instances, region: &Region) {
        let mut search = std::mem::take(&mut self.searches[1]);
        let bvh = instances.bvh();
        let corners = view.world_corners(region);
        for index in bvh.touching(self.simd, corners, &mut search) {
            let instance = &instances.list()[*index as usize];
            if view.filter.admits(instance.entity) && !view.ignores_all_of(instance) {
                self.add(view, instance, region);
            }
        }
        self.searches[1] = search;
    }

    /// Whether they are all floors, no steeper than 60 degrees, whose planes pass under a height on the region's axis.
    pub(crate) fn are_floors_under(&self, height: f32) -> bool {
        dispatch!(self.simd, simd => {
            let mut others = 0;
            for (pack, used) in self.packs() {
                let Triangles { a, normal, .. } = Triangles::load(simd, &pack.rows);
                others |= used & !bits(normal.y.simd_ge(0.5) & normal.dot(a).simd_le(normal.y * height));
            }
            others == 0
        })
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Each pack, and a bit for each of its lanes that is in use.
    #[inline(always)]
    pub(super) fn packs(&self) -> impl Iterator<Item = (&Pack, u8)> {
        let used = |index: usize| (0xff_u32 >> 8_usize.saturating_sub(self.len - 8 * index)) as u8;
        self.packs[..self.len.div_ceil(8)].iter().enumerate().map(move |(index, pack)| (pack, used(index)))
    }

    #[inline]
    pub(super) fn owner(&self, triangle: usize) -> Entity {
        let place = self.owners.partition_point(|(_, end)| *end <= triangle);
        self.owners.get(place).map_or(Entity::NONE, |(entity, _)| *entity)
    }

    #[inline]
    pub(super) fn tag(&self, triangle: usize) -> Tag {
        self.tags.get(triangle).copied().unwrap_or_default()
    }

    #[inline(always)]
    fn add(&mut self, view: &View, instance: &Instance, region: &Region) {
        if view.is_level_with(instance) {
            self.add_as::<false>(view, instance, region)
        } else {
            self.add_as::<true>(view, instance, region)
        }
    }

    #[inline(never)]
    fn add_as<const IS_TILTED: bool>(&mut self, view: &View, instance: &Instance, region: &Region) {
        dispatch!(self.simd, simd => {
            let shape = &*instance.shape;
            let seen = view.see_as::<IS_TILTED>(instance);
            let origin = seen.to_local(region.origin);
            let has_tags = instance.has_tags();
            let prism = seen.prism(region, origin);
            let cylinder = [f32x8::splat(simd, region.radius), f32x8::splat(simd, region.bottom), f32x8::splat(simd, region.top)];
            for &index in shape.bvh.touching_within(simd, seen.corners(region, origin), prism.as_ref(), &mut self.searches[0]) {
                let leaf = &shape.leaves[index as usize];
                let counts = seen.lanes(index, leaf);
                let (triangles, _) = seen.triangles(simd, leaf, origin);
                let wanted = triangles.may_reach(cylinder) & mask32x8::from_bitmask(simd, counts.into());
                if wanted.any_true() {
                    let start = self.len;
                    self.len += append(&mut self.packs, start, triangles, wanted);
                    if has_tags {
                        append_tags(&mut self.tags, start, instance, index, bits(wanted));
                    }
                }
            }
        });
        self.owners.push((instance.entity, self.len));
    }
}

/// Returns how many it added.
#[inline(always)]
fn append<S: Simd>(packs: &mut Vec<Pack>, len: usize, triangles: Triangles<S>, wanted: mask32x8<S>) -> usize {
    if packs.len() < len / 8 + 2 {
        grow(packs);
    }
    let [pack, next, ..] = &mut packs[len / 8..] else { unreachable!("there is room for two packs") };
    let start = len % 8;
    let count = bits(wanted).count_ones() as usize;
    for (rows, points) in pack.rows.iter_mut().zip([triangles.a, triangles.b, triangles.c, triangles.normal]) {
        points.x.compress(wanted).store_slice(&mut rows[0][start..start + 8]);
        points.y.compress(wanted).store_slice(&mut rows[1][start..start + 8]);
        points.z.compress(wanted).store_slice(&mut rows[2][start..start + 8]);
    }
    if start + count > 8 {
        for (from, to) in pack.rows.as_flattened().iter().zip(next.rows.as_flattened_mut()) {
            to[..8].copy_from_slice(&from[8..]);
        }
    }
    count
}

/// Those of the wanted lanes of a leaf, after `len` triangles.
#[inline(never)]
fn append_tags(tags: &mut Vec<Tag>, len: usize, instance: &Instance, leaf: u32, wanted: u8) {
    tags.resize(len, Tag::default());
    tags.extend(lanes(wanted).map(|lane| instance.tag(leaf, lane)));
}

#[cold]
fn grow(packs: &mut Vec<Pack>) {
    packs.resize(2 * packs.len() + 2, Pack::default());
}

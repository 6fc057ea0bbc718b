//! What the broad phase finds around a body.
//!
//! The BVHs give leaves, whose triangles are culled by their boxes and planes. Those that are left are packed into full
//! vectors, relative to the body, because the narrow phase goes over them several times in a substep.

use fearless_simd::{Level, Simd, dispatch, mask32x8, prelude::*};
use glam::{DVec3, Vec3};
use lockstride_engine::Entity;

use super::{Geometry, Instance, Instances};
use crate::bvh::Search;
use crate::wide::{Triangles, bits, lanes};

/// The packs that there is room for from the start. Only a denser mesh than that ever allocates.
pub(super) const PACKS: usize = 128;

/// An upright cylinder, which looks the same to every instance however that is turned.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    /// What is gathered is relative to this point on the axis.
    pub(crate) origin: DVec3,
    pub(crate) radius: f32,
    pub(crate) bottom: f32,
    pub(crate) top: f32,
}

impl Region {
    /// The corners of the box around it, with its origin at `at`.
    #[inline(always)]
    pub(crate) fn corners(&self, at: DVec3) -> [Vec3; 2] {
        let low = Vec3::new(-self.radius, self.bottom, -self.radius);
        let high = Vec3::new(self.radius, self.top, self.radius);
        [(at + low.as_dvec3()).as_vec3(), (at + high.as_dvec3()).as_vec3()]
    }
}

/// Which instances count.
#[derive(Clone, Copy)]
pub(crate) enum Filter {
    /// All but these. The level always counts.
    Without([Entity; 2]),
    Only(Entity),
    /// The same for a platform whose row is known, which spares the search for it.
    Platform(Entity, u32),
}

impl Filter {
    pub(crate) const ALL: Self = Self::Without([Entity::NONE; 2]);

    #[inline(always)]
    pub(super) fn admits(self, entity: Entity) -> bool {
        match self {
            Self::Without(others) => entity == Entity::NONE || !others.contains(&entity),
            Self::Only(only) | Self::Platform(only, _) => entity == only,
        }
    }
}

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
    materials: Vec<u8>,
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
            materials: Vec::with_capacity(8 * PACKS),
            searches,
        }
    }
}

impl Nearby {
    /// Takes the triangles that may reach into a region, in place of those it had.
    #[inline(always)]
    pub(crate) fn gather(&mut self, geometry: &Geometry, region: &Region, filter: Filter) {
        self.simd = geometry.simd;
        self.len = 0;
        self.owners.clear();
        self.materials.clear();
        if let Filter::Platform(_, row) = filter {
            return self.add(&geometry.platforms.list()[row as usize], region);
        } else if filter.admits(Entity::NONE) {
            self.add(&geometry.level, region);
        }
        if !geometry.pieces.list().is_empty() {
            self.add_all(&geometry.pieces, region, filter);
        }
        if !geometry.platforms.list().is_empty() {
            self.add_all(&geometry.platforms, region, filter);
        }
    }

    fn add_all(&mut self, instances: &Instances, region: &Region, filter: Filter) {
        let mut search = std::mem::take(&mut self.searches[1]);
        let bvh = instances.bvh();
        let corners = region.corners(region.origin);
        for index in dispatch!(self.simd, simd => bvh.touching(simd, corners, &mut search)) {
            let instance = &instances.list()[*index as usize];
            if filter.admits(instance.entity) {
                self.add(instance, region);
            }
        }
        self.searches[1] = search;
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
    pub(super) fn material(&self, triangle: usize) -> u8 {
        self.materials.get(triangle).copied().unwrap_or(0)
    }

    #[inline(never)]
    fn add(&mut self, instance: &Instance, region: &Region) {
        dispatch!(self.simd, simd => {
            let shape = &*instance.shape;
            let origin = instance.pose.to_local(region.origin);
            let has_materials = instance.has_materials();
            for index in shape.bvh.touching(simd, region.corners(origin - shape.center), &mut self.searches[0]) {
                let leaf = &shape.leaves[*index as usize];
                let triangles = instance.pose.view(simd, leaf, origin);
                let wanted = may_reach(triangles, region) & mask32x8::from_bitmask(simd, leaf.used.into());
                if wanted.any_true() {
                    if has_materials {
                        append_materials(&mut self.materials, self.len, instance.materials(*index), bits(wanted));
                    }
                    self.len += append(&mut self.packs, self.len, triangles, wanted);
                }
            }
        });
        self.owners.push((instance.entity, self.len));
    }
}

/// Whether the region touches both a triangle's box and its plane.
#[inline(always)]
fn may_reach<S: Simd>(triangles: Triangles<S>, region: &Region) -> mask32x8<S> {
    let min = triangles.min();
    let max = triangles.max();
    let Triangles { a, normal, .. } = triangles;
    let middle = (region.top + region.bottom) / 2.0;
    let half = (region.top - region.bottom) / 2.0;
    (min.x.simd_le(region.radius) & max.x.simd_ge(-region.radius))
        & (min.z.simd_le(region.radius) & max.z.simd_ge(-region.radius))
        & (min.y.simd_le(region.top) & max.y.simd_ge(region.bottom))
        & (normal.dot(a) - normal.y * middle).abs().simd_le(normal.y * half + region.radius)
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
fn append_materials(materials: &mut Vec<u8>, len: usize, leaf: [u8; 8], wanted: u8) {
    materials.resize(len, 0);
    materials.extend(lanes(wanted).map(|lane| leaf[lane]));
}

#[cold]
fn grow(packs: &mut Vec<Pack>) {
    packs.resize(2 * packs.len() + 2, Pack::default());
}

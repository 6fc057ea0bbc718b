//! Ray casts and capsule casts: the time of impact of a point or a capsule that moves in a straight line.
//!
//! The broad phase sweeps a box through the BVHs, nearest leaf first. The narrow phase takes a leaf's eight triangles
//! at once: a ray by their planes and edges, and a capsule by conservative advancement. Each hit shortens the cast.

use fearless_simd::{Level, Simd, dispatch, f32x8, mask32x8, prelude::*};
use glam::{DVec3, Vec3};
use lockstride_engine::math;

use super::closest::ClosestPoints;
use super::{ContactPoint, Filter, Geometry, Hull, Instance, Region};
use crate::bvh::Sweep;
use crate::shape::Leaf;
use crate::wide::{Triangles, Vec3x8, bits, lanes, min};

/// A capsule may graze a triangle by this much, so that one can be cast along the floor it stands on. In metres.
const GRAZE: f32 = 2e-4;
/// A ray may miss an edge by this much and still hit, so that none slips through a seam.
const SEAM: f32 = 5e-5;
/// Each round at least halves the way to a triangle, even to one that is only grazed.
const MAX_ROUNDS: usize = 40;

#[derive(Clone, Copy)]
pub(crate) struct Cast {
    /// The point, or the capsule's feet.
    pub(crate) origin: DVec3,
    /// Of length 1.
    pub(crate) direction: DVec3,
    pub(crate) reach: f64,
    pub(crate) hull: Option<Hull>,
    pub(crate) filter: Filter,
}

#[derive(Clone, Copy)]
pub(crate) struct Impact {
    /// The time of impact, as a distance along the cast.
    pub(crate) distance: f64,
    /// Its point is relative to the origin at that distance.
    pub(crate) contact: ContactPoint,
}

impl Geometry {
    pub(crate) fn cast(&self, cast: &Cast) -> Option<Impact> {
        let mut nearest = None;
        self.each_on_the_way(cast, &mut |instance, reach| cast.against(self.simd, instance, reach, &mut nearest));
        nearest
    }

    /// `visit` gets the reach, and returns what is left of it.
    pub(super) fn each_on_the_way(&self, cast: &Cast, visit: &mut dyn FnMut(&Instance, f64) -> f64) {
        if let Filter::Platform(_, row) = cast.filter {
            visit(&self.platforms.list()[row as usize], cast.reach);
            return;
        }
        let mut reach = if cast.filter.admits(self.level.entity) { visit(&self.level, cast.reach) } else { cast.reach };
        for instances in [&self.pieces, &self.platforms].into_iter().filter(|some| !some.list().is_empty()) {
            let mut sweep = Sweep::new(instances.bvh(), cast.corners(cast.origin), cast.direction.as_vec3());
            while let Some((index, _)) = sweep.next(self.simd, reach as f32) {
                let instance = &instances.list()[index as usize];
                if cast.filter.admits(instance.entity) {
                    reach = visit(instance, reach);
                }
            }
        }
    }
}

impl Cast {
    /// Notes any impact on one instance within `reach`, and returns what is left of that.
    #[inline]
    pub(super) fn against(&self, simd: Level, instance: &Instance, reach: f64, nearest: &mut Option<Impact>) -> f64 {
        self.each_leaf(simd, instance, reach, &mut |index, origin, start, reach| {
            let leaf = &instance.shape.leaves[index as usize];
            let direction = self.direction.as_vec3();
            let left = (reach - start) as f32;
            let found = dispatch!(simd, simd => match self.hull {
                Some(hull) => capsule(instance.pose.view(simd, leaf, origin), leaf.used, hull, direction, left),
                None => ray(instance.pose.view(simd, leaf, origin), leaf.used, direction, left),
            });
            let Some((distance, lane, contact)) = found else { return reach };
            let distance = math::clamp(start + f64::from(distance), 0.0, reach);
            let material = instance.materials(index)[lane];
            *nearest =
                Some(Impact { distance, contact: ContactPoint { entity: instance.entity, material, ..contact } });
            distance
        })
    }

    /// Of the triangles that `count`, those that a ray meets from behind, less those that it meets from the front.
    pub(super) fn exits(&self, simd: Level, instance: &Instance, count: fn(&Leaf) -> u8) -> i64 {
        let mut exits = 0;
        let direction = self.direction.as_vec3();
        self.each_leaf(simd, instance, self.reach, &mut |index, origin, start, reach| {
            let leaf = &instance.shape.leaves[index as usize];
            let (met, along) = dispatch!(simd, simd => {
                let triangles = instance.pose.view(simd, leaf, origin);
                let along = bits(triangles.normal.dot(Vec3x8::splat(simd, direction)).simd_gt(0.0));
                (intersect(triangles, direction, (reach - start) as f32).1 & count(leaf), along ^ leaf.flipped)
            });
            exits += i64::from((met & along).count_ones()) - i64::from((met & !along).count_ones());
            reach
        });
        exits
    }

    fn corners(&self, at: DVec3) -> [Vec3; 2] {
        let (radius, top) = self.hull.map_or((0.0, 0.0), |hull| (hull.radius, hull.height()));
        Region { origin: at, radius, bottom: 0.0, top }.corners(at)
    }

    /// `visit` gets a leaf's index, a point of the way just before it in the instance's frame, the distance to there,
    /// and the reach. Starting from there, a long way costs no precision.
    fn each_leaf(
        &self,
        simd: Level,
        instance: &Instance,
        mut reach: f64,
        visit: &mut dyn FnMut(u32, DVec3, f64, f64) -> f64,
    ) -> f64 {
        let Instance { shape, pose, .. } = instance;
        let origin = pose.to_local(self.origin);
        let heading = pose.direction_to_local(self.direction);
        let mut sweep = Sweep::new(&shape.bvh, self.corners(origin - shape.center), heading.as_vec3());
        while let Some((index, start)) = sweep.next(simd, reach as f32) {
            // In 64ths of a metre, so that round numbers stay round.
            let start = ((start * 64.0) as u64).saturating_sub(1) as f64 / 64.0;
            reach = visit(index, origin + heading * start, start, reach);
        }
        reach
    }
}

/// The distance to the first of the triangles, its lane, and the contact.
#[inline(always)]
fn ray<S: Simd>(triangles: Triangles<S>, used: u8, direction: Vec3, reach: f32) -> Option<(f32, usize, ContactPoint)> {
    let (distance, met) = intersect(triangles, direction, reach);
    let lane = first(distance, met & used)?;
    let surface = triangles.normal.lane(lane);
    let normal = if surface.dot(direction) > 0.0 { -surface } else { surface };
    let contact =
        ContactPoint { point: Vec3::ZERO, normal, surface, depth: 0.0, entity: Default::default(), material: 0 };
    Some((distance[lane], lane, contact))
}

/// The distance to each plane, and a bit for each triangle that is met there.
#[inline(always)]
fn intersect<S: Simd>(triangles: Triangles<S>, direction: Vec3, reach: f32) -> (f32x8<S>, u8) {
    let way = Vec3x8::splat(triangles.a.x.simd, direction);
    let distance = triangles.normal.dot(triangles.a) / triangles.normal.dot(way);
    let Triangles { a, b, c, normal } = triangles.from(way * distance);
    let inside = min(min(inset(a, b, normal), inset(b, c, normal)), inset(c, a, normal));
    (distance, bits(inside.simd_ge(-SEAM) & distance.simd_ge(0.0) & distance.simd_le(reach)))
}

/// How far the origin is inside an edge.
#[inline(always)]
fn inset<S: Simd>(from: Vec3x8<S>, to: Vec3x8<S>, normal: Vec3x8<S>) -> f32x8<S> {
    let edge = to - from;
    from.cross(edge).dot(normal) / edge.dot(edge).sqrt()
}

/// The time of impact by conservative advancement, in each lane: the gap over the closing speed is a step of Newton's
/// method. The distance to a triangle is convex along a line, so no round overshoots.
#[inline(always)]
fn capsule<S: Simd>(
    triangles: Triangles<S>,
    used: u8,
    hull: Hull,
    direction: Vec3,
    reach: f32,
) -> Option<(f32, usize, ContactPoint)> {
    let simd = triangles.a.x.simd;
    let way = Vec3x8::splat(simd, direction);
    let mut travelled = f32x8::splat(simd, 0.0);
    let mut candidates = mask32x8::from_bitmask(simd, used.into());
    let mut round = 0;
    loop {
        let here = triangles.from(way * travelled);
        let closest = ClosestPoints::new(here, hull);
        let distance = closest.squared.sqrt();
        let gap = distance - (hull.radius - GRAZE);
        let closing = -closest.way.dot(way) / distance;
        let is_there = gap.simd_lt(GRAZE / 2.0);
        let next = travelled + gap / closing;
        candidates &= closing.simd_gt(1e-5) & (is_there | next.simd_le(reach)) | distance.simd_le(1e-5);
        round += 1;
        if round == MAX_ROUNDS || !(candidates & !is_there).any_true() {
            let lane = first(travelled, bits(candidates))?;
            let contact = closest.contact(&here, lane, Vec3::ZERO, hull);
            let back = math::clamp(contact.depth / closing[lane], 0.0, travelled[lane] + 0.01);
            let point = contact.point + direction * back;
            return Some((travelled[lane] - back, lane, ContactPoint { point, ..contact }));
        }
        travelled = (candidates & !is_there).select(next, travelled);
    }
}

#[inline(always)]
fn first<S: Simd>(distance: f32x8<S>, among: u8) -> Option<usize> {
    lanes(among).reduce(|best, lane| if distance[lane] < distance[best] { lane } else { best })
}

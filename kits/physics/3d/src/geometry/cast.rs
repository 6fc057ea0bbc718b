//! Ray casts and capsule casts: the time of impact of a point or a capsule that moves in a straight line.
//!
//! The broad phase sweeps a box through the BVHs, nearest leaf first. The narrow phase takes a leaf's eight triangles
//! at once: a ray by their planes and edges, and a capsule by conservative advancement. Each hit shortens the cast.

use fearless_simd::{Level, Simd, dispatch, f32x8, mask32x8, prelude::*};
use glam::{DVec3, Vec3};
use lockstride_engine::{Entity, math};

use super::closest::ClosestPoints;
use super::view::Seen;
use super::{ContactPoint, Filter, Hull, Instance, Region, View};
use crate::bvh::Sweep;
use crate::shape::{Leaf, Tag};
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
}

#[derive(Clone, Copy)]
pub(crate) struct Impact {
    /// The time of impact, as a distance along the cast.
    pub(crate) distance: f64,
    /// Its point is relative to the origin at that distance.
    pub(crate) contact: ContactPoint,
}

impl View<'_> {
    pub(crate) fn cast(&self, cast: &Cast) -> Option<Impact> {
        let mut nearest = None;
        self.each_on_the_way(cast, &mut |instance, reach| cast.against(self, instance, reach, &mut nearest));
        nearest
    }

    /// `visit` gets the reach, and returns what is left of it.
    pub(super) fn each_on_the_way(&self, cast: &Cast, visit: &mut dyn FnMut(&Instance, f64) -> f64) {
        let geometry = self.geometry;
        if let Filter::Platform(_, row) = self.filter {
            visit(&geometry.platforms.list()[row as usize], cast.reach);
            return;
        }
        let mut reach = if self.filter.admits(Entity::NONE) { visit(&geometry.level, cast.reach) } else { cast.reach };
        for instances in [&geometry.pieces, &geometry.platforms].into_iter().filter(|some| !some.list().is_empty()) {
            let heading = self.frame.world(cast.direction).as_vec3();
            let mut sweep = Sweep::new(instances.bvh(), self.world_corners(&cast.region()), heading);
            while let Some((index, _)) = sweep.next(geometry.simd, reach as f32) {
                let instance = &instances.list()[index as usize];
                if self.filter.admits(instance.entity) && !self.ignores_all_of(instance) {
                    reach = visit(instance, reach);
                }
            }
        }
    }
}

impl Cast {
    /// Notes any impact on one instance within `reach`, and returns what is left of that.
    #[inline]
    pub(super) fn against(&self, view: &View, instance: &Instance, reach: f64, nearest: &mut Option<Impact>) -> f64 {
        let simd = view.geometry.simd;
        let seen = view.see(instance);
        self.each_leaf(simd, &seen, reach, &mut |index, origin, start, reach| {
            let leaf = &instance.shape.leaves[index as usize];
            let counts = seen.lanes(index, leaf);
            let direction = self.direction.as_vec3();
            let left = (reach - start) as f32;
            let found = dispatch!(simd, simd => {
                let (triangles, _) = seen.triangles(simd, leaf, origin);
                match self.hull {
                    Some(hull) => capsule(triangles, counts, hull, direction, left),
                    None => ray(triangles, counts, direction, left),
                }
            });
            let Some((distance, lane, contact)) = found else { return reach };
            let distance = math::clamp(start + f64::from(distance), 0.0, reach);
            let contact = ContactPoint { entity: instance.entity, tag: instance.tag(index, lane), ..contact };
            *nearest = Some(Impact { distance, contact });
            distance
        })
    }

    /// Of the triangles that `count`, those that a ray meets from behind, less those that it meets from the front.
    pub(super) fn exits(&self, view: &View, instance: &Instance, count: fn(&Leaf) -> u8) -> i64 {
        let mut exits = 0;
        let simd = view.geometry.simd;
        let seen = view.see(instance);
        let direction = self.direction.as_vec3();
        self.each_leaf(simd, &seen, self.reach, &mut |index, origin, start, reach| {
            let leaf = &instance.shape.leaves[index as usize];
            let counts = seen.lanes(index, leaf) & count(leaf);
            let (met, along) = dispatch!(simd, simd => {
                let (triangles, flipped) = seen.triangles(simd, leaf, origin);
                let along = bits(triangles.normal.dot(Vec3x8::splat(simd, direction)).simd_gt(0.0));
                (intersect(triangles, direction, (reach - start) as f32).1 & counts, along ^ flipped)
            });
            exits += i64::from((met & along).count_ones()) - i64::from((met & !along).count_ones());
            reach
        });
        exits
    }

    /// Around it at its start.
    fn region(&self) -> Region {
        let (radius, top) = self.hull.map_or((0.0, 0.0), |hull| (hull.radius, hull.height()));
        Region { origin: self.origin, radius, bottom: 0.0, top }
    }

    /// `visit` gets a leaf's index, a point of the way just before it on the shape's axes, the distance to there,
    /// and the reach. Starting from there, a long way costs no precision.
    fn each_leaf(
        &self,
        simd: Level,
        seen: &Seen,
        mut reach: f64,
        visit: &mut dyn FnMut(u32, DVec3, f64, f64) -> f64,
    ) -> f64 {
        let origin = seen.to_local(self.origin);
        let heading = seen.direction_to_local(self.direction);
        let mut sweep = Sweep::new(&seen.instance.shape.bvh, seen.corners(&self.region(), origin), heading.as_vec3());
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
    let contact = ContactPoint {
        point: Vec3::ZERO,
        normal,
        surface,
        depth: 0.0,
        entity: Default::default(),
        tag: Tag::default(),
    };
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

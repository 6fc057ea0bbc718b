//! Moving a point or a capsule in a straight line until it meets a triangle.

use fearless_simd::{Simd, dispatch, prelude::*};
use glam::{DVec3, Vec3};
use lockstride_engine::math;

use super::gap::Gaps;
use super::{Filter, Geometry, Hull, Instance, Region, Touch};
use crate::eight::{Eight, Mask, Points, Triangles, bits, lanes, min};
use crate::shape::Sweep;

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
    pub(crate) distance: f64,
    /// Its point is relative to the origin at that distance.
    pub(crate) touch: Touch,
    /// Whether the triangle was met from behind, as from inside a solid.
    pub(crate) is_from_behind: bool,
}

impl Geometry {
    pub(crate) fn cast(&self, cast: &Cast) -> Option<Impact> {
        let mut nearest = None;
        if cast.filter.admits(self.level.entity) {
            self.cast_at(&self.level, cast, &mut nearest);
        }
        for instances in [&self.pieces, &self.platforms].into_iter().filter(|some| !some.list().is_empty()) {
            let mut sweep = Sweep::new(instances.tree(), cast.corners(cast.origin), cast.direction.as_vec3());
            while let Some((index, _)) = dispatch!(self.simd, simd => sweep.next(simd, cast.left(nearest) as f32)) {
                let instance = &instances.list()[index as usize];
                if cast.filter.admits(instance.entity) {
                    self.cast_at(instance, cast, &mut nearest);
                }
            }
        }
        nearest
    }

    #[inline(never)]
    fn cast_at(&self, instance: &Instance, cast: &Cast, nearest: &mut Option<Impact>) {
        let Instance { shape, pose, .. } = instance;
        let (origin, heading) = (pose.to_local(cast.origin), pose.direction_to_local(cast.direction));
        let mut sweep = Sweep::new(&shape.tree, cast.corners(origin - shape.center), heading.as_vec3());
        dispatch!(self.simd, simd => {
            while let Some((index, start)) = sweep.next(simd, cast.left(*nearest) as f32) {
                // From just before the leaf, so that a long way there costs no precision and round numbers stay round.
                let (leaf, start) = (&shape.leaves[index as usize], math::max(f64::from((start * 64.0) as u64 as f32) - 1.0, 0.0) / 64.0);
                let triangles = pose.view(simd, leaf, origin + heading * start);
                let (direction, reach) = (cast.direction.as_vec3(), (cast.left(*nearest) - start) as f32);
                let found = match cast.hull {
                    Some(hull) => capsule(triangles, leaf.used, hull, direction, reach),
                    None => ray(triangles, leaf.used, direction, reach),
                };
                if let Some((distance, lane, touch)) = found {
                    let distance = math::clamp(start + f64::from(distance), 0.0, cast.left(*nearest));
                    let is_from_behind = (touch.normal.dot(touch.surface) < 0.0) != (leaf.flipped >> lane & 1 == 1);
                    *nearest = Some(Impact { distance, touch: Touch { entity: instance.entity, ..touch }, is_from_behind });
                }
            }
        });
    }
}

impl Cast {
    fn corners(&self, at: DVec3) -> [Vec3; 2] {
        let (radius, top) = self.hull.map_or((0.0, 0.0), |hull| (hull.radius, hull.height()));
        Region { origin: at, radius, bottom: 0.0, top }.corners(at)
    }

    #[inline(always)]
    fn left(&self, nearest: Option<Impact>) -> f64 {
        nearest.map_or(self.reach, |impact| impact.distance)
    }
}

/// The distance to the first of the triangles, its lane and the contact.
#[inline(always)]
fn ray<S: Simd>(triangles: Triangles<S>, used: u8, direction: Vec3, reach: f32) -> Option<(f32, usize, Touch)> {
    let way = Points::splat(triangles.a.x.simd, direction);
    let distance = triangles.normal.dot(triangles.a) / triangles.normal.dot(way);
    let Triangles { a, b, c, normal } = triangles.from(way * distance);
    let inside = min(min(inset(a, b, normal), inset(b, c, normal)), inset(c, a, normal));
    let met = used & bits(inside.simd_ge(-SEAM) & distance.simd_ge(0.0) & distance.simd_le(reach));
    let lane = first(distance, met)?;
    let surface = normal.lane(lane);
    let normal = if surface.dot(direction) > 0.0 { -surface } else { surface };
    Some((distance[lane], lane, Touch { point: Vec3::ZERO, normal, surface, depth: 0.0, entity: Default::default() }))
}

/// How far the origin is inside an edge.
#[inline(always)]
fn inset<S: Simd>(from: Points<S>, to: Points<S>, normal: Points<S>) -> Eight<S> {
    let edge = to - from;
    from.cross(edge).dot(normal) / edge.dot(edge).sqrt()
}

/// Newton's method in each lane. The distance to a triangle is convex along a line, so no round overshoots.
#[inline(always)]
fn capsule<S: Simd>(
    triangles: Triangles<S>,
    used: u8,
    hull: Hull,
    direction: Vec3,
    reach: f32,
) -> Option<(f32, usize, Touch)> {
    let simd = triangles.a.x.simd;
    let (way, mut travelled) = (Points::splat(simd, direction), Eight::splat(simd, 0.0));
    let (mut candidates, mut round) = (Mask::from_bitmask(simd, used.into()), 0);
    loop {
        let here = triangles.from(way * travelled);
        let gaps = Gaps::new(here, hull);
        let distance = gaps.squared.sqrt();
        let (gap, closing) = (distance - (hull.radius - GRAZE), -gaps.way.dot(way) / distance);
        let (is_there, next) = (gap.simd_lt(GRAZE / 2.0), travelled + gap / closing);
        candidates &= closing.simd_gt(1e-5) & (is_there | next.simd_le(reach)) | distance.simd_le(1e-5);
        round += 1;
        if round == MAX_ROUNDS || !(candidates & !is_there).any_true() {
            let lane = first(travelled, bits(candidates))?;
            let touch = gaps.touch(&here, lane, Vec3::ZERO, hull);
            let back = math::clamp(touch.depth / closing[lane], 0.0, travelled[lane] + 0.01);
            return Some((travelled[lane] - back, lane, Touch { point: touch.point + direction * back, ..touch }));
        }
        travelled = (candidates & !is_there).select(next, travelled);
    }
}

#[inline(always)]
fn first<S: Simd>(distance: Eight<S>, among: u8) -> Option<usize> {
    lanes(among).reduce(|best, lane| if distance[lane] < distance[best] { lane } else { best })
}

//! The narrow phase of an overlap: the closest points of an upright capsule's axis and eight triangles at a time.
//!
//! They lie on one of a triangle's three edges, or on its face. All four are computed in every lane and the nearest is
//! selected, so nothing branches. A distance below the radius is a contact.

use fearless_simd::{Simd, dispatch, f32x8, prelude::*};
use glam::Vec3;
use lockstride_engine::{Entity, math};

use super::Nearby;
use crate::shape::Tag;
use crate::wide::{Triangles, Vec3x8, bits, clamp, lanes, max, min};

/// An upright capsule, with its feet at the origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull {
    /// Also the height at which the axis starts.
    pub(crate) radius: f32,
    /// The height at which the axis ends.
    pub(crate) neck: f32,
}

impl Hull {
    pub(crate) fn new(radius: f32, height: f32) -> Self {
        Self { radius, neck: math::max(height - radius, radius) }
    }

    #[inline]
    pub(crate) fn height(self) -> f32 {
        self.neck + self.radius
    }
}

/// A triangle that reaches into a capsule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactPoint {
    /// The triangle's point nearest to the axis.
    pub(crate) point: Vec3,
    /// From there toward the axis.
    pub(crate) normal: Vec3,
    pub(crate) surface: Vec3,
    /// The radius, if the triangle cuts the axis.
    pub(crate) depth: f32,
    pub(crate) entity: Entity,
    pub(crate) tag: Tag,
}

pub(super) struct ClosestPoints<S: Simd> {
    /// From each triangle to the axis.
    pub(super) way: Vec3x8<S>,
    pub(super) squared: f32x8<S>,
    /// The height at which that way meets the axis.
    pub(super) height: f32x8<S>,
}

impl<S: Simd> ClosestPoints<S> {
    #[inline(always)]
    pub(super) fn new(triangles: Triangles<S>, hull: Hull) -> Self {
        let Triangles { a, b, c, normal } = triangles;
        let edges = Self::of_edge(a, b, hull).or_nearer(Self::of_edge(b, c, hull)).or_nearer(Self::of_edge(c, a, hull));

        // The point of the axis that is nearest to the plane. Beside an upright face, its edges are just as near.
        let offset = normal.dot(a);
        let height = clamp(offset / normal.y, hull.radius, hull.neck);
        let distance = normal.y * height - offset;
        let on_axis = Vec3x8 { y: height, ..Vec3x8::splat(height.simd, Vec3::ZERO) };
        let a = a - on_axis;
        let b = b - on_axis;
        let c = c - on_axis;
        let inside = min(min(a.cross(b - a).dot(normal), b.cross(c - b).dot(normal)), c.cross(a - c).dot(normal));
        // Rounding must not let an edge win over its own face, whose normal is the exact one.
        let is_face = inside.simd_ge(0.0) & (distance * distance).simd_le(edges.squared * 1.001 + 1e-8);
        Self {
            way: Vec3x8::select(is_face, normal * distance, edges.way),
            squared: is_face.select(distance * distance, edges.squared),
            height: is_face.select(height, edges.height),
        }
    }

    #[inline(always)]
    fn of_edge(from: Vec3x8<S>, to: Vec3x8<S>, hull: Hull) -> Self {
        let edge = to - from;
        let run = edge.dot_flat(edge);
        let ahead = -from.dot_flat(edge);
        let height = clamp(from.y + edge.y * clamp(ahead / run, 0.0, 1.0), hull.radius, hull.neck);
        let point = from + edge * clamp((ahead + (height - from.y) * edge.y) / (run + edge.y * edge.y), 0.0, 1.0);
        let height = clamp(point.y, hull.radius, hull.neck);
        let way = Vec3x8 { x: -point.x, y: height - point.y, z: -point.z };
        Self { way, squared: way.dot(way), height }
    }

    #[inline(always)]
    fn or_nearer(self, other: Self) -> Self {
        let is_nearer = other.squared.simd_lt(self.squared);
        Self {
            way: Vec3x8::select(is_nearer, other.way, self.way),
            squared: min(other.squared, self.squared),
            height: is_nearer.select(other.height, self.height),
        }
    }

    /// The contact in one lane, with a capsule whose feet are at `at`.
    #[inline(always)]
    pub(super) fn contact(&self, triangles: &Triangles<S>, lane: usize, at: Vec3, hull: Hull) -> ContactPoint {
        let way = self.way.lane(lane);
        let distance = self.squared[lane].sqrt();
        let surface = triangles.normal.lane(lane);
        let point = Vec3::Y * self.height[lane] - way;
        let toward_middle =
            || if surface.dot(Vec3::Y * hull.height() / 2.0 - point) < 0.0 { -surface } else { surface };
        let normal = if distance > 1e-5 { way / distance } else { toward_middle() };
        ContactPoint {
            point: at + point,
            normal,
            surface,
            depth: hull.radius - distance,
            entity: Entity::NONE,
            tag: Tag::default(),
        }
    }
}

impl Nearby {
    /// Lists the triangles that reach more than `tolerance` into a capsule at `at`: of all, or of those with `marks`.
    ///
    /// `apart` is a direction in which they may well all be behind the capsule, such as the normal of a wall that it has just
    /// been pushed out of. That is far quicker to show.
    #[inline(never)]
    pub(crate) fn contacts(
        &self,
        hull: Hull,
        at: Vec3,
        tolerance: f32,
        marks: Option<&[u8]>,
        apart: Option<Vec3>,
        found: &mut Vec<ContactPoint>,
    ) {
        found.clear();
        // The portable path is the oracle of this shortcut too.
        let apart = apart.filter(|_| !self.simd.is_fallback());
        let reach = hull.radius - tolerance;
        dispatch!(self.simd, simd => {
            for (index, (pack, used)) in self.packs().enumerate() {
                let wanted = marks.map_or(used, |marks| marks[index]);
                if wanted != 0 {
                    let triangles = Triangles::load(simd, &pack.rows).from(Vec3x8::splat(simd, at));
                    if apart.is_some_and(#[inline(always)] |axis| wanted & !are_behind(triangles, hull, axis, reach) == 0) {
                        continue;
                    }
                    let closest = ClosestPoints::new(triangles, hull);
                    for lane in lanes(wanted & bits(closest.squared.simd_lt(reach * reach))) {
                        let entity = self.owner(8 * index + lane);
                        let tag = self.tag(8 * index + lane);
                        found.push(ContactPoint { entity, tag, ..closest.contact(&triangles, lane, at, hull) });
                    }
                }
            }
        });
    }
}

/// A bit for each triangle that is further than `reach` behind the capsule's axis in a direction, by more than any rounding.
#[inline(always)]
fn are_behind<S: Simd>(Triangles { a, b, c, .. }: Triangles<S>, hull: Hull, direction: Vec3, reach: f32) -> u8 {
    let axis = Vec3x8::splat(a.x.simd, direction);
    let rounding = max(max(a.dot(a), b.dot(b)), c.dot(c)).sqrt() * 1e-6 + 1e-5;
    let front = max(max(a.dot(axis), b.dot(axis)), c.dot(axis));
    bits((front + rounding).simd_le(math::min(hull.radius * direction.y, hull.neck * direction.y) - reach))
}

impl ContactPoint {
    /// Keeps the deepest few, deepest first, and drops each whose point is no further out than a deeper one's plane.
    ///
    /// Those are the seams of a wall or a floor. Their normals lean, and would turn a body that slides along it.
    #[inline]
    pub(crate) fn keep_distinct(contacts: &mut Vec<ContactPoint>, most: usize) {
        let mut kept = 0;
        while kept < contacts.len().min(most) {
            let deeper = |a: usize, b: usize| if contacts[b].depth > contacts[a].depth { b } else { a };
            let deepest = (kept + 1..contacts.len()).fold(kept, deeper);
            contacts.swap(kept, deepest);
            let ContactPoint { point, normal, .. } = contacts[kept];
            let mut index = 0;
            contacts.retain(|other| {
                index += 1;
                index <= kept + 1 || (other.point - point).dot(normal) > 1e-4
            });
            kept += 1;
        }
        contacts.truncate(kept);
    }
}

//! Shapes in their places.

use std::sync::{Arc, OnceLock};

use fearless_simd::Simd;
use glam::{DVec3, Vec3Swizzles};
use lockstride_engine::Entity;

use crate::bvh::{Aabb, Bvh, Item, LeafLimits};
use crate::shape::{Leaf, Shape};
use crate::wide::{Triangles, Vec3x8};

/// A place, and a turn about y from +x toward -z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub(crate) position: DVec3,
    pub(crate) yaw: f64,
    sin: f64,
    cos: f64,
}

impl Pose {
    pub(crate) const IDENTITY: Self = Self { position: DVec3::ZERO, yaw: 0.0, sin: 0.0, cos: 1.0 };

    pub(crate) fn new(position: [f64; 3], yaw: f64) -> Self {
        let (sin, cos) = libm::sincos(yaw);
        Self { position: position.into(), yaw, sin, cos }
    }

    #[inline(always)]
    pub(crate) fn to_world(self, local: DVec3) -> DVec3 {
        self.position + turned(local, self.sin, self.cos)
    }

    #[inline(always)]
    pub(crate) fn to_local(self, world: DVec3) -> DVec3 {
        self.direction_to_local(world - self.position)
    }

    #[inline(always)]
    pub(crate) fn direction_to_local(self, world: DVec3) -> DVec3 {
        if self.yaw == 0.0 { world } else { turned(world, -self.sin, self.cos) }
    }

    /// A leaf's triangles on the world's axes, as seen from a point in the shape's own frame.
    #[inline(always)]
    pub(crate) fn view<S: Simd>(&self, simd: S, leaf: &Leaf, origin: DVec3) -> Triangles<S> {
        let triangles = Triangles::load(simd, &leaf.rows).from(Vec3x8::splat(simd, (origin - leaf.anchor).as_vec3()));
        if self.yaw == 0.0 { triangles } else { triangles.turned([self.sin as f32, self.cos as f32]) }
    }
}

#[inline(always)]
fn turned(point: DVec3, sin: f64, cos: f64) -> DVec3 {
    DVec3::new(point.x * cos + point.z * sin, point.y, point.z * cos - point.x * sin)
}

/// The level, a piece or a platform.
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    /// [`Entity::NONE`] for the level.
    pub(crate) entity: Entity,
    pub(crate) shape: Arc<Shape>,
    pub(crate) pose: Pose,
    /// During the step before.
    pub(crate) before: Pose,
    /// What it has in place of its shape's materials.
    pub(crate) material: Option<u8>,
}

impl Instance {
    #[inline]
    pub(crate) fn has_materials(&self) -> bool {
        self.material.is_some() || !self.shape.materials.is_empty()
    }

    /// The material in each lane of a leaf.
    #[inline]
    pub(crate) fn materials(&self, leaf: u32) -> [u8; 8] {
        match self.material {
            Some(material) => [material; 8],
            None => self.shape.materials.get(leaf as usize).copied().unwrap_or_default(),
        }
    }

    pub(crate) fn has_moved(&self) -> bool {
        self.pose != self.before
    }

    /// Where a point that was fixed to it before is now.
    pub(crate) fn carry(&self, point: DVec3) -> DVec3 {
        if self.pose.yaw == self.before.yaw {
            return point + (self.pose.position - self.before.position);
        }
        self.pose.to_world(self.before.to_local(point))
    }

    /// Around all that it passed through in the last step.
    fn bounds(&self) -> Aabb {
        let [mut min, mut max] = self.shape.bounds;
        if self.pose.yaw != self.before.yaw {
            let radius = min.xz().abs().max(max.xz().abs()).length();
            min = DVec3::new(-radius, min.y, -radius);
            max = DVec3::new(radius, max.y, radius);
        } else {
            let Pose { sin, cos, .. } = self.pose;
            let [a, b, c, d] = [min, max, min.with_x(max.x), max.with_x(min.x)].map(|corner| turned(corner, sin, cos));
            min = a.min(b).min(c).min(d);
            max = a.max(b).max(c).max(d);
        }
        let now = self.pose.position;
        let before = self.before.position;
        Aabb { min: (min + now.min(before)).as_vec3(), max: (max + now.max(before)).as_vec3() }
    }
}

/// The instances of one table, in row order.
#[derive(Debug, Default)]
pub(crate) struct Instances {
    list: Vec<Instance>,
    /// Built on demand, so that a thousand spawns cost one build.
    index: OnceLock<Index>,
}

#[derive(Debug, Default)]
struct Index {
    bvh: Bvh,
    items: Vec<Item>,
}

impl Instances {
    #[inline]
    pub(crate) fn list(&self) -> &[Instance] {
        &self.list
    }

    /// The top level of the broad phase: a BVH whose leaves are places in the list.
    #[inline]
    pub(crate) fn bvh(&self) -> &Bvh {
        &self.index.get_or_init(|| Index::default().rebuilt(&self.list)).bvh
    }

    pub(crate) fn edit(&mut self) -> &mut Vec<Instance> {
        self.index.take();
        &mut self.list
    }

    /// Moves instances without allocating. `change` says whether it changed any.
    pub(crate) fn update(&mut self, change: impl FnOnce(&mut [Instance]) -> bool) {
        if change(&mut self.list) {
            self.index = self.index.take().unwrap_or_default().rebuilt(&self.list).into();
        }
    }
}

impl Index {
    fn rebuilt(mut self, list: &[Instance]) -> Self {
        self.items.clear();
        self.items.extend(list.iter().zip(0..).map(|(instance, id)| Item { bounds: instance.bounds(), id }));
        self.bvh.reserve(list.len());
        self.bvh.rebuild(&mut self.items, LeafLimits { items: 1, side: 0.0 }, |items| items[0].id);
        self
    }
}

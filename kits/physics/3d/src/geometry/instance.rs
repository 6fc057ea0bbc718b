//! Shapes in their places.

use std::sync::{Arc, OnceLock};

use glam::{DVec3, Vec3Swizzles};
use lockstride_engine::Entity;
use lockstride_spatial::layers::Layer;

use super::Pose;
use crate::Frame;
use crate::bvh::{Aabb, Bvh, Item, LeafLimits};
use crate::shape::{Shape, Tag};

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
    /// The same for its layers, unless it is [`Layer::NONE`].
    pub(crate) layer: Layer,
}

impl Instance {
    /// The least and the greatest of its bounds.
    pub(crate) fn corners(&self) -> [[f64; 3]; 2] {
        let bounds = self.bounds();
        [bounds.min, bounds.max].map(|corner| corner.as_dvec3().into())
    }

    #[inline]
    pub(crate) fn has_tags(&self) -> bool {
        let Shape { materials, layers, .. } = &*self.shape;
        self.material.is_some() || self.layer != Layer::NONE || !materials.is_empty() || !layers.is_empty()
    }

    /// That of one lane of a leaf.
    #[inline]
    pub(crate) fn tag(&self, leaf: u32, lane: usize) -> Tag {
        let Shape { materials, layers, .. } = &*self.shape;
        let own_material = || materials.get(leaf as usize).map_or(0, |lanes| lanes[lane]);
        let own_layer = || layers.get(leaf as usize).map_or(Layer::NONE, |lanes| lanes[lane]);
        Tag {
            material: self.material.unwrap_or_else(own_material),
            layer: if self.layer == Layer::NONE { own_layer() } else { self.layer },
        }
    }

    pub(crate) fn has_moved(&self) -> bool {
        self.pose != self.before
    }

    /// Where a point that was fixed to it before is now.
    pub(crate) fn carry(&self, point: DVec3) -> DVec3 {
        if self.pose.is_turned_like(&self.before) {
            return point + (self.pose.position - self.before.position);
        }
        self.pose.point_to_world(self.before.point_to_local(point))
    }

    /// Around all that it passed through in the last step.
    pub(crate) fn bounds(&self) -> Aabb {
        let [mut min, mut max] = self.shape.bounds;
        let reach = min.abs().max(max.abs());
        if self.pose.is_turned_like(&self.before) {
            let axes = self.pose.axes_in(&Frame::UPRIGHT);
            let parts = [0, 1, 2].map(|axis| [min[axis], max[axis]].map(|side| axes.col(axis) * side));
            min = parts.iter().map(|[a, b]| a.min(*b)).sum();
            max = parts.iter().map(|[a, b]| a.max(*b)).sum();
        } else if self.pose.rotation.is_upright() && self.before.rotation.is_upright() {
            let radius = reach.xz().length();
            min = DVec3::new(-radius, min.y, -radius);
            max = DVec3::new(radius, max.y, radius);
        } else {
            max = DVec3::splat(reach.length());
            min = -max;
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
    /// It grows with every change.
    pub(crate) revision: u64,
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
        self.revision += 1;
        self.index.take();
        &mut self.list
    }

    /// Moves instances without allocating. `change` says whether it changed any.
    pub(crate) fn update(&mut self, change: impl FnOnce(&mut [Instance]) -> bool) {
        if change(&mut self.list) {
            self.revision += 1;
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

//! The geometry as one body or query sees it: on its own axes, and without what it ignores.

use fearless_simd::Simd;
use glam::{DVec3, Mat3, Vec3};
use lockstride_engine::Entity;
use lockstride_spatial::layers::Layer;

use super::{Geometry, Instance, Region};
use crate::Frame;
use crate::bvh::Prism;
use crate::shape::Leaf;
use crate::wide::{Triangles, Vec3x8};

/// A [`Geometry`] on the axes of a [`Frame`], and without some layers. Its queries take and give all on those axes.
///
/// Nothing is built for one. Triangles are turned as the broad phase finds them.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(crate) geometry: &'a Geometry,
    pub(crate) frame: &'a Frame,
    ignores: &'a [Layer],
    pub(crate) filter: Filter,
}

/// Which instances count.
#[derive(Clone, Copy, Debug)]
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

impl Geometry {
    /// All of it, on the world's axes.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View { geometry: self, frame: &Frame::UPRIGHT, ignores: &[], filter: Filter::ALL }
    }
}

impl<'a> View<'a> {
    /// On the axes of a frame.
    #[inline]
    #[must_use]
    pub fn in_frame(self, frame: &'a Frame) -> Self {
        Self { frame, ..self }
    }

    /// Without these layers, and with all others.
    #[inline]
    #[must_use]
    pub fn ignoring(self, layers: &'a [Layer]) -> Self {
        Self { ignores: layers, ..self }
    }

    #[inline]
    pub(crate) fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The corners of the box around a region, in the world.
    #[inline]
    pub(crate) fn world_corners(&self, region: &Region) -> [Vec3; 2] {
        if self.frame.is_upright() {
            return region.corners(region.origin);
        }
        region.corners_along(self.frame.world(region.origin), self.frame.axes.y_axis.as_vec3())
    }

    /// Whether it leaves out all of an instance.
    #[inline]
    pub(crate) fn ignores_all_of(&self, instance: &Instance) -> bool {
        instance.layer != Layer::NONE && self.ignores.contains(&instance.layer)
    }

    /// Whether it and an instance have the same y.
    #[inline(always)]
    pub(super) fn is_level_with(&self, instance: &Instance) -> bool {
        self.frame.is_upright() && instance.pose.rotation.is_upright()
    }

    #[inline(always)]
    pub(super) fn see<'i>(&'i self, instance: &'i Instance) -> Seen<'i> {
        if self.is_level_with(instance) { self.see_as::<false>(instance) } else { self.see_as::<true>(instance) }
    }

    /// As a constant, `IS_TILTED` keeps tilts out of the loops of a game that has none.
    #[inline(always)]
    pub(super) fn see_as<'i, const IS_TILTED: bool>(&'i self, instance: &'i Instance) -> Seen<'i> {
        let has_own_layers =
            !self.ignores.is_empty() && instance.layer == Layer::NONE && !instance.shape.layers.is_empty();
        Seen {
            instance,
            frame: self.frame,
            ignores: if has_own_layers { self.ignores } else { &[] },
            tilt: IS_TILTED.then(|| instance.pose.axes_in(self.frame).as_mat3()),
        }
    }
}

/// One instance in a view.
pub(super) struct Seen<'a> {
    pub(super) instance: &'a Instance,
    frame: &'a Frame,
    /// Empty if its triangles have no layers.
    ignores: &'a [Layer],
    /// The shape's axes on the view's, unless the two share their y.
    tilt: Option<Mat3>,
}

impl Seen<'_> {
    /// A point of the view, on the shape's own axes.
    #[inline(always)]
    pub(super) fn to_local(&self, point: DVec3) -> DVec3 {
        let pose = &self.instance.pose;
        if self.tilt.is_none() {
            pose.unyawed(point - pose.position)
        } else {
            pose.point_to_local(self.frame.world(point))
        }
    }

    #[inline(always)]
    pub(super) fn direction_to_local(&self, direction: DVec3) -> DVec3 {
        self.instance.pose.direction_to_local(self.frame.world(direction))
    }

    /// The corners of the box around a region in the shape's BVH. `origin` is the region's, on the shape's axes.
    #[inline(always)]
    pub(super) fn corners(&self, region: &Region, origin: DVec3) -> [Vec3; 2] {
        let at = origin - self.instance.shape.center;
        match self.tilt {
            None => region.corners(at),
            Some(tilt) => region.corners_along(at, tilt.row(1)),
        }
    }

    /// The bar around a region that is tilted there.
    #[inline(always)]
    pub(super) fn prism(&self, region: &Region, origin: DVec3) -> Option<Prism> {
        let origin = (origin - self.instance.shape.center).as_vec3();
        self.tilt.map(|tilt| Prism { origin, normals: [tilt.row(0), tilt.row(2)], half_width: region.radius })
    }

    /// A bit for each triangle of a leaf that counts.
    #[inline(always)]
    pub(super) fn lanes(&self, index: u32, leaf: &Leaf) -> u8 {
        if self.ignores.is_empty() { leaf.used } else { leaf.used & !self.ignored_lanes(index) }
    }

    #[inline(never)]
    fn ignored_lanes(&self, index: u32) -> u8 {
        let layers = &self.instance.shape.layers[index as usize];
        layers.iter().rfold(0, |bits, layer| bits << 1 | u8::from(self.ignores.contains(layer)))
    }

    /// A leaf's triangles on the view's axes, as seen from a point on the shape's. It also gives a bit for each that faces
    /// down there, and so is wound the other way than it was given.
    #[inline(always)]
    pub(super) fn triangles<S: Simd>(&self, simd: S, leaf: &Leaf, origin: DVec3) -> (Triangles<S>, u8) {
        let pose = &self.instance.pose;
        let triangles = Triangles::load(simd, &leaf.rows).from(Vec3x8::splat(simd, (origin - leaf.anchor).as_vec3()));
        match &self.tilt {
            None if pose.yaw == 0.0 => (triangles, leaf.flipped),
            None => (triangles.turned([pose.sin as f32, pose.cos as f32]), leaf.flipped),
            Some(tilt) => {
                let (triangles, flipped) = triangles.tilted(tilt);
                (triangles, leaf.flipped ^ flipped)
            }
        }
    }
}

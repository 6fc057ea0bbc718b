//! The triangles of the world with their materials, for a host that draws it or a kit that keeps a map of it.

use glam::DVec3;
use lockstride_engine::StandardFloats;
use lockstride_levels::Triangle;

use super::{Geometry, Instance, View};
use crate::bvh::Search;
use crate::wide::lanes;

impl Geometry {
    /// The [`triangles`](Self::triangles) of the level itself, which never change, each with the index of its material.
    pub fn level_faces(&self) -> impl Iterator<Item = (Triangle, u8)> {
        faces(&self.level)
    }

    /// The same for the pieces.
    pub fn piece_faces(&self) -> impl Iterator<Item = (Triangle, u8)> {
        self.pieces.list().iter().flat_map(faces)
    }

    /// The same for the platforms, where they are now.
    pub fn platform_faces(&self) -> impl Iterator<Item = (Triangle, u8)> {
        self.platforms.list().iter().flat_map(faces)
    }
}

fn faces(instance: &Instance) -> impl Iterator<Item = (Triangle, u8)> {
    (0..).zip(&instance.shape.leaves).flat_map(move |(index, leaf)| {
        lanes(leaf.used).zip(leaf.triangles()).map(move |(lane, triangle)| {
            (triangle.map(|corner| instance.pose.point_to_world(corner).into()), instance.tag(index, lane).material)
        })
    })
}

impl View<'_> {
    /// Visits each triangle that may reach into a box, with the index of its material. The box is given by its least and its
    /// greatest corner. All is on the world's axes, and the order says nothing.
    pub fn each_triangle(&self, corners: [[f64; 3]; 2], visit: &mut dyn FnMut(Triangle, u8)) {
        let _floats = StandardFloats::enter();
        let geometry = self.geometry;
        let corners = corners.map(DVec3::from);
        self.each_triangle_of(&geometry.level, corners, visit);
        for instances in [&geometry.pieces, &geometry.platforms] {
            for index in instances.bvh().touching(geometry.simd, corners.map(|it| it.as_vec3()), &mut Search::default())
            {
                self.each_triangle_of(&instances.list()[*index as usize], corners, visit);
            }
        }
    }

    fn each_triangle_of(&self, instance: &Instance, [min, max]: [DVec3; 2], visit: &mut dyn FnMut(Triangle, u8)) {
        if self.ignores_all_of(instance) {
            return;
        }
        let Instance { shape, pose, .. } = instance;
        let middle = pose.point_to_local(min.midpoint(max)) - shape.center;
        let half: DVec3 = DVec3::AXES.map(|axis| pose.direction_to_local(axis * (max - min) / 2.0).abs()).iter().sum();
        let corners = [middle - half, middle + half].map(|corner| corner.as_vec3());
        let seen = self.see(instance);
        for index in shape.bvh.touching(self.geometry.simd, corners, &mut Search::default()) {
            let leaf = &shape.leaves[*index as usize];
            let counted = seen.lanes(*index, leaf);
            for (lane, triangle) in lanes(leaf.used).zip(leaf.triangles()).filter(|(lane, _)| counted >> lane & 1 == 1)
            {
                visit(triangle.map(|corner| pose.point_to_world(corner).into()), instance.tag(*index, lane).material);
            }
        }
    }
}

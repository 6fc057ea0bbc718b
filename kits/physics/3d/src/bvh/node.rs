use glam::Vec3;

use crate::wide::point;

/// Set in a child that is a leaf.
pub(super) const LEAF: u32 = 1 << 31;

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb {
    pub(crate) min: Vec3,
    pub(crate) max: Vec3,
}

/// The boxes of up to eight children, axis by axis. A child of 0, which would be the root, marks an unused lane.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Node {
    pub(super) min: [[f32; 8]; 3],
    pub(super) max: [[f32; 8]; 3],
    pub(super) children: [u32; 8],
}

impl Node {
    pub(super) const EMPTY: Self =
        Self { min: [[f32::INFINITY; 8]; 3], max: [[f32::NEG_INFINITY; 8]; 3], children: [0; 8] };

    pub(super) fn set(&mut self, lane: usize, child: u32, bounds: Aabb) {
        self.children[lane] = child;
        for axis in 0..3 {
            self.min[axis][lane] = bounds.min[axis];
            self.max[axis][lane] = bounds.max[axis];
        }
    }

    pub(super) fn children(&self) -> impl Iterator<Item = (u32, Aabb)> {
        let child = |lane| (self.children[lane], Aabb { min: point(&self.min, lane), max: point(&self.max, lane) });
        (0..8).map(child).filter(|(child, _)| *child != 0)
    }
}

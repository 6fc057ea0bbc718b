use fearless_simd::{Simd, f32x8};
use glam::Vec3;

use crate::shape::Leaf;
use crate::wide::{Triangles, Vec3x8};

/// One lane of a [`Leaf`] in one cache line, with the same numbers to the bit.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct LoneTriangle {
    /// The x, y and z of each corner, and of the normal.
    pub(crate) numbers: [[f32; 4]; 3],
    /// The leaf's. It is in whole metres, and so is exact.
    pub(crate) anchor: [f32; 3],
    /// Eight times the index of the leaf, and the lane.
    place: u32,
}

impl LoneTriangle {
    pub(super) fn new(leaf: &Leaf, index: usize, lane: usize) -> Self {
        let numbers: [f32; 12] = std::array::from_fn(|row| leaf.rows.as_flattened()[row][lane]);
        Self {
            numbers: bytemuck::cast(numbers),
            anchor: leaf.anchor.as_vec3().into(),
            place: (8 * index + lane) as u32,
        }
    }

    /// From the numbers of eight.
    #[inline(always)]
    pub(crate) fn unpack<S: Simd>(numbers: [[f32x8<S>; 4]; 3]) -> Triangles<S> {
        let [[ax, ay, az, bx], [by, bz, cx, cy], [cz, x, y, z]] = numbers;
        Triangles {
            a: Vec3x8 { x: ax, y: ay, z: az },
            b: Vec3x8 { x: bx, y: by, z: bz },
            c: Vec3x8 { x: cx, y: cy, z: cz },
            normal: Vec3x8 { x, y, z },
        }
    }

    /// Its leaf and its lane.
    #[inline(always)]
    pub(crate) fn place(&self) -> (u32, usize) {
        (self.place / 8, self.place as usize % 8)
    }

    #[inline(always)]
    pub(crate) fn normal(&self) -> Vec3 {
        Vec3::from_slice(&self.numbers[2][1..])
    }

    /// Relative to the anchor.
    #[inline(always)]
    pub(crate) fn corners(&self) -> [Vec3; 3] {
        [0, 3, 6].map(|first| Vec3::from_slice(&self.numbers.as_flattened()[first..]))
    }
}

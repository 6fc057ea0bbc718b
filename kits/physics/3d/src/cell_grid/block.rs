//! Sixteen triangles of a cell, with their boxes in a byte for each side.

use fearless_simd::{Simd, f32x4, f32x8, i8x16, prelude::*};
use glam::Vec3;
use prefetch_index::prefetch_index;

use super::CellQuery;
use crate::bvh::Aabb;
use crate::wide::clamp;

/// Adding this to a small number leaves the nearest whole one in the low byte, with its sign.
const TO_BYTE: f32 = (3 << 22) as f32;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Block {
    /// The same in all the blocks of a cell.
    pub(super) scale: Scale,
    /// It puts the boxes at the start of half a cache line.
    _padding: [u8; 8],
    min: [[i8; Self::LANES]; 3],
    max: [[i8; Self::LANES]; 3],
    pub(super) triangles: [u32; Self::LANES],
}

/// From metres to bytes. It never changes the order of two numbers, so boxes that touch still do.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Scale {
    middle: Vec3,
    steps_per_metre: Vec3,
}

impl Scale {
    /// Finest within a box.
    pub(super) fn new(Aabb { min, max }: Aabb) -> Self {
        Self { middle: (min + max) / 2.0, steps_per_metre: 250.0 / (max - min + 0.5) }
    }

    fn corner(&self, point: Vec3) -> [i8; 3] {
        let steps = ((point - self.middle) * self.steps_per_metre).max(Vec3::splat(-127.0)).min(Vec3::splat(127.0));
        steps.to_array().map(|steps| (steps + TO_BYTE).to_bits() as i8)
    }

    /// The same for the two of a query, in every lane.
    #[inline(always)]
    pub(super) fn corners<S: Simd>(&self, simd: S, query: &CellQuery) -> [[i8x16<S>; 3]; 2] {
        let middle = f32x4::load_array(simd, self.middle.extend(0.0).into());
        let scale = f32x4::load_array(simd, self.steps_per_metre.extend(0.0).into());
        let steps = (f32x8::from_slice(simd, query.0.as_flattened()) - middle.combine(middle)) * scale.combine(scale);
        let steps: [f32; 8] = (clamp(steps, -127.0, 127.0) + TO_BYTE).into();
        let bytes: [i8; 32] = bytemuck::cast(steps);
        [
            [i8x16::splat(simd, bytes[0]), i8x16::splat(simd, bytes[4]), i8x16::splat(simd, bytes[8])],
            [i8x16::splat(simd, bytes[16]), i8x16::splat(simd, bytes[20]), i8x16::splat(simd, bytes[24])],
        ]
    }
}

impl Block {
    pub(crate) const LANES: usize = 16;

    /// An unused lane has a box that touches nothing.
    pub(super) fn empty(scale: Scale) -> Self {
        let min = [[i8::MAX; Self::LANES]; 3];
        Self { scale, _padding: [0; 8], min, max: [[i8::MIN; Self::LANES]; 3], triangles: [0; Self::LANES] }
    }

    pub(super) fn set(&mut self, lane: usize, triangle: u32, bounds: Aabb) {
        let [min, max] = [bounds.min, bounds.max].map(|corner| self.scale.corner(corner));
        for axis in 0..3 {
            self.min[axis][lane] = min[axis];
            self.max[axis][lane] = max[axis];
        }
        self.triangles[lane] = triangle;
    }

    /// A bit for each triangle whose box touches one with these [corners](Scale::corners).
    #[inline(always)]
    pub(super) fn touching<S: Simd>(&self, simd: S, [low, high]: &[[i8x16<S>; 3]; 2]) -> u16 {
        let mut misses = SimdMask::splat(simd, false);
        for axis in 0..3 {
            let is_past = i8x16::load_array(simd, self.min[axis]).simd_gt(high[axis]);
            misses = is_past | low[axis].simd_gt(i8x16::load_array(simd, self.max[axis])) | misses;
        }
        !(misses.to_bitmask() as u16)
    }

    /// Asks for its three cache lines.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        prefetch_index(self.min.as_slice(), 0);
        prefetch_index(self.max.as_slice(), 0);
        prefetch_index(self.triangles.as_slice(), 0);
    }
}

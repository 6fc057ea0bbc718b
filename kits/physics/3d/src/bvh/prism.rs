use fearless_simd::{Simd, mask32x8, prelude::*};
use glam::Vec3;

use crate::wide::Vec3x8;

/// An endless square bar, around a query that lies askew of a BVH's axes. It is far thinner than the query's box.
#[derive(Clone, Copy)]
pub(crate) struct Prism {
    /// A point on its axis.
    pub(crate) origin: Vec3,
    /// The normals of its sides.
    pub(crate) normals: [Vec3; 2],
    pub(crate) half_width: f32,
}

impl Prism {
    /// Whether neither normal separates it from a box, with all lengths doubled.
    #[inline(always)]
    pub(super) fn touches<S: Simd>(&self, min: Vec3x8<S>, max: Vec3x8<S>) -> mask32x8<S> {
        let simd = min.x.simd;
        let center = min + max - Vec3x8::splat(simd, 2.0 * self.origin);
        let size = max - min;
        let width = 2.0 * self.half_width + 1e-3 + 2e-6 * self.origin.abs().max_element();
        let [first, second] = self.normals;
        let first_gap = center.dot(Vec3x8::splat(simd, first)).abs() - size.dot(Vec3x8::splat(simd, first.abs()));
        let second_gap = center.dot(Vec3x8::splat(simd, second)).abs() - size.dot(Vec3x8::splat(simd, second.abs()));
        first_gap.simd_le(width) & second_gap.simd_le(width)
    }
}

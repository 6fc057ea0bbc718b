//! What goes into the narrow phase of a batch, and what comes out.

use fearless_simd::{Simd, f32x4, prelude::*};
use glam::Vec3;

use super::{LANDING_SLACK, Landing, Region};
use crate::batch::{BATCH, Batch, Points};
use crate::cell_grid::{CellQuery, Layout};
use crate::wide::square;

/// A foot that is lowered at the end of a substep. All but the region's origin is relative to that.
pub(crate) struct Foot {
    /// What the solver would gather.
    pub(crate) region: Region,
    pub(crate) shift: Vec3,
    pub(crate) radius: f32,
    /// No landing below this height is of any account.
    pub(crate) lowest: f32,
    /// Nor is a triangle that is all above this one.
    pub(crate) head: f32,
    /// Whether the capsule first goes straight up by the y of the shift. Anything that it may touch there gives a landing
    /// of infinite height.
    pub(crate) is_rising: bool,
}

/// A [`Foot`] in one cache line, in groups of four numbers that are loaded together.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct PackedFoot {
    /// The x and z of its shift, its radius and its head.
    pub(super) target: [f32; 4],
    /// The radius, bottom and top of its region, and the height that it rises to or NaN.
    pub(super) bounds: [f32; 4],
    pub(super) query: CellQuery,
}

/// The numbers of each [`PackedFoot`] of a batch, with a row for each.
#[derive(Default)]
#[repr(C, align(64))]
pub(crate) struct Feet([[Batch<f32>; 4]; 4]);

impl Feet {
    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, foot: &Foot, layout: &Layout) {
        let Foot { region, shift, radius, lowest, head, is_rising } = *foot;
        let start = if is_rising { Vec3::ZERO } else { shift };
        let low = (start.min(shift) - radius).with_y(lowest) - 2.0 * LANDING_SLACK;
        let high = (start.max(shift) + radius).with_y(head) + 2.0 * LANDING_SLACK;
        let CellQuery([low, high]) = layout.query(region.origin, [low, high]);
        let target = [shift.x, shift.z, radius, head];
        let bounds = [region.radius, region.bottom, region.top, if is_rising { shift.y } else { f32::NAN }];
        for ([a, b, c, d], numbers) in self.0.iter_mut().zip([target, bounds, low, high]) {
            [a[index], b[index], c[index], d[index]] = numbers;
        }
    }

    #[inline(always)]
    pub(super) fn pack<S: Simd>(&self, simd: S, packed: &mut Batch<PackedFoot>) {
        for (first, packed) in (0..BATCH).step_by(4).zip(packed.as_chunks_mut::<4>().0) {
            let [target, bounds, low, high] = &self.0;
            let [target, bounds, low, high] =
                [four(simd, target, first), four(simd, bounds, first), four(simd, low, first), four(simd, high, first)];
            for (lane, foot) in packed.iter_mut().enumerate() {
                let query = CellQuery([low[lane].into(), high[lane].into()]);
                *foot = PackedFoot { target: target[lane].into(), bounds: bounds[lane].into(), query };
            }
        }
    }
}

/// The four numbers of each of four feet.
#[inline(always)]
fn four<S: Simd>(simd: S, [a, b, c, d]: &[Batch<f32>; 4], first: usize) -> [f32x4<S>; 4] {
    let a = f32x4::from_slice(simd, &a[first..first + 4]);
    let b = f32x4::from_slice(simd, &b[first..first + 4]);
    let c = f32x4::from_slice(simd, &c[first..first + 4]);
    square([a, b, c, f32x4::from_slice(simd, &d[first..first + 4])])
}

/// The highest landing of each foot. One in the air has only its rank, which is minus infinity if there is no landing.
#[derive(Default)]
pub(crate) struct Tops {
    pub(super) rank: Batch<f32>,
    rest: Batch<f32>,
    height: Batch<f32>,
    surface: Points<f32>,
    is_face: Batch<bool>,
}

impl Tops {
    /// Its point has only its y.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Landing {
        Landing {
            rest: self.rest[index],
            point: Vec3::new(0.0, self.height[index], 0.0),
            surface: self.surface.get(index),
            is_face: self.is_face[index],
            rank: self.rank[index],
            triangle: 0,
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, landing: &Landing) {
        self.rest[index] = landing.rest;
        self.height[index] = landing.point.y;
        self.surface.set(index, landing.surface);
        self.is_face[index] = landing.is_face;
    }
}

//! The broad phase of a cast: a box swept through the BVH.
//!
//! Each node gets the slab test, with its children grown by the box. The nearest child is visited first, so that an
//! early hit shortens the reach and prunes the rest.

use fearless_simd::{Level, Simd, dispatch, f32x8, prelude::*};
use glam::Vec3;
use smallvec::SmallVec;

use super::node::LEAF;
use super::tree::Bvh;
use crate::wide::{bits, lanes, max, min};

/// The leaves that a moving box meets, roughly nearest first.
pub(crate) struct Sweep<'a> {
    bvh: &'a Bvh,
    /// The box's corners at the start.
    start: [Vec3; 2],
    /// The distance travelled for each metre along each axis.
    inverse_direction: Vec3,
    /// Children, and the distance at which each is met.
    stack: SmallVec<[(f32, u32); 64]>,
}

impl<'a> Sweep<'a> {
    pub(crate) fn new(bvh: &'a Bvh, [low, high]: [Vec3; 2], direction: Vec3) -> Self {
        let rounding = Vec3::splat(1e-4 + 1e-6 * low.abs().max_element());
        let inverse_direction = direction.map(|part| if part.abs() < 1e-20 { 1e20 } else { 1.0 / part });
        let stack = bvh.nodes.first().map(|_| (0.0, 0)).into_iter().collect();
        Self { bvh, start: [low - rounding, high + rounding], inverse_direction, stack }
    }

    /// The next leaf within `reach`, and a distance before which the box is clear of it.
    pub(crate) fn next(&mut self, level: Level, reach: f32) -> Option<(u32, f32)> {
        dispatch!(level, simd => self.next_with(simd, reach))
    }

    #[inline(always)]
    fn next_with<S: Simd>(&mut self, simd: S, reach: f32) -> Option<(u32, f32)> {
        while let Some((distance, child)) = self.stack.pop() {
            if distance > reach {
                continue;
            }
            if child & LEAF != 0 {
                return Some((child ^ LEAF, distance));
            }
            let node = &self.bvh.nodes[child as usize];
            let mut enter = f32x8::splat(simd, 0.0);
            let mut leave = f32x8::splat(simd, reach);
            for axis in 0..3 {
                let to_min =
                    (f32x8::from_slice(simd, &node.min[axis]) - self.start[1][axis]) * self.inverse_direction[axis];
                let to_max =
                    (f32x8::from_slice(simd, &node.max[axis]) - self.start[0][axis]) * self.inverse_direction[axis];
                let (near, far) = if self.inverse_direction[axis] > 0.0 { (to_min, to_max) } else { (to_max, to_min) };
                // Widened, so that rounding loses no box that is only grazed.
                enter = max(enter, near * (1.0 - 1e-6));
                leave = min(leave, far * (1.0 + 1e-6));
            }
            let first = self.stack.len();
            for lane in lanes(bits(enter.simd_le(leave))) {
                let place = first + self.stack[first..].partition_point(|(other, _)| *other > enter[lane]);
                self.stack.insert(place, (enter[lane], node.children[lane]));
            }
        }
        None
    }
}

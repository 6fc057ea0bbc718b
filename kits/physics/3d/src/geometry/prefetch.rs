//! Fetching triangles into the CPU's cache ahead of need.

use fearless_simd::dispatch;
use glam::{DVec3, Vec3};
use lockstride_engine::StandardFloats;

use super::scratch::Scratch;
use super::{Capsule, Geometry, Region};

/// A level with fewer leaves stays in the cache by itself.
const FEW_LEAVES: usize = 2048;

impl Geometry {
    /// How many capsules one call of [`prefetch`](Self::prefetch) serves.
    pub const PREFETCH_BATCH: usize = 32;

    /// Loads the level around some capsules into the CPU's cache, just before they are moved. It changes no result.
    ///
    /// In a large level a move spends much of its time waiting for memory. Here those waits overlap. Take the
    /// bodies in batches of [`PREFETCH_BATCH`](Self::PREFETCH_BATCH): prefetch one, move it, and go on to the next.
    /// Any `feet` past that many are ignored.
    pub fn prefetch(&self, capsule: Capsule, feet: &[[f64; 3]]) {
        let radius = 1.4 * capsule.radius as f32;
        self.prefetch_around(
            Region { origin: DVec3::ZERO, radius, bottom: -radius, top: capsule.height as f32 },
            feet,
            false,
        );
    }

    /// The same for capsules whose up may be any way. It takes what is around their feet.
    pub fn prefetch_tilted(&self, capsule: Capsule, feet: &[[f64; 3]]) {
        let radius = 2.0 * capsule.radius as f32;
        self.prefetch_around(Region { origin: DVec3::ZERO, radius, bottom: -radius, top: radius }, feet, true);
    }

    fn prefetch_around(&self, region: Region, feet: &[[f64; 3]], is_tilted: bool) {
        let _floats = StandardFloats::enter();
        let shape = &*self.level.shape;
        let mut boxes = [[Vec3::ZERO; 2]; Self::PREFETCH_BATCH];
        if shape.leaves.len() < FEW_LEAVES {
            return;
        }
        for (corners, feet) in boxes.iter_mut().zip(feet) {
            *corners = region.corners(DVec3::from(*feet) - shape.center);
        }
        let boxes = &boxes[..feet.len().min(Self::PREFETCH_BATCH)];
        Scratch::with(|Scratch { search, .. }| {
            let mut touched = 0;
            for index in dispatch!(self.simd, simd => shape.bvh.touching_any(simd, boxes, is_tilted, search)) {
                let leaf = &shape.leaves[*index as usize];
                // One read in each cache line of the leaf.
                let lines = leaf.rows.as_flattened().iter().skip(1).step_by(2);
                touched ^= lines.fold(leaf.used.into(), |touched: u32, row| touched ^ row[0].to_bits());
            }
            std::hint::black_box(touched);
        });
    }
}

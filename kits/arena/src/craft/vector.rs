//! The step of crafts that meet nothing, a vector at a time. It gives the bits of the scalar step, which takes the rest.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_spatial::lanes::Wide;

use super::columns::{Crafts, steering};
use super::scene::Scene;
use crate::Rule;
use crate::gravity::{Attractor, Images};
use crate::options::MAX;
use crate::travel::MARGIN;

/// A row for each bit of a mask.
pub(super) const STRIP: usize = 64;

/// Answers a bit for each row that it has stepped.
#[inline(always)]
pub(super) fn step<S: Simd>(simd: S, scene: &Scene, crafts: &mut Crafts, rows: Range<usize>) -> u64 {
    let lanes = S::f64s::LEN;
    if rows.len() < lanes {
        return 0;
    }
    let limits = limits(scene);
    let dt = crafts.dt;
    // Capping the room leaves very fast crafts to the scalar step, which holds the speed limit.
    let mut work = Work { position: [[0.0; STRIP]; 2], pull: [[0.0; STRIP]; 2], room: [MAX * dt / 2.0; STRIP] };
    for (pulls, axis) in work.pull.iter_mut().zip(crafts.axes) {
        for ((pull, axis), thrust) in pulls.iter_mut().zip(&axis[rows.clone()]).zip(&crafts.thrust[rows.clone()]) {
            *pull = steering(*axis, *thrust);
        }
    }
    let positions = &mut crafts.position[rows.clone()];
    let velocities = &mut crafts.velocity[rows.clone()];
    let vectors = positions.len().min(STRIP) / lanes;
    for index in 0..vectors {
        let at = index * lanes..(index + 1) * lanes;
        let [Wide(x), Wide(y)] = Wide::load_pairs(simd, &positions[at.clone()]);
        x.store_slice(&mut work.position[0][at.clone()]);
        y.store_slice(&mut work.position[1][at]);
    }
    for well in &scene.wells {
        work.add(simd, *well, vectors);
    }
    let radii = &crafts.radius[rows];
    let mut done = 0;
    for index in 0..vectors {
        let at = index * lanes..(index + 1) * lanes;
        let position = &mut positions[at.clone()];
        let [x, y] = pair(simd, &work.position, &at);
        let [pull_x, pull_y] = pair(simd, &work.pull, &at);
        let room = S::f64s::from_slice(simd, &work.room[at.clone()]);
        let [Wide(old_x), Wide(old_y)] = Wide::load_pairs(simd, &velocities[at.clone()]);
        let speed_x = old_x + pull_x * dt;
        let speed_y = old_y + pull_y * dt;
        let move_x = speed_x * dt;
        let move_y = speed_y * dt;
        let radius = S::f64s::from_slice(simd, &radii[at.clone()]);
        let mut is_free = (move_x.abs() + move_y.abs() + MARGIN).simd_lt(room);
        for (from, by, (middle, half, share)) in [(x, move_x, limits[0]), (y, move_y, limits[1])] {
            is_free &= ((from - middle).abs() + by.abs() + radius * share).simd_lt(half);
        }
        Wide::<S>::store_pairs([is_free.select(x + move_x, x), is_free.select(y + move_y, y)].map(Wide), position);
        Wide::<S>::store_pairs(
            [is_free.select(speed_x, old_x), is_free.select(speed_y, old_y)].map(Wide),
            &mut velocities[at.clone()],
        );
        done |= is_free.to_bitmask() << at.start;
    }
    done
}

/// What the passes over a strip hand on. Short passes let the roots and divisions of many vectors overlap.
#[repr(C, align(64))]
struct Work {
    position: [[f64; STRIP]; 2],
    pull: [[f64; STRIP]; 2],
    /// How far each craft may go before it is near a well.
    room: [f64; STRIP],
}

impl Work {
    /// It softens nothing, and may divide by zero: a craft that is near a well has no room, and is left as it was.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, attractor: Attractor, vectors: usize) {
        let well = *attractor.well;
        let lanes = S::f64s::LEN;
        let zero = S::f64s::splat(simd, 0.0);
        let mass = S::f64s::splat(simd, well.mass);
        for index in 0..vectors.min(STRIP / lanes) {
            let at = index * lanes..(index + 1) * lanes;
            let [x, y] = pair(simd, &self.position, &at);
            let [pull_x, pull_y] = pair(simd, &self.pull, &at);
            let to_x = nearest(simd, attractor.images[0], x) - x;
            let to_y = nearest(simd, attractor.images[1], y) - y;
            let squared = to_x * to_x + to_y * to_y;
            let distance = squared.sqrt();
            let is_out = squared.simd_gt(well.range * well.range);
            let scale = is_out.select(zero, mass / (squared * distance));
            (pull_x + to_x * scale).store_slice(&mut self.pull[0][at.clone()]);
            (pull_y + to_y * scale).store_slice(&mut self.pull[1][at.clone()]);
            let room = S::f64s::from_slice(simd, &self.room[at.clone()]);
            room.min(distance - attractor.near).store_slice(&mut self.room[at]);
        }
    }
}

#[inline(always)]
fn nearest<S: Simd>(simd: S, images: Images, to: S::f64s) -> S::f64s {
    to.simd_gt(images.divide).select(S::f64s::splat(simd, images.above), S::f64s::splat(simd, images.below))
}

#[inline(always)]
fn pair<S: Simd>(simd: S, [x, y]: &[[f64; STRIP]; 2], at: &Range<usize>) -> [S::f64s; 2] {
    [S::f64s::from_slice(simd, &x[at.clone()]), S::f64s::from_slice(simd, &y[at.clone()])]
}

/// For each axis: the arena's middle, how far from it a craft is free, and the share of its radius that counts.
#[inline(always)]
fn limits(scene: &Scene) -> [(f64, f64, f64); 2] {
    [0, 1].map(|axis| match &scene.arena {
        Some(arena) if arena.rules[2 * axis..][..2] != [Rule::Ignore; 2] => {
            let half = arena.size[axis] / 2.0;
            let wraps = arena.rules[2 * axis..][..2] == [Rule::Wrap; 2];
            (arena.origin[axis] + half, half - MARGIN, if wraps { 0.0 } else { 1.0 })
        }
        _ => (0.0, f64::INFINITY, 0.0),
    })
}

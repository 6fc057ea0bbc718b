//! The pass for the bodies that have shapes near. They are few in most levels, so they are packed into full vectors first.

use fearless_simd::{Simd, prelude::*};

use super::{AMONG_SHAPES, Kernel, SKIPPED, STOOD, has, pair};
use crate::lanes::{Lanes, Wide};
use crate::mover::Near;
use crate::platformer::body::Bodies;
use crate::platformer::steer::Rates;
use crate::platformer::{GROUNDED, HIT_WALL, STRIP};
use crate::rect::{Bounds, Rect, X, Y};
use crate::tiles::{Ruler, Shapes, Stride, Surface, Terrain};

const _: () = assert!(STRIP <= u128::BITS as usize);

/// The bodies that have shapes near, side by side.
#[repr(C, align(64))]
pub(in crate::platformer) struct Batch {
    position: [[f64; STRIP]; 2],
    velocity: [[f64; STRIP]; 2],
    /// `STOOD`, and 1 under a roof. After the step, the flags that it gave.
    flags: [u64; STRIP],
    surfaces: [Surface<[f64; STRIP]>; Terrain::MAX_COLUMNS],
    /// These two are for each row of the strip.
    windows: [u64; STRIP],
    pub(super) locations: [u64; STRIP],
    rows: [u8; STRIP],
}

impl Batch {
    pub(in crate::platformer) fn new() -> Self {
        let zeros = [0.0; STRIP];
        Self {
            position: [zeros; 2],
            velocity: [zeros; 2],
            flags: [0; STRIP],
            surfaces: [Surface { top: zeros, slope: zeros, bottom: zeros }; _],
            windows: [0; STRIP],
            locations: [0; STRIP],
            rows: [0; STRIP],
        }
    }
}

impl<S: Simd> Kernel<'_, S> {
    /// It overrides the move in x, and leaves the end of the move in y for the last pass.
    #[inline(always)]
    pub(super) fn move_among_shapes(&mut self, bodies: &Bodies, shapes: &Shapes, batch: &mut Batch) {
        let near = self.find_near(bodies, shapes, batch);
        // A constant lets the compiler unroll the loops over the columns.
        let count = match self.terrain.columns {
            2 => self.step_near(near, bodies, shapes, batch, Terrain { columns: 2, ..self.terrain }),
            _ => self.step_near(near, bodies, shapes, batch, self.terrain),
        };
        for slot in 0..count.min(STRIP) {
            let row = usize::from(batch.rows[slot]) % STRIP;
            self.work.position[X][row] = batch.position[X][slot];
            self.work.position[Y][row] = batch.position[Y][slot];
            self.work.flags[row] = self.work.flags[row] & !u64::from(HIT_WALL) | batch.flags[slot];
        }
        if self.scene.tiles.marks.is_some() || !self.scene.traffic.all().is_empty() {
            self.skip_eventful(bodies, &batch.rows[..count]);
        }
    }

    /// A bit for each row with a shape in the cells around its move, as `TileGrid::has_shapes_near` finds.
    #[inline(always)]
    fn find_near(&self, bodies: &Bodies, shapes: &Shapes, batch: &mut Batch) -> u128 {
        let (simd, Rates { size, dt, .. }, len) = (self.simd, self.rates, bodies.position.len());
        batch.windows[..len].copy_from_slice(&batch.locations[..len]);
        shapes.obstacles.fetch(&mut batch.windows[..len]);
        let mut near = [0_u64; 2];
        for rows in Self::vectors(len) {
            let [x, y] = Wide::load_pairs(simd, &bodies.position[rows.clone()]);
            let [vx, vy] = pair(simd, &self.work.velocity, &rows);
            let (columns, lines) = (Ruler::<S, X>::new(x), Ruler::<S, Y>::new(y));
            let wanted = x + vx * dt;
            let cells = (columns.covered_at_first(x, size[X]) | columns.covered(wanted, size[X]))
                & (lines.covered_at_first(y, size[Y]) | lines.covered(y + vy * dt, size[Y]));
            let is_far = (S::u64s::from_slice(simd, &batch.windows[rows.clone()]) & cells).simd_eq(0);
            let is_skipped = has::<S>(S::u64s::from_slice(simd, &self.work.flags[rows.clone()]), SKIPPED);
            near[rows.start / 64] |= (!(is_far | is_skipped)).to_bitmask() << (rows.start % 64);

            // A stride's first column is the one that it enters, if that is to the left.
            let locations = S::u64s::from_slice(simd, &batch.locations[rows.clone()]);
            wanted.below(columns.own()).select(locations - 1, locations).store_slice(&mut batch.locations[rows]);
        }
        u128::from(near[0]) | u128::from(near[1]) << 64
    }

    /// Returns how many there are.
    #[inline(always)]
    fn step_near(
        &self,
        mut near: u128,
        bodies: &Bodies,
        shapes: &Shapes,
        batch: &mut Batch,
        terrain: Terrain,
    ) -> usize {
        let count = near.count_ones() as usize;
        for slot in 0..count.min(STRIP) {
            let row = near.trailing_zeros() as usize % STRIP;
            near &= near - 1;
            batch.rows[slot] = row as u8;
            for axis in [X, Y] {
                batch.position[axis][slot] = bodies.position[row][axis];
                batch.velocity[axis][slot] = self.work.velocity[axis][row];
            }
            let mut has_roof = false;
            for (column, surfaces) in batch.surfaces[..terrain.columns].iter_mut().enumerate() {
                let (surface, is_roofed) = shapes.surfaces.get(batch.locations[row] as u32 as usize + column);
                (surfaces.top[slot], surfaces.slope[slot], surfaces.bottom[slot]) =
                    (surface.top, surface.slope, surface.bottom);
                has_roof |= is_roofed;
            }
            batch.flags[slot] = self.work.flags[row] & u64::from(STOOD) | u64::from(has_roof);
        }

        let (simd, Rates { size, dt, .. }) = (self.simd, self.rates);
        for slots in Self::vectors(count.next_multiple_of(Self::LEN)) {
            let flags = S::u64s::from_slice(simd, &batch.flags[slots.clone()]);
            let [vx, vy] = pair(simd, &batch.velocity, &slots);
            let shift = [vx * dt, vy * dt];
            let stride = Stride {
                position: pair(simd, &batch.position, &slots),
                size,
                shift,
                is_walking: has::<S>(flags, STOOD) & shift[Y].above(dt.all(0.0)),
                has_roof: has::<S>(flags, 1),
            };
            let outcome = terrain.step(
                &stride,
                #[inline(always)]
                |column| {
                    let Surface { top, slope, bottom } = &batch.surfaces[column];
                    let (top, slope) = (Wide::load(simd, &top[slots.clone()]), Wide::load(simd, &slope[slots.clone()]));
                    Surface { top, slope, bottom: Wide::load(simd, &bottom[slots.clone()]) }
                },
            );
            outcome.position[X].store(&mut batch.position[X][slots.clone()]);
            outcome.position[Y].store(&mut batch.position[Y][slots.clone()]);
            let flags = super::flag(simd, outcome.wall, HIT_WALL) | super::flag(simd, outcome.floor, GROUNDED);
            (flags | super::flag(simd, !outcome.holds, SKIPPED) | u64::from(AMONG_SHAPES))
                .store_slice(&mut batch.flags[slots]);
        }
        count
    }

    /// The earlier passes looked for movers, hazards and goals along a move that the slopes have since changed.
    #[inline(never)]
    fn skip_eventful(&mut self, bodies: &Bodies, rows: &[u8]) {
        for row in rows.iter().map(|row| usize::from(*row)) {
            let start = Rect { min: bodies.position[row], size: self.size };
            let end = Rect { min: [X, Y].map(|axis| self.work.position[axis][row]), ..start };
            let (passed, mut movers) = (Bounds::of(start).including(end), Near::new());
            self.scene.traffic.near(passed, &mut movers);
            let has_mark = self
                .scene
                .tiles
                .marks
                .as_ref()
                .is_some_and(|marks| marks.any(crate::tiles::cells_of(passed.grown(1e-6))));
            self.work.flags[row] |= u64::from(has_mark || !movers.is_empty()) * u64::from(SKIPPED);
        }
    }
}

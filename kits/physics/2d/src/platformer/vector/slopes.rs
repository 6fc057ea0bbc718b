//! The pass for the bodies that have shapes near. They are few in most levels, so they are packed into full vectors first.

use std::cell::RefCell;

use fearless_simd::{Simd, prelude::*};

use super::{AMONG_SHAPES, CEILING, Kernel, SKIPPED, STOOD, flag, pair};
use crate::mover::Near;
use crate::platformer::body::Bodies;
use crate::platformer::slopes::reach;
use crate::platformer::steer::Rates;
use crate::platformer::{GROUNDED, HIT_WALL, STRIP};
use crate::rect::{Rect, X, Y};
use crate::tiles::{Line, Ruler, Shapes, Stride, Surface, Terrain};
use lockstride_spatial::lanes::{Lanes, Wide, has};

/// The bodies of a strip that have shapes near, side by side.
#[repr(C, align(64))]
pub(in crate::platformer) struct Batch {
    position: [[f64; 2]; STRIP],
    velocity: [[f64; STRIP]; 2],
    flags: [u64; STRIP],
    /// The surfaces in each column of their strides.
    entries: [[u64; STRIP]; Terrain::MAX_COLUMNS],
    lines: [[Line; STRIP]; Terrain::MAX_COLUMNS],
    rows: [u8; STRIP],
    /// For each row of the strip: the window of shapes that can stop it, and the location of its first surface.
    pub(super) windows: [u64; STRIP],
    locations: [u64; STRIP],
}

thread_local! {
    /// It is too large to clear for each run of bodies. What is left in it only fills lanes whose results are dropped.
    static BATCH: RefCell<Box<Batch>> = RefCell::new(Box::new(Batch {
        position: [[0.0; 2]; _],
        velocity: [[0.0; _]; _],
        flags: [0; _],
        entries: [[0; _]; _],
        lines: [[[0.0; 2]; _]; _],
        rows: [0; _],
        windows: [0; _],
        locations: [0; _],
    }));
}

impl Batch {
    /// Lends this thread's.
    pub(in crate::platformer) fn lend(work: &mut dyn FnMut(&mut Self)) {
        BATCH.with_borrow_mut(|batch| work(batch));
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
            [self.work.position[X][row], self.work.position[Y][row]] = batch.position[slot];
            self.work.flags[row] = batch.flags[slot];
        }
        if self.scene.tiles.marks.is_some() || !self.scene.traffic.all().is_empty() {
            self.skip_eventful(bodies, &batch.rows[..count]);
        }
    }

    /// A bit for each row with a shape in the cells around its move, as `TileGrid::has_shapes_near` finds.
    #[inline(always)]
    fn find_near(&self, bodies: &Bodies, shapes: &Shapes, batch: &mut Batch) -> [u64; STRIP / 64] {
        let simd = self.simd;
        let Rates { size, dt, .. } = self.rates;
        let locate = shapes.obstacles.locator(simd);
        let mut near = [0; _];
        for rows in Self::vectors(bodies.position.len()) {
            let [x, y] = Wide::load_pairs(simd, &bodies.position[rows.clone()]);
            let [vx, vy] = pair(simd, &self.work.velocity, &rows);
            let wanted = x + vx * dt;
            let cells = Ruler::<S, X>::new(x).passed([x, wanted], size[X])
                & Ruler::<S, Y>::new(y).passed([y, y + vy * dt], size[Y]);
            let is_far = (S::u64s::from_slice(simd, &batch.windows[rows.clone()]) & cells).simd_eq(0);
            let is_skipped = has::<S>(S::u64s::from_slice(simd, &self.work.flags[rows.clone()]), SKIPPED);
            near[rows.start / 64] |= (!(is_far | is_skipped)).to_bitmask() << (rows.start % 64);
            locate([x.at_most(wanted), y]).store_slice(&mut batch.locations[rows]);
        }
        near
    }

    /// Returns how many there are.
    #[inline(always)]
    fn step_near(
        &self,
        near: [u64; STRIP / 64],
        bodies: &Bodies,
        shapes: &Shapes,
        batch: &mut Batch,
        terrain: Terrain,
    ) -> usize {
        let mut count = 0;
        for (word, mut bits) in near.into_iter().enumerate() {
            while bits != 0 {
                let slot = count % STRIP;
                let row = 64 * word + bits.trailing_zeros() as usize;
                batch.rows[slot] = row as u8;
                batch.position[slot] = bodies.position[row];
                batch.velocity[X][slot] = self.work.velocity[X][row];
                batch.velocity[Y][slot] = self.work.velocity[Y][row];
                batch.flags[slot] = self.work.flags[row];
                let surfaces = shapes.surfaces.row(batch.locations[row] as u32 as usize, terrain.columns);
                for (column, surface) in surfaces.enumerate() {
                    (batch.entries[column][slot], batch.lines[column][slot]) = surface;
                }
                bits &= bits - 1;
                count += 1;
            }
        }

        let simd = self.simd;
        let Rates { size, dt, .. } = self.rates;
        for slots in Self::vectors(count.next_multiple_of(Self::LEN)) {
            let flags = S::u64s::from_slice(simd, &batch.flags[slots.clone()]);
            let [vx, vy] = pair(simd, &batch.velocity, &slots);
            let shift = [vx * dt, vy * dt];
            let is_walking = has::<S>(flags, STOOD) & shift[Y].above(dt.all(0.0));
            let position = Wide::load_pairs(simd, &batch.position[slots.clone()]);
            let outcome = terrain.step(
                &Stride { position, size, shift, is_walking },
                #[inline(always)]
                |column| {
                    Surface::load(simd, &batch.entries[column][slots.clone()], &batch.lines[column][slots.clone()])
                },
            );
            Wide::store_pairs(outcome.position, &mut batch.position[slots.clone()]);
            let news = flag(simd, outcome.wall, HIT_WALL)
                | flag(simd, outcome.floor, GROUNDED)
                | flag(simd, outcome.ceiling, CEILING)
                | flag(simd, !outcome.holds, SKIPPED);
            (flags & !u64::from(HIT_WALL) | news | u64::from(AMONG_SHAPES)).store_slice(&mut batch.flags[slots]);
        }
        count
    }

    /// The earlier passes looked for movers, hazards and goals along a move that the slopes have since changed.
    #[inline(never)]
    fn skip_eventful(&mut self, bodies: &Bodies, rows: &[u8]) {
        for row in rows.iter().map(|row| usize::from(*row)) {
            let start = Rect { min: bodies.position[row], size: self.size };
            let end = Rect { min: [X, Y].map(|axis| self.work.position[axis][row]), ..start };
            let passed = reach(start, end);
            let mut movers = Near::new();
            self.scene.traffic.near(passed, &mut movers);
            self.work.flags[row] |=
                u64::from(self.scene.tiles.has_marks_in(passed) || !movers.is_empty()) * u64::from(SKIPPED);
        }
    }
}

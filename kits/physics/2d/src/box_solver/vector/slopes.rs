//! The pass for the bodies that have shapes near. They are few in most levels, so they are packed into full vectors first.

use fearless_simd::{Simd, prelude::*};
use lockstride_spatial::lanes::{Lanes, Wide, flag, has};

use super::solver::VectorSolver;
use super::strip::{Batch, SKIPPED, STOPPED_IN_Y, STRIP, Strip, WALL, WAS_GROUNDED, pair, vectors};
use crate::box_solver::scene::Scene;
use crate::box_solver::slopes::reach;
use crate::mover::Near;
use crate::rect::{Rect, X, Y};
use crate::tiles::{Heightfield, Ruler, Shapes, Stride, Surface, TileGrid, Windows};

impl<S: Simd> VectorSolver<'_, S> {
    /// It overrides their moves among whole tiles. `views` has the level as each meets it, or is empty.
    #[inline(always)]
    pub(super) fn move_among_shapes(&mut self, positions: &[[f64; 2]], views: &[&TileGrid], batch: &mut Batch) {
        let Some(shapes) = self.scene.tiles.shapes.as_deref() else { return };
        let near = self.find_near(positions, shapes, batch);
        let shapes = |row: usize| views.get(row).and_then(|view| view.shapes.as_deref()).unwrap_or(shapes);
        // A constant lets the compiler unroll the loops over the columns.
        let count = match self.heightfield.columns {
            2 => self.step_near(near, positions, shapes, batch, Heightfield { columns: 2, ..self.heightfield }),
            _ => self.step_near(near, positions, shapes, batch, self.heightfield),
        };
        for slot in 0..count.min(STRIP) {
            let row = usize::from(batch.rows[slot]) % STRIP;
            [self.strip.position[X][row], self.strip.position[Y][row]] = batch.position[slot];
            self.strip.flags[row] = batch.flags[slot];
        }
        if self.scene.tiles.triggers.is_some() || !self.scene.broad_phase.all().is_empty() {
            skip_eventful(self.scene, views, self.settings.size, self.strip, positions, &batch.rows[..count]);
        }
    }

    /// A bit for each row with a shape in the cells around its move, as `TileGrid::has_shapes_near` finds.
    #[inline(always)]
    fn find_near(&self, positions: &[[f64; 2]], shapes: &Shapes, batch: &mut Batch) -> [u64; STRIP / 64] {
        let simd = self.simd;
        let size = self.size;
        let dt = self.dt;
        let locate = shapes.obstacles.locator(simd);
        let mut near = [0; _];
        for rows in vectors::<S>(positions.len()) {
            let [x, y] = Wide::load_pairs(simd, &positions[rows.clone()]);
            let [vx, vy] = pair(simd, &self.strip.velocity, &rows);
            let wanted = x + vx * dt;
            let cells = Ruler::<S, X>::new(x).passed([x, wanted], size[X])
                & Ruler::<S, Y>::new(y).passed([y, y + vy * dt], size[Y]);
            let is_far = (S::u64s::from_slice(simd, &batch.windows[rows.clone()]) & cells).simd_eq(0);
            let is_skipped = has::<S>(S::u64s::from_slice(simd, &self.strip.flags[rows.clone()]), SKIPPED);
            near[rows.start / 64] |= (!(is_far | is_skipped)).to_bitmask() << (rows.start % 64);
            locate([x.at_most(wanted), y]).store_slice(&mut batch.locations[rows]);
        }
        near
    }

    /// Returns how many there are.
    #[inline(always)]
    fn step_near<'s>(
        &self,
        near: [u64; STRIP / 64],
        positions: &[[f64; 2]],
        shapes: impl Fn(usize) -> &'s Shapes,
        batch: &mut Batch,
        heightfield: Heightfield,
    ) -> usize {
        let mut count = 0;
        for (word, mut bits) in near.into_iter().enumerate() {
            while bits != 0 {
                let slot = count % STRIP;
                let row = 64 * word + bits.trailing_zeros() as usize;
                batch.rows[slot] = row as u8;
                batch.position[slot] = positions[row];
                batch.velocity[X][slot] = self.strip.velocity[X][row];
                batch.velocity[Y][slot] = self.strip.velocity[Y][row];
                batch.flags[slot] = self.strip.flags[row];
                let surfaces = shapes(row).surfaces.row(batch.locations[row] as u32 as usize, heightfield.columns);
                for (column, surface) in surfaces.enumerate() {
                    (batch.entries[column][slot], batch.lines[column][slot]) = surface;
                }
                bits &= bits - 1;
                count += 1;
            }
        }

        let simd = self.simd;
        let size = self.size;
        let dt = self.dt;
        for slots in vectors::<S>(count.next_multiple_of(Wide::<S>::LEN)) {
            let flags = S::u64s::from_slice(simd, &batch.flags[slots.clone()]);
            let [vx, vy] = pair(simd, &batch.velocity, &slots);
            let shift = [vx * dt, vy * dt];
            let is_walking = has::<S>(flags, WAS_GROUNDED) & shift[Y].above(dt.all(0.0));
            let position = Wide::load_pairs(simd, &batch.position[slots.clone()]);
            let outcome = heightfield.step(
                &Stride { position, size, shift, is_walking },
                #[inline(always)]
                |column| {
                    Surface::load(simd, &batch.entries[column][slots.clone()], &batch.lines[column][slots.clone()])
                },
            );
            Wide::store_pairs(outcome.position, &mut batch.position[slots.clone()]);
            // Its walls are looked for in the window that it started with.
            let has_left_window = (outcome.position[Y] - position[Y]).abs().above(dt.all(Windows::MAX_MOVE));
            let news = flag(simd, outcome.wall, WALL)
                | flag(simd, outcome.floor | outcome.ceiling, STOPPED_IN_Y)
                | flag(simd, !outcome.is_valid | has_left_window, SKIPPED);
            (flags & !u64::from(WALL | STOPPED_IN_Y) | news).store_slice(&mut batch.flags[slots]);
        }
        count
    }
}

/// The earlier passes looked for movers, hazards and goals along a move that the slopes have since changed.
#[inline(never)]
fn skip_eventful(
    scene: Scene,
    views: &[&TileGrid],
    size: [f64; 2],
    strip: &mut Strip,
    positions: &[[f64; 2]],
    rows: &[u8],
) {
    for row in rows.iter().map(|row| usize::from(*row)) {
        let start = Rect { min: positions[row], size };
        let end = Rect { min: [X, Y].map(|axis| strip.position[axis][row]), ..start };
        let passed = reach(start, end);
        let mut movers = Near::new();
        scene.broad_phase.near(passed, &mut movers);
        let tiles = views.get(row).unwrap_or(&scene.tiles);
        strip.flags[row] |= u64::from(tiles.has_triggers_in(passed) || !movers.is_empty()) * u64::from(SKIPPED);
    }
}

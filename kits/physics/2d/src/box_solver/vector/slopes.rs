//! The pass for the bodies that have shapes near. They are few in most levels, so they are packed into full vectors first.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_spatial::lanes::{IS_DOWNLOADED, Lanes, Wide, any, flag, has, outlined};

use super::flags::*;
use super::passes::is_positive;
use super::solver::VectorSolver;
use super::strip::{Rows, STRIP, pair, pair_at, vectors, words};
use crate::box_solver::slopes::reach;
use crate::mover::Near;
use crate::rect::{Rect, X, Y};
use crate::tiles::{Heightfield, Line, MAX_COLUMNS, Shapes, Stride, Surface, Windows};

/// The bodies of a strip that have shapes near, side by side.
#[repr(C, align(64))]
struct Batch {
    position: [[f64; 2]; STRIP],
    velocity: [[f64; STRIP]; 2],
    flags: [u64; STRIP],
    /// The surfaces in each column of their strides.
    entries: [[u64; STRIP]; MAX_COLUMNS],
    lines: [[Line; STRIP]; MAX_COLUMNS],
    rows: [u8; STRIP],
}

thread_local! {
    /// It is too large to clear for each strip. What is left in it only fills lanes whose results are dropped.
    static BATCH: RefCell<Box<Batch>> = RefCell::new(Box::new(Batch {
        position: [[0.0; 2]; _],
        velocity: [[0.0; _]; _],
        flags: [0; _],
        entries: [[0; _]; _],
        lines: [[[0.0; 2]; _]; _],
        rows: [0; _],
    }));
}

impl<S: Simd> VectorSolver<'_, S> {
    #[inline(never)]
    pub(super) fn move_among_shapes(&mut self, positions: &[[f64; 2]]) {
        let Some(shapes) = self.scene.tiles.shapes.as_deref() else { return };
        let columns = self.needs.columns;
        let near = BATCH.with_borrow_mut(|batch| {
            outlined(
                self.simd,
                #[inline(always)]
                || {
                    let near = self.find_near(positions.len());
                    // A constant lets the compiler unroll the loops over the columns.
                    match columns {
                        2 if !IS_DOWNLOADED => self.step_near(near, positions, shapes, batch, 2),
                        _ => self.step_near(near, positions, shapes, batch, columns),
                    }
                    near
                },
            )
        });
        if self.scene.tiles.sensors.has_triggers() || !self.scene.broad_phase.all().is_empty() {
            near.for_each(|row| self.skip_if_eventful(row, positions[row]));
        }
    }

    /// The rows with a shape in the cells around their move, as `TileGrid::has_shapes_near` finds. It leaves each row's
    /// location at the first column of its stride.
    #[inline(always)]
    fn find_near(&mut self, len: usize) -> Rows {
        let simd = self.simd;
        let strip = &mut *self.strip;
        let mut near = Rows::default();
        for rows in vectors::<S>(len) {
            let columns = strip.wanted(simd, X, &rows);
            let cells = columns & strip.wanted(simd, Y, &rows);
            let is_unsolved = has::<S>(words(simd, &strip.flags, &rows), UNSOLVED);
            near.add::<S>(&rows, any::<S>(words(simd, &strip.shapes, &rows) & cells) & !is_unsolved);
            // The first bit of a window is in the column left of the corner's.
            let back = columns & 1;
            (words(simd, &strip.locations, &rows) - back).store_slice(&mut strip.locations[rows]);
        }
        // The pass for movers has had the last word on its own, from wherever it has carried them.
        if IS_DOWNLOADED { near } else { near.without(self.at_movers) }
    }

    #[inline(always)]
    fn step_near(&mut self, near: Rows, positions: &[[f64; 2]], level: &Shapes, batch: &mut Batch, columns: usize) {
        let strip = &*self.strip;
        let mut count = 0;
        near.for_each(
            #[inline(always)]
            |row| {
                let slot = count % STRIP;
                let shapes = self.view(row).and_then(|view| view.shapes.as_deref()).unwrap_or(level);
                batch.rows[slot] = row as u8;
                batch.position[slot] = positions[row];
                [batch.velocity[X][slot], batch.velocity[Y][slot]] = pair_at(&strip.velocity, row);
                batch.flags[slot] = strip.flags[row];
                let surfaces = shapes.surfaces.row(strip.locations[row] as u32 as usize, columns);
                for (column, (entry, line)) in surfaces.enumerate() {
                    batch.entries[column][slot] = entry;
                    batch.lines[column][slot] = *line;
                }
                count += 1;
            },
        );

        let mut last = if IS_DOWNLOADED || self.is_mixed() { None } else { Some(self.heightfield(|_| 0, columns)) };
        for slots in vectors::<S>(count.next_multiple_of(Wide::<S>::LEN)) {
            let (size, heightfield) = match last {
                Some(shared) if !self.is_mixed() => shared,
                _ => *last.insert(self.heightfield(|lane| batch.rows[slots.start + lane].into(), columns)),
            };
            batch.step(slots, size, heightfield, Wide::splat(self.simd, self.dt));
        }

        for slot in 0..count.min(STRIP) {
            let row = usize::from(batch.rows[slot]) % STRIP;
            [self.strip.position[X][row], self.strip.position[Y][row]] = batch.position[slot];
            self.strip.flags[row] = batch.flags[slot];
        }
    }

    /// The size of each lane, and how it reads the ground. `row` gives its row.
    #[inline(always)]
    fn heightfield(&self, row: impl Fn(usize) -> usize, most_columns: usize) -> ([Wide<S>; 2], Heightfield<Wide<S>>) {
        let simd = self.simd;
        let own = |lane: usize| self.settings(row(lane)).heightfield(self.dt);
        let [max_slope, step_height] = Wide::gather_pairs(simd, |lane| [own(lane).max_slope, own(lane).step_height]);
        let columns = Wide::gather(simd, |lane| own(lane).columns);
        let is_swept = if self.needs.has_swept { Some(self.are_swept(&row)) } else { None };
        let size = Wide::gather_pairs(simd, |lane| self.settings(row(lane)).size);
        (size, Heightfield { columns, most_columns, max_slope, step_height, is_swept })
    }

    /// Movers, hazards and goals need every corner of the way over a slope, which only the full solver knows.
    fn skip_if_eventful(&mut self, row: usize, start: [f64; 2]) {
        if self.strip.triggers(row) == 0 && self.scene.broad_phase.all().is_empty() {
            return;
        }
        let end = self.strip.rect(row);
        let passed = reach(Rect { min: start, ..end }, end);
        let mut movers = Near::new();
        self.scene.broad_phase.near(passed, &mut movers);
        let is_eventful = self.tiles(row).has_triggers_in(passed) || !movers.is_empty();
        self.strip.flags[row] |= u64::from(is_eventful) * u64::from(SKIPPED);
    }
}

impl Batch {
    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        slots: Range<usize>,
        size: [Wide<S>; 2],
        heightfield: Heightfield<Wide<S>>,
        dt: Wide<S>,
    ) {
        let simd = dt.0.token();
        let flags = words(simd, &self.flags, &slots);
        let [vx, vy] = pair(simd, &self.velocity, &slots);
        let shift = [vx * dt, vy * dt];
        let is_walking = has::<S>(flags, WAS_GROUNDED) & is_positive(shift[Y]);
        let position = Wide::load_pairs(simd, &self.position[slots.clone()]);
        let outcome = heightfield.step(
            &Stride { position, size, shift, is_walking },
            #[inline(always)]
            |column| Surface::load(simd, &self.entries[column][slots.clone()], &self.lines[column][slots.clone()]),
        );
        Wide::store_pairs(outcome.position, &mut self.position[slots.clone()]);
        // Its walls are looked for in the window that it started with.
        let has_left_window = (outcome.position[Y] - position[Y]).abs().above(dt.all(Windows::MAX_MOVE));
        let news = flag(simd, outcome.wall, WALL | STOPPED_IN_X)
            | flag(simd, outcome.floor, FLOOR)
            | flag(simd, outcome.ceiling, CEILING)
            | flag(simd, !outcome.is_valid | has_left_window | has::<S>(flags, DROPPING), SKIPPED);
        (flags & !u64::from(HITS) | news).store_slice(&mut self.flags[slots]);
    }
}

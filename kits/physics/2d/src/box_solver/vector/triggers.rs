//! Hazards and goals. Those that fill whole cells are masks, and a body at a shaped one gets a second look.

use fearless_simd::{Simd, prelude::*};
use lockstride_levels::Tile;
use lockstride_spatial::lanes::{any, flag, has, outlined};

use super::flags::*;
use super::solver::VectorSolver;
use super::strip::{Rows, pair_at, vectors, words};
use super::swept_cells::SweptCells;
use crate::box_solver::slopes::reach;
use crate::rect::{Bounds, Rect, X, Y};
use crate::tiles::{Sensor, Windows, cell};

impl<S: Simd> VectorSolver<'_, S> {
    /// One pass finds both, since they need the same rows of each window.
    #[inline(always)]
    pub(super) fn find_triggers_and_walls(&mut self, positions: &[[f64; 2]]) {
        let simd = self.simd;
        outlined(
            simd,
            #[inline(always)]
            || {
                let mut at_shapes = Rows::default();
                let has_shaped = self.scene.tiles.sensors[Sensor::Shaped].is_some();
                for rows in vectors::<S>(positions.len()) {
                    let strip = &*self.strip;
                    let cells = SweptCells::new(simd, strip, &rows);
                    let flags = words(simd, &strip.flags, &rows);
                    let hazards = words(simd, &strip.sensors[Sensor::Hazard], &rows) & cells.touched();
                    let goals = words(simd, &strip.sensors[Sensor::Goal], &rows) & cells.touched();
                    let new_hazards = hazards & flag(simd, !has::<S>(flags, IN_HAZARD << ASKED), u64::MAX);
                    let new_goals = goals & flag(simd, !has::<S>(flags, IN_GOAL << ASKED), u64::MAX);
                    let met = cells.first_met(new_hazards | new_goals);

                    // Which of two comes first, and which cell a straight line meets, depend on times of impact.
                    let mut is_skipped = any::<S>(new_hazards) & any::<S>(new_goals);
                    if self.needs.has_swept {
                        is_skipped |= self.are_swept(|lane| rows.start + lane) & any::<S>(new_hazards | new_goals);
                    }
                    if has_shaped {
                        let shaped = (hazards | goals) & words(simd, &strip.sensors[Sensor::Shaped], &rows);
                        at_shapes.add::<S>(&rows, any::<S>(shaped) & !is_skipped & !has::<S>(flags, UNSOLVED));
                    }
                    let news = flag(simd, any::<S>(hazards & cells.last()), IN_HAZARD)
                        | flag(simd, any::<S>(goals & cells.last()), IN_GOAL)
                        | flag(simd, any::<S>(met), ENTERED)
                        | flag(simd, is_skipped, SKIPPED);
                    let strip = &mut *self.strip;
                    (flags | news | strip.walls(simd, &rows)).store_slice(&mut strip.flags[rows.clone()]);
                    met.store_slice(&mut strip.met[rows]);
                }
                at_shapes.for_each(|row| self.find_shaped_triggers(row, positions[row]));
            },
        );
    }

    /// Corrects what the masks have said of a row. One that may enter a shape is left to the scalar step.
    #[inline(never)]
    fn find_shaped_triggers(&mut self, row: usize, start: [f64; 2]) {
        let flags = self.strip.flags[row];
        let end = self.strip.rect(row);
        let Bounds { min, max } = reach(Rect { min: start, ..end }, end);
        let passed = Rect { min, size: [max[X] - min[X], max[Y] - min[Y]] };
        let mut news = 0;
        for (bit, sensor, tile) in [(IN_HAZARD, Sensor::Hazard, Tile::Hazard), (IN_GOAL, Sensor::Goal, Tile::Goal)] {
            let was_inside = flags & u64::from(bit << ASKED) != 0;
            let (rect, verdict) = if was_inside { (end, bit) } else { (passed, SKIPPED) };
            news |= u32::from(self.strip.sensors[sensor][row] != 0 && self.tiles(row).is_in(rect, tile)) * verdict;
        }
        self.strip.flags[row] = flags & !u64::from(IN_HAZARD | IN_GOAL | ENTERED) | u64::from(news);
    }

    /// The first hazard or goal that a row with [`ENTERED`] has newly met, and its cell.
    #[inline]
    pub fn entered(&self, row: usize) -> (Tile, [i64; 2]) {
        let strip = &*self.strip;
        let met = strip.met[row];
        let sort = if met & strip.sensors[Sensor::Hazard][row] != 0 { Tile::Hazard } else { Tile::Goal };
        (sort, Windows::first_cell(pair_at(&strip.cells, row).map(cell), met))
    }
}

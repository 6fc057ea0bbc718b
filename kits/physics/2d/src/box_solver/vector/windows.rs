//! Fetching the windows of a strip. A body that ignores collision layers gets those of its own view of the level, so any mix
//! of them shares a vector.

use lockstride_spatial::layers::Ignores;

use super::strip::{STRIP, Strip};
use crate::tiles::{Sensor, TileGrid, Windows};

impl Strip {
    /// Those of the level, at the locations of the first rows.
    #[inline(never)]
    pub(super) fn fetch_windows(&mut self, level: &TileGrid, len: usize) {
        self.each_sort(level, |sort, locations, windows| {
            if let Some(sort) = sort {
                sort.fetch(locations, windows, len);
            }
        });
    }

    /// Replaces them for the rows that ignore anything, and notes the view of each of those.
    #[inline(never)]
    pub(super) fn fetch_own_windows<'a>(
        &mut self,
        level: &'a TileGrid,
        ignores: &[[u64; Ignores::MAX]],
        views: &mut [Option<&'a TileGrid>; STRIP],
    ) {
        let mut last = (&[0; Ignores::MAX], level);
        for (row, ignores) in (0..STRIP).zip(ignores).filter(|(_, ignores)| ignores[0] != 0) {
            // Most have the same list as the one before.
            if ignores != last.0 {
                last = (ignores, level.ignoring_bits(ignores));
            }
            views[row] = Some(last.1);
            self.each_sort(last.1, |sort, locations, windows| {
                windows[row] = sort.map_or(0, |sort| sort.at(locations[row] as u32 as usize));
            });
        }
    }

    /// Visits each sort of window that a level may have, with the locations and the place for it.
    #[inline(always)]
    fn each_sort(
        &mut self,
        level: &TileGrid,
        mut visit: impl FnMut(Option<&Windows>, &[u64; STRIP], &mut [u64; STRIP]),
    ) {
        visit(Some(&level.solids), &self.locations, &mut self.solids);
        visit(level.one_ways.as_ref(), &self.locations, &mut self.one_ways);
        visit(level.shapes.as_ref().map(|shapes| &shapes.obstacles), &self.locations, &mut self.shapes);
        for sensor in Sensor::ALL {
            visit(level.sensors[sensor].as_ref(), &self.locations, &mut self.sensors[sensor]);
        }
    }
}

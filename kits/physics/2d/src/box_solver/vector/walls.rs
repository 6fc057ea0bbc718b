//! The walls that the bodies of a strip end flush with.

use std::ops::Range;

use fearless_simd::Simd;
use lockstride_spatial::lanes::{Lanes, any, flag, has, outlined};

use super::flags::*;
use super::solver::VectorSolver;
use super::strip::{Rows, Strip, add_flags, pair, vectors, words};
use crate::box_solver::walls::{TOUCH, shapes_beside};
use crate::rect::X;

impl Strip {
    /// The flags of the walls of whole tiles. Unless a box is flush with a column, this looks at one that it is in.
    #[inline(always)]
    pub(super) fn walls<S: Simd>(&self, simd: S, rows: &Range<usize>) -> S::u64s {
        let [x, y] = pair(simd, &self.position, rows);
        let [width, height] = pair(simd, &self.size, rows);
        let (across, down) = self.rulers(simd, rows);
        let level = words(simd, &self.solids, rows) & down.covered(y, height);
        let left = any::<S>(level & across.line((x - x.all(TOUCH)).floor()));
        let right = any::<S>(level & across.line((x + width + x.all(TOUCH)).floor()));
        flag(simd, left, WALL_LEFT) | flag(simd, right, WALL_RIGHT)
    }
}

impl<S: Simd> VectorSolver<'_, S> {
    #[inline(always)]
    pub(super) fn find_walls(&mut self, len: usize) {
        for rows in vectors::<S>(len) {
            let walls = self.strip.walls(self.simd, &rows);
            add_flags(self.simd, &mut self.strip.flags[rows], walls);
        }
    }

    /// The sides of shapes, which count for a body at no other wall, from when it runs into one until it moves in x.
    #[inline(always)]
    pub(super) fn find_walls_of_shapes(&mut self, len: usize) {
        let simd = self.simd;
        outlined(
            simd,
            #[inline(always)]
            || {
                let mut suspects = Rows::default();
                for rows in vectors::<S>(len) {
                    let flags = words(simd, &self.strip.flags, &rows);
                    let is_settled = has::<S>(flags, WALL_LEFT | WALL_RIGHT | UNSOLVED);
                    suspects.add::<S>(&rows, has::<S>(flags, STOPPED_IN_X | WAS_AT_WALL) & !is_settled);
                }
                suspects.for_each(|row| {
                    let counts =
                        self.strip.flags[row] & u64::from(STOPPED_IN_X) != 0 || self.strip.velocity[X][row] == 0.0;
                    if self.strip.shapes[row] == 0 || !counts {
                        return;
                    }
                    let [left, right] = shapes_beside(self.tiles(row), self.strip.rect(row)).map(u32::from);
                    self.strip.flags[row] |= u64::from((left * WALL_LEFT) | (right * WALL_RIGHT));
                });
            },
        );
    }
}

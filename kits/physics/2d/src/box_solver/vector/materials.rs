//! The materials of a strip of bodies, where each is that of one whole cell.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_levels::Tile;
use lockstride_spatial::lanes::{Lanes, TO_BITS, Wide, flag};

use super::solver::VectorSolver;
use super::strip::{STRIP, pair, vectors};
use crate::rect::{X, Y};
use crate::tiles::ON_TOP;

// What is known of a body's cell, below its index.
const KEPT: u32 = 0xff;
const MUST_HOLD: u32 = 1 << 8;
const UNSURE: u32 = 1 << 9;

impl<S: Simd> VectorSolver<'_, S> {
    /// `footing` says which lanes of some rows are grounded, and which of the others are on the floor of a top-down game. The
    /// first get their [`material_under`](crate::box_solver::BoxSolver::material_under), for one on no mover, and the
    /// second their [`material_behind`](crate::box_solver::BoxSolver::material_behind). The rest get 0.
    ///
    /// It marks those that are left to those functions, such as one whose middle is over an edge. It knows
    /// nothing of what a body ignores, so leave one that ignores anything to them too.
    #[inline(always)]
    pub fn materials(
        &self,
        positions: &[[f64; 2]],
        footing: impl Fn(Range<usize>) -> [S::mask64s; 2],
        found: &mut [u8],
    ) -> [bool; STRIP] {
        let simd = self.simd;
        let tiles = self.scene.tiles;
        let (cells, materials) = tiles.cells_and_materials();
        let mut is_unsure = [false; STRIP];
        if materials.is_empty() {
            found.fill(0);
            return is_unsure;
        }
        let all = |value: f64| Wide::splat(simd, value);
        let [columns, rows] = tiles.size().map(f64::from);
        let mut lookups = [0; STRIP];
        for places in vectors::<S>(positions.len()) {
            let [x, y] = Wide::load_pairs(simd, &positions[places.clone()]);
            let [width, height] = pair(simd, &self.strip.size, &places);
            let [is_grounded, is_on_floor] = footing(places.clone());
            let feet = y + height;
            let row = Wide::select(is_grounded, feet + all(ON_TOP), y + height * all(0.5)).floor();
            let is_off_the_line = (feet - all(ON_TOP)).above(row);

            let column = (x + width * all(0.5)).floor() - all(tiles.origin()[X].into());
            let row = row - all(tiles.origin()[Y].into());
            let is_inside =
                column.above(all(-1.0)) & column.below(all(columns)) & row.above(all(-1.0)) & row.below(all(rows));
            let index = (Wide::select(is_inside, row * all(columns) + column, all(0.0)) + all(TO_BITS)).0.to_bits();
            let known = flag(simd, (is_grounded | is_on_floor) & is_inside, KEPT)
                | flag(simd, is_grounded, MUST_HOLD)
                | flag(simd, is_grounded & (is_off_the_line | !is_inside), UNSURE);
            (index << 32 | known).store_slice(&mut lookups[places]);
        }
        let cells = &cells[..materials.len()];
        for ((found, is_unsure), lookup) in found.iter_mut().zip(&mut is_unsure).zip(lookups) {
            let index = (lookup >> 32) as usize;
            let doubts = if matches!(cells[index], Tile::Solid | Tile::OneWay) { UNSURE } else { UNSURE | MUST_HOLD };
            *found = materials[index] & lookup as u8;
            *is_unsure = lookup as u32 & doubts != 0;
        }
        is_unsure
    }
}

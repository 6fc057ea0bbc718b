//! The materials of a vector of bodies, where each is that of one whole cell.

use fearless_simd::{Simd, prelude::*};
use lockstride_levels::Tile;
use lockstride_spatial::lanes::{Lanes, TO_BITS, Wide};

use super::solver::VectorSolver;
use crate::rect::{X, Y};
use crate::tiles::ON_TOP;

impl<S: Simd> VectorSolver<'_, S> {
    /// Gives each lane that `is_grounded` its [`material_under`](crate::box_solver::BoxSolver::material_under), for one on
    /// no mover. Of the others, each that `is_on_floor` gets its
    /// [`material_behind`](crate::box_solver::BoxSolver::material_behind), and the rest 0.
    ///
    /// It returns a bit for each lane that is left to those, such as one whose middle is over an edge.
    #[inline(always)]
    pub fn materials(
        &self,
        [x, y]: [Wide<S>; 2],
        is_grounded: S::mask64s,
        is_on_floor: S::mask64s,
        found: &mut [u8],
    ) -> u8 {
        let tiles = self.scene.tiles;
        let (cells, materials) = tiles.cells_and_materials();
        let is_wanted = is_grounded | is_on_floor;
        if materials.is_empty() {
            found.fill(0);
            return 0;
        }
        let [width, height] = self.size;
        let feet = y + height;
        let column = (x + width * x.all(0.5)).floor();
        let row = Wide::select(is_grounded, feet + x.all(ON_TOP), y + height * x.all(0.5)).floor();
        let is_off_the_line = is_grounded & (feet - x.all(ON_TOP)).above(row);

        let [columns, rows] = [f64::from(tiles.size()[X]), f64::from(tiles.size()[Y])];
        let column = column - x.all(tiles.origin()[X].into());
        let row = row - x.all(tiles.origin()[Y].into());
        let is_inside =
            column.above(x.all(-1.0)) & column.below(x.all(columns)) & row.above(x.all(-1.0)) & row.below(x.all(rows));
        let indexes = (Wide::select(is_inside, row * x.all(columns) + column, x.all(0.0)) + x.all(TO_BITS)).0.to_bits();

        let is_kept = (is_wanted & is_inside).select(S::u64s::splat(self.simd, 0xff), S::u64s::splat(self.simd, 0));
        let mut holds = 0;
        for (lane, ((found, index), kept)) in
            found.iter_mut().zip(indexes.as_slice()).zip(is_kept.as_slice()).enumerate()
        {
            let index = *index as u32 as usize;
            *found = materials[index] & *kept as u8;
            holds |= u8::from(matches!(cells[..materials.len()][index], Tile::Solid | Tile::OneWay)) << lane;
        }
        is_grounded.to_bitmask() as u8 & ((is_off_the_line | !is_inside).to_bitmask() as u8 | !holds)
    }
}

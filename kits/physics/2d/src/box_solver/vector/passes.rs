//! The move among whole tiles. Each pass is short, since a long chain of dependent instructions keeps a CPU from overlapping
//! vectors.

use fearless_simd::{Simd, prelude::*};
use lockstride_spatial::lanes::{Lanes, Wide, any, flag, has, outlined};

use super::flags::*;
use super::solver::VectorSolver;
use super::strip::{add_flags, pair, vectors, words};
use super::swept_cells::SweptCells;
use crate::rect::{SKIN, X, Y};
use crate::tiles::Ruler;

impl<S: Simd> VectorSolver<'_, S> {
    #[inline(always)]
    pub(super) fn drop_through_one_ways(&mut self, len: usize) {
        let simd = self.simd;
        let strip = &mut *self.strip;
        for rows in vectors::<S>(len) {
            let drops = has::<S>(words(simd, &strip.flags, &rows), DROPPING);
            (words(simd, &strip.one_ways, &rows) & flag(simd, !drops, u64::MAX)).store_slice(&mut strip.planks[rows]);
        }
    }

    #[inline(always)]
    pub(super) fn move_x(&mut self, len: usize) {
        let simd = self.simd;
        let dt = Wide::splat(simd, self.dt);
        let strip = &mut *self.strip;
        for rows in vectors::<S>(len) {
            let [x, y] = pair(simd, &strip.position, &rows);
            let [width, height] = pair(simd, &strip.size, &rows);
            let [vx, vy] = pair(simd, &strip.velocity, &rows);
            let (across, down) = strip.rulers(simd, &rows);
            let solids = words(simd, &strip.solids, &rows);
            let own_rows = down.covered_at_first(y, height);
            let own_columns = across.covered_at_first(x, width);
            let is_embedded = any::<S>(solids & own_rows & own_columns);

            let shift = vx * dt;
            let (x, wall, front) = slide(across, across.own(), x + shift, is_positive(shift), width, solids & own_rows);
            x.store(&mut strip.position[X][rows.clone()]);
            own_columns.store_slice(&mut strip.starts[X][rows.clone()]);
            own_rows.store_slice(&mut strip.starts[Y][rows.clone()]);
            front.store_slice(&mut strip.fronts[X][rows.clone()]);
            let floors = floors::<S>(solids, words(simd, &strip.planks, &rows), is_positive(vy));
            (floors & !own_rows).store_slice(&mut strip.ahead[rows.clone()]);
            let news = flag(simd, wall, WALL | STOPPED_IN_X) | flag(simd, is_embedded, SKIPPED | IN_TILE);
            add_flags(simd, &mut strip.flags[rows], news);
        }
    }

    #[inline(always)]
    pub(super) fn move_y(&mut self, len: usize) {
        let simd = self.simd;
        let dt = Wide::splat(simd, self.dt);
        let strip = &mut *self.strip;
        for rows in vectors::<S>(len) {
            let [x, y] = pair(simd, &strip.position, &rows);
            let [width, height] = pair(simd, &strip.size, &rows);
            let (across, down) = strip.rulers(simd, &rows);
            let shift = Wide::load(simd, &strip.velocity[Y][rows.clone()]) * dt;
            let ahead = words(simd, &strip.ahead, &rows) & across.covered(x, width);
            let falls = is_positive(shift);
            let (y, hit, front) = slide(down, down.own(), y + shift, falls, height, ahead);
            y.store(&mut strip.position[Y][rows.clone()]);
            front.store_slice(&mut strip.fronts[Y][rows.clone()]);
            let side = flag(simd, falls, FLOOR ^ CEILING) ^ u64::from(CEILING);
            add_flags(simd, &mut strip.flags[rows], side & flag(simd, hit, u64::MAX));
        }
    }

    /// The straight line of a swept body ends where its move by axis has, unless it cuts a corner.
    #[inline(always)]
    pub(super) fn skip_cut_corners(&mut self, len: usize) {
        let simd = self.simd;
        outlined(
            simd,
            #[inline(always)]
            || {
                for rows in vectors::<S>(len) {
                    let is_swept = self.are_swept(|lane| rows.start + lane);
                    let strip = &mut *self.strip;
                    let vy = Wide::load(simd, &strip.velocity[Y][rows.clone()]);
                    let solids = words(simd, &strip.solids, &rows);
                    let floors = floors::<S>(solids, words(simd, &strip.planks, &rows), is_positive(vy));
                    let cuts = SweptCells::new(simd, strip, &rows).cuts_a_corner(solids, floors);
                    add_flags(simd, &mut strip.flags[rows], flag(simd, cuts & is_swept, SKIPPED));
                }
            },
        );
    }
}

/// Moves along one axis from the cell `own` to `end`, and says whether one of `solids` was hit. Only the cells under the
/// leading edge can be new, and it returns their line too.
#[inline(always)]
pub(super) fn slide<S: Simd, const AXIS: usize>(
    ruler: Ruler<S, AXIS>,
    own: Wide<S>,
    end: Wide<S>,
    is_forward: S::mask64s,
    size: Wide<S>,
    solids: S::u64s,
) -> (Wide<S>, S::mask64s, S::u64s) {
    let line = Wide::select(is_forward, end + size - end.all(SKIN), end).floor();
    let front = ruler.line(line);
    let hit = any::<S>(solids & front);
    // As in `TileGrid::slide`, to the sign of a zero.
    let own = own + end.all(0.0);
    (Wide::select(hit, Wide::select(is_forward, (line - size).at_least(own), own), end), hit, front)
}

/// The cells that stop a move in y.
#[inline(always)]
pub(super) fn floors<S: Simd>(solids: S::u64s, one_ways: S::u64s, falls: S::mask64s) -> S::u64s {
    solids | one_ways & flag(solids.token(), falls, u64::MAX)
}

#[inline(always)]
pub(super) fn is_positive<S: Simd>(number: Wide<S>) -> S::mask64s {
    number.above(number.all(0.0))
}

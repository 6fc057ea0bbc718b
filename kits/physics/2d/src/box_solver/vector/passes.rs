//! The passes over a strip.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_spatial::lanes::{Lanes, Wide, flag, has};

use super::solver::VectorSolver;
use super::strip::{AMONG_SHAPES, CEILING, FLOOR, IN_TILE, SKIPPED, STRIP, Strip, WALL, WAS_AT_WALL, WAS_GROUNDED};
use super::strip::{add_flags, pair, vectors};
use super::swept_cells::SweptCells;
use super::walls::{SIDES, sides};
use crate::box_solver::request::Contacts;
use crate::mover::Probe;
use crate::rect::{Bounds, Rect, SKIN, X, Y};
use crate::tiles::Ruler;

/// The end of the moves of a vector of bodies. None of them is on a mover, crushed, or in a hazard or a goal.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct VectorOutcome<S: Simd> {
    /// The lanes that are left to [`BoxSolver::solve`](crate::box_solver::BoxSolver::solve), in which the rest means
    /// nothing: those that are in a tile, faster than a tile a tick, at a mover, a hazard or a goal, on rough ground, or
    /// cutting a corner on a swept move.
    pub is_skipped: S::mask64s,
    /// The top-left corner.
    pub position: [Wide<S>; 2],
    /// As it was requested.
    pub velocity: [Wide<S>; 2],
    /// What stopped them.
    pub contacts: Contacts<Wide<S>>,
    /// As [`Outcome::walls`](crate::box_solver::Outcome::walls).
    pub walls: [S::mask64s; 2],
}

impl<S: Simd> VectorSolver<'_, S> {
    /// Sets the velocity of a vector of bodies, in tiles/s. `is_skipped` has those that need another kind of
    /// [`Request`](crate::box_solver::Request), such as riders.
    #[inline(always)]
    pub fn request(
        &mut self,
        rows: Range<usize>,
        [vx, vy]: [Wide<S>; 2],
        was_grounded: S::mask64s,
        was_at_wall: S::mask64s,
        is_skipped: S::mask64s,
    ) {
        let is_fast = vx.abs().at_least(vy.abs()).above(self.fastest);
        let mut flags = flag(self.simd, is_skipped | is_fast, SKIPPED);
        if self.batch.is_some() {
            let is_still = !vx.abs().above(vx.all(0.0));
            flags |= flag(self.simd, was_grounded, WAS_GROUNDED) | flag(self.simd, was_at_wall & is_still, WAS_AT_WALL);
        }
        vx.store(&mut self.strip.velocity[X][rows.clone()]);
        vy.store(&mut self.strip.velocity[Y][rows.clone()]);
        flags.store_slice(&mut self.strip.flags[rows]);
    }

    /// Moves a strip of whole vectors from these top-left corners.
    #[inline(always)]
    pub fn solve(&mut self, positions: &[[f64; 2]]) {
        let len = positions.len().min(STRIP);
        let positions = &positions[..len];
        self.fetch_windows(positions);
        if !self.scene.broad_phase.all().is_empty() {
            self.skip_near_movers(len);
        }
        self.move_x(len);
        if self.settings.is_swept || self.scene.tiles.triggers.is_some() {
            self.skip_triggers_and_corners(positions);
        }
        if let Some(batch) = self.batch.take() {
            self.move_among_shapes(positions, batch);
            self.batch = Some(batch);
        }
    }

    /// Where a vector of bodies has ended. The move in y is made here, so that it shares a loop with the caller's stores.
    #[inline(always)]
    pub fn outcome(&self, rows: Range<usize>) -> VectorOutcome<S> {
        let simd = self.simd;
        let strip = &*self.strip;
        let [x, y] = pair(simd, &strip.position, &rows);
        let velocity = pair(simd, &strip.velocity, &rows);
        let ahead = S::u64s::from_slice(simd, &strip.ahead[rows.clone()]);
        let sides = S::u64s::from_slice(simd, &strip.sides[rows.clone()]);
        let flags = S::u64s::from_slice(simd, &strip.flags[rows]);

        let ruler = Ruler::<S, Y>::new(y);
        let (mut end, mut hit) = slide(ruler, y, self.size[Y], velocity[Y] * self.dt, ahead);
        let sides = sides & ruler.covered(end, self.size[Y]);
        let mut is_skipped = has::<S>(flags, SKIPPED);
        if self.batch.is_some() {
            // The side of a shape is for the scalar step to find.
            is_skipped |= has::<S>(flags, WALL | WAS_AT_WALL) & sides.simd_eq(0);
            let is_done = has::<S>(flags, AMONG_SHAPES);
            end.set_if(is_done, y);
            hit = hit & !is_done | has::<S>(flags, FLOOR | CEILING);
        }
        let floor = hit & velocity[Y].above(y.all(0.0));
        let contacts = Contacts { wall: has::<S>(flags, WALL), floor, ceiling: hit & !floor };
        let walls = [has::<S>(sides, SIDES[0]), has::<S>(sides, SIDES[1])];
        VectorOutcome { is_skipped, position: [x, end], velocity, contacts, walls }
    }

    /// Whether a body of the solved strip is known to need no depenetration.
    #[inline(always)]
    pub fn is_clear(&self, row: usize) -> bool {
        // The passes look only for whole tiles that a body is in.
        self.batch.is_none() && self.strip.flags[row] & u64::from(IN_TILE) == 0
    }

    /// The broad phase of tiles.
    #[inline(always)]
    fn fetch_windows(&mut self, positions: &[[f64; 2]]) {
        let strip = &mut *self.strip;
        let tiles = self.scene.tiles;
        let len = positions.len();
        let locate = tiles.solids.locator(self.simd);
        for rows in vectors::<S>(len) {
            let [x, y] = Wide::load_pairs(self.simd, &positions[rows.clone()]);
            x.store(&mut strip.position[X][rows.clone()]);
            y.store(&mut strip.position[Y][rows.clone()]);
            locate([x, y]).store_slice(&mut strip.ahead[rows]);
        }

        // Only whole vectors have a location.
        let len = len - len % Wide::<S>::LEN;
        let layers = [
            (self.settings.is_swept.then_some(&tiles.solids), &mut strip.solids),
            (tiles.one_ways.as_ref(), &mut strip.one_ways),
            (tiles.triggers.as_ref(), &mut strip.triggers),
        ];
        for (layer, windows) in layers {
            if let Some(layer) = layer {
                windows[..len].copy_from_slice(&strip.ahead[..len]);
                layer.fetch(&mut windows[..len]);
            }
        }
        match tiles.shapes.as_ref().zip(self.batch.as_deref_mut()) {
            Some((shapes, batch)) => {
                tiles.solids.fetch_with(&mut strip.ahead[..len], &shapes.obstacles, &mut batch.windows[..len]);
                batch.solids[..len].copy_from_slice(&strip.ahead[..len]);
            }
            None => tiles.solids.fetch(&mut strip.ahead[..len]),
        }
    }

    /// The broad phase of movers.
    #[inline(always)]
    fn skip_near_movers(&mut self, len: usize) {
        let Strip { position: [x, y], velocity: [vx, vy], flags, .. } = &mut *self.strip;
        let dt = self.dt.0[0];
        let broad_phase = self.scene.broad_phase;
        let size = self.settings.size;
        let probe = Probe::of_size(self.simd, size);
        let region = |row: usize| {
            let rect = Rect { min: [x[row], y[row]], size };
            Bounds::of(rect).including(rect.shifted([vx[row] * dt, vy[row] * dt]))
        };
        let mut places = [[0.0; 2]; STRIP];
        let mut shifts = [[0.0; 2]; STRIP];
        let mut buckets = [0; STRIP];
        for row in 0..len.min(STRIP) {
            places[row] = [x[row] as f32, y[row] as f32];
            shifts[row] = [(vx[row] * dt) as f32, (vy[row] * dt) as f32];
            buckets[row] = broad_phase.bucket_of(region(row));
        }
        for row in 0..len.min(STRIP) {
            let may_meet = broad_phase.may_meet(probe.moving(places[row], shifts[row]), buckets[row], || region(row));
            flags[row] |= u64::from(may_meet) * u64::from(SKIPPED);
        }
    }

    #[inline(always)]
    fn move_x(&mut self, len: usize) {
        let simd = self.simd;
        let [width, height] = self.size;
        let strip = &mut *self.strip;
        for rows in vectors::<S>(len) {
            let [x, y] = pair(simd, &strip.position, &rows);
            let solids = S::u64s::from_slice(simd, &strip.ahead[rows.clone()]);
            let columns = Ruler::<S, X>::new(x);
            let own_rows = Ruler::<S, Y>::new(y).covered_at_first(y, height);
            let is_embedded = !(solids & own_rows & columns.covered_at_first(x, width)).simd_eq(0);

            let shift = Wide::load(simd, &strip.velocity[X][rows.clone()]) * self.dt;
            let (x, wall) = slide(columns, x, width, shift, solids & own_rows);
            x.store(&mut strip.position[X][rows.clone()]);
            sides(columns, solids, x, width).store_slice(&mut strip.sides[rows.clone()]);
            let one_ways = S::u64s::from_slice(simd, &strip.one_ways[rows.clone()]);
            let vy = Wide::load(simd, &strip.velocity[Y][rows.clone()]);
            (floors(solids, one_ways, vy) & !own_rows & columns.covered(x, width))
                .store_slice(&mut strip.ahead[rows.clone()]);
            add_flags(
                simd,
                &mut strip.flags[rows],
                flag(simd, wall, WALL) | flag(simd, is_embedded, SKIPPED | IN_TILE),
            );
        }
    }

    /// It tries the move in y, to see where the body would end.
    #[inline(always)]
    fn skip_triggers_and_corners(&mut self, positions: &[[f64; 2]]) {
        let simd = self.simd;
        let size = self.size;
        let dt = self.dt;
        let strip = &mut *self.strip;
        for rows in vectors::<S>(positions.len()) {
            let start = Wide::load_pairs(simd, &positions[rows.clone()]);
            let [x, _] = pair(simd, &strip.position, &rows);
            let [vx, vy] = pair(simd, &strip.velocity, &rows);
            let solids = S::u64s::from_slice(simd, &strip.solids[rows.clone()]);
            let one_ways = S::u64s::from_slice(simd, &strip.one_ways[rows.clone()]);
            let ahead = S::u64s::from_slice(simd, &strip.ahead[rows.clone()]);
            let (y, _) = slide(Ruler::<S, Y>::new(start[Y]), start[Y], size[Y], vy * dt, ahead);

            let swept = SweptCells::new(start, [x, y], [vx * dt, vy * dt], size);
            let is_skipped = swept.touches(S::u64s::from_slice(simd, &strip.triggers[rows.clone()]))
                | swept.cuts_a_corner(solids, floors(solids, one_ways, vy))
                    & S::mask64s::splat(simd, self.settings.is_swept);
            add_flags(simd, &mut strip.flags[rows], flag(simd, is_skipped, SKIPPED));
        }
    }
}

/// Moves along one axis, and says whether one of `solids` was hit. Only the cells under the leading edge can be new.
#[inline(always)]
fn slide<S: Simd, const AXIS: usize>(
    ruler: Ruler<S, AXIS>,
    start: Wide<S>,
    size: Wide<S>,
    shift: Wide<S>,
    solids: S::u64s,
) -> (Wide<S>, S::mask64s) {
    let end = start + shift;
    let is_forward = shift.above(shift.all(0.0));
    let line = Wide::select(is_forward, end + size - end.all(SKIN), end).floor();
    let hit = !(solids & ruler.line(line)).simd_eq(0);
    // As in `TileGrid::slide`, to the sign of a zero.
    let own = ruler.own() + start.all(0.0);
    (Wide::select(hit, Wide::select(is_forward, (line - size).at_least(own), own), end), hit)
}

/// The cells that stop a move in y.
#[inline(always)]
fn floors<S: Simd>(solids: S::u64s, one_ways: S::u64s, speed: Wide<S>) -> S::u64s {
    speed.above(speed.all(0.0)).select(solids | one_ways, solids)
}

//! The passes over a strip. Each is short, since a long chain of dependent instructions keeps a CPU from overlapping vectors.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_spatial::lanes::{Lanes, Wide, flag, has};
use lockstride_spatial::layers::Ignores;

use super::layers;
use super::solver::VectorSolver;
use super::strip::{IN_TILE, SKIPPED, STOPPED_IN_Y, STRIP, Strip, WALL, WAS_AT_WALL, WAS_GROUNDED};
use super::strip::{add_flags, pair, vectors};
use super::swept_cells::SweptCells;
use crate::box_solver::request::Contacts;
use crate::box_solver::walls::TOUCH;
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
    /// As [`Outcome::walls`](crate::box_solver::Outcome::walls), but of whole tiles alone.
    pub walls: [S::mask64s; 2],
    /// The lanes whose walls are left to [`BoxSolver::shapes_beside`](crate::box_solver::BoxSolver::shapes_beside).
    pub may_be_at_shape: S::mask64s,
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

    /// Moves a strip of whole vectors from these top-left corners. `ignores` has the collision layers that each body
    /// [passes through](crate::box_solver::Scene::ignoring), or else is empty.
    #[inline(always)]
    pub fn solve(&mut self, positions: &[[f64; 2]], ignores: &[[u64; Ignores::MAX]]) {
        let len = positions.len().min(STRIP);
        let positions = &positions[..len];
        self.fetch_windows(positions);
        let views = if ignores.is_empty() { &[][..] } else { &layers::views(self.scene.tiles, ignores) };
        if !views.is_empty() {
            layers::fetch_windows(self.scene.tiles, views, positions, self.strip, self.batch.as_deref_mut());
        }
        if !self.scene.broad_phase.all().is_empty() {
            self.skip_near_movers(len);
        }
        self.move_x(len);
        self.move_y(len);
        if self.settings.is_swept || self.scene.tiles.triggers.is_some() {
            self.skip_triggers_and_corners(positions);
        }
        if let Some(batch) = self.batch.take() {
            self.move_among_shapes(positions, views, batch);
            self.batch = Some(batch);
        }
    }

    /// Where a vector of bodies has ended.
    #[inline(always)]
    pub fn outcome(&self, rows: Range<usize>) -> VectorOutcome<S> {
        let simd = self.simd;
        let position = pair(simd, &self.strip.position, &rows);
        let velocity = pair(simd, &self.strip.velocity, &rows);
        let flags = S::u64s::from_slice(simd, &self.strip.flags[rows.clone()]);
        let walls = self.walls(position, rows);
        let is_skipped = has::<S>(flags, SKIPPED);
        let mut may_be_at_shape = S::mask64s::splat(simd, false);
        if self.batch.is_some() {
            may_be_at_shape = has::<S>(flags, WALL | WAS_AT_WALL) & !(walls[0] | walls[1]);
        }
        let hit = has::<S>(flags, STOPPED_IN_Y);
        let floor = hit & velocity[Y].above(self.dt.all(0.0));
        let contacts = Contacts { wall: has::<S>(flags, WALL), floor, ceiling: hit & !floor };
        VectorOutcome { is_skipped, position, velocity, contacts, walls, may_be_at_shape }
    }

    /// The whole tiles on their left and right. Unless a box is flush with a column, this looks at one that it is in.
    #[inline(always)]
    fn walls(&self, [x, y]: [Wide<S>; 2], rows: Range<usize>) -> [S::mask64s; 2] {
        let [column, row] = pair(self.simd, &self.strip.cells, &rows);
        let solids = S::u64s::from_slice(self.simd, &self.strip.solids[rows]);
        let level = solids & Ruler::<S, Y>::of_cell(row).covered(y, self.size[Y]);
        let columns = Ruler::<S, X>::of_cell(column);
        let left = columns.line((x - x.all(TOUCH)).floor());
        let right = columns.line((x + self.size[X] + x.all(TOUCH)).floor());
        [!(level & left).simd_eq(0), !(level & right).simd_eq(0)]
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
            x.floor().store(&mut strip.cells[X][rows.clone()]);
            y.floor().store(&mut strip.cells[Y][rows.clone()]);
            locate([x, y]).store_slice(&mut strip.solids[rows]);
        }

        // Only whole vectors have a location.
        let len = len - len % Wide::<S>::LEN;
        let sorts = [(&tiles.one_ways, &mut strip.one_ways), (&tiles.triggers, &mut strip.triggers)];
        for (sort, windows) in sorts {
            if let Some(sort) = sort {
                windows[..len].copy_from_slice(&strip.solids[..len]);
                sort.fetch(&mut windows[..len]);
            }
        }
        match tiles.shapes.as_ref().zip(self.batch.as_deref_mut()) {
            Some((shapes, batch)) => {
                tiles.solids.fetch_with(&mut strip.solids[..len], &shapes.obstacles, &mut batch.windows[..len]);
            }
            None => tiles.solids.fetch(&mut strip.solids[..len]),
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
            let [column, row] = pair(simd, &strip.cells, &rows);
            let solids = S::u64s::from_slice(simd, &strip.solids[rows.clone()]);
            let columns = Ruler::<S, X>::of_cell(column);
            let own_rows = Ruler::<S, Y>::of_cell(row).covered_at_first(y, height);
            let is_embedded = !(solids & own_rows & columns.covered_at_first(x, width)).simd_eq(0);

            let shift = Wide::load(simd, &strip.velocity[X][rows.clone()]) * self.dt;
            let (x, wall) = slide(columns, x, width, shift, solids & own_rows);
            x.store(&mut strip.position[X][rows.clone()]);
            let one_ways = S::u64s::from_slice(simd, &strip.one_ways[rows.clone()]);
            let vy = Wide::load(simd, &strip.velocity[Y][rows.clone()]);
            (floors(solids, one_ways, vy) & !own_rows).store_slice(&mut strip.ahead[rows.clone()]);
            add_flags(
                simd,
                &mut strip.flags[rows],
                flag(simd, wall, WALL) | flag(simd, is_embedded, SKIPPED | IN_TILE),
            );
        }
    }

    #[inline(always)]
    fn move_y(&mut self, len: usize) {
        let simd = self.simd;
        let strip = &mut *self.strip;
        for rows in vectors::<S>(len) {
            let [x, y] = pair(simd, &strip.position, &rows);
            let [column, row] = pair(simd, &strip.cells, &rows);
            let shift = Wide::load(simd, &strip.velocity[Y][rows.clone()]) * self.dt;
            let own_columns = Ruler::<S, X>::of_cell(column).covered(x, self.size[X]);
            let ahead = S::u64s::from_slice(simd, &strip.ahead[rows.clone()]) & own_columns;
            let (y, hit) = slide(Ruler::<S, Y>::of_cell(row), y, self.size[Y], shift, ahead);
            y.store(&mut strip.position[Y][rows.clone()]);
            add_flags(simd, &mut strip.flags[rows], flag(simd, hit, STOPPED_IN_Y));
        }
    }

    #[inline(always)]
    fn skip_triggers_and_corners(&mut self, positions: &[[f64; 2]]) {
        let simd = self.simd;
        let size = self.size;
        let dt = self.dt;
        let strip = &mut *self.strip;
        for rows in vectors::<S>(positions.len()) {
            let start = Wide::load_pairs(simd, &positions[rows.clone()]);
            let [x, y] = pair(simd, &strip.position, &rows);
            let [vx, vy] = pair(simd, &strip.velocity, &rows);
            let solids = S::u64s::from_slice(simd, &strip.solids[rows.clone()]);
            let one_ways = S::u64s::from_slice(simd, &strip.one_ways[rows.clone()]);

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

//! The order of the passes over a strip, and what they share.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_engine::Entity;
use lockstride_spatial::lanes::{Lanes, Wide, flag, has};
use lockstride_spatial::layers::Ignores;

use super::flags::*;
use super::needs::Needs;
use super::strip::{Rows, STRIP, Strip, pair, store_pair, vectors, words};
use crate::box_solver::request::Contacts;
use crate::box_solver::scene::Scene;
use crate::box_solver::settings::Settings;
use crate::rect::{X, Y};
use crate::tiles::{Sensor, TileGrid, Windows};

/// The box solver at one vector width. For each strip of bodies, call [`begin`](Self::begin), then
/// [`request`](Self::request) for each of its [`vectors`], then [`solve`](Self::solve), and then
/// [`outcome`](Self::outcome) for each vector.
///
/// It moves a body as [`Request::new`](crate::box_solver::Request::new) does, with what its [flags](super::flags) say.
pub struct VectorSolver<'a, S: Simd> {
    pub(super) simd: S,
    pub(super) scene: Scene<'a>,
    pub(super) sorts: &'a [Settings],
    /// The index of each row's sort, if there are several.
    sort_indexes: [u8; STRIP],
    pub(super) needs: Needs,
    /// The view of the level of each row that ignores a layer, if any of the strip does.
    pub(super) views: Option<[Option<&'a TileGrid>; STRIP]>,
    pub(super) dt: f64,
    /// The speed of the longest move that a window holds.
    fastest: f64,
    /// The rows that the pass for movers has taken.
    pub(super) at_movers: Rows,
    pub(super) strip: &'a mut Strip,
}

/// The end of the moves of a vector of bodies.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct VectorOutcome<S: Simd> {
    /// The lanes that are left to [`BoxSolver::solve`](crate::box_solver::BoxSolver::solve), in which the rest means
    /// nothing: those that are in a tile, faster than a tile a tick, on rough ground, or in another of the rare cases.
    pub is_skipped: S::mask64s,
    /// The top-left corner.
    pub position: [Wide<S>; 2],
    /// As it was requested.
    pub velocity: [Wide<S>; 2],
    /// What stopped their own moves.
    pub contacts: Contacts<Wide<S>>,
    /// Their [`CONTACTS`], and [`ENTERED`].
    pub flags: S::u64s,
}

impl<'a, S: Simd> VectorSolver<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, scene: Scene<'a>, sorts: &'a [Settings], needs: Needs, strip: &'a mut Strip) -> Self {
        let dt = scene.world.dt();
        strip.size[X].fill(sorts[0].size[X]);
        strip.size[Y].fill(sorts[0].size[Y]);
        Self {
            simd,
            scene,
            sorts,
            sort_indexes: [0; _],
            needs,
            views: None,
            dt,
            fastest: Windows::MAX_MOVE / dt,
            at_movers: Rows::default(),
            strip,
        }
    }

    /// The broad phase of tiles, for a strip of whole vectors with these top-left corners.
    ///
    /// `sorts` has the index of each body's settings, and is not read if there is one sort. An index past the last is the
    /// first. `ignores` has the collision layers that each [passes through](Scene::ignoring), or else is empty.
    #[inline(always)]
    pub fn begin(&mut self, positions: &[[f64; 2]], sorts: &[u8], ignores: &[[u64; Ignores::MAX]]) {
        let simd = self.simd;
        let tiles = self.scene.tiles;
        let len = positions.len();
        let locate = tiles.solids.locator(simd);
        let strip = &mut *self.strip;
        for rows in vectors::<S>(len) {
            let position @ [x, y] = Wide::load_pairs(simd, &positions[rows.clone()]);
            let cell = [x.floor(), y.floor()];
            store_pair(position, &mut strip.position, &rows);
            store_pair(cell, &mut strip.cells, &rows);
            locate(cell).store_slice(&mut strip.locations[rows]);
        }
        strip.fetch_windows(tiles, len);
        self.views = None;
        if !ignores.is_empty() {
            self.strip.fetch_own_windows(tiles, ignores, self.views.insert([None; _]));
        }

        if self.is_mixed() {
            self.sort_indexes[..sorts.len()].copy_from_slice(sorts);
            for rows in vectors::<S>(len) {
                let size = Wide::gather_pairs(simd, |lane| self.settings(rows.start + lane).size);
                store_pair(size, &mut self.strip.size, &rows);
            }
        }
    }

    /// Sets the velocity of a vector of bodies, in tiles/s, and their [flags](super::flags).
    #[inline(always)]
    pub fn request(&mut self, rows: Range<usize>, velocity @ [vx, vy]: [Wide<S>; 2], flags: S::u64s) {
        let is_fast = vx.abs().at_least(vy.abs()).above(vx.all(self.fastest));
        store_pair(velocity, &mut self.strip.velocity, &rows);
        // The controller's own bits come along, and nothing reads them.
        (flags << ASKED | flag(self.simd, is_fast, SKIPPED)).store_slice(&mut self.strip.flags[rows]);
    }

    /// Moves the strip, from the corners that it [began](Self::begin) with. `carriers` has the mover that each stood on.
    #[inline(always)]
    pub fn solve(&mut self, positions: &[[f64; 2]], carriers: &[Entity]) {
        let len = positions.len();
        let tiles = self.scene.tiles;
        if self.needs.has_unsuited {
            self.skip_unsuited(len);
        }
        if tiles.one_ways.is_some() {
            self.drop_through_one_ways(len);
        }
        self.move_x(len);
        self.move_y(len);
        if self.needs.has_swept {
            self.skip_cut_corners(len);
        }
        // These two override the moves among whole tiles.
        if !self.scene.broad_phase.all().is_empty() {
            self.move_among_movers(positions, carriers);
        }
        if tiles.shapes.is_some() {
            self.move_among_shapes(positions);
        }
        if tiles.sensors.has_triggers() {
            self.find_triggers_and_walls(positions);
        } else {
            self.find_walls(len);
        }
        if tiles.shapes.is_some() {
            self.find_walls_of_shapes(len);
        }
    }

    /// Where a vector of bodies has ended.
    #[inline(always)]
    pub fn outcome(&self, rows: Range<usize>) -> VectorOutcome<S> {
        let flags = words(self.simd, &self.strip.flags, &rows);
        VectorOutcome {
            is_skipped: has::<S>(flags, UNSOLVED),
            position: pair(self.simd, &self.strip.position, &rows),
            velocity: pair(self.simd, &self.strip.velocity, &rows),
            contacts: Contacts {
                wall: has::<S>(flags, STOPPED_IN_X),
                floor: has::<S>(flags, FLOOR),
                ceiling: has::<S>(flags, CEILING),
            },
            flags: flags & u64::from(CONTACTS | ENTERED),
        }
    }

    /// Visits rows of the solved strip, each with the mover that it now stands on or [`Entity::NONE`]. Of those that are
    /// not skipped, any other had none and has none.
    #[inline(always)]
    pub fn each_carrier(&self, mut visit: impl FnMut(usize, Entity)) {
        self.at_movers.for_each(|row| visit(row, self.strip.carriers[row]));
    }

    /// Whether a body of the solved strip is known to need no depenetration.
    #[inline(always)]
    pub fn is_clear(&self, row: usize) -> bool {
        // The passes look only for whole tiles that a body is in.
        self.strip.shapes[row] == 0 && self.strip.flags[row] & u64::from(IN_TILE) == 0
    }

    /// False if [`ladders`](Self::ladders) would find none.
    #[inline(always)]
    pub fn has_ladders(&self) -> bool {
        self.scene.tiles.sensors[Sensor::Ladder].is_some()
    }

    #[inline(always)]
    pub(super) fn is_mixed(&self) -> bool {
        self.sorts.len() > 1
    }

    #[inline(always)]
    pub(super) fn settings(&self, row: usize) -> &'a Settings {
        self.sorts.get(usize::from(self.sort_indexes[row % STRIP])).unwrap_or(&self.sorts[0])
    }

    /// The lanes whose settings say so, of those that `row` gives the rows of.
    #[inline(always)]
    pub(super) fn are_swept(&self, row: impl Fn(usize) -> usize) -> S::mask64s {
        if self.needs.has_swept && self.is_mixed() {
            has::<S>(S::u64s::from_fn(self.simd, |lane| self.settings(row(lane)).is_swept.into()), true)
        } else {
            S::mask64s::splat(self.simd, self.needs.has_swept)
        }
    }

    #[inline(always)]
    pub(super) fn tiles(&self, row: usize) -> &'a TileGrid {
        self.view(row).unwrap_or(self.scene.tiles)
    }

    #[inline(always)]
    pub(super) fn view(&self, row: usize) -> Option<&'a TileGrid> {
        self.views.as_ref()?[row % STRIP]
    }

    /// A window says nothing of a body that is larger than it.
    #[inline(never)]
    fn skip_unsuited(&mut self, len: usize) {
        for row in 0..len.min(STRIP) {
            self.strip.flags[row] |= u64::from(!self.settings(row).suits_vectors()) * u64::from(SKIPPED | IN_TILE);
        }
    }
}

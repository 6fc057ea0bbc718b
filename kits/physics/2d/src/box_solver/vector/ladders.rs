//! What [the solver says of ladders](crate::box_solver::BoxSolver::has_ladder_behind), for ladders that fill whole cells.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_spatial::lanes::{IS_DOWNLOADED, Lanes, Wide, any};
use lockstride_spatial::marks::ones;

use super::solver::VectorSolver;
use super::strip::{pair, words};
use crate::box_solver::ladder::{DEPTH, GRIP};
use crate::box_solver::solver::BoxSolver;
use crate::rect::X;
use crate::tiles::{Sensor, Windows};

/// Where a vector of bodies is among ladders.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct VectorLadders<S: Simd> {
    /// The lanes in which the rest means nothing, since a ladder near them is a shape, or their stride is a tile or more.
    pub is_unsure: S::mask64s,
    /// [`BoxSolver::has_ladder_behind`].
    pub is_behind: S::mask64s,
    /// [`BoxSolver::has_ladder_under`].
    pub is_under: S::mask64s,
    /// [`BoxSolver::ladder_leads_down`].
    pub leads_down: S::mask64s,
}

impl<S: Simd> VectorSolver<'_, S> {
    /// A first look, for a vector of a strip that has [begun](Self::begin). It is false where no ladder is behind or under a body.
    #[inline(always)]
    pub fn may_be_at_ladder(&self, rows: Range<usize>) -> S::mask64s {
        let shaped = words(self.simd, &self.strip.sensors[Sensor::Shaped], &rows);
        any::<S>(words(self.simd, &self.strip.sensors[Sensor::Ladder], &rows) & (self.middle_column(&rows) | shaped))
    }

    #[inline(always)]
    fn middle_column(&self, rows: &Range<usize>) -> S::u64s {
        let x = Wide::load(self.simd, &self.strip.position[X][rows.clone()]);
        let width = Wide::load(self.simd, &self.strip.size[X][rows.clone()]);
        self.strip.rulers(self.simd, rows).0.line((x + width * x.all(0.5)).floor())
    }

    /// For a vector of a strip that has [begun](Self::begin) and is not yet solved. `stride` is how far each climbs in a tick.
    #[inline(always)]
    pub fn ladders(&self, rows: Range<usize>, stride: Wide<S>) -> VectorLadders<S> {
        let simd = self.simd;
        let strip = &*self.strip;
        let [_, y] = pair(simd, &strip.position, &rows);
        let [_, height] = pair(simd, &strip.size, &rows);
        let (_, down) = strip.rulers(simd, &rows);
        let ladders = words(simd, &strip.sensors[Sensor::Ladder], &rows);
        let middle = ladders & self.middle_column(&rows);
        VectorLadders {
            is_unsure: any::<S>(ladders & words(simd, &strip.sensors[Sensor::Shaped], &rows))
                | stride.above(y.all(Windows::MAX_MOVE)),
            is_behind: any::<S>(middle & down.covered_at_first(y, height)),
            is_under: any::<S>(middle & down.line((y + height + y.all(DEPTH)).floor())),
            leads_down: any::<S>(middle & down.line((y + stride + height + y.all(DEPTH)).floor())),
        }
    }

    /// Of the lanes that climb straight, at least those for which [`BoxSolver::ladder_opening`] finds one.
    #[inline(always)]
    pub fn may_have_opening(
        &self,
        rows: Range<usize>,
        climbs: S::mask64s,
        descends: S::mask64s,
        stride: Wide<S>,
    ) -> S::mask64s {
        let simd = self.simd;
        let strip = &*self.strip;
        let [x, y] = pair(simd, &strip.position, &rows);
        let [width, height] = pair(simd, &strip.size, &rows);
        let (across, down) = strip.rulers(simd, &rows);
        let ahead = (width + x.all(GRIP)) * x.all(0.5) + stride;
        let top = Wide::select(descends, y, y - ahead);
        let passed = across.covered_at_first(x, width) & down.covered(top, height + ahead);

        // It looks less than a tile ahead, so one row is in the way, and the ladder has to go through a hole in that.
        let solids = words(simd, &strip.solids, &rows);
        let holes = !solids & Windows::TOP_ROW;
        let upward = ((holes << 8) - holes) & down.covered_at_first(y, height);
        let downward = down.line((y + ahead + height + y.all(DEPTH)).floor());
        let leads_on = any::<S>(words(simd, &strip.sensors[Sensor::Ladder], &rows) & descends.select(downward, upward));
        let by_cells = any::<S>(solids & passed) & leads_on | any::<S>(words(simd, &strip.shapes, &rows) & passed);

        // A window shows no movers, and not as far as a wide body looks.
        let has_pushers = S::mask64s::splat(simd, !self.scene.broad_phase.pushers().is_empty());
        let is_blind = climbs & (has_pushers | ahead.above(y.all(Windows::MAX_MOVE)));
        if IS_DOWNLOADED || !is_blind.any_true() {
            return climbs & by_cells | is_blind;
        }
        let ways = Wide::select(descends, y.all(1.0), y.all(-1.0));
        let mut found = [0; 8];
        for lane in ones(is_blind.to_bitmask()) {
            found[lane] = self.has_opening(rows.start + lane, ways.0[lane], stride.0[lane]).into();
        }
        climbs & by_cells & !is_blind | any::<S>(S::u64s::from_slice(simd, &found[..Wide::<S>::LEN]))
    }

    /// The scalar rule. For one that ignores a layer, it is left to the scalar step.
    #[inline(never)]
    fn has_opening(&self, row: usize, down: f64, stride: f64) -> bool {
        let solver = BoxSolver::new(self.scene, self.settings(row));
        self.view(row).is_some() || solver.ladder_opening(self.strip.rect(row).min, down, stride).is_some()
    }
}

//! The exact sweep: every tile that a moving box enters, at the very float at which it does.

use std::ops::Range;

use lockstride_levels::Tile;
use serde::Serialize;

use super::{Fit, TileGrid};
use crate::rect::{FAR, Rect, SKIN, X, Y};

/// The tiles that a moving box enters at one time.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TileHit {
    /// The least part of the move, from 0 to 1, at which it overlaps them. At the `f64` before, it does not.
    pub t: f64,
    /// Its corner then: `position + delta * t`.
    pub position: [f64; 2],
    /// Each one's column and row.
    pub tiles: Vec<[i64; 2]>,
}

/// Where a ray meets a tile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TileRayHit {
    /// The part of the ray, from 0 to 1.
    pub t: f64,
    /// The first point in the tile.
    pub position: [f64; 2],
    /// Its column and row.
    pub tile: [i64; 2],
    /// Out of the side that was met. It is zero for a ray that starts inside.
    pub normal: [f64; 2],
}

/// A box covers `x..x + w` and `y..y + h`, with the sums rounded. A query with a negative size, or with a number that is
/// not within 10⁹ of zero, finds nothing. Only cells of the level are found as [`Tile::Empty`].
impl TileGrid {
    /// The tiles of some classes that a box overlaps, row by row.
    pub fn overlap<'a>(
        &'a self,
        position: [f64; 2],
        size: [f64; 2],
        classes: &'a [Tile],
    ) -> impl Iterator<Item = [i64; 2]> + 'a {
        let cells = is_sound(position, size, [0.0; 2]).then(|| Fit::Exact.cells(Rect { min: position, size }));
        self.among(cells.unwrap_or_default(), classes)
    }

    /// The tiles of some classes that a box enters as it moves by `delta` through them all, in order of time. Those that
    /// it starts in come at 0. The cost follows the cells that it crosses.
    pub fn sweep<'a>(
        &'a self,
        position: [f64; 2],
        size: [f64; 2],
        delta: [f64; 2],
        classes: &'a [Tile],
    ) -> impl Iterator<Item = TileHit> + 'a {
        let (start, is_sound) = (Rect { min: position, size }, is_sound(position, size, delta));
        let mut steps = is_sound.then(|| Steps::new(self, start, delta, Fit::Exact, classes.contains(&Tile::Solid)));
        let later = std::iter::from_fn(move || steps.as_mut()?.next());
        let later =
            later.map(move |step| (step.t, step.cells().flat_map(|cells| self.among(cells, classes)).collect()));
        let hits = [(0.0, self.overlap(position, size, classes).collect::<Vec<_>>())].into_iter().chain(later);
        hits.filter(move |(_, tiles)| is_sound && !tiles.is_empty()).map(move |(t, tiles)| TileHit {
            t,
            position: [X, Y].map(|axis| position[axis] + delta[axis] * t),
            tiles,
        })
    }

    /// The first tile of some classes on the way from `origin` by `delta`. It does not pass between two that share a corner.
    pub fn raycast(&self, origin: [f64; 2], delta: [f64; 2], classes: &[Tile]) -> Option<TileRayHit> {
        let point = is_sound(origin, [0.0; 2], delta).then_some(Rect { min: origin, size: [0.0; 2] })?;
        let (t, tile, side) = self.first_entered(point, delta, Fit::Exact, classes)?;
        let normal = [X, Y].map(|axis| if side == Some(axis) { -delta[axis].signum() } else { 0.0 });
        Some(TileRayHit { t, position: [X, Y].map(|axis| origin[axis] + delta[axis] * t), tile, normal })
    }

    /// The time, the tile, and the axis along which it was entered unless the box starts in it.
    pub(crate) fn first_entered(
        &self,
        start: Rect,
        delta: [f64; 2],
        fit: Fit,
        classes: &[Tile],
    ) -> Option<(f64, [i64; 2], Option<usize>)> {
        if let Some(tile) = self.among(fit.cells(start), classes).next() {
            return Some((0.0, tile, None));
        }
        let mut steps = Steps::new(self, start, delta, fit, classes.contains(&Tile::Solid));
        std::iter::from_fn(|| steps.next()).find_map(|step| {
            // A point that crosses a corner exactly is never in the cells to either side.
            let [row, column] = [[step.before[X].clone(), step.entered(Y)], [step.entered(X), step.before[Y].clone()]];
            let is_pinched = step.kept(X).is_empty() && self.among(column, classes).next().is_some();
            step.cells()
                .zip([Y, X])
                .chain(is_pinched.then_some((row, Y)))
                .find_map(|(cells, axis)| Some((step.t, self.among(cells, classes).next()?, Some(axis))))
        })
    }

    pub(crate) fn among<'a>(
        &'a self,
        [columns, rows]: [Range<i64>; 2],
        classes: &'a [Tile],
    ) -> impl Iterator<Item = [i64; 2]> + 'a {
        // Outside the level there are only the side walls, and a box there may be very large.
        let meets_sides = classes.contains(&Tile::Solid) && !self.is_open() && !contains(&self.extent(X), &columns);
        let [columns, rows] = if meets_sides {
            [columns, rows]
        } else {
            [shared(&columns, &self.extent(X)), shared(&rows, &self.extent(Y))]
        };
        let cells = rows
            .take(if columns.is_empty() { 0 } else { usize::MAX })
            .flat_map(move |y| columns.clone().map(move |x| [x, y]));
        cells.filter(|cell| match self.at(*cell) {
            Tile::Empty if self.index(*cell).is_none() => false,
            tile => classes.contains(&tile),
        })
    }
}

pub(super) fn is_sound(position: [f64; 2], size: [f64; 2], delta: [f64; 2]) -> bool {
    [position, size, delta].as_flattened().iter().all(|number| number.abs() <= FAR as f64)
        && size[X] >= 0.0
        && size[Y] >= 0.0
}

/// A time at which a box enters a new column, a new row, or both.
pub(super) struct Step {
    pub(super) t: f64,
    now: [Range<i64>; 2],
    /// At the float before.
    before: [Range<i64>; 2],
}

impl Step {
    /// The columns or rows that it was in already.
    pub(super) fn kept(&self, axis: usize) -> Range<i64> {
        shared(&self.now[axis], &self.before[axis])
    }

    pub(super) fn entered(&self, axis: usize) -> Range<i64> {
        let (now, before) = (&self.now[axis], &self.before[axis]);
        if now.end > before.end { now.start.max(before.end)..now.end } else { now.start..now.end.min(before.start) }
    }

    /// The new cells: those of new rows, and the rest of new columns.
    fn cells(&self) -> impl Iterator<Item = [Range<i64>; 2]> + use<> {
        [[self.now[X].clone(), self.entered(Y)], [self.entered(X), self.kept(Y)]].into_iter()
    }
}

/// The steps of a move in order, without those that can only enter empty space outside the level.
pub(super) struct Steps<'a> {
    grid: &'a TileGrid,
    start: Rect,
    delta: [f64; 2],
    fit: Fit,
    meets_sides: bool,
    cells: [Range<i64>; 2],
    /// On each axis, the line that was last looked for, and when it is entered.
    ahead: [(i64, Option<f64>); 2],
}

impl<'a> Steps<'a> {
    pub(super) fn new(grid: &'a TileGrid, start: Rect, delta: [f64; 2], fit: Fit, meets_sides: bool) -> Self {
        let meets_sides = meets_sides && !grid.is_open();
        Self { grid, start, delta, fit, meets_sides, cells: fit.cells(start), ahead: [(i64::MIN, None); 2] }
    }

    pub(super) fn rect_at(&self, t: f64) -> Rect {
        Rect { min: [X, Y].map(|axis| self.start.min[axis] + self.delta[axis] * t), ..self.start }
    }

    pub(super) fn next(&mut self) -> Option<Step> {
        let t = [X, Y].map(|axis| self.next_time(axis)).into_iter().flatten().min_by(f64::total_cmp)?;
        self.cells = self.fit.cells(self.rect_at(t));
        Some(Step { t, now: self.cells.clone(), before: self.fit.cells(self.rect_at(t.next_down())) })
    }

    fn next_time(&mut self, axis: usize) -> Option<f64> {
        let is_in_side = !contains(&self.grid.extent(X), &self.cells[X]);
        let lines =
            if self.meets_sides && (axis == X || is_in_side) { i64::MIN..i64::MAX } else { self.grid.extent(axis) };
        let (cells, is_forward) = (&self.cells[axis], self.delta[axis] > 0.0);
        let line = if is_forward { cells.end.max(lines.start) } else { (cells.start - 1).min(lines.end - 1) };
        if self.ahead[axis].0 != line {
            self.ahead[axis] = (line, self.entry_time(axis, line));
        }
        self.ahead[axis].1.filter(|_| lines.contains(&line))
    }

    /// It finds the first place that is in the line, and then the first time that rounds to there. Each guess is
    /// within a few floats, even for a box at rest against the line, whose time is far below a float's worth of its place.
    fn entry_time(&self, axis: usize, line: i64) -> Option<f64> {
        let (from, delta, size) = (self.start.min[axis], self.delta[axis], self.start.size[axis]);
        let (way, has_entered) = (delta.signum(), |place: f64| {
            let cells = self.fit.along(self.start.with(axis, place), axis);
            if delta > 0.0 { cells.end > line } else { cells.start <= line }
        });
        if !has_entered(from + delta) {
            return None;
        }
        let skin = if self.fit == Fit::Skin { SKIN } else { 0.0 };
        let face = if delta > 0.0 { line as f64 - size + skin } else { (line + 1) as f64 };
        let place = least([way * from, way * (from + delta)], way * face, |place| has_entered(way * place));
        let way_there = (place - way * from) - (place - place.next_down()) / 2.0;
        Some(least([0.0, 1.0], way_there / delta.abs(), |t| way * (from + delta * t) >= place))
    }
}

/// The least float at which something holds that fails at `low`, holds at `high`, and changes only once between.
fn least([low, high]: [f64; 2], guess: f64, holds: impl Fn(f64) -> bool) -> f64 {
    // Floats in order, as integers. It is its own inverse.
    let ordered = |bits: i64| bits ^ ((bits >> 63) as u64 >> 1) as i64;
    let float = |index: i64| f64::from_bits(ordered(index) as u64);
    let [mut low, mut high, mut probe] = [low, high, guess].map(|number| ordered(number.to_bits() as i64));
    let mut stride = 1_i64;
    while low + 1 < high {
        let at = if stride < 64 { probe.clamp(low + 1, high - 1) } else { low.midpoint(high) };
        if holds(float(at)) {
            (high, probe) = (at, at - stride);
        } else {
            (low, probe) = (at, at + stride);
        }
        stride = (2 * stride).min(64);
    }
    float(high)
}

fn shared(a: &Range<i64>, b: &Range<i64>) -> Range<i64> {
    a.start.max(b.start)..a.end.min(b.end)
}

fn contains(outer: &Range<i64>, inner: &Range<i64>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

//! Grid traversal: the times at which a moving box enters new columns and rows, each to the float.

use std::ops::Range;

use super::grid::shared;
use super::{Fit, TileGrid};
use crate::rect::{Rect, SKIN, X, Y};

/// A time at which a box enters a new column, a new row, or both.
pub(super) struct Crossing {
    pub(super) t: f64,
    now: [Range<i64>; 2],
    /// At the float before.
    before: [Range<i64>; 2],
}

impl Crossing {
    /// The columns or rows that it was in already.
    pub(super) fn kept(&self, axis: usize) -> Range<i64> {
        shared(&self.now[axis], &self.before[axis])
    }

    pub(super) fn entered(&self, axis: usize) -> Range<i64> {
        let now = &self.now[axis];
        let before = &self.before[axis];
        if now.end > before.end { now.start.max(before.end)..now.end } else { now.start..now.end.min(before.start) }
    }

    /// The new cells: those of new rows, and the rest of new columns.
    pub(super) fn cells(&self) -> [[Range<i64>; 2]; 2] {
        [[self.now[X].clone(), self.entered(Y)], [self.entered(X), self.kept(Y)]]
    }

    /// The new rows in the old columns, and the other way round. A point that crosses a corner exactly is in neither.
    pub(super) fn beside(&self) -> [[Range<i64>; 2]; 2] {
        [[self.before[X].clone(), self.entered(Y)], [self.entered(X), self.before[Y].clone()]]
    }
}

/// The crossings of a move in order, without those that can only enter empty space outside the level.
pub(super) struct Crossings<'a> {
    grid: &'a TileGrid,
    start: Rect,
    delta: [f64; 2],
    fit: Fit,
    meets_sides: bool,
    cells: [Range<i64>; 2],
    /// On each axis, the line that was last looked for, and when it is entered.
    ahead: [(i64, Option<f64>); 2],
}

impl<'a> Crossings<'a> {
    pub(super) fn new(grid: &'a TileGrid, start: Rect, delta: [f64; 2], fit: Fit, meets_sides: bool) -> Self {
        let meets_sides = meets_sides && !grid.is_open();
        Self { grid, start, delta, fit, meets_sides, cells: fit.cells(start), ahead: [(i64::MIN, None); 2] }
    }

    pub(super) fn rect_at(&self, t: f64) -> Rect {
        Rect { min: [X, Y].map(|axis| self.start.min[axis] + self.delta[axis] * t), ..self.start }
    }

    pub(super) fn next(&mut self) -> Option<Crossing> {
        let t = [X, Y].map(|axis| self.next_time(axis)).into_iter().flatten().min_by(f64::total_cmp)?;
        self.cells = self.fit.cells(self.rect_at(t));
        Some(Crossing { t, now: self.cells.clone(), before: self.fit.cells(self.rect_at(t.next_down())) })
    }

    fn next_time(&mut self, axis: usize) -> Option<f64> {
        let is_in_side = !contains(&self.grid.extent(X), &self.cells[X]);
        let lines =
            if self.meets_sides && (axis == X || is_in_side) { i64::MIN..i64::MAX } else { self.grid.extent(axis) };
        let cells = &self.cells[axis];
        let is_forward = self.delta[axis] > 0.0;
        let line = if is_forward { cells.end.max(lines.start) } else { (cells.start - 1).min(lines.end - 1) };
        if self.ahead[axis].0 != line {
            self.ahead[axis] = (line, self.entry_time(axis, line));
        }
        self.ahead[axis].1.filter(|_| lines.contains(&line))
    }

    /// It finds the first place that is in the line, and then the first time that rounds to there. Each guess is
    /// within a few floats, even for a box at rest against the line, whose time is far below a float's worth of its place.
    fn entry_time(&self, axis: usize, line: i64) -> Option<f64> {
        let from = self.start.min[axis];
        let delta = self.delta[axis];
        let size = self.start.size[axis];
        let way = delta.signum();
        let has_entered = |place: f64| {
            let cells = self.fit.along(self.start.with(axis, place), axis);
            if delta > 0.0 { cells.end > line } else { cells.start <= line }
        };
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
            high = at;
            probe = at - stride;
        } else {
            low = at;
            probe = at + stride;
        }
        stride = (2 * stride).min(64);
    }
    float(high)
}

pub(super) fn contains(outer: &Range<i64>, inner: &Range<i64>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

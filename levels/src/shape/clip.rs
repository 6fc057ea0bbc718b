//! Cutting a shape's trapezoids along the grid.

use std::ops::Range;

use super::decompose::{Band, Segment, bands};
use super::order::sorted;
use super::{Edge, Effort, Shape, Trapezoid};
use crate::layer::Area;
use crate::{Error, Tile};

/// A part that is narrower than this is only rounding.
const SLIVER: f64 = 1e-10;

/// What a shape leaves in one column.
pub(super) enum Part {
    Whole { rows: Range<i64> },
    Partial { row: i64, trapezoid: Trapezoid },
}

/// The parts of a shape within an area, each with its column.
pub(super) fn cut(shape: &Shape, tile: Tile, area: Area, effort: &mut Effort) -> Result<Vec<(i64, Part)>, Error> {
    let mut strips = Vec::new();
    for band in bands(shape, effort)? {
        let columns = lines([band.left, band.right], area.span(0));
        effort.spend(Effort::PART * columns.clone().count() as u64)?;
        strips.extend(columns.map(|column| (column, band.within(column))));
    }
    let strips = sorted(&strips, |a, b| a.0.cmp(&b.0));

    let mut parts = Vec::new();
    for strips in strips.chunk_by(|a, b| a.0 == b.0) {
        let column = strips[0].0;
        let mut pieces = Vec::new();
        for (_, strip) in strips {
            let rows = lines(strip.heights(), area.span(1));
            let whole = if tile == Tile::OneWay { rows.end..rows.end } else { strip.whole_rows(&rows) };
            for row in (rows.start..whole.start).chain(whole.end..rows.end) {
                effort.spend(Effort::PART)?;
                pieces.extend(strip.in_cell([column, row], tile).map(|piece| (row, piece)));
            }
            parts.extend((!whole.is_empty()).then_some((column, Part::Whole { rows: whole })));
        }
        parts.extend(joined(&pieces).map(|part| (column, part)));
    }
    Ok(parts)
}

/// Joins the level neighbours in each cell of a column, so that a corner above does not split all the cells below.
fn joined(pieces: &[(i64, Trapezoid)]) -> impl Iterator<Item = Part> {
    let key = |(row, piece): &(i64, Trapezoid)| {
        let is_level = piece.top.slope == 0.0 && piece.bottom.slope == 0.0;
        (*row, is_level.then(|| (piece.top.y.to_bits(), piece.bottom.y.to_bits(), piece.is_exposed)))
    };
    let mut pieces = sorted(pieces, |a, b| key(a).cmp(&key(b)).then(a.1.left.total_cmp(&b.1.left)));
    pieces.dedup_by(|next, last| {
        let joins = key(next).1.is_some() && key(next) == key(last) && next.1.left <= last.1.right + SLIVER;
        if joins && next.1.right > last.1.right {
            last.1.right = next.1.right;
        }
        joins
    });
    pieces.into_iter().map(|(row, trapezoid)| {
        // A whole one-way tile holds feet at its top, which a cut through a shape must not.
        let is_exposed = trapezoid.is_exposed || trapezoid.tile != Tile::OneWay;
        if (Trapezoid { is_exposed, ..trapezoid }) == Trapezoid::whole(trapezoid.tile) {
            Part::Whole { rows: row..row + 1 }
        } else {
            Part::Partial { row, trapezoid }
        }
    })
}

/// The columns or rows of a span, among those wanted. One of no length has the one that it lies in.
fn lines([from, to]: [f64; 2], wanted: Range<i64>) -> Range<i64> {
    let first = from.floor() as i64;
    let start = first.max(wanted.start);
    start..(to.ceil() as i64).max(first + 1).min(wanted.end).max(start)
}

impl Band {
    fn within(self, column: i64) -> Band {
        let [left, right] = [self.left, self.right].map(|x| x.clamp(column as f64, (column + 1) as f64));
        Band { left, right, ..self }
    }

    /// The y of an edge's upper end, and of its lower.
    fn ends(&self, edge: Segment) -> [f64; 2] {
        let left = edge.y_at(self.left);
        let right = edge.y_at(self.right);
        if left < right { [left, right] } else { [right, left] }
    }

    fn heights(&self) -> [f64; 2] {
        [self.ends(self.top)[0], self.ends(self.bottom)[1]]
    }

    /// Those of its rows that it fills.
    fn whole_rows(&self, rows: &Range<i64>) -> Range<i64> {
        let first = (self.ends(self.top)[1].ceil() as i64).max(rows.start);
        let end = (self.ends(self.bottom)[0].floor() as i64).min(rows.end);
        if self.right - self.left == 1.0 && first < end { first..end } else { rows.end..rows.end }
    }

    /// It splits wherever its top or its bottom enters or leaves the cell.
    fn in_cell(self, cell: [i64; 2], tile: Tile) -> impl Iterator<Item = Trapezoid> {
        let [x, y] = cell.map(|line| line as f64);
        let crossings = [self.top, self.bottom].map(|edge| [edge.x_at(y), edge.x_at(y + 1.0)]);
        let is_inside = |stop: &&f64| **stop > self.left + SLIVER && **stop < self.right - SLIVER;
        let mut stops = vec![self.left, self.right];
        stops.extend(crossings.as_flattened().iter().filter(is_inside));
        stops.sort_unstable_by(f64::total_cmp);
        (1..stops.len()).filter_map(move |index| {
            let left = stops[index - 1];
            let right = stops[index];
            let [top, bottom] = [self.top, self.bottom].map(|edge| edge.y_at(left.midpoint(right)));
            let is_sliver = right - left < SLIVER && self.left != self.right;
            if is_sliver || top >= y + 1.0 || (bottom <= y && top < y) {
                return None;
            }
            let whole = Trapezoid::whole(tile);
            let local = |edge: Segment| Edge { y: (edge.y_at(left) - y).clamp(0.0, 1.0) + 0.0, slope: edge.slope };
            Some(Trapezoid {
                left: left - x + 0.0,
                right: right - x + 0.0,
                top: if top < y { whole.top } else { local(self.top) },
                bottom: if bottom > y + 1.0 { whole.bottom } else { local(self.bottom) },
                tile,
                is_exposed: top >= y,
                ..whole
            })
        })
    }
}

//! A strip of bodies between the passes.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_engine::Entity;
use lockstride_spatial::lanes::Wide;
use lockstride_spatial::marks::ones;

use crate::rect::{Rect, X, Y};
use crate::tiles::{Ruler, Sensor, Sensors};

/// The most bodies that go through all the passes of a step together. So many stay in the first-level cache, and a word
/// has a bit for each.
pub const STRIP: usize = 64;

/// What one pass hands to the next.
#[repr(C, align(64))]
pub(super) struct Strip {
    pub(super) position: [[f64; STRIP]; 2],
    pub(super) velocity: [[f64; STRIP]; 2],
    pub(super) size: [[f64; STRIP]; 2],
    pub(super) flags: [u64; STRIP],
    /// The cells around the body that may stop its move in y.
    pub(super) ahead: [u64; STRIP],
    /// The columns and the rows that it started in.
    pub(super) starts: [[u64; STRIP]; 2],
    /// The column and the row that its leading edges made for.
    pub(super) fronts: [[u64; STRIP]; 2],
    /// The new triggers that it has met first.
    pub(super) met: [u64; STRIP],
    /// The cell that its corner started in, which places its windows.
    pub(super) cells: [[f64; STRIP]; 2],
    /// Where those are stored.
    pub(super) locations: [u64; STRIP],
    pub(super) solids: [u64; STRIP],
    // Where the level has none, these stay empty.
    pub(super) one_ways: [u64; STRIP],
    /// The same, unless it drops through them. Clearing those in place would be a masked store, which is slow.
    pub(super) planks: [u64; STRIP],
    /// The cells with a shape that can stop it.
    pub(super) shapes: [u64; STRIP],
    pub(super) sensors: Sensors<[u64; STRIP]>,
    /// What each stands on, of those that the pass for movers has taken.
    pub(super) carriers: [Entity; STRIP],
}

impl Strip {
    pub(super) const EMPTY: Self = Self {
        position: [[0.0; _]; _],
        velocity: [[0.0; _]; _],
        size: [[0.0; _]; _],
        flags: [0; _],
        ahead: [0; _],
        starts: [[0; _]; _],
        fronts: [[0; _]; _],
        met: [0; _],
        cells: [[0.0; _]; _],
        locations: [0; _],
        solids: [0; _],
        one_ways: [0; _],
        planks: [0; _],
        shapes: [0; _],
        sensors: Sensors([[0; _]; _]),
        carriers: [Entity::NONE; _],
    };

    /// The axes of the windows of some rows.
    #[inline(always)]
    pub(super) fn rulers<S: Simd>(&self, simd: S, rows: &Range<usize>) -> (Ruler<S, X>, Ruler<S, Y>) {
        let [column, row] = pair(simd, &self.cells, rows);
        (Ruler::of_cell(column), Ruler::of_cell(row))
    }

    /// The columns or the rows that some bodies would pass if nothing stopped them, once they have moved.
    #[inline(always)]
    pub(super) fn wanted<S: Simd>(&self, simd: S, axis: usize, rows: &Range<usize>) -> S::u64s {
        words(simd, &self.starts[axis], rows) | words(simd, &self.fronts[axis], rows)
    }

    /// The body in a row, as far as it has come.
    #[inline(always)]
    pub(super) fn rect(&self, row: usize) -> Rect {
        Rect { min: pair_at(&self.position, row), size: pair_at(&self.size, row) }
    }

    /// The hazards and goals in a row's window.
    #[inline(always)]
    pub(super) fn triggers(&self, row: usize) -> u64 {
        self.sensors[Sensor::Hazard][row] | self.sensors[Sensor::Goal][row]
    }
}

/// Some of the rows of a strip.
#[derive(Clone, Copy, Default)]
pub struct Rows(u64);

impl Rows {
    /// No row.
    pub const NONE: Self = Self(0);

    /// Adds those of one of the [`vectors`] that are in a mask.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, rows: &Range<usize>, mask: S::mask64s) {
        self.0 |= mask.to_bitmask() << (rows.start % STRIP);
    }

    #[inline(always)]
    pub(super) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Those of the [`vectors`] that have any of them.
    #[inline(always)]
    pub fn vectors<S: Simd>(mut self) -> impl Iterator<Item = Range<usize>> {
        let lanes = Wide::<S>::LEN;
        std::iter::from_fn(move || {
            let start = ones(self.0).next()? % STRIP / lanes * lanes;
            self.0 &= !(((1 << lanes) - 1) << start);
            Some(start..start + lanes)
        })
    }

    /// Visits each, in order. Few are in it, and no CPU could predict a branch on each.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for row in ones(self.0) {
            visit(row);
        }
    }
}

/// The rows of each whole vector in a strip of `len` bodies.
#[inline(always)]
pub fn vectors<S: Simd>(len: usize) -> impl Iterator<Item = Range<usize>> {
    let lanes = Wide::<S>::LEN;
    (0..len.min(STRIP) / lanes).map(move |vector| vector * lanes..(vector + 1) * lanes)
}

#[inline(always)]
pub(super) fn pair<S: Simd>(simd: S, [x, y]: &[[f64; STRIP]; 2], rows: &Range<usize>) -> [Wide<S>; 2] {
    [Wide::load(simd, &x[rows.clone()]), Wide::load(simd, &y[rows.clone()])]
}

#[inline(always)]
pub(super) fn pair_at([x, y]: &[[f64; STRIP]; 2], row: usize) -> [f64; 2] {
    [x[row], y[row]]
}

#[inline(always)]
pub(super) fn store_pair<S: Simd>(pair: [Wide<S>; 2], [x, y]: &mut [[f64; STRIP]; 2], rows: &Range<usize>) {
    pair[X].store(&mut x[rows.clone()]);
    pair[Y].store(&mut y[rows.clone()]);
}

#[inline(always)]
pub(super) fn words<S: Simd>(simd: S, words: &[u64; STRIP], rows: &Range<usize>) -> S::u64s {
    S::u64s::from_slice(simd, &words[rows.clone()])
}

#[inline(always)]
pub(super) fn add_flags<S: Simd>(simd: S, cells: &mut [u64], flags: S::u64s) {
    (S::u64s::from_slice(simd, cells) | flags).store_slice(cells);
}

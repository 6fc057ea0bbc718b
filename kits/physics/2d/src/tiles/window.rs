//! A window is a bitboard: the 8 x 8 cells around a body in one `u64`, so that vector code tests tiles with masks.
//!
//! Byte `c` of a window is its column `c`, and bit `r` of that byte is its row `r`. Every cell of the level stores the
//! byte that starts at it and runs 8 cells down, so any window is one unaligned load.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};

use crate::rect::{SKIN, X, Y};
use lockstride_spatial::lanes::{Lanes, TO_BITS, Wide};

/// The cells along a window's side, and the padding around the level.
const SIDE: usize = 8;

/// Every window of one sort of a level's cells.
#[derive(Clone, Debug)]
pub(crate) struct Windows {
    bytes: Vec<u8>,
    stride: usize,
    /// The top-left cell of the first window, and of the last.
    corners: [[i64; 2]; 2],
    /// The cells whose windows are the first and the last. Those further out equal them.
    first: [f64; 2],
    last: [f64; 2],
}

impl Windows {
    /// The longest move that enters at most one new column and row, with room for rounding.
    pub(crate) const MAX_MOVE: f64 = 0.999;
    /// The largest box that stays in its window over such a move.
    pub(crate) const MAX_SIZE: f64 = 5.0;

    /// `has` says whether the cell with an index is of the sort, and `has_sides` whether all is, left and right of them.
    pub(super) fn new(origin: [i32; 2], size: [u32; 2], has_sides: bool, has: impl Fn(usize) -> bool) -> Self {
        let [width, height] = size.map(|cells| cells as usize);
        let stride = width + 2 * SIDE;
        let mut bytes = vec![if has_sides { u8::MAX } else { 0 }; stride * (SIDE + height + 1)];
        let mut columns = vec![0_u8; width];
        for (row, bytes) in bytes.chunks_exact_mut(stride).enumerate().rev() {
            let row = row.checked_sub(SIDE).filter(|row| *row < height);
            for (x, column) in columns.iter_mut().enumerate() {
                *column = *column << 1 | u8::from(row.is_some_and(|row| has(row * width + x)));
            }
            bytes[SIDE..][..width].copy_from_slice(&columns);
        }
        let corners = [
            origin.map(|cell| i64::from(cell) - SIDE as i64),
            [X, Y].map(|axis| i64::from(origin[axis]) + i64::from(size[axis])),
        ];
        let [first, last] = corners.map(|corner| corner.map(|cell| cell as f64 + 1.0));
        Self { bytes, stride, corners, first, last }
    }

    /// Changes a cell of the level.
    pub(super) fn set(&mut self, [x, y]: [i64; 2], is_set: bool) {
        for bit in 0..SIDE {
            let index = self.index([x, y - bit as i64]);
            self.bytes[index] = self.bytes[index] & !(1 << bit) | u8::from(is_set) << bit;
        }
    }

    /// Whether any cell in these columns and rows is of the sort.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn any(&self, [columns, rows]: [Range<i64>; 2]) -> bool {
        let size = [columns.end - columns.start, rows.end - rows.start];
        if size.iter().all(|cells| (1..=SIDE as i64).contains(cells)) {
            self.any_in_window([columns.start, rows.start], size)
        } else {
            self.any_in_many([columns, rows])
        }
    }

    /// Whether any cell of these rows is of the sort, in each of two columns. The first is not right of the second.
    #[inline(always)]
    pub(crate) fn ends(&self, columns @ [left, right]: [i64; 2], rows: Range<i64>) -> [bool; 2] {
        let height = rows.end - rows.start;
        if right - left >= SIDE as i64 || !(1..=SIDE as i64).contains(&height) {
            return columns.map(|column| self.any_in_many([column..column + 1, rows.clone()]));
        }
        let start = self.index([left, rows.start]);
        let window: u64 = bytemuck::pod_read_unaligned(&self.bytes[start..start + SIDE]);
        [window, window >> (8 * (right - left))].map(|column| column & 0xff >> (8 - height) != 0)
    }

    fn any_in_many(&self, cells: [Range<i64>; 2]) -> bool {
        // All beyond the padding is like its last cell.
        let [columns, rows] = [X, Y].map(|axis| {
            let within = |cell: i64| cell.clamp(self.corners[0][axis], self.corners[1][axis]);
            if cells[axis].is_empty() { 0..0 } else { within(cells[axis].start)..within(cells[axis].end - 1) + 1 }
        });
        let part = |cells: &Range<i64>, first: i64| (cells.end - first).min(SIDE as i64);
        rows.clone().step_by(SIDE).any(|y| {
            columns.clone().step_by(SIDE).any(|x| self.any_in_window([x, y], [part(&columns, x), part(&rows, y)]))
        })
    }

    #[inline(always)]
    fn any_in_window(&self, corner: [i64; 2], [width, height]: [i64; 2]) -> bool {
        let start = self.index(corner);
        let window: u64 = bytemuck::pod_read_unaligned(&self.bytes[start..start + SIDE]);
        window & (u64::MAX >> (64 - 8 * width)) & (u64::MAX / 0xff * (0xff >> (8 - height))) != 0
    }

    #[inline(always)]
    fn index(&self, corner: [i64; 2]) -> usize {
        let [first, last] = self.corners;
        let [x, y] = [X, Y].map(|axis| (corner[axis].max(first[axis]).min(last[axis]) - first[axis]) as usize);
        y * self.stride + x
    }

    /// The number of locations.
    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    /// What [`locator`](Self::locator) gives for a position in a cell. The cells to its right follow it.
    #[inline(always)]
    pub(crate) fn location(&self, [x, y]: [i64; 2]) -> usize {
        self.index([x - 1, y - 1])
    }

    /// Where the window of each position is stored, for [`fetch`](Self::fetch).
    #[inline(always)]
    pub(crate) fn locator<S: Simd>(&self, simd: S) -> impl Fn([Wide<S>; 2]) -> S::u64s + use<S> {
        let first = self.first;
        let last = self.last;
        let stride = self.stride as f64;
        let offset = TO_BITS - first[Y] * stride - first[X];
        #[inline(always)]
        move |[x, y]| {
            let column = x.floor().at_least(x.all(first[X])).at_most(x.all(last[X]));
            let row = y.floor().at_least(y.all(first[Y])).at_most(y.all(last[Y]));
            (row * Wide::splat(simd, stride) + (column + Wide::splat(simd, offset))).0.to_bits()
        }
    }

    /// The window at a [`location`](Self::location).
    #[inline]
    pub(crate) fn at(&self, location: usize) -> u64 {
        bytemuck::pod_read_unaligned(&self.bytes[location..location + SIDE])
    }

    /// Replaces each location by its window.
    #[inline(always)]
    pub(crate) fn fetch(&self, windows: &mut [u64]) {
        let bytes = &self.bytes[..];
        for window in windows {
            let start = *window as u32 as usize;
            *window = bytemuck::pod_read_unaligned(&bytes[start..start + SIDE]);
        }
    }

    /// The same, and in the same pass the windows of another sort of this level's cells.
    #[inline(always)]
    pub(crate) fn fetch_with(&self, windows: &mut [u64], other: &Self, others: &mut [u64]) {
        let bytes = &self.bytes[..];
        let other_bytes = &other.bytes[..self.bytes.len()];
        for (window, other) in windows.iter_mut().zip(others) {
            let start = *window as u32 as usize;
            *window = bytemuck::pod_read_unaligned(&bytes[start..start + SIDE]);
            *other = bytemuck::pod_read_unaligned(&other_bytes[start..start + SIDE]);
        }
    }
}

/// One axis of each lane's window, whose second column and row hold the body's corner.
#[derive(Clone, Copy)]
pub(crate) struct Ruler<S: Simd, const AXIS: usize> {
    /// The column or row of the corner.
    own: Wide<S>,
    /// Added to a column or row, it gives the bits to shift by.
    to_shift: Wide<S>,
}

impl<S: Simd, const AXIS: usize> Ruler<S, AXIS> {
    /// The bits from one column or row to the next.
    const STRIDE: u32 = if AXIS == X { 8 } else { 1 };
    /// The first bit of the first column, or every bit of the first row.
    const START: u64 = if AXIS == X { 1 } else { u64::MAX / 0xff };
    const FIRST: u64 = (Self::START << Self::STRIDE) - Self::START;

    #[inline(always)]
    pub(crate) fn new(corner: Wide<S>) -> Self {
        Self::of_cell(corner.floor())
    }

    #[inline(always)]
    pub(crate) fn of_cell(own: Wide<S>) -> Self {
        // An eighth of the constant has three more bits of fraction, which multiplies a column by 8.
        Self { own, to_shift: own.all(TO_BITS / f64::from(Self::STRIDE) + 1.0) - own }
    }

    #[inline(always)]
    pub(crate) fn own(self) -> Wide<S> {
        self.own
    }

    /// The bits of one column or row.
    #[inline(always)]
    pub(crate) fn line(self, cell: Wide<S>) -> S::u64s {
        self.shifted(Self::FIRST, cell)
    }

    /// The bits of the columns or rows that a box covers.
    #[inline(always)]
    pub(crate) fn covered(self, start: Wide<S>, size: Wide<S>) -> S::u64s {
        self.past(start + size) - self.shifted(Self::START, start.floor())
    }

    /// The same for all that it covers at two places, and between them.
    #[inline(always)]
    pub(crate) fn passed(self, [from, to]: [Wide<S>; 2], size: Wide<S>) -> S::u64s {
        self.past(from.at_least(to) + size) - self.shifted(Self::START, from.at_most(to).floor())
    }

    /// The same for a box that has not left its corner's cell.
    #[inline(always)]
    pub(crate) fn covered_at_first(self, start: Wide<S>, size: Wide<S>) -> S::u64s {
        self.past(start + size) - (Self::START << Self::STRIDE)
    }

    #[inline(always)]
    fn past(self, edge: Wide<S>) -> S::u64s {
        self.shifted(Self::START << Self::STRIDE, (edge - edge.all(SKIN)).floor())
    }

    #[inline(always)]
    fn shifted(self, bits: u64, cell: Wide<S>) -> S::u64s {
        S::u64s::splat(cell.0.token(), bits) << ((cell + self.to_shift).0.to_bits() & 63)
    }
}

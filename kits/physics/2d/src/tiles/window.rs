//! A window is a bitboard: the 8 x 8 cells around a body in one `u64`, so that vector code tests tiles with masks.
//!
//! Byte `c` of a window is its column `c`, and bit `r` of that byte is its row `r`. Every cell of the level stores the
//! byte that starts at it and runs 8 cells down, so any window is one unaligned load.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u64x2};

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
    /// The bits of a window's first row, which is above the body.
    pub(crate) const TOP_ROW: u64 = u64::MAX / 0xff;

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
        window & (u64::MAX >> (64 - 8 * width)) & (Self::TOP_ROW * (0xff >> (8 - height))) != 0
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

    /// What [`locator`](Self::locator) gives for a cell. The cells to its right follow it.
    #[inline(always)]
    pub(crate) fn location(&self, [x, y]: [i64; 2]) -> usize {
        self.index([x - 1, y - 1])
    }

    /// Where the window of each cell is stored, for [`fetch`](Self::fetch).
    #[inline(always)]
    pub(crate) fn locator<S: Simd>(&self, simd: S) -> impl Fn([Wide<S>; 2]) -> S::u64s + use<S> {
        let first = self.first;
        let last = self.last;
        let stride = self.stride as f64;
        let offset = TO_BITS - first[Y] * stride - first[X];
        #[inline(always)]
        move |[x, y]| {
            let column = x.at_least(x.all(first[X])).at_most(x.all(last[X]));
            let row = y.at_least(y.all(first[Y])).at_most(y.all(last[Y]));
            (row * Wide::splat(simd, stride) + (column + Wide::splat(simd, offset))).0.to_bits()
        }
    }

    /// The window at a [`location`](Self::location).
    #[inline]
    pub(crate) fn at(&self, location: usize) -> u64 {
        bytemuck::pod_read_unaligned(&self.bytes[location..location + SIDE])
    }

    /// The window at each location, of which only the low half counts. Any that are past a multiple of four are fetched too.
    #[inline(never)]
    pub(crate) fn fetch<const N: usize>(&self, locations: &[u64; N], windows: &mut [u64; N], len: usize) {
        let bytes = &self.bytes[..];
        let last = bytes.len().checked_sub(SIDE).expect("a level is padded");
        // Unrolled, since the loop's own upkeep would be half of its work.
        let fours = locations.as_chunks::<4>().0.iter().zip(windows.as_chunks_mut::<4>().0);
        for (locations, windows) in fours.take(len.div_ceil(4)) {
            for (location, window) in locations.iter().zip(windows) {
                let start = (*location as u32 as usize).min(last);
                *window = bytemuck::pod_read_unaligned(&bytes[start..start + SIDE]);
            }
        }
    }

    /// The first cell of some bits of the window of a corner in the cell `own`, row by row.
    #[inline]
    pub(crate) fn first_cell(own: [i64; 2], bits: u64) -> [i64; 2] {
        let row = bits.to_le_bytes().into_iter().fold(0, |rows, column| rows | column).trailing_zeros();
        let column = (bits >> row & Self::TOP_ROW).trailing_zeros() / 8;
        [own[X] - 1 + i64::from(column), own[Y] - 1 + i64::from(row)]
    }
}

/// One axis of each lane's window, whose second column and row hold the body's corner.
#[derive(Clone, Copy)]
pub(crate) struct Ruler<S: Simd, const AXIS: usize> {
    /// The column or row of the corner.
    own: Wide<S>,
    /// Added to a column or row, it leaves its place in the window in the low byte.
    to_place: Wide<S>,
}

impl<S: Simd, const AXIS: usize> Ruler<S, AXIS> {
    #[inline(always)]
    pub(crate) fn of_cell(own: Wide<S>) -> Self {
        Self { own, to_place: own.all(TO_BITS + 1.0) - own }
    }

    #[inline(always)]
    pub(crate) fn own(self) -> Wide<S> {
        self.own
    }

    /// The bits of one column or row.
    #[inline(always)]
    pub(crate) fn line(self, cell: Wide<S>) -> S::u64s {
        let place = self.place(cell);
        if AXIS == X { bytes::<S>(place.simd_eq(self.columns())) } else { self.rows(place, 0x8040_2010_0804_0201) }
    }

    /// The bits of the columns or rows that a box covers.
    #[inline(always)]
    pub(crate) fn covered(self, start: Wide<S>, size: Wide<S>) -> S::u64s {
        self.up_to(start + size) & !self.before(start)
    }

    /// The same for all that it covers at two places, and between them.
    #[inline(always)]
    pub(crate) fn passed(self, [from, to]: [Wide<S>; 2], size: Wide<S>) -> S::u64s {
        self.up_to(from.at_least(to) + size) & !self.before(from.at_most(to))
    }

    /// The same for a box that has not left its corner's cell.
    #[inline(always)]
    pub(crate) fn covered_at_first(self, start: Wide<S>, size: Wide<S>) -> S::u64s {
        let place = self.place((start + size - start.all(SKIN)).floor());
        if AXIS == X {
            // No place is as far as the 127 that stands for the first column.
            !bytes::<S>(place.simd_lt(self.constant(0x0706_0504_0302_017f)))
        } else {
            self.rows(place, 0xfe7e_3e1e_0e06_0200)
        }
    }

    /// Those up to the one that a box ends in.
    #[inline(always)]
    fn up_to(self, end: Wide<S>) -> S::u64s {
        let place = self.place((end - end.all(SKIN)).floor());
        if AXIS == X { !bytes::<S>(place.simd_lt(self.columns())) } else { self.rows(place, 0xff7f_3f1f_0f07_0301) }
    }

    /// Those before the one that it starts in.
    #[inline(always)]
    fn before(self, start: Wide<S>) -> S::u64s {
        let place = self.place(start.floor());
        if AXIS == X { bytes::<S>(self.columns().simd_lt(place)) } else { self.rows(place, 0x7f3f_1f0f_0703_0100) }
    }

    /// The place of a column or row in the window, in every byte of the lane. Shuffles of bytes stand in for shifts by a
    /// count for each lane, which neither SSE nor WebAssembly has.
    #[inline(always)]
    fn place(self, cell: Wide<S>) -> S::i8s {
        let low_bytes = S::u64s::block_splat(u64x2::simd_from(cell.0.token(), [0, 0x0808_0808_0808_0808]));
        (cell + self.to_place).0.swizzle_dyn_within_blocks(low_bytes.to_bytes()).bitcast()
    }

    /// The place of each byte's column.
    #[inline(always)]
    fn columns(self) -> S::i8s {
        self.constant(0x0706_0504_0302_0100)
    }

    /// In every column, the byte of a table that is at the place of a row.
    #[inline(always)]
    fn rows(self, place: S::i8s, table: u64) -> S::u64s {
        self.constant(table).swizzle_dyn_within_blocks(place.to_bytes()).bitcast()
    }

    #[inline(always)]
    fn constant(self, bytes: u64) -> S::i8s {
        S::u64s::splat(self.own.0.token(), bytes).bitcast()
    }
}

/// All the bits of the bytes in a mask.
#[inline(always)]
fn bytes<S: Simd>(mask: S::mask8s) -> S::u64s {
    mask.to_vector().bitcast()
}

//! The 8 x 8 cells around a body in one `u64`, so that vector code tests tiles with shifts and masks.
//!
//! Byte `c` of a window is its column `c`, and bit `r` of that byte is its row `r`. Every cell of the level stores the
//! byte that starts at it and runs 8 cells down, so any window is one unaligned load.

use fearless_simd::{Simd, prelude::*};
use lockstride_levels::Tile;

use crate::lanes::{Lanes, Wide};
use crate::rect::{SKIN, X, Y};

/// The cells along a window's side, and the padding around the level.
const SIDE: usize = 8;

/// Adding this to a small whole number leaves that number in the low bits of the sum. Few CPUs convert vectors of `f64`
/// to integers in any other way.
const TO_BITS: f64 = (3_u64 << 51) as f64;

/// Every window of a level's solid tiles.
#[derive(Clone, Debug)]
pub(crate) struct Windows {
    bytes: Vec<u8>,
    stride: usize,
    /// The corner cells of the first and last windows. Those further out equal them.
    first: [f64; 2],
    last: [f64; 2],
}

impl Windows {
    pub(super) fn new(origin: [i32; 2], size: [u32; 2], cells: &[Tile]) -> Self {
        let [width, height] = size.map(|cells| cells as usize);
        let stride = width + 2 * SIDE;
        let mut bytes = vec![if cells.is_empty() { 0 } else { u8::MAX }; stride * (SIDE + height + 1)];
        let mut columns = vec![0_u8; width];
        for (row, bytes) in bytes.chunks_exact_mut(stride).enumerate().rev() {
            let tiles = row.checked_sub(SIDE).and_then(|row| cells.get(row * width..(row + 1) * width));
            for (x, column) in columns.iter_mut().enumerate() {
                *column = *column << 1 | u8::from(tiles.is_some_and(|tiles| tiles[x] == Tile::Solid));
            }
            bytes[SIDE..][..width].copy_from_slice(&columns);
        }
        let first = origin.map(|cell| f64::from(cell) - SIDE as f64);
        Self { bytes, stride, first, last: [X, Y].map(|axis| f64::from(origin[axis]) + f64::from(size[axis])) }
    }

    /// Where the window of each position is stored, for [`fetch`](Self::fetch).
    #[inline(always)]
    pub(crate) fn locate<S: Simd>(&self, position: [Wide<S>; 2]) -> S::u64s {
        let [x, y] = Window::corner(position);
        let column = x.at_least(x.all(self.first[X])).at_most(x.all(self.last[X]));
        let row = y.at_least(y.all(self.first[Y])).at_most(y.all(self.last[Y]));
        let stride = self.stride as f64;
        (row * row.all(stride) + column + row.all(TO_BITS - self.first[Y] * stride - self.first[X])).0.to_bits()
    }

    /// Replaces each location by its window.
    #[inline(always)]
    pub(crate) fn fetch(&self, windows: &mut [u64]) {
        let count = self.bytes.len() - (SIDE - 1);
        for window in windows {
            let start = (*window as u32 as usize).min(count - 1);
            *window = self.bytes[start..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
        }
    }
}

/// A window for each lane, with the body's corner in its second column and row.
#[derive(Clone, Copy)]
pub(crate) struct Window<S: Simd> {
    solid: S::u64s,
    /// Added to a column, it gives the bits to shift by for that column. Likewise for a row.
    to_shift: [Wide<S>; 2],
}

impl<S: Simd> Window<S> {
    /// The longest move that enters at most one new column and row, with room for rounding.
    pub(crate) const MAX_MOVE: f64 = 0.999;
    /// The largest box that stays in its window over such a move.
    pub(crate) const MAX_SIZE: f64 = 5.0;

    const ROW: u64 = u64::MAX / 0xff;

    #[inline(always)]
    pub(crate) fn new(solid: S::u64s, position: [Wide<S>; 2]) -> Self {
        let [x, y] = Self::corner(position);
        // An eighth of the constant has three more bits of fraction, which multiplies a column by 8.
        Self { solid, to_shift: [x.all(TO_BITS / 8.0) - x, y.all(TO_BITS) - y] }
    }

    #[inline(always)]
    fn corner([x, y]: [Wide<S>; 2]) -> [Wide<S>; 2] {
        [x.floor() - x.all(1.0), y.floor() - y.all(1.0)]
    }

    /// The bits of the columns or rows that a box covers.
    #[inline(always)]
    pub(crate) fn covered(&self, axis: usize, start: Wide<S>, size: Wide<S>) -> S::u64s {
        let (first, last) = (start.floor(), (start + size - start.all(SKIN)).floor());
        let (one, past_one) = if axis == X { (1, 1 << 8) } else { (Self::ROW, Self::ROW << 1) };
        self.shifted(past_one, axis, last) - self.shifted(one, axis, first)
    }

    /// The bits of one column or row.
    #[inline(always)]
    pub(crate) fn line(&self, axis: usize, cell: Wide<S>) -> S::u64s {
        self.shifted(if axis == X { 0xff } else { Self::ROW }, axis, cell)
    }

    /// Whether any of these bits is solid.
    #[inline(always)]
    pub(crate) fn any_solid(&self, bits: S::u64s) -> S::mask64s {
        !(self.solid & bits).simd_eq(0)
    }

    #[inline(always)]
    fn shifted(&self, bits: u64, axis: usize, cell: Wide<S>) -> S::u64s {
        S::u64s::splat(self.solid.token(), bits) << ((cell + self.to_shift[axis]).0.to_bits() & 63)
    }
}

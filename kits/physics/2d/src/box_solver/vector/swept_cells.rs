//! The cells that a move sweeps, which tell whether it came near something that only the scalar step knows of.

use fearless_simd::{Simd, prelude::*};

use crate::rect::{SKIN, X, Y};
use crate::tiles::Ruler;
use lockstride_spatial::lanes::{Lanes, Wide};

/// A move as the axis solver made it, in the bits of each lane's window.
pub(super) struct SweptCells<S: Simd> {
    /// The columns, and the rows, that the body covers at both ends of the move.
    always: [S::u64s; 2],
    /// At either end.
    ever: [S::u64s; 2],
    /// The new column, and the new row, that it wanted to enter.
    new: [S::u64s; 2],
}

impl<S: Simd> SweptCells<S> {
    #[inline(always)]
    pub(super) fn new(start: [Wide<S>; 2], end: [Wide<S>; 2], shift: [Wide<S>; 2], size: [Wide<S>; 2]) -> Self {
        let x = along(Ruler::<S, X>::new(start[X]), start[X], end[X], shift[X], size[X]);
        let y = along(Ruler::<S, Y>::new(start[Y]), start[Y], end[Y], shift[Y], size[Y]);
        Self { always: [x[0], y[0]], ever: [x[1], y[1]], new: [x[2], y[2]] }
    }

    /// Whether the body may have touched any of these cells.
    #[inline(always)]
    pub(super) fn touches(&self, cells: S::u64s) -> S::mask64s {
        any::<S>(cells & self.ever[X] & self.ever[Y])
    }

    /// Whether a straight line might end elsewhere: it does not if each new line either stops the body wherever it is
    /// on the other axis, or nowhere.
    #[inline(always)]
    pub(super) fn cuts_a_corner(&self, walls: S::u64s, floors: S::u64s) -> S::mask64s {
        let walls = walls & self.new[X];
        let floors = floors & self.new[Y];
        any::<S>(walls & self.ever[Y]) & !any::<S>(walls & self.always[Y])
            | any::<S>(floors & self.ever[X]) & !any::<S>(floors & self.always[X])
    }
}

#[inline(always)]
fn along<S: Simd, const AXIS: usize>(
    ruler: Ruler<S, AXIS>,
    start: Wide<S>,
    end: Wide<S>,
    shift: Wide<S>,
    size: Wide<S>,
) -> [S::u64s; 3] {
    let first = ruler.covered_at_first(start, size);
    let last = ruler.covered(end, size);
    let wanted = start + shift;
    let front = Wide::select(shift.above(shift.all(0.0)), wanted + size - wanted.all(SKIN), wanted).floor();
    [first & last, first | last, ruler.line(front) & !first]
}

#[inline(always)]
fn any<S: Simd>(bits: S::u64s) -> S::mask64s {
    !bits.simd_eq(0)
}

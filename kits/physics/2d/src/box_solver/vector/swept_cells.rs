//! The cells that a move sweeps, in the bits of each lane's window.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_spatial::lanes::{Lanes, Wide, any};

use super::strip::{Strip, pair};
use crate::rect::{SKIN, X, Y};
use crate::tiles::Ruler;

/// The columns and the rows of the moves of a vector of bodies.
pub(super) struct SweptCells<S: Simd> {
    x: Lines<S, X>,
    y: Lines<S, Y>,
}

struct Lines<S: Simd, const AXIS: usize> {
    ruler: Ruler<S, AXIS>,
    start: Wide<S>,
    size: Wide<S>,
    /// Those that a body covers at the start of its move, and at the end.
    first: S::u64s,
    last: S::u64s,
}

impl<S: Simd> SweptCells<S> {
    /// For some rows, from where they began to where they have come.
    #[inline(always)]
    pub(super) fn new(strip: &Strip, rows: &Range<usize>, start: [Wide<S>; 2]) -> Self {
        let simd = start[X].0.token();
        let end = pair(simd, &strip.position, rows);
        let size = pair(simd, &strip.size, rows);
        let (across, down) = strip.rulers(simd, rows);
        Self { x: Lines::new(across, start[X], end[X], size[X]), y: Lines::new(down, start[Y], end[Y], size[Y]) }
    }

    /// All that the body may have touched.
    #[inline(always)]
    pub(super) fn touched(&self) -> S::u64s {
        (self.x.first | self.x.last) & (self.y.first | self.y.last)
    }

    /// Those of some cells that a move in x and then in y comes to first. That is none if it only passes their corner.
    #[inline(always)]
    pub(super) fn first_met(&self, cells: S::u64s) -> S::u64s {
        let at_start = cells & self.x.first & self.y.first;
        let at_elbow = cells & self.x.last & self.y.first;
        any::<S>(at_start).select(at_start, any::<S>(at_elbow).select(at_elbow, cells & self.last()))
    }

    /// Those that it ends in.
    #[inline(always)]
    pub(super) fn last(&self) -> S::u64s {
        self.x.last & self.y.last
    }

    /// Whether a straight line might end elsewhere: it does not if each new line either stops the body wherever it is
    /// on the other axis, or nowhere.
    #[inline(always)]
    pub(super) fn cuts_a_corner(&self, shift: [Wide<S>; 2], walls: S::u64s, floors: S::u64s) -> S::mask64s {
        self.y.meets_in_part(walls & self.x.wanted(shift[X])) | self.x.meets_in_part(floors & self.y.wanted(shift[Y]))
    }
}

impl<S: Simd, const AXIS: usize> Lines<S, AXIS> {
    #[inline(always)]
    fn new(ruler: Ruler<S, AXIS>, start: Wide<S>, end: Wide<S>, size: Wide<S>) -> Self {
        Self { ruler, start, size, first: ruler.covered_at_first(start, size), last: ruler.covered(end, size) }
    }

    /// The new one that the body wanted to enter.
    #[inline(always)]
    fn wanted(&self, shift: Wide<S>) -> S::u64s {
        let end = self.start + shift;
        let front = Wide::select(shift.above(shift.all(0.0)), end + self.size - end.all(SKIN), end).floor();
        self.ruler.line(front) & !self.first
    }

    /// Whether the body is in line with some cells at one end of its move, and with none of them at both.
    #[inline(always)]
    fn meets_in_part(&self, cells: S::u64s) -> S::mask64s {
        any::<S>(cells & (self.first | self.last)) & !any::<S>(cells & self.first & self.last)
    }
}

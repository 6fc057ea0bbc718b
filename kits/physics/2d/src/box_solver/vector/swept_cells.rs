//! The cells that a move sweeps, in the bits of each lane's window.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_spatial::lanes::any;

use super::strip::{Strip, pair, words};
use crate::rect::{X, Y};

/// The columns and the rows of the moves of a vector of bodies.
pub(super) struct SweptCells<S: Simd> {
    x: Lines<S>,
    y: Lines<S>,
}

struct Lines<S: Simd> {
    /// Those that a body covers at the start of its move, and at the end.
    first: S::u64s,
    last: S::u64s,
    /// The new one that it wanted to enter.
    wanted: S::u64s,
}

impl<S: Simd> SweptCells<S> {
    /// For some rows, from where they began to where they have come.
    #[inline(always)]
    pub(super) fn new(simd: S, strip: &Strip, rows: &Range<usize>) -> Self {
        let end = pair(simd, &strip.position, rows);
        let size = pair(simd, &strip.size, rows);
        let (across, down) = strip.rulers(simd, rows);
        Self {
            x: Lines::new(strip, X, rows, across.covered(end[X], size[X])),
            y: Lines::new(strip, Y, rows, down.covered(end[Y], size[Y])),
        }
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
    pub(super) fn cuts_a_corner(&self, walls: S::u64s, floors: S::u64s) -> S::mask64s {
        self.y.meets_in_part(walls & self.x.wanted) | self.x.meets_in_part(floors & self.y.wanted)
    }
}

impl<S: Simd> Lines<S> {
    #[inline(always)]
    fn new(strip: &Strip, axis: usize, rows: &Range<usize>, last: S::u64s) -> Self {
        let first = words(last.token(), &strip.starts[axis], rows);
        Self { first, last, wanted: words(last.token(), &strip.fronts[axis], rows) & !first }
    }

    /// Whether the body is in line with some cells at one end of its move, and with none of them at both.
    #[inline(always)]
    fn meets_in_part(&self, cells: S::u64s) -> S::mask64s {
        any::<S>(cells & (self.first | self.last)) & !any::<S>(cells & self.first & self.last)
    }
}

//! Boxes in the plane.

use lockstride_engine::math::{max, min};

/// The index of the horizontal axis.
pub const X: usize = 0;
/// The index of the vertical axis, which points down.
pub const Y: usize = 1;

/// How far a box may reach into what it rests against. It absorbs the rounding of `face - size + size`.
pub(crate) const SKIN: f64 = 1e-9;

/// Feet less than this far below a mover's top step on to it, and do not meet its flank. In tiles.
pub(crate) const STEP_UP: f64 = 0.12;

/// The furthest from the origin that anything may be put, in tiles. Out there, an `f64` still resolves 1e-7 of a tile.
pub const FAR: i64 = 1_000_000_000;

/// A box, by its top-left corner and its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The least x and y.
    pub min: [f64; 2],
    /// The width and height.
    pub size: [f64; 2],
}

impl Rect {
    #[inline]
    pub(crate) fn max(self, axis: usize) -> f64 {
        self.min[axis] + self.size[axis]
    }

    /// The same box, with its corner at `value` on one axis.
    #[inline]
    pub(crate) fn with(mut self, axis: usize, value: f64) -> Self {
        self.min[axis] = value;
        self
    }

    /// Where its corner is when it rests against a side of `other`: the lesser one if it `is_before` that.
    #[inline]
    pub(crate) fn flush_with(self, other: Self, axis: usize, is_before: bool) -> f64 {
        if !is_before {
            return other.max(axis);
        }
        let place = other.min[axis] - self.size[axis];
        // Far from the origin, rounding is coarser than the skin.
        if self.with(axis, place).precedes(axis, other) { place } else { place.next_down() }
    }

    #[inline]
    pub(crate) fn shifted(self, by: [f64; 2]) -> Self {
        Self { min: [self.min[X] + by[X], self.min[Y] + by[Y]], ..self }
    }

    #[inline]
    pub(crate) fn overlaps_on(self, axis: usize, other: Self) -> bool {
        self.min[axis] < other.max(axis) && self.max(axis) > other.min[axis]
    }

    /// Whether the two share more than a side.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.overlaps_on(X, other) && self.overlaps_on(Y, other)
    }

    /// The time of impact of a ray from outside, as a part of `delta`, and the axis of the side that it meets.
    #[inline]
    pub fn time_of_impact(self, origin: [f64; 2], delta: [f64; 2]) -> Option<(f64, usize)> {
        let mut enter = f64::NEG_INFINITY;
        let mut leave = f64::INFINITY;
        let mut side = X;
        for axis in [X, Y] {
            if delta[axis] == 0.0 {
                (self.min[axis]..self.max(axis)).contains(&origin[axis]).then_some(())?;
                continue;
            }
            let [a, b] = [self.min[axis], self.max(axis)].map(|face| (face - origin[axis]) / delta[axis]);
            if min(a, b) >= enter {
                enter = min(a, b);
                side = axis;
            }
            leave = min(leave, max(a, b));
        }
        ((0.0..=1.0).contains(&enter) && enter < leave).then_some((enter + 0.0, side))
    }

    /// Whether it ends where `other` starts, or sooner, give or take the skin.
    #[inline]
    pub(crate) fn precedes(self, axis: usize, other: Self) -> bool {
        self.max(axis) <= other.min[axis] + SKIN
    }

    /// Whether the two at most touch.
    #[inline]
    pub(crate) fn is_clear_of(self, other: Self) -> bool {
        [X, Y].into_iter().any(|axis| self.precedes(axis, other) || other.precedes(axis, self))
    }
}

/// A region, by its least and greatest corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) min: [f64; 2],
    pub(crate) max: [f64; 2],
}

impl Bounds {
    #[inline]
    pub(crate) fn of(rect: Rect) -> Self {
        Self { min: rect.min, max: [rect.max(X), rect.max(Y)] }
    }

    /// All that a box passes which is moved by `carry` and by `shift`, or by either.
    #[inline(always)]
    pub(crate) fn of_carried(rect: Rect, carry: [f64; 2], shift: [f64; 2]) -> Self {
        let carried = rect.shifted(carry);
        Self::of(rect).including(carried).including(carried.shifted(shift)).including(rect.shifted(shift))
    }

    #[inline]
    pub(crate) fn grown(self, by: f64) -> Self {
        Self { min: self.min.map(|side| side - by), max: self.max.map(|side| side + by) }
    }

    #[inline]
    pub(crate) fn overlaps(self, rect: Rect) -> bool {
        [X, Y].into_iter().all(|axis| self.min[axis] < rect.max(axis) && self.max[axis] > rect.min[axis])
    }

    #[inline(always)]
    pub(crate) fn contains(self, Self { min, max }: Self) -> bool {
        (min[X] >= self.min[X]) & (min[Y] >= self.min[Y]) & (max[X] <= self.max[X]) & (max[Y] <= self.max[Y])
    }

    /// Grown to hold a box.
    #[inline]
    pub(crate) fn including(self, rect: Rect) -> Self {
        self.union(Self::of(rect))
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: [min(self.min[X], other.min[X]), min(self.min[Y], other.min[Y])],
            max: [max(self.max[X], other.max[X]), max(self.max[Y], other.max[Y])],
        }
    }
}

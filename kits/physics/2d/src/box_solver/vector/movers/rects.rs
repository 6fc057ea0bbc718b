//! A box or a mover in each lane. The sums are those of [`Rect`](crate::rect::Rect), to the bit.

use fearless_simd::{Simd, prelude::*};
use lockstride_spatial::lanes::{Lanes, Wide, has};

use crate::mover::{MoverStep, ONE_WAY, PUSHES};
use crate::rect::{SKIN, X, Y};

#[derive(Clone, Copy)]
pub(super) struct Rects<S: Simd> {
    pub(super) min: [Wide<S>; 2],
    pub(super) size: [Wide<S>; 2],
}

impl<S: Simd> Rects<S> {
    #[inline(always)]
    pub(super) fn max(&self, axis: usize) -> Wide<S> {
        self.min[axis] + self.size[axis]
    }

    #[inline(always)]
    pub(super) fn overlap_on(&self, axis: usize, other: &Self) -> S::mask64s {
        self.min[axis].below(other.max(axis)) & self.max(axis).above(other.min[axis])
    }

    #[inline(always)]
    pub(super) fn precede(&self, axis: usize, other: &Self) -> S::mask64s {
        !self.max(axis).above(other.min[axis] + other.min[axis].all(SKIN))
    }

    /// Whether neither precedes the other on an axis.
    #[inline(always)]
    pub(super) fn are_in_line(&self, axis: usize, other: &Self) -> S::mask64s {
        !(self.precede(axis, other) | other.precede(axis, self))
    }

    #[inline(always)]
    pub(super) fn are_clear_of(&self, other: &Self) -> S::mask64s {
        !(self.are_in_line(X, other) & self.are_in_line(Y, other))
    }

    /// Where their corners are when they rest against a side of `other`: the lesser one where they `are_before` that.
    #[inline(always)]
    pub(super) fn flush_with(&self, other: &Self, axis: usize, are_before: S::mask64s) -> Wide<S> {
        Wide::select(are_before, other.min[axis] - self.size[axis], other.max(axis))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Movers<S: Simd> {
    pub(super) now: Rects<S>,
    pub(super) before: Rects<S>,
    pub(super) entity: S::u64s,
    pub(super) pushes: S::mask64s,
    pub(super) is_one_way: S::mask64s,
}

impl<S: Simd> Movers<S> {
    #[inline(always)]
    pub(super) fn gather<'a>(simd: S, mover: impl Fn(usize) -> &'a MoverStep) -> Self {
        let size = Wide::gather_pairs(simd, |lane| mover(lane).now.size);
        let sorts = S::u64s::from_fn(simd, |lane| mover(lane).sort.into());
        Self {
            now: Rects { min: Wide::gather_pairs(simd, |lane| mover(lane).now.min), size },
            before: Rects { min: Wide::gather_pairs(simd, |lane| mover(lane).before.min), size },
            entity: S::u64s::from_fn(simd, |lane| mover(lane).entity.to_bits()),
            pushes: has::<S>(sorts, PUSHES),
            is_one_way: has::<S>(sorts, ONE_WAY),
        }
    }

    #[inline(always)]
    pub(super) fn is_ghost(&self) -> S::mask64s {
        !(self.pushes | self.is_one_way)
    }
}

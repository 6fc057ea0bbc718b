//! A mover as eight `f32`s, so that one comparison says whether a body can have anything to do with it.

use fearless_simd::{Simd, f32x4, f32x8, prelude::*};
use lockstride_engine::math::{max, min};
use lockstride_spatial::lanes::Wide;

use super::columns::{ONE_WAY, PUSHES};
use super::motion::MoverStep;
use crate::rect::{Bounds, X, Y};

/// The most of a ghost's height that a body may be inside and still be put on top or below.
pub(crate) const FACE_DEPTH: f64 = 0.6;

/// Two boxes, with one corner of each negated so that all the sides compare the same way.
///
/// The first holds all that the mover passed through. The second is its core: the mover does nothing to a body that
/// starts the step in it, since that body is already inside a ghost, or its feet are below a one-way mover's top.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Outline([f32; 8]);

impl Outline {
    #[inline]
    pub(super) fn new(mover: &MoverStep, Bounds { min: from, max: to }: Bounds) -> Self {
        let MoverStep { before, now, .. } = *mover;
        let face = now.size[Y] * FACE_DEPTH;
        let shared = [
            min(before.max(X), now.max(X)),
            min(before.max(Y), now.max(Y) - face),
            -max(before.min[X], now.min[X]),
            -max(before.min[Y], now.min[Y] + face),
        ];
        let below_the_top = [f64::INFINITY, f64::INFINITY, f64::INFINITY, -before.min[Y]];
        let [a, b, c, d] = match mover.sort {
            PUSHES => [f64::NEG_INFINITY; 4],
            ONE_WAY => below_the_top,
            _ => shared,
        };
        let sides = [from[X], from[Y], -to[X], -to[Y], a, b, c, d];
        // Many times what a probe's sums can lose in `f32`.
        Self(sides.map(|side| (side - (min(side.abs(), 1e30) + 16.0) * 1e-6) as f32))
    }

    /// As [`reaches`](Self::reaches), in vector code.
    #[inline(always)]
    pub(super) fn reaches_in<S: Simd>(&self, limits: f32x4<S>) -> bool {
        f32x4::from_slice(limits.token(), &self.0[..4]).simd_le(limits).all_true()
    }

    /// Whether the mover passed through a region, or close by it. See [`limits`].
    #[inline(always)]
    pub(super) fn reaches(&self, limits: [f32; 4]) -> bool {
        (0..4).map(|side| u32::from(self.0[side] <= limits[side]) << side).sum::<u32>() == 0xf
    }
}

#[inline(always)]
pub(super) fn limits(Bounds { min, max }: Bounds) -> [f32; 4] {
    [max[X], max[Y], -min[X], -min[Y]].map(|limit| limit as f32)
}

/// A body and its move, laid out against an [`Outline`].
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Probe([f32; 8]);

impl Probe {
    /// One for each lane, from the least and greatest corners of the region that it passes and of its box at the start.
    #[inline(always)]
    pub(crate) fn store<S: Simd>([min, max]: [[Wide<S>; 2]; 2], start: [[Wide<S>; 2]; 2], probes: &mut [Self]) {
        let sides = [max[X], max[Y], -min[X], -min[Y], start[0][X], start[0][Y], -start[1][X], -start[1][Y]];
        for (lane, probe) in probes.iter_mut().enumerate() {
            for (place, side) in probe.0.iter_mut().zip(&sides) {
                *place = side.0[lane] as f32;
            }
        }
    }

    /// At least the region that it passes.
    #[inline(always)]
    pub(super) fn region(&self) -> Bounds {
        let [right, bottom, left, top, ..] = self.0.map(f64::from);
        let grown = |side: f64| side + side.abs() * f64::from(f32::EPSILON);
        Bounds { min: [-grown(left), -grown(top)], max: [grown(right), grown(bottom)] }
    }

    /// Whether its move enters the first box of any of these while it starts outside that one's core.
    #[inline(always)]
    pub(super) fn meets<'a, S: Simd>(&self, simd: S, outlines: impl Iterator<Item = &'a Outline>) -> bool {
        /// By the comparisons that hold: all of the first four must, and one of the others.
        const MEETS: [bool; 256] = {
            let mut table = [false; 256];
            let mut holds = 0x1f;
            while holds < 256 {
                table[holds] = true;
                holds = holds + 0x10;
            }
            table
        };
        let probe = f32x8::simd_from(simd, self.0);
        let mut meets = false;
        for outline in outlines {
            meets |= MEETS[usize::from(f32x8::simd_from(simd, outline.0).simd_le(probe).to_bitmask() as u8)];
        }
        meets
    }
}

//! The whole tiles beside a vector of bodies.

use fearless_simd::Simd;
use lockstride_spatial::lanes::{Lanes, Wide};

use crate::box_solver::walls::TOUCH;
use crate::rect::X;
use crate::tiles::Ruler;

/// The bits of [`sides`] on the left, and on the right.
pub(super) const SIDES: [u32; 2] = [0xff, 0xff00];

/// The solid cells of the column on a box's left in the first byte, and of that on its right in the second. Unless it is
/// flush with them, those are columns that it is in, and so are empty in its own rows.
#[inline(always)]
pub(super) fn sides<S: Simd>(columns: Ruler<S, X>, solids: S::u64s, x: Wide<S>, width: Wide<S>) -> S::u64s {
    let left = columns.bits_of(solids, (x - x.all(TOUCH)).floor());
    let right = columns.bits_of(solids, (x + width + x.all(TOUCH)).floor());
    left & 0xff | (right & 0xff) << 8
}

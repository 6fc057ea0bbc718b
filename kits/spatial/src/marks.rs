//! A first look at a batch of bodies marks the few that need a second. Its loops have no branch, and so are vector code.

use std::ops::Range;

/// The places of the marks that are set, in order.
#[inline(always)]
pub fn marked(marks: &[bool; 64]) -> impl Iterator<Item = usize> + use<> {
    ones(mask(marks))
}

/// A bit for each of 8, 16 or up to 64 marks.
#[inline(always)]
pub fn mask<const N: usize>(marks: &[bool; N]) -> u64 {
    const { assert!(N <= 64 && N.is_multiple_of(8)) };
    // The product gathers the low bit of each byte in the top one.
    let pack = |marks: &[bool; 8]| u64::from_le_bytes(marks.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    marks.as_chunks().0.iter().rfold(0, |bits, marks| bits << 8 | pack(marks))
}

/// Joins the bits that `mask` gives for each vector of so many lanes, in a batch of 64.
#[inline(always)]
pub fn joined(lanes: usize, mask: impl Fn(Range<usize>) -> u64) -> u64 {
    let mut bits = 0;
    for vector in 0..64 / lanes {
        bits |= mask(vector * lanes..(vector + 1) * lanes) << (vector * lanes);
    }
    bits
}

/// The places of the bits that are set, in order.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

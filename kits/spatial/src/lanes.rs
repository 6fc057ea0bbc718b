//! One number or a vector of them, so that a rule is written once and gives the same bits at every width.
//!
//! Write the rule over [`Lanes`]. A scalar step calls it with `f64`. A kernel picks a width with [`level`], enters it with
//! [`fearless_simd::dispatch`], and calls the rule with [`Wide`]. All that it calls must be `#[inline(always)]`, or it is
//! compiled without those instructions.

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use std::arch::wasm32;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Range, Sub};

/// The version that these types are built on.
pub use fearless_simd;
use fearless_simd::{Level, Simd, prelude::*};
use lockstride_engine::Simd as Limit;

#[cfg(target_arch = "x86_64")]
mod avx2;

/// Whether this is a module that a page downloads. A kernel then keeps one copy of what it would otherwise specialise, with the
/// same results.
pub const IS_DOWNLOADED: bool = cfg!(target_family = "wasm");

/// Adding this to a number rounds it, and leaves the whole number in the low bits of the sum.
pub const TO_BITS: f64 = (3_u64 << 51) as f64;

/// The widest vector instructions that the CPU has and the limit allows, if any.
pub fn level(limit: Limit) -> Option<Level> {
    let best = Level::try_detect().unwrap_or(Level::baseline());
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let best = match limit {
        Limit::UpTo256 => best.as_avx2().map_or(best, Level::Avx2),
        Limit::UpTo128 => best.as_sse4_2().map_or(best, Level::Sse4_2),
        _ => best,
    };
    (limit != Limit::Off && !best.is_fallback()).then_some(best)
}

/// What a kernel with no scalar step runs on when [`level`] gives none.
pub fn portable() -> Level {
    // A WebAssembly module with vector code loads only where that runs, so a second copy would be dead weight.
    #[cfg(target_family = "wasm")]
    return Level::baseline();
    #[cfg(not(target_family = "wasm"))]
    Level::fallback()
}

/// The stretches of equal values in a column, such as the bodies of one profile, which can share a vector.
#[inline]
pub fn runs<T: Copy + PartialEq>(values: &[T]) -> impl Iterator<Item = (T, Range<usize>)> {
    // With no early exit this is vector code, and most chunks are one run.
    let is_one_run = values.iter().fold(true, |is_same, value| is_same & (*value == values[0]));
    let mut start = 0;
    std::iter::from_fn(move || {
        let value = *values.get(start)?;
        let rest = &values[start..];
        let len = if is_one_run { rest.len() } else { rest.iter().take_while(|other| **other == value).count() };
        start += len;
        Some((value, start - len..start))
    })
}

/// Calls some vector code out of line, which keeps what few games use out of a kernel. `work` must be `#[inline(always)]`.
#[inline(never)]
pub fn outlined<S: Simd, R>(simd: S, work: impl FnOnce() -> R) -> R {
    simd.vectorize(work)
}

/// The lanes that are not zero.
#[inline(always)]
pub fn any<S: Simd>(bits: S::u64s) -> S::mask64s {
    // On WebAssembly this is one instruction, where `simd_eq` compares lane by lane.
    bits.simd_ne(0)
}

/// The lanes that have any of these bits.
#[inline(always)]
pub fn has<S: Simd>(flags: S::u64s, bits: impl Into<u64>) -> S::mask64s {
    any::<S>(flags & bits.into())
}

/// These bits in the lanes of a mask, and none in the others.
#[inline(always)]
pub fn flag<S: Simd>(simd: S, is_set: S::mask64s, bits: impl Into<u64>) -> S::u64s {
    is_set.to_vector().cast_unsigned() & S::u64s::splat(simd, bits.into())
}

/// An `f64` for each of one or more bodies.
pub trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    /// A `bool` for each.
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + Not<Output = Self::Mask>;

    /// As many lanes, all holding `value`.
    fn all(self, value: f64) -> Self;
    /// `self < other`.
    fn below(self, other: Self) -> Self::Mask;
    /// `then` in the lanes of the mask, and `otherwise` in the rest.
    fn select(mask: Self::Mask, then: Self, otherwise: Self) -> Self;
    /// For magnitudes below 2⁵¹. The sign of a zero that it gives is not defined.
    fn floor(self) -> Self;
    /// The magnitude.
    fn abs(self) -> Self;
    /// The square root.
    fn sqrt(self) -> Self;

    /// `self > other`.
    #[inline(always)]
    fn above(self, other: Self) -> Self::Mask {
        other.below(self)
    }

    /// The greater, and `least` on a tie.
    #[inline(always)]
    fn at_least(self, least: Self) -> Self {
        Self::select(self.above(least), self, least)
    }

    /// The lesser, and `most` on a tie.
    #[inline(always)]
    fn at_most(self, most: Self) -> Self {
        Self::select(self.below(most), self, most)
    }

    /// Overwrites the lanes of the mask.
    #[inline(always)]
    fn set_if(&mut self, mask: Self::Mask, value: Self) {
        *self = Self::select(mask, value, *self);
    }
}

impl Lanes for f64 {
    type Mask = bool;

    #[inline(always)]
    fn all(self, value: f64) -> f64 {
        value
    }

    #[inline(always)]
    fn below(self, other: f64) -> bool {
        self < other
    }

    #[inline(always)]
    fn select(mask: bool, then: f64, otherwise: f64) -> f64 {
        // x86 has no conditional move of floats, and would branch.
        let bits = std::hint::select_unpredictable(mask, !0, 0_u64);
        f64::from_bits(then.to_bits() & bits | otherwise.to_bits() & !bits)
    }

    /// `f64::floor` is a library call on x86-64 without SSE4.1.
    #[inline(always)]
    fn floor(self) -> f64 {
        let rounded = self + TO_BITS - TO_BITS;
        rounded - f64::from(rounded > self)
    }

    #[inline(always)]
    fn abs(self) -> f64 {
        f64::abs(self)
    }

    #[inline(always)]
    fn sqrt(self) -> f64 {
        f64::sqrt(self)
    }
}

/// As many `f64`s as a vector register holds. A slice that is loaded or stored must have just so many items.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd>(pub S::f64s);

impl<S: Simd> Wide<S> {
    /// The number of lanes.
    pub const LEN: usize = S::f64s::LEN;

    /// One value in every lane.
    #[inline(always)]
    pub fn splat(simd: S, value: f64) -> Self {
        Self(S::f64s::splat(simd, value))
    }

    /// A value for each lane.
    #[inline(always)]
    pub fn load(simd: S, values: &[f64]) -> Self {
        Self(S::f64s::from_slice(simd, values))
    }

    /// A value for each lane, by its number.
    #[inline(always)]
    pub fn gather(simd: S, value: impl FnMut(usize) -> f64) -> Self {
        Self(S::f64s::from_fn(simd, value))
    }

    /// The reverse of [`load`](Self::load).
    #[inline(always)]
    pub fn store(self, values: &mut [f64]) {
        self.0.store_slice(values);
    }

    /// The x of each pair, and the y of each.
    #[inline(always)]
    pub fn load_pairs(simd: S, pairs: &[[f64; 2]]) -> [Self; 2] {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd.level().as_avx2().filter(|_| Self::LEN == 4) {
            let (x, y) = avx2::load_pairs(avx2, pairs);
            return [Self::load(simd, x.as_slice()), Self::load(simd, y.as_slice())];
        }
        let (first, second) = pairs.as_flattened().split_at(Self::LEN);
        let (x, y) = Self::load(simd, first).0.deinterleave(Self::load(simd, second).0);
        [Self(x), Self(y)]
    }

    /// The same for a pair of each lane, by its number. That takes half as many loads as two [`gather`](Self::gather)s.
    #[inline(always)]
    pub fn gather_pairs(simd: S, mut pair: impl FnMut(usize) -> [f64; 2]) -> [Self; 2] {
        let mut pairs = [[0.0; 2]; 8];
        for (lane, place) in pairs[..Self::LEN].iter_mut().enumerate() {
            *place = pair(lane);
        }
        Self::load_pairs(simd, &pairs[..Self::LEN])
    }

    /// One pair in every lane.
    #[inline(always)]
    pub fn splat_pair(simd: S, [x, y]: [f64; 2]) -> [Self; 2] {
        [Self::splat(simd, x), Self::splat(simd, y)]
    }

    /// The reverse of [`load_pairs`](Self::load_pairs).
    #[inline(always)]
    pub fn store_pairs([x, y]: [Self; 2], pairs: &mut [[f64; 2]]) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = x.0.token().level().as_avx2().filter(|_| Self::LEN == 4) {
            return avx2::store_pairs(avx2, x.0.as_slice(), y.0.as_slice(), pairs);
        }
        let (first, second) = pairs.as_flattened_mut().split_at_mut(Self::LEN);
        let (low, high) = x.0.interleave(y.0);
        low.store_slice(first);
        high.store_slice(second);
    }
}

impl<S: Simd> Lanes for Wide<S> {
    type Mask = S::mask64s;

    #[inline(always)]
    fn all(self, value: f64) -> Self {
        Self::splat(self.0.token(), value)
    }

    #[inline(always)]
    fn below(self, other: Self) -> S::mask64s {
        self.0.simd_lt(other.0)
    }

    #[inline(always)]
    fn select(mask: S::mask64s, then: Self, otherwise: Self) -> Self {
        if cfg!(target_family = "wasm") {
            // The compiler cannot see into the instruction, which takes three of an x86's even to choose a zero.
            let mask = mask.to_vector().cast_unsigned();
            return Self(S::f64s::from_bits(then.0.to_bits() & mask | otherwise.0.to_bits() & !mask));
        }
        Self(mask.select(then.0, otherwise.0))
    }

    #[inline(always)]
    fn floor(self) -> Self {
        Self(self.0.floor())
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    // Only the instructions of x86 and WebAssembly are a compare and select. Those of ARM order the two zeros.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    #[inline(always)]
    fn at_least(self, least: Self) -> Self {
        Self(self.0.max(least.0))
    }

    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    #[inline(always)]
    fn at_most(self, most: Self) -> Self {
        Self(self.0.min(most.0))
    }

    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline(always)]
    fn at_least(self, least: Self) -> Self {
        least.combine(self, wasm32::f64x2_pmax)
    }

    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline(always)]
    fn at_most(self, most: Self) -> Self {
        most.combine(self, wasm32::f64x2_pmin)
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
impl<S: Simd> Wide<S> {
    /// Applies an instruction that `fearless_simd` does not offer.
    #[inline(always)]
    fn combine(self, other: Self, instruction: fn(wasm32::v128, wasm32::v128) -> wasm32::v128) -> Self {
        use fearless_simd::f64x2;
        let simd = self.0.token();
        let result = instruction(
            f64x2::from_slice(simd, self.0.as_slice()).into(),
            f64x2::from_slice(simd, other.0.as_slice()).into(),
        );
        Self::load(simd, f64x2::simd_from(simd, result).as_slice())
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl<S: Simd> $trait for Wide<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Neg for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

//! Maths that gives the same bits on every platform. For anything beyond `+ - * /` and `sqrt`, use the `libm` crate.

/// The lesser of two numbers, and `b` on a tie. The standard library may return either zero for `0.0` and `-0.0`.
#[inline(always)]
pub fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The greater of two numbers, and `b` on a tie.
#[inline(always)]
pub fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// The number nearest to `value` from `least` to `most`. NaN gives `least`.
#[inline(always)]
pub fn clamp<T: PartialOrd>(value: T, least: T, most: T) -> T {
    min(max(value, least), most)
}

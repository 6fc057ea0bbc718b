//! Pairs to lanes and back. A shuffle across the halves of a register is slow, so each pair is loaded into its own half, and
//! stored from there.

use std::arch::x86_64::*;

use fearless_simd::{Avx2, f64x2, f64x4, kernel, prelude::*};

kernel!(
    #[inline(always)]
    pub(super) fn load_pairs(avx2: Avx2, pairs: &[[f64; 2]]) -> (f64x4<Avx2>, f64x4<Avx2>) {
        let pair = |index: usize| f64x2::simd_from(avx2, pairs[index]).into();
        let even = _mm256_set_m128d(pair(2), pair(0));
        let odd = _mm256_set_m128d(pair(3), pair(1));
        (_mm256_unpacklo_pd(even, odd).simd_into(avx2), _mm256_unpackhi_pd(even, odd).simd_into(avx2))
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn store_pairs(avx2: Avx2, x: &[f64], y: &[f64], pairs: &mut [[f64; 2]]) {
        let x = f64x4::from_slice(avx2, x).into();
        let y = f64x4::from_slice(avx2, y).into();
        for (first, two) in [(0, _mm256_unpacklo_pd(x, y)), (1, _mm256_unpackhi_pd(x, y))] {
            f64x2::simd_from(avx2, _mm256_castpd256_pd128(two)).store_slice(&mut pairs[first]);
            f64x2::simd_from(avx2, _mm256_extractf128_pd::<1>(two)).store_slice(&mut pairs[first + 2]);
        }
    }
);

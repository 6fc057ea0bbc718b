//! Maths that gives the same bits on every platform. For anything beyond `+ - * /` and `sqrt`, use the `libm` crate.

use std::cmp::Ordering;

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

/// Sorts in place, with no allocation. `order` must be total: items that it calls equal may end up either way round.
#[inline]
pub fn sort_by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    // Each use of the standard sort adds 4 kB or more to a download.
    if cfg!(target_family = "wasm") { heap_sort(items, order) } else { items.sort_unstable_by(order) }
}

fn heap_sort<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    let len = items.len();
    // The first rounds build the heap, and the last `len` each take its top.
    for round in (0..len + len / 2).rev() {
        let (mut parent, end) = (round.saturating_sub(len), round.min(len));
        if round < len {
            items.swap(0, round);
        }
        while let Some(mut child) = Some(2 * parent + 1).filter(|child| *child < end) {
            child += usize::from(child + 1 < end && order(&items[child], &items[child + 1]).is_lt());
            if order(&items[parent], &items[child]).is_ge() {
                break;
            }
            items.swap(parent, child);
            parent = child;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_heap_sort_agrees_with_the_standard_one(mut items in prop::collection::vec(0..40_u8, 0..70)) {
            let mut sorted = items.clone();
            super::heap_sort(&mut sorted, Ord::cmp);
            items.sort_unstable();
            prop_assert_eq!(sorted, items);
        }
    }
}

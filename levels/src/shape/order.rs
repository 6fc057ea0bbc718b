//! Stable sorts that share one copy of the code, which is large beside the short lists of a shape.

use std::cmp::Ordering;

pub(super) fn sort_indexes(indexes: &mut [usize], compare: &dyn Fn(usize, usize) -> Ordering) {
    indexes.sort_by(|a, b| compare(*a, *b));
}

pub(super) fn sorted<T: Copy>(items: &[T], compare: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    let mut indexes = Vec::from_iter(0..items.len());
    sort_indexes(&mut indexes, &|a, b| compare(&items[a], &items[b]));
    indexes.iter().map(|index| items[*index]).collect()
}

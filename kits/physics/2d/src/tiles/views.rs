//! A cache with a view for each set of ignored layers. Any thread can add to it, and reading takes no lock.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use lockstride_spatial::layers::Ignores;

/// So many unused views are always kept.
const SPARE: usize = 16;

/// The bits of some layers, from the greatest down, and then zeros.
pub(super) type Key = [u64; Ignores::MAX];

/// A binary search tree. Its keys are hashes, so it needs no balancing.
#[derive(Debug)]
pub(super) struct Views<T>(OnceLock<Box<Node<T>>>);

#[derive(Debug)]
struct Node<T> {
    key: Key,
    view: T,
    /// Since the last trim.
    is_used: AtomicBool,
    children: [Views<T>; 2],
}

impl<T> Default for Views<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Views<T> {
    pub(super) fn is_empty(&self) -> bool {
        self.0.get().is_none()
    }

    pub(super) fn get_or_make(&self, key: &Key, make: impl Fn() -> T) -> &T {
        let new = || Box::new(Node { key: *key, view: make(), is_used: true.into(), children: Default::default() });
        let mut node = self.0.get_or_init(new);
        while node.key != *key {
            node = node.children[usize::from(*key > node.key)].0.get_or_init(new);
        }
        // A store each time would bounce the cache line between the threads.
        if !node.is_used.load(Relaxed) {
            node.is_used.store(true, Relaxed);
        }
        &node.view
    }

    pub(super) fn for_each(&mut self, mut visit: impl FnMut(&Key, &mut T)) {
        self.walk(&mut |node| visit(&node.key, &mut node.view));
    }

    /// Drops them all once most are of no use. Those that still are come back when they are asked for.
    pub(super) fn trim(&mut self) {
        let mut used = 0;
        let mut unused = 0;
        self.walk(&mut |node| *(if std::mem::take(node.is_used.get_mut()) { &mut used } else { &mut unused }) += 1);
        if unused > used + SPARE {
            self.0.take();
        }
    }

    fn walk(&mut self, visit: &mut dyn FnMut(&mut Node<T>)) {
        if let Some(node) = self.0.get_mut() {
            visit(node);
            node.children.iter_mut().for_each(|child| child.walk(visit));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn views_are_dropped_only_once_most_are_unused() {
        let mut views = Views::default();
        let ask = |views: &Views<u64>, count: u64, value: u64| {
            Vec::from_iter((0..count).map(|n| *views.get_or_make(&[n * 37 % 41; _], || value + n)))
        };
        let first = ask(&views, 40, 0);
        assert!(first.iter().copied().eq(0..40));
        views.trim();
        assert_eq!(ask(&views, 20, 100), first[..20]);
        views.trim();
        assert_eq!(ask(&views, 2, 100), first[..2]);
        views.trim();
        assert!(views.is_empty());
    }
}

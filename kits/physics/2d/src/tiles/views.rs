//! A cache with a view for each set of ignored layers. Any thread can add to it, and reading takes no lock.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use lockstride_spatial::layers::Ignores;

/// The most that a game's bodies may need, however small its level is.
pub(super) const MAX_VIEWS: usize = 4096;
/// A view that nobody has asked for in so many ticks is dropped.
const IDLE_TICKS: u64 = 600;

/// The bits of some layers, from the greatest down, and then zeros.
pub(super) type Key = [u64; Ignores::MAX];

#[derive(Debug)]
pub(super) struct Views<T> {
    root: Tree<T>,
    len: AtomicUsize,
    /// It counts ticks, and no restore turns it back.
    now: u64,
}

/// A binary search tree. Its keys are hashes, so it needs no balancing.
type Tree<T> = OnceLock<Box<Node<T>>>;

#[derive(Debug)]
struct Node<T> {
    key: Key,
    view: T,
    last_use: AtomicU64,
    children: [Tree<T>; 2],
}

impl<T> Default for Views<T> {
    fn default() -> Self {
        Self { root: Tree::new(), len: 0.into(), now: 0 }
    }
}

impl<T> Views<T> {
    pub(super) fn is_empty(&self) -> bool {
        self.root.get().is_none()
    }

    pub(super) fn get_or_make(&self, key: &Key, make: impl Fn() -> T) -> &T {
        let new = || Box::new(Node { key: *key, view: make(), last_use: 0.into(), children: Default::default() });
        let node = self.get_or_add(key, new);
        // A store each time would bounce the cache line between the threads.
        if node.last_use.load(Relaxed) != self.now {
            node.last_use.store(self.now, Relaxed);
        }
        &node.view
    }

    pub(super) fn for_each(&mut self, mut visit: impl FnMut(&Key, &mut T)) {
        walk(&mut self.root, &mut |node| visit(&node.key, &mut node.view));
    }

    /// Starts a tick, and drops those that have been idle for long.
    pub(super) fn age(&mut self) {
        self.now += 1;
        let oldest = self.oldest();
        if self.now - oldest > IDLE_TICKS {
            self.drop_until(oldest);
        }
    }

    /// Once there are twice `keep`, it drops the least recently used until at most `keep` are left.
    pub(super) fn trim(&mut self, keep: usize) {
        if *self.len.get_mut() >= 2 * keep {
            while *self.len.get_mut() > keep {
                let oldest = self.oldest();
                self.drop_until(oldest);
            }
        }
    }

    fn get_or_add(&self, key: &Key, mut new: impl FnMut() -> Box<Node<T>>) -> &Node<T> {
        let mut tree = &self.root;
        loop {
            let node = tree.get_or_init(|| {
                self.len.fetch_add(1, Relaxed);
                new()
            });
            if node.key == *key {
                return node;
            }
            tree = &node.children[usize::from(*key > node.key)];
        }
    }

    fn oldest(&mut self) -> u64 {
        let mut oldest = self.now;
        walk(&mut self.root, &mut |node| oldest = oldest.min(*node.last_use.get_mut()));
        oldest
    }

    /// Keeps only those that were used after a tick.
    fn drop_until(&mut self, tick: u64) {
        self.len = 0.into();
        let mut left = Vec::from_iter(self.root.take());
        while let Some(mut node) = left.pop() {
            left.extend(node.children.iter_mut().filter_map(Tree::take));
            if *node.last_use.get_mut() > tick {
                let key = node.key;
                let mut node = Some(node);
                self.get_or_add(&key, || node.take().expect("a key is added once"));
            }
        }
    }
}

fn walk<T>(tree: &mut Tree<T>, visit: &mut dyn FnMut(&mut Node<T>)) {
    if let Some(node) = tree.get_mut() {
        visit(node);
        node.children.iter_mut().for_each(|child| walk(child, visit));
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::ops::Range;

    use super::*;

    /// Returns how many had to be made.
    fn ask(views: &Views<u64>, numbers: Range<u64>) -> u32 {
        let made = Cell::new(0);
        for n in numbers {
            let make = || {
                made.set(made.get() + 1);
                n
            };
            assert_eq!(*views.get_or_make(&[n * 37 % 101; _], make), n);
        }
        made.get()
    }

    #[test]
    fn only_views_that_are_idle_for_long_are_dropped() {
        let mut views = Views::default();
        assert_eq!(ask(&views, 0..40), 40);
        (0..IDLE_TICKS).for_each(|_| views.age());
        assert_eq!(ask(&views, 10..15), 0);
        views.age();
        assert_eq!([ask(&views, 10..15), ask(&views, 0..40)], [0, 35]);
    }

    #[test]
    fn past_the_bound_the_least_recently_used_go() {
        let mut views = Views::default();
        ask(&views, 0..19);
        views.trim(10);
        views.age();
        assert_eq!(ask(&views, 12..20), 1);
        views.trim(10);
        assert_eq!([ask(&views, 12..20), ask(&views, 0..12)], [0, 12]);
    }
}

//! What a query builds from the state, and keeps until that changes.

use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

/// A `T` that is built for one revision of the state. Queries take the world as shared, so it has a lock.
#[derive(Debug, Default)]
pub struct RevisionCache<R, T> {
    /// With the revision that it is of.
    built: RwLock<(Option<R>, T)>,
    /// The last revision that was asked for and not built, and how often.
    misses: Mutex<(R, u32)>,
}

impl<R: Copy + PartialEq, T> RevisionCache<R, T> {
    /// Lends it to `work`. If it is of another revision, `build` gets it first, and may reuse its memory.
    pub fn with(&self, revision: R, build: impl FnOnce(&mut T), work: impl FnOnce(&T)) {
        if self.read().0 != Some(revision) {
            let (built, value) = &mut *self.built.write().unwrap_or_else(PoisonError::into_inner);
            // Another thread may have been first.
            if *built != Some(revision) {
                build(value);
                *built = Some(revision);
            }
        }
        work(&self.read().1);
    }

    /// False for the first `patience` askers of a revision that is not built, who had better do without.
    ///
    /// It may differ between two games in the same state, so the answer must change no result.
    pub fn is_worth_building(&self, revision: R, patience: u32) -> bool {
        if self.read().0 == Some(revision) {
            return true;
        }
        let (missed, count) = &mut *self.misses.lock().unwrap_or_else(PoisonError::into_inner);
        *count = if *missed == revision { count.saturating_add(1) } else { 1 };
        *missed = revision;
        *count > patience
    }

    fn read(&self) -> RwLockReadGuard<'_, (Option<R>, T)> {
        self.built.read().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_built_once_for_a_revision_that_is_asked_for_often() {
        let cache = RevisionCache::<u64, u32>::default();
        assert_eq!(
            [1, 1, 2, 2, 2].map(|revision| cache.is_worth_building(revision, 2)),
            [false, false, false, false, true]
        );
        for (revision, builds) in [(2, 1), (2, 1), (3, 2)] {
            cache.with(revision, |count| *count += 1, |count| assert_eq!(*count, builds));
        }
        assert!(cache.is_worth_building(3, 2));
    }
}

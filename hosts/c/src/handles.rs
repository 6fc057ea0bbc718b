//! C holds numbers and not pointers, so that what it has freed is an error and not a crash.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, TryLockError};

use crate::LockstrideStatus;
use crate::arguments::null;
use crate::status::Failure;

/// No number is given twice, even to things of different types.
static NEXT_ID: AtomicU64 = AtomicU64::new(1);

/// It is empty if another thread freed it just after the look-up.
type Slot<T> = Arc<RwLock<Option<T>>>;

/// Nothing waits for a slot's lock, so no order of calls from threads and taps can deadlock.
pub(crate) struct Handles<T> {
    noun: &'static str,
    slots: Mutex<BTreeMap<u64, Slot<T>>>,
}

impl<T> Handles<T> {
    pub(crate) const fn new(noun: &'static str) -> Self {
        Self { noun, slots: Mutex::new(BTreeMap::new()) }
    }

    pub(crate) fn insert(&self, value: T) -> u64 {
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        self.slots().insert(id, Arc::new(RwLock::new(Some(value))));
        id
    }

    pub(crate) fn read<R>(&self, id: u64, work: impl FnOnce(&T) -> Result<R, Failure>) -> Result<R, Failure> {
        let slot = self.slot(id)?;
        let value = slot.try_read().map_err(|error| self.refusal(error))?;
        work(value.as_ref().ok_or_else(|| self.stale())?)
    }

    pub(crate) fn change<R>(&self, id: u64, work: impl FnOnce(&mut T) -> Result<R, Failure>) -> Result<R, Failure> {
        let slot = self.slot(id)?;
        let mut value = slot.try_write().map_err(|error| self.refusal(error))?;
        work(value.as_mut().ok_or_else(|| self.stale())?)
    }

    /// The value is returned so that it is dropped with no lock held: a game's drop calls C.
    pub(crate) fn remove(&self, id: u64) -> Result<T, Failure> {
        let slot = self.slot(id)?;
        let value = match slot.try_write() {
            Ok(mut value) => value.take(),
            Err(TryLockError::Poisoned(value)) => value.into_inner().take(),
            Err(error) => return Err(self.refusal(error)),
        };
        self.slots().remove(&id);
        value.ok_or_else(|| self.stale())
    }

    fn slot(&self, id: u64) -> Result<Slot<T>, Failure> {
        self.slots().get(&id).cloned().ok_or_else(|| if id == 0 { null(self.noun) } else { self.stale() })
    }

    fn slots(&self) -> MutexGuard<'_, BTreeMap<u64, Slot<T>>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stale(&self) -> Failure {
        LockstrideStatus::Stale.because(format!("the {} has been freed, or never was", self.noun))
    }

    fn refusal<G>(&self, error: TryLockError<G>) -> Failure {
        let noun = self.noun;
        match error {
            TryLockError::WouldBlock => LockstrideStatus::Busy.because(format!(
                "the {noun} is in the middle of another call: this one is from a tap or a second thread"
            )),
            TryLockError::Poisoned(_) => {
                LockstrideStatus::Panic.because(format!("an earlier call panicked while changing the {noun}; free it"))
            }
        }
    }
}

//! The engine's game, owned together by a Python `Game` and the views of its columns.

use std::ops::{Deref, DerefMut};
use std::process;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, TryLockError};

use pyo3::PyResult;
use pyo3::exceptions::PyRuntimeError;

use crate::error::{BusyError, OrRaise};

/// The process that imported the module. Any other is a fork of it.
static FIRST_PROCESS: LazyLock<u32> = LazyLock::new(process::id);

pub(crate) fn note_first_process() {
    LazyLock::force(&FIRST_PROCESS);
}

/// A fork inherits rayon's shared pool without its threads, so there the default is the calling thread alone.
pub(crate) fn usable_threads(wanted: usize) -> usize {
    if process::id() == *FIRST_PROCESS { wanted } else { wanted.max(1) }
}

/// Never waits: a tap that waited for its own game would wait for ever.
pub(crate) fn lock_at_once<'a, T>(mutex: &'a Mutex<T>, what: &str) -> PyResult<MutexGuard<'a, T>> {
    mutex.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => BusyError::new_err(format!("{what} is busy: it is in a tap, or on another thread")),
        TryLockError::Poisoned(_) => PyRuntimeError::new_err(format!("{what} is unusable after a panic")),
    })
}

pub(crate) struct Engine(Arc<Mutex<LockedGame>>);

/// While one lives, the game's columns are neither freed nor moved.
pub(crate) struct Pin {
    _game: Arc<Mutex<LockedGame>>,
}

pub(crate) struct LockedGame {
    game: lockstride::Game,
    /// As they were asked for, where 0 is the default.
    threads: usize,
    /// The process that the game's threads are in.
    process: u32,
}

impl Engine {
    pub(crate) fn new(game: lockstride::Game) -> Self {
        Self(Arc::new(Mutex::new(LockedGame { game, threads: 0, process: *FIRST_PROCESS })))
    }

    pub(crate) fn lock(&self) -> PyResult<MutexGuard<'_, LockedGame>> {
        let mut locked = lock_at_once(&self.0, "the game")?;
        locked.game.set_pinned(Arc::strong_count(&self.0) > 1);
        if locked.process != process::id() {
            let threads = locked.threads;
            locked.set_threads(threads)?;
        }
        Ok(locked)
    }

    /// A pin counts only from the next [`lock`](Self::lock) on, so the caller must hold the present one.
    pub(crate) fn pin(&self, _locked: &LockedGame) -> Pin {
        Pin { _game: Arc::clone(&self.0) }
    }
}

impl LockedGame {
    pub(crate) fn wanted_threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn set_threads(&mut self, threads: usize) -> PyResult<()> {
        self.game.set_threads(usable_threads(threads)).or_raise()?;
        self.threads = threads;
        self.process = process::id();
        Ok(())
    }
}

impl Deref for LockedGame {
    type Target = lockstride::Game;

    fn deref(&self) -> &Self::Target {
        &self.game
    }
}

impl DerefMut for LockedGame {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.game
    }
}

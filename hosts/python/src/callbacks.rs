//! The Python callables that a game has as taps.

use std::sync::{Mutex, MutexGuard, PoisonError};

use lockstride::{Question, Verdict};
use lockstride_host_support::{Callback, Taps, optional_bits};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::convert::{helpers, to_value};
use crate::engine::LockedGame;

pub(crate) struct Callable(pub(crate) Py<PyAny>);

impl Callback for Callable {
    type Error = PyErr;

    fn ask(&self, question: &Question) -> PyResult<Verdict> {
        Python::attach(|py| {
            let payload = question.payload().to_string();
            let fields = (question.hook(), question.tap(), optional_bits(question.entity()), payload);
            let answer = self.0.bind(py).call1((helpers(py)?.call_method1("to_question", fields)?,))?;
            Ok(if answer.is_none() { Verdict::Pass } else { Verdict::from_json(&to_value(&answer)?) })
        })
    }
}

/// They are kept apart from the engine's game, which views share, so that the garbage collector can free a game whose
/// tap refers to it or to a view.
#[derive(Default)]
pub(crate) struct Callbacks(Mutex<Taps<Callable>>);

impl Callbacks {
    /// Only the holder of the game's lock takes this one, so it never waits. It must be taken and dropped with the GIL
    /// held, so that all the passes of a collection see the same.
    pub(crate) fn lock(&self, _game: &LockedGame) -> MutexGuard<'_, Taps<Callable>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// While they are locked the game is in use, and so is no garbage.
    pub(crate) fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        let Ok(taps) = self.0.try_lock() else { return Ok(()) };
        taps.in_order().into_iter().try_for_each(|tap| visit.call(&tap.callback.0))
    }

    pub(crate) fn clear(&self) {
        // Their finalizers run only once the lock is free again.
        let taps = self.0.try_lock().map(|mut taps| std::mem::take(&mut *taps));
        drop(taps);
    }
}

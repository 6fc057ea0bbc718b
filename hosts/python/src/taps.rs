//! Tapping hooks, and the calls that may ask them.

use lockstride::{Command, Value};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::callbacks::Callable;
use crate::error::OrRaise;
use crate::game::Game;

impl Game {
    /// Makes a change that may ask hooks.
    pub(crate) fn apply(&self, command: impl FnOnce(&lockstride::Game) -> PyResult<Command>) -> PyResult<Value> {
        let mut game = self.engine.lock()?;
        let command = command(&game)?;
        self.callbacks.lock(&game).apply(&mut game, &command)?.or_raise()
    }

    /// For work on a copy of the game, which would go without its taps in silence.
    pub(crate) fn refuse_taps(&self, worker: &str) -> PyResult<()> {
        let game = self.engine.lock()?;
        self.callbacks.lock(&game).refuse(worker).or_raise()
    }

    /// `(callback, priority)` by `(hook, id)`, in the order of tapping.
    pub(crate) fn taps_as_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let game = self.engine.lock()?;
        let dict = PyDict::new(py);
        for tap in self.callbacks.lock(&game).in_order() {
            dict.set_item((&tap.hook, &tap.id), (&tap.callback.0, tap.priority))?;
        }
        Ok(dict)
    }
}

#[pymethods]
impl Game {
    /// Answers a hook with `tap(question)`. Higher priorities are asked first.
    ///
    /// It returns `None`, `{"cancel": True, "reason": ...}` or `{"set": {...}}`. If it raises, the question is
    /// refused, and the exception comes out of the method that led to it.
    #[pyo3(signature = (hook, id, tap, *, priority = 0.0))]
    pub(crate) fn tap(&self, hook: &str, id: &str, tap: &Bound<PyAny>, priority: f64) -> PyResult<()> {
        if !tap.is_callable() {
            return Err(PyTypeError::new_err(format!("a tap must be callable, and {} is not", tap.repr()?)));
        }
        let mut game = self.engine.lock()?;
        self.callbacks.lock(&game).add(&mut game, hook, id, priority, Callable(tap.clone().unbind())).or_raise()
    }

    /// Removes the taps with an id, and says whether there were any.
    fn untap(&self, id: &str) -> PyResult<bool> {
        let mut game = self.engine.lock()?;
        let removed = self.callbacks.lock(&game).remove(&mut game, id);
        // Their finalizers may use the game.
        drop(game);
        Ok(!removed.is_empty())
    }
}

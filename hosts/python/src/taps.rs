//! Python callables as taps.

use lockstride::{Command, Question, Value, Verdict};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};

use crate::convert::{handle, helpers, to_value};
use crate::error::OrRaise;
use crate::game::Game;

/// The reason of a refusal that stands in for an answer.
const RAISED: &str = "exception";

/// `(callback, priority)` by `(hook, id)`, in the order of tapping.
///
/// The engine only borrows them. In a `dict`, the garbage collector can free a game whose tap refers to it.
pub(crate) struct Taps(Py<PyDict>);

impl Taps {
    pub(crate) fn new(py: Python) -> Self {
        Self(PyDict::new(py).unbind())
    }

    /// Lends the taps to a step or a call. That cannot stop halfway, so once a tap has raised, that question and all
    /// later ones are refused, and the exception is returned at the end.
    pub(crate) fn lend<T>(&self, work: impl FnOnce(&mut dyn FnMut(&Question) -> Verdict) -> T) -> PyResult<T> {
        let mut raised = None;
        let done = work(&mut |question| {
            if raised.is_none() {
                match Python::attach(|py| self.ask(py, question)) {
                    Ok(verdict) => return verdict,
                    Err(error) => raised = Some(error),
                }
            }
            Verdict::cancel(RAISED)
        });
        raised.map_or(Ok(done), Err)
    }

    pub(crate) fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.bind(py).copy()
    }

    pub(crate) fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.0)
    }

    fn ask(&self, py: Python, question: &Question) -> PyResult<Verdict> {
        let callback = self.0.bind(py).as_any().get_item((question.hook(), question.tap()))?.get_item(0)?;
        let fields = (question.hook(), question.tap(), handle(question.entity()), question.payload().to_string());
        let answer = callback.call1((helpers(py)?.call_method1("to_question", fields)?,))?;
        Ok(if answer.is_none() { Verdict::Pass } else { Verdict::from_json(&to_value(&answer)?) })
    }
}

impl Game {
    /// Makes a change that may ask hooks.
    pub(crate) fn apply(&self, command: impl FnOnce(&lockstride::Game) -> PyResult<Command>) -> PyResult<Value> {
        let mut game = self.engine.lock()?;
        let command = command(&game)?;
        self.taps.lend(|taps| game.apply_with(&command, taps))?.or_raise()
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
        game.tap_lent(hook, id, priority).or_raise()?;
        self.taps.0.bind(tap.py()).set_item((hook, id), (tap, priority))
    }

    /// Removes the taps with an id, and says whether there were any.
    fn untap(&self, py: Python, id: &str) -> PyResult<bool> {
        // This keeps the callbacks until the game is free again, for their finalizers may use it.
        let before = self.taps.to_dict(py)?;
        let mut game = self.engine.lock()?;
        for key in before.keys() {
            if key.get_item(1)?.eq(id)? {
                self.taps.0.bind(py).del_item(key)?;
            }
        }
        Ok(game.untap(id))
    }
}

//! Long work that Ctrl-C can stop.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// How long work goes on before it looks for Ctrl-C, which needs the GIL.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// A stretch of work between two looks for a signal.
#[derive(Clone, Copy)]
pub(crate) struct Turn(Instant);

impl Turn {
    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }

    pub(crate) fn is_over(self) -> bool {
        self.0.elapsed() >= SIGNAL_INTERVAL
    }
}

/// Gives `work` turns until it has a result. It takes its locks anew in each, so that a signal's handler may use a
/// game, such as to save it.
pub(crate) fn in_turns<T>(py: Python, mut work: impl FnMut(Turn) -> PyResult<Option<T>>) -> PyResult<T> {
    loop {
        let result = work(Turn::start())?;
        py.check_signals()?;
        if let Some(result) = result {
            return Ok(result);
        }
    }
}

//! The engine's errors as the exceptions of python/lockstride/_errors.py.

use lockstride::Error;
use pyo3::{PyErr, PyResult, import_exception};

import_exception!(lockstride._errors, BusyError);
import_exception!(lockstride._errors, DivergenceError);
import_exception!(lockstride._errors, FullError);
import_exception!(lockstride._errors, InvalidError);
import_exception!(lockstride._errors, StaleError);
import_exception!(lockstride._errors, UnknownError);

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let error = error.into();
            exception(&error, error.to_string())
        })
    }
}

/// For a call with several games, which must say the file of the one at fault.
pub(crate) fn exception_about(file: &str, error: &Error) -> PyErr {
    exception(error, format!("{file}: {error}"))
}

fn exception(error: &Error, message: String) -> PyErr {
    match error {
        Error::Unknown(_) => UnknownError::new_err(message),
        Error::Stale(_) => StaleError::new_err(message),
        Error::Full { .. } => FullError::new_err(message),
        _ => InvalidError::new_err(message),
    }
}

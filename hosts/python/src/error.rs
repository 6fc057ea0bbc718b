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
        self.map_err(|error| exception(&error.into()))
    }
}

fn exception(error: &Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Unknown(_) => UnknownError::new_err(message),
        Error::Stale(_) => StaleError::new_err(message),
        Error::Full { .. } => FullError::new_err(message),
        _ => InvalidError::new_err(message),
    }
}

//! Values on their way between the languages. python/lockstride/_convert.py does the part that needs NumPy or `json`.

use lockstride::{Entity, Value, World};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

use crate::error::OrRaise;

pub(crate) fn helpers(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(MODULE.get_or_try_init(py, || py.import("lockstride._convert").map(Bound::unbind))?.bind(py))
}

/// A class that the package defines in Python.
pub(crate) fn record<'py>(py: Python<'py>, class: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("lockstride")?.getattr(class)
}

pub(crate) fn to_json(object: &Bound<PyAny>) -> PyResult<String> {
    helpers(object.py())?.call_method1("to_json", (object,))?.extract()
}

pub(crate) fn to_value(object: &Bound<PyAny>) -> PyResult<Value> {
    to_json(object)?.parse().or_raise()
}

pub(crate) fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    helpers(py)?.call_method1("from_json", (value.to_string(),))
}

/// An entity as an argument.
pub(crate) enum EntityArgument {
    Handle(u64),
    Name(String),
}

impl EntityArgument {
    pub(crate) fn find(&self, world: &World) -> PyResult<Entity> {
        match self {
            Self::Handle(bits) => Ok(Entity::from_bits(*bits)),
            Self::Name(name) => world.find(name).or_raise(),
        }
    }
}

impl FromPyObject<'_, '_> for EntityArgument {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            object.extract().map(Self::Name)
        } else {
            object.extract().map(Self::Handle)
        }
    }
}

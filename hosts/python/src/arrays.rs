//! NumPy arrays for what Rust has made.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, dtype};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

pub(crate) type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// It takes the vector's memory, and copies nothing.
pub(crate) fn array<'py, T: Element>(py: Python<'py>, values: Vec<T>, shape: &[usize]) -> PyResult<Array<'py, T>> {
    PyArray1::from_vec(py, values).reshape(shape)
}

/// One that is yet to be filled. NumPy leaves its memory as it finds it, which saves a pass over it.
pub(crate) fn empty(py: Python<'_>, [rows, columns]: [usize; 2]) -> PyResult<Array<'_, f32>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(EMPTY.import(py, "numpy", "empty")?.call1(((rows, columns), dtype::<f32>(py)))?.cast_into()?)
}

/// Some records, which fill a shape, to be taken apart into an array for each field.
pub(crate) struct Fields<'a, 'py, R> {
    pub(crate) py: Python<'py>,
    pub(crate) records: &'a [R],
    pub(crate) shape: &'a [usize],
}

impl<'py, R> Fields<'_, 'py, R> {
    pub(crate) fn numbers<T: Element>(&self, field: impl Fn(&R) -> T) -> PyResult<Array<'py, T>> {
        array(self.py, self.records.iter().map(field).collect(), self.shape)
    }

    pub(crate) fn vectors<T: Element, const N: usize>(&self, field: impl Fn(&R) -> [T; N]) -> PyResult<Array<'py, T>> {
        let vectors: Vec<_> = self.records.iter().map(field).collect();
        array(self.py, vectors.into_flattened(), &[self.shape, &[N]].concat())
    }
}

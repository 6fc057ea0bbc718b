//! Columns as NumPy arrays.

use lockstride::{ColumnDecl, Scalar};
use lockstride_host_support::ColumnView;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyTuple};

use crate::convert::{EntityArgument, helpers, to_python};
use crate::engine::Pin;
use crate::error::OrRaise;
use crate::game::Game;

/// The memory under a view, which NumPy keeps as the array's `base`.
///
/// The address is good for as long as this lives. The pin keeps the game from being dropped, and has it refuse whatever
/// would move a column. A table's memory is as large as its capacity, so rows that have been despawned are still there.
#[pyclass(frozen, module = "lockstride._native")]
struct ColumnMemory {
    _pin: Pin,
    address: usize,
    shape: Vec<usize>,
    dtype: String,
}

#[pymethods]
impl ColumnMemory {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let is_read_only = true;
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("data", (self.address, is_read_only))?;
        interface.set_item("shape", PyTuple::new(py, &self.shape)?)?;
        interface.set_item("typestr", &self.dtype)?;
        Ok(interface)
    }
}

#[pymethods]
impl Game {
    /// A read-only view of a column, which follows later steps: `(rows, width)`, or `(rows,)` for a width of 1.
    ///
    /// `kind` is needed only if several kinds have the column. The view keeps its length, so take another after the
    /// epoch has changed. It stays safe to read whatever becomes of the game.
    #[pyo3(signature = (name, *, kind = None))]
    fn column<'py>(&self, py: Python<'py>, name: &str, kind: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        let game = self.engine.lock()?;
        let ColumnView { table, declared, bytes } = ColumnView::find(&game, kind, name).or_raise()?;
        let memory = ColumnMemory {
            _pin: self.engine.pin(&game),
            address: bytes.as_ptr().expose_provenance(),
            shape: if declared.width == 1 { vec![table.len()] } else { vec![table.len(), declared.width] },
            dtype: dtype(declared),
        };
        drop(game);
        py.import("numpy")?.call_method1("asarray", (memory,))
    }

    /// Writes rows of a column, from `first_row` on. If any number is refused, nothing is written.
    #[pyo3(signature = (name, rows, *, kind = None, first_row = 0))]
    fn write(&self, name: &str, rows: &Bound<PyAny>, kind: Option<&str>, first_row: usize) -> PyResult<()> {
        // The rows may be a view of this game, or an object that asks it for one.
        let (kind, column) = {
            let game = self.engine.lock()?;
            let view = ColumnView::find(&game, kind, name).or_raise()?;
            (view.table.kind().to_owned(), view.declared.clone())
        };
        let bytes = helpers(rows.py())?.call_method1("to_rows", (rows, name, dtype(&column), column.width))?;
        self.engine.lock()?.write_bytes(&kind, name, first_row, &bytes.extract::<PyBackedBytes>()?).or_raise()
    }

    /// An entity's value in a column, as a list of numbers.
    fn value<'py>(&self, py: Python<'py>, entity: EntityArgument, column: &str) -> PyResult<Bound<'py, PyAny>> {
        let game = self.engine.lock()?;
        let value = game.value(entity.find(&game)?, column).or_raise()?;
        drop(game);
        to_python(py, &value)
    }

    /// Sets an entity's value in a column.
    fn set_numbers(&self, entity: EntityArgument, column: &str, numbers: Vec<f64>) -> PyResult<()> {
        let mut game = self.engine.lock()?;
        let entity = entity.find(&game)?;
        game.set_numbers(entity, column, &numbers).or_raise()
    }
}

fn dtype(column: &ColumnDecl) -> String {
    let class = match column.scalar {
        Scalar::F32 | Scalar::F64 => 'f',
        Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64 => 'i',
        _ => 'u',
    };
    format!("<{class}{}", column.scalar.size())
}

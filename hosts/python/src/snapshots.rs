//! Snapshots, which pickle as saves.

use std::sync::{Arc, OnceLock};

use lockstride::{Error, Save};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyTuple, PyType};

use crate::error::OrRaise;
use crate::game::Game;
use crate::packer::Packer;

/// All the state of a game at one tick. It pickles, and restores in any game with the same fingerprint.
#[pyclass(frozen, module = "lockstride")]
pub(crate) struct Snapshot {
    fingerprint: u64,
    form: Form,
}

enum Form {
    Taken {
        snapshot: lockstride::Snapshot,
        packer: Arc<Packer>,
    },
    /// Its first restore loads the save, and keeps a snapshot of the result for the rest.
    Unpickled {
        save: Box<Save>,
        unpacked: OnceLock<lockstride::Snapshot>,
    },
}

#[pymethods]
impl Snapshot {
    /// The tick at which it was taken.
    #[getter]
    fn tick(&self) -> u64 {
        match &self.form {
            Form::Taken { snapshot, .. } => snapshot.tick(),
            Form::Unpickled { save, .. } => save.tick(),
        }
    }

    fn __repr__(&self) -> String {
        format!("<lockstride.Snapshot tick={}>", self.tick())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let bytes = py.detach(|| match &self.form {
            Form::Taken { snapshot, packer } => packer.pack(snapshot).map(|save| save.to_bytes()),
            Form::Unpickled { save, .. } => Ok(save.to_bytes()),
        });
        (py.get_type::<Self>().getattr("_rebuild")?, (self.fingerprint, bytes.or_raise()?)).into_pyobject(py)
    }

    #[classmethod]
    fn _rebuild(_class: &Bound<PyType>, fingerprint: u64, save: PyBackedBytes) -> PyResult<Self> {
        let save = Box::new(Save::read("snapshot", &save).or_raise()?);
        Ok(Self { fingerprint, form: Form::Unpickled { save, unpacked: OnceLock::new() } })
    }
}

#[pymethods]
impl Game {
    /// A copy of all state.
    fn snapshot(&self) -> PyResult<Snapshot> {
        let game = self.engine.lock()?;
        let form = Form::Taken { snapshot: game.snapshot(), packer: Arc::clone(&self.packer) };
        Ok(Snapshot { fingerprint: game.fingerprint(), form })
    }

    /// Puts all state back, in place. The snapshot may be of any game with the same fingerprint.
    fn restore(&self, snapshot: &Snapshot) -> PyResult<()> {
        let mut game = self.engine.lock()?;
        let restored = match &snapshot.form {
            Form::Taken { snapshot, .. } => game.restore(snapshot),
            Form::Unpickled { .. } if snapshot.fingerprint != game.fingerprint() => Err(Error::ForeignSnapshot),
            Form::Unpickled { save, unpacked } => match unpacked.get() {
                Some(snapshot) => game.restore(snapshot),
                None => game.load_save(save).map(|()| _ = unpacked.set(game.snapshot())),
            },
        };
        restored.or_raise()
    }
}

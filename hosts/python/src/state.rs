//! All of a game's state: in saves and pickles.

use lockstride_host_support::state::load_save;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyTuple, PyType};

use crate::error::OrRaise;
use crate::game::Game;
use crate::sources::Sources;

#[pymethods]
impl Game {
    /// The bytes of a save file.
    fn save(&self) -> PyResult<Vec<u8>> {
        Ok(self.engine.lock()?.save().to_bytes())
    }

    /// Puts a save's state in place of the present one. If that needs more room, it is refused while a view is alive.
    /// What a patch of the game has dropped from it is told in a `UserWarning`.
    fn load_save(&self, py: Python, save: PyBackedBytes) -> PyResult<()> {
        let mut game = self.engine.lock()?;
        let warnings = load_save(&mut game, &save).or_raise()?.to_vec();
        // A handler of warnings may use the game.
        drop(game);
        crate::game::warn(py, &warnings)
    }

    /// The taps come after the game exists, so that one may refer to it.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let threads = self.engine.lock()?.wanted_threads();
        let rebuild = py.get_type::<Self>().getattr("_rebuild")?;
        (rebuild, (&*self.sources, self.save()?, threads), self.taps_as_dict(py)?).into_pyobject(py)
    }

    #[classmethod]
    fn _rebuild(class: &Bound<PyType>, sources: Sources, save: PyBackedBytes, threads: usize) -> PyResult<Self> {
        let py = class.py();
        let game = Self::new(py.detach(|| sources.reload()).or_raise()?, sources);
        game.load_save(py, save)?;
        game.engine.lock()?.set_threads(threads)?;
        Ok(game)
    }

    #[pyo3(signature = (taps, /))]
    fn __setstate__(&self, taps: &Bound<PyDict>) -> PyResult<()> {
        taps.items().iter().try_for_each(|item| {
            let ((hook, id), (callback, priority)): ((String, String), (Bound<PyAny>, f64)) = item.extract()?;
            self.tap(&hook, &id, &callback, priority)
        })
    }
}

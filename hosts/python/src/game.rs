//! The class `Game`: loading, stepping and looking on. The other modules add the rest of its methods.

use std::iter::once;
use std::path::PathBuf;
use std::sync::Arc;

use lockstride::Value;
use lockstride_host_support::state::hex;
use lockstride_host_support::{matching_events, optional_bits};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::callbacks::Callbacks;
use crate::convert::{helpers, to_python};
use crate::engine::Engine;
use crate::error::{InvalidError, OrRaise};
use crate::packer::Packer;
use crate::patience::in_turns;
use crate::sources::{Changes, Sources};

/// A running game. `Game.load` and `Game.load_str` make one.
///
/// Wherever a method takes an entity, that is its handle or its name. One thread at a time may use a game.
#[pyclass(frozen, weakref, module = "lockstride")]
pub(crate) struct Game {
    pub(crate) engine: Engine,
    pub(crate) callbacks: Callbacks,
    pub(crate) sources: Arc<Sources>,
    pub(crate) packer: Arc<Packer>,
}

impl Game {
    pub(crate) fn new(game: lockstride::Game, sources: Sources) -> Self {
        let sources = Arc::new(sources);
        let packer = Arc::new(Packer::new(Arc::clone(&sources)));
        Self { engine: Engine::new(game), callbacks: Callbacks::default(), sources, packer }
    }

    fn warn_and_wrap(py: Python, (game, sources): (lockstride::Game, Sources)) -> PyResult<Self> {
        warn(py, game.warnings())?;
        Ok(Self::new(game, sources))
    }
}

pub(crate) fn tick_count(ticks: i64) -> PyResult<u64> {
    u64::try_from(ticks).map_err(|_| InvalidError::new_err(format!("cannot make {ticks} steps")))
}

pub(crate) fn warn(py: Python, warnings: &[lockstride::Fault]) -> PyResult<()> {
    for warning in warnings {
        py.import("warnings")?.call_method1("warn", (warning.to_string(), py.get_type::<PyUserWarning>()))?;
    }
    Ok(())
}

#[pymethods]
impl Game {
    /// Loads a game file, and applies mod files to it in order.
    ///
    /// `seed` takes the place of the file's. `config` has settings by kit, which merge over the file's; a kit that it
    /// does not list is added. With `confine`, no file outside that folder is read.
    #[staticmethod]
    #[pyo3(signature = (path, mods = Vec::new(), *, seed = None, config = None, confine = None))]
    fn load(
        py: Python,
        path: PathBuf,
        mods: Vec<PathBuf>,
        seed: Option<&Bound<PyAny>>,
        config: Option<&Bound<PyAny>>,
        confine: Option<PathBuf>,
    ) -> PyResult<Self> {
        let changes = Changes::read(seed, config)?;
        Self::warn_and_wrap(py, py.detach(|| Sources::load_paths(&path, &mods, changes, confine)).or_raise()?)
    }

    /// Loads a game and its mods from JSON text, as `load` does. The game's own paths are relative to a file at `path`.
    #[staticmethod]
    #[pyo3(signature = (
        text, mods = Vec::new(), *, path = PathBuf::from("game"), seed = None, config = None, confine = None
    ))]
    fn load_str(
        py: Python,
        text: String,
        mods: Vec<String>,
        path: PathBuf,
        seed: Option<&Bound<PyAny>>,
        config: Option<&Bound<PyAny>>,
        confine: Option<PathBuf>,
    ) -> PyResult<Self> {
        let changes = Changes::read(seed, config)?;
        let mods = mods.into_iter().zip(1..).map(|(text, number)| (format!("mod {number}"), text.into()));
        let roots = once((path.to_string_lossy().into(), text.into())).chain(mods).collect();
        Self::warn_and_wrap(py, py.detach(|| Sources::load_roots(roots, changes, confine)).or_raise()?)
    }

    /// Runs so many ticks, with the GIL released. Ctrl-C, or an exception in a tap, stops it after a whole tick.
    #[pyo3(signature = (ticks = 1))]
    fn step(&self, py: Python, ticks: i64) -> PyResult<()> {
        let mut left = tick_count(ticks)?;
        in_turns(py, |turn| {
            let mut locked = self.engine.lock()?;
            let taps = self.callbacks.lock(&locked);
            let game: &mut lockstride::Game = &mut locked;
            let lent = &*taps;
            py.detach(|| {
                while left > 0 && !turn.is_over() {
                    lent.step(game)?;
                    left -= 1;
                }
                Ok((left == 0).then_some(()))
            })
        })
    }

    /// The steps completed.
    #[getter]
    fn tick(&self) -> PyResult<u64> {
        Ok(self.engine.lock()?.tick())
    }

    /// Steps a second.
    #[getter]
    fn tick_rate(&self) -> PyResult<f64> {
        Ok(self.engine.lock()?.tick_rate())
    }

    /// A number that changes whenever rows may have come, gone or moved.
    #[getter]
    fn epoch(&self) -> PyResult<u64> {
        Ok(self.engine.lock()?.epoch())
    }

    /// The threads that large tables run on.
    #[getter]
    fn threads(&self) -> PyResult<usize> {
        Ok(self.engine.lock()?.threads())
    }

    /// Runs large tables on so many threads. With 0, the default, games share one thread for each core.
    fn set_threads(&self, threads: usize) -> PyResult<()> {
        self.engine.lock()?.set_threads(threads)
    }

    /// A hash of all state, as the command line prints it.
    fn hash(&self) -> PyResult<String> {
        Ok(hex(self.engine.lock()?.hash()))
    }

    /// A hash of the game file, its mods, its level and the simulation's version.
    fn fingerprint(&self) -> PyResult<String> {
        Ok(hex(self.engine.lock()?.fingerprint()))
    }

    /// Every kind with its columns and actions, as `lockstride schema --emit json` prints them.
    fn layout<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let layout = Value::of(&self.engine.lock()?.layout());
        to_python(py, &layout)
    }

    /// The events of the last tick that fit a pattern: a topic, `prefix.*` or `*`.
    #[pyo3(signature = (pattern = "*"))]
    fn events<'py>(&self, py: Python<'py>, pattern: &str) -> PyResult<Bound<'py, PyAny>> {
        let game = self.engine.lock()?;
        let fields = |event: lockstride::Event| {
            let entity = optional_bits(event.entity()).into();
            Value::from_iter([event.seq().into(), game.tick().into(), event.topic().into(), entity, event.payload()])
        };
        let events: Value = matching_events(&game, pattern).or_raise()?.map(fields).collect();
        drop(game);
        helpers(py)?.call_method1("to_events", (events.to_string(),))
    }

    fn __repr__(&self) -> String {
        let Ok(game) = self.engine.lock() else { return "<lockstride.Game, busy>".into() };
        let entities: usize = game.tables().iter().map(|table| table.len()).sum();
        format!("<lockstride.Game tick={} entities={entities}>", game.tick())
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.callbacks.traverse(&visit)
    }

    fn __clear__(&self) {
        self.callbacks.clear();
    }
}

//! Replays: recorded, written, verified and played.

use std::path::PathBuf;
use std::sync::Mutex;

use lockstride::Divergence;
use lockstride_host_support::state::{hex, recording};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyDict, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use crate::convert::{helpers, record};
use crate::engine::{lock_at_once, usable_threads};
use crate::error::{DivergenceError, InvalidError, OrRaise};
use crate::game::{Game, tick_count, warn};
use crate::patience::in_turns;

#[pymethods]
impl Game {
    /// From now on, records every step, every change and the answers of the taps.
    ///
    /// By default there are 60 ticks between hashes, and 1,800 between the keyframes that a seek starts from.
    #[pyo3(signature = (*, hash_every = None, keyframe_every = None))]
    fn start_recording(&self, hash_every: Option<u32>, keyframe_every: Option<u32>) -> PyResult<()> {
        self.engine.lock()?.start_recording(recording(hash_every, keyframe_every)).or_raise()
    }

    /// The bytes that the recording has finished since this was last called. Append them to its file.
    fn take_recording(&self) -> PyResult<Vec<u8>> {
        Ok(self.engine.lock()?.take_recording())
    }

    /// Ends the recording, and returns the rest of its bytes.
    fn stop_recording(&self) -> PyResult<Vec<u8>> {
        Ok(self.engine.lock()?.stop_recording())
    }

    /// Records what happens in a `with` block, as `start_recording` does, to a replay file.
    #[pyo3(signature = (path, *, hash_every = None, keyframe_every = None))]
    fn recording<'py>(
        this: &Bound<'py, Self>,
        path: PathBuf,
        hash_every: Option<u32>,
        keyframe_every: Option<u32>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let settings = PyDict::new(this.py());
        settings.set_item("hash_every", hash_every)?;
        settings.set_item("keyframe_every", keyframe_every)?;
        helpers(this.py())?.call_method("recording", (this, path), Some(&settings))
    }
}

/// A recording of a game, from the bytes of a replay file. `bytes(replay)` gives them back, and it pickles.
#[pyclass(frozen, module = "lockstride")]
pub(crate) struct Replay {
    replay: lockstride::Replay,
    bytes: Vec<u8>,
}

impl Replay {
    pub(crate) fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, lockstride::Error> {
        Ok(Self { replay: lockstride::Replay::read(name, bytes)?, bytes: bytes.into() })
    }
}

#[pymethods]
impl Replay {
    #[new]
    fn new(data: PyBackedBytes) -> PyResult<Self> {
        Self::from_bytes("replay", &data).or_raise()
    }

    /// Reads a replay file.
    #[staticmethod]
    fn read(py: Python, path: PathBuf) -> PyResult<Self> {
        py.detach(|| lockstride::read_record(&path, Self::from_bytes)).or_raise()
    }

    /// Writes a replay file, whole or not at all.
    fn write(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| lockstride::write_file(path, &self.bytes)).or_raise()
    }

    /// Plays it to its end in a fresh copy of a game, as `lockstride replay` does, and returns the last hash.
    ///
    /// It raises `DivergenceError` if a hash differs, and `InvalidError` if it is cut off or of another game.
    fn verify(&self, py: Python, game: &Game) -> PyResult<String> {
        if !self.replay.is_complete() {
            return Err(InvalidError::new_err(format!("the replay is cut off at tick {}", self.replay.last_tick())));
        }
        let threads = usable_threads(game.engine.lock()?.wanted_threads());
        let mut fresh = py.detach(|| game.sources.reload()).or_raise()?;
        fresh.set_threads(threads).or_raise()?;
        let mut playback = lockstride::Playback::new(&self.replay, &mut fresh).or_raise()?;
        in_turns(py, |turn| {
            py.detach(|| {
                while !turn.is_over() {
                    let has_stepped = playback.step(&mut fresh).or_raise()?;
                    match playback.divergence() {
                        Some(Divergence { after, tick, .. }) => return Err(DivergenceError::new_err((after, tick))),
                        None if !has_stepped => return Ok(Some(hex(fresh.hash()))),
                        None => {}
                    }
                }
                Ok(None)
            })
        })
    }

    /// Puts a game into the state from which it starts, to be stepped through it. The recorded answers stand in for
    /// taps.
    ///
    /// With `changed`, the inputs are played against other files, mods or settings, and no keyframe puts the game
    /// right.
    #[pyo3(signature = (game, *, changed = false))]
    fn play(&self, game: Bound<Game>, changed: bool) -> PyResult<Playback> {
        let start = if changed { lockstride::Playback::against_changes } else { lockstride::Playback::new };
        let mut locked = game.get().engine.lock()?;
        let playback = start(&self.replay, &mut locked).or_raise()?;
        let warnings = locked.save_warnings().to_vec();
        drop(locked);
        warn(game.py(), &warnings)?;
        Ok(Playback { playback: Mutex::new(playback), game: game.unbind() })
    }

    /// The tick at which it starts.
    #[getter]
    fn first_tick(&self) -> u64 {
        self.replay.first_tick()
    }

    /// The tick at which it ends.
    #[getter]
    fn last_tick(&self) -> u64 {
        self.replay.last_tick()
    }

    /// Its steps a second.
    #[getter]
    fn tick_rate(&self) -> f64 {
        self.replay.tick_rate()
    }

    /// The ids of the mods that it was recorded with, in order.
    #[getter]
    fn mods(&self) -> &[String] {
        self.replay.mods()
    }

    /// False if it was cut off, as by a crash.
    #[getter]
    fn is_complete(&self) -> bool {
        self.replay.is_complete()
    }

    /// The fingerprint of the game that recorded it.
    fn fingerprint(&self) -> String {
        hex(self.replay.fingerprint())
    }

    fn __bytes__<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.bytes)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (self.__bytes__(py),)).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        format!("<lockstride.Replay ticks={}..{}>", self.first_tick(), self.last_tick())
    }
}

/// A place in a replay, which drives a game. Iterating steps it to the end, and gives each tick.
#[pyclass(frozen, module = "lockstride")]
pub(crate) struct Playback {
    playback: Mutex<lockstride::Playback>,
    /// The game that it drives.
    #[pyo3(get)]
    game: Py<Game>,
}

impl Playback {
    /// Runs `work` with the GIL released.
    fn drive<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut lockstride::Playback, &mut lockstride::Game) -> Result<T, lockstride::Error> + Send,
    ) -> PyResult<T> {
        let mut locked = self.game.get().engine.lock()?;
        let mut playback = lock_at_once(&self.playback, "the playback")?;
        let game: &mut lockstride::Game = &mut locked;
        let playback = &mut *playback;
        py.detach(|| work(playback, game)).or_raise()
    }
}

#[pymethods]
impl Playback {
    /// Plays so many ticks, with the GIL released, and returns how many there were before the end.
    #[pyo3(signature = (ticks = 1))]
    fn step(&self, py: Python, ticks: i64) -> PyResult<u64> {
        let wanted = tick_count(ticks)?;
        let mut played = 0;
        in_turns(py, |turn| {
            self.drive(py, |playback, game| {
                while played < wanted && playback.step(game)? {
                    played += 1;
                    if turn.is_over() {
                        return Ok(None);
                    }
                }
                Ok(Some(played))
            })
        })
    }

    /// Goes to a tick, backward or forward, from the keyframe before it.
    fn seek(&self, py: Python, tick: u64) -> PyResult<()> {
        self.drive(py, |playback, game| playback.seek(game, tick))
    }

    /// Where the game first failed to match the recorded hashes, in what has been played so far.
    #[getter]
    fn divergence<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let divergence = lock_at_once(&self.playback, "the playback")?.divergence();
        divergence.map(|Divergence { after, tick, .. }| record(py, "Divergence")?.call1((after, tick))).transpose()
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<u64>> {
        self.drive(py, |playback, game| Ok(playback.step(game)?.then(|| game.tick())))
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.game)
    }
}

//! The whole state of single bodies, picked as NumPy picks.

use lockstride::Coupling;
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;

use crate::convert::{EntityArgument, helpers};
use crate::error::OrRaise;
use crate::game::Game;

/// Indexes, a mask or a slice. `None` is all.
type Picks<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// The state of some bodies of one kind, in numbered slots. It fits any of that kind, in a game of the same
/// fingerprint.
#[pyclass(frozen, module = "lockstride")]
pub(crate) struct Rows {
    rows: lockstride::Rows,
    kind: String,
}

#[pymethods]
impl Rows {
    fn __len__(&self) -> usize {
        self.rows.len()
    }

    fn __repr__(&self) -> String {
        format!("<lockstride.Rows kind={} slots={}>", self.kind, self.rows.len())
    }
}

#[pymethods]
impl Game {
    /// A copy of some rows of a kind of body, in that order. `rows` is indexes, a mask or a slice, and all by default.
    #[pyo3(signature = (kind, rows = None))]
    fn copy_rows(&self, kind: String, rows: Picks) -> PyResult<Rows> {
        let rows = self.pick_rows(&kind, rows)?;
        Ok(Rows { rows: self.engine.lock()?.copy_rows(&kind, &rows).or_raise()?, kind })
    }

    /// Puts some slots of a copy in some rows, pair by pair, with no hook and no event. A single slot goes to them all.
    #[pyo3(signature = (copy, rows = None, *, slots = None))]
    fn restore_rows(&self, copy: &Rows, rows: Picks, slots: Picks) -> PyResult<()> {
        let rows = self.pick_rows(&copy.kind, rows)?;
        let mut slots = pick(slots, "slot", copy.rows.len())?;
        if let [slot] = slots[..] {
            slots = vec![slot; rows.len()];
        }
        self.engine.lock()?.restore_rows(&copy.rows, &slots, &rows).or_raise()
    }

    /// Adds a body for each of some slots of a copy, and returns their handles.
    #[pyo3(signature = (copy, slots = None))]
    fn spawn_rows<'py>(&self, py: Python<'py>, copy: &Rows, slots: Picks) -> PyResult<Bound<'py, PyArray1<u64>>> {
        let slots = pick(slots, "slot", copy.rows.len())?;
        let mut game = self.engine.lock()?;
        let first = game.table(&copy.kind).or_raise()?.len();
        game.spawn_rows(&copy.rows, &slots).or_raise()?;
        Ok(PyArray1::from_iter(py, game[&copy.kind].entities()[first..].iter().map(|body| body.to_bits())))
    }

    /// A hash of the state of each of some bodies. Two in the same state have the same.
    #[pyo3(signature = (kind, rows = None))]
    fn hash_rows<'py>(&self, py: Python<'py>, kind: &str, rows: Picks) -> PyResult<Bound<'py, PyArray1<u64>>> {
        let rows = self.pick_rows(kind, rows)?;
        let first = rows.iter().copied().min().unwrap_or(0);
        let span = rows.iter().max().map_or(0, |last| last + 1 - first);
        let game = self.engine.lock()?;
        let mut hashes = vec![0; rows.len()];
        // A row of a run costs a small part of what one costs alone.
        if span <= 16 * rows.len() {
            let mut run = vec![0; span];
            game.hash_rows(kind, first, &mut run).or_raise()?;
            hashes.iter_mut().zip(&rows).for_each(|(hash, row)| *hash = run[row - first]);
        } else {
            hashes.chunks_mut(1).zip(&rows).try_for_each(|(hash, row)| game.hash_rows(kind, *row, hash)).or_raise()?;
        }
        Ok(PyArray1::from_vec(py, hashes))
    }

    /// Puts some bodies back just as they were spawned, with no input. They keep their handles, names and rows.
    #[pyo3(signature = (kind, rows = None))]
    fn respawn(&self, kind: &str, rows: Picks) -> PyResult<()> {
        let count = self.row_count(kind)?;
        let mut mask = vec![false; count];
        pick(rows, "row", count)?.into_iter().for_each(|row| mask[row] = true);
        self.engine.lock()?.respawn(kind, &mask).or_raise()
    }

    /// What a body's future depends on besides its own row: `"none"`, the `"clock"`, or anything in the `"world"`.
    fn coupling(&self, body: EntityArgument) -> PyResult<&'static str> {
        let game = self.engine.lock()?;
        game.coupling(body.find(&game)?).map(coupling_name).or_raise()
    }
}

impl Game {
    fn row_count(&self, kind: &str) -> PyResult<usize> {
        Ok(self.engine.lock()?.table(kind).or_raise()?.len())
    }

    /// The game is free while they are read, since they may be an object that asks it for a view.
    fn pick_rows(&self, kind: &str, rows: Picks) -> PyResult<Vec<usize>> {
        pick(rows, "row", self.row_count(kind)?)
    }
}

fn pick(picks: Picks, what: &str, count: usize) -> PyResult<Vec<usize>> {
    let Some(picks) = picks else { return Ok((0..count).collect()) };
    let indexes = helpers(picks.py())?.call_method1("to_indexes", (picks, what, count))?;
    Ok(indexes.cast::<PyArray1<usize>>()?.to_vec()?)
}

pub(crate) fn coupling_name(coupling: Coupling) -> &'static str {
    match coupling {
        Coupling::None => "none",
        Coupling::Clock => "clock",
        Coupling::World => "world",
    }
}

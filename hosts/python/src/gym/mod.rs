//! The core of `lockstride.gym`: all that a step of many environments does, in one call.

mod controls;
mod level;
mod outcome;

use std::process;
use std::sync::{Mutex, MutexGuard};

use lockstride::Error;
use lockstride::search::{Episodes, Observations};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::arrays::{Array, array, empty};
use crate::engine::{lock_at_once, usable_threads};
use crate::error::{InvalidError, OrRaise, exception_about};
use crate::game::Game;
use crate::replays::Replay;
use crate::rows::coupling_name;
use controls::Choice;
use level::{Level, Settings};
use outcome::Outcome;

/// What is observed, and what is watched.
type Seen<T> = (T, T);
/// One of those two.
type Part = fn(&Episodes) -> &Observations;
/// What is seen, the rewards, the flags of an [`Outcome`], and what those that have been reset saw last.
type Step<'py> = (Seen<Array<'py, f32>>, Bound<'py, PyArray1<f64>>, Array<'py, bool>, Option<Seen<Array<'py, f32>>>);
/// A name, its start and its stop in a row, and its bounds.
type Field = (String, usize, usize, f32, f32);

#[derive(Clone, Copy, PartialEq)]
enum Autoreset {
    NextStep,
    SameStep,
    Disabled,
}

#[derive(FromPyObject)]
enum Actions<'py> {
    Discrete(PyReadonlyArray2<'py, i64>),
    Continuous(PyReadonlyArray2<'py, f32>),
}

/// The environments of some levels, level by level. `lockstride.gym` is the way to use it.
#[pyclass(frozen, module = "lockstride._native")]
pub(crate) struct Batch(Mutex<Levels>);

struct Levels {
    list: Vec<Level>,
    autoreset: Autoreset,
    /// How many the task has.
    ends: usize,
    /// As they were asked for, and the process that they are in.
    threads: usize,
    process: u32,
}

#[pymethods]
impl Batch {
    /// Each level is a game, which is loaded again, and the number of its environments.
    #[new]
    fn new(py: Python, levels: Vec<(Py<Game>, usize)>, settings: Settings) -> PyResult<Self> {
        let autoreset = match settings.autoreset.as_str() {
            "NextStep" => Autoreset::NextStep,
            "SameStep" => Autoreset::SameStep,
            "Disabled" => Autoreset::Disabled,
            other => return Err(InvalidError::new_err(format!("unknown autoreset mode `{other}`"))),
        };
        let mut list: Vec<Level> = Vec::new();
        for (game, count) in &levels {
            let game = game.get();
            game.refuse_taps("an environment")?;
            let first = list.last().map_or(0, |level| level.envs.end);
            let envs = first..first.saturating_add(*count);
            let level = py.detach(|| Level::load(&game.sources, envs, &settings, usable_threads(settings.threads)));
            list.push(level.map_err(|error| exception_about(game.sources.name(), &error))?);
            py.check_signals()?;
        }
        Ok(Self(Mutex::new(Levels {
            list,
            autoreset,
            ends: settings.ends.len(),
            threads: settings.threads,
            process: process::id(),
        })))
    }

    /// For each level: the fields that are observed, and those that are watched.
    fn fields(&self) -> PyResult<Vec<Seen<Vec<Field>>>> {
        let describe = |all: &Observations| {
            let fields = all.fields().iter();
            fields.map(|it| (it.name.clone(), it.place.start, it.place.end, it.bounds[0], it.bounds[1])).collect()
        };
        let of_level = |level: &Level| (describe(level.episodes.observed()), describe(level.episodes.watched()));
        Ok(self.lock()?.list.iter().map(of_level).collect())
    }

    /// That of each level's player.
    fn couplings(&self) -> PyResult<Vec<&'static str>> {
        Ok(self.lock()?.list.iter().map(|level| coupling_name(level.episodes.coupling())).collect())
    }

    /// Resets those in a mask, each after taking its seed if it has one. `seeds` may be empty.
    fn reset<'py>(
        &self,
        mask: PyReadonlyArray1<'py, bool>,
        seeds: Vec<Option<u64>>,
    ) -> PyResult<Seen<Array<'py, f32>>> {
        let py = mask.py();
        let mask = mask.as_array().to_vec();
        let levels = &mut *self.lock()?;
        if mask.len() != levels.count() {
            return Err(InvalidError::new_err(format!("the mask has {} items, not {}", mask.len(), levels.count())));
        }
        let reset = |level: &mut Level| {
            for (episode, env) in level.envs.clone().enumerate().filter(|(_, env)| mask[*env]) {
                seeds.get(env).copied().flatten().map_or(Ok(()), |seed| level.episodes.seed(episode, seed))?;
            }
            level.episodes.reset(&mask[level.envs.clone()]).map(|()| level.find_ended())
        };
        py.detach(|| levels.list.iter_mut().try_for_each(reset)).or_raise()?;
        levels.seen(py)
    }

    /// A step of them all.
    fn step<'py>(&self, py: Python<'py>, actions: Actions<'py>) -> PyResult<Step<'py>> {
        let levels = &mut *self.lock()?;
        match &actions {
            Actions::Discrete(choices) => levels.read_inputs(choices.as_slice()?),
            Actions::Continuous(choices) => levels.read_inputs(choices.as_slice()?),
        }
        .or_raise()?;
        let outcome = py.detach(|| levels.step()).or_raise()?;
        let count = levels.count();
        let last_seen =
            (outcome.kept > 0).then(|| levels.to_arrays(py, outcome.kept, outcome.last_seen)).transpose()?;
        let flags = array(py, outcome.flags, &[Outcome::flag_rows(levels.ends), count])?;
        Ok((levels.seen(py)?, PyArray1::from_vec(py, outcome.rewards), flags, last_seen))
    }

    /// That of the latest episode of an environment that has made a step.
    fn replay(&self, py: Python, index: usize) -> PyResult<Replay> {
        let levels = &mut *self.lock()?;
        let level = levels.list.iter_mut().find(|level| level.envs.contains(&index));
        let level = level.ok_or_else(|| InvalidError::new_err(format!("there is no environment {index}")))?;
        py.detach(|| Replay::from_bytes("replay", &level.episodes.replay(index - level.envs.start)?)).or_raise()
    }
}

impl Batch {
    fn lock(&self) -> PyResult<MutexGuard<'_, Levels>> {
        let mut levels = lock_at_once(&self.0, "the environment")?;
        if levels.process != process::id() {
            let threads = usable_threads(levels.threads);
            levels.list.iter_mut().try_for_each(|level| level.episodes.set_threads(threads)).or_raise()?;
            levels.process = process::id();
        }
        Ok(levels)
    }
}

impl Levels {
    fn count(&self) -> usize {
        self.list.last().map_or(0, |level| level.envs.end)
    }

    fn read_inputs<C: Choice + std::fmt::Display>(&mut self, choices: &[C]) -> Result<(), Error> {
        self.list.iter_mut().try_for_each(|Level { controls, envs, inputs, .. }| {
            let own = choices.get(envs.start * controls.len()..envs.end * controls.len());
            controls.read(own.ok_or_else(|| Error::Invalid("there are too few actions".into()))?, envs.start, inputs)
        })
    }

    fn step(&mut self) -> Result<Outcome, Error> {
        if self.autoreset == Autoreset::Disabled
            && let Some(env) = self.list.iter().find_map(Level::first_ended)
        {
            return Err(Error::Invalid(format!("environment {env} has ended, and must be reset before a step")));
        }
        let mut outcome = Outcome::new(self.count(), self.ends);
        for level in &mut self.list {
            // Those that ended in the last step sit this one out.
            level.episodes.step(&level.inputs)?;
            if self.autoreset == Autoreset::NextStep {
                level.reset_ended()?;
            }
            level.find_ended();
            outcome.add(level);
            if self.autoreset == Autoreset::SameStep {
                outcome.keep_last_seen(level);
                level.reset_ended()?;
            }
        }
        Ok(outcome)
    }

    fn seen<'py>(&self, py: Python<'py>) -> PyResult<Seen<Array<'py, f32>>> {
        Ok((self.write(py, Episodes::observed)?, self.write(py, Episodes::watched)?))
    }

    /// Straight into a new array. The levels must all have rows of one width.
    fn write<'py>(&self, py: Python<'py>, part: Part) -> PyResult<Array<'py, f32>> {
        let width = self.width(part);
        if self.list.iter().any(|level| part(&level.episodes).width() != width) {
            return Err(InvalidError::new_err("the levels have different fields"));
        }
        let array = empty(py, [self.count(), width])?;
        let mut numbers = array.readwrite();
        let numbers = numbers.as_slice_mut()?;
        for Level { episodes, envs, .. } in &self.list {
            part(episodes).write(0, &mut numbers[envs.start * width..envs.end * width]);
        }
        Ok(array)
    }

    fn width(&self, part: Part) -> usize {
        self.list.first().map_or(0, |level| part(&level.episodes).width())
    }

    fn to_arrays<'py>(&self, py: Python<'py>, rows: usize, seen: Seen<Vec<f32>>) -> PyResult<Seen<Array<'py, f32>>> {
        let observed = array(py, seen.0, &[rows, self.width(Episodes::observed)])?;
        Ok((observed, array(py, seen.1, &[rows, self.width(Episodes::watched)])?))
    }
}

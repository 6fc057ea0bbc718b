//! Solving and mapping levels.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use lockstride::search::{Progress, Route, Settings, reach, solve};
use lockstride::{Action, Error, Value};
use pyo3::prelude::*;

use crate::arrays::{Array, array};
use crate::convert::{record, to_python};
use crate::engine::usable_threads;
use crate::error::{InvalidError, OrRaise};
use crate::game::Game;
use crate::patience::Turn;

type Load<'a> = &'a mut dyn FnMut() -> Result<lockstride::Game, Error>;
type Observe<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

#[pymethods]
impl Game {
    /// Searches for input that takes the `player` from the present state to a goal, as `lockstride solve` does.
    ///
    /// It plays a copy of the game on as many threads, with the GIL released, for at most so many `seconds` and with so
    /// many bytes of `memory` for its states. `progress` is called ten times a second. Ctrl-C stops it.
    #[pyo3(signature = (*, seconds = 60.0, memory = None, progress = None))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        seconds: f64,
        memory: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let player = Player::of(self)?;
        let found =
            self.search(py, seconds, memory, progress, |load, settings, observe| solve(load, settings, observe))?;
        let route = found.route.map(|route| player.route(py, route)).transpose()?;
        record(py, "Solution")?.call1((found.outcome.name(), route, progress_record(py, &found.progress)?))
    }

    /// Maps where the `player` can get from the present state, as `lockstride reach` does. The arguments are those of
    /// `solve`.
    #[pyo3(signature = (*, seconds = 60.0, memory = None, progress = None))]
    fn reach<'py>(
        &self,
        py: Python<'py>,
        seconds: f64,
        memory: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let player = Player::of(self)?;
        let map =
            self.search(py, seconds, memory, progress, |load, settings, observe| reach(load, settings, observe))?;
        let swept_shape = [map.swept.len(), 2, player.axes];
        record(py, "Reach")?.call1((
            map.outcome.name(),
            map.is_whole,
            map.grain,
            map.has_goal,
            map.route.map(|route| player.route(py, route)).transpose()?,
            player.points(py, &map.traps)?,
            to_python(py, &Value::from_iter(map.missed_markers))?,
            array(py, map.swept.into_flattened().concat(), &swept_shape)?,
            map.cell,
            progress_record(py, &map.progress)?,
        ))
    }
}

impl Game {
    /// The game itself is free meanwhile.
    fn search<T: Send>(
        &self,
        py: Python,
        seconds: f64,
        memory: Option<usize>,
        report: Option<Py<PyAny>>,
        run: impl FnOnce(Load, &Settings, Observe) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        if seconds.is_nan() || seconds <= 0.0 {
            return Err(InvalidError::new_err(format!("`seconds` must be above 0, not {seconds}")));
        }
        let limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let mut settings = Settings::default();
        settings.memory = memory.unwrap_or(settings.memory);
        self.refuse_taps("a search")?;
        let (present, threads) = self.engine.lock().map(|game| (game.save(), usable_threads(game.wanted_threads())))?;
        let mut load = || {
            let mut game = self.sources.reload()?;
            game.set_threads(threads)?;
            game.load_save(&present).map(|()| game)
        };

        let start = Instant::now();
        let mut turn = Turn::start();
        let mut raised = None;
        let mut observe = |progress: &Progress| {
            if raised.is_none() && turn.is_over() {
                raised = Python::attach(|py| look_up(py, report.as_ref(), progress)).err();
                turn = Turn::start();
            }
            if raised.is_some() || start.elapsed() >= limit {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let found = py.detach(|| run(&mut load, &settings, &mut observe));
        raised.map_or_else(|| found.or_raise(), Err)
    }
}

/// Lets Python handle its signals, and hear how far the search has come.
fn look_up(py: Python, report: Option<&Py<PyAny>>, progress: &Progress) -> PyResult<()> {
    py.check_signals()?;
    report.map_or(Ok(()), |report| report.call1(py, (progress_record(py, progress)?,)).map(drop))
}

fn progress_record<'py>(py: Python<'py>, progress: &Progress) -> PyResult<Bound<'py, PyAny>> {
    let Progress { pass, grain, expanded, open, memory, nearest, .. } = progress;
    let (gap, position) = nearest.clone().unzip();
    record(py, "Progress")?.call1((pass, grain, expanded, open, memory, gap, position))
}

/// What the arrays of an answer are shaped by.
struct Player {
    /// Its axes and then its buttons.
    actions: Vec<(String, Action)>,
    /// The numbers in its position.
    axes: usize,
}

impl Player {
    fn of(game: &Game) -> PyResult<Self> {
        let game = game.engine.lock()?;
        let (table, _) = game.find("player").and_then(|player| game.locate(player)).or_raise()?;
        let names = table.layout().axes.iter().chain(&table.layout().buttons);
        let actions = names.map(|name| table.action(name).map(|action| (name.clone(), action)));
        let axes = if table.kind() == lockstride::physics::platformer::KIND { 2 } else { 3 };
        Ok(Self { actions: actions.collect::<Result<_, _>>().or_raise()?, axes })
    }

    fn points<'py>(&self, py: Python<'py>, points: &[Vec<f64>]) -> PyResult<Array<'py, f64>> {
        array(py, points.concat(), &[points.len(), self.axes])
    }

    fn route<'py>(&self, py: Python<'py>, route: Route) -> PyResult<Bound<'py, PyAny>> {
        let values = route.inputs.iter().flat_map(|input| self.actions.iter().map(|(_, action)| input.get(*action)));
        let inputs = array(py, values.collect(), &[route.inputs.len(), self.actions.len()])?;
        let names = Vec::from_iter(self.actions.iter().map(|(name, _)| name));
        record(py, "Route")?.call1((&route.script, route.ticks, names, inputs, self.points(py, &route.path)?))
    }
}

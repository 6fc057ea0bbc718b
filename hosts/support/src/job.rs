//! A search from a game's present state, within a time limit.
#![expect(clippy::disallowed_types, reason = "the clock only ends the search")]

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use lockstride_engine::{Error, Game, Save, Value};

use crate::search::{self, Progress, Settings};
use crate::{Callback, Sources, Taps};

const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Which search to make.
#[derive(Clone, Copy, Debug)]
pub enum Search {
    /// [`search::solve`]
    Solve,
    /// [`search::reach`]
    Reach,
}

/// All that a search needs. It borrows nothing, so the game is free while it runs.
pub struct SearchJob {
    sources: Sources,
    start: Save,
    threads: usize,
}

impl SearchJob {
    /// Takes the game's present state as the start.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are taps, since the copies would play without them.
    pub fn new<C: Callback>(game: &Game, sources: &Sources, taps: &Taps<C>) -> Result<Self, Error> {
        taps.refuse("a search")?;
        Ok(Self { sources: sources.clone(), start: game.save(), threads: game.threads() })
    }

    /// Searches for at most so many `seconds`, with so many bytes of `memory` or with 0 the default. `report` hears the
    /// [progress](search::progress) at the start and then ten times a second, and says whether to go on.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless `seconds` is above 0, and those of the search.
    pub fn run(
        &self,
        search: Search,
        seconds: f64,
        memory: usize,
        mut report: impl FnMut(&Value) -> bool,
    ) -> Result<Value, Error> {
        if seconds.is_nan() || seconds <= 0.0 {
            return Err(Error::Invalid(format!("`seconds` must be above 0, not {seconds}")));
        }
        let mut settings = Settings::default();
        if memory != 0 {
            settings.memory = memory;
        }
        let load = || {
            let mut game = self.sources.reload(self.threads)?;
            game.load_save(&self.start).map(|()| game)
        };

        let started = Instant::now();
        let mut next_report = Duration::ZERO;
        let mut is_wanted = true;
        let observe = |progress: &Progress| {
            if is_wanted && started.elapsed() >= next_report {
                is_wanted = report(&search::progress(progress));
                next_report = started.elapsed() + REPORT_EVERY;
            }
            let goes_on = is_wanted && started.elapsed().as_secs_f64() < seconds;
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        match search {
            Search::Solve => search::solve(load, &settings, observe),
            Search::Reach => search::reach(load, &settings, observe),
        }
    }
}

//! `--expect`.

use std::fmt::{self, Display};

use lockstride::{Fault, Faults, Game};
use lockstride_host_support::Subscriptions;
use serde::Serialize;

use crate::console;
use crate::words::count;

#[derive(Default)]
pub(super) struct Expectations(Vec<Expectation>);

#[derive(Clone, Serialize)]
pub(super) struct Expectation {
    pattern: String,
    /// That of the first event that fits.
    tick: Option<u64>,
    #[serde(skip)]
    topics: Subscriptions,
}

impl Expectations {
    pub(super) fn new(game: &Game, patterns: &[String]) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let mut all = Vec::new();
        for pattern in patterns {
            let mut topics = Subscriptions::default();
            faults.keep(topics.add(game, pattern).map_err(|error| Fault::new(format!("--expect: {error}"))));
            all.push(Expectation { pattern: pattern.clone(), tick: None, topics });
        }
        faults.or(Self(all))
    }

    pub(super) fn all(&self) -> &[Expectation] {
        &self.0
    }

    /// Looks at the events of the step just made.
    pub(super) fn note(&mut self, game: &Game) {
        for waiting in self.0.iter_mut().filter(|expectation| expectation.tick.is_none()) {
            waiting.tick = waiting.topics.events(game).next().map(|_| game.tick());
        }
    }

    pub(super) fn are_met(&self) -> bool {
        self.0.iter().all(|expectation| expectation.tick.is_some())
    }

    /// Tells of those that a run has not met. Its script needed `ticks_left` more steps.
    pub(super) fn report(&self, ticks: u64, ticks_left: u64) {
        let run = count(ticks, "tick", "ticks");
        let advice = match ticks_left {
            0 => String::new(),
            _ => format!("; `--ticks {}` plays the whole script", ticks.saturating_add(ticks_left)),
        };
        for Expectation { pattern, .. } in self.0.iter().filter(|expectation| expectation.tick.is_none()) {
            console::note("error", format_args!("--expect: no event `{pattern}` was sent in {run}{advice}"));
        }
    }
}

impl Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.tick {
            Some(tick) => write!(f, "{}: first sent at tick {tick}", self.pattern),
            None => write!(f, "{}: never sent", self.pattern),
        }
    }
}

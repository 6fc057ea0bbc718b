//! Timing a run, and summing it up.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use lockstride::{Game, HookFault, Name};
use lockstride_host_support::state::hex;
use serde::Serialize;

use super::expect::{Expectation, Expectations};
use crate::game_files::population;
use crate::words::{count, duration, large};

/// The totals of the steps made so far.
#[derive(Default)]
pub(super) struct Meter {
    steps: u64,
    /// Each entity counts once for each step that it was in.
    body_steps: u64,
    time: Duration,
    event_hash: u64,
    /// The rules that have been warned of.
    blamed: BTreeSet<Name>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Summary {
    tick: u64,
    entities: u64,
    hash: String,
    event_hash: String,
    step_seconds: f64,
    bodies_per_second: f64,
    threads: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    expected: Vec<Expectation>,
    #[serde(skip)]
    steps: u64,
}

impl Meter {
    /// Makes one step, and returns when it ended.
    pub(super) fn step(&mut self, game: &mut Game) -> Instant {
        self.steps += 1;
        self.body_steps += population(game);
        let start = Instant::now();
        game.step();
        let end = Instant::now();
        self.time += end - start;
        self.event_hash = game.hash_events(self.event_hash);
        self.warn_of_wrong_answers(game);
        end
    }

    fn warn_of_wrong_answers(&mut self, game: &Game) {
        for fault in game.events().filter_map(|event| event.get::<HookFault>()) {
            if self.blamed.insert(fault.by) {
                let [by, hook, field] =
                    [fault.by, fault.hook, fault.field].map(|name| game.text(name).unwrap_or_default());
                let tick = game.tick();
                crate::console::warn(format_args!(
                    "tick {tick}: `{by}` gave the hook `{hook}` a wrong `{field}`, which counts as a refusal"
                ));
            }
        }
    }

    pub(super) fn summary(&self, game: &Game, expected: &Expectations) -> Summary {
        let step_seconds = self.time.as_secs_f64();
        Summary {
            tick: game.tick(),
            entities: population(game),
            hash: hex(game.hash()),
            event_hash: hex(self.event_hash),
            step_seconds,
            bodies_per_second: if self.time.is_zero() { 0.0 } else { (self.body_steps as f64 / step_seconds).round() },
            threads: game.threads(),
            expected: expected.all().into(),
            steps: self.steps,
        }
    }
}

impl Summary {
    /// Lines for a person.
    pub(super) fn describe(&self) -> Vec<String> {
        let ticks = count(self.steps, "tick", "ticks");
        let bodies = count(self.entities, "body", "bodies");
        let threads = count(self.threads as u64, "thread", "threads");
        let mut lines = vec![format!("ran         {ticks} of {bodies} on {threads}")];
        if self.steps > 0 {
            let each = duration(self.step_seconds / self.steps as f64);
            lines.push(format!("time        {}, {each} a tick", duration(self.step_seconds)));
            lines.push(format!("speed       {} bodies per second", large(self.bodies_per_second)));
        }
        lines.push(format!("state hash  {}", self.hash));
        lines.push(format!("event hash  {}", self.event_hash));
        lines.extend(self.expected.iter().map(|expectation| format!("expected    {expectation}")));
        lines
    }
}

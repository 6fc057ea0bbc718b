//! How a search went, as JSON and in words.

use lockstride::search::{Outcome, Progress};
use serde::{Serialize, Serializer};

use super::monitor::{Monitor, Unit};
use crate::words::{count, duration, large, mebibytes, place};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Figures {
    #[serde(serialize_with = "name_outcome")]
    pub(super) outcome: Outcome,
    pub(super) nearest: Option<Nearest>,
    pub(super) grain: f64,
    pub(super) passes: usize,
    pub(super) exhausted_passes: usize,
    expanded: u64,
    played: u64,
    seconds: f64,
    memory_bytes: usize,
    threads: usize,
    #[serde(skip)]
    pub(super) unit: Unit,
}

/// How near the player came to a goal that it did not reach.
#[derive(Serialize)]
pub(super) struct Nearest {
    gap: f64,
    pub(super) position: Vec<f64>,
}

impl Figures {
    /// It ends the monitor's line, which would tear the report.
    pub(super) fn new(outcome: Outcome, progress: &Progress, monitor: Monitor, threads: usize) -> Self {
        Self {
            outcome,
            nearest: progress.nearest.clone().map(|(gap, position)| Nearest { gap, position }),
            grain: progress.grain,
            passes: progress.pass,
            exhausted_passes: progress.exhausted_passes,
            expanded: progress.expanded,
            played: progress.played,
            seconds: monitor.elapsed().as_secs_f64(),
            memory_bytes: monitor.peak_memory.max(progress.memory),
            threads,
            unit: monitor.unit,
        }
    }

    /// Why a search that has found no route, or no whole map, ended.
    pub(super) fn ending(&self) -> String {
        let exhausted = count(self.exhausted_passes as u64, "pass", "passes");
        let (how, flag) = match self.outcome {
            Outcome::Stopped => ("timed out", "--seconds"),
            Outcome::OutOfMemory => ("reached its memory", "--memory"),
            _ => return format!("the search was exhausted: {exhausted} ran out of states"),
        };
        format!("the search {how} in pass {}, with {exhausted} exhausted before it; raise {flag}", self.passes)
    }

    /// The lines that close a report.
    pub(super) fn describe(&self, is_proof: bool) -> Vec<String> {
        let Self { grain, unit, .. } = self;
        let mut lines = Vec::new();
        if let Some(Nearest { gap, position }) = &self.nearest {
            lines.push(format!("nearest     {gap:.2} {unit} from the goal, at {}", place(position)));
        }
        if !is_proof {
            lines.push(format!(
                "no proof    nearby states were merged, at a grain of {grain} {unit}, so a way may have been missed"
            ));
        }
        lines.push(format!(
            "searched    {} states in {}, with {}, {} and {}",
            large(self.expanded as f64),
            duration(self.seconds),
            count(self.passes as u64, "pass", "passes"),
            count(self.threads as u64, "thread", "threads"),
            mebibytes(self.memory_bytes),
        ));
        lines
    }
}

fn name_outcome<S: Serializer>(outcome: &Outcome, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(outcome.name())
}

//! `lockstride reach`.

use clap::Args;
use lockstride::search::{self, Outcome};
use lockstride::{Loader, Value};
use serde::Serialize;

use super::figures::Figures;
use super::options::{Options, seconds};
use super::session::{Session, blame};
use super::traps;
use crate::picture::Findings;
use crate::values::numbers;
use crate::words::{count, place};
use crate::{Ending, Failure, Stdout, console};

const EXAMPLES: &str = "\
Examples:
  lockstride reach cave.game.json --png reach.png
  lockstride reach cave.game.json --mod heavy.mod.json --json
  lockstride reach cave.game.json --strict --seconds 600

The picture has the reach in pale blue, the route in dark blue, traps in orange and missed markers as magenta crosses.

Exit status: 0 when it has mapped, 1 if it fails --strict, 2 for bad input or usage.";

/// The most markers, and the most traps, that are listed for a person.
const LISTED: usize = 20;

/// Map where the player can get, and find the markers that it cannot reach and the traps that it cannot leave
///
/// It plays all that the entity named `player` can do. A trap is a place that it can reach, and from which it cannot
/// reach the goal. Nearby states are merged, so a way may be missed.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Reach {
    /// Stop after so many seconds, with the map so far
    #[arg(long, value_name = "N", default_value_t = 60.0, value_parser = seconds, allow_negative_numbers = true)]
    seconds: f64,

    /// Exit with 1 unless a goal and every marker are reached, there is no trap, and the map is whole
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    options: Options,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    goal: bool,
    has_goal: bool,
    ticks: Option<u64>,
    unreached: &'a [Value],
    traps: &'a [Vec<f64>],
    complete: bool,
    cell: f64,
    cells: usize,
    #[serde(flatten)]
    figures: &'a Figures,
}

impl Reach {
    pub(crate) fn execute(self, loader: &Loader, out: &mut Stdout) -> Result<Ending, Failure> {
        let mut session = Session::prepare(&self.options, loader, out)?;
        let mut monitor = session.monitor(self.seconds);
        let map = search::reach(|| session.load(), &self.options.settings(), |now| monitor.observe(now));
        let map = map.map_err(|error| blame(&self.options.files, error))?;
        let route = map.route.as_ref();
        let mut figures = Figures::new(map.outcome, &map.progress, monitor, session.game.threads());
        figures.nearest.take_if(|_| route.is_some());
        figures.grain = map.grain;

        let report = Report {
            goal: route.is_some(),
            has_goal: map.has_goal,
            ticks: route.map(|route| route.ticks),
            unreached: &map.missed_markers,
            traps: &map.traps,
            complete: map.is_whole,
            cell: map.cell,
            cells: map.swept.len(),
            figures: &figures,
        };
        let findings = Findings {
            swept: &map.swept,
            traps: report.traps,
            missed_markers: report.unreached,
            ..Findings::default()
        };
        session.write(route, findings)?;
        if self.options.json {
            out.json(&report)?;
        } else {
            let goal = match route {
                Some(route) => format!("reached {}", session.length(route)),
                None if map.has_goal => "not reached".into(),
                None => "the level has none".into(),
            };
            out.line(format_args!("goal        {goal}"))?;
            let play = route.and_then(|route| session.how_to_play(route));
            let slow = session.why_slow(figures.outcome);
            play.iter().chain(&report.describe()).chain(&slow).try_for_each(|line| out.line(line))?;
        }
        let flaws = report.flaws();
        if !self.strict || flaws.is_empty() {
            return Ok(Ending::Done);
        }
        out.flush()?;
        console::note("error", format_args!("--strict: {}", flaws.join(", ")));
        Ok(Ending::Failed)
    }
}

impl Report<'_> {
    fn flaws(&self) -> Vec<&'static str> {
        let checks = [
            (!self.has_goal, "the level has no goal"),
            (self.has_goal && !self.goal, "the goal is not reached"),
            (!self.unreached.is_empty(), "a marker is not reached"),
            (self.goal && !self.traps.is_empty(), "there is a trap"),
            (!self.complete, "the map is not whole"),
        ];
        checks.into_iter().filter_map(|(fails, flaw)| fails.then_some(flaw)).collect()
    }

    fn describe(&self) -> Vec<String> {
        let mut lines = vec![match self.unreached.len() {
            0 => "markers     none is missed".into(),
            missed => format!("markers     {} not reached", count(missed as u64, "is", "are")),
        }];
        list(self.unreached.iter().map(describe_marker), &mut lines);
        if self.has_goal && !self.goal {
            lines.push("traps       not listed, since the goal is not reached".into());
        } else if self.has_goal {
            let traps = traps::gather(self.traps, self.cell);
            lines.push(match traps.len() {
                0 => "traps       none found".into(),
                found => format!("traps       {} with no way to the goal", count(found as u64, "place", "places")),
            });
            list(traps.iter().map(ToString::to_string), &mut lines);
        }
        let cells = count(self.cells as u64, "cell", "cells");
        lines.push(match self.complete {
            true if self.figures.outcome == Outcome::Exhausted => format!("map         whole, with {cells}"),
            true => format!("map         whole, with {cells}; on a closer look, {}", self.figures.ending()),
            false => format!("map         partial, with {cells}: {}", self.figures.ending()),
        });
        lines.extend(self.figures.describe(self.flaws().is_empty()));
        lines
    }
}

fn list(items: impl ExactSizeIterator<Item = String>, lines: &mut Vec<String>) {
    let more = items.len().saturating_sub(LISTED);
    lines.extend(items.take(LISTED).map(|item| format!("              {item}")));
    lines.extend((more > 0).then(|| format!("              and {more} more, which --json lists")));
}

fn describe_marker(marker: &Value) -> String {
    let [name, class] = ["name", "class"].map(|key| marker.at(key).as_str().unwrap_or_default());
    let label = match (name, class) {
        ("", class) => class.into(),
        (name, "") => format!("{name:?}"),
        (name, class) => format!("{class} {name:?}"),
    };
    format!("{label} at {}", place(&numbers(marker.at("position"))))
}

//! `lockstride solve`.

use clap::Args;
use lockstride::Loader;
use lockstride::search::{self, Route};
use serde::Serialize;

use super::figures::Figures;
use super::options::{Options, seconds};
use super::session::{Session, blame};
use crate::picture::Findings;
use crate::{Ending, Failure, Stdout};

const EXAMPLES: &str = "\
Examples:
  lockstride solve cave.game.json --out route.jsonl
  lockstride solve cave.game.json --mod heavy.mod.json --seconds 30 --png route.png

The picture has the route in dark blue, or a magenta cross where the player came nearest to the goal.

Exit status: 0 if it is solved, 1 if it is not, 2 for bad input or usage.";

/// Search for the player's way to the goal, by playing the game
///
/// It plays the entity named `player` to a goal tile, or into a zone whose id or tag is `goal`, past no hazard, and
/// verifies that input in a fresh game. Nearby states are merged, so a failure is no proof that there is no way.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Solve {
    /// Give up after so many seconds
    #[arg(long, value_name = "N", default_value_t = 300.0, value_parser = seconds, allow_negative_numbers = true)]
    seconds: f64,

    #[command(flatten)]
    options: Options,
}

#[derive(Serialize)]
struct Report<'a> {
    solved: bool,
    ticks: Option<u64>,
    #[serde(flatten)]
    figures: &'a Figures,
}

impl Solve {
    pub(crate) fn execute(self, loader: &Loader, out: &mut Stdout) -> Result<Ending, Failure> {
        let mut session = Session::prepare(&self.options, loader, out)?;
        let mut monitor = session.monitor(self.seconds);
        let solution = search::solve(|| session.load(), &self.options.settings(), |now| monitor.observe(now));
        let solution = solution.map_err(|error| blame(&self.options.files, error))?;
        let route = solution.route.as_ref();
        let mut figures = Figures::new(solution.outcome, &solution.progress, monitor, session.game.threads());
        figures.nearest.take_if(|_| route.is_some());

        let nearest = figures.nearest.as_ref().map(|nearest| &nearest.position[..]);
        session.write(route, Findings { nearest, ..Findings::default() })?;
        if self.options.json {
            out.json(&Report { solved: route.is_some(), ticks: route.map(|route| route.ticks), figures: &figures })?;
        } else {
            describe(&session, route, &figures).iter().try_for_each(|line| out.line(line))?;
        }
        Ok(if route.is_some() { Ending::Done } else { Ending::Failed })
    }
}

fn describe(session: &Session, route: Option<&Route>, figures: &Figures) -> Vec<String> {
    let mut lines = match route {
        Some(route) => vec![
            format!("solved      {}", session.length(route)),
            session.how_to_play(route).unwrap_or_else(|| "script      not kept; --out SCRIPT writes it".into()),
        ],
        None => vec![format!("not solved  {}", figures.ending())],
    };
    lines.extend(session.why_slow(figures.outcome));
    lines.extend(figures.describe(route.is_some()));
    lines
}

//! `lockstride run`.

mod line;
mod progress;
mod script;
mod summary;
mod watch;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use lockstride::{Fault, Faults, Game, Simd};

use crate::game_files::GameFiles;
use crate::picture::Picture;
use crate::{Failure, Stdout};
use line::{Line, Printer};
use progress::Progress;
use script::Script;
use summary::Meter;
use watch::Watch;

const EXAMPLES: &str = "\
Examples:
  lockstride run cave.game.json --ticks 600 --png paths.png
  lockstride run cave.game.json --script jump.jsonl --events 'platformer.*'
  lockstride run cave.game.json --watch platformer.position@1 --json";

/// Step a game, and print its speed and the hash of its state
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Run {
    #[command(flatten)]
    files: GameFiles,

    /// Set inputs and call services from a file of JSON Lines
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,

    /// How many steps to make; may be 0
    #[arg(long, value_name = "N", default_value_t = 600, allow_negative_numbers = true)]
    ticks: u64,

    /// How many threads to step on, with the same result for any number [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<usize>,

    /// Whether to use vector instructions, with the same result either way
    #[arg(long, value_name = "MODE", default_value = "auto")]
    simd: Vectors,

    /// After each tick, print a column of every named entity; repeat it for more
    #[arg(long, value_name = "COLUMN", help_heading = "Output")]
    watch: Vec<String>,

    /// Print the events that fit a topic, `prefix.*` or `*`; repeat it for more
    #[arg(long, value_name = "PATTERN", help_heading = "Output")]
    events: Vec<String>,

    /// Print JSON Lines, whose numbers read back to the same bits
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Draw the level and the bodies' paths
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    png: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Vectors {
    /// The widest that the CPU has
    Auto,
    /// The portable path
    Off,
}

impl Run {
    pub(crate) fn execute(self, out: &mut Stdout) -> Result<(), Failure> {
        self.prepare()?.play(self.ticks, &mut Printer { out, json: self.json })
    }

    /// Checks all that can be checked before the first step, and reports its faults together.
    fn prepare(&self) -> Result<Session, Failure> {
        let mut game = self.files.load()?;
        game.set_simd(match self.simd {
            Vectors::Auto => Simd::Auto,
            Vectors::Off => Simd::Off,
        });
        let mut faults = Faults::default();
        let threads = game.set_threads(self.threads.unwrap_or(0));
        faults.keep(threads.map_err(|error| Fault::new(format!("--threads: {error}"))));
        let script = self.script.as_ref().and_then(|path| faults.keep(Script::read(path, &game))).unwrap_or_default();
        let watch = faults.keep(Watch::new(&game, &self.watch, &self.events)).unwrap_or_default();
        let picture = self.png.as_ref().and_then(|path| faults.keep(Picture::new(path, &game)));
        Ok(faults.or(Session { game, script, watch, picture })?)
    }
}

/// A game, with what drives it and what looks on.
struct Session {
    game: Game,
    script: Script,
    watch: Watch,
    picture: Option<Picture>,
}

impl Session {
    fn play(mut self, ticks: u64, printer: &mut Printer) -> Result<(), Failure> {
        let mut meter = Meter::default();
        let mut progress = Progress::new(ticks, self.script.has_calls() || !self.watch.is_empty());
        for done in 0..ticks {
            self.script.apply(&mut self.game, printer)?;
            let now = meter.step(&mut self.game);
            self.watch.print(&self.game, printer)?;
            if let Some(picture) = &mut self.picture {
                picture.record(&self.game);
            }
            if progress.beat(done + 1, now) {
                printer.out.flush()?;
            }
            if printer.out.is_closed() && self.picture.is_none() {
                return Ok(());
            }
        }
        drop(progress);
        self.script.apply(&mut self.game, printer)?;
        self.script.warn_of_leftovers(&self.game);
        printer.print(&Line::Summary(meter.summary(&self.game)))?;
        printer.out.flush()?;
        self.picture.map_or(Ok(()), |picture| picture.write(&self.game))
    }
}

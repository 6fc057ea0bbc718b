//! `lockstride run`.

mod expect;
mod export;
mod line;
mod progress;
mod recorder;
mod script;
mod summary;
mod watch;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use lockstride::{Faults, Game, Loader, Simd};

use crate::game_files::{GameFiles, set_threads};
use crate::out_file::OutFile;
use crate::picture::Picture;
use crate::{Ending, Failure, Stdout, outputs};
use expect::Expectations;
use export::{Export, Plan};
use line::{Line, Printer};
use progress::Progress;
use recorder::Recorder;
use script::Script;
use summary::Meter;
use watch::Watch;

const EXAMPLES: &str = "\
Examples:
  lockstride run cave.game.json --ticks 600 --png paths.png
  lockstride run cave.game.json --script jump.jsonl --events 'platformer.*'
  lockstride run cave.game.json --script route.jsonl --ticks 900 --expect platformer.goal
  lockstride run cave.game.json --watch platformer.position@1 --json
  lockstride run cave.game.json --watch platformer.position@1 --events '*' --export run.arrow
  lockstride run cave.game.json --load day1.save --save day2.save --record day2.replay";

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

    /// Start from a save; lines of the script before its tick are skipped
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,

    /// Exit with 1 unless an event is sent that fits a topic, `prefix.*` or `*`; repeat it for more
    #[arg(long, value_name = "TOPIC")]
    expect: Vec<String>,

    /// After each tick, print a column of every named entity; repeat it for more
    #[arg(long, value_name = "COLUMN", help_heading = "Output")]
    watch: Vec<String>,

    /// Print the events that fit a topic, `prefix.*` or `*`; repeat it for more
    #[arg(long, value_name = "PATTERN", help_heading = "Output")]
    events: Vec<String>,

    /// Print JSON Lines, whose numbers read back to the same bits
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Write the watched columns of every entity, and the events, to a table: .arrow, .feather or .csv
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    export: Option<PathBuf>,

    /// Draw the level and the bodies' paths
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    png: Option<PathBuf>,

    /// Save the game after the last step
    #[arg(long, value_name = "SAVE", help_heading = "Output")]
    save: Option<PathBuf>,

    /// Record the run, for `replay` and `diff`
    #[arg(long, value_name = "REPLAY", help_heading = "Output")]
    record: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Vectors {
    /// The widest that the CPU has
    Auto,
    /// The portable path
    Off,
}

impl Run {
    pub(crate) fn execute(self, loader: &Loader, out: &mut Stdout) -> Result<Ending, Failure> {
        self.prepare(loader, out)?.play(self.ticks, &mut Printer { out, json: self.json })
    }

    /// Checks all that can be checked before the first step, and reports its faults together.
    fn prepare(&self, loader: &Loader, out: &Stdout) -> Result<Session, Failure> {
        let mut game = self.files.load(loader)?;
        if let Some(path) = &self.load {
            game.load_save(&lockstride::read_save(path)?)?;
            game.save_warnings().iter().for_each(crate::console::warn);
        }
        game.set_simd(match self.simd {
            Vectors::Auto => Simd::Auto,
            Vectors::Off => Simd::Off,
        });
        let mut faults = Faults::default();
        faults.keep(set_threads(&mut game, self.threads));
        let script =
            self.script.as_ref().and_then(|path| faults.keep(Script::read(loader, path, &game))).unwrap_or_default();
        let prints = self.json || self.export.is_none();
        let watch = faults.keep(Watch::new(&game, &self.watch, &self.events, prints)).unwrap_or_default();
        let expected = faults.keep(Expectations::new(&game, &self.expect)).unwrap_or_default();
        let is_watching = !(self.watch.is_empty() && self.events.is_empty());
        let plan = self.export.as_ref().and_then(|path| faults.keep(Plan::new(path, is_watching)));
        let picture = self.png.as_ref().and_then(|path| faults.keep(Picture::new(path, &game)));
        let [save, record] = [&self.save, &self.record].map(|path| faults.keep(OutFile::new(path.as_ref()?)));
        // Only now has every input been read.
        let outputs =
            [("--export", &self.export), ("--png", &self.png), ("--save", &self.save), ("--record", &self.record)];
        faults.keep(outputs::check_apart(&outputs, self.load.as_deref(), &out.inputs));
        self.load.iter().for_each(|path| out.inputs.note(path));
        faults.keep(out.check_is_no_input());
        faults.or(())?;
        let export = plan.map(|plan| plan.begin(&game, &watch)).transpose()?;
        let recorder = record.map(|place| Recorder::start(place, &mut game)).transpose()?;
        Ok(Session { game, script, watch, expected, export, picture, save, recorder })
    }
}

/// A game, with what drives it and what looks on.
struct Session {
    game: Game,
    script: Script,
    watch: Watch,
    expected: Expectations,
    export: Option<Export>,
    picture: Option<Picture>,
    save: Option<OutFile>,
    recorder: Option<Recorder>,
}

impl Session {
    fn play(mut self, ticks: u64, printer: &mut Printer) -> Result<Ending, Failure> {
        let mut meter = Meter::default();
        let mut progress = Progress::new(ticks, self.script.has_calls() || self.watch.prints());
        for done in 0..ticks {
            self.script.apply(&mut self.game, printer)?;
            let now = meter.step(&mut self.game);
            self.watch.print(&self.game, printer)?;
            self.expected.note(&self.game);
            self.note_step()?;
            if progress.beat(done + 1, now) {
                printer.out.flush()?;
            }
            // With no reader, the exit status is still an answer.
            if printer.out.is_closed() && !self.writes_files() && self.expected.are_met() {
                return Ok(self.script.ending());
            }
        }
        drop(progress);
        // A run that loads the save applies the lines of its tick, so they must not be in it.
        self.save.map_or(Ok(()), |place| place.write(&self.game.save().to_bytes()))?;
        self.script.apply(&mut self.game, printer)?;
        self.recorder.map_or(Ok(()), |recorder| recorder.stop(&mut self.game))?;
        self.export.map_or(Ok(()), Export::finish)?;
        self.script.warn_of_leftovers(&self.game);
        printer.print(&Line::Summary(meter.summary(&self.game, &self.expected)))?;
        printer.out.flush()?;
        self.picture.map_or(Ok(()), |picture| picture.write(&mut self.game))?;
        self.expected.report(ticks, self.script.ticks_left(&self.game));
        let ending = self.script.ending();
        Ok(if self.expected.are_met() { ending } else { Ending::Failed })
    }

    /// Shows the step just made to the files that follow the run.
    fn note_step(&mut self) -> Result<(), Failure> {
        if let Some(export) = &mut self.export {
            export.record(&self.game, &self.watch)?;
        }
        if let Some(picture) = &mut self.picture {
            picture.record(&self.game);
        }
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.keep_up(&mut self.game))
    }

    fn writes_files(&self) -> bool {
        self.export.is_some() || self.picture.is_some() || self.save.is_some() || self.recorder.is_some()
    }
}

//! The `lockstride` command line, as a library, so that it can run games that have kits of your own.
//!
//! ```no_run
//! # use lockstride::physics::TilesKit as MyKit;
//! fn main() -> std::process::ExitCode {
//!     lockstride_cli::main(&lockstride::loader().kit(MyKit))
//! }
//! ```

// Each command is a module with its arguments and an `execute`.
mod census;
mod check;
mod console;
mod diff;
mod failure;
mod game_files;
mod inspect;
mod out_file;
mod picture;
mod replay;
mod run;
mod schema;
mod words;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use lockstride::Loader;

use console::Stdout;
use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  lockstride check cave.game.json
  lockstride run cave.game.json --ticks 600 --png paths.png
  lockstride inspect cave.tmx
  lockstride schema --emit json-schema > game.schema.json

Exit status: 0 when done, 1 if `replay` or `diff` finds a difference, 2 for bad input or usage.";

/// Moves things through game levels, to the same bits on every run, thread count and CPU.
#[derive(Parser)]
#[command(name = "lockstride", version, after_help = EXAMPLES, max_term_width = 120)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Check(check::Check),
    Inspect(inspect::Inspect),
    Schema(schema::Schema),
    Replay(replay::Verify),
    Diff(diff::Diff),
}

/// How a command that did its job ended. The number is the exit status.
enum Ending {
    Done = 0,
    Different = 1,
}

impl Command {
    fn execute(self, loader: &Loader, out: &mut Stdout) -> Result<Ending, Failure> {
        match self {
            Self::Run(run) => run.execute(loader, out)?,
            Self::Check(check) => check.execute(loader, out)?,
            Self::Inspect(inspect) => inspect.execute(out)?,
            Self::Schema(schema) => schema.execute(loader, out)?,
            Self::Replay(verify) => return verify.execute(loader, out),
            Self::Diff(diff) => return diff.execute(loader, out),
        }
        Ok(Ending::Done)
    }
}

/// Runs the command that the process was given, on the games of a loader.
pub fn main(loader: &Loader) -> ExitCode {
    let command = Cli::parse().command;
    let mut out = Stdout::new();
    let done = command.execute(loader, &mut out);
    // What was printed before a failure still counts.
    let flushed = out.flush();
    match done.and_then(|ending| flushed.map(|()| ending)) {
        Ok(ending) => ExitCode::from(ending as u8),
        Err(failure) => failure.report(),
    }
}

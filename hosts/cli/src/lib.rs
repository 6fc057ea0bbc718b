//! The `lockstride` command line, as a library, so that it can run games that have kits of your own.
//!
//! ```no_run
//! # use lockstride::physics::TilesKit as MyKit;
//! fn main() -> std::process::ExitCode {
//!     lockstride_cli::main(&lockstride::loader().kit(MyKit))
//! }
//! ```

// Each command is a module with its arguments and an `execute`.
mod check;
mod console;
mod diff;
mod ending;
mod failure;
mod game_files;
mod inputs;
mod inspect;
mod out_file;
mod outputs;
mod picture;
mod replay;
mod run;
mod schema;
mod search;
mod values;
mod words;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use lockstride::Loader;
use lockstride_host_support::files::confined;
use lockstride_host_support::terminal::{is_unprintable, printable};

use console::Stdout;
use ending::Ending;
use failure::Failure;
use inputs::Inputs;

const EXAMPLES: &str = "\
Examples:
  lockstride check cave.game.json
  lockstride run cave.game.json --ticks 600 --png paths.png
  lockstride solve cave.game.json --out route.jsonl
  lockstride reach cave.game.json --png reach.png
  lockstride inspect cave.tmx
  lockstride schema --emit json-schema > game.schema.json

Exit status:
  0  Done
  1  A script's call or an --expect fails, a level is not solved or fails --strict, or a replay differs
  2  Bad input or usage";

/// Moves things through game levels, to the same bits on every run, thread count and CPU.
#[derive(Parser)]
#[command(name = "lockstride", version, after_help = EXAMPLES, max_term_width = 120)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Read no game, mod, script or level file that lies outside this folder
    #[arg(long, value_name = "FOLDER", global = true)]
    confine: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Check(check::Check),
    Solve(search::Solve),
    Reach(search::Reach),
    Inspect(inspect::Inspect),
    Schema(schema::Schema),
    Replay(replay::Verify),
    Diff(diff::Diff),
}

impl Command {
    fn execute(self, loader: &Loader, out: &mut Stdout) -> Result<Ending, Failure> {
        match self {
            Self::Run(run) => return run.execute(loader, out),
            Self::Check(check) => check.execute(loader, out)?,
            Self::Solve(solve) => return solve.execute(loader, out),
            Self::Reach(reach) => return reach.execute(loader, out),
            Self::Inspect(inspect) => inspect.execute(loader, out)?,
            Self::Schema(schema) => schema.execute(loader, out)?,
            Self::Replay(verify) => return verify.execute(loader, out),
            Self::Diff(diff) => return diff.execute(loader, out),
        }
        Ok(Ending::Done)
    }
}

/// Runs the command that the process was given, on the games of a loader.
pub fn main(loader: &Loader) -> ExitCode {
    let Cli { command, confine } = parse_arguments();
    let inputs = Inputs::default();
    let mut out = Stdout::new(inputs.clone());
    let loader = confined(loader.clone(), confine).on_read(move |path, _| inputs.note(path));
    let done = command.execute(&loader, &mut out);
    // What was printed before a failure still counts.
    let flushed = out.flush();
    match done.and_then(|ending| flushed.map(|()| ending)) {
        Ok(Ending::Done) => ExitCode::SUCCESS,
        Ok(Ending::Different | Ending::Failed) => ExitCode::from(1),
        Err(failure) => {
            console::report(&failure.into());
            ExitCode::from(2)
        }
    }
}

/// A usage error repeats the argument as it is, and a glob can make that the name of a stranger's file.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let message = error.to_string();
        if error.use_stderr() && std::env::args_os().any(|given| given.to_string_lossy().contains(is_unprintable)) {
            let _ = message.lines().try_for_each(|line| writeln!(io::stderr(), "{}", printable(line)));
            std::process::exit(error.exit_code());
        }
        error.exit()
    })
}

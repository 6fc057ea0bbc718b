//! The `lockstride` command line. Each command is a module with its arguments and an `execute`.

mod check;
mod console;
mod failure;
mod game_files;
mod inspect;
mod out_file;
mod picture;
mod run;
mod schema;
mod words;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use console::Stdout;
use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  lockstride check cave.game.json
  lockstride run cave.game.json --ticks 600 --png paths.png
  lockstride inspect cave.tmx
  lockstride schema --emit json-schema > game.schema.json

Exit status: 0 when done, 2 for bad input or usage.";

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
}

impl Command {
    fn execute(self, out: &mut Stdout) -> Result<(), Failure> {
        match self {
            Self::Run(run) => run.execute(out),
            Self::Check(check) => check.execute(out),
            Self::Inspect(inspect) => inspect.execute(out),
            Self::Schema(schema) => schema.execute(out),
        }
    }
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let mut out = Stdout::new();
    let done = command.execute(&mut out);
    // What was printed before a failure still counts.
    match done.and(out.flush()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

//! The arguments that both searches take.

use std::path::PathBuf;

use clap::Args;
use lockstride::search::Settings;

use crate::game_files::GameFiles;

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    pub(super) files: GameFiles,

    /// The most memory for the search's states, in MiB, beside what the game takes
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(allow_negative_numbers = true)]
    pub(super) memory: u32,

    /// How many threads to play on, with the same result for any number [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(super) threads: Option<usize>,

    /// Write the way to the goal, if one is found, as a script for `run`
    #[arg(long, value_name = "SCRIPT", help_heading = "Output")]
    pub(super) out: Option<PathBuf>,

    /// Draw the level and what was found in it
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) png: Option<PathBuf>,

    /// Print one line of JSON
    #[arg(long, help_heading = "Output")]
    pub(super) json: bool,
}

impl Options {
    pub(super) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.memory = (self.memory as usize).saturating_mul(1 << 20);
        settings
    }
}

/// Reads `--seconds`.
pub(super) fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|seconds| *seconds > 0.0).ok_or("it must be a number above 0")
}

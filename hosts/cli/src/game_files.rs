//! The arguments that name a game, which several commands share.

use std::path::PathBuf;

use clap::Args;
use lockstride::{Fault, Game, Loader};

use crate::{Failure, console};

#[derive(Args)]
pub(crate) struct GameFiles {
    /// The game file
    pub(crate) game: PathBuf,

    /// Apply a mod; repeat it for more, which apply in the order given
    #[arg(long = "mod", value_name = "FILE")]
    pub(crate) mods: Vec<PathBuf>,
}

impl GameFiles {
    /// Loads the game, and prints its warnings.
    pub(crate) fn load(&self, loader: &Loader) -> Result<Game, Failure> {
        self.load_quietly(loader).inspect(|game| game.warnings().iter().for_each(console::warn))
    }

    pub(crate) fn load_quietly(&self, loader: &Loader) -> Result<Game, Failure> {
        Ok(loader.load_with_mods(&self.game, &self.mods)?)
    }
}

/// Applies `--threads`.
pub(crate) fn set_threads(game: &mut Game, threads: Option<usize>) -> Result<(), Fault> {
    game.set_threads(threads.unwrap_or(0)).map_err(|error| Fault::new(format!("--threads: {error}")))
}

/// The entities of every kind.
pub(crate) fn population(game: &Game) -> u64 {
    game.tables().iter().map(|table| table.len() as u64).sum()
}

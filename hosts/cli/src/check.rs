//! `lockstride check`.

use clap::Args;

use crate::game_files::{GameFiles, population};
use crate::words::count;
use crate::{Failure, Stdout};

/// Report every fault and warning in a game, its mods and its level, without running it
///
/// Faults and warnings go to standard error, one a line. Warnings alone leave the exit status at 0.
#[derive(Args)]
pub(crate) struct Check {
    #[command(flatten)]
    files: GameFiles,
}

impl Check {
    pub(crate) fn execute(self, out: &mut Stdout) -> Result<(), Failure> {
        let game = self.files.load()?;
        let entities = count(population(&game), "entity", "entities");
        let warnings = count(game.warnings().len() as u64, "warning", "warnings");
        out.line(format_args!("{}: no faults, {warnings}, {entities}", self.files.game.display()))
    }
}

//! `lockstride check`.

use clap::Args;
use lockstride::{Loader, Value};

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

    /// List the entries of every registry and the hook rules, with the file that set each value
    #[arg(long)]
    explain: bool,
}

impl Check {
    pub(crate) fn execute(self, loader: &Loader, out: &mut Stdout) -> Result<(), Failure> {
        let game = self.files.load(loader)?;
        if self.explain {
            for registry in game.registries() {
                explain(registry, game.entries(registry)?, out)?;
            }
            explain("hooks", game.rules(), out)?;
        }
        let entities = count(population(&game), "entity", "entities");
        let warnings = count(game.warnings().len() as u64, "warning", "warnings");
        out.line(format_args!("{}: no faults, {warnings}, {entities}", self.files.game.display()))
    }
}

fn explain(list: &str, entries: &[Value], out: &mut Stdout) -> Result<(), Failure> {
    for (index, entry) in entries.iter().enumerate() {
        out.line(format_args!("{list}[{index}] {}", entry.at("id")))?;
        for (key, value) in entry.as_object().unwrap_or_default().iter().filter(|(key, _)| key != "id") {
            out.line(format_args!("  {key} = {}  ({})", value.canonical(), value.file().unwrap_or("built in")))?;
        }
    }
    Ok(())
}

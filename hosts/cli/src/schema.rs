//! `lockstride schema`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use lockstride::{Layout, Loader};
use lockstride_host_support::terminal::printable_json;

use crate::game_files::GameFiles;
use crate::{Failure, Stdout};

/// Print the JSON Schema of game files, or a game's columns as JSON or as code
#[derive(Args)]
pub(crate) struct Schema {
    /// The game file; json-schema is the same for every game, and does not read it
    game: Option<PathBuf>,

    /// Apply a mod; repeat it for more, which apply in the order given
    #[arg(long = "mod", value_name = "FILE", requires = "game")]
    mods: Vec<PathBuf>,

    /// What to print
    #[arg(long, value_name = "FORMAT")]
    emit: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The JSON Schema that editors check game files by
    JsonSchema,
    /// The game's kinds, with their columns and actions
    Json,
    /// A Rust module for each kind, with a typed accessor for each column
    Rust,
    /// A header for C and C++, with a typed function for each column
    C,
    /// A C# class for each kind, with a typed accessor for each column
    Csharp,
    /// A TypeScript module, with a typed function for each column
    Ts,
}

impl Schema {
    pub(crate) fn execute(self, loader: &Loader, out: &mut Stdout) -> Result<(), Failure> {
        out.document(&match self.emit {
            Format::JsonSchema => printable_json(format!("{:#}", loader.json_schema())),
            Format::Json => printable_json(serde_json::to_string_pretty(&self.layout(loader)?).map_err(Failure::new)?),
            Format::Rust => self.layout(loader)?.to_rust(),
            Format::C => self.layout(loader)?.to_c(),
            Format::Csharp => self.layout(loader)?.to_csharp(),
            Format::Ts => self.layout(loader)?.to_typescript(),
        })
    }

    fn layout(self, loader: &Loader) -> Result<Layout, Failure> {
        let needed =
            || Failure::new("columns belong to a game; name its file, as in `lockstride schema GAME --emit json`");
        Ok(GameFiles { game: self.game.ok_or_else(needed)?, mods: self.mods }.load(loader)?.layout())
    }
}

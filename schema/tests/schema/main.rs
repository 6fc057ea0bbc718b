//! The schema crate, through its public API.

mod codegen;
mod columns;
mod game_files;
mod mods;
mod reading;
mod scripts;
mod text;
mod values;

use lockstride_schema::{Faults, GameFile, Source, Value};
use proptest::test_runner::{Config, RngSeed};

fn source(name: &str, text: &str) -> Source {
    Source::new(name, text).unwrap()
}

fn json(text: &str) -> Value {
    text.parse().unwrap()
}

fn lines(faults: &Faults) -> Vec<String> {
    faults.as_slice().iter().map(ToString::to_string).collect()
}

/// Reads `game.json` with the mods `mod1.json`, `mod2.json` and so on.
fn read(game: &str, mods: &[&str]) -> Result<GameFile, Vec<String>> {
    let mods: Vec<_> = mods.iter().zip(1..).map(|(text, n)| source(&format!("mod{n}.json"), text)).collect();
    let mut faults = Faults::default();
    let file = GameFile::read(&source("game.json", game), &mods, &mut faults);
    faults.or(file).map(|file| file.expect("an unreadable game has a fault")).map_err(|faults| lines(&faults))
}

/// The same cases on every run.
fn seeded() -> Config {
    Config { cases: 256, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

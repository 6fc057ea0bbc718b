//! The engine, through its public API.

mod driver;
mod entities;
mod entity_map;
mod events;
mod hooks;
mod indexes;
mod input;
mod lazy;
mod loading;
mod math;
mod parallel;
mod random;
mod registries;
mod rollback;
mod schedule;
mod services;
mod snapshots;
mod toy;
mod writes;

use std::fmt::Debug;

use lockstride_engine::{Error, Faults, Game, Kit, Loader, Setup, Source, Value};
use proptest::test_runner::{Config, RngSeed};

/// A kit made of a closure: its id, its needs and its setup.
struct Inline<F>(&'static str, &'static [&'static str], F);

impl<F: Fn(&mut Setup) + Send + Sync + 'static> Kit for Inline<F> {
    fn id(&self) -> &str {
        self.0
    }

    fn needs(&self) -> &[&str] {
        self.1
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        self.2(setup);
        Ok(())
    }
}

/// Loads `game.json`, which has these keys beside `kits`, and its mods. The kits are `toy` and then `extra`.
fn try_load(keys: &str, mods: &[&str], extra: impl Fn(&mut Setup) + Send + Sync + 'static) -> Result<Game, Error> {
    let game = Source::new("game.json", format!("{{\"kits\": [{{\"id\": \"extra\"}}],\n{keys}}}"))?;
    let mods: Vec<_> = mods.iter().map(|text| Source::new("mod.json", text).unwrap()).collect();
    Loader::new().kit(toy::Toy).kit(Inline("extra", &["toy"], extra)).load_sources(&game, &mods)
}

fn load(keys: &str) -> Game {
    load_with(keys, |_| {})
}

fn load_with(keys: &str, extra: impl Fn(&mut Setup) + Send + Sync + 'static) -> Game {
    try_load(keys, &[], extra).unwrap()
}

/// The `entities` of a game with a ball named `player` and so many more.
fn balls(more: usize) -> String {
    format!(r#""entities": [{{"kind": "ball", "name": "player"}}, {{"kind": "ball", "count": {more}}}]"#)
}

fn json(text: &str) -> Value {
    text.parse().unwrap()
}

fn error(result: Result<impl Debug, Error>) -> String {
    result.unwrap_err().to_string()
}

/// The error of a call that must fail and leave the game as it was.
fn refused<T: Debug>(game: &mut Game, call: impl FnOnce(&mut Game) -> Result<T, Error>) -> String {
    let before = (game.hash(), game.epoch());
    let error = error(call(game));
    assert_eq!((game.hash(), game.epoch()), before, "a failed call changed the game: {error}");
    error
}

/// Steps once, and gives the hashes of the state and of that step's events.
fn step(game: &mut Game) -> (u64, u64) {
    game.step();
    (game.hash(), game.hash_events(0))
}

/// The same cases on every run.
fn seeded() -> Config {
    Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

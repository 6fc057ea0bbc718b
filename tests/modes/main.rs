//! Movement modes, zones, the hook and `character.control`, through the public API.

mod control;
mod hooks;
mod kits;
mod leaving;
mod limits;
mod loading;
mod other_bodies;
mod play;
mod registering;
mod restores;
mod settings;
mod triggers;
mod water;
mod zones;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

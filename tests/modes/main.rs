//! Movement modes, zones, the hook and `character.control`, through the public API.

mod control;
mod costs;
mod falls;
mod hooks;
mod jumps;
mod kits;
mod layers;
mod leaving;
mod limits;
mod loading;
mod materials;
mod other_bodies;
mod play;
mod registering;
mod restores;
mod settings;
mod timers;
mod triggers;
mod water;
mod zones;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

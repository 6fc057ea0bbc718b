//! The traversal and flight kits, through the public API.

mod air;
mod climb;
mod costs;
mod course;
mod endings;
mod grapple;
mod grind;
mod layers;
mod ledge;
mod loading;
mod one_system;
mod parkour;
#[path = "../modes/play.rs"]
#[expect(dead_code, reason = "the tests of modes use the rest")]
mod play;
mod random_play;
mod soak;
mod solids;
mod stairs;
mod swim;
mod voyage;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

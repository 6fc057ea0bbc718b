//! Sessions with no network: sync tests, and peers and spectators on a line that is a queue.

mod datagrams;
mod delay;
mod leaving;
mod line;
mod party;
mod peers;
mod sync;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..Config::default() }
}

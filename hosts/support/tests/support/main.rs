//! What the hosts share, with Rust standing in for their languages.

mod lookups;
#[cfg(feature = "search")]
mod search;
mod sources;
mod taps;

use lockstride::Game;

fn story() -> Game {
    lockstride::loader().load("../story/game.json").unwrap()
}

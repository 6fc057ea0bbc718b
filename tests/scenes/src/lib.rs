//! The scenes that the tests and the benchmarks share, and checkers for them.

pub mod action;
pub mod athletes;
pub mod character;
pub mod checker;
pub mod crowds;
pub mod examples;
pub mod files;
pub mod modes;
pub mod outlines;
pub mod pillars;
pub mod platformer;
pub mod shapes;
pub mod soak;
pub mod stage;
pub mod vector;

pub use libm;
use lockstride::Game;
pub use serde_json::{Value as Json, json};

/// Loads a scene, to run on one thread.
///
/// # Panics
/// If the scene has a fault.
pub fn load(scene: &Json) -> Game {
    let mut game = lockstride::loader().load_str(&scene.to_string()).unwrap_or_else(|error| panic!("{error}"));
    game.set_threads(1).expect("one thread needs no pool");
    game
}

/// The scene with the kit `sensors`.
///
/// # Panics
/// If it lists no kits.
pub fn sensing(mut scene: Json, config: Json) -> Json {
    scene["kits"].as_array_mut().expect("a scene has kits").push(json!({ "id": "sensors", "config": config }));
    scene
}

/// Steps a game so many times.
pub fn run(game: &mut Game, ticks: usize) {
    (0..ticks).for_each(|_| game.step());
}

/// The path of a file in the repository's `examples` folder.
pub fn example(name: &str) -> String {
    format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR"))
}

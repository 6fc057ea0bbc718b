//! Crowds of characters on 3D levels.

use lockstride::modes::character::KIND;
use lockstride::{Game, Input};

use crate::stage::Stage;
use crate::vector::Vector;
use crate::{Json, json};

/// A default character's walking speed, in m/s.
pub const SPEED: f64 = 4.0;

/// Wandering characters, scattered over the level.
pub fn bots(count: usize) -> Json {
    json!({ "kind": "character", "count": count, "position": "scatter", "bot": "wander" })
}

/// A game of wanderers on a stage, to run on one thread.
///
/// # Panics
/// If the stage is refused, or has no place to stand.
pub fn crowd(stage: &Stage, count: usize) -> Game {
    staged(stage, &json!({ "seed": 7, "kits": [{ "id": "character.third_person" }], "entities": [bots(count)] }))
}

/// The same, with characters that have no bot and get no input.
///
/// # Panics
/// If the stage is refused, or has no place to stand.
pub fn resting(stage: &Stage, count: usize) -> Game {
    let idlers = json!({ "kind": "character", "count": count, "position": "scatter" });
    staged(stage, &json!({ "seed": 7, "kits": [{ "id": "character.third_person" }], "entities": [idlers] }))
}

/// A game with a stage for its level, to run on one thread.
///
/// # Panics
/// If it has a fault.
pub fn staged(stage: &Stage, scene: &Json) -> Game {
    let loaded = lockstride::loader().provide(stage.mesh.clone()).load_str(&scene.to_string());
    let mut game = loaded.unwrap_or_else(|error| panic!("{}: {error}", stage.name));
    game.set_threads(1).expect("one thread needs no pool");
    game
}

/// What a character's input asks for.
#[derive(Clone, Copy, Debug)]
pub struct Controls {
    /// The horizontal velocity, in the level's axes.
    pub velocity: Vector,
    /// Whether the jump button is down.
    pub jump: bool,
}

/// The controls of every character in the last step, in row order.
pub fn controls(game: &Game) -> Vec<Controls> {
    let actions = ["move_x", "move_y", "look_yaw", "jump"].map(|name| game[KIND].action(name).expect("it is standard"));
    let read = |input: Input| {
        let [x, y, yaw, jump] = actions.map(|action| f64::from(input.get(action)));
        Controls { velocity: Vector::from([x, 0.0, -y]).turned([0.0, yaw, 0.0]) * SPEED, jump: jump != 0.0 }
    };
    game[KIND].entities().iter().map(|body| read(game.input(*body).expect("it lives"))).collect()
}

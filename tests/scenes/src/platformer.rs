//! 2D scenes.

use crate::{Json, example, json};

/// Wandering bodies on the 256 x 64 level of the crowd example.
pub fn crowd(count: usize) -> Json {
    json!({
        "seed": 7,
        "kits": [{ "id": "physics.platformer" }],
        "level": { "file": example("galleries.tmx"), "solid": ["Ground"] },
        "entities": [bots(count)],
    })
}

/// Wandering bodies, scattered over the level.
pub fn bots(count: usize) -> Json {
    json!({ "kind": "platformer", "count": count, "position": "scatter", "bot": "wander" })
}

/// A game on a level of glyphs, each of which `glyph` gives for its column and row.
pub fn drawn([width, height]: [usize; 2], mut glyph: impl FnMut(usize, usize) -> char, entities: &[Json]) -> Json {
    let rows: Vec<String> = (0..height).map(|y| (0..width).map(|x| glyph(x, y)).collect()).collect();
    json!({ "kits": [{ "id": "physics.platformer" }], "level": { "rows": rows }, "entities": entities })
}

/// A room of 24 x 20 tiles with a floor in row 19, and more solid tiles where `is_solid` says.
pub fn room(is_solid: impl Fn(usize, usize) -> bool, entities: &[Json]) -> Json {
    drawn([24, 20], |x, y| if y == 19 || is_solid(x, y) { '#' } else { '.' }, entities)
}

/// The body named `player`, at rest.
pub fn player(position: [f64; 2]) -> Json {
    thrown(position, [0.0; 2])
}

/// The body named `player`, on the move.
pub fn thrown(position: [f64; 2], velocity: [f64; 2]) -> Json {
    json!({ "name": "player", "kind": "platformer", "position": position, "velocity": velocity })
}

/// A mover that is at `at(tick)` for so many ticks.
pub fn mover(size: [f64; 2], ticks: u32, at: impl Fn(f64) -> [f64; 2]) -> Json {
    json!({ "kind": "mover", "size": size, "path": (0..ticks).map(|tick| at(tick.into())).collect::<Vec<_>>() })
}

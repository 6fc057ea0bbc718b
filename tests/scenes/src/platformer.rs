//! 2D scenes.

use lockstride::levels::Tile;
use lockstride::physics::TileGrid;

use crate::{Json, example, json, load};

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

/// The crowd, among movers of every sort that swing to and fro all over the level for so many ticks.
pub fn traffic(bodies: usize, movers: u32, ticks: u32) -> Json {
    let mut scene = crowd(bodies);
    let entities = scene["entities"].as_array_mut().expect("a crowd has entities");
    entities.extend((0..movers).map(|n| {
        let [x, y] = [(n * 7919 % 2500), (n * 6271 % 560)].map(|tenths| f64::from(tenths) / 10.0);
        let swing = |tick: f64| ((tick + f64::from(n * 37)) % 160.0 - 80.0).abs() / 20.0;
        let at = |tick: f64| if n % 2 == 0 { [x + swing(tick), y] } else { [x, y + swing(tick)] };
        let mut mover = mover(if n % 3 == 0 { [0.7, 0.9] } else { [2.0, 0.5] }, ticks, at);
        mover["pushes"] = json!(n % 3 == 1);
        mover["oneWay"] = json!(n % 3 == 2);
        mover
    }));
    scene
}

/// The scene with the `swept` solver.
pub fn swept(mut scene: Json) -> Json {
    scene["kits"][0]["config"]["solver"] = json!("swept");
    scene
}

/// The crowd, with mounds that make slopes of a quarter of all the ground, on ledges too.
///
/// # Panics
/// If the example's level has a fault.
pub fn hilly(count: usize) -> Json {
    let game = load(&crowd(0));
    let grid = game.resource::<TileGrid>();
    let [width, height] = grid.size().map(|side| side as i32);
    let glyph = |x, y| if grid.tile(x, y) == Tile::Solid { '#' } else { '.' };
    let mut rows: Vec<Vec<char>> = (0..height).map(|y| (0..width).map(|x| glyph(x, y)).collect()).collect();
    let is_ground = |x, y| [y - 1, y, y + 1].map(|y| glyph(x, y)) == ['.', '.', '#'];
    let mut ground = 0;
    let mut slopes = 0;
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).filter(|(x, y)| is_ground(*x, *y)) {
        ground += 1;
        let mound: &[char] = if slopes % 6 == 0 { &['/', '#', '#', '\\'] } else { &['/', '\\'] };
        let row = &mut rows[y as usize][x as usize..];
        if 4 * slopes < ground && row[0] == '.' && (x..x + mound.len() as i32).all(|x| is_ground(x, y)) {
            row[..mound.len()].copy_from_slice(mound);
            slopes += 2;
        }
    }
    let mut scene = crowd(count);
    scene["level"] = json!({ "rows": rows.iter().map(String::from_iter).collect::<Vec<_>>() });
    scene
}

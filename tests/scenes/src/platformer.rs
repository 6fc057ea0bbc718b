//! 2D scenes.

use lockstride::levels::Tile;
use lockstride::physics::TileGrid;
use lockstride::{Entity, Name, Random};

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
    let flat = galleries();
    let [width, height] = [flat[0].len() as i32, flat.len() as i32];
    let glyph = |x: i32, y: i32| flat.get(y as usize).map_or('.', |row| *row.get(x as usize).unwrap_or(&'#'));
    let mut rows = flat.clone();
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
    crowd_on(&rows, count)
}

/// The crowd on another level of glyphs.
pub(crate) fn crowd_on(rows: &[Vec<char>], count: usize) -> Json {
    let mut scene = crowd(count);
    scene["level"] = json!({ "rows": rows.iter().map(String::from_iter).collect::<Vec<_>>() });
    scene
}

/// The crowd in 25 modes, among 100 zones and on four materials. Half of them start in ten of the modes.
///
/// The zones are 3 to 9 tiles wide and high, and cover about a fifth of the level. Half of the ground has a material.
pub fn mixed(count: usize) -> Json {
    let glyph = |x: usize, y: usize| match (x / 6 + y) % 32 {
        0 => 'S',
        stretch => ['#', '~', '#', 'm', '#', '>'][stretch % 6],
    };
    let row = |(y, row): (usize, &Vec<char>)| {
        String::from_iter(row.iter().enumerate().map(|(x, it)| if *it == '#' { glyph(x, y) } else { *it }))
    };
    let solid = |material: &str| json!({ "tile": "solid", "material": material });
    let legend = json!({ "~": solid("ice"), "m": solid("mud"), ">": solid("belt"), "S": solid("spring") });
    let materials = json!([
        { "id": "ice", "friction": 0.1 }, { "id": "mud", "speed": 0.5 },
        { "id": "belt", "conveyor": [2, 0] }, { "id": "spring", "launch": 18 },
    ]);
    let group = |index: usize| {
        let mut group = bots(count / 20);
        group["mode"] = format!("mode{}", 2 * index + 1).into();
        group
    };
    let on = json!({ "enabled": true });
    json!({
        "seed": 7,
        "kits": [{ "id": "physics.platformer", "config": { "modes": { "swim": on, "glide": on, "space": on } } }],
        "level": { "rows": Vec::from_iter(galleries().iter().enumerate().map(row)), "legend": legend },
        "data": {
            "materials": materials,
            "movementModes": Vec::from_iter((0..20).map(mode)),
            "zones": Vec::from_iter((0..100).map(zone)),
        },
        "entities": Vec::from_iter((0..10).map(group).chain([bots(count - count / 20 * 10)])),
    })
}

/// Every other one follows a volume, and the rest nothing.
fn mode(index: usize) -> Json {
    let volume = Vec::from_iter(index.is_multiple_of(2).then(|| format!("volume:field{index}")));
    json!({
        "id": format!("mode{index}"), "speed": 6 + index % 5, "gravity": 0.8 + (index % 7) as f64 / 10.0,
        "accel": 40 + index, "drag": 1 + index % 11, "enter": volume, "exit": volume,
    })
}

fn zone(index: usize) -> Json {
    let dice = Random::new(7, index as u64, Name::new("zones"));
    let [x, y, width, height] = [0, 1, 2, 3].map(|die| dice.fork(die).unit(Entity::NONE));
    let tag = match index % 10 {
        0 | 1 => "water".to_owned(),
        2 => "space".to_owned(),
        3..=6 => format!("field{}", index / 10 * 2),
        _ => "indoors".to_owned(),
    };
    json!({
        "id": format!("zone{index}"), "shape": if index.is_multiple_of(3) { "sphere" } else { "box" },
        "center": [256.0 * x, 64.0 * y], "tags": [tag],
        "size": [3.0 + 6.0 * width, 3.0 + 6.0 * height], "radius": 1.5 + 3.0 * width,
    })
}

/// The glyphs of the crowd's level, row by row.
pub(crate) fn galleries() -> Vec<Vec<char>> {
    let game = load(&crowd(0));
    let grid = game.resource::<TileGrid>();
    let [width, height] = grid.size().map(|side| side as i32);
    let glyph = |x, y| if grid.tile(x, y) == Tile::Solid { '#' } else { '.' };
    (0..height).map(|y| (0..width).map(|x| glyph(x, y)).collect()).collect()
}

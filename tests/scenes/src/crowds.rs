//! The 2D crowd among what real levels have: ledges, spikes, goals, ladders and planks, and bodies of several sorts.

use lockstride::physics::platformer::{BOT, KIND};
use lockstride::{Entity, Game, Name, Random};

use crate::platformer::{bots, crowd, crowd_on, galleries};
use crate::{Json, json};

/// The crowd on a level with ledges on every fourth row, 3 to 6 tiles long and over a third of its width.
pub fn ledges(count: usize) -> Json {
    let mut rows = vec![vec!['.'; 256]; 64];
    for (y, row) in rows.iter_mut().enumerate().skip(3).step_by(4) {
        let mut x = roll(y, 9);
        while x < row.len() {
            let length = 3 + roll(256 * y + x, 4);
            row.iter_mut().skip(x).take(length).for_each(|cell| *cell = '#');
            x += length + 6 + roll(256 * y + x + 1, 7);
        }
    }
    rows[63].fill('#');
    crowd_on(&rows, count)
}

/// The crowd, with a spike on every eighth cell of ground.
pub fn spiked(count: usize) -> Json {
    crowd_on(&carpeted(|x| if x % 8 == 0 { '^' } else { '.' }), count)
}

/// Nine in ten stand still and the rest wander, on ground that is all goals and hazards.
pub fn parked(count: usize) -> Json {
    let mut scene = crowd_on(&carpeted(|x| if x < 128 { 'X' } else { '^' }), count);
    let idlers = json!({ "kind": "platformer", "count": count - count / 10, "position": "scatter" });
    scene["entities"] = json!([idlers, bots(count / 10)]);
    scene
}

/// The crowd in four profiles, which differ in size, speed and weight and follow each other at random.
pub fn motley(count: usize) -> Json {
    let mut scene = crowd(count);
    scene["data"]["platformerProfiles"] = json!([
        { "id": "imp", "size": [0.4, 0.5], "runSpeed": 11, "jumpSpeed": 13, "coyote": 0.15 },
        { "id": "ogre", "size": [1.2, 1.8], "runSpeed": 5, "runAccel": 40, "gravity": 60, "jumpSpeed": 18 },
        { "id": "wisp", "size": [0.6, 0.6], "gravity": 30, "maxFall": 14, "airAccel": 80, "jumpBuffer": 0.2 },
    ]);
    let body = |row: usize| {
        let mut body = bots(1);
        body["profile"] = ["default", "imp", "ogre", "wisp"][roll(row, 4)].into();
        body
    };
    scene["entities"] = (0..count).map(body).collect();
    scene
}

/// The crowd where half of the ledges are planks, and every 16th column is a ladder wherever it is not solid. A fifth of
/// the bodies are no bots and start on those. See [`hold_up_or_down`].
pub fn scaffolded(count: usize) -> Json {
    let mut rows = galleries();
    let mut rungs = Vec::new();
    for (x, y) in (1..rows.len() - 4).flat_map(|y| (0..256).map(move |x| (x, y))) {
        if rows[y][x] == '#' && rows[y + 1][x] == '.' && x / 32 % 2 == 0 {
            rows[y][x] = '-';
        }
        if rows[y][x] != '#' && x % 16 == 8 {
            rows[y][x] = 'H';
            rungs.push([x as f64 + 0.15, y as f64]);
        }
    }
    let climber = |index: usize| json!({ "kind": "platformer", "position": rungs[roll(index, rungs.len())] });
    let mut scene = crowd_on(&rows, count);
    scene["entities"] = (0..count / 5).map(climber).chain([bots(count - count / 5)]).collect();
    scene
}

/// Picks anew who holds `move_up` and who `move_down`: every body that is no bot holds one, and half of the bots do.
///
/// # Panics
/// If the game has no platformers.
pub fn hold_up_or_down(game: &mut Game) {
    let random = game.random(Name::new("up or down"));
    for (body, bot) in game[KIND].entities().to_vec().into_iter().zip(game[KIND][BOT].to_vec()) {
        let way = random.bits(body) % if bot == 0 { 2 } else { 4 };
        for (action, is_held) in [("move_up", way == 0), ("move_down", way == 1)] {
            game.set_action(body, action, f32::from(is_held)).expect("a platformer has it");
        }
    }
}

/// The crowd's level, with a glyph for its column in each cell that lies on the ground.
fn carpeted(glyph: impl Fn(usize) -> char) -> Vec<Vec<char>> {
    let mut rows = galleries();
    for (x, y) in (1..rows.len()).flat_map(|y| (0..256).map(move |x| (x, y))) {
        if rows[y][x] == '#' && rows[y - 1][x] == '.' {
            rows[y - 1][x] = glyph(x);
        }
    }
    rows
}

/// A number below `sides`, which is the same for each `index`.
fn roll(index: usize, sides: usize) -> usize {
    Random::new(7, index as u64, Name::new("crowds")).bits(Entity::NONE) as usize % sides
}

use lockstride::sensors::{HITS, RAYS, WINDOW};
use lockstride::{Game, Value};
pub(crate) use lockstride_scenes::sensing;
use lockstride_scenes::{Json, json, load};

/// The glyph of each code.
pub(crate) const GLYPHS: [char; 9] = ['.', '#', '-', 'H', '^', 'X', '/', 'M', 'B'];

pub(crate) fn with(mut scene: Json, entity: Json) -> Json {
    scene["entities"].as_array_mut().unwrap().push(entity);
    scene
}

/// A 2D game whose `player`, of 0.7 x 0.9, has its centre at a point.
pub(crate) fn side(rows: &[&str], [x, y]: [f64; 2], config: Json) -> Json {
    let player = json!({ "name": "player", "kind": "platformer", "position": [x - 0.35, y - 0.45] });
    sensing(
        json!({ "kits": [{ "id": "physics.platformer" }], "level": { "rows": rows }, "entities": [player] }),
        config,
    )
}

/// A 3D game whose `player`, of 1.8 m, stands at the origin of a floor, with walls 2 m off in +x and 4 m off in -z.
pub(crate) fn corner(config: Json) -> Json {
    let boxes = json!([
        { "min": [-20, -1, -20], "max": [20, 0, 20] },
        { "min": [2, 0, -9], "max": [3, 3, 9] },
        { "min": [-9, 0, -5], "max": [9, 3, -4] },
    ]);
    let player = json!({ "name": "player", "kind": "character", "position": [0, 0, 0] });
    let kits = json!([{ "id": "character.third_person" }]);
    sensing(json!({ "kits": kits, "level": { "boxes": boxes }, "entities": [player] }), config)
}

pub(crate) fn call(game: &mut Game, service: &str, args: Json) {
    game.call(service, None, Value::of(&args).as_list().unwrap()).unwrap();
}

pub(crate) fn refresh(game: &mut Game) {
    call(game, "sensors.refresh", json!([]));
}

/// The numbers of the player's row of a column.
fn numbers(game: &Game, column: &str) -> Vec<f64> {
    let (table, row) = game.locate(game.find("player").unwrap()).unwrap();
    let mut numbers = vec![0.0; table.bytes(column).unwrap().0.width];
    table.read_numbers(column, row..row + 1, &mut numbers);
    numbers
}

fn glyphs(game: &Game, column: &str) -> String {
    numbers(game, column).into_iter().map(|code| GLYPHS[code as usize]).collect()
}

/// The player's, in rows of a width.
pub(crate) fn window(game: &Game, width: usize) -> Vec<String> {
    let glyphs = Vec::from_iter(glyphs(game, WINDOW).chars());
    glyphs.chunks(width).map(String::from_iter).collect()
}

/// The player's distances, to 2 mm, and a glyph for each thing that is met.
#[track_caller]
pub(crate) fn assert_rays(game: &Game, distances: &[f64], hits: &str) {
    let found = numbers(game, RAYS);
    let are_near = found.len() == distances.len() && found.iter().zip(distances).all(|(a, b)| (a - b).abs() < 2e-3);
    assert!(are_near, "{found:?}, not {distances:?}");
    assert_eq!(glyphs(game, HITS), hits);
}

/// The `config` of four rays that tell their hits, with some more keys.
pub(crate) fn four(range: f64, mut more: Json) -> Json {
    more["count"] = json!(4);
    more["range"] = json!(range);
    more["hits"] = json!(true);
    json!({ "rays": more })
}

/// The game after some steps.
pub(crate) fn played(scene: &Json, ticks: usize) -> Game {
    let mut game = load(scene);
    lockstride_scenes::run(&mut game, ticks);
    game
}

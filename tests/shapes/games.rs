//! The levels of real games, and our own example.

use lockstride::Game;
use lockstride::levels::{Tile, Trapezoid};
use lockstride::physics::TileGrid;
use lockstride::physics::platformer::{FLAGS, GROUNDED, IN_GOAL, KIND, POSITION};
use lockstride_scenes::outlines::Outline;
use lockstride_scenes::platformer::{bots, player};
use lockstride_scenes::{Json, example, json, load, run};

use crate::support::call;

fn public(file: &str, layer: &str) -> Json {
    json!({ "file": format!("{}/../shared/games/{file}", env!("CARGO_MANIFEST_DIR")), "solid": [layer] })
}

fn leap() -> Json {
    let mut level = public("leap/map_everything.tmx", "Ground");
    level["shapes"] = json!([{ "class": "Slope", "top": ["LeftTop", "RightTop"] }]);
    level
}

fn game(level: Json, entity: Json) -> Game {
    load(&json!({ "kits": [{ "id": "physics.platformer" }], "level": level, "entities": [entity] }))
}

/// The corner of a player who has come down and then run right, and whether it has kept to the ground since.
fn run_right(mut game: Game, ticks: usize) -> ([f64; 2], bool) {
    let player = game.find("player").unwrap();
    run(&mut game, 30);
    game.set_action(player, "move_x", 1.0).unwrap();
    let steps = (0..ticks).map(|_| (game.step(), game.get(player, FLAGS).unwrap()));
    let flags = steps.fold(GROUNDED, |all, (_, flags)| all & flags);
    (game.get(player, POSITION).unwrap(), flags != 0)
}

#[test]
fn the_example_is_walked_over_its_dunes_and_climbed_to_its_goal() {
    let level = || json!({ "file": example("hills.tmx"), "solid": ["Ground", "Rocks"] });
    let ([x, _], is_grounded) = run_right(game(level(), player([27.0, 12.1])), 120);
    assert!(x > 43.0 && is_grounded, "{x}");

    let mut game = game(level(), player([51.0, 13.1]));
    let player = game.find("player").unwrap();
    for (action, ticks) in [("move_x", 70), ("move_up", 80), ("move_x", 40)] {
        game.set_action(player, action, 1.0).unwrap();
        run(&mut game, ticks);
        game.set_action(player, action, 0.0).unwrap();
    }
    assert_ne!(game.get(player, FLAGS).unwrap() & IN_GOAL, 0, "{:?}", game.get(player, POSITION));
}

#[test]
#[ignore = "reads ../shared/games"]
fn the_hills_of_real_games_are_run_up() {
    let ([x, y], _) = run_right(game(leap(), player([33.0, 32.0])), 95);
    assert!(x > 44.0 && (y - 29.1).abs() < 0.01, "leap: {x}, {y}");

    // The map is 47 tiles wide, and its crest is at 46.
    let ([x, y], _) = run_right(game(public("phaser-posts/level.json", "Ground"), player([38.0, 6.0])), 90);
    assert!((x - 46.3).abs() < 1e-9 && y < 2.5, "phaser-posts: {x}, {y}");

    let start = json!({ "name": "player", "kind": "platformer", "position": { "spawn": "Start" } });
    let ([x, y], is_grounded) = run_right(game(public("quilly/map1.tmx", "collision"), start), 210);
    assert!(x > 25.0 && (y + 0.9 - 287.75 / 16.0).abs() < 0.01 && is_grounded, "quilly: {x}, {y}");
}

#[test]
#[ignore = "reads ../shared/games"]
fn the_markings_of_real_games_are_understood() {
    let classes = |level, cells: &[[i32; 2]]| {
        let mut game = game(level, bots(0));
        cells.iter().map(|cell| call(&mut game, "physics.tiles.get", json!([cell]))).collect::<Vec<_>>()
    };
    assert_eq!(classes(leap(), &[[12, 8], [13, 11]]), ["oneWay", "hazard"]);
    let spikes = public("phaser-posts/platformer.json", "Ground");
    assert_eq!(classes(spikes, &[[0, 0], [2, 0], [14, 0]]), ["empty", "solid", "hazard"]);
}

#[test]
#[ignore = "reads ../shared/games"]
fn no_bot_of_a_crowd_gets_into_a_shape_of_a_real_game() {
    let phaser = ["level", "platformer"].map(|name| public(&format!("phaser-posts/{name}.json"), "Ground"));
    for level in [leap(), public("quilly/map1.tmx", "collision")].into_iter().chain(phaser) {
        let mut game = game(level.clone(), bots(1000));
        for _ in 0..600 {
            game.step();
            let grid = game.resource::<TileGrid>();
            assert_eq!(game[KIND][POSITION].iter().find(|corner| is_inside(grid, **corner)), None, "{level}");
        }
    }
}

fn is_inside(grid: &TileGrid, corner: [f64; 2]) -> bool {
    let [left, top] = corner.map(|side| side.floor() as i32);
    [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().any(|[right, down]| {
        let x = left + right;
        let y = top + down;
        let (whole, shapes) = grid.parts(x, y);
        let whole = Trapezoid::whole(whole);
        let local = [corner[0] - f64::from(x), corner[1] - f64::from(y)];
        let mut solids = shapes.iter().chain([&whole]).filter(|part| part.tile == Tile::Solid);
        solids.any(|part| Outline { corners: part.corners().into(), is_closed: true }.cuts(local, [0.7, 0.9], 1e-7))
    })
}

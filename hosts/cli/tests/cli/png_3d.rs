use std::path::Path;

use serde_json::{Value, json};

use crate::png::{FIRST_PATH, colour_at, colours, draw};
use crate::support::*;

fn with(mut game: Value, list: &str, entry: Value) -> Value {
    game.pointer_mut(list).unwrap().as_array_mut().unwrap().push(entry);
    game
}

fn block(x: f64, height: f64) -> Value {
    json!({"min": [x, 0, 2], "max": [x + 4.0, height, 6]})
}

#[test]
fn it_shows_heights_and_the_path_from_above() {
    let game = with(with(yard(), "/level/boxes", block(2.0, 2.0)), "/level/boxes", block(10.0, 4.0));
    let folder = Folder::new(&game).with_script(&[json!({"tick": 0, "input": {"move_x": 1}})]);
    let picture = draw(&folder, "--script script.jsonl --ticks 120");
    assert_eq!([picture.width(), picture.height()], [22 * 32; 2]);
    let [floor, low, high] = [8.0, 4.0, 12.0].map(|x| colour_at(&picture, x, 4.0));
    assert!(floor[2] > low[2] && low[2] > high[2], "higher is less blue: {floor:?} {low:?} {high:?}");
    assert_eq!([15.0, 16.0].map(|z| colour_at(&picture, 4.0, z)), [FIRST_PATH, floor]);
}

#[test]
fn a_platform_is_drawn_where_it_ended_and_as_it_was_turned() {
    let quarter_turn = std::f64::consts::FRAC_PI_2;
    let platform = json!({
        "kind": "platform", "size": [6, 1, 2], "position": [5, 2, 5], "velocity": [9, 0, 0], "spin": quarter_turn,
    });
    let picture = draw(&Folder::new(&with(yard(), "/entities", platform)), "--ticks 60");
    let is_floor = |[x, z]: [f32; 2]| colour_at(&picture, x, z) == colour_at(&picture, 10.0, 18.0);
    assert_eq!([[14.0, 7.5], [16.5, 5.5], [5.0, 5.5]].map(is_floor), [false, true, true]);
}

#[test]
fn a_room_shows_through_its_ceiling() {
    let mut game = with(yard(), "/level/boxes", block(2.0, 2.0));
    game["level"]["file"] = json!("ceiling.obj");
    let picture = draw(&Folder::new(&game).with("ceiling.obj", "v 0 5 0\nv 20 5 0\nv 0 5 20\nf 1 2 3\n"), "--ticks 0");
    assert_ne!(colour_at(&picture, 4.0, 4.0), colour_at(&picture, 8.0, 4.0));
}

#[test]
fn a_wide_floor_far_from_the_origin_is_cropped_to_the_paths() {
    let mut game = yard();
    game["level"]["boxes"] = json!([{"min": [499_000, -1, -1000], "max": [501_000, 0, 1000]}]);
    game["entities"][0]["position"] = json!([500_000, 0, 0]);
    let picture = draw(&Folder::new(&game), "--ticks 0");
    let marked = colours(&picture).filter(|&colour| colour == FIRST_PATH).count();
    assert!((18 * 18..=20 * 20).contains(&marked), "a mark of 0.6 m at about 32 pixels a metre, not {marked} pixels");
}

#[test]
fn navigation_adds_its_graph_and_the_route_ahead() {
    let plain = with(yard(), "/level/boxes", block(2.0, 1.0));
    let mut game = with(plain.clone(), "/kits", json!({"id": "navigation"}));
    let [plain, mapped] = [&plain, &game].map(|game| draw(&Folder::new(game), "--ticks 5"));
    let changed = colours(&plain).zip(colours(&mapped)).filter(|(a, b)| a != b).count();
    assert!(changed > 4 * 20 * 32, "less than the rim of the floor: {changed} pixels");
    game["entities"][0]["position"] = json!([12, 0, 15]);
    game["entities"][0]["goal"] = json!([18, 0, 15]);
    let routed = draw(&Folder::new(&game), "--ticks 5");
    assert!(colour_at(&routed, 16.0, 15.0)[1] + 50 < colour_at(&mapped, 16.0, 15.0)[1]);
}

#[test]
fn a_game_with_no_level_shows_its_characters() {
    let mut game = yard();
    game.as_object_mut().unwrap().remove("level");
    assert!(colours(&draw(&Folder::new(&game), "--ticks 30")).any(|colour| colour == FIRST_PATH));
}

#[test]
fn the_town_runs_with_no_warnings_and_holds_its_player_up() {
    let town = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/town.game.json");
    let folder = Folder::new(&yard());
    let mut run = folder.command("run --ticks 60 --json --watch character.position@1");
    let (out, err) = texts(run.arg(town).output().unwrap(), 0);
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((err.as_str(), lines.len(), &lines[60]["entities"]), ("", 61, &json!(3002)));
    assert!(lines[..60].iter().all(|row| row["values"]["character.position@1"][1].as_f64().unwrap() > -0.01));
}

use std::fs;

use serde_json::{Value, json};
use tiny_skia::Pixmap;

use crate::support::*;

pub(crate) const EMPTY: [u8; 3] = [252, 252, 250];
const SOLID: [u8; 3] = [58, 62, 72];
pub(crate) const FIRST_PATH: [u8; 3] = [0, 114, 178];

pub(crate) fn draw(folder: &Folder, options: &str) -> Pixmap {
    folder.done(&format!("run game.json --png out.png {options}"));
    Pixmap::load_png(folder.path("out.png")).unwrap()
}

/// The colours of what a search has found.
pub(crate) const ROUTE: [u8; 3] = [0, 70, 140];
pub(crate) const TRAP: [u8; 3] = [240, 130, 0];
pub(crate) const MISS: [u8; 3] = [200, 0, 170];

pub(crate) fn colours(picture: &Pixmap) -> impl Iterator<Item = [u8; 3]> {
    picture.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
}

/// The colour at a place in a small level, which has a margin of one tile or metre and 32 pixels to each.
pub(crate) fn colour_at(picture: &Pixmap, x: f32, y: f32) -> [u8; 3] {
    let [x, y] = [x, y].map(|tiles| ((tiles + 1.0) * 32.0) as u32);
    colours(picture).nth((y * picture.width() + x) as usize).unwrap()
}

fn files(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn it_shows_the_tiles_the_path_and_where_the_body_ended() {
    let folder = Folder::new(&room()).with_script(&[json!({"tick": 0, "input": {"move_x": 1}})]);
    let picture = draw(&folder, "--script script.jsonl");
    assert_eq!([picture.width(), picture.height()], [14 * 32, 8 * 32]);
    let places = [[6.5, 5.5], [1.5, 4.5], [6.5, 4.2], [6.5, 4.5], [11.5, 4.2]];
    assert_eq!(places.map(|[x, y]| colour_at(&picture, x, y)), [SOLID, EMPTY, EMPTY, FIRST_PATH, FIRST_PATH]);
    assert_eq!(files(&folder), ["game.json", "out.png", "script.jsonl"]);
}

#[test]
fn a_slope_is_drawn_as_one() {
    let game = json!({"kits": [{"id": "physics.platformer"}], "level": {"rows": ["/\\"]}});
    let picture = draw(&Folder::new(&game), "--ticks 0");
    let places = [[0.4, 0.4], [0.6, 0.6], [1.4, 0.6], [1.6, 0.4]];
    assert_eq!(places.map(|[x, y]| colour_at(&picture, x, y)), [EMPTY, SOLID, SOLID, EMPTY]);
}

#[test]
fn each_kind_of_tile_has_its_own_colour() {
    let game = json!({"kits": [{"id": "physics.platformer"}], "level": {"rows": [".#-H^X"]}});
    let picture = draw(&Folder::new(&game), "--ticks 0");
    let found: std::collections::BTreeSet<_> = (-1..6).map(|x| colour_at(&picture, x as f32 + 0.5, 0.5)).collect();
    assert_eq!(found.len(), 7, "six tiles and the margin");
}

#[test]
fn a_body_that_falls_out_for_good_does_not_shrink_the_level() {
    let mut game = room();
    game["level"]["rows"][5] = json!("#");
    let picture = draw(&Folder::new(&game), "--ticks 5000");
    assert_eq!([picture.width(), picture.height()], [14 * 32, 12 * 32]);
    assert_eq!([colour_at(&picture, 0.5, 5.5), colour_at(&picture, 2.5, 9.0)], [SOLID, FIRST_PATH]);
}

#[test]
fn a_huge_level_is_scaled_down_and_keeps_its_thin_floors() {
    let mut rows = vec![Value::from(""); 9];
    rows[4] = "#".repeat(100_000).into();
    let game = json!({"kits": [{"id": "physics.platformer"}], "level": {"rows": rows}});
    let picture = draw(&Folder::new(&game), "--ticks 0");
    assert!(picture.width() <= 2048 && colours(&picture).all(|colour| colour == SOLID));
}

#[test]
fn a_game_with_no_level_shows_its_bodies() {
    let mut game = room();
    game.as_object_mut().unwrap().remove("level");
    assert!(colours(&draw(&Folder::new(&game), "--ticks 30")).any(|colour| colour == FIRST_PATH));
}

#[test]
fn a_picture_that_cannot_be_made_is_refused_before_the_run() {
    let folder = Folder::new(&room()).with("bare.json", json!({"kits": []}));
    for path in ["no/such.png", ".", "folder/", "game.json/a.png"] {
        folder.refused(&format!("run game.json --png {path}"), &[path, "cannot be written"]);
    }
    folder.refused("run bare.json --png out.png", &["--png"]);
    assert_eq!(files(&folder), ["bare.json", "game.json"]);
}

#[test]
fn a_run_that_fails_leaves_the_old_file_whole() {
    let script = [json!({"tick": 0, "call": "no.such"}), json!({"tick": 2, "entity": "ghost", "input": {}})];
    let folder = Folder::new(&room()).with_script(&script).with("out.png", "old");
    texts(folder.command("run game.json --script script.jsonl --png out.png").output().unwrap(), 2);
    assert_eq!(fs::read_to_string(folder.path("out.png")).unwrap(), "old");
    assert_eq!(files(&folder), ["game.json", "out.png", "script.jsonl"]);
}

#[test]
#[cfg(unix)]
fn a_file_is_replaced_in_one_step_and_through_its_link() {
    let folder = Folder::new(&room()).with("real.png", "old");
    std::os::unix::fs::symlink("real.png", folder.path("out.png")).unwrap();
    let reader = fs::File::open(folder.path("real.png")).unwrap();
    assert_eq!(draw(&folder, "--ticks 1"), Pixmap::load_png(folder.path("real.png")).unwrap());
    assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
}

#[test]
#[cfg(unix)]
fn a_named_pipe_is_written_and_not_replaced() {
    let folder = Folder::new(&room());
    let pipe = folder.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read(pipe).unwrap());
    folder.done("run game.json --ticks 1 --png pipe");
    assert!(!folder.path("pipe").is_file());
    assert_eq!(Pixmap::decode_png(&reader.join().unwrap()).unwrap(), draw(&folder, "--ticks 1"));
}

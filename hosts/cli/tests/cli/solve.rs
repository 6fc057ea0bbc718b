use serde_json::{Value, json};
use tiny_skia::Pixmap;

use crate::png::{MISS, ROUTE, colour_at, colours};
use crate::support::*;

fn spikes() -> Value {
    course(&["........", "........", "@......X", "###^^###"])
}

#[test]
fn the_command_that_it_prints_plays_the_script_to_the_goal() {
    let wings = json!({"id": "wings", "data": {"movementModes": [{"id": "fly", "enabled": true}]}});
    let folder = Folder::new(&cliff()).with("wings.json", wings);
    let (out, err) = folder.done("solve game.json --mod wings.json --out route.jsonl");
    assert_eq!(err, "");
    let play = out.lines().find_map(|line| line.split_once("lockstride ")).unwrap().1;
    let summary = folder.summary(&format!("{play} --expect platformer.goal"));
    assert_eq!(summary["expected"][0]["tick"], summary["tick"]);
}

#[test]
fn a_3d_level_is_solved() {
    let folder = Folder::new(&yard_with_goal(8.0, 12.0));
    let ticks = &folder.summary("solve game.json --out route.jsonl")["ticks"];
    folder.done(&format!("run game.json --script route.jsonl --ticks {ticks} --expect character.zone"));
}

#[test]
fn the_script_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new(&spikes());
    for threads in [1, 2] {
        let report = folder.summary(&format!("solve game.json --threads {threads} --out {threads}.jsonl"));
        assert_eq!((&report["outcome"], &report["threads"]), (&json!("solved"), &json!(threads)));
    }
    assert_has(&folder.read("1.jsonl"), &["jump"]);
    assert_eq!(folder.read("1.jsonl"), folder.read("2.jsonl"));
}

#[test]
fn an_exhausted_search_says_how_near_it_came_and_leaves_the_old_script() {
    let folder = Folder::new(&cliff()).with("route.jsonl", "old");
    let out = folder.failed("solve game.json --out route.jsonl").0;
    assert_has(&out, &["exhausted", "tiles from the goal, at (", "merged", "grain", "no proof"]);
    assert_eq!(folder.read("route.jsonl"), "old");

    let report = folder.failed_summary("solve game.json --png out.png");
    assert_eq!((&report["solved"], &report["outcome"]), (&json!(false), &json!("exhausted")));
    assert_eq!(report["passes"], report["exhaustedPasses"]);
    assert!((1.0..6.0).contains(&report["nearest"]["gap"].as_f64().unwrap()), "{report}");
    assert!(colours(&Pixmap::load_png(folder.path("out.png")).unwrap()).any(|colour| colour == MISS));
}

#[test]
fn it_says_which_limit_ended_it() {
    let mut game = yard_with_goal(900.0, 0.0);
    game["level"]["boxes"][0]["max"] = json!([200, 0, 200]);
    let folder = Folder::new(&game);
    assert_has(&folder.failed("solve game.json --seconds 1e-9").0, &["timed out in pass 1", "--seconds", " m from"]);
    assert_eq!(folder.failed_summary("solve game.json --seconds 1e-9")["outcome"], "timeout");
    assert_has(&folder.failed("solve game.json --memory 1").0, &["reached its memory", "--memory"]);
}

#[test]
fn a_timeout_says_when_the_player_is_tied_to_the_whole_game() {
    let mut game = yard_with_goal(15.0, 5.0);
    let alone = Folder::new(&game).failed("solve game.json --seconds 1e-9").0;
    assert!(!alone.contains("slow"), "{alone}");

    game["kits"][0]["config"] = json!({"crowd": true});
    game["entities"].as_array_mut().unwrap().push(json!({"kind": "character", "position": [9, 0, 9]}));
    let folder = Folder::new(&game);
    assert_has(&folder.failed("solve game.json --seconds 1e-9").0, &["slow", "solid `crowd`"]);
    assert_has(&folder.done("reach game.json --seconds 1e-9").0, &["slow", "solid `crowd`"]);
}

#[test]
fn the_picture_has_the_route_from_the_start() {
    let folder = Folder::new(&course(&["@...X", "#####"]));
    folder.done("solve game.json --png out.png");
    let picture = Pixmap::load_png(folder.path("out.png")).unwrap();
    let picture = picture.clone_rect(tiny_skia::IntRect::from_xywh(0, 0, 4 * 32, picture.height()).unwrap()).unwrap();
    let beyond_start = colours(&picture).skip(3 * 32).step_by(4 * 32);
    assert!(Vec::from_iter(beyond_start).contains(&ROUTE));
    assert_ne!(colour_at(&picture, -0.5, 0.5), ROUTE);
}

#[test]
fn a_game_that_cannot_be_searched_is_named() {
    let mut nobody = spikes();
    nobody["entities"][0]["name"] = "hero".into();
    let mut driven = spikes();
    driven["entities"][0]["bot"] = "wander".into();
    let folder = Folder::new(&room()).with("nobody.json", nobody).with("driven.json", driven);
    folder.refused("solve game.json", &["game.json", "no goal"]);
    folder.refused("solve nobody.json", &["nobody.json", "`player`"]);
    folder.refused("solve driven.json", &["driven.json", "`bot`"]);
    folder.refused("reach driven.json --out route.jsonl", &["driven.json", "`bot`", "--out"]);
    folder.refused("solve lost.json", &["lost.json"]);
}

#[test]
fn bad_options_are_refused_though_the_search_would_write_nothing() {
    let folder = Folder::new(&cliff());
    folder.refused("solve game.json --out ./game.json", &["--out would overwrite it", "reads it as game.json"]);
    folder.refused("solve game.json --out a --png a", &["--png would overwrite it", "--out"]);
    folder.refused("solve game.json --out no/such.jsonl --threads 9999", &["no/such.jsonl", "--threads"]);
    for (flag, value) in [("--seconds", "0"), ("--seconds", "-1"), ("--seconds", "nan"), ("--memory", "0")] {
        folder.refused(&format!("solve game.json {flag} {value}"), &[flag]);
    }
}

#[test]
fn a_confined_game_is_solved() {
    let folder = Folder::new(&spikes());
    folder.done(&format!("solve game.json --confine {}", folder.path("").display()));
}

#[test]
#[cfg(unix)]
fn a_game_from_a_pipe_is_read_and_warned_of_once() {
    let mut game = spikes();
    let folder = Folder::new(&game).with("map.tmj", tiled_map());
    game["level"] = json!({"file": folder.path("map.tmj"), "solid": ["Ground", "Places"]});
    game["entities"][0]["position"] = json!([0, 0]);
    game["data"] = json!({"zones": [{"id": "goal", "shape": "box", "center": [2.5, 0.5], "size": [1, 2]}]});
    let (reader, mut writer) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut writer, game.to_string().as_bytes()).unwrap();
    drop(writer);
    let err = texts(folder.command("solve /dev/stdin").stdin(reader).output().unwrap(), 0).1;
    assert!(err.starts_with("warning:") && err.lines().count() == 1, "{err}");
}

use serde_json::{Value, json};
use tiny_skia::Pixmap;

use crate::png::{EMPTY, MISS, TRAP, colour_at, colours};
use crate::support::*;

/// A pit in column 3 that is too deep to leave, and a second marker in a sealed room.
fn pit() -> Value {
    course(&["#######", "#.....#", "#@...X#", "###.###", "###.###", "#@#.###", "###.###", "###.###", "#######"])
}

#[test]
fn it_reports_the_goal_the_missed_markers_and_the_traps() {
    let folder = Folder::new(&pit());
    let report = folder.summary("reach game.json --out route.jsonl");
    assert_eq!([&report["goal"], &report["hasGoal"], &report["complete"]], [true; 3]);
    let [marker] = &report["unreached"].as_array().unwrap()[..] else { panic!("{report}") };
    assert!(marker["name"] == "spawn" && marker["position"][1].as_f64() > Some(4.0), "{marker}");
    let traps: Vec<[f64; 2]> = serde_json::from_value(report["traps"].clone()).unwrap();
    assert!(!traps.is_empty() && traps.iter().all(|[x, y]| (3.0..4.0).contains(x) && *y > 7.0), "{traps:?}");
    folder.done(&format!("run game.json --script route.jsonl --ticks {} --expect platformer.goal", report["ticks"]));

    let out = folder.done("reach game.json").0;
    assert_has(&out, &["reached in", "1 is not reached", "\"spawn\" at (1.", "1 place with no way", "whole", "merged"]);
}

#[test]
fn the_picture_shows_them() {
    let folder = Folder::new(&pit());
    folder.done("reach game.json --png out.png");
    let picture = Pixmap::load_png(folder.path("out.png")).unwrap();
    let [red, _, blue] = colour_at(&picture, 3.5, 5.5);
    assert!(red < 220 && blue > 240, "the shaft is in reach");
    assert_eq!([colour_at(&picture, 3.5, 7.5), colour_at(&picture, 1.5, 5.2)], [TRAP, EMPTY]);
    assert!(colours(&picture).any(|colour| colour == MISS));
}

#[test]
fn strict_fails_for_each_flaw_and_for_no_other_map() {
    let folder = Folder::new(&course(&["####", "#@X#", "####"])).with("pit.json", pit()).with("cliff.json", cliff());
    assert_eq!(folder.done("reach game.json --strict").1, "");
    assert_eq!(
        folder.failed("reach pit.json --strict").1,
        "error: --strict: a marker is not reached, there is a trap\n"
    );
    assert_has(&folder.failed("reach cliff.json --strict").1, &["the goal is not reached"]);
    assert_has(&folder.failed("reach cliff.json --strict --seconds 1e-9").1, &["the map is not whole"]);
}

#[test]
fn a_level_with_no_goal_is_mapped() {
    let folder = Folder::new(&room());
    assert_has(&folder.failed("reach game.json --strict").1, &["the level has no goal"]);
    let report = folder.summary("reach game.json");
    assert_eq!([&report["goal"], &report["hasGoal"], &report["complete"]], [false, false, true]);
    assert!(report["cells"].as_u64() >= Some(12) && report["traps"] == json!([]), "{report}");
}

#[test]
fn a_partial_map_says_so() {
    let folder = Folder::new(&yard_with_goal(15.0, 5.0));
    let out = folder.done("reach game.json --seconds 1e-9 --png out.png").0;
    assert_has(&out, &["not reached", "partial", "timed out", "m from the goal"]);
    let picture = Pixmap::load_png(folder.path("out.png")).unwrap();
    assert_eq!(colour_at(&picture, 14.0, 5.0), [0, 150, 50], "the rim of the goal");
    let report = folder.summary("reach game.json --seconds 1e-9");
    assert_eq!((&report["complete"], &report["outcome"]), (&json!(false), &json!("timeout")));
}

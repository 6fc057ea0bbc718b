use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use lockstride::search::{self, Outcome, Progress, Settings};
use lockstride_scenes::{Json, json, load};

use crate::support::*;

/// A floor, with the goal far above it.
fn plain() -> Json {
    space(&[[[-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]]], [0.0, 9.0, 0.0])
}

#[test]
fn the_host_stops_it() {
    let mut reports = Vec::new();
    let solution = search::solve(
        || Ok(load(&plain())),
        &Settings::default(),
        |progress| {
            reports.push(progress.expanded);
            if reports.len() < 5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    assert_eq!(solution.unwrap().outcome, Outcome::Stopped);
    assert!(reports.len() == 5 && reports.is_sorted_by(|a, b| a < b), "{reports:?}");
}

#[test]
fn it_keeps_to_its_memory_and_calls_nothing_a_trap_that_it_has_not_played_out() {
    let mut settings = Settings::default();
    settings.memory = 3 << 20;
    let map = search::reach(|| Ok(load(&plain())), &settings, go_on).unwrap();
    assert!(map.outcome == Outcome::OutOfMemory && map.traps.is_empty() && !map.swept.is_empty());
    assert!((1 << 19..=settings.memory).contains(&map.progress.memory), "{}", map.progress.memory);
}

#[test]
fn a_game_that_cannot_be_solved_by_input_is_refused() {
    let mut nameless = side(&["@X", "##"]);
    nameless["entities"][0]["name"] = json!("hero");
    let mut bot = side(&["@X", "##"]);
    bot["entities"][0]["bot"] = json!("wander");
    let craft = json!({ "kits": [{ "id": "arena" }], "entities": [{ "name": "player", "kind": "craft" }] });
    for (scene, cause) in
        [(nameless, "`player`"), (bot, "`bot`"), (craft, "not a `craft`"), (side(&["@.", "##"]), "no goal")]
    {
        let error = search::solve(|| Ok(load(&scene)), &Settings::default(), go_on).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_route_that_fails_in_the_fresh_game_is_an_error() {
    let is_fresh = AtomicBool::new(false);
    let game =
        || Ok(load(&side(&["####", if is_fresh.swap(true, Ordering::Relaxed) { "@.^X" } else { "@..X" }, "####"])));
    let error = search::solve(game, &Settings::default(), go_on).unwrap_err();
    assert!(error.to_string().contains("fails in a fresh game"), "{error}");
}

#[test]
fn a_whole_map_stands_when_a_finer_look_is_cut_off() {
    let second_pass = |progress: &Progress| if progress.pass == 2 { ControlFlow::Break(()) } else { go_on(progress) };
    let map =
        search::reach(|| Ok(load(&side(&["#####", "@..#X", "#####"]))), &Settings::default(), second_pass).unwrap();
    assert_eq!((map.outcome, map.is_whole, map.grain, map.traps.len()), (Outcome::Stopped, true, 0.5, 3));
}

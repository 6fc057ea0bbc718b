//! Where modes come from, and what is said of bad ones.

use lockstride::{Error, Game, Source};

use crate::play::*;

fn load(scene: &Json, mods: &[Json]) -> Result<Game, Error> {
    let source = |json: &Json| Source::new(json["id"].as_str().unwrap_or("game"), json.to_string()).unwrap();
    lockstride::loader().load_sources(&source(scene), &Vec::from_iter(mods.iter().map(source)))
}

#[track_caller]
fn assert_faults(loaded: Result<Game, Error>, words: &[&str]) {
    let error = loaded.unwrap_err().to_string();
    words.iter().for_each(|word| assert!(error.contains(word), "no {word} in:\n{error}"));
    assert_eq!(error.lines().count(), words.len(), "{error}");
}

#[test]
fn config_game_mods_and_host_merge_in_that_order() {
    let scene = scene(&["a"], 0.0).mode(json!({ "id": "b" })).mode(json!({ "id": "a", "speed": 1, "drag": 1 }));
    let patch = |id, modes| json!({ "id": id, "data": { "movementModes": modes } });
    let first = patch("first", json!([{ "id": "c", "from": ["d"] }, { "id": "a", "speed": 2, "accel": 2 }]));
    let second = patch("second", json!([{ "id": "d" }, { "id": "a", "speed": 3 }]));
    let mut play = Play::new(load(&scene, &[first, second]).unwrap());
    play.register("movementModes", json!({ "id": "e" }));
    assert_eq!(play.call("modes", json!([])).as_array().unwrap()[5..], ["a", "b", "c", "d", "e"]);
    let entry = &play.game.entries("movementModes").unwrap()[5];
    let set = ["drag", "accel", "speed"].map(|key| (entry.at(key).as_f64().unwrap(), entry.at(key).file().unwrap()));
    assert_eq!(set, [(1.0, "game"), (2.0, "first"), (3.0, "second")]);
}

#[test]
fn every_fault_of_a_mod_is_reported_at_once() {
    let bad = json!({
        "id": "bad",
        "data": {
            "movementModes": [
                { "id": "a", "gravty": 1, "speed": -1, "enter": ["sky", "action:look_yaw"], "from": ["wlak"] },
                { "id": "b", "vertical": "yes", "driver": "me", "exit": ["volume:"] },
                { "id": "walk", "enabled": false },
            ],
            "zones": [
                { "id": "c", "shape": "cone", "center": [0, 0, 0] },
                { "id": "d", "shape": "sphere", "center": [0, 0, 0], "tgas": [] },
                { "id": "waterLevel", "shape": "sphere", "center": [0, 0, 0], "radius": 1 },
            ],
        },
        "hooks": [{ "id": "e", "hook": "character.mode", "match": { "too": "a" }, "set": { "from": "a" }, "if": { "inzone": "x" } }],
    });
    let words = [
        "`gravity`",
        "speed",
        "`sky`",
        "is an axis",
        "`wlak`",
        "vertical",
        "`me`",
        "no tag",
        "always enabled",
        "`cone`",
        "`tags`",
        "needs a `radius`",
        "level's own",
        "`too`",
        "`from` may not be set",
        "`inZone`",
    ];
    assert_faults(load(&scene(&[], 0.0), &[bad]), &words);
}

#[test]
fn a_bad_config_or_first_mode_is_a_fault() {
    let mut scene = scene(&[], 0.0);
    scene["kits"][0]["config"]["modes"] = json!({ "fly": true, "swim": { "sped": 1 }, "a": { "id": "b" } });
    scene["entities"] =
        ["glide", "flly"].map(|mode| json!({ "kind": "character", "mode": mode })).into_iter().collect();
    assert_faults(load(&scene, &[]), &["object of settings", "`speed`", "`a` already", "not enabled", "`flly`"]);
}

#[test]
fn too_many_modes_are_one_fault() {
    let scene = (0..4092).fold(scene(&[], 0.0), |scene, id| scene.mode(json!({ "id": id.to_string() })));
    assert_faults(load(&scene, &[]), &["at most 4096 modes"]);
}

#[test]
fn a_character_can_start_in_a_mode_with_no_event() {
    let mut scene = scene(&["fly"], 9.0);
    scene["entities"][0]["mode"] = "fly".into();
    let mut play = scene.play();
    assert_eq!((play.run(9).feet()[1], play.mode(), play.changes().len()), (9.0, json!("fly"), 0));
}

#[test]
fn names_in_rules_that_fit_nothing_are_warnings() {
    let rule = json!({ "match": { "to": "flyy" }, "if": { "not": { "inZone": "attic" } }, "set": { "to": "space" } });
    let game = load(&scene(&[], 0.0).rule("rule", rule), &[]).unwrap();
    let warnings = Vec::from_iter(game.warnings().iter().map(|warning| warning.message()));
    assert_eq!(warnings, ["unknown mode `flyy`; did you mean `fly`?", "no zone has the tag `attic`"]);
}

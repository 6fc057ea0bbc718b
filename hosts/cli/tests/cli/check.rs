use serde_json::json;

use crate::support::*;

#[test]
fn a_sound_game_passes() {
    let (out, err) = Folder::new(&crowd(9)).with("health.json", health_mod()).done("check game.json --mod health.json");
    assert_eq!((&*out, &*err), ("game.json: no faults, 0 warnings, 10 entities\n", ""));
}

#[test]
fn every_fault_gets_a_line_with_its_file_and_place() {
    let mut game = room_with(json!({"kind": "platfromer"}));
    game["tickrate"] = json!(60);
    let folder = Folder::new(&game).with("mod.json", json!({"id": "m", "hoks": []}));
    let err =
        folder.refused("check game.json --mod mod.json", &["`tickRate`", "`platformer`", "mod.json:1:", "`hooks`"]);
    assert!(err.lines().count() == 3 && err.lines().all(|line| line.starts_with("error: ")), "{err}");
}

#[test]
fn a_list_of_faults_that_is_cut_short_says_so() {
    let mut game = room();
    game["entities"] = (0..80).map(|_| json!({"kind": "dragon"})).collect();
    Folder::new(&game).refused("check game.json", &["only the first 50"]);
}

#[test]
fn a_warning_is_shown_and_fails_nothing() {
    let game =
        json!({"kits": [{"id": "physics.platformer"}], "level": {"file": "map.tmj", "solid": ["Ground", "Places"]}});
    let folder = Folder::new(&game).with("map.tmj", tiled_map());
    let (out, err) = folder.done("check game.json");
    assert_has(&out, &["1 warning,"]);
    assert_has(&err, &["warning: map.tmj", "Places"]);
    assert_eq!(folder.done("run game.json --json").1, err);
}

#[test]
fn explain_names_the_file_that_set_each_value() {
    let mut game = yard();
    game["kits"][0]["config"] = json!({"modes": {"fly": {"enabled": true, "speed": 9}}});
    game["hooks"] = json!([{"id": "roof", "hook": "character.mode", "cancel": true}]);
    let patch = json!({
        "id": "m", "data": {"movementModes": [{"id": "fly", "speed": 20}]}, "hooks": [{"id": "roof", "cancel": false}],
    });
    let out = Folder::new(&game).with("mod.json", patch).done("check game.json --mod mod.json --explain").0;
    let modes =
        ["movementModes[1] \"fly\"", "enabled = true  (game.json)", "speed = 20  (mod.json)", "drag = 3  (built in)"];
    assert_has(&out, &modes);
    assert_has(&out, &["hooks[0] \"roof\"", "hook = \"character.mode\"  (game.json)", "cancel = false  (mod.json)"]);
}

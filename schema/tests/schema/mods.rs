use crate::{json, read};

const GAME: &str = r#"{
"kits": [],
"data": {"modes": [{"id": "walk", "speed": 4, "jump": 5}, {"id": "swim"}]},
"hooks": [{"id": "no_fly", "hook": "mode", "match": {"to": "fly"}, "cancel": true}],
"schema": {"kinds": ["crate"], "columns": [{"name": "game.health@1", "kind": "crate", "type": "f32", "default": 1}]}
}"#;

#[test]
fn entries_merge_field_by_field_in_the_order_of_the_mods() {
    let a = r#"{"id": "a", "data": {"modes": [{"id": "fly"}, {"id": "walk", "speed": 6, "turn": 1}]}}"#;
    let b = r#"{"id": "b", "data": {"modes": [{"id": "walk", "speed": 8}]}}"#;
    for (mods, speed) in [([a, b], 8), ([b, a], 6)] {
        let walk = json(&format!(r#"{{"id": "walk", "speed": {speed}, "jump": 5, "turn": 1}}"#));
        let (_, modes) = &read(GAME, &mods).unwrap().content.data["modes"];
        assert_eq!(*modes, [walk, json(r#"{"id": "swim"}"#), json(r#"{"id": "fly"}"#)]);
    }
}

#[test]
fn each_merged_field_remembers_the_file_that_set_it() {
    let file = read(GAME, &[r#"{"id": "a", "data": {"modes": [{"id": "walk", "speed": 6}]}}"#]).unwrap();
    let walk = &file.content.data["modes"].1[0];
    assert_eq!(walk.at("speed").fault("no").to_string(), "mod1.json:1:47: data.modes[0].speed: no");
    assert_eq!(walk.at("jump").file(), Some("game.json"));
}

#[test]
fn a_mod_changes_part_of_a_rule_and_the_rule_keeps_its_turn() {
    let patch = r#"{"id": "a", "hooks": [{"id": "new", "hook": "mode"}, {"id": "no_fly", "cancel": false}]}"#;
    let hooks = read(GAME, &[patch]).unwrap().content.hooks;
    assert_eq!([&hooks[0].id, &hooks[1].id], ["no_fly", "new"]);
    assert_eq!((hooks[0].cancel, hooks[0].matches["to"].as_str()), (false, Some("fly")));
}

#[test]
fn a_mod_adds_kinds_and_columns_and_changes_defaults() {
    let patch = r#"{"id": "hard", "schema": {"kinds": ["crate", "trap"], "columns": [
        {"name": "game.health@1", "kind": "crate", "default": 50},
        {"name": "game.health@1", "kind": "trap", "type": "f32"}]}}"#;
    let content = read(GAME, &[patch]).unwrap().content;
    assert_eq!(content.kinds, ["crate".into(), "trap".into()]);
    let columns: Vec<_> = content.columns.iter().map(|(it, _)| (it.owner.as_str(), it.default[0])).collect();
    assert_eq!(columns, [("game", 50.0), ("hard", 0.0)]);
}

#[test]
fn the_faults_of_every_mod_are_found() {
    let mods = [
        r#"{"hooks": []}"#,
        r#"{"id": "a", "seed": 1}"#,
        r#"{"id": "a"}"#,
        r#"{"id": "b", "hooks": [{"id": "no_fli"}]}"#,
    ];
    assert_eq!(
        read(GAME, &mods).unwrap_err(),
        [
            "mod1.json:1:1: `id` is missing",
            "mod2.json:1:13: seed: unknown key `seed`; there are `meta`, `format`, `id`, `schema`, `data`, `hooks`",
            "mod3.json:1:2: id: \"a\" is used twice",
            "mod4.json:1:23: hooks[0]: `hook` is missing",
        ]
    );
}

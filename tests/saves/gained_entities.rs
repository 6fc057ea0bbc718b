//! A save gets the named entities that the game file has gained, and no others.

use lockstride::Game;

use crate::support::*;

fn coins(names: &[&str]) -> Json {
    let entities = names.iter().map(|name| json!({ "name": name, "kind": "coin" }));
    let entities = Vec::from_iter(entities.chain([json!({ "kind": "coin", "count": 2 })]));
    json!({ "kits": [], "schema": { "kinds": ["coin"] }, "entities": entities })
}

fn names(game: &Game) -> Vec<&str> {
    let mut names = Vec::from_iter(game.named().map(|(_, name)| name));
    names.sort_unstable();
    names
}

#[test]
fn the_new_are_spawned_and_the_despawned_stay_gone_through_patch_after_patch() {
    let mut first = load(&coins(&["a", "b"]));
    first.despawn(first.find("a").unwrap()).unwrap();
    let mut second = loaded(load(&coins(&["c", "a", "b", "d"])), &stored(&first));
    assert_eq!((names(&second), second["coin"].len()), (vec!["b", "c", "d"], 5));

    second.despawn(second.find("d").unwrap()).unwrap();
    let third = loaded(load(&coins(&["e", "d", "c", "a"])), &stored(&second));
    assert_eq!(names(&third), ["b", "c", "e"]);
    assert_eq!(third.save_warnings(), []);
}

#[test]
fn a_despawn_that_a_restore_undid_does_not_count() {
    let mut old = load(&coins(&["a"]));
    let before = old.snapshot();
    old.despawn(old.find("a").unwrap()).unwrap();
    old.restore(&before).unwrap();
    assert_eq!(names(&loaded(load(&coins(&["a", "b"])), &stored(&old))), ["a", "b"]);
}

#[test]
fn a_full_table_makes_room_for_them() {
    let scene = |names: &[&str]| load(&with(coins(names), "capacity", json!({ "coin": 4 })));
    let mut old = scene(&["a"]);
    spawn(&mut old, json!({ "kind": "coin" }));
    assert_eq!(names(&loaded(scene(&["a", "b"]), &stored(&old))), ["a", "b"]);
}

#[test]
fn one_whose_kind_has_changed_is_named() {
    let mut scene = coins(&["a"]);
    let save = stored(&load(&scene));
    scene["schema"]["kinds"] = json!(["coin", "gem"]);
    scene["entities"][0]["kind"] = json!("gem");
    assert_warned(&loaded(load(&scene), &save), &["`a` stays a `coin`"]);
}

#[test]
fn one_that_the_saved_game_cannot_take_is_named() {
    let mut scene = with(yard(), "data", json!({ "movementModes": [{ "id": "skate" }] }));
    let mut old = load(&scene);
    register(&mut old, "movementModes", json!({ "id": "skate", "enabled": false }));
    scene["entities"].as_array_mut().unwrap().push(json!({ "name": "skater", "kind": "character", "mode": "skate" }));
    assert_warned(&loaded(load(&scene), &stored(&old)), &["`skater`", "not enabled"]);
}

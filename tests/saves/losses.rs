//! What a game has lost since a save is dropped, and named.

use lockstride::modes::character::{CLAIMANT, POSITION};
use lockstride::physics::platformer::PROFILE;

use crate::support::*;

fn pool() -> Json {
    json!({ "id": "pool", "shape": "box", "center": [0, 0, 0], "size": [9, 9, 9], "tags": ["water"] })
}

#[test]
fn a_character_in_the_mode_of_a_lost_mod_walks() {
    let mut old = modded(&yard(), &[modes("hover", "lift"), modes("float", "wings")]);
    spawn(&mut old, json!({ "name": "bird", "kind": "character", "mode": "float", "position": [5, 3, 5] }));
    call(&mut old, "character.control.setMode", json!(["hover"]));
    call(&mut old, "character.control.teleport", json!([[0, 3, 0]]));
    run(&mut old, 2);
    let mut new = loaded(modded(&yard(), &[modes("float", "wings")]), &stored(&old));
    assert_warned(&new, &["slot.save", "mod `hover`", "`movementModes` entry `hover`"]);
    new.step();
    let change = new.events().find(|event| event.topic() == "character.mode").unwrap().payload();
    assert_eq!(json!([change.at("from"), change.at("to")]), json!(["hover", "walk"]));
    run(&mut new, 90);
    let heights = ["player", "bird"].map(|name| new.get(new.find(name).unwrap(), POSITION).unwrap()[1].round());
    assert_eq!(heights, [0.0, 3.0]);

    new.load_save(&stored(&new)).unwrap();
    assert_eq!(new.warnings(), []);
}

#[test]
fn a_lost_column_or_kind_goes_and_its_handles_are_stale() {
    let mut schema = health("platformer", "f32");
    schema["kinds"] = json!(["coin"]);
    let mut old = load(&with(room(), "schema", schema));
    let coin = spawn(&mut old, json!({ "name": "gold", "kind": "coin" }));
    let mut new = loaded(load(&room()), &stored(&old));
    assert_warned(&new, &["column `game.health@1`", "kind `coin`"]);
    assert!(new.find("gold").is_err() && new.locate(coin).is_err());
    assert_ne!(spawn(&mut new, json!({ "kind": "platformer" })), coin);
    assert_eq!(loaded(load(&room()), &stored(&new)).hash(), new.hash());
}

#[test]
fn a_column_of_another_type_keeps_the_numbers_that_fit() {
    let scene = |scalar: &str, width: u32| {
        let mut schema = health("platformer", scalar);
        schema["columns"][0]["width"] = json!(width);
        load(&with(room(), "schema", schema))
    };
    let mut old = scene("f32", 2);
    old.set_numbers(player(&old), "game.health@1", &[39.75, -1.0]).unwrap();
    let new = loaded(scene("u8", 3), &stored(&old));
    assert_eq!(json!(new.value(player(&new), "game.health@1").unwrap()), json!([40, 75, 75]));
    assert_warned(&new, &["`game.health@1` from 2 x f32 to 3 x u8"]);
}

#[test]
fn a_swimmer_leaves_a_lost_zone() {
    let scene = |zones: Json| {
        load(&with(yard(), "data", json!({ "zones": zones, "movementModes": [{ "id": "swim", "enabled": true }] })))
    };
    let mut old = scene(json!([pool()]));
    run(&mut old, 10);
    assert_eq!(mode(&mut old), "swim");
    let mut new = loaded(scene(json!([])), &stored(&old));
    assert_warned(&new, &["`zones` entry `pool`"]);
    new.step();
    let crossing = new.events().find(|event| event.topic() == "character.zone").unwrap().payload();
    assert_eq!(json!(crossing), json!({ "zone": "pool", "entered": false }));
    assert_eq!(mode(&mut new), "walk");
}

#[test]
fn a_lost_kit_lets_go_of_the_character_that_it_drove_and_of_its_buttons() {
    let scene = |kits: Json, modes: Json| {
        let data = json!({ "movementModes": modes });
        load(&with(with(yard(), "kits", kits), "data", data))
    };
    let mut old = scene(json!([{ "id": "character.third_person" }, { "id": "movement.traversal" }]), json!([]));
    old.set_action(player(&old), "dash", 1.0).unwrap();
    run(&mut old, 2);
    assert_ne!(old["character"][CLAIMANT], [0]);
    let patched = scene(json!([{ "id": "character.first_person" }]), json!([{ "id": "swim", "enabled": true }]));
    let mut new = loaded(patched, &stored(&old));
    assert_warned(&new, &["`movement.traversal`", "`character.stamina@1`"]);
    assert_eq!(new.input(player(&new)).unwrap().buttons, 0);
    new.set_action(player(&new), "move_x", 1.0).unwrap();
    run(&mut new, 60);
    assert!(new.get(player(&new), POSITION).unwrap()[0] > 0.2);
}

#[test]
fn a_lost_profile_becomes_the_default_and_a_craft_leaves_a_lost_playfield() {
    let mut old = load(&with(room(), "data", json!({ "platformerProfiles": [{ "id": "giant" }] })));
    old.set(player(&old), PROFILE, 1).unwrap();
    let new = loaded(load(&with(room(), "data", json!({ "platformerProfiles": [{ "id": "dwarf" }] }))), &stored(&old));
    assert_eq!(new.get(player(&new), PROFILE), Ok(0));

    let space = json!({ "id": "space", "shape": "wrap", "size": [10, 10] });
    let rings =
        json!({ "id": "rings", "shape": "barriers", "center": [0, 0], "rings": [{ "sections": 1, "radius": 9 }] });
    let arena = |fields: Json| load(&json!({ "kits": [{ "id": "arena" }], "data": { "playfields": fields } }));
    let mut old = arena(json!([space, rings]));
    spawn(&mut old, json!({ "name": "player", "kind": "craft", "velocity": [60, 0], "playfields": ["space"] }));
    let mut new = loaded(arena(json!([])), &stored(&old));
    assert_warned(&new, &["entries `space`, `rings`"]);
    run(&mut new, 15);
    assert_eq!(json!(new.value(player(&new), "arena.position@1").unwrap()), json!([15, 0]));
}

#[test]
fn of_what_was_registered_in_play_only_that_goes_which_needs_something_lost() {
    let mut old = load(&with(yard(), "data", json!({ "movementModes": [{ "id": "skate" }] })));
    for id in ["first", "trick", "third", "fourth", "last"] {
        register(&mut old, "movementModes", json!({ "id": id }));
    }
    register(&mut old, "movementModes", json!({ "id": "first", "from": ["last"] }));
    register(&mut old, "movementModes", json!({ "id": "trick", "from": ["skate"] }));
    let new = loaded(load(&yard()), &stored(&old));
    assert_warned(&new, &["entry `skate`", "in play for `trick` of"]);
    let ids =
        Vec::from_iter(new.entries("movementModes").unwrap().iter().map(|entry| entry.at("id").as_str().unwrap()));
    assert!(ids.ends_with(&["first", "third", "fourth", "last"]), "{ids:?}");
}

#[test]
fn a_piece_whose_mesh_is_lost_goes_unless_the_game_file_gives_it_another() {
    let scene = |mesh: &str| {
        let mut scene = yard();
        scene["level"]["meshes"][mesh] = json!({ "boxes": [{ "min": [0, 0, 0], "max": [1, 1, 1] }] });
        let gate = json!({ "name": "gate", "kind": "piece", "mesh": mesh, "position": [5, 0, 0] });
        scene["entities"].as_array_mut().unwrap().push(gate);
        load(&scene)
    };
    let mut old = scene("door");
    spawn(&mut old, json!({ "name": "hatch", "kind": "platform", "mesh": "door", "position": [9, 0, 0] }));
    let mut new = loaded(scene("arch"), &stored(&old));
    assert_warned(&new, &["`gate`, `hatch`", "`meshes`"]);
    assert_eq!(["gate", "hatch"].map(|name| new.find(name).is_ok()), [true, false]);
    new.set_action(player(&new), "move_x", 1.0).unwrap();
    call(&mut new, "character.control.teleport", json!([[0, 0, 0.5]]));
    run(&mut new, 200);
    assert!((4.0..5.0).contains(&new.get(player(&new), POSITION).unwrap()[0]));
}

//! A save opens after its game has gained or changed something.

use lockstride::modes::character::MODE;
use lockstride::physics::platformer::{POSITION, PROFILE};

use crate::support::*;

#[test]
fn a_new_column_takes_its_default_and_the_rest_goes_on_as_it_would_have() {
    let mut old = load(&room());
    run(&mut old, 40);
    let mut new = loaded(load(&with(room(), "schema", health("platformer", "f32"))), &stored(&old));
    assert_eq!(json!(new.value(player(&new), "game.health@1").unwrap()), json!([75]));
    [&mut old, &mut new].into_iter().for_each(|game| run(game, 100));
    assert_eq!(old["platformer"][POSITION], new["platformer"][POSITION]);
}

#[test]
fn a_mode_and_a_held_button_keep_their_meaning_when_a_mod_and_a_kit_come_before_them() {
    let mut old = modded(&yard(), &[modes("hover", "dash"), modes("float", "wings")]);
    old.set_action(player(&old), "wings", 1.0).unwrap();
    run(&mut old, 3);
    let kits = json!([{ "id": "character.third_person" }, { "id": "movement.traversal" }]);
    let mods = [modes("skate", "wheels"), modes("hover", "dash"), modes("float", "wings")];
    let mut new = loaded(modded(&with(yard(), "kits", kits), &mods), &stored(&old));
    assert_ne!(new["character"][MODE], old["character"][MODE]);
    assert_eq!(new.input(player(&new)).unwrap().buttons, new["character"].action("wings").unwrap().mask().unwrap());
    // A button that was taken for a fresh press would end the mode.
    run(&mut new, 3);
    assert_eq!(mode(&mut new), "float");
    assert!(new["character"].action("wheels").is_ok());
}

#[test]
fn what_was_registered_in_play_stays_and_the_rest_follows_the_files() {
    let scene =
        |speed: u32| with(yard(), "data", json!({ "movementModes": [{ "id": "skate", "speed": speed, "accel": 1 }] }));
    let mut old = load(&scene(5));
    register(&mut old, "movementModes", json!({ "id": "skate", "accel": 2 }));
    register(&mut old, "movementModes", json!({ "id": "hover", "enter": ["action:lift"] }));
    call(&mut old, "character.control.setMode", json!(["hover"]));
    let mut new = loaded(modded(&scene(9), &[modes("float", "wings")]), &stored(&old));
    let skate = new.entries("movementModes").unwrap().iter().find(|it| it.at("id").as_str() == Some("skate"));
    assert_eq!(json!(skate), json!({ "id": "skate", "speed": 9, "accel": 2 }));
    assert_eq!(mode(&mut new), "hover");
    assert!(["lift", "wings"].iter().all(|button| new["character"].action(button).is_ok()));
}

#[test]
fn a_character_leaves_a_mode_that_a_new_mod_disables() {
    let mut old = modded(&yard(), &[modes("hover", "lift")]);
    call(&mut old, "character.control.setMode", json!(["hover"]));
    let ban = json!({ "id": "ban", "data": { "movementModes": [{ "id": "hover", "enabled": false }] } });
    assert_eq!(mode(&mut loaded(modded(&yard(), &[modes("hover", "lift"), ban]), &stored(&old))), "walk");
}

#[test]
fn profiles_and_playfields_are_found_by_id() {
    let scene = |profiles: Json| with(room(), "data", json!({ "platformerProfiles": profiles }));
    let mut old = load(&scene(json!([{ "id": "giant" }])));
    old.set(player(&old), PROFILE, 1).unwrap();
    let new = loaded(load(&scene(json!([{ "id": "dwarf" }, { "id": "giant" }]))), &stored(&old));
    assert_eq!(new.get(player(&new), PROFILE), Ok(2));

    let rings = |id: &str| json!({ "id": id, "shape": "barriers", "center": [0, 0], "rings": [{ "sections": 1, "health": 1, "radius": 9 }] });
    let space = json!({ "id": "space", "shape": "wrap", "size": [10, 10] });
    let craft =
        json!({ "name": "player", "kind": "craft", "position": [5, 5], "velocity": [60, 0], "playfields": ["space"] });
    let arena = |fields: Json| {
        load(&json!({ "kits": [{ "id": "arena" }], "data": { "playfields": fields }, "entities": [craft] }))
    };
    let mut old = arena(json!([space, rings("old")]));
    call(&mut old, "arena.hitAt", json!(["old", 0]));
    let mut new = loaded(arena(json!([rings("new"), space, rings("old")])), &stored(&old));
    assert_eq!(["new", "old"].map(|id| call(&mut new, "arena.open", json!([id, 0]))), [false, true]);
    run(&mut new, 7);
    assert_eq!(json!(new.value(player(&new), "arena.position@1").unwrap()), json!([2, 5]));
}

#[test]
fn the_seed_comes_with_the_save() {
    let mut old = load(&with(room(), "seed", json!(4)));
    let mut new = loaded(load(&with(room(), "seed", json!(5))), &stored(&old));
    assert_eq!((run(&mut old, 200), old.hash()), (run(&mut new, 200), new.hash()));
}

#[test]
fn a_pinned_game_refuses_whatever_would_move_its_columns() {
    let mut game = load(&room());
    let mut roomy = load(&room());
    game.set_pinned(true);
    game.load_save(&stored(&roomy)).unwrap();
    roomy.reserve("mover", 5000).unwrap();
    assert_refuses(&mut game, &stored(&roomy), &["pinned"]);
    assert!(game.reserve("mover", 5000).is_err());
    game.set_pinned(false);
    game.load_save(&stored(&roomy)).unwrap();
}

#[test]
fn a_zone_or_a_mode_that_the_game_gains_or_moves_acts_on_who_is_there() {
    let scene = |pool: Option<u32>, swims: bool| {
        let zones = Vec::from_iter(pool.map(
            |x| json!({ "id": "pool", "shape": "box", "center": [x, 0, 0], "size": [9, 9, 9], "tags": ["water"] }),
        ));
        load(&with(yard(), "data", json!({ "zones": zones, "movementModes": [{ "id": "swim", "enabled": swims }] })))
    };
    for (mut old, new, expected) in [
        (scene(None, true), scene(Some(0), true), "swim"),
        (scene(Some(0), false), scene(Some(0), true), "swim"),
        (scene(Some(0), true), scene(Some(30), true), "walk"),
    ] {
        run(&mut old, 10);
        let mut new = loaded(new, &stored(&old));
        run(&mut new, 2);
        assert_eq!(mode(&mut new), expected);
    }
}

#[test]
fn the_bits_that_a_host_has_looked_up_stay_and_a_lower_height_takes_hold() {
    let save = stored(&modded(&yard(), &[modes("hover", "lift")]));
    let kits = json!([{ "id": "character.third_person", "config": { "height": 1.25 } }]);
    let game = modded(&with(yard(), "kits", kits), &[modes("skate", "wheels"), modes("hover", "lift")]);
    let buttons = game["character"].layout().buttons.clone();
    let game = loaded(game, &save);
    assert_eq!(game["character"].layout().buttons, buttons);
    assert_eq!(game["character"][lockstride::modes::character::HEIGHT], [1.25]);
}

#[test]
fn an_unlocked_door_stays_so_when_its_house_gains_a_room_and_a_door() {
    let house = |rooms: &[&str]| {
        let doors: Vec<_> = rooms[1..].iter().map(|to| json!({ "from": "hall", "to": to, "key": to })).collect();
        let rooms: Vec<_> = rooms.iter().map(|id| json!({ "id": id })).collect();
        let house = json!({ "id": "house", "shape": "rooms", "rooms": rooms, "doors": doors });
        load(&json!({ "kits": [{ "id": "arena" }], "data": { "playfields": [house] } }))
    };
    let mut old = house(&["hall", "vault"]);
    call(&mut old, "arena.unlock", json!(["house", "vault"]));
    let mut new = loaded(house(&["hall", "attic", "vault"]), &stored(&old));
    assert_eq!(["attic", "vault"].map(|to| call(&mut new, "arena.use", json!(["house", "hall", to]))), [false, true]);
}

use lockstride::{Coupling, Faults, Game, Kit, Setup, Verdict};
use lockstride_scenes::platformer::{bots, player};
use lockstride_scenes::{Json, json, load};

use crate::support::*;

fn of(game: &Game) -> Coupling {
    game.coupling(game.find("player").unwrap()).unwrap()
}

/// That of the player of a scene with one more thing in it, at a JSON pointer.
fn with(scene: &Json, pointer: &str, key: &str, value: Json) -> Coupling {
    let mut scene = scene.clone();
    match scene.pointer_mut(pointer).unwrap() {
        Json::Array(list) => list.push(value),
        object => object[key] = value,
    }
    of(&load(&scene))
}

#[test]
fn a_platformer_is_tied_only_by_what_can_reach_it() {
    let scene = side(&[player([3.0, 18.0]), bots(3)]);
    assert_eq!(of(&load(&scene)), Coupling::None);
    assert_eq!(with(&scene, "/entities", "", json!({ "kind": "mover", "position": [9, 9] })), Coupling::Clock);
    assert_eq!(with(&scene, "/kits/0", "config", json!({ "crowd": true })), Coupling::World);
    assert_eq!(with(&scene, "/entities/0", "bot", json!("wander")), Coupling::World);
    assert_eq!(with(&scene, "/entities/0", "touches", json!(true)), Coupling::World);
}

#[test]
fn a_character_is_too() {
    let mut scene = yard(&[json!({ "name": "player", "kind": "character" })]);
    scene["kits"].as_array_mut().unwrap().push(json!({ "id": "navigation", "config": { "links": false } }));
    assert_eq!(with(&scene, "/entities", "", json!({ "kind": "piece", "size": [1, 1, 1] })), Coupling::None);
    assert_eq!(with(&scene, "/entities", "", json!({ "kind": "platform", "size": [1, 1, 1] })), Coupling::Clock);
    assert_eq!(with(&scene, "/kits/0", "config", json!({ "crowd": true })), Coupling::World);
    assert_eq!(with(&scene, "/entities/0", "goal", json!([5, 0, 5])), Coupling::World);
}

#[test]
fn whole_numbers_that_are_spent_by_the_second_go_by_the_clock() {
    let mut scene = side(&[player([3.0, 18.0])]);
    scene["schema"] =
        json!({ "columns": [{ "name": "my.mana@1", "kind": "platformer", "type": "u8", "range": [0, 9] }] });
    let cost = |key: &str, rate: u32| {
        let mode = json!({ "id": "spell", "enter": ["action:cast"], "cost": { "column": "my.mana@1", key: rate } });
        with(&scene, "", "data", json!({ "movementModes": [mode] }))
    };
    assert_eq!([cost("perSecond", 7), cost("refill", 7)], [Coupling::Clock; 2]);
    assert_eq!([cost("onEnter", 7), cost("refill", 1000)], [Coupling::None; 2]);
}

#[test]
fn a_name_in_a_rule_a_tap_or_a_kit_that_does_not_say_ties_it_to_everything() {
    struct Silent;

    impl Kit for Silent {
        fn id(&self) -> &str {
            "silent"
        }

        fn setup(&self, _: &mut Setup) -> Result<(), Faults> {
            Ok(())
        }
    }

    let mut scene = side(&[player([3.0, 18.0])]);
    let rule = |matches: Json| json!([{ "id": "no", "hook": "character.mode", "match": matches, "cancel": true }]);
    assert_eq!(with(&scene, "", "hooks", rule(json!({ "to": "fly" }))), Coupling::None);
    assert_eq!(with(&scene, "", "hooks", rule(json!({ "entity": "player" }))), Coupling::World);

    let mut game = load(&scene);
    game.tap_json("character.mode", "mine", 0.0, |_| Verdict::Pass).unwrap();
    assert_eq!(of(&game), Coupling::World);

    scene["kits"].as_array_mut().unwrap().push(json!({ "id": "silent" }));
    assert_eq!(of(&lockstride::loader().kit(Silent).load_str(&scene.to_string()).unwrap()), Coupling::World);
}

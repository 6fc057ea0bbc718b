//! Movement modes in 2D.

use lockstride::Input;
use lockstride::physics::platformer::{GROUNDED, KIND, POSITION};
use lockstride_scenes::platformer::{drawn, player};
use lockstride_scenes::{Json, json, load, run};

use crate::support::{FLOOR, Trial, assert_near, bare, hall, refusal, tuned, with, with_data};

fn with_modes(modes: Json) -> Json {
    with_data(hall([40.0, FLOOR], bare), "movementModes", modes)
}

/// The example mod, as the game's own.
fn with_mod(text: &str) -> Trial {
    let mut scene = hall([40.0, FLOOR], bare);
    let file: Json = text.parse().unwrap();
    ["schema", "data"].into_iter().filter(|key| !file[key].is_null()).for_each(|key| scene[key] = file[key].clone());
    let mut trial = Trial::new(&scene);
    trial.run(2);
    trial
}

fn amount(trial: &Trial, column: &str) -> f64 {
    trial.game.value(trial.player, column).unwrap().as_list().unwrap()[0].as_f64().unwrap()
}

#[test]
fn a_mode_that_sets_nothing_moves_as_the_profile_does() {
    let [walk, other] = ["walk", "other"].map(|mode| {
        let giant = json!([{ "id": "giant", "jumpSpeed": 19, "runSpeed": 5, "airFriction": 3 }]);
        let body = with(with(player([40.0, FLOOR]), "profile", "giant"), "mode", mode);
        let scene = with_data(
            with(with_modes(json!([{ "id": "other" }])), "entities", json!([body])),
            "platformerProfiles",
            giant,
        );
        let mut trial = Trial::new(&scene);
        trial.hold("move_x", 1.0).run(20).hold("jump", 1.0).run(10).hold("move_x", 0.0).run(60);
        trial.states
    });
    assert_eq!(walk, other);
}

#[test]
fn a_value_comes_from_the_mode_then_the_profile_then_walk_and_then_the_config() {
    let modes = json!([{ "id": "walk", "speed": 3 }, { "id": "fast", "speed": 12 }, { "id": "moon", "gravity": 0.2 }]);
    let profiles = json!([{ "id": "slow", "runSpeed": 2 }, { "id": "tall", "size": [0.7, 0.9] }]);
    let scene = with_data(tuned(with_modes(modes), json!({ "runSpeed": 6 })), "platformerProfiles", profiles);
    for (profile, mode, speed) in
        [("slow", "fast", 12.0), ("slow", "moon", 2.0), ("tall", "moon", 3.0), ("default", "walk", 3.0)]
    {
        let body = with(with(player([40.0, FLOOR]), "profile", profile), "mode", mode);
        let mut trial = Trial::new(&with(scene.clone(), "entities", json!([body])));
        assert_eq!(trial.hold("move_x", 1.0).run(30).now().velocity[0], speed, "{profile} in {mode}");
    }
}

#[test]
fn a_plain_game_takes_a_mode_while_it_runs_and_a_held_jump_is_no_press() {
    let mut trial = Trial::new(&hall([40.0, FLOOR], bare));
    assert_eq!(trial.run(2).control("modeInfo", json!([]))["speed"], 8.5);
    trial.hold("jump", 1.0).run(10).control("setModeEnabled", json!(["fly", true]));
    assert_eq!(trial.run(5).mode(), "walk");
    assert_eq!(trial.hold("jump", 0.0).run(1).tap("jump").mode(), "fly");
}

#[test]
fn a_top_down_body_is_as_fast_every_way() {
    let roam = json!([{ "id": "walk", "gravity": 0, "vertical": true, "jump": false, "speed": 5, "verticalSpeed": 5 }]);
    for (x, y) in [(1.0, 0.0), (0.0, 1.0), (-1.0, -1.0), (1.0, 1.0)] {
        let mut trial = Trial::new(&with_data(hall([40.0, 20.0], bare), "movementModes", roam.clone()));
        let [across, down] = trial.hold("move_x", x).hold("move_y", y).run(30).now().velocity;
        assert_near((across * across + down * down).sqrt(), 5.0, 1e-9);
        assert!(down * f64::from(y) <= 0.0, "up is positive");
        assert_eq!(trial.hold("move_x", 0.0).hold("move_y", 0.0).run(90).now().velocity, [0.0; 2]);
    }
}

#[test]
fn a_mode_with_a_run_speed_brings_sprint() {
    let mut trial = Trial::new(&with_modes(json!([{ "id": "walk", "runSpeed": 12 }])));
    assert_eq!(trial.hold("move_x", 1.0).run(20).now().velocity[0], 8.5);
    assert_eq!(trial.hold("sprint", 1.0).run(20).now().velocity[0], 12.0);
    assert_eq!(trial.control("motion", json!([]))["speedCap"], 12);
}

#[test]
fn the_jetpack_of_the_3d_examples_lifts_a_2d_body() {
    let mut trial = with_mod(include_str!("../../examples/mods/jetpack.json"));
    trial.tap("jump").run(5).hold("jump", 1.0).run(120).hold("jump", 0.0).run(400);
    assert!(trial.height() > 10.0 && trial.changes() == ["jetpack air", "walk ground"], "{:?}", trial.changes());
}

#[test]
fn a_jetpack_ends_with_its_fuel_which_comes_back_on_the_ground() {
    let mut trial = with_mod(include_str!("../../examples/mods/fuelled_jetpack.json"));
    assert_eq!(trial.tap("jump").run(5).hold("jump", 1.0).run(119).mode(), "jetpack");
    assert_eq!(trial.run(1).hold("jump", 0.0).run(5).tap("jump").changes(), ["jetpack air", "walk cost"]);
    assert_eq!(amount(&trial, "jetpack.fuel@1"), 0.0);
    assert_eq!(amount(trial.run(400), "jetpack.fuel@1"), 100.0);
}

#[test]
fn a_dash_goes_its_distance_along_the_stick_once_for_each_landing() {
    let mut trial = with_mod(include_str!("../../examples/mods/dash.json"));
    trial.hold("move_x", -1.0).run(1).hold("move_x", 0.0).run(10);
    let start = trial.now().x;
    trial.tap("dash").run(8).now().assert_at([start - 4.5, FLOOR]);
    assert!(trial.states.iter().all(|state| state.is(GROUNDED)) && trial.now().velocity[0] == -8.0);
    assert_eq!(trial.run(5).tap("dash").changes(), ["air_dash action:dash", "walk duration"], "it cools down");

    assert_near(trial.run(20).hold("move_y", 1.0).tap("dash").run(8).height(), 4.5, 1e-5);
    assert_eq!(trial.run(15).tap("dash").changes().len(), 4, "it has no charge in the air");
    assert_eq!(trial.run(90).tap("dash").mode(), "air_dash");
}

#[test]
fn the_double_jump_is_twice_as_high() {
    let mut trial = with_mod(include_str!("../../examples/mods/double_jump.json"));
    assert_near(
        trial.hold("jump", 1.0).run(19).hold("jump", 0.0).run(1).hold("jump", 1.0).run(60).height(),
        4.96,
        0.02,
    );
}

#[test]
fn a_column_of_whole_numbers_drains_at_its_rate() {
    let column = json!({ "name": "game.mana@1", "kind": "platformer", "type": "u16", "default": 20 });
    let mode = json!({ "id": "cast", "enter": ["action:cast"], "cost": { "column": "game.mana@1", "perSecond": 7, "refill": 2 } });
    let mut trial = Trial::new(&with(with_modes(json!([mode])), "schema", json!({ "columns": [column] })));
    assert_eq!(amount(trial.tap("cast").run(119), "game.mana@1"), 6.0);
    assert_eq!(trial.run(60).changes(), ["cast action:cast", "walk cost"]);
    assert_eq!(amount(trial.run(700), "game.mana@1"), 20.0);
}

#[test]
fn a_bad_cost_is_named_at_its_place() {
    let columns = json!([{ "name": "game.fuel@1", "kind": "platformer", "type": "u8" }]);
    let cases = [
        (
            json!({ "column": "game.feul@1" }),
            "cost.column: unknown `platformer` column `game.feul@1`; did you mean `game.fuel@1`?",
        ),
        (json!({ "column": "platformer.flags@1" }), "is read-only"),
        (json!({ "column": "platformer.velocity@1" }), "several numbers"),
        (json!({ "column": "game.fuel@1", "refill": 1 }), "cost.refill: `game.fuel@1` needs a `range`"),
        (json!({ "column": "game.fuel@1", "onEnter": 0.5 }), "whole numbers"),
        (json!({ "column": "game.fuel@1", "perSecnd": 1 }), "did you mean `perSecond`?"),
    ];
    for (cost, cause) in cases {
        let found =
            refusal(&with(with_modes(json!([{ "id": "x", "cost": cost }])), "schema", json!({ "columns": columns })));
        assert!(found.contains(cause), "{found}");
    }
}

#[test]
fn a_kit_that_claims_a_body_has_it_to_itself() {
    let mut trial = Trial::new(&hall([40.0, 10.0], bare));
    trial.control("claim", json!(["cutscene"]));
    trial.hold("move_x", 1.0).run(30).now().assert_at([40.0, 10.0]);
    trial.control("release", json!([]));
    assert!(trial.run(90).now().is(GROUNDED));
}

#[test]
fn beside_characters_a_body_has_no_modes_but_all_its_settings() {
    let kits = json!([{ "id": "physics.platformer", "config": { "airJumps": 1 } }, { "id": "character.first_person" }]);
    let mut game = load(&json!({ "kits": kits, "entities": [player([0.0; 2])] }));
    let player = game.find("player").unwrap();
    game.set_action(player, "jump", 1.0).unwrap();
    game.step();
    assert!(game.events().any(|event| event.topic() == "platformer.jumped"));
    let error = game.call("character.control.mode", None, &[]).unwrap_err().to_string();
    assert!(error.contains("it acts on a `character`"), "{error}");
}

fn top_down(mut scene: Json) -> Json {
    scene["entities"] = json!([player([40.0, 20.0])]);
    tuned(scene, json!({ "modes": { "walk": { "gravity": 0, "vertical": true, "speed": 5, "verticalSpeed": 5 } } }))
}

#[test]
fn a_top_down_body_goes_the_way_of_its_stick() {
    let mut trial = Trial::new(&top_down(with_modes(json!([]))));
    let [x, y] = trial.hold("move_x", 0.1875).hold("move_y", 0.25).run(30).now().velocity;
    assert_near(x, 3.0, 1e-9);
    assert_near(y, -4.0, 1e-9);
}

#[test]
fn a_top_down_body_refills_as_on_the_ground() {
    let file: Json = include_str!("../../examples/mods/dash.json").parse().unwrap();
    let scene = with(with_modes(file["data"]["movementModes"].clone()), "schema", file["schema"].clone());
    let mut trial = Trial::new(&top_down(scene));
    trial.tap("dash").run(60).tap("dash");
    assert_eq!(trial.changes(), ["air_dash action:dash", "walk duration", "air_dash action:dash"]);
}

#[test]
fn unlocking_a_mode_fires_none_of_its_triggers() {
    for trigger in ["ground", "action:move_up"] {
        let mut trial = Trial::new(&with_modes(json!([{ "id": "roll", "enabled": false, "enter": [trigger] }])));
        trial.hold("move_up", 1.0).run(30).control("setModeEnabled", json!(["roll", true]));
        assert_eq!(trial.run(5).mode(), "walk", "{trigger}");
    }
}

#[test]
fn a_level_dash_from_the_ground_crosses_a_gap_of_spikes() {
    let mut scene = drawn([12, 2], |x, y| ["............", "##^^^#######"][y].as_bytes()[x].into(), &[]);
    let file: Json = include_str!("../../examples/mods/dash.json").parse().unwrap();
    ["schema", "data"].into_iter().for_each(|key| scene[key] = file[key].clone());
    // One takes the scalar step, and many the vector step.
    for count in [1, 32] {
        scene["entities"] = json!([{ "kind": "platformer", "count": count, "position": [1, 0.1] }]);
        let mut game = load(&scene);
        run(&mut game, 3);
        let dash = Input { buttons: game[KIND].button_bit("dash"), ..Input::default() };
        game.set_inputs(KIND, &vec![dash; count]).unwrap();
        for _ in 0..12 {
            game.step();
            assert!(game.events().all(|event| event.topic() != "platformer.hazard"));
        }
        assert!(game[KIND][POSITION].iter().all(|[x, y]| *x > 5.4 && (y - 0.1).abs() < 1e-9));
    }
}

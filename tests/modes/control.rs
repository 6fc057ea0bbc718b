//! The services `character.control.*`.

use crate::play::*;

fn with_climb() -> Play {
    let driven = |id| json!({ "id": id, "driver": "kit" });
    scene(&["fly"], 9.0).mode(driven("climb")).mode(driven("grind")).play()
}

#[test]
fn set_mode_answers_null_for_what_cannot_be_entered() {
    let mut play = with_climb();
    let hash = play.game.hash();
    assert_eq!(
        Json::from_iter(["nowhere", "swim", "climb", "walk"].map(|id| play.set_mode(id))),
        json!([null, null, null, "walk"])
    );
    assert_eq!(play.game.hash(), hash);
}

#[test]
fn the_accessors_follow_a_change() {
    let mut play = with_climb();
    let read = |play: &mut Play| Json::from_iter(["mode", "modeIndex", "modeOwner"].map(|it| play.call(it, json!([]))));
    assert_eq!(read(&mut play), json!(["walk", 0, "controller"]));
    assert_eq!(play.call("enterMode", json!(["grind", "rails", "landed"])), "grind");
    assert_eq!(read(&mut play), json!(["grind", 6, "rails"]));
    assert_eq!(play.call("modes", json!([])), json!(["walk", "fly", "swim", "glide", "space", "climb", "grind"]));
    assert_eq!((play.call("player", json!([])), play.call("modeInfo", json!(["x"]))), (json!("player"), Json::Null));
    assert_eq!(play.run(1).events("character.mode")[0]["owner"], "rails");
}

#[test]
fn a_call_acts_on_any_character() {
    let mut play = with_climb();
    let other = play.game.spawn(&value(&json!({ "kind": "character" }))).unwrap()[0];
    play.game.call("character.control.setMode", Some(other), &["fly".into()]).unwrap();
    let info = play.game.call("character.control.modeInfo", Some(other), &[]).unwrap();
    assert_eq!((info.at("id").as_str(), play.mode()), (Some("fly"), json!("walk")));
}

#[test]
fn the_first_claimant_keeps_the_capsule_until_it_releases_it() {
    let mut play = with_climb();
    for (method, args, expected) in [
        ("enterMode", json!(["climb", "a"]), json!("climb")),
        ("claim", json!(["b"]), json!(false)),
        ("claim", json!(["a"]), json!(true)),
        ("enterMode", json!(["grind", "b"]), Json::Null),
        ("release", json!(["b"]), json!(false)),
        ("enterMode", json!(["grind", "a"]), json!("grind")),
        ("claim", json!(["b"]), json!(false)),
        ("release", json!(["a"]), json!(true)),
        ("claim", json!(["b"]), json!(true)),
        ("release", json!([]), json!(true)),
        ("release", json!([]), json!(false)),
    ] {
        assert_eq!(play.call(method, args.clone()), expected, "{method} {args}");
    }
    assert_eq!(play.run(1).changes(), ["climb enterMode", "grind enterMode", "walk release"]);
}

#[test]
fn the_controller_leaves_a_claimed_capsule_and_its_buttons_alone() {
    let mut play = with_climb();
    play.call("claim", json!(["a"]));
    assert_eq!(play.hold("move_x", 1.0).press("jump").run(9).feet(), [0.0, 9.0, 0.0]);
    play.call("release", json!(["a"]));
    assert!(play.run(9).feet()[1] < 9.0 && play.changes().is_empty());
}

#[test]
fn the_game_takes_a_capsule_from_a_kit() {
    for (method, args, change) in [
        ("setMode", json!(["fly"]), "fly setMode"),
        ("teleport", json!([[1, 2, 3]]), "walk teleport"),
        ("setModeEnabled", json!(["climb", false]), "walk disabled"),
    ] {
        let mut play = with_climb();
        play.call("enterMode", json!(["climb", "a"]));
        assert_eq!(play.call("claim", json!([])), true);
        play.call(method, args);
        assert_eq!(play.call("release", json!(["a"])), false);
        assert_eq!(play.run(1).changes(), ["climb enterMode", change]);
    }
}

#[test]
fn a_mode_that_is_disabled_ends_at_once_whatever_the_hook_says() {
    let mut play = scene(&["fly"], 9.0).rule("stay", json!({ "match": { "to": "walk" }, "cancel": true })).play();
    play.set_mode("fly");
    assert_eq!(play.register("movementModes", json!({ "id": "fly", "enabled": false })).mode(), "walk");
}

#[test]
fn registering_a_mode_again_tunes_it_in_place() {
    let mut play = scene(&[], 0.0).play();
    assert_eq!(play.call("registerMode", json!([{ "id": "trot", "speed": 2, "label": "Trot" }])), 5);
    play.set_mode("trot");
    assert_eq!(play.call("registerMode", json!([{ "id": "trot", "speed": 3 }])), 5);
    assert_near(play.hold("move_x", 1.0).run(30).velocity()[0], 3.0, 1e-9);
    assert_eq!(play.call("modeInfo", json!([]))["label"], "Trot");
}

#[test]
fn a_late_jump_does_not_cut_a_launch_short() {
    let mut play = scene(&[], 0.0).play();
    play.run(5).call("setVelocity", json!([[0, 20, 0]]));
    assert_near(play.run(2).press("jump").run(56).velocity()[1], 20.0 - 9.81, 1e-9);
}

#[test]
fn a_failed_call_changes_nothing() {
    let mut play = with_climb();
    let crowded = Vec::from_iter((0..70).map(|button| format!("action:b{button}")));
    let state = |play: &mut Play| {
        (play.game.hash(), play.game["character"].layout().buttons.len(), play.call("modes", json!([])))
    };
    let before = state(&mut play);
    for (method, args, word) in [
        ("registerMode", json!([{ "id": "new", "enter": ["action:new"], "speed": -1 }]), "speed"),
        ("registerMode", json!([{ "id": "new", "enter": crowded }]), "too many"),
        ("registerMode", json!([{ "id": "new", "enter": ["action:move_x"] }]), "axis"),
        ("registerMode", json!([{ "id": "fly", "from": ["wlak"] }]), "`walk`"),
        ("registerMode", json!([{ "speed": 1 }]), "`id`"),
        ("registerMode", json!(["fly"]), "id"),
        ("setModeEnabled", json!(["walk", false]), "always enabled"),
        ("setModeEnabled", json!(["flyy", true]), "`fly`"),
        ("setVelocity", json!([[0, 1e7, 0]]), "velocity"),
        ("teleport", json!([[1e300, 0, 0]]), "position"),
        ("teleport", json!([[0, 0]]), "argument 1"),
        ("enterMode", json!(["climb"]), "argument 2"),
    ] {
        let error = play.try_call(method, args).unwrap_err().to_string();
        assert!(error.contains(word), "no {word} in: {error}");
        assert_eq!(state(&mut play), before, "{error}");
    }
}

#[test]
fn a_written_yaw_holds_at_rest_and_gives_way_to_steering_at_once() {
    let yaw = lockstride::modes::character::YAW;
    let mut play = scene(&[], 0.0).play();
    for (stick, expected) in [(1.0, -std::f32::consts::FRAC_PI_2), (0.0, 2.0), (1.0, -std::f32::consts::FRAC_PI_2)] {
        let player = play.hold("move_x", stick).run(5).player;
        play.game.set(player, yaw, 2.0).unwrap();
        assert_eq!(play.run(1).game.get(player, yaw).unwrap(), expected);
    }
}

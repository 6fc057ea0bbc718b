//! Leaving a mode goes to the mode of the volume around the body.

use crate::play::*;

/// A swimmer, who can also enter the mode `attack`.
fn swimmer(attack: Json, more: impl FnOnce(Json) -> Json) -> Play {
    let mut attack = attack;
    attack["id"] = "attack".into();
    attack["gravity"] = 0.into();
    let mut play = more(scene(&["swim"], 5.0).zone(pool()).mode(attack)).play();
    play.run(5);
    play
}

fn toggled() -> Json {
    json!({ "enter": ["action:attack"], "exit": ["action:attack"] })
}

#[test]
fn an_exit_under_water_goes_straight_to_swimming_even_if_that_is_open_only_from_walking() {
    for from in [json!([]), json!(["walk"])] {
        let mut play = swimmer(toggled(), |scene| scene.mode(json!({ "id": "swim", "from": from })));
        play.press("attack").press("attack").run(5);
        assert_eq!(play.changes(), ["swim volume:water", "attack action:attack", "swim action:attack"]);
    }
}

#[test]
fn setting_walk_under_water_leaves_a_swimmer_swimming() {
    let mut play = swimmer(toggled(), |scene| scene);
    assert_eq!(play.set_mode("walk"), "swim");
    assert_eq!(play.press("attack").set_mode("walk"), "swim");
    assert_near(play.run(600).feet()[1], 8.7, 1e-6);
}

#[test]
fn a_release_a_teleport_and_a_disabled_mode_all_end_in_swimming() {
    let endings =
        [("release", json!([])), ("teleport", json!([[3, 4, 0]])), ("setModeEnabled", json!(["attack", false]))];
    for (method, args) in endings {
        let mut play = swimmer(json!({ "driver": "kit" }), |scene| scene);
        assert_eq!(play.call("enterMode", json!(["attack", "sword"])), "attack");
        play.run(3).call(method, args);
        assert_eq!(play.run(1).mode(), "swim", "{method}");
    }
}

#[test]
fn a_body_that_the_hook_keeps_from_the_volume_s_mode_still_leaves() {
    let rule = json!({ "match": { "from": "attack", "to": "swim" }, "cancel": true });
    let mut play = swimmer(toggled(), |scene| scene.rule("no", rule.clone()));
    assert_eq!(play.press("attack").press("attack").mode(), "walk");

    let mut play = swimmer(json!({ "driver": "kit" }), |scene| scene.rule("no", rule));
    play.call("enterMode", json!(["attack", "sword"]));
    play.call("release", json!([]));
    assert_eq!(play.run(5).mode(), "walk");
}

#[test]
fn the_shallows_are_no_volume_to_return_to() {
    let ford = cuboid("ford", [0.0, 0.5, 0.0], [9.0, 1.0, 9.0], "water");
    let mut play = scene(&["swim", "fly"], 0.0).zone(ford).play();
    play.run(5).set_mode("fly");
    assert_eq!(play.set_mode("walk"), "walk");
}

#[test]
fn a_mode_that_a_landing_ends_is_not_returned_to_on_the_ground() {
    let float = json!({ "id": "float", "enter": ["volume:water"], "exit": ["volume:water", "ground"] });
    let mut play = scene(&["fly"], 2.0).zone(pool()).mode(float).play();
    play.run(120).set_mode("fly");
    assert_eq!(play.set_mode("walk"), "walk");
}

#[test]
fn a_mode_s_own_exit_does_not_lead_back_to_it() {
    let mut play =
        swimmer(toggled(), |scene| scene.mode(json!({ "id": "swim", "exit": ["volume:water", "action:sink"] })));
    assert_eq!(play.press("sink").run(120).mode(), "walk");
}

#[test]
fn a_hop_that_a_ceiling_stops_ends_in_swimming_again() {
    let scene = scene(&["swim"], 5.0).zone(pool()).block([-9.0, 10.46, -9.0], [9.0, 11.0, 9.0]);
    let mut play = scene.play();
    play.run(600).press("jump").run(300);
    assert_eq!(play.changes(), ["swim volume:water", "walk jump", "swim volume:water"]);
}

#[test]
fn not_from_bars_a_mode_unless_it_has_a_from() {
    for (from, expected) in [(json!([]), Json::Null), (json!(["fly"]), json!("hover"))] {
        let mut play = scene(&["fly"], 5.0).mode(json!({ "id": "hover", "notFrom": ["fly"], "from": from })).play();
        play.set_mode("fly");
        assert_eq!(play.set_mode("hover"), expected);
    }
}

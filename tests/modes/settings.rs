//! What each value of a mode does.

use lockstride::modes::character::{GRAVITY, MODE, MODE_SEQ, SPEED_CAP};
use lockstride_scenes::{example, libm};

use crate::play::*;

/// A player in a mode with these values, high in the air.
fn aloft(mut mode: Json) -> Play {
    mode["id"] = "test".into();
    let mut play = scene(&[], 500.0).mode(mode).play();
    assert_eq!(play.set_mode("test"), "test");
    play
}

#[test]
fn the_presets_have_their_indexes_and_values() {
    let mut play = scene(&[], 0.0).play();
    let keys = ["index", "speed", "runSpeed", "gravity", "accel", "drag", "airAccel", "airDrag", "enabled", "jump"];
    for (id, expected) in [
        ("walk", json!([0, 4, 7, 1, 40, 12, 10, 0, true, true])),
        ("fly", json!([1, 8, 16, 0, 20, 3, 20, 3, false, false])),
        ("swim", json!([2, 2.5, 4, 0, 8, 2, 8, 2, false, false])),
        ("glide", json!([3, 6, 6, 1, 6, 0.5, 6, 0.5, false, false])),
        ("space", json!([4, 4, 4, 0, 3, 0.2, 3, 0.2, false, false])),
    ] {
        let info = play.call("modeInfo", json!([id]));
        assert_eq!(Json::from_iter(keys.map(|key| info[key].clone())), expected, "{id}");
    }
}

#[test]
fn a_new_mode_starts_from_the_games_walk_without_its_clips() {
    let walk = json!({ "id": "walk", "speed": 5, "anim": "idle", "label": "On foot" });
    let mut play = scene(&[], 0.0).mode(walk).mode(json!({ "id": "new", "drag": 2, "animMove": "hover" })).play();
    let info = play.call("modeInfo", json!(["new"]));
    let keys = ["speed", "verticalSpeed", "airAccel", "airDrag", "label", "anim", "animMove", "enabled", "enter"];
    assert_eq!(
        Json::from_iter(keys.map(|key| info[key].clone())),
        json!([5, 3, 40, 2, "new", null, "hover", true, []])
    );
    let present = play.call("modeInfo", json!([]));
    assert!(present["label"] == "On foot" && present["anim"] == "idle", "{present}");
}

#[test]
fn accel_and_drag_are_per_second_at_any_tick_rate() {
    for rate in [30, 60, 240] {
        let mut scene = scene(&["space"], 50.0);
        scene["tickRate"] = rate.into();
        let mut play = scene.play();
        play.set_mode("space");
        let [x, y, _] = play.hold("move_x", 1.0).hold("jump", 1.0).run(rate).velocity();
        assert_near(x, 3.0, 1e-9);
        assert_near(y, 3.0, 1e-9);
        let [x, y, _] = play.hold("move_x", 0.0).run(rate).velocity();
        assert_near(x, 3.0 * libm::exp(-0.2), 1e-9);
        assert_near(y, 4.0, 1e-9);
    }
}

#[test]
fn drag_stops_a_body_and_no_drag_keeps_its_velocity() {
    for (drag, left) in [(5, [0.0; 3]), (0, [1.0, 2.0, 3.0])] {
        let mut play = aloft(json!({ "gravity": 0, "vertical": true, "drag": drag }));
        play.call("setVelocity", json!([[1, 2, 3]]));
        assert_eq!(play.run(120).velocity(), left);
    }
}

#[test]
fn gravity_and_buoyancy_add_up_and_max_fall_caps_only_a_fall() {
    for (mode, expected) in [
        (json!({ "gravity": 0.5 }), -4.905),
        (json!({ "gravity": 0.5, "buoyancy": 8, "maxFall": 1 }), 3.095),
        (json!({ "gravity": -1 }), 9.81),
        (json!({ "maxFall": 2 }), -2.0),
    ] {
        assert_near(aloft(mode).run(60).velocity()[1], expected, 1e-9);
    }
}

#[test]
fn a_vertical_mode_climbs_off_the_ground_and_descends() {
    let mut play = scene(&["fly"], 0.0).play();
    play.run(5).set_mode("fly");
    assert_eq!(play.hold("jump", 1.0).run(60).velocity()[1], 5.0);
    assert!(play.feet()[1] > 4.0);
    assert_eq!(play.hold("jump", 0.0).hold("move_down", 1.0).run(40).velocity()[1], -5.0);
}

#[test]
fn only_a_mode_with_jump_jumps() {
    for jump in [true, false] {
        let mut play = scene(&[], 0.0).mode(json!({ "id": "test", "jump": jump })).play();
        play.run(5).set_mode("test");
        assert_eq!(play.press("jump").run(5).feet()[1] > 0.1, jump);
    }
}

#[test]
fn the_motion_component_mirrors_the_columns() {
    let mut play = aloft(json!({ "gravity": 0.25, "speed": 3, "runSpeed": 9 }));
    let columns = |Play { game, player, .. }: &Play| {
        let [gravity, cap] = [GRAVITY, SPEED_CAP].map(|column| game.get(*player, column).unwrap());
        ([MODE, MODE_SEQ].map(|column| game.get(*player, column).unwrap()), gravity, cap)
    };
    assert_eq!(columns(&play), ([5, 1], 0.25, 3.0), "they are written with the change");
    assert_eq!(columns(play.hold("sprint", 1.0).run(1)), ([5, 1], 0.25, 9.0));
    let velocity = json!([0, play.velocity()[1], 0]);
    let expected = json!({ "mode": 5, "velocity": velocity, "gravity": 0.25, "speedCap": 9, "seq": 1 });
    assert_eq!(play.call("motion", json!([])), expected);
}

#[test]
fn modes_that_are_never_entered_change_no_walk() {
    let path = |scene: Json| {
        let mut play = scene.block([3.0, 0.0, -5.0], [9.0, 0.3, 5.0]).play();
        play.hold("move_x", 1.0).run(10).press("jump");
        Vec::from_iter((0..200).map(|_| play.run(1).feet()))
    };
    let busy = scene(&["fly", "space"], 0.0).zone(pool()).mode(json!({ "id": "new", "enter": ["action:new"] }));
    assert_eq!(path(busy), path(scene(&[], 0.0)));
}

#[test]
fn the_example_jetpack_climbs_falls_and_lands() {
    let loader = lockstride::loader();
    let game = lockstride::Source::new("game", scene(&[], 0.0).to_string()).unwrap();
    let jetpack = loader.source(example("mods/jetpack.json").as_ref()).unwrap();
    let mut play = Play::new(loader.load_sources(&game, &[jetpack]).unwrap());
    play.run(5).press("jump").run(15).hold("jump", 1.0).run(120);
    assert!(play.feet()[1] > 10.0, "{:?}", play.feet());
    play.hold("jump", 0.0).until(|play| play.mode() == "walk");
    assert_eq!(play.changes(), ["jetpack air", "walk ground"]);
}

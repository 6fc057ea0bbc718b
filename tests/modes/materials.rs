//! What the material underfoot does to a character.

use lockstride::modes::character::MATERIAL;
use lockstride_scenes::libm;

use crate::play::*;

fn on(material: Json) -> Play {
    let mut play = scene(&[], 0.0).floor(material).play();
    play.run(3);
    play
}

#[test]
fn the_column_tells_what_it_stands_on() {
    let mut play = scene(&[], 0.0).floor(json!({})).block([2.0, 0.0, -2.0], [9.0, 0.2, 2.0]).play();
    let material = |play: &mut Play| play.game.get(play.player, MATERIAL).unwrap();
    assert_eq!(material(play.run(3)), 1);
    assert_eq!(material(play.press("jump")), 0);
    assert_eq!(material(play.run(70)), 1);
    play.call("teleport", json!([[0, 0.1, 0]]));
    assert_eq!(material(&mut play), 0);
    assert_eq!(material(play.hold("move_x", 1.0).run(70)), 0);
}

#[test]
fn friction_scales_accel_and_drag_on_the_ground_only() {
    let mut play = on(json!({ "friction": 0.1 }));
    assert_near(play.hold("move_x", 1.0).run(30).velocity()[0], 2.0, 1e-9);
    assert_near(play.hold("move_x", 0.0).run(60).velocity()[0], 2.0 * libm::exp(-1.2), 1e-9);
    let before = play.press("jump").velocity()[0];
    assert_near(play.hold("move_x", 1.0).run(6).velocity()[0], before + 1.0, 1e-9);
}

#[test]
fn speed_scales_what_input_asks_for() {
    assert_eq!(on(json!({ "speed": 0.5 })).hold("move_x", 1.0).hold("sprint", 1.0).run(30).velocity()[0], 3.5);
}

#[test]
fn a_conveyor_carries_as_a_platform_does() {
    let mut play = on(json!({ "conveyor": [2, 0, 0] }));
    assert_near(play.travel(60)[0], 2.0, 1e-4);
    assert_eq!(play.velocity(), [0.0; 3]);
    assert_near(play.hold("jump", 1.0).travel(30)[0], 1.0, 1e-4);
    assert_eq!(play.velocity()[0], 2.0);
    assert_near(play.travel(60)[0], 2.0, 1e-4);
    assert_eq!(play.velocity(), [0.0; 3]);
}

#[test]
fn a_launch_is_not_cut_and_gives_air_jumps_back() {
    let walk = json!({ "id": "walk", "jumpCutSpeed": 1, "airJumps": 1 });
    let mut play = scene(&[], 1.0).floor(json!({ "launch": 12 })).mode(walk).play();
    play.run(1).press("jump").until(|play| play.velocity()[1] > 10.0);
    assert_eq!(play.air_jumps(), 0);
    assert_near(play.apex(100), 144.0 / 2.0 / 9.81, 1e-3);
}

#[test]
fn a_launch_gives_no_coyote_jump() {
    let mut play = scene(&[], 0.0).floor(json!({ "launch": 3 })).play();
    play.until(|play| play.velocity()[1] > 0.0).run(1).press("jump").run(10);
    assert_eq!(play.events("character.jumped").len(), 0);
}

#[test]
fn a_bounce_gives_back_its_part_at_any_rate_and_dies_away() {
    for rate in [20, 60, 240] {
        let dropped = |bounce: f64| scene(&[], 4.0).rate(rate).floor(json!({ "bounce": bounce })).play();
        assert_near(dropped(1.0).run(10 * rate).apex(2 * rate), 4.0, 0.01);
        let mut play = dropped(0.5);
        assert_near(play.until(|play| play.velocity()[1] > 0.0).apex(rate), 1.0, 0.01);
        assert_near(play.run(3 * rate).apex(rate), 0.0, 1e-4);
    }
}

//! The settings of a mode's jump.

use lockstride::modes::character::VELOCITY;

use crate::play::*;

fn walker(mut walk: Json) -> Json {
    walk["id"] = "walk".into();
    scene(&[], 0.0).mode(walk)
}

fn standing(walk: Json) -> Play {
    let mut play = walker(walk).play();
    play.run(3);
    play
}

fn jumps(play: &Play) -> usize {
    play.events("character.jumped").len()
}

fn height(speed: f64) -> f64 {
    speed * speed / 2.0 / 9.81
}

#[test]
fn a_modes_jump_speed_goes_over_the_kits() {
    let mut scene = scene(&[], 0.0).mode(json!({ "id": "spring", "jumpSpeed": 9 })).mode(json!({ "id": "plain" }));
    scene["kits"][0]["config"]["jumpSpeed"] = 3.into();
    for (id, speed) in [("walk", 3.0), ("plain", 3.0), ("spring", 9.0)] {
        let mut play = scene.clone().play();
        play.run(3).set_mode(id);
        assert_near(play.press("jump").apex(90), height(speed), 1e-3);
    }
}

#[test]
fn a_jump_is_two_exact_parabolas_at_any_rate() {
    for rate in [20, 60, 240] {
        let walk = json!({ "jumpHeight": 3, "gravity": 2, "fallGravity": 1.7 });
        let mut play = walker(walk).rate(rate).play();
        play.run(3).hold("jump", 1.0);
        let gravity = 2.0 * 9.81_f64;
        let to_apex = (6.0 / gravity).sqrt();
        for tick in 1..=rate * 9 / 10 {
            let past = tick as f64 / rate as f64 - to_apex;
            let factor = if past > 0.0 { 1.7 } else { 1.0 };
            assert_near(play.run(1).feet()[1], 3.0 - factor * gravity * past * past / 2.0, 1e-4);
        }
    }
}

#[test]
fn a_weightless_mode_jumps_at_its_jump_speed() {
    let mut play = scene(&[], 0.0).mode(json!({ "id": "moon", "gravity": 0, "jumpHeight": 3, "jumpSpeed": 2 })).play();
    play.run(3).set_mode("moon");
    assert_eq!(play.press("jump").velocity()[1], 2.0);
}

#[test]
fn air_jumps_are_counted_and_come_back_on_the_ground() {
    let mut play = standing(json!({ "airJumps": 2 }));
    for round in 1..=2 {
        (0..5).for_each(|_| _ = play.press("jump").run(10));
        assert_eq!((jumps(&play), play.air_jumps()), (3 * round, 2));
        assert_eq!(play.run(200).air_jumps(), 0);
    }
}

#[test]
fn a_press_in_coyote_time_uses_no_air_jump() {
    let mut play =
        scene(&[], 9.0).block([-1.0, 0.0, -1.0], [1.0, 9.0, 1.0]).mode(json!({ "id": "walk", "airJumps": 1 })).play();
    play.run(3).hold("move_x", 1.0).until(|play| play.velocity()[1] < 0.0).press("jump");
    assert_eq!((jumps(&play), play.air_jumps()), (1, 0));
}

#[test]
fn an_air_jump_neither_slows_a_launch_nor_fires_later_from_that_press() {
    let mut play = standing(json!({ "airJumps": 1 }));
    play.call("setVelocity", json!([[0, 5.6, 0]]));
    assert_near(play.run(1).hold("jump", 1.0).apex(60), height(5.6), 1e-3);
    assert_eq!(jumps(&play), 0);
}

#[test]
fn the_trigger_air_waits_for_the_last_air_jump() {
    let mut play = scene(&["glide"], 50.0).mode(json!({ "id": "walk", "airJumps": 1 })).play();
    assert_eq!(play.run(5).press("jump").mode(), "walk");
    assert_eq!((play.press("jump").mode(), jumps(&play)), (json!("glide"), 1));
    assert_eq!(play.press("jump").mode(), "walk");
}

#[test]
fn swimming_gives_air_jumps_back_and_a_hop_is_walks_jump() {
    let walk = json!({ "id": "walk", "airJumps": 1, "jumpHeight": 3 });
    let mut play = scene(&["swim"], 12.0).zone(pool()).mode(walk).play();
    play.run(2).press("jump").until(|play| play.mode() == "swim").run(400);
    assert_eq!((jumps(&play), play.air_jumps()), (1, 0));
    assert_near(play.press("jump").apex(60), 10.0 - 1.3 + 3.0, 1e-2);
}

#[test]
fn letting_go_cuts_a_jump() {
    let mut play = standing(json!({ "jumpCutSpeed": 2 }));
    let released_at = play.hold("jump", 1.0).run(6).feet()[1];
    assert_near(play.hold("jump", 0.0).apex(90), released_at + height(2.0), 1e-3);
    assert_near(play.hold("jump", 1.0).apex(90), height(5.0), 1e-3);
}

#[test]
fn letting_go_cuts_no_launch_in_mid_jump() {
    for speed in [3.0, 12.0] {
        let mut play = standing(json!({ "jumpCutSpeed": 1 }));
        let from = play.hold("jump", 1.0).run(6).feet()[1];
        play.game.set(play.player, VELOCITY, [0.0, speed, 0.0]).unwrap();
        assert_near(play.hold("jump", 0.0).apex(90), from + height(speed), 1e-3);
    }
}

#[test]
fn letting_go_spares_what_a_lift_gave() {
    let mut scene = walker(json!({ "jumpCutSpeed": 1 }));
    scene["entities"][0]["position"] = json!([0, 2.1, 0]);
    let lift = json!({ "kind": "platform", "size": [4, 0.2, 4], "position": [0, 2, 0], "velocity": [0, 3, 0] });
    scene["entities"].as_array_mut().unwrap().push(lift);
    assert_near(scene.play().run(10).press("jump").velocity()[1], 1.0 + 3.0 - 9.81 / 60.0, 1e-4);
}

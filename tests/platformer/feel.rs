//! The settings that make a platformer feel good.

use lockstride::physics::platformer::{CROUCHED, GROUNDED, HANGING, size_of};
use lockstride_scenes::platformer::{mover, player};
use lockstride_scenes::{Json, json};

use crate::support::{FLOOR, Trial, assert_near, bare, call, each_solver, hall, tuned, with, with_data};

/// With a wall from x = 20 on, whose top is at y = 20.
fn cliff(start: [f64; 2], config: Json) -> Json {
    tuned(hall(start, |x, y| if x >= 20 && y >= 20 { '#' } else { '.' }), config)
}

#[test]
fn a_wall_slows_only_a_body_that_steers_into_it() {
    for (move_x, fall) in [(1.0, 3.0), (0.0, 23.0)] {
        let mut trial = Trial::new(&cliff([19.3, 21.0], json!({ "wallSlideSpeed": 3 })));
        assert_near(trial.hold("move_x", move_x).run(30).now().velocity[1], fall, 1e-9);
    }
}

#[test]
fn steering_cannot_undo_a_wall_jump_until_its_lock_is_over() {
    let mut trial = Trial::new(&cliff([19.3, 25.0], json!({ "wallJump": [10, 14] })));
    trial.run(10).hold("move_x", 1.0).hold("jump", 1.0).run(12);
    let speeds = Vec::from_iter(trial.states[10..].iter().map(|state| state.velocity[0]));
    assert!(speeds[..10] == [-10.0; 10] && speeds[10] > -10.0, "{speeds:?}");
    assert_near(trial.states[10].velocity[1], -14.0 + 46.0 / 60.0, 1e-9);
    assert_eq!(trial.count("platformer.jumped"), 1);
}

#[test]
fn a_press_just_before_a_wall_jumps_off_it() {
    let mut trial = Trial::new(&cliff([18.0, 22.0], json!({ "wallJump": [10, 14] })));
    assert_eq!(trial.hold("move_x", 1.0).run(11).hold("jump", 1.0).run(6).count("platformer.jumped"), 1);
}

#[test]
fn a_head_is_moved_round_a_corner_but_not_against_its_way() {
    let roof = |x, y| if x < 10 && y == 36 { '#' } else { '.' };
    for (x, move_x, is_forgiven) in [(9.7, 0.0, true), (9.69, 0.0, false), (10.2, -1.0, false)] {
        for scene in each_solver(tuned(hall([x, FLOOR], roof), json!({ "cornerCorrection": 0.3 }))) {
            let mut trial = Trial::new(&scene);
            trial.run(1).hold("jump", 1.0).hold("move_x", move_x).run(30);
            assert_eq!(trial.height() > 2.0, is_forgiven, "from {x}");
        }
    }
}

#[test]
fn a_fall_of_any_speed_finds_a_one_tile_opening_but_climbs_no_ledge() {
    let wall = |x, y| if x == 20 && y != 30 && y > 5 { '#' } else { '.' };
    for start in [8.0, 15.3, 22.6, 28.4] {
        let mut trial = Trial::new(&tuned(hall([19.3, start], wall), json!({ "cornerCorrection": 0.2 })));
        assert!(trial.hold("move_x", 1.0).run(120).now().x > 21.0, "from {start}");
    }
    let mut trial = Trial::new(&cliff([19.3, 19.2], json!({ "cornerCorrection": 0.5 })));
    assert_near(trial.hold("move_x", 1.0).run(120).now().y, FLOOR, 1e-9);
}

#[test]
fn a_weightless_dash_is_moved_over_a_ledge() {
    let dash =
        json!([{ "id": "dash", "gravity": 0, "accel": 0, "drag": 0, "entrySpeed": [30, 0], "enter": ["action:dash"] }]);
    let mut trial =
        Trial::new(&with_data(cliff([17.0, 19.4], json!({ "cornerCorrection": 0.5 })), "movementModes", dash));
    trial.tap("dash").run(19).now().assert_at([27.0, 19.1]);
}

#[test]
fn apex_gravity_holds_only_while_jump_does() {
    let time_in_air = |config: Json, held: usize| {
        let mut trial = Trial::new(&tuned(hall([5.0, FLOOR], bare), config));
        trial.run(1).hold("jump", 1.0).run(held).hold("jump", 0.0).run(90 - held);
        trial.states.iter().filter(|state| !state.is(GROUNDED)).count()
    };
    let floaty = || json!({ "apexGravity": 0.5 });
    assert!(time_in_air(floaty(), 80) > time_in_air(json!({}), 80) + 10);
    assert_eq!(time_in_air(floaty(), 5), time_in_air(json!({}), 5));
}

#[test]
fn a_jump_takes_its_share_of_a_lift_but_never_downward() {
    for (rise, boost) in [(6.0, 3.0), (-6.0, 0.0)] {
        let lift = mover([4.0, 0.5], 60, |tick| [4.0 + tick * 4.0 / 60.0, 20.0 - tick * rise / 60.0]);
        let scene = with(hall([0.0; 2], bare), "entities", json!([lift, player([5.0, 19.1])]));
        let mut trial = Trial::new(&tuned(scene, json!({ "liftMomentum": 0.5 })));
        let [x, y] = trial.run(10).hold("jump", 1.0).run(1).now().velocity;
        assert_near(x, 2.0, 1e-9);
        assert_near(y, -15.5 + 46.0 / 60.0 - boost, 1e-9);
    }
}

fn hanging() -> Trial {
    let mut trial = Trial::new(&cliff([19.3, 12.0], json!({ "ledgeGrab": true })));
    trial.run(34).hold("move_x", 1.0).run(10).hold("move_x", 0.0).run(30);
    trial.now().assert_at([19.3, 20.0]);
    assert!(trial.now().is(HANGING));
    trial
}

#[test]
fn a_body_hangs_from_a_ledge_and_jumps_on_to_it() {
    let end = hanging().hold("jump", 1.0).hold("move_x", 1.0).run(60).now();
    assert!(end.is(GROUNDED) && end.x > 20.0 && end.y < 20.0, "{end:?}");
}

#[test]
fn a_body_lets_go_of_a_ledge_when_it_asks_to_is_knocked_or_loses_it() {
    let ways: [fn(&mut Trial); 5] = [
        |trial| _ = trial.tap("move_down"),
        |trial| _ = trial.hold("move_x", -1.0),
        |trial| _ = trial.control("setVelocity", json!([[0, 1]])),
        |trial| _ = trial.control("addMove", json!([{ "id": "knock", "velocity": [-5, 0], "duration": 0.1 }])),
        |trial| _ = call(&mut trial.game, "physics.tiles.set", json!([[20, 20], "empty"])),
    ];
    for let_go in ways {
        let mut trial = hanging();
        let_go(&mut trial);
        assert_near(trial.run(90).now().y, FLOOR, 1e-9);
    }
}

#[test]
fn a_crouch_keeps_the_feet_in_place_and_ends_only_where_there_is_room() {
    let tunnel = |x, y| if (8..12).contains(&x) && y == 37 { '#' } else { '.' };
    let config = json!({ "size": [0.7, 1.6], "crouchHeight": 0.8, "crouchSpeed": 0.5 });
    let mut trial = Trial::new(&tuned(hall([5.0, 37.4], tunnel), config));
    let height = |trial: &Trial| size_of(&trial.game, trial.player).unwrap()[1];
    trial.run(2).hold("move_down", 1.0).run(1).now().assert_at([5.0, 38.2]);
    assert_eq!((trial.hold("move_x", 1.0).run(60).now().velocity[0], height(&trial)), (4.25, 0.8));
    assert!(trial.hold("move_down", 0.0).run(10).now().is(CROUCHED));
    assert_near(trial.run(60).now().y, 37.4, 1e-9);
    assert_eq!((trial.now().velocity[0], height(&trial)), (8.5, 1.6));
    assert!(trial.states[1..].iter().all(|state| state.is(GROUNDED)));
}

#[test]
fn a_stick_asks_for_its_share_of_the_speed_only_if_that_is_on() {
    for (is_on, tilt, speed) in [(true, 0.5, 4.25), (true, -3.0, -8.5), (false, 0.5, 8.5)] {
        let mut trial = Trial::new(&tuned(hall([40.0, FLOOR], bare), json!({ "analogSpeed": is_on })));
        assert_eq!(trial.hold("move_x", tilt).run(30).now().velocity[0], speed);
    }
}

#[test]
fn planks_can_be_made_to_hold_a_body_that_presses_down() {
    for (drops, y) in [(true, FLOOR), (false, 29.1)] {
        for (action, value) in [("move_down", 1.0), ("move_y", -1.0)] {
            let scene =
                tuned(hall([5.0, 29.1], |_, y| if y == 30 { '-' } else { '.' }), json!({ "dropThrough": drops }));
            assert_near(Trial::new(&scene).run(2).hold(action, value).run(60).now().y, y, 1e-9);
        }
    }
}

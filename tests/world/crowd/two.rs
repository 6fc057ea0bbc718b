//! What one character does to another.

use glam::DVec3;
use lockstride::Game;
use lockstride::modes::character::{COYOTE, EYE, GROUNDED, KIND, Landed, VELOCITY};
use lockstride_scenes::{json, libm, load, run};

use super::rig::*;
use crate::support::assert_near;

const RATES: [u32; 4] = [20, 60, 120, 240];

/// The first is to be stopped by the second, which stands at the origin.
#[track_caller]
fn assert_guard_holds(game: &mut Game, ticks: u32) {
    for _ in 0..ticks {
        game.step();
        assert_apart(game);
        assert!(places(game)[0].x < 0.0, "it got past");
    }
    assert_near(places(game)[1].into(), [0.0; 3], 1e-6);
    assert_near([places(game)[0].length()], [0.6], 0.01);
}

#[test]
fn two_who_meet_head_on_in_a_corridor_never_swap_sides() {
    for (rate, speed) in RATES.into_iter().flat_map(|rate| [4, 7, 100, 2000].map(|speed| (rate, speed))) {
        let mut scene = scene(rate, corridor(), [at([-9.0, 0.0, 0.01]), at([9.0, 0.0, 0.0])]);
        scene["kits"][0]["config"]["modes"] = json!({ "walk": { "speed": speed, "accel": 100_000 } });
        let mut game = load(&scene);
        hold(&mut game, 0, "move_x", 1.0);
        hold(&mut game, 1, "move_x", -1.0);
        for _ in 0..3 * rate {
            game.step();
            assert!(places(&game)[1].x - places(&game)[0].x > 0.58, "at {speed} m/s and {rate} Hz");
        }
        assert!(places(&game)[1].x - places(&game)[0].x < 0.61);
    }
}

#[test]
fn a_guard_blocks_a_door_and_takes_the_velocity_of_a_sprinter() {
    for rate in RATES {
        let mut game = load(&scene(rate, doorway(0.8), [at([-4.0, 0.0, 0.0]), at([0.0; 3])]));
        hold(&mut game, 0, "move_x", 1.0);
        hold(&mut game, 0, "sprint", 1.0);
        assert_guard_holds(&mut game, 2 * rate);
        assert_eq!(game[KIND][VELOCITY], [[0.0; 3]; 2]);
    }
}

#[test]
fn a_guard_stops_a_knock_a_dash_and_a_conveyor() {
    for rate in RATES {
        let mut scene = scene(rate, corridor(), [at([-3.0, 0.0, 0.02]), at([0.0; 3])]);
        let mut game = load(&scene);
        control(&mut game, 0, "addMove", json!({ "id": "knock", "velocity": [100, 0, 0], "duration": 0.5 }));
        assert_guard_holds(&mut game, rate);

        scene["kits"].as_array_mut().unwrap().push(json!({ "id": "movement.traversal" }));
        let mut game = load(&scene);
        run(&mut game, 2);
        hold(&mut game, 0, "move_x", 0.01);
        hold(&mut game, 0, "dash", 1.0);
        assert_guard_holds(&mut game, rate / 2);

        scene["data"] = json!({ "materials": [{ "id": "belt", "conveyor": [30, 0, 0] }] });
        let belt = json!({ "min": [-9, -1, -1], "max": [-0.4, 0.001, 1], "material": "belt" });
        scene["level"]["boxes"].as_array_mut().unwrap().push(belt);
        assert_guard_holds(&mut load(&scene), rate);
    }
}

#[test]
fn a_runner_that_a_wall_turns_toward_a_guard_is_stopped() {
    let mut scene = scene(20, corridor(), [at([-3.0, 0.0, 0.0]), at([0.0; 3])]);
    scene["entities"][0]["velocity"] = json!([300, 0, 200]);
    assert_guard_holds(&mut load(&scene), 20);
}

#[test]
fn with_crowd_shove_a_walker_pushes_others_along_at_that_speed_and_never_into_a_wall() {
    for rate in RATES {
        let mut boxes = corridor();
        boxes.push(block([5.0, 0.0, -1.0], [6.0, 3.0, 1.0]));
        let mut scene = scene(rate, boxes, [-0.6, 0.0, 0.6].map(|x| at([x, 0.0, 0.0])));
        scene["kits"][0]["config"]["crowdShove"] = json!(2);
        let mut game = load(&scene);
        hold(&mut game, 0, "move_x", 1.0);
        run(&mut game, rate as usize);
        assert_near([places(&game)[1].x], [1.9], 0.11);
        run(&mut game, 3 * rate as usize);
        assert_near([0, 1, 2].map(|row| places(&game)[row].x), [3.5, 4.1, 4.7], 0.01);
    }
}

#[test]
fn a_walker_slides_round_one_that_stands() {
    for rate in RATES {
        let mut game = load(&scene(rate, vec![], [at([-2.0, 0.0, 0.1]), at([0.0; 3])]));
        hold(&mut game, 0, "move_x", 1.0);
        for _ in 0..2 * rate {
            game.step();
            assert_apart(&game);
        }
        assert!(places(&game)[0].x > 4.0, "it is at {} at {rate} Hz", places(&game)[0]);
        assert_near(places(&game)[1].into(), [0.0; 3], 1e-6);
    }
}

#[test]
fn a_mirrored_pair_gets_through_a_door_that_takes_one() {
    for (rate, width) in RATES.into_iter().flat_map(|rate| [0.65, 0.8, 1.0, 1.15].map(|width| (rate, width))) {
        let mut game = load(&scene(rate, doorway(width), [1.0, -1.0].map(|z| at([-2.0, 0.0, z]))));
        for _ in 0..3 * rate {
            step_toward(&mut game, |feet| DVec3::X * if feet.x < 0.0 { 0.15 } else { 50.0 });
            assert_apart(&game);
        }
        assert!(places(&game).iter().all(|feet| feet.x > 1.0), "{:?} at {rate} Hz and {width} m", places(&game));
    }
}

#[test]
fn a_pair_that_comes_along_the_wall_gets_through_a_door() {
    let mut wedged = Vec::new();
    for (rate, width) in RATES.into_iter().flat_map(|rate| [0.62, 0.7, 0.9, 1.1].map(|width| (rate, width))) {
        for (degrees, late) in [(61.0, 0.0), (70.0, 0.0), (70.0, 0.03), (80.0, 0.0), (85.0, 0.0)] {
            let (sin, cos) = libm::sincos(f64::to_radians(degrees));
            let pair = [2.3, -2.3 - late].map(|z| at([-0.31, 0.0, z]));
            let mut game = load(&scene(rate, doorway(width), pair));
            for _ in 0..5 * rate {
                step_toward(&mut game, |feet| {
                    let is_at_door = feet.x > 0.0 || feet.z.abs() < 0.15;
                    if is_at_door {
                        DVec3::X * (feet.x + 0.5)
                    } else {
                        feet + DVec3::new(cos, 0.0, -sin * feet.z.signum())
                    }
                });
                assert_apart(&game);
            }
            if places(&game).iter().any(|feet| feet.x < 0.3) {
                wedged.push(format!("{rate} Hz, {width} m, {degrees} degrees: {:.3?}", places(&game)));
            }
        }
    }
    assert!(wedged.is_empty(), "{}", wedged.join("\n"));
}

#[test]
fn of_two_who_meet_head_on_along_a_wall_neither_drives_the_other_back() {
    for sides in [[0.2, 0.2], [0.2, -0.2], [0.2, 0.0]] {
        let mut game = load(&scene(60, corridor(), [at([-2.0, 0.0, 0.0]), at([2.0, 0.0, 0.0])]));
        for (row, way) in [(0, 0.9), (1, -0.9)] {
            hold(&mut game, row, "move_x", way);
            hold(&mut game, row, "move_y", sides[row]);
        }
        run(&mut game, 240);
        assert_near([0, 1].map(|row| places(&game)[row].x), [-0.3, 0.3], 0.1);
    }
}

#[test]
fn one_that_falls_on_another_slides_off() {
    for (rate, height, x) in [(20, 2.0, 0.0), (60, 2.0, 0.0), (60, 4.0, 0.2), (20, 60.0, 0.0), (240, 9.0, 0.01)] {
        let mut game = load(&scene(rate, vec![], [at([x, height, 0.0]), at([0.0; 3])]));
        for _ in 0..6 * rate {
            game.step();
            assert_apart(&game);
        }
        assert_eq!(game[KIND][GROUNDED], [1, 1], "from {height} m at {rate} Hz");
        assert_near(places(&game)[1].into(), [0.0; 3], 1e-6);
    }
}

#[test]
fn one_that_glances_off_a_head_is_not_thrown_up() {
    let runner = json!({ "kind": "character", "position": [-2, 1.5, 0], "velocity": [60, 0, 0] });
    let mut game = load(&scene(60, vec![], [runner, at([0.0; 3])]));
    for _ in 0..60 {
        game.step();
        assert_apart(&game);
        assert!(places(&game)[0].y < 2.5, "{}", places(&game)[0]);
    }
}

#[test]
fn those_on_different_floors_leave_each_other_alone() {
    let upstairs = block([-4.0, 1.85, -4.0], [4.0, 1.9, 4.0]);
    let mut game = load(&scene(60, vec![upstairs], [at([-2.0, 0.0, 0.0]), at([0.1, 1.9, 0.0]), at([-2.0, 0.0, 2.0])]));
    [0, 2].into_iter().for_each(|row| hold(&mut game, row, "move_x", 1.0));
    run(&mut game, 60);
    assert_eq!(places(&game)[0].x, places(&game)[2].x);
    assert_near(places(&game)[1].into(), [0.1, 1.9, 0.0], 1e-6);
}

#[test]
fn a_jump_clears_one_that_crouches_and_not_one_that_stands() {
    for crouch in [0.0, 1.0] {
        let mut game = load(&scene(60, corridor(), [at([-2.2, 0.0, 0.0]), at([0.0; 3])]));
        hold(&mut game, 1, "crouch", crouch);
        hold(&mut game, 0, "move_x", 1.0);
        run(&mut game, 6);
        hold(&mut game, 0, "jump", 1.0);
        run(&mut game, 90);
        assert_eq!(places(&game)[0].x > 0.0, crouch == 1.0);
    }
}

#[test]
fn a_guard_on_a_fast_deck_keeps_its_place_on_it() {
    for way in [-1.0, 1.0] {
        let deck = json!({ "kind": "platform", "size": [20, 1, 4], "position": [0, 1.5, 0], "velocity": [20, 0, 0] });
        let mut game = load(&scene(60, vec![], [deck, at([-2.0 * way, 2.0, 0.0]), at([0.0, 2.0, 0.0])]));
        hold(&mut game, 0, "move_x", way as f32);
        run(&mut game, 120);
        assert_near([0, 1].map(|row| places(&game)[row].x), [40.0 - 0.6 * way, 40.0], 0.01);
    }
}

#[test]
fn a_platform_pushes_one_and_that_one_the_next() {
    let ram = json!({ "kind": "platform", "size": [1, 2, 0.6], "position": [-2, 1, 0], "velocity": [6, 0, 0] });
    let mut game = load(&scene(60, corridor(), [ram, at([0.0; 3]), at([1.0, 0.0, 0.0])]));
    for _ in 0..60 {
        game.step();
        assert_apart(&game);
    }
    assert_near([0, 1].map(|row| places(&game)[row].x), [4.8, 5.4], 0.03);
}

#[test]
fn the_eyes_of_one_that_is_stopped_at_a_stair_stay_level() {
    for gap in 0..12 {
        let stair = block([0.0, 0.0, -1.0], [9.0, 0.3, 1.0]);
        let mut scene = scene(60, vec![stair], [at([-2.0, 0.0, 0.0]), at([0.26 + 0.02 * f64::from(gap), 0.3, 0.0])]);
        scene["kits"][0]["id"] = json!("character.first_person");
        let mut game = load(&scene);
        hold(&mut game, 0, "move_x", 1.0);
        run(&mut game, 120);
        assert_near([game[KIND][EYE][0][1] - places(&game)[0].y], [1.65], 0.005);
    }
}

#[test]
fn one_that_is_stopped_short_of_a_ledge_falls_on_and_lands_once() {
    let mut jumper = at([-0.56, 1.02, 0.0]);
    jumper["velocity"] = json!([40, -3, 0]);
    let mut game = load(&scene(60, vec![block([0.0, 0.0, -5.0], [5.0, 1.0, 5.0])], [jumper, at([0.05, 1.0, 0.0])]));
    let jumper = game[KIND].entities()[0];
    let mut landings = Vec::new();
    for tick in 0..60 {
        game.step();
        assert!(tick > 0 || game[KIND][VELOCITY][0][1] <= -3.0 && game[KIND][COYOTE][0] == 0.0);
        let own = game.events().filter(|event| event.entity() == jumper).filter_map(|event| event.get::<Landed>());
        landings.extend(own.map(|landed| (places(&game)[0].y, landed.speed)));
    }
    assert!(matches!(landings[..], [(height, speed)] if height < 0.05 && speed > 5.0), "{landings:?}");
}

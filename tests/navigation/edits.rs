//! Ways open and close while the game runs.

use lockstride::Value;
use lockstride::physics::platform;
use lockstride_scenes::{Json, json, load, run};

use crate::support::*;

const GOAL: [f64; 3] = [8.0, 0.0, 0.0];

/// A wall with a door straight ahead, and another far to the side.
fn two_doors() -> Json {
    let walls = [[-15.0, -1.0], [1.0, 10.0], [12.0, 15.0]].map(|[from, to]| block([4.0, 0.0, from], [4.3, 5.0, to]));
    errand(walls.into_iter().chain([floor(15.0)]).collect(), [-8.0, 0.0, 0.0], GOAL)
}

fn door(kind: &str, z: f64) -> Json {
    json!({ "name": format!("{kind} {z}"), "kind": kind, "size": [0.3, 5, 2], "position": [4.15, 2.5, z] })
}

#[test]
fn a_walker_goes_round_a_door_that_shuts_before_it() {
    for kind in ["piece", "platform"] {
        let mut game = load(&two_doors());
        run(&mut game, 60);
        game.spawn(&Value::of(&door(kind, 0.0))).unwrap();
        let journey = Journey::of(&mut game, 12.0);
        journey.assert_arrives_at(GOAL);
        assert!(journey.trail.iter().any(|at| at.z > 10.0));
    }
}

#[test]
fn a_way_opens_when_a_piece_goes_or_a_platform_has_slid_aside() {
    let mut game = load(&with(with(two_doors(), door("piece", 0.0)), door("platform", 11.0)));
    Journey::of(&mut game, 1.0).assert_never_tried();
    let closed = game.snapshot();

    game.despawn(game.find("piece 0").unwrap()).unwrap();
    call(&mut game, "navigation.goTo", None, json!([GOAL])).unwrap();
    assert!(Journey::of(&mut game, 6.0).length() < 16.5);

    game.restore(&closed).unwrap();
    assert!(call(&mut game, "navigation.path", None, json!([[-8, 0, 0], GOAL])).unwrap().is_null());
    let gate = game.find("platform 11").unwrap();
    for velocity in [[0.0, 6.0, 0.0], [0.0; 3]] {
        game.set(gate, platform::VELOCITY, velocity).unwrap();
        run(&mut game, 30);
    }
    call(&mut game, "navigation.goTo", None, json!([GOAL])).unwrap();
    Journey::of(&mut game, 12.0).assert_arrives_at(GOAL);
}

#[test]
fn a_piece_is_ground_outside_the_level_too() {
    let mut game = load(&errand(vec![floor(5.0)], [0.0; 3], [44.0, 0.0, 0.0]));
    Journey::of(&mut game, 1.0).assert_never_tried();
    game.spawn(&Value::of(&json!({ "kind": "piece", "size": [40, 1, 2], "position": [25, -0.5, 0] }))).unwrap();
    call(&mut game, "navigation.goTo", None, json!([[44, 0, 0]])).unwrap();
    Journey::of(&mut game, 15.0).assert_arrives_at([44.0, 0.0, 0.0]);
}

#[test]
fn a_graph_that_was_mended_edit_by_edit_equals_a_new_one() {
    let dice = &mut Dice::new(5);
    let mut boxes = rubble(dice, 12);
    boxes.extend([block([22.0, -1.0, -20.0], [70.0, 0.5, -16.0]), block([40.0, -1.0, -14.0], [42.0, 1.0, 20.0])]);
    let scene = yard(boxes);
    let mut game = load(&scene);
    let mut pieces = Vec::new();
    let mut graphs = Vec::new();
    for round in 0..12 {
        if round % 3 == 2 {
            game.despawn(pieces.swap_remove(0)).unwrap();
        } else {
            let position = [dice.between(10.0, 60.0), dice.between(-0.5, 1.5), dice.between(-25.0, 5.0)];
            let size = [dice.between(0.5, 9.0), dice.between(0.2, 2.0), dice.between(0.5, 9.0)];
            pieces.extend(
                game.spawn(&Value::of(&json!({ "kind": "piece", "size": size, "position": position, "yaw": round })))
                    .unwrap(),
            );
        }
        let mut fresh = load(&scene);
        // A rule that comes and goes makes it map all anew.
        call(&mut fresh, "character.control.registerMode", None, json!([{ "id": "other" }])).unwrap();
        call(&mut fresh, "navigation.stats", None, json!([])).unwrap();
        fresh.restore(&game.snapshot()).unwrap();
        let [mended, new] =
            [&mut game, &mut fresh].map(|game| call(game, "navigation.graph", None, json!([])).unwrap());
        assert!(mended == new, "round {round}");
        assert!(graphs.last() != Some(&mended));
        graphs.push(mended);
    }
}

#[test]
fn a_walker_that_is_knocked_off_its_way_finds_another() {
    let deck = block([-10.0, 2.8, -0.5], [10.0, 3.0, 0.5]);
    let stairs = (0..10)
        .map(|index| block([-13.0 + 0.3 * f64::from(index), 0.0, -0.5], [-10.0, 0.3 * f64::from(index + 1), 0.5]));
    let mut game = load(&errand(stairs.chain([deck, floor(16.0)]).collect(), [-9.0, 3.0, 0.0], [9.0, 3.0, 0.0]));
    run(&mut game, 60);
    call(&mut game, "character.control.setVelocity", None, json!([[0, 3, 9]])).unwrap();
    let journey = Journey::of(&mut game, 20.0);
    journey.assert_arrives_at([9.0, 3.0, 0.0]);
    assert!(journey.trail.iter().any(|at| at.y < 0.1));
}

use lockstride::modes::character::{CRUSHED_BY, YAW};
use lockstride::physics::platform::{ANGULAR_VELOCITY, POSITION, ROTATION};
use lockstride::{Entity, math};
use lockstride_scenes::vector::Vector;
use lockstride_scenes::{Json, json, libm};

use super::rig::{Rig, assert_close, assert_refused, block, floor, space, with};
use crate::play::assert_near;

fn deck(more: Json) -> Json {
    with(
        json!({ "name": "deck", "kind": "platform", "mesh": { "boxes": [block([-10.0, -1.0, -10.0], [10.0, 0.0, 10.0])] } }),
        more,
    )
}

#[test]
fn a_rider_keeps_its_place_and_its_facing_on_a_deck_that_a_host_rocks() {
    for rate in [20, 60] {
        let mut scene = space(&[], [4.0, 0.0, -3.0], json!({}), &[deck(json!({}))]);
        scene["kits"][0]["id"] = json!("character.third_person");
        scene["tickRate"] = json!(rate);
        let mut rig = Rig::new(&scene);
        let deck = rig.game.find("deck").unwrap();
        rig.after(2);
        // Roll and pitch are a quarter of a turn apart, which winds up a facing that only sums its turns.
        for tick in 1..=12 * rate {
            let seconds = f64::from(tick) / f64::from(rate);
            let (sin, cos) = libm::sincos(std::f64::consts::PI * seconds);
            let position = Vector::from([8.0 * seconds, sin, 0.0]);
            rig.game.set(deck, POSITION, position.into()).unwrap();
            rig.game.set(deck, ROTATION, [0.15 * sin, 0.0, 0.1 * (1.0 - cos), 1.0]).unwrap();
            rig.tick();
            let place = position + Vector::from([4.0, 0.0, -3.0]).rotated(rig.game.get(deck, ROTATION).unwrap());
            assert!(rig.is_grounded(), "airborne in tick {tick}");
            assert_close(rig.feet().flat(), place.flat(), 0.005);
        }
        assert_near(rig.get(YAW).into(), 0.0, 1e-3, "the facing");
    }
}

#[test]
fn a_rider_slides_off_once_the_deck_is_too_steep() {
    let mut rig =
        Rig::new(&space(&[], [2.0, 0.0, 0.0], json!({}), &[deck(json!({ "angularVelocity": [0, 0, -0.3] }))]));
    let standing = rig.record(180, |rig| rig.is_grounded()).iter().take_while(|is_grounded| **is_grounded).count();
    assert_near((0.3 * standing as f64 / 60.0).to_degrees(), 45.0, 1.0, "the tilt at which it lets go");
    rig.game.set(rig.game.find("deck").unwrap(), ANGULAR_VELOCITY, [0.0; 3]).unwrap();
    assert!(rig.after(150).y < -10.0);
}

#[test]
fn a_turning_arm_pushes_a_character_ahead_of_it_at_any_speed() {
    for speed in [0.5, 5.0, 30.0] {
        let arm = json!({ "kind": "platform", "size": [0.2, 20, 4], "position": [0, 10.1, 0], "rotation": [0, 0, -0.2], "angularVelocity": [0, 0, speed] });
        let mut rig = Rig::new(&space(&[floor()], [0.0; 3], json!({}), &[arm]));
        let feet = rig.after((60.0 * 0.4 / speed) as usize + 1);
        assert!(feet.x > 1.8, "at {speed} rad/s it is at {feet:?}");
    }
}

#[test]
fn a_drawbridge_crushes_whoever_is_under_it() {
    let leaf = json!({ "boxes": [block([0.0, 0.0, -9.0], [8.0, 0.3, 9.0])] });
    let bridge = json!({ "kind": "platform", "mesh": leaf, "position": [0, 0.5, 0], "rotation": [0, 0, 0.6], "angularVelocity": [0, 0, -0.5] });
    let mut rig =
        Rig::new(&space(&[floor(), block([4.4, 0.0, -9.0], [5.0, 1.2, 9.0])], [4.0, 0.0, 0.0], json!({}), &[bridge]));
    let lowest = rig.record(60, |rig| rig.feet().y).into_iter().fold(0.0, math::min);
    assert!(rig.get(CRUSHED_BY) != Entity::NONE && rig.count("character.crushed") == 1 && lowest > -1e-3);
}

#[test]
fn a_lid_that_is_all_but_level_crushes_and_does_not_shoot_anyone_out() {
    let lid = deck(json!({ "position": [0, 3, 0], "rotation": [0, 0, 0.02], "velocity": [0, -0.5, 0] }));
    let mut rig = Rig::new(&space(&[floor()], [0.0; 3], json!({}), &[lid]));
    assert!(rig.after(60).length() < 0.2 && rig.count("character.crushed") == 1, "{:?}", rig.feet());
}

#[test]
fn a_jump_on_a_sloping_deck_is_the_same_at_any_steady_speed() {
    let jump = |speed: f64| {
        let ship = deck(json!({ "rotation": [0, 0, -0.26], "velocity": [speed, 0, 0] }));
        let mut rig = Rig::new(&space(&[], [0.0; 3], json!({}), &[ship]));
        let start = rig.after(10);
        let flight = rig.hold("jump", 1.0).record(90, |rig| rig.is_grounded()).iter().filter(|it| !**it).count();
        (flight as f64, rig.feet() - start - [1.5 * speed, 0.0, 0.0].into())
    };
    let (flight, shift) = jump(0.0);
    for speed in [-30.0, 3.0, 30.0] {
        assert_near(jump(speed).0, flight, 1.0, "the ticks in the air");
        assert_close(jump(speed).1, shift, 0.02);
    }
}

#[test]
fn nobody_leaves_a_room_that_tumbles_however_fast() {
    let side = |axis: usize, at: f64| {
        let [mut min, mut max] = [[-2.2; 3], [2.2; 3]];
        min[axis] = at;
        max[axis] = at + 0.2;
        block(min, max)
    };
    let boxes = Vec::from_iter((0..3).flat_map(|axis| [side(axis, -2.2), side(axis, 2.0)]));
    for speed in [1.0, 10.0, 30.0] {
        let room = deck(json!({ "mesh": { "boxes": boxes }, "angularVelocity": [0.3 * speed, 0, speed] }));
        let mut rig = Rig::new(&space(&[], [1.0, -2.0, 0.5], json!({}), &[room]));
        let furthest = rig.record(200, |rig| rig.feet().length()).into_iter().fold(0.0, math::max);
        assert!(furthest < 3.5, "{furthest} m out at {speed} rad/s");
    }
}

#[test]
fn one_that_is_put_in_a_tilting_hull_is_pushed_out_and_can_stand_up_on_it() {
    let hull =
        json!({ "kind": "platform", "size": [20, 3, 20], "position": [0, -1.5, 0], "angularVelocity": [0, 0, 0.6] });
    let mut rig = Rig::new(&space(&[], [0.0, -0.5, 0.0], json!({}), &[hull]));
    rig.hold("crouch", 1.0).after(40);
    rig.hold("crouch", 0.0).tick();
    assert!(rig.is_grounded() && rig.count("character.crushed") == 0 && rig.capsule().height > 1.7);
}

#[test]
fn angles_and_a_quaternion_turn_a_piece_as_they_do_a_box() {
    let angles = [0.3, -0.8, 0.5];
    let turned_box = with(block([-2.0, -1.0, -3.0], [2.0, 1.0, 3.0]), json!({ "rotation": angles }));
    let piece = |rotation: Json| json!({ "kind": "piece", "size": [4, 2, 6], "rotation": rotation });
    let drop = |boxes: &[Json], others: &[Json]| {
        let hit = Rig::new(&space(boxes, [0.0; 3], json!({}), others))
            .call("physics.world.raycast", json!([[0.5, 9, 0.4], [0, -1, 0]]));
        hit["distance"].as_f64().unwrap()
    };
    assert_near(drop(&[], &[piece(json!(angles))]), drop(&[turned_box], &[]), 1e-4, "by angles");
    assert_near(drop(&[], &[piece(json!([0, 0, 3, 3]))]), 7.0, 1e-4, "by a quarter turn of any length");
    assert_refused(&space(&[], [0.0; 3], json!({}), &[piece(json!([1, 2]))]), &["rotation", "three angles"]);
}

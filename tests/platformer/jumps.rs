//! Jumps by height, and in the air.

use lockstride_scenes::json;
use proptest::prelude::*;

use crate::support::{FLOOR, Trial, assert_near, bare, hall, seeded, tuned, with, with_data};

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_jump_reaches_just_its_height(
        height in 1.0..12.0,
        rate in 10..240_usize,
        gravity in 20.0..120.0,
        apex in prop_oneof![Just(1.0), 0.3..1.0],
        apex_speed in 1.0..30.0,
    ) {
        let config = json!({ "jumpHeight": height, "gravity": gravity, "apexGravity": apex, "apexSpeed": apex_speed });
        let mut trial = Trial::new(&with(tuned(hall([5.0, FLOOR], bare), config), "tickRate", rate));
        assert_near(trial.run(2).hold("jump", 1.0).run(3 * rate).height(), height, 1e-9);
    }
}

#[test]
fn a_speed_that_is_set_later_takes_the_place_of_a_height() {
    let high = tuned(hall([5.0, FLOOR], bare), json!({ "jumpHeight": 9 }));
    let slow = json!([{ "id": "walk", "jumpSpeed": 15.5 }]);
    let profile = json!([{ "id": "default", "jumpSpeed": 15.5 }]);
    for scene in [with_data(high.clone(), "movementModes", slow), with_data(high, "platformerProfiles", profile)] {
        assert_near(Trial::new(&scene).run(2).hold("jump", 1.0).run(60).height(), 2.48, 0.01);
    }
}

#[test]
fn air_jumps_are_counted_and_come_back_on_the_ground() {
    let mut trial = Trial::new(&tuned(hall([5.0, FLOOR], bare), json!({ "airJumps": 2 })));
    for landings in 1..=2 {
        trial.run(2);
        for _ in 0..4 {
            trial.hold("jump", 1.0).run(19).hold("jump", 0.0).run(1);
        }
        assert_eq!(trial.run(100).count("platformer.jumped"), 3 * landings);
    }
    assert_near(trial.height(), 3.0 * 2.48, 0.03);
}

#[test]
fn an_air_jump_does_not_slow_a_launch_nor_fire_from_the_buffer() {
    let mut trial = Trial::new(&tuned(hall([5.0, 30.0], bare), json!({ "airJumps": 1 })));
    trial.control("setVelocity", json!([[0, -17]]));
    assert_eq!(trial.tap("jump").run(20).count("platformer.jumped"), 0);
}

#[test]
fn the_trigger_air_waits_until_the_air_jumps_are_used() {
    let config = json!({ "airJumps": 1, "modes": { "glide": { "enabled": true } } });
    let mut trial = Trial::new(&tuned(hall([5.0, 10.0], bare), config));
    assert_eq!(trial.run(20).tap("jump").run(5).mode(), "walk");
    assert_eq!(trial.tap("jump").run(30).mode(), "glide");
    assert_eq!((trial.count("platformer.jumped"), trial.now().velocity[1]), (1, 1.6));
}

#[test]
fn fall_gravity_shortens_only_the_way_down() {
    let [plain, heavy] = [1.0, 4.0].map(|factor| {
        let mut trial = Trial::new(&tuned(hall([5.0, FLOOR], bare), json!({ "fallGravity": factor })));
        trial.run(1).hold("jump", 1.0).run(60);
        (trial.height(), trial.states.iter().filter(|state| state.velocity[1] > 0.0).count())
    });
    assert_eq!(plain.0, heavy.0);
    assert_near(heavy.1 as f64, plain.1 as f64 / 2.0, 1.0);
}

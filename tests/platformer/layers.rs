//! Layered moves, and root motion.

use lockstride::Value;
use lockstride::physics::platformer::{GROUNDED, ROOT_MOTION};
use lockstride_scenes::{Json, json};
use proptest::prelude::*;

use crate::support::{FLOOR, Trial, assert_near, bare, call, hall, seeded, tuned, with};

fn add(trial: &mut Trial, id: &str, mix: &str, velocity: [f64; 2], duration: f64) {
    trial.control("addMove", json!([{ "id": id, "mix": mix, "velocity": velocity, "duration": duration }]));
}

fn standing() -> Trial {
    let mut trial = Trial::new(&hall([40.0, FLOOR], bare));
    trial.run(2);
    trial
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn moves_cover_just_their_distances(
        moves in prop::collection::vec((-8.0..8.0, 0.001..0.9), 1..5),
        overrides: bool,
        rate in 10..240_usize,
    ) {
        let mut trial = Trial::new(&with(hall([40.0, FLOOR], bare), "tickRate", rate));
        trial.run(2);
        for (place, (speed, duration)) in moves.iter().enumerate() {
            let mix = if overrides && place == 0 { "override" } else { "add" };
            add(&mut trial, &place.to_string(), mix, [*speed, 0.0], *duration);
        }
        let distance: f64 = moves.iter().map(|(speed, duration)| speed * duration).sum();
        trial.run(rate).now().assert_at([40.0 + distance, FLOOR]);
        prop_assert!(trial.states.iter().all(|state| state.is(GROUNDED) && state.velocity == [0.0; 2]));
    }
}

#[test]
fn the_latest_override_counts_and_additions_lie_over_it() {
    let mut trial = standing();
    add(&mut trial, "wind", "add", [1.0, 0.0], 1.0);
    add(&mut trial, "long", "override", [4.0, 0.0], 1.0);
    add(&mut trial, "short", "override", [-10.0, 0.0], 0.5);
    trial.hold("move_x", -1.0).hold("jump", 1.0).run(60).now().assert_at([40.0 + 1.0 - 5.0 + 2.0, FLOOR]);
    assert_eq!(trial.count("platformer.jumped"), 0);
}

#[test]
fn an_override_holds_a_body_up_and_lets_it_fall_from_rest() {
    let mut trial = Trial::new(&hall([40.0, 10.0], bare));
    add(&mut trial, "rise", "override", [2.0, -4.0], 0.5);
    trial.run(30).now().assert_at([41.0, 8.0]);
    trial.run(1);
    assert_eq!(trial.now().velocity, [0.0, 46.0 * trial.game.dt()]);
}

#[test]
fn a_wall_stops_a_knock_and_leaves_the_speed_that_leads_away_from_it() {
    let mut trial = Trial::new(&hall([1.0, FLOOR], bare));
    add(&mut trial, "knock", "add", [-500.0, 0.0], 0.5);
    let end = trial.hold("move_x", 1.0).run(30).now();
    assert_eq!((end.x, end.velocity[0]), (0.0, 8.5));
}

#[test]
fn a_move_outlasts_a_change_of_mode_and_a_claim_but_not_a_respawn() {
    let mut trial = Trial::new(&tuned(hall([40.0, FLOOR], bare), json!({ "modes": { "other": {} } })));
    add(trial.run(2), "knock", "add", [6.0, 0.0], 1.0);
    assert_eq!(trial.run(10).control("setMode", json!(["other"])), "other");
    assert_eq!(trial.run(10).control("claim", json!(["cutscene"])), true);
    trial.run(10).now().assert_at([43.0, FLOOR]);
    call(&mut trial.game, "platformer.teleport", json!([[10, FLOOR]]));
    trial.run(10).now().assert_at([10.0, FLOOR]);
}

#[test]
fn a_move_with_no_duration_runs_until_it_is_replaced_or_removed() {
    let mut trial = standing();
    for speed in [3, -1] {
        trial.control("addMove", json!([{ "id": "wind", "velocity": [speed, 0] }]));
        trial.run(60);
    }
    assert_eq!([(); 2].map(|()| trial.control("removeMove", json!(["wind"]))), [true, false]);
    trial.run(60).now().assert_at([42.0, FLOOR]);
}

#[test]
fn a_game_is_as_small_as_ever_once_a_knock_is_over() {
    let mut trial = standing();
    let bytes = trial.game.snapshot().copied_bytes();
    add(&mut trial, "knock", "add", [6.0, 0.0], 0.1);
    assert!(trial.run(2).game.snapshot().copied_bytes() > bytes);
    assert_eq!(trial.run(10).game.snapshot().copied_bytes(), bytes);
}

#[test]
fn a_bad_move_is_refused_and_changes_nothing() {
    let mut trial = standing();
    (0..8).for_each(|id| add(&mut trial, &id.to_string(), "add", [1.0, 0.0], 1.0));
    let hash = trial.game.hash();
    let cases: [(Json, &str); 5] = [
        (json!({ "id": "9", "velocity": [1, 0] }), "at most 8"),
        (json!({ "id": "0", "velocity": [1, 0, 0] }), "has 2 numbers"),
        (json!({ "id": "0", "velocity": [1e7, 0] }), "within 1000000"),
        (json!({ "id": "0", "velocity": [1, 0], "duration": 0 }), "above 0"),
        (json!({ "id": "0", "velocity": [1, 0], "mix": "overide" }), "did you mean `override`"),
    ];
    for (keys, cause) in cases {
        let error = trial.game.call("character.control.addMove", None, &[Value::of(&keys)]).unwrap_err().to_string();
        assert!(error.contains(cause) && trial.game.hash() == hash, "{error}");
    }
}

#[test]
fn root_motion_is_added_until_it_is_written_again() {
    let mut trial = standing();
    trial.game.set(trial.player, ROOT_MOTION, [1.5, 0.0]).unwrap();
    trial.run(120);
    trial.game.set(trial.player, ROOT_MOTION, [0.0; 2]).unwrap();
    assert_near(trial.run(30).now().x, 43.0, 1e-9);
}

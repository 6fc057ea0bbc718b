//! A mode's `duration`, `cooldown`, `entrySpeed` and `exitSpeed`.

use crate::play::*;

fn burst(rate: usize, more: Json) -> Play {
    let mut mode = json!({ "id": "burst", "gravity": 0, "accel": 0, "drag": 0, "enter": ["action:burst"] });
    mode.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let mut play = scene(&[], 0.0).rate(rate).mode(mode).play();
    play.run(3);
    play
}

#[test]
fn a_burst_covers_its_speed_times_its_duration_at_any_rate() {
    for (rate, is_by_host) in [(20, false), (60, true), (240, false)] {
        let mut play = burst(rate, json!({ "duration": 0.2, "entrySpeed": [30, 0], "exitSpeed": 0 }));
        if is_by_host {
            play.set_mode("burst");
        }
        let [x, y, z] = play.hold("burst", f32::from(!is_by_host)).travel(rate);
        [(x, 0.0), (y, 0.0), (z, -6.0)].into_iter().for_each(|(found, expected)| assert_near(found, expected, 1e-4));
        assert_eq!(play.changes()[1..], ["walk duration"]);
    }
}

#[test]
fn an_entry_speed_goes_along_the_input_and_a_null_keeps_its_part() {
    let mut play = burst(60, json!({ "entrySpeed": [30, null] }));
    play.hold("move_x", 1.0).call("setVelocity", json!([[0, 2, 7]]));
    play.set_mode("burst");
    assert_eq!(play.velocity(), [30.0, 2.0, 0.0]);

    let mut play = burst(60, json!({ "entrySpeed": [null, 4] }));
    play.call("setVelocity", json!([[1, 2, 7]]));
    play.set_mode("burst");
    assert_eq!(play.velocity(), [1.0, 4.0, 7.0]);
}

#[test]
fn a_cooldown_runs_from_the_end_of_the_mode() {
    let mut play = burst(60, json!({ "duration": 0.5, "cooldown": 1 }));
    play.set_mode("burst");
    assert_eq!(play.run(29).mode(), "burst");
    assert_eq!(play.run(1).mode(), "walk");
    assert_eq!(play.press("burst").run(57).set_mode("burst"), Json::Null);
    assert_eq!(play.run(1).set_mode("burst"), "burst");
}

#[test]
fn the_duration_of_a_mode_that_was_left_does_not_end_the_next() {
    let mut play = burst(60, json!({ "duration": 0.5 }));
    play.register("movementModes", json!({ "id": "other" })).press("burst").set_mode("other");
    assert_eq!(play.run(60).mode(), "other");
}

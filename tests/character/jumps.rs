//! Jumps and launches.

use lockstride::modes::character::VELOCITY;

use crate::play::{assert_near, heights};
use crate::scene::{FLOOR, Scene};

const RATES: [f64; 5] = [15.0, 20.0, 30.0, 60.0, 240.0];

#[test]
fn a_jump_is_as_high_at_any_tick_rate() {
    for (rate, gravity) in RATES.into_iter().flat_map(|rate| [(rate, 1.0), (rate, 0.16)]) {
        let mut play = Scene::new(&[FLOOR], &[], [0.0; 3]).rate(rate).walk("gravity", gravity).play().settled();
        let apex = 25.0 / (2.0 * 9.81 * gravity);
        let flight = play.hold("jump", 1.0).until(|state| state.landed);
        assert_near(heights(&flight)[1], apex, 0.005 * apex, &format!("the apex at {rate} Hz"));
    }
}

#[test]
fn so_is_a_launch_and_a_jump_takes_nothing_from_it() {
    for (rate, jump) in RATES.into_iter().flat_map(|rate| [(rate, 0.0), (rate, 1.0)]) {
        let mut play = Scene::new(&[FLOOR], &[], [0.0; 3]).rate(rate).play().settled();
        play.game.set(play.game.find("player").unwrap(), VELOCITY, [0.0, 12.0, 0.0]).unwrap();
        let flight = play.hold("jump", jump).until(|state| state.landed);
        assert_near(heights(&flight)[1], 144.0 / (2.0 * 9.81), 0.01, &format!("the apex at {rate} Hz"));
    }
}

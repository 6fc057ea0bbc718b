//! What materials do to a body.

use lockstride::physics::platformer::{GROUNDED, MATERIAL};
use lockstride_scenes::{Json, json};

use crate::support::{FLOOR, Trial, assert_near, hall, tuned, with, with_data};

/// A hall whose floor is of a material from x = 30 on.
fn on(material: Json, start: [f64; 2]) -> Json {
    let mut scene = hall(start, |x, y| if y == 39 && x >= 30 { '~' } else { '.' });
    scene["level"]["legend"] = json!({ "~": { "tile": "solid", "material": "it" } });
    with_data(scene, "materials", json!([with(material, "id", "it")]))
}

#[test]
fn friction_and_speed_change_how_any_mode_acts() {
    let coasted = |material: Json, mode: &str| {
        let scene = tuned(on(material, [31.0, FLOOR]), json!({ "modes": { "skate": { "speed": 4, "drag": 6 } } }));
        let mut trial = Trial::new(&scene);
        trial.control("setMode", json!([mode]));
        let top = trial.hold("move_x", 1.0).run(90).now();
        (top.velocity[0], trial.hold("move_x", 0.0).run(900).now().x - top.x)
    };
    for mode in ["walk", "skate"] {
        let (speed, distance) = coasted(json!({}), mode);
        assert_near(coasted(json!({ "friction": 0.1 }), mode).1 / distance, 11.0, 1.0);
        assert_eq!(coasted(json!({ "speed": 0.5 }), mode).0, speed / 2.0);
    }
}

#[test]
fn the_column_tells_the_ground_and_no_material_acts_in_the_air() {
    let mut trial = Trial::new(&on(json!({ "friction": 0 }), [31.0, 30.0]));
    let material = |trial: &Trial| trial.game.get(trial.player, MATERIAL).unwrap();
    assert_eq!((material(trial.hold("move_x", 1.0).run(20)), trial.now().velocity[0]), (0, 8.5));
    assert_eq!((material(trial.run(20).hold("move_x", -1.0).run(30)), trial.now().velocity[0]), (1, 8.5));
}

#[test]
fn a_conveyor_carries_a_body_but_is_not_in_its_velocity() {
    let mut trial = Trial::new(&tuned(on(json!({ "conveyor": [2, 0] }), [31.0, FLOOR]), json!({ "liftMomentum": 1 })));
    trial.run(61).now().assert_at([33.0, FLOOR]);
    assert_eq!([trial.now().velocity[0], trial.tap("jump").now().velocity[0]], [0.0, 2.0]);
}

#[test]
fn a_spring_throws_a_walker_and_no_button_cuts_that_short() {
    let mut trial = Trial::new(&on(json!({ "launch": 20 }), [28.0, FLOOR]));
    trial.hold("move_x", 1.0).run(25).tap("jump").run(30);
    assert_near(trial.height(), 20.0 * 20.0 / 2.0 / 46.0, 0.2);
    assert_eq!(trial.count("platformer.jumped"), 0);
}

#[test]
fn a_bounce_gives_back_its_share_and_dies_away() {
    let mut trial = Trial::new(&on(json!({ "bounce": 0.5 }), [40.0, FLOOR - 8.0]));
    trial.run(40).states.clear();
    assert_near(trial.run(300).height(), 2.0, 0.25);
    assert!(trial.states[200..].iter().all(|state| state.is(GROUNDED) && state.velocity == [0.0; 2]));
}

#[test]
fn the_floor_of_a_top_down_game_is_the_cell_behind_a_body() {
    let mut scene = hall([40.0, 20.0], |_, y| if y < 30 { '~' } else { '.' });
    scene["level"]["legend"] = json!({ "~": { "tile": "empty", "material": "stream" } });
    let scene = with_data(scene, "materials", json!([{ "id": "stream", "conveyor": [1, -2] }]));
    let mut trial = Trial::new(&tuned(scene, json!({ "modes": { "walk": { "gravity": 0, "vertical": true } } })));
    trial.run(61).now().assert_at([41.0, 18.0]);
}

#[test]
fn a_tap_takes_nothing_from_a_spring_that_is_weaker_than_a_jump() {
    for tick in 15..30 {
        let mut trial = Trial::new(&on(json!({ "launch": 15 }), [31.0, FLOOR - 3.0]));
        trial.run(tick).tap("jump").run(50 - tick);
        let top = trial.states[30..].iter().map(|state| FLOOR - state.y).fold(0.0, lockstride::math::max);
        assert!(top > 2.3, "a tap at {tick} left {top}");
    }
}

#[test]
fn the_default_material_is_the_floor_of_a_top_down_game() {
    let config = json!({ "modes": { "walk": { "gravity": 0, "vertical": true } } });
    let slow = json!([{ "id": "default", "speed": 0.5 }]);
    let mut trial = Trial::new(&with_data(tuned(hall([5.0, 9.0], |_, _| '.'), config), "materials", slow));
    assert_eq!(trial.hold("move_x", 1.0).run(30).now().velocity, [4.25, 0.0]);
}

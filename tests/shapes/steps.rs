//! The uneven joints of shapes that were drawn freehand.

use lockstride::levels::Tile::Solid;
use lockstride::physics::platformer::{HIT_WALL, LANDED};

use crate::support::{FLOOR, LEFT, RIGHT, SOLVERS, Scene, assert_near};

/// A plateau from x = 5 to 8, whose sides lean in by `lean`.
fn kerb(height: f64, lean: f64, start: f64) -> Scene {
    let top = FLOOR - height;
    Scene::new(&[], [start, FLOOR]).polygon(Solid, &[[5.0, FLOOR], [5.0 + lean, top], [8.0 - lean, top], [8.0, FLOOR]])
}

#[test]
fn a_low_joint_is_crossed_on_the_ground_at_any_speed_whichever_way_it_leans() {
    for (solver, lean) in SOLVERS.into_iter().flat_map(|it| [0.0, 0.003, 0.1, -0.05].map(|lean| (it, lean))) {
        for (speed, rate) in [(8.5, 60), (8.5, 5), (0.8, 240)] {
            for (start, script) in [(4.0, RIGHT), (8.3, LEFT)] {
                let scene = kerb(0.24, lean, start).set("solver", solver).set("runSpeed", speed).rate(rate);
                let states = scene.play((4.2 / speed * f64::from(rate)) as usize + rate as usize / 8 + 1, script);
                assert!(
                    states[1..].iter().all(|it| it.is_grounded() && !it.is(HIT_WALL | LANDED)),
                    "{lean} at {rate} Hz"
                );
                assert!(states.iter().any(|it| (it.feet - 9.76).abs() < 1e-6));
                assert_near([states[states.len() - 1].feet], [FLOOR]);
            }
        }
    }
}

#[test]
fn a_joint_past_the_step_height_is_a_wall_going_up_and_a_fall_going_down() {
    for lean in [0.0, 0.05] {
        let end = kerb(0.26, lean, 3.0).end(60, RIGHT);
        assert_near([end.x, end.feet], [4.3, FLOOR]);
        assert!(kerb(0.26, lean, 3.0).set("stepHeight", 0.3).end(60, RIGHT).x > 9.0);
    }
    let off = Scene::new(&[], [6.0, 9.7]).block(Solid, [5.0, 9.7], [8.0, FLOOR]).play(40, RIGHT);
    assert!(off.iter().any(|it| !it.is_grounded()));
}

#[test]
fn a_walker_steps_from_a_shape_on_to_a_whole_tile_and_back() {
    let scene = |start| Scene::new(&["........####"], start).block(Solid, [0.0, 9.2], [8.0, FLOOR]);
    for (start, script, feet) in [([6.0, 9.2], RIGHT, 9.0), ([10.0, 9.0], LEFT, 9.2)] {
        let states = scene(start).play(30, script);
        assert!(states.iter().all(|it| it.is_grounded() && !it.is(HIT_WALL)));
        assert_near([states[29].feet], [feet]);
    }
}

#[test]
fn a_step_needs_headroom() {
    let end = kerb(0.2, 0.0, 3.0).block(Solid, [0.0, 8.0], [9.0, 9.0]).end(60, RIGHT);
    assert_near([end.x, end.feet], [4.3, FLOOR]);
}

#[test]
fn a_body_in_the_air_does_not_step_up() {
    let mut scene = Scene::new(&[], [4.25, 7.6]).block(Solid, [5.0, 7.5], [8.0, FLOOR]);
    scene.file["entities"][0]["velocity"] = [8.5, 0.0].into();
    assert_near([scene.end(40, RIGHT).feet], [FLOOR]);
}

#[test]
fn from_a_step_height_of_one_whole_tiles_are_steps() {
    let stairs = Scene::new(&[".......##########", ".....############"], [2.0, FLOOR]);
    assert_near(
        [stairs.clone().set("stepHeight", 0.99).end(60, RIGHT).feet, stairs.set("stepHeight", 1).end(60, RIGHT).feet],
        [FLOOR, 8.0],
    );
}

#[test]
fn the_settings_are_checked() {
    for (key, value, range) in [("maxSlope", 91, "0 to 90"), ("stepHeight", -1, "0 to 64")] {
        let file = Scene::new(&[], [0.0; 2]).set(key, value).file.to_string();
        let error = lockstride::loader().load_str(&file).err().unwrap().to_string();
        assert!(error.contains(key) && error.contains(range), "{error}");
    }
}

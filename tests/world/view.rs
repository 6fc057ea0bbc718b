//! Facing, eyes and cameras.

use std::f64::consts::FRAC_PI_2;

use lockstride::modes::character::{CAMERA, EYE, KIND, YAW};
use lockstride_scenes::{json, load, run};

use crate::support::{assert_near, press, yard};

#[test]
fn a_third_person_faces_the_way_it_steers_and_a_first_person_the_way_it_looks() {
    for (kit, yaws) in [("character.third_person", [0.5 - FRAC_PI_2; 2]), ("character.first_person", [0.5, 2.0])] {
        let mut scene = yard(json!({}), &[]);
        scene["kits"][0]["id"] = json!(kit);
        let mut game = load(&scene);
        let faced = [(0.5, 1.0), (2.0, 0.0)].map(|(look, move_x)| {
            press(&mut game, "look_yaw", look);
            press(&mut game, "move_x", move_x);
            game.step();
            game[KIND][YAW][0]
        });
        assert_near(faced, yaws, 1e-6);
    }
}

#[test]
fn the_eyes_go_down_in_a_crouch() {
    let mut scene = yard(json!({}), &[]);
    scene["kits"][0]["id"] = json!("character.first_person");
    let mut game = load(&scene);
    for (crouch, height) in [(0.0, 1.65), (1.0, 0.85)] {
        press(&mut game, "crouch", crouch);
        run(&mut game, 60);
        assert_near(game[KIND][EYE][0], [0.0, height, 0.0], 1e-6);
    }
}

#[test]
fn the_camera_is_behind_the_look_and_out_of_walls() {
    let mut game = load(&yard(json!({}), &[json!({ "kind": "piece", "size": [2, 4, 9], "position": [3, 2, 0] })]));
    for (look, camera) in [(0.0, [0.0, 1.65, 4.0]), (FRAC_PI_2, [1.9, 1.65, 0.0])] {
        press(&mut game, "look_yaw", look as f32);
        game.step();
        assert_near(game[KIND][CAMERA][0], camera, 1e-4);
    }
}

use std::f32::consts::FRAC_PI_2;

use lockstride::math;
use lockstride::modes::character::{CAMERA, EYE, POSITION};
use lockstride_scenes::json;
use lockstride_scenes::vector::Vector;

use super::rig::{Rig, block, floor, space, stairs, with};
use crate::play::assert_near;

fn lag(rig: &mut Rig) -> f64 {
    rig.get(EYE)[1] - rig.feet().y - 1.65
}

fn greatest(numbers: impl IntoIterator<Item = f64>) -> f64 {
    numbers.into_iter().map(f64::abs).fold(0.0, math::max)
}

#[test]
fn the_eyes_and_the_camera_are_calm_up_and_down_stairs_and_in_a_crouch() {
    for (kit, column) in [("character.first_person", EYE), ("character.third_person", CAMERA)] {
        let mut scene = space(&stairs(), [-1.0, 0.0, 0.0], json!({}), &[]);
        scene["kits"][0]["id"] = json!(kit);
        let mut rig = Rig::new(&scene);
        let mut heights = Vec::new();
        for (way, crouch, ticks) in [(1.0, 0.0, 130), (-1.0, 0.0, 50), (-1.0, 1.0, 40), (-1.0, 0.0, 90)] {
            heights.extend(rig.hold("move_x", way).hold("crouch", crouch).record(ticks, |rig| rig.get(column)[1]));
        }
        assert!(greatest(heights.array_windows().map(|[a, b]| b - a)) < 0.081);
        assert_near(heights[129], 5.25, 1e-3, "at the top");
        assert_near(heights[309], 1.65, 1e-3, "at the bottom");
    }
}

#[test]
fn a_camera_that_the_stairs_behind_have_pulled_in_does_not_jerk_at_each_riser() {
    let mut scene = space(&stairs(), [6.0, 3.6, 0.0], json!({}), &[]);
    scene["kits"][0]["id"] = json!("character.third_person");
    let mut rig = Rig::new(&scene);
    let cameras = rig.hold("look_yaw", FRAC_PI_2).hold("move_y", 1.0).record(260, |rig| Vector::from(rig.get(CAMERA)));
    let jerks = cameras.array_windows().filter(|[a, b]| (*b - *a).length() > 0.15).count();
    assert!(jerks <= 1, "it jerks {jerks} times");
    assert_near(cameras[259].x - rig.feet().x, 4.0, 0.01, "the boom at the end");
}

#[test]
fn nothing_lags_in_a_jump_a_fall_on_a_lift_or_on_a_slope() {
    let lift = json!({ "kind": "platform", "size": [9, 1, 9], "position": [0, -0.5, 0], "velocity": [0, 9, 0] });
    let slope = with(block([-40.0, -1.0, -9.0], [40.0, 0.0, 9.0]), json!({ "rotation": [0, 0, 0.6] }));
    let scenes = [
        space(&[floor()], [0.0, 5.0, 0.0], json!({}), &[]),
        space(&[], [0.0; 3], json!({}), &[lift]),
        space(&[slope], [0.0, 0.3, 0.0], json!({}), &[]),
    ];
    for scene in scenes {
        let mut rig = Rig::new(&scene);
        let mut lags = rig.hold("move_x", 0.3).record(70, lag);
        lags.extend(rig.hold("jump", 1.0).record(80, lag));
        assert!(greatest(lags) < 1e-5, "in {scene}");
    }
}

#[test]
fn no_easing_crosses_a_teleport() {
    for is_written in [false, true] {
        let mut rig = Rig::new(&space(&stairs(), [-1.0, 0.0, 0.0], json!({}), &[]));
        assert!(rig.hold("move_x", 1.0).record(50, lag)[49] < -0.05);
        if is_written {
            rig.game.set(rig.player, POSITION, [-9.0, 0.0, 0.0]).unwrap();
        } else {
            rig.call("character.control.teleport", json!([[-9, 0, 0]]));
        }
        assert!(greatest(rig.record(3, lag)) < 1e-5);
    }
}

#[test]
fn eyes_that_are_still_coming_down_stay_under_a_low_ceiling() {
    let tunnel = [floor(), block([3.0, 1.1, -9.0], [30.0, 3.0, 9.0])];
    let mut rig = Rig::new(&space(&tunnel, [0.0; 3], json!({}), &[]));
    rig.hold("move_x", 1.0).hold("sprint", 1.0).after(27);
    let eyes = rig.hold("crouch", 1.0).record(30, |rig| rig.get(EYE));
    assert!(eyes.iter().all(|[x, y, _]| *x < 3.0 || *y < 1.1) && eyes[29][0] > 4.0, "{eyes:?}");
}

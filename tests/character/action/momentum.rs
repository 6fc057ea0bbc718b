use lockstride::modes::character::VELOCITY;
use lockstride_scenes::{Json, json};

use super::rig::{Rig, block, floor, space, stairs, with};
use crate::play::assert_near;

/// What a jump from a walk along x has beyond one on level ground, in m/s.
fn gain(level: &[Json], feet: [f64; 3], way: f32, momentum: f64, run_up: usize) -> f64 {
    let mut scene = space(level, feet, json!({}), &[]);
    scene["kits"][0]["config"] = json!({ "slopeMomentum": momentum });
    let mut rig = Rig::new(&scene);
    rig.hold("move_x", way).after(run_up);
    rig.hold("jump", 1.0).tick();
    rig.get(VELOCITY)[1] - (5.0 - 9.81 / 60.0)
}

#[test]
fn a_jump_takes_along_its_share_of_the_climb_and_none_of_a_descent() {
    let slope = [with(block([-40.0, -1.0, -9.0], [40.0, 0.0, 9.0]), json!({ "rotation": [0, 0, 0.5] }))];
    let climb = 4.0 * lockstride_scenes::libm::tan(0.5);
    for (way, momentum, wanted) in [(1.0, 1.0, climb), (1.0, 0.5, climb / 2.0), (1.0, 0.0, 0.0), (-1.0, 1.0, 0.0)] {
        assert_near(gain(&slope, [0.0, 0.2, 0.0], way, momentum, 40), wanted, 0.01, "the gain");
    }
    assert_near(gain(&[floor()], [0.0; 3], 1.0, 1.0, 40), 0.0, 1e-9, "the gain on the level");
}

#[test]
fn on_stairs_it_is_their_mean_climb_wherever_the_foot_is() {
    for run_up in 60..66 {
        assert_near(gain(&stairs(), [-1.0, 0.0, 0.0], 1.0, 1.0, run_up), 4.0 * 0.18 / 0.28, 0.3, "the gain");
    }
}

//! No speed takes a body through a surface, and one that starts in a solid gets out.

use lockstride_scenes::shapes::{Block, quad};

use crate::play::{SKIN, assert_all, assert_near};
use crate::scene::{FLOOR, Scene};

const SPEEDS: [f64; 3] = [60.0, 600.0, 60_000.0];

#[test]
fn a_wall_of_no_thickness_stops_any_speed() {
    // The edge between the triangles is met by the feet, the lower sphere, the waist, or not at all.
    for (speed, edge) in SPEEDS.into_iter().flat_map(|speed| [0.0, 0.3, 0.9, 20.0].map(|edge| (speed, edge))) {
        let wall = quad([[-50.0, -50.0], [50.0, -50.0], [50.0, 50.0], [-50.0, 50.0]].map(|[y, z]| [10.0, y + edge, z]));
        for (floor, input) in [(&[FLOOR][..], 1.0), (&[], 0.0)] {
            let scene = Scene::new(floor, &wall, [0.0; 3]).speed(speed).thrown([speed, 0.0, 0.0]);
            let end = scene.play().hold("move_x", input).after(30);
            assert!((9.69 - 1e-6..=9.7 + 1e-6).contains(&end.at.x), "at {speed} m/s, with the edge at {edge}: {end:?}");
        }
    }
}

#[test]
fn a_floor_of_no_thickness_stops_any_fall() {
    let sheet = quad([[-5.0, 0.0, -5.0], [-5.0, 0.0, 5.0], [5.0, 0.0, 5.0], [5.0, 0.0, -5.0]]);
    for speed in SPEEDS {
        let end = Scene::new(&[], &sheet, [0.0, 10.0, 0.0]).thrown([0.0, -speed, 0.0]).play().after(30);
        assert!(end.is_grounded && end.at.y.abs() <= SKIN, "at {speed} m/s: {end:?}");
    }
}

#[test]
fn a_body_spawned_a_little_into_the_ground_is_lifted_out_and_gains_no_speed() {
    for depth in [0.05, 0.25, 0.3, 0.4] {
        let states = Scene::new(&[FLOOR], &[], [3.0, -depth, 0.0]).play().forgiving(1).ticks(30);
        assert_all(&states, &format!("on the floor from {depth} deep"), |state| state.at.y.abs() <= SKIN);
        assert_all(&states, &format!("not thrown from {depth} deep"), |state| state.velocity.y <= 0.0);
        assert_near((states[29].at - [3.0, 0.0, 0.0].into()).flat().length(), 0.0, 1e-6, "the shove sideways");
    }
}

#[test]
fn a_body_spawned_deep_in_the_ground_gathers_no_speed_and_is_not_shoved() {
    let ground = Block::new([-50.0, -40.0, -50.0], [50.0, 0.0, 50.0]);
    let states = Scene::new(&[ground], &[], [3.0, -20.0, 0.0]).play().forgiving(usize::MAX).ticks(600);
    assert_all(&states, "slow, and in its column", |s| s.velocity.length() < 25.0 && s.moved.flat().length() < 1e-6);
}

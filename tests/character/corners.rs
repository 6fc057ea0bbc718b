//! Tight places, where movers shake or stick.

use lockstride::levels::Triangle;
use lockstride_scenes::shapes::{Block, quad};
use lockstride_scenes::vector::UP;

use crate::play::{SKIN, State, assert_all, assert_near};
use crate::scene::{FLOOR, Scene, heading, tan};

/// Two walls that meet at the origin and open toward +x.
pub(crate) fn wedge(degrees: f64) -> Scene {
    let wall = |side: f64| {
        let end = heading(side * degrees / 2.0) * 12.0;
        quad([[0.0; 3], end.into(), (end + UP * 3.0).into(), [0.0, 3.0, 0.0]])
    };
    Scene::new(&[FLOOR], [-1.0, 1.0].map(wall).as_flattened(), [if degrees < 30.0 { 8.0 } else { 4.0 }, 0.0, 0.1])
}

/// Pushes into a wedge for 300 ticks, and then walks out for 30.
pub(crate) fn push_and_leave(scene: &Scene, degrees: f64) -> Vec<State> {
    let mut play = scene.play().settled();
    let states = [play.toward(180.0).ticks(300), play.toward(0.0).ticks(30)].concat();
    assert_all(&states, &format!("grounded in {degrees} degrees"), |state| state.is_grounded);
    assert_all(&states[240..300], &format!("still in {degrees} degrees"), |state| state.moved.length() < 1e-5);
    assert_all(&states[300..], &format!("leaving {degrees} degrees"), |s| (s.moved.x - 4.0 / 60.0).abs() < 1e-4);
    let gap = -states[299].at.x * heading(degrees / 2.0).z - 0.3;
    assert!((-1e-4..=SKIN).contains(&gap), "it rests {gap} from the walls of {degrees} degrees");
    states
}

#[test]
fn pushing_into_a_corner_is_still_and_leaving_it_is_free() {
    for degrees in [10.0, 60.0, 90.0, 120.0] {
        push_and_leave(&wedge(degrees), degrees);
    }
    let rest = push_and_leave(&wedge(30.0), 30.0)[299];
    assert!((1.159..=1.198).contains(&rest.at.x), "{rest:?}");
}

#[test]
fn the_bottom_of_a_steep_funnel_is_ground() {
    let rim = [[-3.0, -3.0], [-3.0, 3.0], [3.0, 3.0], [3.0, -3.0]].map(|[x, z]| [x, 3.0 * tan(60.0), z]);
    let faces: [Triangle; 4] = std::array::from_fn(|side| [[0.0; 3], rim[side], rim[(side + 1) % 4]]);
    let mut play = Scene::new(&[], &faces, [0.05, 1.0, 0.0]).play();
    let rest = &play.ticks(300)[120..];
    assert_all(rest, "at the bottom", |state| (0.3 - 1e-6..=0.32 + 1e-6).contains(&state.at.y));
    assert_all(rest, "held up", |state| state.is_grounded && state.velocity.y.abs() <= 9.81 / 60.0);
    let jump = play.hold("jump", 1.0).ticks(30);
    assert!(jump[0].jumped && jump[29].at.y > 1.4, "{:?}", jump[29]);
}

#[test]
fn a_jump_under_a_low_roof_does_not_trap_a_crouching_body() {
    let roof = Block::new([0.0, 1.2, -9.0], [4.0, 3.0, 9.0]);
    let mut play = Scene::new(&[FLOOR, roof], &[], [-1.0, 0.0, 0.0]).play().settled();
    play.hold("crouch", 1.0).toward(0.0).until(|state| state.at.x >= 2.0);
    let jump = play.hold("move_x", 0.0).hold("crouch", 0.0).hold("jump", 1.0).ticks(40);
    assert_all(&jump, "crouched", |state| state.height == 1.0);
    assert!(jump[39].is_grounded, "{:?}", jump[39]);

    let out = play.hold("jump", 0.0).toward(0.0).until(|state| state.at.x > 5.0);
    let stands = out.iter().position(|state| state.height > 1.0).expect("it stands up");
    assert!(out[stands].at.x >= 4.3 - 1e-6, "it stands with no room: {:?}", out[stands]);
    assert!(out[stands - 2].at.x < 4.3 + SKIN, "it stays down for a whole tick with room: {:?}", out[stands - 1]);
    assert_near(out[stands].height, 1.8, 1e-6, "the height on standing");
}

#[test]
fn a_slow_or_slanted_push_into_a_corner_is_still() {
    for (degrees, slant) in [(5.0, 60.0), (20.0, 40.0), (60.0, 30.0), (60.0, 55.0)] {
        for rate in [60.0, 240.0] {
            let mut play = wedge(degrees).rate(rate).walk("accel", 40.0).play().settled();
            play.toward(180.0).ticks(rate as usize * 2);
            let states = play.toward(180.0 + slant).ticks(40);
            assert_all(&states[20..], &format!("still in {degrees} degrees at {rate} Hz"), |s| s.moved.length() < 1e-5);
        }
    }
}

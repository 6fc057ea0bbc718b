//! What can be stood on, walked up and jumped from.

use lockstride::levels::Triangle;
use lockstride_scenes::shapes::Block;
use lockstride_scenes::vector::Vector;

use crate::play::{Play, SKIN, State, assert_all, assert_near, heights};
use crate::scene::{FLOOR, Scene, heading, ramp, tan, terrace};

/// A ramp of 5 m that rises along a heading, and a player who pushes into it.
fn pushing_into(degrees: f64, toward: f64) -> Play {
    let turned =
        |triangle: Triangle| triangle.map(|at| Vector::from(at).turned([0.0, toward.to_radians(), 0.0]).into());
    let mut play =
        Scene::new(&[FLOOR], &ramp(degrees, 5.0).map(turned), (heading(toward) * -1.0).into()).play().settled();
    play.toward(toward);
    play
}

/// How high a jump from here goes.
fn rise(play: &mut Play, from: State) -> f64 {
    let states = play.hold("jump", 1.0).ticks(60);
    assert!(states[0].jumped, "{:?}", states[0]);
    heights(&states)[1] - from.at.y
}

fn flat_jump() -> f64 {
    let mut play = Scene::new(&[FLOOR], &[], [0.0; 3]).play();
    let standing = play.after(5);
    let rise = rise(&mut play, standing);
    assert_near(rise, 25.0 / (2.0 * 9.81), 0.05, "the height of a jump");
    rise
}

#[test]
fn an_idle_body_does_not_creep_down_a_slope() {
    for degrees in [3.0, 20.0, 44.0] {
        let states = Scene::new(&[], &ramp(degrees, 5.0), [2.0, 2.0 * tan(degrees) + 1.0, 0.0]).play().ticks(3600);
        let rest = &states[states.iter().position(|state| state.landed).expect("it lands") + 5..];
        assert_all(rest, &format!("still on {degrees} degrees"), |state| state.at == rest[0].at && state.is_grounded);
        assert_near((rest[0].at - [2.0, 0.0, 0.0].into()).flat().length(), 0.0, 0.01, "the slip on landing");
    }
}

#[test]
fn slopes_up_to_the_limit_and_at_it_are_climbed_from_every_heading() {
    for (degrees, toward) in (0..360).step_by(5).flat_map(|toward| [44.0, 45.0].map(|at| (at, f64::from(toward)))) {
        let states = pushing_into(degrees, toward).ticks(80);
        assert!(states[79].at.y > 4.0, "{degrees} degrees toward {toward}: {:?}", states[79]);
        assert_all(&states, &format!("grounded on {degrees} degrees toward {toward}"), |state| state.is_grounded);
    }
}

#[test]
fn steeper_slopes_do_not_lift_a_walker() {
    for (degrees, toward) in [46.0, 60.0, 85.0].into_iter().flat_map(|at| [0.0, 37.0].map(|toward| (at, toward))) {
        let states = pushing_into(degrees, toward).ticks(600);
        assert_all(&states, &format!("at the foot of {degrees} degrees"), |state| state.at.y < 0.02);
    }
}

#[test]
fn steeper_slopes_cannot_be_climbed_by_jumping() {
    let most = flat_jump() + 0.05;
    for degrees in [46.0, 60.0, 85.0] {
        let mut play = pushing_into(degrees, 0.0);
        let states: Vec<_> = (0..600).map(|tick| play.hold("jump", f32::from(tick % 2 == 0)).tick()).collect();
        assert_all(&states, &format!("within one jump on {degrees} degrees"), |state| state.at.y <= most);
        assert!(states.iter().filter(|state| state.jumped).count() > 2, "it hangs on {degrees}: {:?}", states[599]);
    }
}

#[test]
fn a_ramp_does_not_boost_a_jump() {
    let mut play = Scene::new(&[FLOOR], &ramp(40.0, 3.0), [-1.0, 0.0, 0.0]).speed(10.0).play().settled();
    // It takes off in the tick that is nearest to 0.2 m before the crest.
    let run_up = play.toward(0.0).until(|state| state.at.x > 3.0 / tan(40.0) - 0.2 - 5.0 / 60.0);
    assert_near(rise(&mut play, run_up[run_up.len() - 1]) / flat_jump(), 1.0, 0.02, "the jump over a flat one");
}

#[test]
fn a_round_foot_does_not_vault_a_ledge() {
    for input in [0.0, 1.0] {
        let scene = Scene::new(&[FLOOR, terrace(2.0, 1.0)], &[], [1.5, 0.85, 0.0]).speed(20.0).thrown([20.0, 0.0, 0.0]);
        let states = scene.play().hold("move_x", input).ticks(120);
        assert_all(&states, &format!("with input {input}, no rise"), |s| s.velocity.y <= 0.0 && s.at.y <= 0.85 + SKIN);
        assert!(
            states[119].at.y < 0.9 && states[119].at.x < 2.0,
            "with input {input}, on the ledge: {:?}",
            states[119]
        );
    }
}

#[test]
fn a_box_turned_about_any_axis_is_where_the_checker_has_it() {
    for (rotation, normal) in [([0.4, 0.0, 0.0], [0.0, 0.921, 0.389]), ([0.0, 0.0, 0.4], [-0.389, 0.921, 0.0])] {
        let slab = Block::around([5.0, 0.0, 5.0].into(), [6.0, 1.0, 6.0], rotation);
        let rest = Scene::new(&[slab], &[], [5.0, 2.0, 5.0]).play().after(60);
        assert!((rest.ground_normal - normal.into()).length() < 1e-3, "{rest:?}");
    }
    let wall = Block::around([5.0, 0.0, 0.0].into(), [1.0, 6.0, 20.0], [0.0, 0.4, 0.0]);
    let sliding = Scene::new(&[FLOOR, wall], &[], [0.0; 3]).play().toward(0.0).after(90);
    assert!((sliding.contact_normal - [-0.921, 0.0, 0.389].into()).length() < 1e-3, "{sliding:?}");
}

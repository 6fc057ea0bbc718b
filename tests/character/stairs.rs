//! Steps, and walls that are nearly steps.

use lockstride_scenes::shapes::{Block, quad};

use crate::play::{SKIN, State, assert_all, assert_near, heights};
use crate::scene::{FLOOR, Scene, heading, tan, terrace};

/// Every speed, tick rate and angle of approach.
fn approaches() -> impl Iterator<Item = [f64; 3]> {
    let at_speed =
        |speed| [30.0, 60.0, 240.0].into_iter().flat_map(move |rate| [0.0, 45.0].map(|at| [speed, rate, at]));
    [0.25, 4.0, 10.0].into_iter().flat_map(at_speed)
}

/// Walks for as long as `length` along x would take on the flat, and then as long back.
pub(crate) fn there_and_back(scene: Scene, [speed, rate, degrees]: [f64; 3], length: f64) -> [Vec<State>; 2] {
    let mut play = scene.speed(speed).rate(rate).play().settled();
    let ticks = (length / (speed * heading(degrees).x) * rate).ceil() as usize;
    [degrees, degrees + 180.0].map(|degrees| play.toward(degrees).ticks(ticks))
}

pub(crate) fn flight() -> Scene {
    let steps = (0..10).map(|step| terrace(0.28 * f64::from(step), 0.18 * f64::from(step + 1)));
    Scene::new(&steps.chain([FLOOR]).collect::<Vec<_>>(), &[], [-1.0, 0.0, 0.0])
}

#[track_caller]
pub(crate) fn assert_climbed([up, down]: &[Vec<State>; 2], top: f64, approach: [f64; 3]) {
    assert_near(up[up.len() - 1].at.y, top, SKIN, &format!("with {approach:?}, the height at the top"));
    assert_near(down[down.len() - 1].at.y, 0.0, SKIN, &format!("with {approach:?}, the height back down"));
    assert_all(down, &format!("with {approach:?}, grounded on the way down"), |state| state.is_grounded);
}

#[test]
fn stairs_are_walked_up_and_down_at_any_speed_rate_and_angle() {
    for approach in approaches() {
        assert_climbed(&there_and_back(flight(), approach, 5.0), 1.8, approach);
    }
}

#[test]
fn a_step_just_under_the_limit_is_climbed() {
    for approach in approaches() {
        let scene = Scene::new(&[FLOOR, terrace(0.0, 0.34)], &[], [-1.0, 0.0, 0.0]);
        assert_climbed(&there_and_back(scene, approach, 2.0), 0.34, approach);
    }
}

#[test]
fn a_step_over_the_limit_is_a_wall() {
    for approach in approaches() {
        let [up, _] = there_and_back(Scene::new(&[FLOOR, terrace(0.0, 0.4)], &[], [-1.0, 0.0, 0.0]), approach, 2.0);
        assert!(heights(&up)[1] <= SKIN, "with {approach:?}, it rose to {}", heights(&up)[1]);
        assert_near(up[up.len() - 1].at.x, -0.3, SKIN, &format!("with {approach:?}, where it stops"));
    }
}

#[test]
fn sliding_along_a_wall_neither_gains_nor_loses_speed() {
    for height in [3.0, 0.4, 0.36] {
        let wall = Block::new([-9.0, 0.0, -1.31], [99.0, height, -0.31]);
        let mut play = Scene::new(&[FLOOR, wall], &[], [0.0; 3]).play().settled();
        for degrees in (0..=300).rev().map(|tenths| f64::from(tenths) / 10.0) {
            let state = play.toward(degrees).tick();
            let along = 4.0 * heading(degrees).x;
            assert!(state.moved.flat().length() <= 4.0 / 60.0 + 1e-6, "too fast by a wall of {height}: {state:?}");
            assert_near(state.moved.x * 60.0, along, 0.02 * along, &format!("the speed at {degrees} by {height}"));
            assert!(state.at.y <= SKIN, "up a wall of {height}: {state:?}");
        }
    }
}

#[test]
fn a_steep_stair_costs_a_runner_no_speed() {
    for (tread, radius) in [(0.15, 0.3), (0.2, 0.4), (0.2, 0.5)] {
        let steps = (0..10).map(|step| terrace(tread * f64::from(step), 0.2 * f64::from(step + 1)));
        let scene = Scene::new(&steps.chain([FLOOR]).collect::<Vec<_>>(), &[], [-1.2, 0.0, 0.0]);
        let [up, _] = there_and_back(scene.setting("radius", radius), [10.0, 30.0, 0.0], 4.0);
        assert_all(&up, &format!("at speed on treads of {tread}"), |state| (state.moved.x * 30.0 - 10.0).abs() < 1e-3);
    }
}

#[test]
fn a_step_is_as_high_from_any_walkable_ground() {
    for (degrees, landing) in
        [-44.0, -40.0, -30.0, -10.0, 10.0, 20.0, 30.0, 44.0].into_iter().flat_map(|it| [(it, 0.0), (it, 0.15)])
    {
        // The slope ends at the riser, or at a short landing before it.
        let edge = |x: f64, y: f64| [[x, y, -20.0], [x, y, 20.0]];
        let profile = [edge(-4.0, 5.0 - 4.0 * tan(degrees)), edge(0.0, 5.0), edge(landing + 1e-3, 5.0)];
        let ground: Vec<_> = profile.windows(2).flat_map(|it| quad([it[0][0], it[0][1], it[1][1], it[1][0]])).collect();
        // At the foot of a steep descent, the round foot bridges a notch a little deeper.
        let too_high = if degrees < -40.0 { 0.42 } else { 0.37 };
        for (approach, step) in approaches().flat_map(|approach| [0.34, too_high].map(|step| (approach, step))) {
            let scene = Scene::new(&[terrace(landing, 5.0 + step)], &ground, [-1.0, 5.0 - tan(degrees) + 0.13, 0.0]);
            let mut play = scene.speed(approach[0]).rate(approach[1]).play();
            play.until(|state| state.is_grounded);
            let end = play.toward(approach[2]).after((2.5 / approach[0] * approach[1]) as usize);
            assert_eq!(
                end.at.x > landing,
                step < 0.35,
                "{step} from {degrees} and {landing}, with {approach:?}: {end:?}"
            );
        }
    }
}

#[test]
fn in_the_air_a_step_costs_no_speed_and_a_wall_still_does() {
    for (height, start) in [0.34, 0.4].into_iter().flat_map(|height| [0.02, 0.1, 0.2].map(|start| (height, start))) {
        for rise in [-1.0, 1.0] {
            let scene = Scene::new(&[FLOOR, terrace(0.0, height)], &[], [-0.35, start, 0.0]).thrown([7.0, rise, 0.0]);
            let end = scene.speed(7.0).play().toward(0.0).after(3);
            assert_eq!(end.at.x > -0.001, height < 0.35, "{height} from {start}: {end:?}");
        }
    }
}

#[test]
fn hopping_gets_no_further_up_a_wall_of_low_blocks_than_one_jump() {
    for (rise, tread) in [(0.2, 0.08), (0.2, 0.05), (0.25, 0.06), (0.3, 0.05)] {
        let steps = (0..30).map(|step| terrace(tread * f64::from(step), rise * f64::from(step + 1)));
        let scene = Scene::new(&steps.chain([FLOOR]).collect::<Vec<_>>(), &[], [-1.0, 0.0, 0.0]);
        for rate in [20.0, 60.0] {
            let mut play = scene.clone().rate(rate).play();
            let hops: Vec<_> =
                (0..40).flat_map(|hop| play.toward(0.0).hold("jump", (hop % 2) as f32).ticks(7)).collect();
            assert!(heights(&hops)[1] < 1.55, "{} up {rise} x {tread} at {rate} Hz", heights(&hops)[1]);
        }
    }
}

//! Level ground is level, whatever it is made of.

use lockstride_scenes::shapes::{Block, quad};
use lockstride_scenes::vector::{UP, Vector};

use crate::play::{Play, State, assert_all, heights};
use crate::scene::Scene;

fn cells() -> impl Iterator<Item = [f64; 2]> {
    (0..40).flat_map(|x| (0..3).map(move |z| [x, z].map(f64::from)))
}

/// Walks a strip of 40 by 3 m, and turns back in at its sides.
fn zigzag(play: &mut Play, mut degrees: f64) -> Vec<State> {
    let mut states = vec![play.toward(degrees).tick()];
    while let Some(last) = states.last().filter(|last| last.at.x < 39.5 && states.len() < 1000) {
        if (last.at.z - 1.5).abs() > 1.2 {
            degrees = degrees.copysign(last.at.z - 1.5);
        }
        states.push(play.toward(degrees).tick());
    }
    states
}

fn assert_seamless(scene: impl Fn([f64; 3]) -> Scene) {
    for (z, degrees) in [(1.5, 0.0), (1.0, 0.0), (2.2, 1.0), (2.5, 45.0), (0.5, -45.0)] {
        let states = zigzag(&mut scene([0.5, 0.0, z]).play().settled(), degrees);
        let [low, high] = heights(&states);
        let case = format!("from z {z} at {degrees} degrees");
        assert!(high - low < 1e-4, "{case}, the height goes from {low} to {high}");
        assert_all(&states, &format!("{case}, the ground is level"), |s| (s.ground_normal - UP).length() < 1e-6);
        assert_all(&states, &format!("{case}, no wall"), |s| s.is_grounded && s.contact_normal == Vector::default());
        assert_all(&states, &format!("{case}, full speed"), |s| (s.moved.length() - 4.0 / 60.0).abs() < 1e-4);
    }
}

#[test]
fn flush_cubes_feel_like_one_floor() {
    let cubes: Vec<_> = cells().map(|[x, z]| Block::new([x, -1.0, z], [x + 1.0, 0.0, z + 1.0])).collect();
    assert_seamless(|start| Scene::new(&cubes, &[], start));
}

#[test]
fn loose_triangles_feel_like_one_floor() {
    let top = |[x, z]: [f64; 2]| quad([[x, 0.0, z], [x, 0.0, z + 1.0], [x + 1.0, 0.0, z + 1.0], [x + 1.0, 0.0, z]]);
    let triangles: Vec<_> = cells().flat_map(top).collect();
    assert_seamless(|start| Scene::new(&[], &triangles, start));
}

/// A tall, heavy, fast capsule at 30 Hz, just above the ground.
pub(crate) fn pacer(scene: impl FnOnce([f64; 3]) -> Scene) -> Scene {
    let scene = scene([0.0, 0.2, -12.0]).rate(30.0).speed(9.0).walk("gravity", 30.0 / 9.81);
    scene.setting("radius", 0.35).setting("height", 2.9)
}

pub(crate) fn flat_box() -> Scene {
    pacer(|start| Scene::new(&[Block::new([-15.0, -1.0, -15.0], [15.0, 0.0, 15.0])], &[], start))
}

/// Lands, and walks to and fro over 24 m so many times.
pub(crate) fn pace(scene: &Scene, lengths: usize) -> Vec<State> {
    let mut play = scene.play();
    let mut all = play.ticks(10);
    all.extend((0..lengths).flat_map(|length| play.toward([-90.0, 90.0][length % 2]).ticks(80)));
    let states = &all[10..];
    let [low, high] = heights(&all[10..]);
    assert!(high - low < 1e-4, "the height goes from {low} to {high}");
    assert_all(states, "grounded and at full speed", |state| state.is_grounded && state.moved.length() >= 0.99 * 0.3);
    all
}

#[test]
fn a_flat_box_causes_no_hop_and_no_lost_tick() {
    assert!(pace(&flat_box(), 113).len() > 9000);
}

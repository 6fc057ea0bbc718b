//! A level behaves the same wherever it lies, and however large its triangles are.

use lockstride_scenes::shapes::quad;

use crate::corners::{push_and_leave, wedge};
use crate::play::State;
use crate::scene::Scene;
use crate::seams::{flat_box, pace, pacer};
use crate::stairs::{assert_climbed, flight, there_and_back};

#[track_caller]
fn assert_alike(near: &[State], far: &[State]) {
    assert_eq!(near.len(), far.len());
    let events = |state: &State| (state.is_grounded, state.jumped, state.landed, state.crushed);
    for (near, far) in near.iter().zip(far) {
        assert!((near.at - far.at).length() < 1e-3 && events(near) == events(far), "{near:?}\nbecame {far:?}");
    }
}

fn assert_same_far_out(scene: &Scene, play: impl Fn(Scene) -> Vec<State>) {
    let near = play(scene.clone());
    for offset in [[0.0, 5000.0, 0.0], [0.0, 0.0, 586_507.0], [-500_000.3, 0.0, 0.0]] {
        assert_alike(&near, &play(scene.clone().moved(offset)));
    }
}

#[test]
fn a_flat_box_is_the_same_far_out() {
    assert_same_far_out(&flat_box(), |scene| pace(&scene, 10));
}

#[test]
fn stairs_are_the_same_far_out() {
    for approach in [[4.0, 60.0, 0.0], [4.0, 60.0, 45.0], [0.25, 30.0, 45.0], [10.0, 240.0, 0.0]] {
        assert_same_far_out(&flight(), |scene| {
            let legs = there_and_back(scene, approach, 5.0);
            assert_climbed(&legs, 1.8, approach);
            legs.concat()
        });
    }
}

#[test]
fn a_corner_is_the_same_far_out() {
    assert_same_far_out(&wedge(30.0), |scene| push_and_leave(&scene, 30.0));
}

#[test]
fn a_quad_of_two_kilometres_is_like_a_small_floor() {
    let small = pace(&flat_box(), 10);
    // The walk is at the middle of the quad, across its diagonal near a corner, and far from the diagonal.
    for [x, z] in [[0.0, 0.0], [1000.0, 1000.0], [-1000.0, 1000.0]] {
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
        let ground = quad(corners.map(|[east, south]| [x + 1024.0 * east, 0.0, z + 1024.0 * south]));
        assert_alike(&small, &pace(&pacer(|start| Scene::new(&[], &ground, start)), 10));
    }
}

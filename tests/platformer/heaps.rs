//! Very many movers in one place. Each test would take minutes if a step cost the square of their number.

use lockstride::physics::platformer::{CRUSHED, GROUNDED};
use lockstride_scenes::platformer::{mover, player, room, thrown};
use lockstride_scenes::{Json, json};

use crate::support::{State, end_of, nothing, play, tuned, with};

const MANY: u32 = 20_000;

/// With a `stepHeight` of a tile, every move goes through the solver for shapes.
fn each_way(scene: Json) -> [Json; 2] {
    [0, 1].map(|step| tuned(scene.clone(), json!({ "solver": "axis", "stepHeight": step })))
}

#[track_caller]
fn end_as_with_one(mover: Json, body: Json, ticks: usize, script: &[(usize, &str, f32)]) -> [State; 2] {
    let [one, many] = [1, MANY].map(|count| {
        let scene = room(|x, _| x == 8, &[with(mover.clone(), "count", count), body.clone()]);
        each_way(scene).map(|scene| play(&scene, ticks, script))
    });
    assert_eq!(many, one);
    many.map(|states| states[ticks - 1])
}

#[test]
fn a_heap_of_ghosts_is_landed_on_as_one_is() {
    let ghost = mover([3.0, 1.0], 1, |_| [2.0, 9.3]);
    for end in end_as_with_one(ghost, thrown([3.0, 8.0], [0.0, 9.0]), 8, &[(0, "move_x", 1.0)]) {
        assert!(end.is(GROUNDED) && (end.y - 8.4).abs() < 1e-6, "{end:?}");
    }
}

#[test]
fn a_heap_of_ghosts_is_stepped_on_to_as_one_is() {
    let ghost = mover([3.0, 1.0], 1, |_| [3.75, 18.9]);
    for end in end_as_with_one(ghost, thrown([3.0, 18.1], [8.0, 0.0]), 5, &[(0, "move_x", 1.0)]) {
        assert!((end.y - 18.0).abs() < 1e-6, "{end:?}");
    }
}

#[test]
fn a_heap_of_pushers_crushes_as_one_does() {
    let pusher = with(mover([1.0, 3.0], 6, |tick| [5.8 + 0.2 * tick, 16.0]), "pushes", true);
    for end in end_as_with_one(pusher, player([7.0, 18.1]), 6, &[]) {
        assert!(end.is(CRUSHED), "{end:?}");
    }
}

#[test]
fn pushers_that_each_reach_a_little_further_leave_the_body_past_the_last() {
    let pusher = |n| with(mover([1.0, 3.0], 2, |tick| [2.0 + f64::from(n) * 1e-4 + tick, 16.0]), "pushes", true);
    let entities: Vec<_> = (0..=2000).map(pusher).chain([player([3.5, 18.1])]).collect();
    for scene in each_way(room(nothing, &entities)) {
        end_of(&scene, 2, &[]).assert_at([4.2, 18.1]);
    }
}

#[test]
fn a_spread_heap_is_walked_over_at_full_speed() {
    let ghost = |n| mover([0.7, 0.9], 1, |_| [2.0 + f64::from(n) * 1e-3, 9.0]);
    let walker = thrown([3.0, 8.1], [8.0, 0.0]);
    let heap: Vec<_> = (0..4000).map(ghost).chain([walker.clone()]).collect();
    let floor = end_of(&room(|_, y| y == 9, &[walker]), 10, &[(0, "move_x", 1.0)]);
    for scene in each_way(room(nothing, &heap)) {
        end_of(&scene, 10, &[(0, "move_x", 1.0)]).assert_at([floor.x, floor.y]);
    }
}

#[test]
fn a_staircase_of_ghosts_is_climbed() {
    let ghost = |n| mover([3.0, 1.0], 1, |_| [3.8 + f64::from(n) * 5e-6, 18.95 - f64::from(n) * 2e-5]);
    let heap: Vec<_> = (0..=20_000).map(ghost).chain([thrown([3.0, 18.1], [8.0, 0.0])]).collect();
    let mut scene = room(nothing, &heap);
    scene["kits"][0]["config"] = json!({ "stepHeight": 1 });
    let end = end_of(&scene, 10, &[(0, "move_x", 1.0)]);
    assert!(end.x > 4.0 && (end.y - 17.65).abs() < 1e-6, "{end:?}");
}

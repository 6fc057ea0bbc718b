//! Characters that are put in each other.

use lockstride::modes::character::{EMBEDDED, KIND};
use lockstride_scenes::{json, load, run};

use super::rig::*;
use crate::support::assert_near;

#[test]
fn a_heap_comes_apart_and_to_rest_only_with_crowd_on() {
    let mut scene = scene(60, vec![], [json!({ "kind": "character", "count": 100 })]);
    let mut game = load(&scene);
    run(&mut game, 300);
    let before = places(&game);
    game.step();
    assert!(deepest_overlap(&game) < 0.004 && places(&game) == before, "{}", deepest_overlap(&game));

    scene["kits"][0]["config"]["crowd"] = json!(false);
    let mut game = load(&scene);
    run(&mut game, 30);
    assert_near([deepest_overlap(&game)], [0.6], 1e-6);
}

#[test]
fn thousands_in_one_point_come_apart() {
    let mut game = load(&scene(60, vec![], [json!({ "kind": "character", "count": 2000 })]));
    run(&mut game, 600);
    assert_apart(&game);
}

#[test]
fn a_heap_in_a_cell_that_is_too_small_presses_nobody_through_a_wall() {
    let mut boxes = corridor();
    boxes.extend([-1.1, 1.0].map(|x| block([x, 0.0, -1.0], [x + 0.1, 3.0, 1.0])));
    let mut game = load(&scene(60, boxes, [json!({ "kind": "character", "count": 30 })]));
    run(&mut game, 120);
    assert!(places(&game).iter().all(|feet| feet.x.abs() < 0.701 && feet.y.abs() < 1e-4 && feet.z.abs() < 0.051));
    assert!(game[KIND][EMBEDDED].iter().all(|it| *it == 0));
}

#[test]
fn crowd_stiffness_is_how_fast_an_overlap_closes() {
    for (stiffness, left) in [(0, 0.4), (6, 0.36), (30, 0.2), (1000, 0.0)] {
        let mut scene = scene(60, vec![], [at([0.0; 3]), at([0.2, 0.0, 0.0])]);
        scene["kits"][0]["config"]["crowdStiffness"] = json!(stiffness);
        let mut game = load(&scene);
        game.step();
        assert_near([deepest_overlap(&game)], [left], 1e-4);
    }
}

#[test]
fn a_heap_in_a_corridor_parts_along_it_and_comes_to_rest() {
    let abreast = |z: f64| vec![at([0.0, 0.0, z]), at([0.0, 0.0, -z])];
    let heap = |count: u32| vec![json!({ "kind": "character", "count": count })];
    for rate in [20, 60, 240] {
        for (half, end, heap) in [
            (0.35, 50.0, abreast(0.04)),
            (0.5, 50.0, abreast(0.1)),
            (0.5, 0.3, abreast(0.2)),
            (0.5, 0.5, heap(6)),
            (0.35, 1.0, heap(12)),
        ] {
            let sides = [half, -half - 1.0].map(|z| block([-90.0, 0.0, z], [90.0, 3.0, z + 1.0]));
            let boxes = sides.into_iter().chain([block([end, 0.0, -1.0], [end + 1.0, 3.0, 1.0])]);
            let mut game = load(&scene(rate, boxes.collect(), heap));
            run(&mut game, 10 * rate as usize);
            let before = places(&game);
            game.step();
            assert!(deepest_overlap(&game) < SQUEEZE && places(&game) == before, "at {rate} Hz: {before:.3?}");
        }
    }
}

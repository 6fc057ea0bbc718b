//! Many walkers at once.

use glam::DVec3;
use lockstride::{Game, math};
use lockstride_scenes::{Json, json, load, run};

use crate::support::*;

/// Ranks of walkers a metre apart, from a corner on.
fn ranks(scene: Json, corner: [f64; 2], [files, ranks]: [u32; 2], goal: impl Fn([f64; 3]) -> [f64; 3]) -> Json {
    let places = (0..files * ranks)
        .map(|index| [corner[0] + f64::from(index / ranks), 0.0, corner[1] + f64::from(index % ranks)]);
    places.fold(scene, |scene, place| with(scene, walker(place, goal(place))))
}

fn places(game: &Game) -> Vec<DVec3> {
    bodies(game).into_iter().map(|body| place(game, body)).collect()
}

#[test]
fn a_crowd_gathers_round_one_goal_and_comes_to_rest() {
    for is_solid in [true, false] {
        let mut scene = ranks(yard(vec![floor(30.0)]), [-28.0, -10.0], [15, 20], |_| [5.0, 0.0, 0.0]);
        scene["kits"][0]["config"]["crowd"] = json!(is_solid);
        let mut game = load(&scene);
        assert_eq!(Journey::of(&mut game, 25.0).counts(), [300, 0]);
        run(&mut game, 60);
        let ends = places(&game);
        let furthest = ends.iter().fold(0.0, |most, end| math::max(most, end.distance(DVec3::X * 5.0)));
        assert!((4.0..9.0).contains(&furthest), "{furthest} m");
        run(&mut game, 30);
        assert_eq!(ends, places(&game));
    }
}

#[test]
fn two_streams_pass_without_a_jam() {
    let hall =
        vec![floor(40.0), block([-40.0, 0.0, -5.0], [40.0, 3.0, -4.0]), block([-40.0, 0.0, 4.0], [40.0, 3.0, 5.0])];
    let east = ranks(yard(hall), [-20.0, -3.0], [12, 7], |_| [35.0, 0.0, 0.0]);
    let head_on = ranks(east, [9.0, -3.0], [12, 7], |_| [-35.0, 0.0, 0.0]);
    let east = ranks(yard(vec![floor(30.0)]), [-24.0, -3.0], [12, 7], |[x, y, z]| [1.5 * x + 47.0, y, 1.5 * z]);
    let crossing = ranks(east, [-3.0, -24.0], [7, 12], |[x, y, z]| [1.5 * x, y, 1.5 * z + 47.0]);
    for scene in [head_on, crossing] {
        // One alone takes 10 to 14 s.
        assert_eq!(Journey::of(&mut load(&scene), 25.0).counts(), [168, 0]);
    }
}

#[test]
fn two_who_meet_head_on_pass_without_touching() {
    let scene =
        with(errand(vec![floor(9.0)], [-6.0, 0.0, 0.0], [6.0, 0.0, 0.0]), walker([6.0, 0.0, 0.0], [-6.0, 0.0, 0.0]));
    let mut game = load(&scene);
    let mut journey = Journey::default();
    for _ in 0..210 {
        journey.step(&mut game);
        assert!(places(&game)[0].distance(places(&game)[1]) > 0.602);
    }
    assert_eq!(journey.counts(), [2, 0]);
}

#[test]
fn two_files_take_turns_in_a_corridor_for_one() {
    let walls = [[-12.0, -0.4], [0.4, 12.0]].map(|[from, to]| block([-3.0, 0.0, from], [3.0, 4.0, to]));
    let east = ranks(yard(walls.into_iter().chain([floor(12.0)]).collect()), [-8.0, -1.0], [2, 3], |[x, y, z]| {
        [2.0 * x + 25.0, y, 2.0 * z + 4.0]
    });
    let scene = ranks(east, [7.0, -1.0], [2, 3], |[x, y, z]| [2.0 * x - 25.0, y, 2.0 * z - 4.0]);
    assert_eq!(Journey::of(&mut load(&scene), 45.0).counts(), [12, 0]);
}

#[test]
fn a_crowd_takes_a_jump_and_nobody_falls() {
    let banks = vec![block([-20.0, -1.0, -4.0], [0.0, 0.0, 4.0]), block([3.0, -1.0, -4.0], [25.0, 0.0, 4.0])];
    let mut game = load(&ranks(yard(banks), [-14.0, -2.0], [6, 5], |_| [18.0, 0.0, 0.0]));
    assert_eq!(Journey::of(&mut game, 60.0).counts(), [30, 0]);
}

#[test]
fn a_small_budget_delays_paths_and_loses_none() {
    let mut scene = ranks(yard(rubble(&mut Dice::new(1), 0)), [-18.0, -10.0], [1, 20], |[x, y, z]| [-x, y, z]);
    scene["kits"][1]["config"] = json!({ "searchBudget": 1, "patience": 2 });
    scene["tickRate"] = json!(8);
    let mut game = load(&scene);
    run(&mut game, 11);
    assert_eq!(places(&game).iter().filter(|at| at.x > -18.0).count(), 10);
    assert_eq!(Journey::of(&mut game, 15.0).counts(), [20, 0]);
}

#[test]
fn a_walker_finds_its_way_round_a_cup_of_bystanders() {
    let bystander = |index: i32| {
        let (sin, cos) = lockstride_scenes::libm::sincos(f64::from(index) * 0.23);
        json!({ "kind": "character", "position": [3.0 * cos, 0, 3.0 * sin] })
    };
    let scene = (-7..=7).map(bystander).fold(errand(vec![floor(12.0)], [-6.0, 0.0, 0.0], [9.0, 0.0, 0.0]), with);
    Journey::of(&mut load(&scene), 12.0).assert_arrives_at([9.0, 0.0, 0.0]);
}

#[test]
fn those_at_the_back_of_a_long_line_take_the_bridge() {
    let banks = [block([-20.0, -1.0, -1.0], [0.0, 0.0, 16.0]), block([3.0, -1.0, -1.0], [25.0, 0.0, 16.0])];
    let boxes = banks.into_iter().chain([block([0.0, -1.0, 13.0], [3.0, 0.0, 16.0])]).collect();
    let mut game = load(&ranks(yard(boxes), [-18.0, 0.0], [16, 5], |_| [18.0, 0.0, 2.0]));
    // One in a second jumps.
    assert_eq!(Journey::of(&mut game, 45.0).counts(), [80, 0]);
}

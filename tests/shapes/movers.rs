//! Movers among shapes.

use lockstride::levels::Tile::Solid;
use lockstride::physics::platformer::HIT_WALL;
use lockstride_scenes::platformer::mover;
use lockstride_scenes::{Json, json};

use crate::support::{FLOOR, LEFT, RIGHT, SOLVERS, Scene, assert_near};

fn hill(start: [f64; 2]) -> Scene {
    Scene::new(&[], start).polygon(Solid, &[[10.0, FLOOR], [14.0, 6.0], [40.0, 6.0], [40.0, FLOOR]])
}

fn sorted(mut mover: Json, sort: &str) -> Json {
    if sort != "ghost" {
        mover[sort] = json!(true);
    }
    mover
}

#[test]
fn a_pusher_takes_a_body_up_a_slope_and_down_it_on_the_ground() {
    for (start, from, speed, feet) in [([9.0, FLOOR], 7.0, 0.1, 6.0), ([15.0, 6.0], 17.0, -0.1, FLOOR)] {
        let ram = sorted(mover([1.0, 8.0], 90, |tick| [from + speed * tick, 2.0]), "pushes");
        let (states, topics) = hill(start).entity(ram).play_and_listen(90, &[]);
        assert_eq!(topics, ["platformer.landed"]);
        assert_near([states[89].feet], [feet]);
    }
}

#[test]
fn a_press_crushes_a_body_on_a_slope_and_does_not_put_it_in() {
    let press = sorted(mover([3.0, 1.0], 60, |tick| [10.0, 4.0 + tick / 20.0]), "pushes");
    let (states, topics) = hill([11.0, 8.3]).entity(press).play_and_listen(60, &[]);
    assert_eq!(topics, ["platformer.landed", "platformer.crushed"]);
    assert_near([states[59].x, states[59].feet], [11.0, 8.3]);
}

#[test]
fn a_raft_that_goes_into_a_hill_leaves_its_rider_on_the_slope() {
    for sort in ["ghost", "pushes", "oneWay"] {
        let raft = sorted(mover([2.0, 0.5], 90, |tick| [7.0 + tick / 10.0, 8.0]), sort);
        let states = hill([7.5, 8.0]).entity(raft).play(90, &[]);
        assert!(states[1..].iter().all(|it| it.is_grounded()), "{sort}");
        assert!((11.3..11.41).contains(&states[89].x), "{sort}: {:?}", states[89]);
    }
}

#[test]
fn a_crate_on_a_slope_stops_a_walker_from_below_and_carries_one_from_above() {
    for (solver, sort) in SOLVERS.into_iter().flat_map(|it| [(it, "ghost"), (it, "pushes")]) {
        let with_crate =
            |start| hill(start).set("solver", solver).entity(sorted(mover([1.0; 2], 1, |_| [11.5, 7.0]), sort));
        let end = with_crate([8.0, FLOOR]).end(60, RIGHT);
        assert!(end.is(HIT_WALL) && end.is_grounded());
        assert_near([end.x, end.feet], [10.8, 8.5]);
        let down = with_crate([15.0, 6.0]).play(32, LEFT);
        assert!(down.iter().all(|it| it.is_grounded()), "{sort}");
        assert_near([down[31].feet], [7.0]);
    }
}

#[test]
fn a_slope_does_not_lift_a_body_into_a_pusher_above() {
    let lid = sorted(mover([8.0, 1.0], 1, |_| [6.0, 6.5]), "pushes");
    let end = hill([8.0, FLOOR]).entity(lid).end(60, RIGHT);
    assert_near([end.x, end.feet], [10.9, 8.4]);
}

#[test]
fn a_slope_lifts_no_body_into_a_ghost_that_stands_still() {
    for (position, size) in [([1.0, 6.5], [20.0, 1.0]), ([9.0, 7.2], [3.0, 0.3])] {
        let end = hill([5.0, FLOOR]).entity(mover(size, 1, |_| position)).end(90, RIGHT);
        assert_near([end.x, end.feet], [10.9, 8.4]);
    }
}

#[test]
fn a_walker_keeps_the_ground_from_a_mover_down_a_slope_and_on_to_another() {
    for (sort, rate) in ["ghost", "pushes", "oneWay"].into_iter().flat_map(|it| [20, 30, 60].map(|rate| (it, rate))) {
        let [upper, lower] = [[14.0, 6.0], [2.0, 8.5]].map(|at| sorted(mover([10.0, 0.5], 1, |_| at), sort));
        let ramp = Scene::new(&[], [16.12, 6.0]).polygon(Solid, &[[10.0, FLOOR], [14.0, 6.0], [14.0, FLOOR]]);
        let states = ramp.entity(upper).entity(lower).rate(rate).play(rate as usize, LEFT);
        assert!(states.windows(2).all(|pair| pair[1].is_grounded() && pair[1].x < pair[0].x), "{sort} at {rate} Hz");
        assert_near([states[states.len() - 1].feet], [8.5]);
    }
}

#[test]
fn a_ghost_s_flank_does_not_let_a_jump_through_the_ceiling_of_a_snug_gap() {
    // The tip rounds to just above y = 2, which leaves the body a hair less than its height.
    let tip = [[10.060_535_227_707_6, 3.75], [13.473_038_291_652_8, 2.0], [12.098_719_510_099_917, 3.75]];
    let mut scene = Scene::new(&[], [12.8, 1.9]).line(Solid, &tip).set("size", [1, 1]).rate(15);
    scene.rows[0] = "#".repeat(40);
    let scene = scene.entity(mover([0.05; 2], 1, |_| [13.85, 1.0]));
    let states = scene.play(5, &[(2, "move_x", 1.0), (2, "jump", 1.0)]);
    assert!(states.iter().all(|state| state.feet > 1.89), "{states:?}");
}

#[test]
fn a_pusher_that_reaches_a_rounding_error_into_a_body_still_stops_it_and_lets_it_go() {
    for (way, end) in [(-1.0, 9.0), (1.0, 12.0)] {
        let post = sorted(mover([1.0, 3.0], 1, |_| [8.0 + 1e-12, 7.0]), "pushes");
        let scene = Scene::new(&[], [9.0, 9.5]).block(Solid, [0.0, 9.5], [40.0, FLOOR]).block(
            Solid,
            [12.7, 0.0],
            [13.5, FLOOR],
        );
        let states = scene.entity(post).play(60, &[(2, "move_x", way)]);
        assert!(
            states.windows(2).all(|pair| (pair[1].x - pair[0].x) * f64::from(way) >= 0.0 && pair[1].x > 9.0 - 1e-9)
        );
        assert_near([states[59].x], [end]);
    }
}

//! Walking, resting, jumping and sliding on slopes.

use lockstride::levels::Tile::{Ladder, OneWay, Solid};
use lockstride::physics::platformer::{HIT_WALL, JUMPED, LANDED};
use lockstride_scenes::libm;

use crate::support::{FLOOR, LEFT, RIGHT, SOLVERS, Scene, assert_near};

/// A plateau, a dip and a peak.
const HILLS: [&str; 2] = [r"......./##\..../\", r"....../####\/\/##\"];
const HEIGHTS: [[f64; 2]; 10] =
    [[0., 0.], [6., 0.], [8., 2.], [10., 2.], [12., 0.], [13., 1.], [14., 0.], [16., 2.], [18., 0.], [40., 0.]];

/// The y of the highest ground under a default body.
fn ground_under(x: f64) -> f64 {
    let tops = HEIGHTS.windows(2).filter(|ends| ends[0][0] < x + 0.7 && ends[1][0] > x).flat_map(|ends| {
        let [[x0, y0], [x1, y1]] = [ends[0], ends[1]];
        [x, x + 0.7].map(|at| y0 + (y1 - y0) * (at.clamp(x0, x1) - x0) / (x1 - x0))
    });
    FLOOR - tops.max_by(f64::total_cmp).unwrap()
}

/// A ramp that rises to the right from x = 10, to a plateau 5 tiles up.
fn ramp(degrees: f64, start: [f64; 2]) -> Scene {
    let top = 10.0 + 5.0 / libm::tan(degrees.to_radians());
    Scene::new(&[], start).polygon(Solid, &[[10.0, FLOOR], [top, 5.0], [40.0, 5.0], [40.0, FLOOR]])
}

#[test]
fn a_runner_keeps_its_speed_and_the_ground_over_crests_and_through_dips() {
    for (solver, rate, step) in SOLVERS
        .into_iter()
        .flat_map(|it| [2, 7, 30, 60, 240].map(|rate| [0.0, 0.25].map(|step| (it, rate, step))))
        .flatten()
    {
        for (start, script, way) in [(1.0, RIGHT, 1.0), (23.0, LEFT, -1.0)] {
            let scene = Scene::new(&HILLS, [start, FLOOR]).set("solver", solver).set("stepHeight", step).rate(rate);
            let states = scene.play(5 * rate as usize / 2, script);
            for pair in states[rate as usize / 4..].windows(2) {
                assert!(pair[1].is_grounded() && !pair[1].is(LANDED | HIT_WALL), "{solver} at {rate} Hz: {pair:?}");
                assert_near(
                    [(pair[1].x - pair[0].x) * f64::from(rate), pair[1].feet],
                    [8.5 * way, ground_under(pair[1].x)],
                );
            }
        }
    }
}

#[test]
fn a_very_fast_runner_keeps_to_the_ground_too() {
    let scene = Scene::new(&HILLS, [0.0, FLOOR]).set("runSpeed", 200).set("runAccel", 1e6).set("airAccel", 0);
    for state in &scene.play(9, RIGHT)[1..] {
        assert!(state.is_grounded());
        assert_near([state.velocity[0], state.feet], [200.0, ground_under(state.x)]);
    }
}

#[test]
fn a_body_lands_straight_down_on_a_slope_and_never_creeps() {
    for (solver, degrees) in SOLVERS.into_iter().flat_map(|it| [10.0, 20.0, 44.0, 50.0].map(|degrees| (it, degrees))) {
        let states = ramp(degrees, [11.0, 4.0]).set("solver", solver).play(600, &[]);
        assert!(states[60..].iter().all(|state| *state == states[60] && state.is_grounded()));
        assert_eq!(states[60].x, 11.0);
        assert_near([states[60].feet], [FLOOR - 1.7 * libm::tan(degrees.to_radians())]);
    }
}

#[test]
fn a_jump_from_a_slope_is_as_high_as_from_the_flat_at_rest_and_at_a_run() {
    let height = |scene: Scene, way: f32| {
        let states = scene.play(70, &[(10, "move_x", way), (20, "jump", 1.0), (21, "move_x", 0.0)]);
        assert!(states[20].is(JUMPED));
        states[19].feet - states.iter().map(|state| state.feet).min_by(f64::total_cmp).unwrap()
    };
    for solver in SOLVERS {
        let flat = height(Scene::new(&[], [5.0, FLOOR]).set("solver", solver), 0.0);
        for way in [-1.0, 0.0, 1.0] {
            assert_near([height(ramp(45.0, [11.3, 8.0]).set("solver", solver), way)], [flat]);
        }
    }
}

#[test]
fn a_slope_past_the_limit_is_a_wall_and_one_at_the_limit_is_ground() {
    for (degrees, limit, is_climbed) in
        [(49., 50., true), (50., 50., true), (51., 50., false), (85., 50., false), (45., 44., false), (70., 75., true)]
    {
        for solver in SOLVERS {
            let states = ramp(degrees, [8.0, FLOOR]).set("maxSlope", limit).set("solver", solver).play(120, RIGHT);
            if is_climbed {
                assert_near([states[119].feet], [5.0]);
            } else {
                assert!(states[60..].iter().all(|it| *it == states[60] && it.is(HIT_WALL) && it.is_grounded()));
                assert_near([states[119].x, states[119].feet], [9.3, FLOOR]);
            }
        }
    }
}

#[test]
fn hopping_does_not_climb_a_steep_slope() {
    let hops: Vec<_> =
        (0..600).map(|tick| (tick, "jump", f32::from(tick % 25 != 0))).chain(RIGHT.iter().copied()).collect();
    for solver in SOLVERS {
        let states = ramp(60.0, [8.0, FLOOR]).set("solver", solver).play(600, &hops);
        assert!(states.iter().all(|it| it.feet > FLOOR - 2.49 && it.is_grounded() == (it.feet > FLOOR - 1e-6)));
    }
}

#[test]
fn a_body_slides_to_the_foot_of_a_steep_slope_even_if_it_pushes_uphill() {
    for (solver, script) in SOLVERS.into_iter().flat_map(|it| [(it, RIGHT), (it, &[])]) {
        let states = ramp(60.0, [11.5, 6.0]).set("solver", solver).play(60, script);
        assert!(states.iter().all(|it| it.is_grounded() == (it.feet > FLOOR - 1e-6)));
        assert_near([states[59].x, states[59].feet], [9.3, FLOOR]);
    }
}

#[test]
fn a_body_stands_on_a_sharp_peak() {
    let end = Scene::new(&[], [4.6, 5.0]).polygon(Solid, &[[4.0, FLOOR], [5.0, 7.0], [6.0, FLOOR]]).end(60, &[]);
    assert!(end.is_grounded());
    assert_near([end.x, end.feet], [4.6, 7.0]);
}

#[test]
fn a_steep_funnel_holds_a_body_which_can_jump_out() {
    let funnel = Scene::new(&[], [4.2, 4.0]).line(Solid, &[[3.0, 4.0], [5.0, 8.0], [7.0, 4.0]]);
    let states = funnel.play(101, &[(100, "jump", 1.0)]);
    assert!(states[60..100].iter().all(|it| *it == states[60] && it.is_grounded() && it.velocity == [0.0; 2]));
    assert_near([states[99].x, states[99].feet], [4.65, 7.3]);
    assert!(states[100].is(JUMPED) && states[100].feet < 7.1);
}

#[test]
fn a_sloped_ceiling_ends_a_jump_and_stops_a_walker_where_it_meets_its_head() {
    for solver in SOLVERS {
        let roofed = Scene::new(&[], [5.0, FLOOR])
            .polygon(Solid, &[[4.0, 7.0], [10.0, FLOOR], [10.0, 7.0]])
            .set("solver", solver);
        let states = roofed.play(40, &[(1, "jump", 1.0)]);
        let apex = states.iter().min_by(|a, b| a.feet.total_cmp(&b.feet)).unwrap();
        assert_near([apex.x, apex.feet - 0.9, apex.velocity[1]], [5.0, 7.85, 0.0]);
        let end = roofed.end(60, RIGHT);
        assert!(end.is(HIT_WALL) && end.is_grounded());
        assert_near([end.x + 0.7, end.feet], [8.2, FLOOR]);
    }
}

#[test]
fn a_jump_slides_up_an_overhang_that_is_nearly_a_wall() {
    let leaning =
        Scene::new(&[], [9.1, FLOOR]).polygon(Solid, &[[10.0, FLOOR], [9.0, 2.0], [12.0, 2.0], [12.0, FLOOR]]);
    let apex = leaning.play(40, &[(1, "jump", 1.0)]).into_iter().min_by(|a, b| a.feet.total_cmp(&b.feet)).unwrap();
    assert!(apex.feet < FLOOR - 2.47 && apex.x < 8.9, "{apex:?}");
}

#[test]
fn a_ceiling_stops_a_body_that_walks_uphill_under_it() {
    let end = ramp(45.0, [8.0, FLOOR]).block(Solid, [5.0, 6.0], [15.0, 7.5]).end(90, RIGHT);
    assert!(end.is(HIT_WALL) && end.is_grounded());
    assert_near([end.x, end.feet], [10.9, 8.4]);
}

fn stairs(start: [f64; 2]) -> Scene {
    Scene::new(&[], start).line(OneWay, &[[10.0, FLOOR], [14.0, 6.0], [30.0, 6.0]])
}

#[test]
fn a_one_way_slope_is_climbed_from_its_foot_and_passed_from_behind() {
    for solver in SOLVERS {
        let up = stairs([8.0, FLOOR]).set("solver", solver).play(70, RIGHT);
        assert!(up.iter().all(|it| it.is_grounded()));
        assert_near([up[69].feet], [6.0]);
        let under = stairs([16.0, FLOOR]).set("solver", solver).play(70, LEFT);
        assert!(under[69].x < 8.0 && under.iter().all(|it| it.feet == FLOOR && !it.is(HIT_WALL)));
    }
}

#[test]
fn a_one_way_slope_is_jumped_through_and_dropped_through() {
    let states = stairs([11.0, FLOOR]).play(120, &[(1, "jump", 1.0), (70, "move_down", 1.0)]);
    assert_near([states[69].feet, states[119].feet], [8.3, FLOOR]);
}

#[test]
fn feet_that_do_not_clear_a_one_way_slope_are_not_caught_where_it_crosses_the_grid() {
    // The jump takes the feet above the slope's height at x = 12, but not above that at the body's right side.
    assert_near([stairs([11.9, FLOOR]).end(70, &[(1, "jump", 1.0)]).feet], [FLOOR]);
}

#[test]
fn a_thick_one_way_shape_holds_only_at_its_top() {
    let slab = |start| Scene::new(&[], start).block(OneWay, [3.0, 5.5], [9.0, 9.0]);
    assert_near([slab([5.0, 4.0]).end(60, &[]).feet, slab([5.0, 5.8]).end(60, &[]).feet], [5.5, FLOOR]);
}

#[test]
fn the_steep_side_of_a_one_way_shape_or_a_ladder_is_no_wall() {
    for tile in [OneWay, Ladder] {
        let leaning =
            Scene::new(&[], [2.0, FLOOR]).polygon(tile, &[[4.03, 7.0], [8.0, 7.0], [8.0, FLOOR], [4.0, FLOOR]]);
        assert!(leaning.play(60, RIGHT).iter().all(|it| it.feet == FLOOR && !it.is(HIT_WALL)));
    }
}

#[test]
fn a_body_that_crosses_a_shaft_to_the_back_of_a_slope_does_not_land_on_the_air() {
    let mut scene = Scene::new(&["./", ".#.###", ".#.###"], [2.35, 7.9]).rate(20);
    scene.file["entities"][0]["velocity"] = [-8.0, 5.0].into();
    let end = scene.end(1, LEFT);
    assert!(end.x == 2.0 && end.feet > 8.2 && !end.is_grounded(), "{end:?}");
}

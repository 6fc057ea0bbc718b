//! No well flings a craft out with energy that it never had.

use lockstride_arena::Well;
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::support::*;

fn well(position: [f64; 2], strength: f64, radius: f64) -> Json {
    json!({"id": "well", "shape": "well", "position": position, "strength": strength, "radius": radius})
}

/// Of a mass of 1 outside the core of a well whose `at` is 100.
fn energy(strength: f64, away: f64, velocity: [f64; 2]) -> f64 {
    (velocity[0] * velocity[0] + velocity[1] * velocity[1]) / 2.0 - strength * 1e4 / away
}

#[test]
fn the_pull_is_greatest_at_the_radius() {
    let well = Well::new([0.0; 2], 40.0, 100.0).unwrap().with_radius(20.0).unwrap();
    for (x, pull) in [(40.0, 250.0), (20.0, 1000.0), (10.0, 500.0), (1e-3, 0.05), (0.0, 0.0)] {
        assert_near(well.pull([-x, 0.0]), [pull, 0.0]);
    }
}

#[test]
fn a_well_pulls_and_swallows_across_a_seam() {
    let space = json!({"id": "space", "shape": "wrap", "size": [800, 600]});
    let mut game = with_player(json!([space, well([10.0, 300.0], 60.0, 30.0)]), [710.0, 300.0], [0.0; 2]);
    game.step();
    assert_near(velocity(&game), [1.0, 0.0]);
    let mut events = Vec::new();
    while position(&game)[0] < 780.0 {
        assert!(events.is_empty());
        events = run(&mut game, 1);
    }
    assert_eq!(events, [json!({"well": "well"})]);
    assert!(run(&mut game, 20).is_empty() && position(&game)[0] < 100.0);
}

#[test]
fn a_well_that_moves_over_a_craft_swallows_it_once() {
    let mut game = with_player(json!([well([0.0; 2], 0.0, 10.0)]), [50.0, 0.0], [0.0; 2]);
    let drift = |tick: u32| {
        register(&mut game, json!({"id": "well", "position": [3 * tick, 0]}));
        run(&mut game, 1)
    };
    assert_eq!((1..40).flat_map(drift).collect::<Vec<_>>(), [json!({"well": "well"})]);
}

#[test]
fn a_close_orbit_stays_round() {
    let mut game = with_player(json!([well([0.0; 2], 40.0, 0.0)]), [20.0, 0.0], [8.3, 141.2]);
    for _ in 0..3000 {
        game.step();
        assert!((19.0..21.0).contains(&distance(position(&game), [0.0; 2])), "{:?}", position(&game));
    }
}

#[test]
fn a_craft_comes_to_rest_on_a_box_round_a_well() {
    let planet = solid("planet", [-10.0; 2], [20.0; 2], "block");
    let mut game = with_player(json!([planet, well([0.0; 2], 40.0, 0.0)]), [0.0, -60.0], [0.0; 2]);
    assert_eq!(run(&mut game, 300).len(), 1);
    assert_eq!([position(&game), velocity(&game)], [[0.0, -18.0], [0.0; 2]]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_dropped_craft_climbs_no_higher_than_it_fell_from(
        strength in 20.0..900.0, radius in prop_oneof![Just(0.0), 0.0..30.0], height in 100.0..200.0f64,
        across in prop_oneof![Just(0.0), 0.0..20.0], walls in prop::sample::select(&["ignore", "bounce", "block", "wrap"]),
    ) {
        let centre = [9.0, 300.0];
        let fields = json!([court(walls), well(centre, strength, radius)]);
        let mut game = with_player(fields, [centre[0] + height, 300.0], [0.0, across]);
        let highest = -strength * 1e4 / energy(strength, height, [0.0, across]);
        for _ in 0..1200 {
            game.step();
            let [x, y] = position(&game);
            let away = distance([if walls == "wrap" && x > 409.0 { x - 800.0 } else { x }, y], centre);
            prop_assert!(away < 1.03 * highest, "{away} from {highest}");
        }
    }

    #[test]
    fn a_craft_leaves_with_the_energy_that_it_came_with(
        strength in prop_oneof![20.0..900.0, -900.0..-20.0], radius in prop_oneof![Just(0.0), 0.0..30.0],
        beside in prop_oneof![Just(0.0), 0.0..30.0], speed in 200.0..4000.0,
    ) {
        let mut game = with_player(json!([well([0.0; 2], strength, radius)]), [-900.0, beside], [speed, 0.0]);
        run(&mut game, 900);
        let after = energy(strength, distance(position(&game), [0.0; 2]), velocity(&game));
        let before = energy(strength, 900.0, [speed, 0.0]);
        prop_assert!((after - before).abs() < 0.02 * speed * speed / 2.0, "{before} became {after}");
    }

    #[test]
    fn a_circle_that_is_moved_by_apply_wells_is_not_flung(strength in 20.0..900.0, height in 100.0..200.0) {
        let mut game = try_load(json!([well([0.0; 2], strength, 0.0)]), json!([])).unwrap();
        let mut x: f64 = height;
        let mut speed = 0.0;
        for _ in 0..400 {
            let circle = json!({"position": [x, 0], "velocity": [speed, 0]});
            speed = call(&mut game, "applyWells", json!(["well", circle]))[0].as_f64().unwrap();
            x += speed / 60.0;
            prop_assert!(x.abs() < 1.03 * height, "{x}");
        }
    }
}

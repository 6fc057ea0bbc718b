use lockstride_arena::{Well, craft};
use lockstride_engine::Simd;
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

#[test]
fn a_fast_craft_is_swallowed_once_even_past_a_seam() {
    let well = json!({"id": "hole", "shape": "well", "position": [20, 50], "strength": 0, "radius": 5});
    let mut game = with_player(json!([well]), [-500.0, 50.0], [60_000.0, 0.0]);
    assert_eq!(run(&mut game, 5), [json!({"well": "hole"})]);
    let mut game =
        with_player(json!([well, {"id": "it", "shape": "wrap", "size": [1000, 100]}]), [990.0, 50.0], [6e3, 0.0]);
    assert_eq!((run(&mut game, 5).len(), position(&game)), (1, [490.0, 50.0]));
    assert_eq!(run(&mut with_player(json!([well]), [0.0, 50.0], [60.0, 0.0]), 60).len(), 1);
}

#[test]
fn the_kills_and_swallows_of_one_tick_come_in_the_order_of_the_path() {
    let well = |id, x| json!({"id": id, "shape": "well", "position": [x, 50], "strength": 0, "radius": 5});
    let court = json!({"id": "it", "shape": "bounds", "size": [100, 100], "edges": "kill"});
    let fields = json!([well("beyond", 200), well("second", 70), well("first", 40), court]);
    let kill = json!({"edge": "right", "rule": "kill", "speed": 60_000});
    assert_eq!(
        run(&mut with_player(fields, [10.0, 50.0], [6e4, 0.0]), 1),
        [json!({"well": "first"}), json!({"well": "second"}), kill, json!({"well": "beyond"})]
    );
}

#[test]
fn a_fast_bounce_keeps_its_travel() {
    let court = json!([{"id": "it", "shape": "bounds", "size": [800, 600], "edges": "bounce"}]);
    let mut game = with_player(court, [400.0, 300.0], [3000.0, 500.0]);
    let events = run(&mut game, 600);
    assert_eq!([3000, 500].map(|speed| events.iter().filter(|it| it["speed"] == speed).count()), [38, 9]);
    assert!(distance(position(&game), [608.0, 556.0]) < 1e-6);
}

#[test]
fn a_wrap_arena_wraps_within_larger_bounds() {
    let fields = json!([
        {"id": "out", "shape": "bounds", "origin": [-50, -50], "size": [200, 200]},
        {"id": "it", "shape": "wrap", "size": [100, 100]},
    ]);
    let mut game = with_player(fields, [10.0, 50.0], [120.0, 0.0]);
    assert!(run(&mut game, 60).is_empty() && distance(position(&game), [30.0, 50.0]) < 1e-9);
}

#[test]
fn a_crowd_on_one_spot_has_too_many_pairs_to_list() {
    let crowd = json!([{"kind": "craft", "count": 50_000, "radius": 1, "playfields": ["it"]}]);
    let mut game = try_load(json!([{"id": "it", "shape": "wrap", "size": [100, 100]}]), crowd).unwrap();
    for method in ["pairs", "hits"] {
        let error = try_call(&mut game, method, json!(["it"])).unwrap_err().to_string();
        assert!(error.contains("in the playfield `it`, more than 1000000 pairs meet"), "{error}");
    }
}

#[test]
fn the_greatest_speed_in_the_smallest_arena_ends() {
    let mut game =
        with_player(json!([{"id": "it", "shape": "bounds", "size": [17, 17], "edges": "bounce"}]), [8.5; 2], [1e9; 2]);
    assert_eq!(run(&mut game, 1).len(), 1024);
}

#[test]
fn an_axis_steers_by_the_thrust() {
    let mut game = with_player(json!([]), [0.0; 2], [0.0; 2]);
    game.set_action(game.find("player").unwrap(), "move_y", -7.0).unwrap();
    run(&mut game, 60);
    assert!(distance(game[craft::KIND][craft::VELOCITY][0], [0.0, -200.0]) < 1e-9);
}

#[test]
fn the_smaller_of_two_bounds_is_an_inner_box() {
    let mut game = with_player(
        json!([{"id": "out", "shape": "bounds", "size": [400, 400], "edges": "bounce"}]),
        [50.0, 200.0],
        [60.0, 0.0],
    );
    call(&mut game, "inset", json!(["out", 100, "in"]));
    call(&mut game, "setPlayfields", json!([["in", "out"]]));
    assert_eq!(run(&mut game, 60), [json!({"edge": "left", "rule": "bounce", "speed": 60})]);
    assert!(distance(position(&game), [74.0, 200.0]) < 1e-9);
}

#[test]
fn crafts_meet_across_the_seam_on_their_own_plane() {
    let craft = |name, x, speed, plane| json!({"name": name, "kind": "craft", "position": [x, 9], "velocity": [speed, 0], "radius": 5, "plane": plane, "playfields": ["it"]});
    let crafts = json!([craft("a", 998, 0, 0), craft("b", 3, 0, 0), craft("c", 3, 0, 1), craft("d", 973, 2400, 1)]);
    let mut game = try_load(json!([{"id": "it", "shape": "wrap", "size": [1000, 800]}]), crafts).unwrap();
    assert_eq!(call(&mut game, "pairs", json!(["it"])), json!([["a", "b"]]));
    assert_eq!(
        call(&mut game, "hits", json!(["it"])),
        json!([{"a": "a", "b": "b", "time": 0}, {"a": "c", "b": "d", "time": 0.5}])
    );
}

#[test]
fn threads_vectors_and_restores_change_nothing() {
    let fields = json!([
        {"id": "wrap", "shape": "wrap", "size": [900, 700], "origin": [-50, -50]},
        {"id": "bounce", "shape": "bounds", "size": [800, 600], "edges": "bounce", "restitution": 0.7},
        {"id": "mixed", "shape": "bounds", "size": [800, 600], "edges": {"left": "wrap", "right": "kill", "top": "ignore"}},
        {"id": "box", "shape": "bounds", "size": [80, 60], "origin": [99, 99]},
        {"id": "a", "shape": "well", "position": [300, 300], "strength": 90, "radius": 20},
        {"id": "b", "shape": "well", "position": [600, 200], "strength": -50, "range": 150},
    ]);
    let lists = [json!(["wrap", "a", "b"]), json!(["bounce", "b", "a"]), json!(["mixed", "a"]), json!(["wrap", "box"])];
    let crafts = lists.map(|list| json!({"kind": "craft", "count": 1301, "position": "scatter", "drift": 400, "radius": 4, "playfields": list, "columns": {"input.move_x@1": 0.3}}));
    let mut game = try_load(fields, json!(crafts)).unwrap();
    let start = game.snapshot();
    let ends = [(Simd::Off, 1), (Simd::Auto, 1), (Simd::UpTo128, 3)].map(|(simd, threads)| {
        game.restore(&start).unwrap();
        game.set_simd(simd);
        game.set_threads(threads).unwrap();
        let events = (0..90).fold(0, |so_far, _| {
            game.step();
            game.hash_events(so_far)
        });
        (game.hash(), events)
    });
    assert!(ends[0].1 != 0 && ends == [ends[0]; 3], "{ends:?}");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn a_craft_pulled_against_an_edge_comes_to_rest(restitution in 0.0..0.9, bounces: bool, y in 10.0..90.0) {
        let fields = json!([
            {"id": "it", "shape": "bounds", "size": [100, 100], "edges": if bounces { "bounce" } else { "block" }, "restitution": restitution},
            {"id": "down", "shape": "well", "position": [50, 1e4], "strength": 500, "at": 1e4},
        ]);
        let mut game = with_player(fields, [50.0, y], [0.0; 2]);
        prop_assert!((1..60).contains(&run(&mut game, 1200).len()));
        prop_assert_eq!((run(&mut game, 100).len(), position(&game)), (0, [50.0, 92.0]));
    }

    #[test]
    fn a_craft_of_any_speed_is_swallowed_once_if_its_line_enters_the_radius(
        angle in 0.0..7.0, beside in -10.0..10.0f64, exponent in 3.1..8.0,
    ) {
        let (sin, cos) = libm::sincos(angle);
        let speed = libm::pow(10.0, exponent);
        let well = json!([{"id": "hole", "shape": "well", "strength": 0, "radius": 5}]);
        let mut game = with_player(well, [-90.0 * cos - beside * sin, -90.0 * sin + beside * cos], [speed * cos, speed * sin]);
        prop_assert_eq!(run(&mut game, 6).len(), usize::from(beside.abs() < 5.0));
    }

    #[test]
    fn a_pull_is_inverse_square_in_range_and_nothing_at_the_centre(point in [-300.0..300.0, -300.0..300.0], strength in -99.0..99.0) {
        let well = Well::new([0.0; 2], strength, 50.0).unwrap().with_range(250.0).unwrap();
        let away = distance(point, [0.0; 2]);
        let wanted = if away > 250.0 { 0.0 } else { -strength * 2500.0 / (away * away * away) };
        prop_assert!(distance(well.pull(point), point.map(|part| part * wanted)) < 1e-6);
        prop_assert_eq!([well.pull([0.0; 2]), well.pull([1e-200, 0.0])], [[0.0; 2]; 2]);
    }
}

#[test]
fn crafts_with_the_same_playfields_share_a_list_also_after_a_restore() {
    let fields: Vec<_> = (0..300).map(|n| json!({"id": format!("w{n}"), "shape": "well", "strength": 1})).collect();
    let craft =
        |n: usize| json!({"kind": "craft", "playfields": [format!("w{}", n % 150), format!("w{}", 150 + n / 150)]});
    let mut game = try_load(fields.into(), (0..5000).map(craft).collect()).unwrap();
    let list_of = |game: &mut lockstride_engine::Game, n: usize| {
        let spawned = game.spawn(&lockstride_engine::Value::of(&craft(n))).unwrap();
        json!(game.value(spawned[0], "arena.playfields@1").unwrap())
    };
    let before = game.snapshot();
    assert_eq!([4321, 7000, 7001].map(|n| list_of(&mut game, n)), [json!([4322]), json!([5001]), json!([5002])]);
    game.restore(&before).unwrap();
    assert_eq!(list_of(&mut game, 7001), json!([5001]));
}

//! Boxes that are moved by registering them anew. The craft's radius is 8, and a tick is a sixtieth of a second.

use lockstride_arena::craft;
use lockstride_engine::{Game, Playback, Recording, Replay, Save};
use serde_json::{Value as Json, json};

use crate::support::*;

const BAT: [f64; 2] = [12.0, 100.0];

fn bat(edges: &str) -> Json {
    solid("bat", [100.0, 250.0], BAT, edges)
}

/// Moves the bat and steps.
fn swing(game: &mut Game, origin: [f64; 2]) -> Vec<Json> {
    register(game, json!({"id": "bat", "origin": origin}));
    run(game, 1)
}

fn contact(edge: &str, rule: &str, speed: u32) -> Json {
    json!({"edge": edge, "rule": rule, "speed": speed})
}

#[test]
fn a_bat_hits_an_oncoming_ball_at_every_phase_of_the_tick() {
    for start in (0..20).map(|half| 330.0 + f64::from(half) / 2.0) {
        let mut game = with_player(json!([bat("bounce")]), [start, 300.0], [-300.0, 0.0]);
        let events: Vec<_> =
            (1..=40).flat_map(|tick| swing(&mut game, [100.0 + 5.0 * f64::from(tick), 250.0])).collect();
        assert_eq!(events, [contact("right", "bounce", 600)], "from {start}");
        let impact = (start - 120.0) / 10.0;
        assert_near(position(&game), [start - 5.0 * impact + 15.0 * (40.0 - impact), 300.0]);
        assert_near(velocity(&game), [900.0, 0.0]);
    }
}

#[test]
fn each_side_hits_a_resting_ball_that_it_would_cross_within_a_tick() {
    for (edge, way) in [("left", [-1.0, 0.0]), ("right", [1.0, 0.0]), ("top", [0.0, -1.0]), ("bottom", [0.0, 1.0])] {
        for (rule, restitution, share) in [("bounce", 1.0, 2.0), ("bounce", 0.5, 1.5), ("block", 1.0, 1.0)] {
            let mut bat = solid("bat", [-2.0; 2], [4.0; 2], rule);
            bat["restitution"] = json!(restitution);
            let mut game = with_player(json!([bat]), way.map(|part| part * 110.0), [0.0; 2]);
            assert_eq!(swing(&mut game, way.map(|part| part * 400.0 - 2.0)), [contact(edge, rule, 24_000)]);
            assert_near(velocity(&game), way.map(|part| part * 24_000.0 * share));
            assert_near(position(&game), way.map(|part| part * (110.0 + 300.0 * share)));
        }
    }
}

#[test]
fn a_bat_catches_a_slower_ball_and_never_a_faster_one() {
    let mut game = with_player(json!([bat("bounce")]), [123.0, 300.0], [240.0, 0.0]);
    assert_eq!(swing(&mut game, [110.0, 250.0]), [contact("right", "bounce", 360)]);
    assert_near(velocity(&game), [960.0, 0.0]);
    assert!(swing(&mut game, [125.0, 250.0]).is_empty());
}

#[test]
fn a_retreating_bat_cushions_the_ball() {
    let mut game = with_player(json!([bat("bounce")]), [122.0, 300.0], [-600.0, 0.0]);
    assert_eq!(swing(&mut game, [96.0, 250.0]), [contact("right", "bounce", 360)]);
    assert_near(velocity(&game), [120.0, 0.0]);
}

#[test]
fn a_diagonal_bat_hits_only_what_is_on_its_way() {
    let mut game = with_player(json!([bat("bounce")]), [220.0, 400.0], [0.0; 2]);
    assert_eq!(swing(&mut game, [300.0, 450.0]), [contact("right", "bounce", 12_000)]);
    assert_near(velocity(&game), [24_000.0, 0.0]);
    let mut game = with_player(json!([bat("bounce")]), [220.0, 300.0], [0.0; 2]);
    assert!(swing(&mut game, [300.0, 450.0]).is_empty());
    assert_eq!(position(&game), [220.0, 300.0]);
}

#[test]
fn a_blocking_bat_carries_the_ball_with_one_contact_even_across_a_seam() {
    let space = json!({"id": "space", "shape": "wrap", "size": [800, 600]});
    let mut game = with_player(json!([space, bat("block")]), [130.0, 300.0], [0.0; 2]);
    let origin = |tick: u32| [(100.0 + 7.3 * f64::from(tick)) % 800.0, 250.0];
    assert_eq!((1..=250).flat_map(|tick| swing(&mut game, origin(tick))).count(), 1);
    assert_near(position(&game), [origin(250)[0] + 20.0, 300.0]);
}

#[test]
fn a_ball_rides_a_lift_with_no_contacts() {
    let down = json!({"id": "down", "shape": "well", "position": [106, 1e6], "strength": 500, "at": 1e6});
    for edges in ["block", "bounce"] {
        let mut game = with_player(json!([down, bat(edges)]), [106.0, 242.0], [0.0, -42.0]);
        assert_eq!((1..=99).flat_map(|tick| swing(&mut game, [100.0, 250.0 - 0.7 * f64::from(tick)])).count(), 0);
        assert_near(position(&game), [106.0, 242.0 - 0.7 * 99.0]);
    }
}

#[test]
fn a_growing_box_hits_with_the_edge_that_moves() {
    let mut game = with_player(json!([bat("bounce")]), [125.0, 300.0], [0.0; 2]);
    register(&mut game, json!({"id": "bat", "size": [22, 100]}));
    assert_eq!(run(&mut game, 1), [contact("right", "bounce", 600)]);
    assert_near(position(&game), [135.0, 300.0]);
}

#[test]
fn several_registrations_in_a_tick_are_one_straight_move() {
    let mut game = with_player(json!([bat("bounce")]), [125.0, 300.0], [0.0; 2]);
    register(&mut game, json!({"id": "bat", "origin": [700, 250]}));
    assert!(swing(&mut game, [100.0, 250.0]).is_empty());
    register(&mut game, json!({"id": "bat", "origin": [-700, 0]}));
    assert_eq!(swing(&mut game, [110.0, 250.0]), [contact("right", "bounce", 600)]);
}

#[test]
fn a_placed_bat_hits_nothing_on_the_way() {
    let mut game = with_player(json!([bat("bounce")]), [200.0, 300.0], [0.0; 2]);
    call(&mut game, "place", json!(["bat", [400, 250]]));
    assert!(run(&mut game, 1).is_empty());
    register(&mut game, json!({"id": "bat", "origin": [185, 250]}));
    call(&mut game, "place", json!(["bat"]));
    assert!(run(&mut game, 1).is_empty());
    assert_eq!([position(&game), velocity(&game)], [[205.0, 300.0], [0.0; 2]]);
    let hash = game.hash();
    assert!(try_call(&mut game, "place", json!(["bat", [1e10, 0]])).is_err());
    assert_eq!(game.hash(), hash);
}

#[test]
fn a_squeezed_ball_slips_out_sideways_and_not_through_the_wall() {
    for edges in ["block", "bounce"] {
        for step in [1.0, 7.0, 95.0] {
            for wall in [court(edges), solid("wall", [800.0, 0.0], [1.0, 600.0], edges)] {
                let bat = solid("bat", [700.0, 250.0], [99.0, 100.0], edges);
                let mut game = with_player(json!([wall, bat]), [792.0, 280.0], [0.0; 2]);
                call(&mut game, "place", json!(["bat", [600, 250]]));
                for tick in 1..=(190.0 / step) as u32 {
                    assert!(swing(&mut game, [600.0 + step * f64::from(tick), 250.0]).len() <= 3);
                    assert!(position(&game)[0] <= 792.0);
                }
                assert_eq!([position(&game), velocity(&game)], [[792.0, 242.0], [0.0; 2]], "{edges} at {step}");
            }
        }
    }
}

#[test]
fn a_ball_that_rattles_in_a_closing_gap_is_not_flung() {
    let bat = solid("bat", [680.0, 250.0], BAT, "bounce");
    let mut game = with_player(json!([court("bounce"), bat]), [750.0, 280.0], [300.0, 0.0]);
    for tick in 1..=20 {
        swing(&mut game, [680.0 + 5.0 * f64::from(tick), 250.0]);
        assert!(velocity(&game)[0].abs() <= 300.0 + 600.0 * f64::from(tick));
    }
    assert_eq!([position(&game), velocity(&game)], [[792.0, 242.0], [0.0; 2]]);
}

#[test]
fn a_piston_that_fills_the_arena_leaves_the_ball_behind_it() {
    let piston = solid("bat", [700.0, 0.0], [12.0, 600.0], "block");
    let mut game = with_player(json!([court("block"), piston]), [780.0, 300.0], [0.0; 2]);
    swing(&mut game, [780.0, 0.0]);
    assert_eq!(position(&game), [772.0, 300.0]);
}

#[test]
fn a_kill_edge_that_moves_over_a_craft_reports_it_once() {
    let mut game = with_player(json!([bat("kill")]), [125.0, 300.0], [0.0; 2]);
    let events: Vec<_> = (1..=60).flat_map(|tick| swing(&mut game, [100.0 + f64::from(tick), 250.0])).collect();
    assert_eq!(events, [contact("right", "kill", 60)]);

    let mut game = with_player(json!([court("kill")]), [780.0, 300.0], [0.0; 2]);
    let shrink = |tick: u32| {
        register(&mut game, json!({"id": "court", "size": [800 - tick, 600]}));
        run(&mut game, 1)
    };
    assert_eq!((1..=60).flat_map(shrink).collect::<Vec<_>>(), [contact("right", "kill", 60)]);
}

#[test]
fn apply_meets_the_bat_as_a_craft_does() {
    let mut game = with_player(json!([bat("bounce")]), [125.0, 300.0], [-60.0, 0.0]);
    register(&mut game, json!({"id": "bat", "origin": [110, 250]}));
    let ball = json!({"position": [125, 300], "velocity": [-60, 0], "radius": 8});
    let answer = call(&mut game, "apply", json!(["bat", ball]));
    assert_eq!(answer["contacts"], json!([contact("right", "bounce", 660)]));
    assert_eq!(answer["contacts"], json!(run(&mut game, 1)));
    assert_eq!([0, 1].map(|axis| answer["position"][axis].as_f64().unwrap()), position(&game));
}

#[test]
fn a_move_outlives_a_restore_a_save_and_a_replay() {
    let fresh = || with_player(json!([bat("bounce")]), [125.0, 300.0], [0.0; 2]);
    let mut game = fresh();
    register(&mut game, json!({"id": "bat", "origin": [110, 250]}));
    let snapshot = game.snapshot();
    let save = Save::read("it", &game.save().to_bytes()).unwrap();
    let before = game.hash();
    game.start_recording(Recording::default()).unwrap();
    game.step();
    let after = game.hash();
    assert_near(velocity(&game), [1200.0, 0.0]);
    swing(&mut game, [400.0, 250.0]);
    let replay = Replay::read("it", &game.stop_recording()).unwrap();

    let mut viewer = fresh();
    let mut playback = Playback::new(&replay, &mut viewer).unwrap();
    while playback.step(&mut viewer).unwrap() {}
    assert_eq!((playback.divergence(), viewer.hash()), (None, game.hash()));
    for mut game in [game, fresh()] {
        for is_save in [false, true] {
            if is_save { game.load_save(&save) } else { game.restore(&snapshot) }.unwrap();
            assert_eq!(game.hash(), before);
            game.step();
            assert_eq!(game.hash(), after);
        }
    }

    let ball = json!({"name": "player", "kind": "craft", "position": [125, 300], "velocity": [0, 0], "radius": 8, "playfields": ["bat"]});
    let mut grown = try_load(json!([court("block"), bat("bounce")]), json!([ball])).unwrap();
    grown.load_save(&save).unwrap();
    grown.step();
    assert_near(grown[craft::KIND][craft::VELOCITY][0], [1200.0, 0.0]);
}

#[test]
fn a_restore_to_before_a_move_is_no_move() {
    let mut game = with_player(json!([bat("bounce")]), [50.0, 300.0], [0.0; 2]);
    let snapshot = game.snapshot();
    swing(&mut game, [0.0, 0.0]);
    call(&mut game, "place", json!(["bat", [0, 250]]));
    game.restore(&snapshot).unwrap();
    assert!(run(&mut game, 1).is_empty());
    assert_eq!(position(&game), [50.0, 300.0]);
}

//! `platformer.touched`.

use std::collections::BTreeSet;

use lockstride::physics::platformer::{KIND, POSITION, TOUCHES, Touched, overlap, size_of};
use lockstride::{Entity, Game, Value};
use lockstride_scenes::platformer::{crowd, room, thrown};
use lockstride_scenes::{Json, json, load, run};

use crate::support::{nothing, tuned, with};

fn toucher(position: [f64; 2], velocity: [f64; 2]) -> Json {
    with(thrown(position, velocity), "touches", true)
}

fn body(name: &str, position: [f64; 2], velocity: [f64; 2]) -> Json {
    with(thrown(position, velocity), "name", name)
}

/// Nothing falls or brakes.
fn space(entities: &[Json]) -> Game {
    let config = json!({ "gravity": 0, "airFriction": 0, "maxFall": 1e6, "size": [1, 1] });
    load(&tuned(json!({ "kits": [{ "id": "physics.platformer" }], "entities": entities }), config))
}

/// The events of so many steps, each as `body side other`.
fn touches(game: &mut Game, ticks: usize) -> Vec<String> {
    let mut found = Vec::new();
    for _ in 0..ticks {
        game.step();
        for event in game.events() {
            if let Some(Touched { other, side, .. }) = event.get() {
                let [body, other] = [event.entity(), other].map(|entity| game.name_of(entity).unwrap());
                found.push(format!("{body} {} {other}", game.text(side).unwrap()));
            }
        }
    }
    found
}

const NONE: [&str; 0] = [];

#[test]
fn each_side_is_reported_once_at_any_speed() {
    for speed in [10.0, 100.0, 1e6] {
        for ([x, y], side) in
            [([0.0, 1.0], "bottom"), ([0.0, -1.0], "top"), ([-1.0, 0.0], "left"), ([1.0, 0.0], "right")]
        {
            let player = toucher([0.2 - 3.0 * x, 0.2 - 3.0 * y], [speed * x, speed * y]);
            let mut game = space(&[player, body("coin", [0.0; 2], [0.0; 2])]);
            assert_eq!(touches(&mut game, 60), [format!("player {side} coin")], "at {speed} tiles/s");
        }
    }
}

#[test]
fn a_stomp_at_full_speed_on_the_edge_of_a_runner_is_bottom_for_one_and_top_for_the_other() {
    // By the end of the step the feet are far deeper in the enemy than the sides are.
    let enemy = with(body("enemy", [4.43, 18.1], [8.5, 0.0]), "touches", true);
    let mut game = load(&room(nothing, &[toucher([5.1, 17.15], [0.0, 28.0]), enemy]));
    assert_eq!(touches(&mut game, 5), ["player bottom enemy", "enemy top player"]);
}

#[test]
fn two_whose_ways_cross_at_different_times_do_not_touch() {
    let crossing = |y: f64| space(&[toucher([-10.0, 0.0], [1200.0, 0.0]), body("bat", [0.0, y], [0.0, 1200.0])]);
    assert_eq!(touches(&mut crossing(-4.0), 2), NONE);
    assert_eq!(touches(&mut crossing(-9.5), 2), ["player right bat"]);
}

#[test]
fn the_events_of_one_step_come_in_the_order_of_the_way() {
    let [far, near] = [("far", 30.0), ("near", 10.0)].map(|(name, x)| body(name, [-x, 0.0], [0.0; 2]));
    let mut game = space(&[far, near, toucher([0.0; 2], [-6000.0, 0.0])]);
    assert_eq!(touches(&mut game, 1), ["player left near", "player left far"]);
}

#[test]
fn a_body_in_the_next_row_of_cells_is_not_touched() {
    let mut game = space(&[toucher([-2.0, 0.0], [10.0, 0.0]), body("coin", [0.0, 1.0], [0.0; 2])]);
    assert_eq!(touches(&mut game, 30), NONE);
}

#[test]
fn a_spawn_a_teleport_or_turning_it_on_reports_what_is_there_and_nothing_on_the_way() {
    let mut game = space(&[toucher([0.0; 2], [0.0; 2]), body("a", [5.0, 0.0], [0.0; 2])]);
    let player = game.find("player").unwrap();
    run(&mut game, 2);
    game.spawn(&Value::of(&body("b", [0.0, 0.8], [0.0; 2]))).unwrap();
    assert_eq!(touches(&mut game, 3), ["player bottom b"]);

    game.call("platformer.teleport", Some(player), &[Value::of(&[10, 0])]).unwrap();
    assert_eq!(touches(&mut game, 3), NONE);
    game.set(player, POSITION, [4.5, 0.0]).unwrap();
    assert_eq!(touches(&mut game, 3), ["player right a"]);
    game.despawn(game.find("b").unwrap()).unwrap();
    assert_eq!(touches(&mut game, 3), NONE);

    game.set(player, TOUCHES, 0).unwrap();
    assert_eq!(touches(&mut game, 1), NONE);
    game.set(player, TOUCHES, 1).unwrap();
    assert_eq!(touches(&mut game, 3), ["player right a"]);
}

#[test]
fn a_game_in_which_nobody_touches_any_more_is_as_if_nobody_had() {
    let [mut plain, mut game] = [thrown, toucher].map(|player| space(&[player([0.0; 2], [1.0, 0.0])]));
    game.step();
    game.set(game.find("player").unwrap(), TOUCHES, 0).unwrap();
    game.step();
    run(&mut plain, 2);
    assert_eq!(game.hash(), plain.hash());
    assert!(plain[KIND].is_dormant(TOUCHES) && game[KIND].is_dormant(TOUCHES));
}

#[test]
fn a_rider_touches_its_mover_once() {
    for sort in ["pushes", "oneWay", "ghost"] {
        let lift = json!({
            "name": "lift", "kind": "mover", "size": [3, 0.5], "waypoints": [[4.1, 9.3], [12.7, 3.1], [9, 15]], "speed": 30,
            "wait": 0.3, "loop": "cycle", "pushes": sort == "pushes", "oneWay": sort == "oneWay",
        });
        let mut game = load(&room(nothing, &[lift, toucher([5.0, 8.0], [0.0; 2])]));
        assert_eq!(touches(&mut game, 400), ["player bottom lift"], "{sort}");
    }
}

#[test]
fn a_mover_is_touched_as_a_wall_a_floor_or_a_ceiling() {
    let meet = |position: [f64; 2], size: [f64; 2], action: &str| {
        let block = json!({ "name": "block", "kind": "mover", "position": position, "size": size, "pushes": true });
        let mut game = load(&room(nothing, &[block, toucher([5.0, 18.1], [0.0; 2])]));
        game.set_action(game.find("player").unwrap(), action, 1.0).unwrap();
        touches(&mut game, 60)
    };
    assert_eq!(meet([8.0, -900.0], [1e6, 1000.0], "move_x"), ["player right block"]);
    assert_eq!(meet([8.0, 19.0], [9.0, 1.0], "move_x"), ["player bottom block"]);
    assert_eq!(meet([8.0, 18.9], [9.0, 1.0], "move_x"), ["player bottom block"]);
    assert_eq!(meet([5.0, 16.0], [1.0, 1.0], "jump"), ["player top block"]);
}

fn pairs_reported(game: &Game) -> Vec<(Entity, Entity)> {
    game.events().filter_map(|event| Some((event.entity(), event.get::<Touched>()?.other))).collect()
}

fn touching_crowd(count: usize) -> Json {
    let mut scene = crowd(count);
    scene["entities"][0]["touches"] = json!(true);
    let giants = with(with(scene["entities"][0].clone(), "profile", "giant"), "count", 20);
    scene["entities"].as_array_mut().unwrap().push(giants);
    with(scene, "data", json!({ "platformerProfiles": [{ "id": "giant", "size": [2.6, 1.9] }] }))
}

#[test]
fn every_new_overlap_in_a_crowd_is_reported_once_and_no_old_one() {
    let mut game = load(&touching_crowd(500));
    let mut before = BTreeSet::new();
    let mut count = 0;
    for _ in 0..60 {
        game.step();
        // Those that are less than `margin` apart.
        let near = |margin: f64| {
            let mut pairs = BTreeSet::new();
            for (&body, position) in game[KIND].entities().iter().zip(&game[KIND][POSITION]) {
                let size = size_of(&game, body).unwrap().map(|side| side + 2.0 * margin);
                let others = overlap(&game, position.map(|side| side - margin), size);
                pairs.extend(others.filter(|other| *other != body).map(|other| (body, other)));
            }
            pairs
        };
        let now = near(-1e-6);
        let reported = BTreeSet::from_iter(pairs_reported(&game));
        assert_eq!(reported.len(), pairs_reported(&game).len());
        assert!(now.difference(&before).all(|pair| reported.contains(pair)));
        assert!(reported.is_disjoint(&before) && reported.is_subset(&near(1.0)));
        count += reported.len();
        before = now;
    }
    assert!(count > 200, "only {count} touches");
}

#[test]
fn threads_restores_and_saves_change_no_event() {
    let scene = touching_crowd(3000);
    let [mut game, mut twin] = [(); 2].map(|()| load(&scene));
    twin.set_threads(3).unwrap();
    for tick in 0..12 {
        if tick % 2 == 0 {
            twin.restore(&game.snapshot()).unwrap();
        } else {
            twin.load_save(&game.save()).unwrap();
        }
        game.step();
        twin.step();
        assert!(!pairs_reported(&game).is_empty());
        assert_eq!((game.hash(), game.hash_events(0)), (twin.hash(), twin.hash_events(0)));
        twin.step();
    }
}

#[test]
fn a_heap_shares_a_limited_number_of_events() {
    let mut game = space(&[json!({ "kind": "platformer", "count": 1100, "touches": true })]);
    game.step();
    let mut counts = vec![0; 1100];
    for event in game.events().filter(|event| event.get::<Touched>().is_some()) {
        counts[game.locate(event.entity()).unwrap().1] += 1;
    }
    assert_eq!(counts, [1_048_576 / 1100; 1100]);
    assert_eq!(touches(&mut game, 1), NONE);
}

//! How orders are given, and how each ends.

use lockstride::modes::character::{KIND, LOOK_YAW, POSITION};
use lockstride::navigation::{ARRIVED, GOAL, IDLE, NO_GOAL, SPEED, STATUS, UNREACHABLE};
use lockstride::{Game, Value};
use lockstride_scenes::{Json, json, load, run};

use crate::support::*;

fn idler() -> Game {
    load(&with(yard(vec![floor(15.0)]), json!({ "name": "player", "kind": "character", "goal": null })))
}

#[test]
fn a_new_order_replaces_the_old_and_a_stop_sends_no_event() {
    let mut game = idler();
    let player = game.find("player").unwrap();
    let mut journey = Journey::default();
    for (service, args) in [("goTo", json!([[9, 0, 0]])), ("goTo", json!([[0, 0, 9]])), ("stop", json!([]))] {
        call(&mut game, &format!("navigation.{service}"), None, args).unwrap();
        (0..60).for_each(|_| journey.step(&mut game));
    }
    assert_eq!((journey.counts(), game.get(player, STATUS).unwrap()), ([0, 0], IDLE));
    assert!(journey.end().z > 3.0 && journey.end() == journey.trail[175]);

    // Its input is the host's again.
    game.set_action(player, "move_x", -1.0).unwrap();
    run(&mut game, 120);
    assert!(place(&game, player).x < -3.0);
}

#[test]
fn the_column_orders_each_body_whose_goal_it_changes() {
    let line = (0..40).fold(yard(vec![floor(30.0)]), |scene, row| {
        with(scene, json!({ "kind": "character", "position": [0, 0, row - 20] }))
    });
    let mut game = load(&line);
    let mut goals: Vec<_> = game[KIND][POSITION].iter().map(|[_, y, z]| [5.0, *y, *z]).collect();
    goals[3] = [NO_GOAL; 3];
    goals[33] = [99.0, 0.0, 0.0];
    game.write(KIND, GOAL, 0, &goals).unwrap();
    assert_eq!(Journey::of(&mut game, 4.0).counts(), [38, 1]);
    assert_eq!([2, 3, 33].map(|row| game[KIND][STATUS][row]), [ARRIVED, IDLE, UNREACHABLE]);

    goals[17] = [0.0; 3];
    game.write(KIND, GOAL, 0, &goals).unwrap();
    assert_eq!(Journey::of(&mut game, 4.0).arrived, [game[KIND].entities()[17]]);
}

#[test]
fn a_walker_keeps_its_look_and_goes_at_the_speed_that_is_asked() {
    for (speed, seconds) in [(0.0, 3.0), (1.5, 8.0), (6.0, 2.0)] {
        let mut game = idler();
        let player = game.find("player").unwrap();
        game.set(player, LOOK_YAW, 2.0).unwrap();
        game.set(player, SPEED, speed).unwrap();
        game.set(player, GOAL, [12.0, 0.0, 0.0]).unwrap();
        let journey = Journey::of(&mut game, seconds + 0.3);
        journey.assert_arrives_at([12.0, 0.0, 0.0]);
        assert!(journey.trail.len() as f64 > 60.0 * (seconds + 0.4) && journey.length() < 12.2);
        assert_eq!(game.get(player, LOOK_YAW).unwrap(), 2.0);
    }
}

#[test]
fn a_follower_arrives_once_and_keeps_up_until_its_leader_is_gone() {
    let dog = json!({ "name": "dog", "kind": "character", "position": [-8, 0, 0], "goal": { "follow": "player" } });
    let scene = with(yard(vec![floor(15.0), block([3.0, 0.0, -2.0], [4.0, 3.0, 9.0])]), dog);
    let mut game = load(&with(scene, json!({ "name": "player", "kind": "character" })));
    let [dog, player] = ["dog", "player"].map(|name| game.find(name).unwrap());
    let first = Journey::of(&mut game, 4.0);
    assert!(first.arrived == [dog] && first.end().length() < 1.0);

    game.set(player, GOAL, [9.0, 0.0, 7.0]).unwrap();
    let mut second = Journey::of(&mut game, 9.0);
    (0..60).for_each(|_| second.step(&mut game));
    assert!(second.arrived == [player] && second.end().distance(place(&game, player)) < 1.7, "{}", second.end());

    call(&mut game, "character.control.teleport", None, json!([[-12, 0, -12]])).unwrap();
    call(&mut game, "navigation.goTo", Some("dog"), json!([{ "follow": "player" }])).unwrap();
    run(&mut game, 30);
    game.despawn(player).unwrap();
    assert_eq!(Journey::of(&mut game, 1.0).unreachable, [dog]);
}

#[test]
fn an_order_ends_though_a_guard_blocks_the_only_door() {
    let walls = [[-9.0, -0.45], [0.45, 9.0]].map(|[from, to]| block([4.0, 0.0, from], [4.3, 5.0, to]));
    let scene = errand(walls.into_iter().chain([floor(9.0)]).collect(), [0.0; 3], [8.0, 0.0, 0.0]);
    let journey = Journey::of(&mut load(&with(scene, json!({ "kind": "character", "position": [4.15, 0, 0] }))), 25.0);
    assert!(journey.counts() == [0, 1] && journey.end().x < 4.0 && journey.trail.len() > 600);
}

#[test]
fn an_order_ends_for_one_that_falls_for_good_and_in_a_game_with_no_level() {
    assert_eq!(Journey::in_scene(&errand(vec![floor(3.0)], [9.0, 0.0, 0.0], [0.0; 3])).counts(), [0, 1]);
    assert_eq!(Journey::in_scene(&errand(vec![], [9.0, 0.0, 0.0], [0.0; 3])).counts(), [0, 1]);
}

#[test]
fn a_bad_goal_is_refused_with_its_place_and_cause() {
    let cases: [(Json, &str); 7] = [
        (json!([1, 2]), "3 numbers"),
        (json!([1, 2, 1e12]), "1000000000"),
        (json!("well"), "\"marker\""),
        (json!({ "marker": "well" }), "no marker"),
        (json!({ "folow": "player" }), "`follow`"),
        (json!({ "follow": "nobody" }), "nobody"),
        (json!({ "follow": "player" }), "itself"),
    ];
    for (goal, cause) in cases {
        let scene = with(yard(vec![floor(3.0)]), json!({ "name": "player", "kind": "character", "goal": goal }));
        let error = lockstride::loader().load_str(&scene.to_string()).unwrap_err().to_string();
        assert!(error.contains("entities[0].goal") && error.contains(cause), "{error}");

        let mut game = idler();
        let before = game.hash();
        let error = call(&mut game, "navigation.goTo", None, json!([goal])).unwrap_err().to_string();
        assert!(error.contains("argument 1") && error.contains(cause) && game.hash() == before, "{error}");
    }
    let error = idler().spawn(&Value::of(&json!({ "kind": "character", "gaol": [0, 0, 0] }))).unwrap_err().to_string();
    assert!(error.contains("`goal`"), "{error}");
}

fn with_dog(mut scene: Json, leader: &str) -> Game {
    let dog = json!({ "name": "dog", "kind": "character", "position": [-8, 0, 0], "goal": { "follow": leader } });
    scene["entities"].as_array_mut().unwrap().insert(0, dog);
    load(&scene)
}

#[test]
fn a_follow_order_ends_beside_a_crate_and_once_its_leader_has_fallen() {
    let crate_ = json!({ "name": "crate", "kind": "piece", "size": [3, 3, 3], "position": [4, 1.5, 0] });
    let journey = Journey::of(&mut with_dog(with(yard(vec![floor(9.0)]), crate_), "crate"), 9.0);
    assert!(journey.counts() == [1, 0] && journey.end().x > 1.0, "{}", journey.end());
    let faller = json!({ "name": "faller", "kind": "character", "position": [30, 0, 0] });
    assert_eq!(Journey::of(&mut with_dog(with(yard(vec![floor(9.0)]), faller), "faller"), 15.0).counts(), [0, 1]);
}

#[test]
fn a_follower_jumps_the_pit_that_its_leader_jumps() {
    let banks = vec![
        block([-9.0, -4.0, -3.0], [0.0, 0.0, 3.0]),
        block([4.0, -4.0, -3.0], [14.0, 0.0, 3.0]),
        block([0.0, -4.0, -3.0], [4.0, -3.0, 3.0]),
    ];
    let mut game = with_dog(errand(banks, [-6.0, 0.0, 0.0], [12.0, 0.0, 0.0]), "player");
    let mut journey = Journey::default();
    (0..600).for_each(|_| journey.step(&mut game));
    assert!(journey.end().x > 9.0 && journey.trail.iter().all(|at| at.y > -0.5), "{}", journey.end());
}

#[test]
fn a_follower_waits_for_a_leader_out_of_reach_until_the_column_stops_it() {
    let scene = yard(vec![floor(9.0), block([4.0, 0.0, 4.0], [9.0, 5.0, 9.0])]);
    let mut game = with_dog(with(scene, json!({ "name": "player", "kind": "character" })), "player");
    let dog = game.find("dog").unwrap();
    let gap_after = |game: &mut Game, position: [f64; 3]| {
        call(game, "character.control.teleport", None, json!([position])).unwrap();
        run(game, 300);
        place(game, dog).distance(position.into())
    };
    assert!(gap_after(&mut game, [0.0; 3]) < 1.5 && gap_after(&mut game, [7.0, 5.0, 7.0]) > 5.0);
    assert!(gap_after(&mut game, [-7.0, 0.0, 7.0]) < 1.5);
    game.set(dog, GOAL, [NO_GOAL; 3]).unwrap();
    assert!(gap_after(&mut game, [7.0, 0.0, -7.0]) > 15.0);
}

#[test]
fn one_that_has_left_a_goal_is_no_crowd_there() {
    let hall =
        vec![floor(30.0), block([-9.0, 0.0, 0.4], [26.0, 4.0, 29.0]), block([-9.0, 0.0, -29.0], [26.0, 4.0, -0.4])];
    let mut game = load(&errand(hall, [24.0, 0.0, 0.0], [25.0, 0.0, 0.0]));
    Journey::of(&mut game, 2.0);
    call(&mut game, "character.control.teleport", None, json!([[5, 0, 0]])).unwrap();
    game.spawn(&Value::of(&walker([0.0; 3], [25.0, 0.0, 0.0]))).unwrap();
    assert_eq!(Journey::of(&mut game, 25.0).counts(), [0, 1]);
}

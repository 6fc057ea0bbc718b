//! Characters that push each other apart.

use lockstride::Game;
use lockstride::modes::character::{KIND, POSITION};
use lockstride_scenes::vector::Vector;
use lockstride_scenes::{json, load, run};

use crate::support::{assert_near, press, yard};

fn least_gap(game: &Game) -> f64 {
    let places = &game[KIND][POSITION];
    let pairs = (0..places.len()).flat_map(|a| (0..a).map(move |b| Vector::from(places[a]) - Vector::from(places[b])));
    pairs.map(Vector::length).min_by(f64::total_cmp).unwrap()
}

#[test]
fn a_heap_spreads_out_only_with_crowd_on() {
    let heap = [json!({ "kind": "character", "count": 99 })];
    let [mut apart, mut together] = [true, false].map(|crowd| load(&yard(json!({ "crowd": crowd }), &heap)));
    run(&mut apart, 300);
    run(&mut together, 300);
    assert!(least_gap(&apart) > 0.58 && least_gap(&together) == 0.0, "{}", least_gap(&apart));
}

#[test]
fn a_walker_pushes_another_along_and_never_into_a_wall() {
    let wall = json!({ "kind": "piece", "size": [2, 4, 9], "position": [5, 2, 0] });
    let mut game =
        load(&yard(json!({ "crowd": true }), &[wall, json!({ "kind": "character", "position": [1, 0, 0] })]));
    press(&mut game, "move_x", 1.0);
    run(&mut game, 240);
    assert_near(game[KIND][POSITION][0], [3.699, 0.0, 0.0], 1e-3);
    assert!(game[KIND][POSITION][1][0] < 3.4);
}

#[test]
fn characters_on_different_floors_leave_each_other_alone() {
    let upstairs = json!({ "kind": "piece", "size": [4, 0.1, 4], "position": [0, 1.95, 0] });
    let mut game =
        load(&yard(json!({ "crowd": true }), &[upstairs, json!({ "kind": "character", "position": [0.1, 2, 0] })]));
    run(&mut game, 30);
    assert_near(game[KIND][POSITION][1], [0.0; 3], 1e-6);
}

#[test]
fn threads_change_nothing() {
    let scene = yard(json!({ "crowd": true }), &[json!({ "kind": "character", "count": 600, "bot": "wander" })]);
    let [one, three] = [1, 3].map(|threads| {
        let mut game = load(&scene);
        game.set_threads(threads).unwrap();
        run(&mut game, 40);
        game.hash()
    });
    assert_eq!(one, three);
}

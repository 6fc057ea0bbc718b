use std::ops::ControlFlow;

use lockstride::search::{self, Outcome, Progress, Settings};
use lockstride_scenes::{json, load};

use crate::support::*;

const PIT: [&str; 7] =
    ["..........", "@........X", "####..####", "####..####", "####..####", "####..####", "##########"];

#[test]
fn the_floor_of_a_pit_is_a_trap_and_the_air_in_it_is_not() {
    let map = reach(&side(&PIT));
    assert!(map.outcome == Outcome::Exhausted && map.route.is_some());
    let cells = Vec::from_iter(map.traps.iter().map(|trap| [trap[0].floor(), trap[1].floor()]));
    assert_eq!(cells, [[4.0, 5.0], [5.0, 5.0]]);
}

#[test]
fn a_ladder_or_a_slow_lift_is_a_way_out() {
    let ladder = PIT.map(|row| row.replace("#..#", "#H.#"));
    assert_eq!(reach(&side(&ladder.each_ref().map(String::as_str))).traps.len(), 0);
    let lift = json!({
        "kind": "mover", "size": [1, 0.2], "oneWay": true, "waypoints": [[4, 0], [4, 5]], "speed": 4, "wait": 1, "loop": "pingPong",
    });
    assert_eq!(reach(&with(side(&PIT), "entities", lift)).traps.len(), 0);
}

#[test]
fn a_pool_with_no_way_out_is_a_trap_though_nobody_stands_in_it() {
    let mut scene = side(&["......", "@....X", "##.###", "##.###", "##.###", "##.###", "##.###", "##.###", "##^###"]);
    let pool = json!({ "id": "pool", "shape": "box", "center": [2.5, 7.5], "size": [1, 3], "tags": ["water"] });
    scene["data"] = json!({ "movementModes": [{ "id": "swim", "enabled": true }], "zones": [pool] });
    let traps = reach(&scene).traps;
    assert!(!traps.is_empty() && traps.iter().all(|trap| trap[1] > 4.0), "{traps:?}");
}

#[test]
fn markers_behind_a_wall_are_missed_and_nothing_is_swept_there() {
    let map = reach(&side(&["######", "@.@#@.", "######"]));
    let missed = Vec::from_iter(map.missed_markers.iter().map(|marker| json!(marker)["position"][0].as_f64()));
    assert_eq!(missed, [Some(4.0)]);
    assert!(!map.has_goal && map.route.is_none() && map.traps.is_empty());
    let span = [0, 1].map(|side| map.swept.iter().map(move |corners| corners[side][0]));
    assert!(span[0].clone().any(|x| x == 0.0) && span[1].clone().all(|x| x <= 3.0) && map.swept.len() == 3);
}

#[test]
fn with_the_goal_out_of_reach_all_ground_is_a_trap() {
    let map = reach(&side(&["#####", "@..#X", "#####"]));
    assert!(map.has_goal && map.route.is_none());
    assert_eq!(map.traps.len(), 3);
}

#[test]
fn a_level_with_nothing_wrong_takes_one_pass_though_its_player_is_a_bot() {
    let mut scene = side(&["......", "@....X", "######"]);
    scene["entities"][0]["bot"] = json!("wander");
    let map = reach(&scene);
    assert!(map.route.is_some() && map.progress.pass == 1);
}

#[test]
fn a_dash_against_the_wall_of_a_spike_pit_is_no_rest() {
    let mut scene = side(&["......", "@....X", "##.###", "##.###", "##.###", "##.###", "##.###", "##^###"]);
    scene["data"] = json!({ "movementModes": [dash(5.0)] });
    assert_eq!(reach(&scene).traps, [[0.0; 2]; 0]);
}

#[test]
fn a_dead_end_behind_a_thin_wall_is_a_trap() {
    let across = |x: f64, height: f64| [[x - 0.05, 0.0, -0.5], [x + 0.05, height, 0.5]];
    let along = |z: f64| [[-3.0, 0.0, z - 0.05], [3.0, 9.0, z + 0.05]];
    let floor = [[-3.0, -1.0, -0.5], [3.0, 0.0, 0.5]];
    let boxes = [floor, across(-3.0, 9.0), across(1.0, 3.0), across(3.0, 9.0), along(-0.5), along(0.5)];
    let mut scene = space(&boxes, [-2.0, 0.4, 0.0]);
    scene["entities"][0]["position"] = json!([1, 3, 0]);
    let two_passes = |progress: &Progress| if progress.pass > 2 { ControlFlow::Break(()) } else { go_on(progress) };
    let map = search::reach(|| Ok(load(&scene)), &Settings::default(), two_passes).unwrap();
    assert!(
        map.route.is_some() && !map.traps.is_empty() && map.traps.iter().all(|trap| trap[0] > 1.0),
        "{:?}",
        map.traps
    );
}

//! Jumps, drops and ladders in 3D.

use lockstride::{Source, math};
use lockstride_scenes::{Json, json, load};

use crate::support::*;

fn gap(width: f64, rise: f64) -> (Json, [f64; 3]) {
    let goal = [width + 6.0, rise, 1.0];
    (
        errand(
            vec![block([-9.0, -9.0, -3.0], [0.0, 0.0, 3.0]), block([width, -9.0, -3.0], [width + 9.0, rise, 3.0])],
            [-7.0, 0.0, -1.0],
            goal,
        ),
        goal,
    )
}

#[test]
fn a_gap_is_jumped_if_it_can_be_and_never_tried_if_not() {
    for tick_rate in [20, 60, 144] {
        let mut widest = 0.0;
        for (width, rise) in
            (1..20).map(|halves| (f64::from(halves) / 2.0 - 0.17, 0.0)).chain([(3.0, 1.0), (6.0, -3.0)])
        {
            let (mut scene, goal) = gap(width, rise);
            scene["tickRate"] = json!(tick_rate);
            let journey = Journey::in_scene(&scene);
            if journey.arrived.is_empty() && rise == 0.0 {
                journey.assert_never_tried();
            } else {
                journey.assert_arrives_at(goal);
                assert!(journey.trail.iter().all(|at| at.y > math::min(rise, 0.0) - 0.4));
                assert!(rise != 0.0 || width - widest < 0.51, "{width} m is jumped, and less is not");
                widest = if rise == 0.0 { width } else { widest };
            }
        }
        // A sprinter is in the air for 7.1 m.
        assert!((6.3..7.9).contains(&widest), "{widest} m at {tick_rate} Hz");
    }
}

#[test]
fn a_mod_that_changes_the_jump_changes_the_routes() {
    let modded = |scene: &Json, walk: Json| {
        let patch = json!({ "id": "mod", "data": { "movementModes": [walk] } });
        let [game, patch] = [scene, &patch].map(|json| Source::new("file", json.to_string()).unwrap());
        Journey::of(&mut lockstride::loader().load_sources(&game, &[patch]).unwrap(), 30.0)
    };
    let (wide, goal) = gap(12.0, 0.0);
    Journey::in_scene(&wide).assert_never_tried();
    modded(&wide, json!({ "id": "walk", "jumpSpeed": 10 })).assert_arrives_at(goal);
    modded(&wide, json!({ "id": "walk", "airJumps": 1 })).assert_arrives_at(goal);
    modded(&gap(3.0, 0.0).0, json!({ "id": "walk", "jump": false })).assert_never_tried();

    let (high, goal) = gap(0.0, 2.3);
    let mut game = load(&high);
    Journey::of(&mut game, 5.0).assert_never_tried();
    call(&mut game, "character.control.registerMode", None, json!([{ "id": "walk", "jumpHeight": 2.5 }])).unwrap();
    call(&mut game, "navigation.goTo", None, json!([goal])).unwrap();
    Journey::of(&mut game, 9.0).assert_arrives_at(goal);
}

#[test]
fn a_jump_that_a_ceiling_or_a_wall_would_spoil_is_no_link() {
    for spoiler in [block([-3.0, 1.9, -3.0], [7.0, 3.0, 3.0]), block([1.5, -9.0, -9.0], [1.6, 5.0, 9.0])] {
        let (mut scene, _) = gap(3.8, 0.0);
        scene["level"]["boxes"].as_array_mut().unwrap().push(spoiler);
        Journey::in_scene(&scene).assert_never_tried();
    }
}

#[test]
fn stepping_stones_are_crossed_at_any_angle() {
    let stones =
        [[0.0, 0.0, 0.0], [3.0, 0.5, 1.4], [5.0, 1.0, 4.0], [4.2, 0.0, 7.5], [1.0, 0.6, 9.0], [-1.5, -1.0, 12.5]];
    let boxes = stones.map(|[x, y, z]| block([x - 0.5, -9.0, z - 0.5], [x + 0.5, y, z + 0.5])).into();
    let mut game = load(&errand(boxes, stones[0], stones[5]));
    Journey::of(&mut game, 20.0).assert_arrives_at(stones[5]);
}

#[test]
fn a_drop_leads_down_only_and_no_deeper_than_allowed() {
    let (mut scene, goal) = gap(0.0, -5.0);
    let mut game = load(&scene);
    Journey::of(&mut game, 9.0).assert_arrives_at(goal);
    call(&mut game, "navigation.goTo", None, json!([[-7, 0, 0]])).unwrap();
    Journey::of(&mut game, 1.0).assert_never_tried();
    scene["kits"][1]["config"]["maxDrop"] = json!(4);
    Journey::in_scene(&scene).assert_never_tried();
}

fn tower() -> Json {
    let mut scene =
        errand(vec![floor(9.0), block([2.0, 0.0, -3.0], [8.0, 6.0, 3.0])], [-4.0, 0.0, 4.0], [6.0, 6.0, -1.0]);
    scene["kits"][1]["config"]["maxDrop"] = json!(3);
    scene["data"] = json!({ "zones": [{ "id": "rungs", "shape": "box", "center": [1.8, 3, 0], "size": [0.4, 6, 1], "tags": ["ladder"] }] });
    scene
}

#[test]
fn a_ladder_is_climbed_both_ways_by_those_that_have_the_move() {
    let mut scene = tower();
    Journey::in_scene(&scene).assert_never_tried();
    scene["kits"].as_array_mut().unwrap().push(json!({ "id": "movement.ladders" }));
    let mut game = load(&scene);
    Journey::of(&mut game, 15.0).assert_arrives_at([6.0, 6.0, -1.0]);
    call(&mut game, "navigation.goTo", None, json!([[-4, 0, 4]])).unwrap();
    let down = Journey::of(&mut game, 15.0);
    down.assert_arrives_at([-4.0, 0.0, 4.0]);
    assert!(down.trail.windows(2).all(|ends| ends[0].y - ends[1].y < 0.07), "it fell");

    game.register("zones", &lockstride::Value::of(&json!({ "id": "rungs", "enabled": false }))).unwrap();
    call(&mut game, "navigation.goTo", None, json!([[6, 6, -1]])).unwrap();
    Journey::of(&mut game, 1.0).assert_never_tried();
}

#[test]
fn a_walker_obeys_a_hook_that_no_stand_in_asked() {
    let mut scene = tower();
    scene["kits"].as_array_mut().unwrap().push(json!({ "id": "movement.ladders" }));
    scene["hooks"] =
        json!([{ "id": "no_ladders", "hook": "character.mode", "match": { "to": "ladder" }, "cancel": true }]);
    let journey = Journey::in_scene(&scene);
    assert!(journey.counts() == [0, 1] && journey.trail.iter().all(|at| at.y < 0.1), "{:?}", journey.counts());
}

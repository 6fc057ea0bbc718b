//! What counts as ground follows the body.

use lockstride_scenes::{Json, json, libm, load};

use crate::support::*;

const GOAL: [f64; 3] = [8.0, 0.0, 0.0];

fn on_foot(mut scene: Json) -> Json {
    scene["kits"][1]["config"]["links"] = json!(false);
    scene
}

/// A wall across the floor, with a door that is off the lattice.
fn door(width: f64, height: f64) -> Json {
    let z = 3.04;
    let walls = [block([4.0, 0.0, -10.0], [4.2, 6.0, z]), block([4.0, 0.0, z + width], [4.2, 6.0, 10.0])];
    let lintel = block([4.0, height, z], [4.2, 6.0, z + width]);
    errand([floor(10.0), lintel].into_iter().chain(walls).collect(), [0.0; 3], GOAL)
}

#[test]
fn a_door_is_taken_by_those_that_fit() {
    let through = |width, height, size: Json| {
        let mut scene = door(width, height);
        size.as_object().unwrap().iter().for_each(|(key, value)| scene["entities"][0][key] = value.clone());
        Journey::in_scene(&scene)
    };
    through(0.76, 1.9, json!({})).assert_arrives_at(GOAL);
    through(0.58, 1.9, json!({})).assert_never_tried();
    through(1.0, 1.7, json!({})).assert_never_tried();
    through(0.45, 1.0, json!({ "radius": 0.15, "height": 0.9 })).assert_arrives_at(GOAL);
    through(1.1, 4.0, json!({ "radius": 0.6, "height": 3.0 })).assert_never_tried();
    through(1.6, 4.0, json!({ "radius": 0.6, "height": 3.0 })).assert_arrives_at(GOAL);
}

#[test]
fn a_step_is_ground_up_to_the_step_height() {
    let up = |height: f64, step_height: f64| {
        let mut scene =
            errand(vec![floor(10.0), block([4.03, 0.0, -10.0], [10.0, height, 10.0])], [0.0; 3], [8.0, height, 0.0]);
        scene["kits"][0]["config"]["stepHeight"] = json!(step_height);
        Journey::in_scene(&on_foot(scene))
    };
    up(0.34, 0.35).assert_arrives_at([8.0, 0.34, 0.0]);
    up(0.38, 0.35).assert_never_tried();
    up(0.58, 0.6).assert_arrives_at([8.0, 0.58, 0.0]);
    up(0.2, 0.15).assert_never_tried();
}

#[test]
fn a_slope_is_ground_up_to_the_limit() {
    let up = |degrees: f64, max_slope: f64| {
        let top = 4.0 * libm::tan(degrees.to_radians());
        let mut scene = errand(vec![], [2.0, 0.0, 2.0], [10.0, top, 2.0]);
        let row = [0.0, 0.0, top, top];
        scene["level"] = json!({ "heightFields": [{ "spacing": [4, 4], "heights": [row, row] }] });
        scene["kits"][0]["config"]["maxSlope"] = json!(max_slope);
        (Journey::in_scene(&on_foot(scene)), [10.0, top, 2.0])
    };
    for (degrees, max_slope) in [(44.0, 45.0), (58.0, 60.0), (15.0, 20.0)] {
        let (journey, goal) = up(degrees, max_slope);
        journey.assert_arrives_at(goal);
        up(max_slope + 3.0, max_slope).0.assert_never_tried();
    }
}

#[test]
fn narrow_stairs_are_climbed_at_any_angle_and_pitch() {
    for (turn, rise, tread) in
        [(0.0, 0.18, 0.28), (0.8, 0.2, 0.25), (2.0, 0.3, 0.3), (4.3, 0.25, 0.2), (5.5, 0.33, 0.6)]
    {
        let (sin, cos) = libm::sincos(turn);
        let turned = |x: f64, y: f64| [x * cos, y, -x * sin];
        let stair = |index: u32| {
            let [x, _, z] = turned(2.0 + tread * f64::from(index) + 1.0, 0.0);
            json!({ "min": [x - 1.0, 0, z - 0.5], "max": [x + 1.0, rise * f64::from(index + 1), z + 0.5], "rotation": [0, turn, 0] })
        };
        let goal = turned(3.0 + 9.0 * tread, 10.0 * rise);
        let boxes = (0..10).map(stair).chain([floor(12.0)]).collect();
        Journey::in_scene(&on_foot(errand(boxes, [0.0; 3], goal))).assert_arrives_at(goal);
    }
}

#[test]
fn a_spiral_of_floors_over_floors_is_walked_up_and_down() {
    // A ramp along each side of a square, three times round.
    let corners = [[-4.0, -4.0], [4.0, -4.0], [4.0, 4.0], [-4.0, 4.0]];
    let point =
        |index: usize, scale: f64| [corners[index % 4][0] * scale, 0.7 * index as f64, corners[index % 4][1] * scale];
    let ramp = |index| {
        [
            [point(index, 0.6), point(index, 1.0), point(index + 1, 1.0)],
            [point(index, 0.6), point(index + 1, 1.0), point(index + 1, 0.6)],
        ]
    };
    let [bottom, top] = [1, 11].map(|index| point(index, 0.8));
    for [start, goal] in [[bottom, top], [top, bottom]] {
        let mut scene = on_foot(errand(vec![], [start[0], start[1] + 0.1, start[2]], goal));
        scene["level"] = json!({ "triangles": (0..12).flat_map(ramp).collect::<Vec<_>>() });
        let journey = Journey::in_scene(&scene);
        journey.assert_arrives_at(goal);
        assert!(journey.length() > 45.0, "it took a short cut of {} m", journey.length());
    }
}

#[test]
fn a_catwalk_is_kept_to_at_any_speed_and_on_ice() {
    for (speed, friction) in [(4.0, 1.0), (12.0, 1.0), (4.0, 0.1)] {
        let legs = [[0.0, 0.0, 6.6, 0.6], [6.0, 0.0, 6.6, 6.6], [0.0, 6.0, 6.6, 6.6], [0.0, 6.0, 0.6, 12.0]];
        let boxes = legs.map(|[x0, z0, x1, z1]| block([x0, -0.2, z0], [x1, 0.0, z1])).into();
        let mut scene = on_foot(errand(boxes, [0.3, 0.0, 0.3], [0.3, 0.0, 11.0]));
        scene["kits"][0]["config"]["modes"] = json!({ "walk": { "speed": speed } });
        scene["data"] = json!({ "materials": [{ "id": "default", "friction": friction }] });
        Journey::in_scene(&scene).assert_arrives_at([0.3, 0.0, 11.0]);
    }
}

#[test]
fn a_layer_stops_only_those_that_heed_it() {
    let fence = json!({ "min": [4, 0, -10], "max": [4.1, 5, 10], "layer": "fence" });
    let mut game = load(&errand(vec![floor(10.0), fence], [0.0; 3], GOAL));
    Journey::of(&mut game, 5.0).assert_never_tried();
    call(&mut game, "character.control.setIgnores", None, json!([["fence"]])).unwrap();
    call(&mut game, "navigation.goTo", None, json!([GOAL])).unwrap();
    Journey::of(&mut game, 5.0).assert_arrives_at(GOAL);
}

#[test]
fn a_level_far_from_zero_is_like_a_near_one() {
    let far = 3e6;
    let boxes = vec![
        block([far - 9.0, -1.0, -far - 9.0], [far + 9.0, 0.0, 9.0 - far]),
        block([far + 2.0, 0.0, -far - 4.0], [far + 3.0, 3.0, 4.0 - far]),
    ];
    Journey::in_scene(&errand(boxes, [far, 0.0, -far], [far + 6.0, 0.0, -far])).assert_arrives_at([
        far + 6.0,
        0.0,
        -far,
    ]);
}

#[test]
fn a_level_too_large_to_map_is_refused_unless_it_has_bounds() {
    let mut scene = errand(vec![floor(5000.0)], [0.0; 3], GOAL);
    let error = lockstride::loader().load_str(&scene.to_string()).unwrap_err().to_string();
    assert!(["kits[1]", "too large to map", "65536", "`bounds`"].iter().all(|word| error.contains(word)), "{error}");
    scene["kits"][1]["config"]["bounds"] = json!([[-20, 0, -20], [20, 0, 20]]);
    let mut game = load(&scene);
    Journey::of(&mut game, 5.0).assert_arrives_at(GOAL);
    assert!(call(&mut game, "navigation.path", None, json!([[0, 0, 0], [100, 0, 0]])).unwrap().is_null());
}

#[test]
fn stairs_are_entered_from_the_side_wherever_the_lattice_lies() {
    for offset in (0..10).map(|tenths| 0.015 * f64::from(tenths)) {
        let stair = |index: u32| {
            block([-5.0, 0.0, 3.0 + offset], [5.0 + offset - 0.5 * f64::from(index), 0.2 * f64::from(index + 1), 5.0])
        };
        let scene = errand((0..10).map(stair).chain([floor(8.0)]).collect(), [4.0, 0.0, -2.0], [-3.0, 2.0, 4.0]);
        Journey::of(&mut load(&on_foot(scene)), 7.0).assert_arrives_at([-3.0, 2.0, 4.0]);
    }
}

#[test]
fn a_walker_stops_at_its_goal_on_a_fast_road_and_with_no_drag() {
    for (speed, drag) in [(3.0, 12.0), (1.0, 1.0), (1.0, 0.0)] {
        let road = vec![block([-1.0, -1.0, -1.0], [20.0, 0.0, 1.0]), block([18.0, -1.0, -1.0], [20.0, 0.0, 12.0])];
        let mut scene = errand(road, [0.0; 3], [19.0, 0.0, 11.0]);
        scene["kits"][0]["config"]["modes"] = json!({ "walk": { "drag": drag } });
        scene["data"] = json!({ "materials": [{ "id": "default", "speed": speed }] });
        Journey::in_scene(&scene).assert_arrives_at([19.0, 0.0, 11.0]);
    }
}

#[test]
fn a_walker_keeps_off_a_fast_belt_and_gets_round_a_platform_that_no_graph_has() {
    let belt = json!({ "min": [2, -0.1, -2], "max": [6, 0.001, 2], "material": "belt" });
    let mut scene = errand(vec![floor(10.0), belt], [0.0; 3], GOAL);
    scene["data"] = json!({ "materials": [{ "id": "belt", "conveyor": [-5, 0, 0] }] });
    Journey::in_scene(&scene).assert_arrives_at(GOAL);
    let van = json!({ "kind": "platform", "size": [3, 3, 3], "position": [4, 1.5, 0], "velocity": [0, 0, 0.001] });
    Journey::in_scene(&with(errand(vec![floor(10.0)], [0.0; 3], GOAL), van)).assert_arrives_at(GOAL);
}

#[test]
fn a_game_that_needs_too_many_graphs_is_refused() {
    let walker = |index| json!({ "kind": "character", "position": [0, 0, 0], "ignores": [format!("door{index}")], "goal": GOAL });
    let mut scene = errand(vec![floor(0.5)], [0.0; 3], GOAL);
    scene["entities"] = (0..257).map(walker).collect();
    let error = lockstride::loader().load_str(&scene.to_string()).unwrap_err().to_string();
    assert!(error.contains("kits[1]") && error.contains("more than 256 graphs"), "{error}");
    scene["entities"][256]["goal"] = Json::Null;
    assert_eq!(load(&scene)["character"].len(), 257);
}

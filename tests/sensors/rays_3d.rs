//! The rays of characters. Four go along +x, -z, -x and +z.

use std::f64::consts::{FRAC_PI_2, TAU};

use lockstride::modes::character::{FRAME, HEIGHT, KIND, POSITION, YAW};
use lockstride::sensors::RAYS;
use lockstride::{Column, math};
use lockstride_scenes::character::{bots, staged};
use lockstride_scenes::stage::{Stage, planet_zone};
use lockstride_scenes::vector::{UP, Vector};
use lockstride_scenes::{json, load, run};

use crate::support::*;

#[test]
fn they_are_right_before_the_first_step_and_tell_each_thing_from_the_others() {
    let scene = |bodies: bool| {
        let scene = corner(four(10.0, json!({ "bodies": bodies })));
        let scene = with(scene, json!({ "kind": "piece", "size": [1, 4, 1], "position": [0, 2, -2] }));
        let scene = with(scene, json!({ "kind": "platform", "size": [1, 4, 1], "position": [-5, 2, 0] }));
        with(scene, json!({ "kind": "character", "position": [0, 0, 3], "radius": 0.5 }))
    };
    for ticks in [0, 3] {
        assert_rays(&played(&scene(false), ticks), &[2.0, 1.5, 4.5, 10.0], "##M.");
        assert_rays(&played(&scene(true), ticks), &[2.0, 1.5, 4.5, 2.5], "##MB");
    }
}

#[test]
fn each_tilt_is_a_ring() {
    let game = load(&corner(json!({ "rays": { "count": 2, "hits": true, "tilt": [0, -30, 60] } })));
    assert_rays(&game, &[2.0, 10.0, 1.8, 1.8, 10.0, 10.0], "#.##..");
}

#[test]
fn following_the_facing_puts_the_first_ray_ahead_and_turns_left() {
    let mut game = load(&corner(four(10.0, json!({ "followFacing": true }))));
    assert_rays(&game, &[4.0, 10.0, 10.0, 2.0], "#..#");
    game.set(game.find("player").unwrap(), YAW, -FRAC_PI_2 as f32).unwrap();
    refresh(&mut game);
    assert_rays(&game, &[2.0, 4.0, 10.0, 10.0], "##..");
}

#[test]
fn the_centre_follows_size_and_crouch() {
    let mut scene = corner(json!({ "rays": { "count": 1, "hits": true, "tilt": -90 } }));
    scene["entities"][0]["height"] = json!(3);
    let mut game = load(&scene);
    assert_rays(&game, &[1.5], "#");
    game.set_action(game.find("player").unwrap(), "crouch", 1.0).unwrap();
    run(&mut game, 60);
    let height = f64::from(game[KIND][HEIGHT][0]);
    assert!(height < 2.5, "{height}");
    assert_rays(&game, &[height / 2.0 + game[KIND][POSITION][0][1]], "#");
}

#[test]
fn they_pass_through_what_the_character_ignores() {
    let mut scene = corner(four(10.0, json!({})));
    scene["level"]["boxes"][1]["layer"] = json!("glass");
    assert_rays(&load(&scene), &[2.0, 4.0, 10.0, 10.0], "##..");
    scene["entities"][0]["ignores"] = json!(["glass"]);
    assert_rays(&load(&scene), &[10.0, 4.0, 10.0, 10.0], ".#..");
}

#[test]
fn zones_that_are_goals_and_hazards_are_met_from_outside_unless_a_wall_hides_them() {
    let game = |through| {
        let mut scene = corner(four(10.0, json!({ "through": through })));
        let ball =
            |id, center| json!({ "id": id, "shape": "sphere", "center": center, "radius": 1, "tags": ["hazard"] });
        let goal = json!({ "id": "goal", "shape": "box", "center": [-6, 1, 0], "size": [2, 2, 2] });
        scene["data"]["zones"] = json!([
            goal,
            ball("ahead", [0.0, 0.9, 3.0]),
            ball("around", [0.0, 0.9, 0.0]),
            ball("hidden", [5.0, 0.9, 0.0])
        ]);
        load(&scene)
    };
    assert_rays(&game(json!([])), &[2.0, 4.0, 5.0, 2.0], "##X^");
    assert_rays(&game(json!(["hazard"])), &[2.0, 4.0, 5.0, 10.0], "##X.");
}

/// Möller and Trumbore's test, of a triangle that is grown by a part of its size.
fn distance_to(triangle: [[f64; 3]; 3], origin: Vector, way: Vector, growth: f64) -> Option<f64> {
    let [a, b, c] = triangle.map(Vector::from);
    let across = way.cross(c - a);
    let lifted = (origin - a).cross(b - a);
    let [u, v, distance] =
        [(origin - a).dot(across), way.dot(lifted), (c - a).dot(lifted)].map(|it| it / (b - a).dot(across));
    (u >= -growth && v >= -growth && u + v <= 1.0 + growth && distance >= 0.0).then_some(distance)
}

#[test]
fn on_a_planet_they_turn_with_each_frame_and_agree_with_a_look_at_every_triangle() {
    const TILTS: [f64; 2] = [-25.0, 0.0];
    let stage = Stage::rocky_planet();
    let kits = json!([{ "id": "character.third_person" }]);
    let scene = json!({ "kits": kits, "data": { "zones": [planet_zone()] }, "entities": [bots(30)] });
    let mut game =
        staged(&stage, &sensing(scene, json!({ "rays": { "count": 5, "tilt": TILTS, "followFacing": true } })));
    run(&mut game, 40);
    let table = &game[KIND];
    let mut hits = 0;
    for (row, distances) in table[Column::<[f32; 10]>::new(RAYS)].iter().enumerate() {
        let frame = table[FRAME][row];
        let centre = Vector::from(table[POSITION][row]) + UP.rotated(frame) * (f64::from(table[HEIGHT][row]) / 2.0);
        for (ray, distance) in distances.iter().map(|it| f64::from(*it)).enumerate() {
            let turn = f64::from(table[YAW][row]) + TAU * ray as f64 / 5.0;
            let way = Vector::from([0.0, 0.0, -1.0]).turned([TILTS[ray / 5].to_radians(), turn, 0.0]).rotated(frame);
            let [least, most] = [1e-3, -1e-3].map(|growth| {
                let met = stage.mesh.triangles().iter().filter_map(|it| distance_to(*it, centre, way, growth));
                met.fold(10.0, math::min)
            });
            assert!((least - 1e-3..most + 1e-3).contains(&distance), "row {row}, ray {ray}: {distance}, not {least}");
            hits += usize::from(distance < 10.0);
        }
    }
    assert!((150..300).contains(&hits), "{hits}");
}

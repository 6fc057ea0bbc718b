//! The rays of platformer bodies. Four go right, down, left and up.

use std::f64::consts::{SQRT_2, TAU};

use lockstride::Column;
use lockstride::levels::Tile;
use lockstride::physics::TileGrid;
use lockstride::physics::platformer::{KIND, POSITION};
use lockstride::sensors::RAYS;
use lockstride_scenes::platformer::bots;
use lockstride_scenes::{json, libm, load, run};

use crate::support::*;

const CROSS: [&str; 7] = ["...#...", "...-...", ".......", "#X...^#", ".......", "...H...", "...#..."];

#[test]
fn rays_stop_at_all_that_matters_to_a_body() {
    assert_rays(&load(&side(&CROSS, [3.5, 3.5], four(9.0, json!({})))), &[1.5; 4], "^HX-");
}

#[test]
fn they_can_pass_through_what_a_body_can() {
    let through = |list| load(&side(&CROSS, [3.5, 3.5], four(9.0, json!({ "through": list }))));
    assert_rays(&through(json!(["hazard", "ladder"])), &[2.5, 2.5, 1.5, 1.5], "##X-");
    assert_rays(&through(json!(["goal", "oneWay"])), &[1.5, 1.5, 2.5, 2.5], "^H##");
}

#[test]
fn a_body_on_a_ladder_sees_past_it_to_the_next() {
    let game = load(&side(&[".H..", ".H.H", ".H..", "####"], [1.5, 1.5], four(9.0, json!({}))));
    assert_rays(&game, &[1.5, 1.5, 1.5, 9.0], "H##.");
}

#[test]
fn a_centre_in_a_solid_reads_zero() {
    assert_rays(&load(&side(&["###"], [1.5, 0.5], four(9.0, json!({})))), &[0.0; 4], "####");
    assert_rays(&load(&side(&["./."], [1.8, 0.8], four(9.0, json!({})))), &[0.0; 4], "////");
}

#[test]
fn no_ray_slips_between_tiles_that_share_a_corner() {
    let scene = side(&[".#.", "#.#", ".#."], [1.5, 1.5], json!({ "rays": { "hits": true } }));
    assert_rays(&load(&scene), [[0.5, SQRT_2 / 2.0]; 4].as_flattened(), "########");
}

#[test]
fn following_the_facing_mirrors_the_ring() {
    for (follows, distances, hits) in [(true, [0.5, 0.45, 2.5, 9.0], "^#X."), (false, [2.5, 0.45, 0.5, 9.0], "X#^.")] {
        let mut game = load(&side(&["^...X", "#####"], [1.5, 0.55], four(9.0, json!({ "followFacing": follows }))));
        game.set_numbers(game.find("player").unwrap(), "platformer.facing@1", &[-1.0]).unwrap();
        game.step();
        assert_rays(&game, &distances, hits);
    }
}

#[test]
fn a_crouch_lowers_the_centre() {
    let mut scene = side(&["###", "...", "###"], [1.5, 1.55], four(9.0, json!({})));
    scene["kits"][0]["config"] = json!({ "crouchHeight": 0.5 });
    let mut game = played(&scene, 2);
    game.set_action(game.find("player").unwrap(), "move_down", 1.0).unwrap();
    run(&mut game, 2);
    assert_rays(&game, &[1.5, 0.25, 1.5, 0.75], "####");
}

#[test]
fn zones_that_are_goals_and_hazards_are_met() {
    let mut scene = side(&["........."; 9], [4.5, 4.5], four(4.0, json!({})));
    scene["data"]["zones"] = json!([
        { "id": "goal", "shape": "box", "center": [7, 4.5], "size": [1, 1] },
        { "id": "fire", "shape": "sphere", "center": [4.5, 7], "radius": 1, "tags": ["hazard"] },
        { "id": "shop", "shape": "sphere", "center": [2, 4.5], "radius": 1 },
    ]);
    assert_rays(&load(&scene), &[2.0, 1.5, 4.0, 4.0], "X^..");
}

#[test]
fn among_freehand_shapes_they_agree_with_the_grids_own_ray_cast() {
    const CLASSES: [Tile; 4] = [Tile::Solid, Tile::OneWay, Tile::Hazard, Tile::Goal];
    let level = json!({
        "file": concat!(env!("CARGO_MANIFEST_DIR"), "/tests/portable/scenes/shapes.tmx"), "solid": ["Shapes"],
        "oneWay": [{ "class": "Plank" }], "hazard": [{ "class": "Fire" }], "goal": [{ "class": "Flag" }],
    });
    let scene = json!({ "kits": [{ "id": "physics.platformer" }], "level": level, "entities": [bots(400)] });
    let game = load(&sensing(scene, json!({ "rays": { "count": 15, "range": 12 } })));
    let grid = game.resource::<TileGrid>();
    let mut hits = 0;
    for ([x, y], distances) in game[KIND][POSITION].iter().zip(&game[KIND][Column::<[f32; 15]>::new(RAYS)]) {
        for (ray, distance) in distances.iter().enumerate() {
            let (sin, cos) = libm::sincos(TAU * ray as f64 / 15.0);
            let t = grid.raycast([x + 0.35, y + 0.45], [12.0 * cos, 12.0 * sin], &CLASSES).map_or(1.0, |hit| hit.t);
            // The grid's ray does not pass out of what it starts in.
            assert!(t == 0.0 || (f64::from(*distance) - 12.0 * t).abs() < 1e-5, "ray {ray} from {x}, {y}");
            hits += usize::from(0.0 < t && t < 1.0);
        }
    }
    assert!(hits > 3000, "{hits}");
}

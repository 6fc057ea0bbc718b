//! Edits, restores and saves in levels with shapes.

use lockstride::levels::Tile::Solid;
use lockstride::{Game, Save, Simd};
use lockstride_scenes::platformer::bots;
use lockstride_scenes::{Json, json, run};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{FLOOR, Scene, assert_near, call, seeded};

/// The y at which a ray down from (x, 0) meets the ground.
fn ground_at(game: &mut Game, x: f64) -> f64 {
    call(game, "physics.tiles.raycast", json!([[x, 0], [0, 20]]))["position"][1].as_f64().unwrap()
}

#[test]
fn an_edit_replaces_the_shapes_in_its_cell_and_a_restore_brings_them_back() {
    let mut game = Scene::new(&["../"], [0.0, FLOOR]).block(Solid, [4.5, 9.5], [8.5, FLOOR]).load(Simd::Auto);
    let before = game.snapshot();
    call(&mut game, "physics.tiles.set", json!([[2, 9], "solid"]));
    call(&mut game, "physics.tiles.set", json!([[6, 9], "empty"]));
    assert_near([2.25, 5.5, 6.5].map(|x| ground_at(&mut game, x)), [9.0, 9.5, FLOOR]);
    game.restore(&before).unwrap();
    assert_near([2.25, 5.5, 6.5].map(|x| ground_at(&mut game, x)), [9.75, 9.5, 9.5]);
}

#[test]
fn a_slope_that_is_set_in_a_level_of_whole_tiles_is_in_the_save() {
    let scene = Scene::new(&[], [0.0, FLOOR]);
    let mut game = scene.load(Simd::Auto);
    let mut later = scene.load(Simd::Auto);
    call(&mut game, "physics.tiles.set", json!([[2, 9], "\\"]));
    later.load_save(&Save::read("slot", &game.save().to_bytes()).unwrap()).unwrap();
    assert_eq!(later.hash(), game.hash());
    assert_near([ground_at(&mut later, 2.25)], [9.25]);
}

#[test]
fn putting_back_what_the_level_had_leaves_no_trace_in_the_hash() {
    let mut game = Scene::new(&["../"], [0.0, FLOOR]).load(Simd::Auto);
    let before = game.hash();
    call(&mut game, "physics.tiles.set", json!([[2, 9], "empty"]));
    assert_ne!(game.hash(), before);
    call(&mut game, "physics.tiles.set", json!([[2, 9], "/"]));
    assert_eq!(game.hash(), before);
}

#[test]
fn the_shapes_are_in_the_fingerprint() {
    let [one, other] =
        [9.5, 9.6].map(|top| Scene::new(&[], [0.0; 2]).block(Solid, [4.0, top], [5.0, FLOOR]).load(Simd::Auto));
    assert_ne!(one.fingerprint(), other.fingerprint());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_edited_level_plays_as_one_that_was_drawn_so(edits in vec((0..12_usize, 0..11_usize, select(&[0, 0, 1, 2, 3, 4, 5, 5, 6, 6][..])), 1..60)) {
        const BRUSHES: [(&str, &str); 7] = [(".", "empty"), ("#", "solid"), ("-", "oneWay"), ("H", "ladder"), ("^", "hazard"), ("/", "/"), ("\\", "\\")];
        let mut scene = Scene::new(&[], [0.0; 2]);
        scene.rows = [vec![".".repeat(12); 10], vec!["#".repeat(12)]].concat();
        let mut edited = scene.load(Simd::Auto);
        for (x, y, brush) in edits {
            scene.rows[y].replace_range(x..=x, BRUSHES[brush].0);
            call(&mut edited, "physics.tiles.set", json!([[x, y], BRUSHES[brush].1]));
        }
        let [edited, drawn] = [edited, scene.load(Simd::Auto)].map(|mut game| {
            game.reserve("platformer", 64).unwrap();
            game.spawn(&lockstride::Value::of(&bots(63))).unwrap();
            run(&mut game, 120);
            Json::from_iter(game["platformer"][lockstride::physics::platformer::POSITION].as_flattened().iter().copied())
        });
        prop_assert_eq!(edited, drawn);
    }
}

//! A body that a patch leaves inside the level is pushed out.

use lockstride::modes::character;
use lockstride::physics::platformer::{EMBEDDED, FLAGS, GROUNDED, POSITION};
use lockstride::{Game, Save};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

fn side(rows: &[String], position: [f64; 2]) -> Game {
    let entities = json!([{ "name": "player", "kind": "platformer", "position": position }]);
    load(&json!({ "kits": [{ "id": "physics.platformer" }], "level": { "rows": rows }, "entities": entities }))
}

/// A level with a floor, in which some cells are rock.
fn rows([width, height]: [usize; 2], is_rock: impl Fn(usize, usize) -> bool) -> Vec<String> {
    let row = |y| (0..width).map(|x| if y == height - 1 || is_rock(x, y) { '#' } else { '.' }).collect();
    (0..height).map(row).collect()
}

fn resting(mut game: Game) -> Save {
    run(&mut game, 30);
    stored(&game)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_2d_body_ends_up_standing_whatever_is_built_on_it_or_cut_away(
        x in 0.0..99.0, size in [3..100usize, 3..100usize], left in 0..100usize, top in 0..60usize,
    ) {
        let save = resting(side(&rows([100, 60], |_, _| false), [x, 58.0]));
        let size = [size[0], size[1].max(60)];
        let mut game = loaded(side(&rows(size, |x, y| x >= left && y >= top), [0.0, -2.0]), &save);
        for _ in 0..300 {
            game.step();
            prop_assert_eq!(game["platformer"][FLAGS][0] & EMBEDDED, 0);
        }
        prop_assert_ne!(game["platformer"][FLAGS][0] & GROUNDED, 0);
    }
}

#[test]
fn a_2d_body_takes_the_nearest_way_out_but_never_the_one_under_the_level() {
    let save = resting(side(&rows([40, 20], |_, _| false), [20.0, 18.0]));
    let place = |is_rock: fn(usize, usize) -> bool| {
        loaded(side(&rows([40, 20], is_rock), [0.0, 0.0]), &save)["platformer"][POSITION][0]
    };
    let [x, y] = place(|_, y| y >= 10);
    assert!(x == 20.0 && (9.0..10.0).contains(&y), "{x} {y}");
    let [x, y] = place(|x, y| x < 25 && y >= 10);
    assert!(x == 25.0 && (18.0..19.0).contains(&y), "{x} {y}");
}

#[test]
fn a_2d_body_goes_to_safe_ground_also_from_under_a_level_that_was_cropped() {
    let save = resting(side(&rows([12, 6], |_, _| false), [4.0, 4.0]));
    let place = |rows: &[&str]| {
        let mut game = loaded(side(&Vec::from_iter(rows.iter().map(ToString::to_string)), [0.0, 0.0]), &save);
        run(&mut game, 60);
        game["platformer"][POSITION][0].map(f64::floor)
    };
    assert_eq!(place(&["............", "", "############"]), [4.0, 1.0]);
    let wall = "....###.....";
    assert_eq!(place(&[wall, wall, wall, wall, wall, "....########"]), [7.0, 4.0]);
    assert_eq!(place(&[wall, wall, wall, wall, "^^^^###.....", "############"]), [7.0, 4.0]);
}

#[test]
fn a_body_that_was_embedded_before_the_patch_stays() {
    let rock = rows([20, 20], |_, y| y > 2);
    let save = resting(side(&rock, [10.0, 10.0]));
    assert_eq!(loaded(side(&rock, [0.0, 0.0]), &save)["platformer"][POSITION], [[10.0, 10.0]]);
}

/// Where the player of the yard comes to rest in a patched one.
fn feet_after(patch: impl FnOnce(&mut Json)) -> [f64; 3] {
    let mut scene = yard();
    patch(&mut scene);
    let mut game = loaded(load(&scene), &resting(load(&yard())));
    run(&mut game, 120);
    assert_eq!((game["character"][character::GROUNDED][0], game["character"][character::EMBEDDED][0]), (1, 0));
    game["character"][character::POSITION][0].map(|part| (part * 10.0).round() / 10.0)
}

/// The sheets of a box, facing outward.
fn sheets([x0, y0, z0]: [f64; 3], [x1, y1, z1]: [f64; 3]) -> Json {
    let corner = |index: usize| [[x0, x1][index & 1], [y0, y1][index >> 1 & 1], [z0, z1][index >> 2]];
    let quads = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    json!(Vec::from_iter(quads.iter().flat_map(|[a, b, c, d]| [[*a, *b, *c].map(corner), [*a, *c, *d].map(corner)])))
}

#[test]
fn a_character_leaves_a_solid_of_any_size_by_the_nearest_way_that_has_ground() {
    let with_box = |min: [f64; 3], max: [f64; 3]| {
        feet_after(|scene| scene["level"]["boxes"].as_array_mut().unwrap().push(json!({ "min": min, "max": max })))
    };
    let [x, y, z] = with_box([-9.0, 0.0, -9.0], [5.0, 30.0, 9.0]);
    assert!((5.2..5.6).contains(&x) && [y, z] == [0.0; 2], "{x} {y} {z}");
    assert_eq!(with_box([-51.0, 0.0, -51.0], [51.0, 80.0, 51.0]), [0.0, 80.0, 0.0]);
    assert!((-0.6..0.0).contains(&with_box([0.1, 0.0, -9.0], [9.0, 9.0, 9.0])[0]));

    let vault = json!({ "name": "vault", "kind": "piece", "size": [40, 12, 40] });
    assert_eq!(feet_after(|scene| scene["entities"].as_array_mut().unwrap().push(vault)), [0.0, 6.0, 0.0]);
}

#[test]
fn a_character_comes_up_through_ground_that_was_raised_over_it() {
    let slab = json!({ "boxes": [{ "min": [-50, 4, -50], "max": [50, 5, 50] }] });
    let sheet = json!({ "triangles": [[[-90, 5, -90], [0, 5, 90], [90, 5, -90]]] });
    for level in [slab, sheet] {
        let mut jumper = load(&yard());
        call(&mut jumper, "character.control.teleport", json!([[0, 1, 0]]));
        let mut game = loaded(load(&with(yard(), "level", level.clone())), &stored(&jumper));
        run(&mut game, 60);
        assert_eq!(game["character"][character::POSITION][0][1].round(), 5.0);
        assert_eq!(feet_after(|scene| scene["level"] = level), [0.0, 5.0, 0.0]);
    }
}

#[test]
fn a_character_leaves_a_new_rock_of_sheets_but_not_a_new_shed() {
    let rock = sheets([-9.0, -0.5, -9.0], [3.0, 9.0, 9.0]);
    let [x, y, _] = feet_after(|scene| scene["level"]["triangles"] = rock.clone());
    assert!((3.2..3.6).contains(&x) && y == 0.0, "{x} {y}");
    assert_eq!(feet_after(|scene| scene["level"]["triangles"] = json!(rock.as_array().unwrap()[2..])), [0.0; 3]);
}

#[test]
fn a_character_that_was_behind_a_surface_already_stays_there() {
    let mut hut = yard();
    hut["level"]["triangles"] = sheets([-4.0, -0.5, -4.0], [4.0, 4.0, 4.0]);
    let under_a_sheet =
        with(yard(), "level", json!({ "triangles": [[[-90, 5, -90], [0, 5, 90], [90, 5, -90]]], "boxes": [] }));
    for mut scene in [hut, under_a_sheet] {
        let mut old = load(&scene);
        run(&mut old, 10);
        scene["level"]["boxes"].as_array_mut().unwrap().push(json!({ "min": [40, 0, 40], "max": [41, 1, 41] }));
        let new = loaded(load(&scene), &stored(&old));
        assert_eq!(new["character"][character::POSITION], old["character"][character::POSITION]);
    }
}

#[test]
fn a_character_goes_round_rather_than_through_a_wall() {
    let [x, _, z] = feet_after(|scene| {
        let boxes = scene["level"]["boxes"].as_array_mut().unwrap();
        boxes.push(json!({ "min": [0.5, 0, -20], "max": [0.6, 9, 20] }));
        boxes.push(json!({ "min": [-1.5, 0, -3], "max": [0.5, 9, 3] }));
    });
    assert!((-2.1..-1.7).contains(&x) && z == 0.0, "{x} {z}");
}

#[test]
fn a_mode_that_the_game_has_set_stays_while_the_water_does() {
    let mut scene = with(yard(), "data", json!({ "movementModes": [{ "id": "swim", "enabled": true }] }));
    let mut old = load(&scene);
    call(&mut old, "character.control.setMode", json!(["swim"]));
    scene["level"]["boxes"][0]["min"][0] = json!(-60);
    let mut new = loaded(load(&scene), &resting(old));
    run(&mut new, 2);
    assert_eq!(mode(&mut new), "swim");
}

#[test]
fn a_character_follows_water_that_has_risen_or_gone() {
    let scene = |water: f64| {
        let mut scene = with(yard(), "data", json!({ "movementModes": [{ "id": "swim", "enabled": true }] }));
        scene["level"]["waterLevel"] = json!(water);
        load(&scene)
    };
    for (before, after, expected) in [(-5.0, 5.0, "swim"), (5.0, -5.0, "walk")] {
        let mut game = loaded(scene(after), &resting(scene(before)));
        run(&mut game, 2);
        assert_eq!(mode(&mut game), expected);
    }
}

//! The cells round a 2D body, and round any point.

use lockstride::levels::TileMap;
use lockstride::sensors::windows;
use lockstride_scenes::{json, load};

use crate::support::*;

#[test]
fn every_sort_of_cell_has_its_code_and_the_outside_is_as_a_body_meets_it() {
    let game = load(&side(&["-HX", "/.^", "###"], [1.5, 1.5], json!({ "window": [7, 5] })));
    assert_eq!(window(&game, 7), ["##...##", "##-HX##", "##/.^##", "#######", "##...##"]);
}

#[test]
fn an_even_window_has_more_cells_left_and_above() {
    let game = load(&side(&["-HX", "/.^", "###"], [1.9, 1.5], json!({ "window": [2, 2] })));
    assert_eq!(window(&game, 2), ["-H", "/."]);
}

#[test]
fn a_game_with_no_level_is_empty_everywhere() {
    let mut scene = side(&[], [-3.0, 9.0], json!({ "window": [3, 1] }));
    scene.as_object_mut().unwrap().remove("level");
    assert_eq!(window(&load(&scene), 3), ["..."]);
}

#[test]
fn a_mover_shows_in_the_cells_that_it_reaches_into_but_hides_no_hazard() {
    let scene = side(&[".....", ".H^..", "#####"], [2.5, 0.5], json!({ "window": [5, 3] }));
    let scene = with(scene, json!({ "kind": "mover", "size": [3.5, 1], "position": [0, 1] }));
    assert_eq!(window(&load(&scene), 5), [".....", ".....", "MM^M."]);
}

#[test]
fn an_edit_shows_at_once_and_a_restore_takes_it_back() {
    let mut game = load(&side(&["...", "###"], [1.5, 0.55], json!({ "window": [3, 1] })));
    let before = game.snapshot();
    call(&mut game, "physics.tiles.set", json!([[2, 0], "hazard"]));
    game.step();
    assert_eq!(window(&game, 3), ["..^"]);
    game.restore(&before).unwrap();
    game.step();
    assert_eq!(window(&game, 3), ["..."]);
}

#[test]
fn a_hazard_shows_before_the_slope_that_shares_its_cell() {
    let mut map = TileMap::from_rows(&["../", "###"], [0, 0]).unwrap();
    map.add_collision_layer("fire", TileMap::from_rows(&["..^", "..."], [0, 0]).unwrap()).unwrap();
    let mut scene = side(&[], [1.5, 0.55], json!({ "window": [3, 1] }));
    scene.as_object_mut().unwrap().remove("level");
    let game = lockstride::loader().provide(map).load_str(&scene.to_string()).unwrap();
    assert_eq!(window(&game, 3), ["..^"]);
}

#[test]
fn windows_need_only_tiles() {
    let game = load(&json!({ "kits": [{ "id": "physics.tiles" }], "level": { "rows": ["^.X"], "origin": [-9, 4] } }));
    let mut out = [9; 9];
    windows(&game, &[[-7.5, 4.5], [-1e9, 1e9], [-8.5, -1e9]], [3, 1], &mut out).unwrap();
    assert_eq!(String::from_iter(out.map(|code| GLYPHS[usize::from(code)])), "^.X####..");
}

#[test]
fn many_windows_at_once_are_each_as_it_is_alone() {
    let game = load(&side(&["-HX.", "/.^.", "##.#"], [1.5, 1.5], json!({ "rays": {} })));
    let centres = Vec::from_iter((0..900).map(|n| [f64::from(n % 30 - 13), f64::from(n / 30 - 13)]));
    for size @ [width, height] in [[1, 1], [5, 5], [8, 8], [3, 9], [9, 2]] {
        let mut all = vec![9; centres.len() * width * height];
        windows(&game, &centres, size, &mut all).unwrap();
        for (centre, found) in centres.iter().zip(all.chunks(width * height)) {
            let mut alone = vec![9; found.len()];
            windows(&game, &[*centre], size, &mut alone).unwrap();
            assert_eq!(found, alone, "{size:?} at {centre:?}");
        }
    }
}

#[test]
fn bad_arguments_are_refused_and_nothing_is_written() {
    let flat = load(&side(&["."], [0.5, 0.5], json!({ "rays": {} })));
    let deep = load(&corner(json!({ "rays": {} })));
    for (game, centre, size, expected) in [
        (&deep, 0.0, [2, 1], "does not have the kit `physics.tiles`"),
        (&flat, 0.0, [0, 1], "at least 1 x 1 cells, not 0 x 1"),
        (&flat, 0.0, [3, 1], "2 windows of 3 x 1 do not make 4 cells"),
        (&flat, 0.0, [usize::MAX; 2], "do not make 4 cells"),
        (&flat, f64::NAN, [2, 1], "centre 1 is not within"),
        (&flat, 2e9, [2, 1], "centre 1 is not within"),
    ] {
        let mut out = [9; 4];
        let error = windows(game, &[[0.0; 2], [0.0, centre]], size, &mut out).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!(out, [9; 4]);
    }
}

//! The materials of edited tiles.

use lockstride::Game;
use lockstride_scenes::{Json, json, load};

use crate::support::{call, of_cell, side, try_call, under, with_materials};

fn rink() -> Json {
    let legend = json!({ "~": { "tile": "solid", "material": "ice" }, "/": { "material": "ice" } });
    side(json!({ "rows": ["~/.#"], "legend": legend }))
}

fn set(game: &mut Game, args: Json) {
    call(game, "physics.tiles.set", args);
}

fn row(game: &mut Game) -> [Json; 4] {
    [0, 1, 2, 3].map(|x| of_cell(game, [x, 0]))
}

#[test]
fn a_plain_edit_gives_the_default_unless_it_puts_the_levels_tile_back() {
    let mut game = load(&rink());
    let hash = game.hash();
    set(&mut game, json!([[0, 0], "oneWay", [2, 1]]));
    assert_eq!(row(&mut game), ["default"; 4]);
    set(&mut game, json!([[0, 0], "solid"]));
    set(&mut game, json!([[1, 0], "/"]));
    assert_eq!(row(&mut game), ["ice", "ice", "default", "default"]);
    assert_eq!(game.hash(), hash);
}

#[test]
fn the_material_of_an_edit_is_state() {
    let mut game = load(&side(json!({ "rows": ["####"] })));
    let before = game.snapshot();
    let hash = game.hash();
    set(&mut game, json!([[0, 0], "solid", null, "mud"]));
    assert_ne!(game.hash(), hash);
    set(&mut game, json!([[2, 0], "\\", [2, 1], "wood"]));
    let after = game.snapshot();
    game.restore(&before).unwrap();
    assert_eq!(row(&mut game), ["default"; 4]);
    game.restore(&after).unwrap();
    assert_eq!(row(&mut game), ["mud", "default", "wood", "wood"]);
    assert_eq!(under(&game, [2.6, 0.25]), "wood");
}

#[test]
fn a_save_keeps_the_materials_of_edits_by_id() {
    let mut game = load(&rink());
    set(&mut game, json!([[0, 0], "solid", null, "default"]));
    set(&mut game, json!([[2, 0], "/", null, "mud"]));
    set(&mut game, json!([[3, 0], "solid", null, "wood"]));
    let mut same = load(&rink());
    same.load_save(&game.save()).unwrap();
    assert_eq!(same.hash(), game.hash());
    let mut patched = load(&with_materials(rink(), &["ice", "mud", "stone"]));
    patched.load_save(&game.save()).unwrap();
    assert_eq!(row(&mut patched), ["default", "ice", "mud", "default"]);
}

#[test]
fn an_edit_with_an_unknown_material_changes_nothing() {
    let mut game = load(&rink());
    let hash = game.hash();
    let error = try_call(&mut game, "physics.tiles.set", json!([[2, 0], "solid", null, "mad"])).unwrap_err();
    assert!(error.to_string().contains("`mud`"), "{error}");
    assert_eq!(game.hash(), hash);
}

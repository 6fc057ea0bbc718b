//! The materials of Tiled maps and LDtk projects.

use lockstride::Game;
use lockstride_scenes::{Json, json};

use crate::support::{assert_refused, behind, call, of_cell, open, side, under};

/// Tile 0 is plain, 1 is of the class `Ice`, 2 is an icy plank, and 3 has a low half of ice and a high half of rock.
fn map(layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="2" tilewidth="10" tileheight="10">
        <tileset firstgid="1" name="t" tilewidth="10" tileheight="10" tilecount="4" columns="4">
          <tile id="1" type="Ice"/><tile id="2" type="Ice"/>
          <tile id="3"><objectgroup>
            <object id="1" type="Ice" x="0" y="8" width="5" height="2"/><object id="2" x="5" y="4" width="5" height="6"/>
          </objectgroup></tile>
        </tileset>{layers}</map>"#
    )
}

fn layer(name: &str, attributes: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}" width="4" height="2" {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

fn cave(layers: &str, mut level: Json) -> Game {
    level["file"] = json!("cave.tmx");
    open(&side(level), &map(layers)).unwrap()
}

fn row(game: &mut Game, y: i32) -> [Json; 4] {
    [0, 1, 2, 3].map(|x| of_cell(game, [x, y]))
}

#[test]
fn the_narrowest_selector_with_a_material_gives_it_whichever_decides_the_class() {
    let solid = json!([{ "class": "Ice", "material": "ice" }, { "layer": "Ground", "material": "stone" }]);
    let mut game =
        cave(&layer("Ground", "", "0,0,0,0,1,2,3,4"), json!({ "solid": solid, "oneWay": [{ "tile": [2] }] }));
    assert_eq!(row(&mut game, 1), ["stone", "ice", "ice", "stone"]);
    assert_eq!(call(&mut game, "physics.tiles.get", json!([[2, 1]])), "oneWay");
    let ray = |x| call(&mut game, "physics.tiles.raycast", json!([[x, 0], [0, 2]]))["material"].take();
    assert_eq!([3.2, 3.7].map(ray), ["ice", "stone"]);
    assert_eq!([under(&game, [3.1, 1.8]), under(&game, [3.3, 1.4])], ["ice", "stone"]);
}

#[test]
fn a_layer_with_a_material_goes_over_one_without_in_either_order() {
    let layers = [layer("Ground", "", "0,0,0,0,1,1,1,0"), layer("Frost", "", "0,0,0,0,0,1,0,1")];
    for layers in [layers.concat(), layers[1].clone() + &layers[0]] {
        let mut game = cave(&layers, json!({ "solid": ["Ground", { "layer": "Frost", "material": "ice" }] }));
        assert_eq!(row(&mut game, 1), ["default", "ice", "default", "ice"]);
    }
}

#[test]
fn a_layer_off_the_grid_keeps_its_materials() {
    let level = json!({ "solid": [{ "layer": "Ground", "material": "stone" }, { "class": "Ice", "material": "ice" }] });
    for offset in [r#"offsetx="2""#, r#"offsetx="-2""#] {
        let game = cave(&layer("Ground", offset, "0,0,0,0,1,2,1,1"), level.clone());
        assert_eq!([0.5, 1.5, 2.5].map(|x| under(&game, [x, 1.0])), ["stone", "ice", "stone"], "{offset}");
    }
}

#[test]
fn empty_tiles_and_objects_are_floors_that_stop_nothing_and_coat_no_wall() {
    let pond = r#"<objectgroup name="Ponds"><object id="1" x="12" y="12" width="21" height="7"/></objectgroup>"#;
    let layers = layer("Grass", "", "1,1,1,0,1,1,0,0") + &layer("Walls", "", "0,1,0,0,0,0,0,0") + pond;
    let floors = json!([{ "layer": "Grass", "material": "mud" }, { "layer": "Ponds", "material": "ice" }]);
    let mut game = cave(&layers, json!({ "solid": ["Walls"], "empty": floors }));
    assert_eq!(row(&mut game, 0), ["mud", "default", "mud", "default"]);
    assert_eq!([0.5, 1.5, 2.5, 3.5].map(|x| behind(&game, [x, 1.5])), ["mud", "ice", "ice", "default"]);
    assert_eq!(call(&mut game, "physics.tiles.overlap", json!([[0, 0], [4, 2]])), json!([[1, 0]]));
    assert_eq!(game.warnings(), []);
}

#[test]
fn an_object_has_its_material_in_its_whole_cells_and_at_its_rim() {
    let block = r#"<objectgroup name="Blocks"><object id="1" x="0" y="5" width="25" height="15"/></objectgroup>"#;
    let mut game = cave(block, json!({ "solid": [{ "layer": "Blocks", "material": "wood" }] }));
    assert_eq!([row(&mut game, 0), row(&mut game, 1)], [["wood", "wood", "wood", "default"]; 2]);
}

#[test]
fn int_grid_values_and_the_shapes_that_they_are_given_take_materials() {
    let level = json!({
        "file": "cave.ldtk",
        "solid": ["Ground", { "class": "rock", "material": "stone" }],
        "ladder": [{ "tile": [2], "material": "wood" }],
        "shapes": [{ "class": "ramp", "top": [0, 1], "material": "ice" }],
    });
    let mut game = open(&side(level), include_str!("../portable/scenes/cave.ldtk")).unwrap();
    assert_eq!([[3, 3], [4, 3], [7, 3]].map(|cell| of_cell(&mut game, cell)), ["ice", "stone", "wood"]);
}

#[test]
fn where_a_material_lies_is_part_of_the_fingerprint() {
    let level = json!({ "solid": ["Ground", { "class": "Ice", "material": "ice" }] });
    let [first, second] =
        ["1,2", "2,1"].map(|cells| cave(&layer("Ground", "", &format!("0,0,0,0,0,0,{cells}")), level.clone()));
    assert_ne!(first.fingerprint(), second.fingerprint());
}

#[test]
fn an_unknown_material_is_named_at_its_selector() {
    let level = json!({ "file": "cave.tmx", "solid": ["Ground", { "class": "Ice", "material": "Ice" }] });
    assert_refused(&side(level), &map(&layer("Ground", "", "0,0,0,0,1,2,1,1")), &["solid[1].material", "`ice`"]);
}

//! What a collision map does not honour is said, once for each kind and layer.

use lockstride_levels::{Effect, Height, Rule, Tile};

use crate::support::*;

const NONE: [&str; 0] = [];

fn warnings(tileset: &str, layer_attributes: &str, csv: &str) -> Vec<String> {
    solid(&load(xml(&format!("{tileset}{}", layer("Ground", layer_attributes, csv)))), "Ground").1
}

#[test]
fn tile_of_another_size_warns_unless_it_is_scaled_to_the_grid() {
    let tall = r#"<tile id="7"><image source="tree.png" width="16" height="48"/></tile>"#;
    let with = |attributes| warnings(&tileset(attributes, tall), "", "1,8,0,0,0,0");
    assert_one_warning(&with(r#"tilecount="2""#), &["larger or smaller", "1 cell, at (1, 0)"]);
    assert_eq!(with(r#"tilerendersize="grid""#), NONE);
    assert_one_warning(&with(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#), &["larger or smaller"]);
}

#[test]
fn turned_tile_does_not_fit_an_oblong_grid() {
    let map = xml(&format!("{TILESET}{}", layer("Ground", "", "1,536870913,0,0,0,0")));
    let level = load(map.replace(r#"tileheight="16""#, r#"tileheight="8""#));
    assert_one_warning(&solid(&level, "Ground").1, &["larger or smaller", "1 cell, at (1, 0)"]);
}

#[test]
fn tile_offset_warns() {
    assert_one_warning(&warnings(&tileset("", r#"<tileoffset y="4"/>"#), "", "1,1,1,1,1,1"), &["offset", "6 cells"]);
}

#[test]
fn tile_of_no_tileset_warns() {
    assert_one_warning(&warnings(&tileset(r#"tilecount="2""#, ""), "", "1,2,3,0,0,0"), &["no tileset", "(2, 0)"]);
}

#[test]
fn tiles_moved_off_a_finite_map_warn() {
    assert_one_warning(&warnings(TILESET, r#"offsetx="-16""#, "1,1,0,1,0,0"), &["outside", "2 cells", "(-1, 0)"]);
}

#[test]
fn parallax_of_a_group_warns() {
    let level = load(xml(&format!(r#"{TILESET}<group parallaxx="0.5">{}</group>"#, layer("Far", "", "1,0,0,0,0,0"))));
    assert_one_warning(&solid(&level, "Far").1, &["parallax", "(0.5, 1)"]);
}

#[test]
fn naming_a_layer_that_cannot_collide_warns() {
    let level =
        load(xml(r#"<objectgroup name="Places"><object/></objectgroup><imagelayer name="Sky"/><group name="Bare"/>"#));
    for (name, what) in [("Places", "no shapes"), ("Sky", "an image layer"), ("Bare", "a group")] {
        assert_one_warning(&solid(&level, name).1, &[name, what]);
    }
}

#[test]
fn unreadable_tileset_warns_only_for_the_layers_that_use_it() {
    let layers = [layer("Ground", "", "1,0,0,0,0,0"), layer("Decor", "", "0,9,0,0,0,0")].concat();
    let map = xml(&format!(r#"<tileset firstgid="9" source="decor.tsx"/>{TILESET}{layers}"#));
    for other in [("elsewhere", ""), ("decor.tsx", "<tileset"), ("decor.tsx", "{}"), ("decor.tsx", &map)] {
        let level = try_files(&[("cave.tmx", map.as_str()), other]).unwrap();
        assert_eq!(level.warnings(), NONE);
        assert_eq!(solid(&level, "Ground").1, NONE);
        let (map, warnings) = solid(&level, "Decor");
        assert_rows(&map, [0, 0], &[".#.", "..."]);
        assert_one_warning(&warnings, &["cannot be read", "decor.tsx"]);
    }
}

#[test]
fn layer_chosen_twice_warns_once() {
    let level = load(xml(&layer("Ground", "", "1,0,0,0,0,0")));
    assert_eq!(level.to_map(&[("Ground", Tile::Solid), ("Ground", Tile::Hazard)]).unwrap().1.len(), 1);
}

#[test]
fn other_class_or_property_on_solid_tiles_is_named_once_with_its_selector() {
    let tiles = [
        tile(0, r#"type="Say &quot;hi&quot;\""#, ""),
        tile(1, r#"type="Tar""#, &flags(&[("isLethal", false), ("isSpike", false)])),
        tile(2, "", &flags(&[("isLethal", true)])),
        tile(3, r#"type="Spikes""#, &flags(&[("bleeds", true)])),
    ];
    let said = warnings(&tileset("", &tiles.concat()), "", "0,1,2, 3,4,1");
    assert_eq!(said.len(), 2, "{said:?}");
    assert_says(
        &said[0],
        &["\"Tar\"", "3 cells, the first at (1, 0)", r#"{"layer": "Ground", "class": "Say \"hi\"\\"}"#],
    );
    assert_says(&said[1], &["the property \"isLethal\" is", r#"{"layer": "Ground", "property": {"isLethal": true}}"#]);
}

#[test]
fn what_a_selector_or_a_given_shape_settles_does_not_warn() {
    let level = ground(&tile(0, r#"type="Tar""#, &flags(&[("sticky", true)])), "1,2,0,0,0,0");
    for effect in [Effect::Tile(Tile::Solid), Effect::Top([Height::Tiles(0.5), Height::Tiles(1.0)])] {
        let rules = [named("Ground", Tile::Solid), Rule::new(class("Tar"), effect)];
        assert_eq!(level.to_map_with(&rules).unwrap().1, NONE);
    }
    assert_eq!(level.to_map(&[("Ground", Tile::Hazard)]).unwrap().1, NONE);
}

#[test]
fn tile_that_lacks_what_others_have_is_solid_and_warns() {
    for (has, selector) in [
        (shapes(r#"<object width="16" height="16"/>"#), r#"{"layer": "Ground", "shaped": false}"#),
        (flags(&[("collides", true)]), r#"{"layer": "Ground", "property": {"collides": null}}"#),
    ] {
        let (map, said) = solid(&ground(&tile(0, "", &has), "1,2,3,0,0,0"), "Ground");
        assert_rows(&map, [0, 0], &["###", "..."]);
        assert_one_warning(&said, &["2 cells, the first at (1, 0)", selector]);
    }
}

#[test]
fn selector_for_shapeless_tiles_spares_those_that_are_marked_or_collide() {
    let tiles = [
        tile(0, "", &shapes(r#"<object width="4" height="4"/>"#)),
        tile(1, r#"type="Ladder""#, ""),
        tile(2, "", &flags(&[("collides", true)])),
    ];
    let said = |csv| solid(&ground(&tiles.concat(), csv), "Ground").1;
    assert_one_warning(&said("1,2,4,5,0,0"), &[r#"put {"layer": "Ground", "shaped": false} in"#]);
    assert_says(&said("1,2,3,5,0,0")[0], &[r#"{"layer": "Ground", "property": {"collides": null}, "shaped": false}"#]);
}

#[test]
fn selector_for_a_shared_class_or_property_fits_only_what_was_counted() {
    let of_class = |id, flag| tile(id, r#"type="Tile""#, &flags(&[flag, ("wet", true)]));
    let tiles = [of_class(0, ("collides", true)), of_class(1, ("collides", false)), of_class(2, ("isSpike", true))];
    let said = solid(&ground(&tiles.concat(), "1,2,3,0,0,0"), "Ground").1;
    assert_says(&said[0], &["1 cell", r#"{"layer": "Ground", "class": "Tile", "tile": [0]}"#]);
    assert_says(&said[1], &["1 cell", r#"{"layer": "Ground", "property": {"wet": true}, "tile": [0]}"#]);
}

#[test]
fn selector_leaves_out_an_id_that_another_tileset_has_or_says_that_it_cannot() {
    let of_class = |id, collides| tile(id, r#"type="Tile""#, &flags(&[("collides", collides)]));
    let second = tileset("", &of_class(0, false)).replace(r#"firstgid="1""#, r#"firstgid="9""#);
    let tilesets = tileset("", &(of_class(0, true) + &of_class(1, true))) + &second;
    assert_one_warning(&warnings(&tilesets, "", "1,2,9,0,0,0"), &[r#""tile": [1]}"#]);
    assert_one_warning(&warnings(&tilesets, "", "1,0,9,0,0,0"), &[r#""Tile"}"#, "others too (1 cell, at (2, 0))"]);
}

#[test]
fn warning_about_thousands_of_tiles_is_short() {
    let tiles: String = (0..2000).map(|id| tile(id, r#"type="Tile""#, &flags(&[("collides", id > 0)]))).collect();
    let csv: String = (1..=2000).map(|gid| format!("{gid},")).collect();
    let map = xml(&(tileset("", &tiles) + &layer("Ground", "", &csv))).replace(r#"width="3""#, r#"width="1000""#);
    let said = solid(&load(map), "Ground").1;
    assert_one_warning(&said, &["1999 cells", r#""tile": [1, 2, "#]);
    assert!(said[0].len() < 300, "{said:?}");
}

#[test]
fn unlisted_layer_warns_if_its_name_speaks_of_collision() {
    for (name, list) in [("Collisions", "`solid`"), ("tile_collider 2", "`solid`"), ("Ladders", "`ladder`")] {
        let level = load(xml(&format!(r#"<objectgroup name="{name}"><object width="4" height="4"/></objectgroup>"#)));
        assert_one_warning(&level.to_map(&[]).unwrap().1, &[&format!("put {name:?} in {list}")]);
        assert_eq!(level.to_map(&[(name, Tile::Empty)]).unwrap().1, NONE);
    }
    for (name, csv) in [("Background", "1,0,0,0,0,0"), ("No collision", "1,0,0,0,0,0"), ("Solid", "0,0,0,0,0,0")] {
        assert_eq!(load(xml(&layer(name, "", csv))).to_map(&[]).unwrap().1, NONE);
    }
}

#[test]
fn cells_that_are_not_square_warn() {
    let level = load(xml("").replace(r#"tileheight="16""#, r#"tileheight="8""#));
    assert_one_warning(level.warnings(), &["cave.map", "16 x 8 pixels", "not square"]);
}

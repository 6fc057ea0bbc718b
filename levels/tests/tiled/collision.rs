//! From named layers to a collision map.

use lockstride_levels::{Error, Tile};

use crate::support::*;

fn grouped() -> String {
    let inner = format!(r#"<group name="Inner">{}</group>"#, layer("Ground", "", "0,1,0, 0,0,0"));
    let outer = format!(r#"<group name="World">{inner}{}</group>"#, layer("In/Out", "", "0,0,1, 0,0,0"));
    xml(&format!("{TILESET}{}{outer}", layer("Ground", r#"visible="0""#, "1,0,0, 1,0,0")))
}

#[test]
fn groups_are_flattened_in_file_order() {
    let level = load(grouped());
    let layers: Vec<_> = level.layers().iter().map(|layer| (layer.name(), layer.cells())).collect();
    assert_eq!(layers, [("Ground", 2), ("World/Inner/Ground", 1), ("World/In/Out", 1)]);
    assert_eq!(level.name(), "cave");
}

#[test]
fn name_chooses_by_path_bare_name_or_group() {
    let level = load(grouped());
    for (name, rows) in [
        ("Ground", ["##.", "#.."]),
        ("World/Inner/Ground", [".#.", "..."]),
        ("World", [".##", "..."]),
        ("Inner", [".#.", "..."]),
        ("World/Inner", [".#.", "..."]),
        ("In/Out", ["..#", "..."]),
    ] {
        let (map, warnings) = solid(&level, name);
        assert_rows(&map, [0, 0], &rows);
        assert_eq!(warnings, [""; 0]);
    }
}

#[test]
fn unknown_layer_lists_the_known_ones() {
    for name in ["ground", "Out", "World/In", ""] {
        let error = load(grouped()).to_map(&[(name, Tile::Solid)]).unwrap_err();
        let Error::UnknownLayer { name: given, known, .. } = error else { panic!("{error}") };
        assert_eq!(given, name);
        assert_eq!(known, ["Ground", "World/Inner/Ground", "World/In/Out"]);
    }
}

#[test]
fn solid_wins_an_overlap_and_otherwise_the_later_class() {
    let level =
        load(xml(
            &[layer("A", "", "1,0,0,0,0,0"), layer("B", "", "1,1,0,0,0,0"), layer("C", "", "1,1,1,0,0,0")].concat()
        ));
    let (map, _) = level.to_map(&[("C", Tile::Ladder), ("A", Tile::Solid), ("B", Tile::Hazard)]).unwrap();
    assert_rows(&map, [0, 0], &["#^H", "..."]);
}

#[test]
fn flags_alone_do_not_make_a_tile() {
    let level = load(xml(&layer("A", "", "4026531840,268435456,0, 4026531841,268435457,-2147483647")));
    assert_rows(&solid(&level, "A").0, [0, 0], &["...", "###"]);
}

#[test]
fn infinite_map_just_holds_the_tiles_of_all_layers() {
    let ground = layer("Ground", "", &[chunk(-4, -1, "0,1"), chunk(-2, -1, "1,0"), chunk(16, 16, "0,0")].concat());
    let level = load(infinite_xml(&[ground, layer("Decor", "", &chunk(0, 0, "1,0")), layer("Bare", "", "")].concat()));
    assert_rows(&solid(&level, "Ground").0, [-3, -1], &["##..", "...."]);
}

#[test]
fn whole_tile_offsets_add_up_through_groups() {
    let ground = layer("Ground", r#"offsetx="24" offsety="16""#, "1,0,0, 0,0,0");
    let (map, warnings) = solid(&load(xml(&format!(r#"{TILESET}<group offsetx="8">{ground}</group>"#))), "Ground");
    assert_rows(&map, [0, 0], &["...", "..#"]);
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn offset_moves_the_extent_of_an_infinite_map() {
    let level = load(infinite_xml(&layer("Ground", r#"offsetx="-32""#, &chunk(0, 0, "1,1"))));
    assert_rows(&solid(&level, "Ground").0, [-2, 0], &["##"]);
}

#[test]
fn old_layer_with_its_own_place_and_size_is_put_there() {
    let level = load(xml(&layer("Ground", r#"x="1" y="1" width="2" height="1""#, "1,1")));
    assert_rows(&solid(&level, "Ground").0, [0, 0], &["...", ".##"]);
}

#[test]
fn far_apart_chunks_load_but_make_no_map() {
    let chunks = [chunk(-1_000_000, -1_000_000, "1,1"), chunk(1_000_000, 1_000_000, "1,0")].concat();
    let level = load(infinite_xml(&layer("Ground", "", &chunks)));
    assert_eq!(level.layers()[0].cells(), 3);
    assert_says(&level.to_map(&[]).unwrap_err().to_string(), &["cave.map", "2000001 x 2000001", "limit"]);
}

#[test]
fn infinite_map_without_tiles_makes_no_map() {
    assert_says(&load(infinite_xml("")).to_map(&[]).unwrap_err().to_string(), &["cave.map", "no cells"]);
}

#[test]
fn start_places_plain_data_but_not_chunks() {
    let data = r#""width": 2, "height": 1, "data": [1, 1]"#;
    for cells in [data.into(), format!(r#""chunks": [{{"x": -16, "y": 4, {data}}}]"#)] {
        let layer = format!(r#"{{"type": "tilelayer", "name": "Ground", "startx": -16, "starty": 4, {cells}}}"#);
        let level = load(json("", &layer).replacen('{', r#"{"infinite": true, "#, 1));
        assert_rows(&solid(&level, "Ground").0, [-16, 4], &["##"]);
    }
}

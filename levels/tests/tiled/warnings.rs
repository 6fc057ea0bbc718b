//! What a collision map does not honour is said, once for each kind and layer.

use lockstride_levels::Tile;

use crate::support::*;

const NONE: [&str; 0] = [];

fn warnings(tileset: &str, layer_attributes: &str, csv: &str) -> Vec<String> {
    solid(&load(xml(&format!("{tileset}{}", layer("Ground", layer_attributes, csv)))), "Ground").1
}

fn tileset(attributes: &str, body: &str) -> String {
    format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16" {attributes}>{body}</tileset>"#)
}

fn with_shapes(objects: &str) -> String {
    tileset("", &format!(r#"<tile id="0"><objectgroup>{objects}</objectgroup></tile>"#))
}

#[test]
fn part_tile_shape_warns_under_every_flip_and_whole_cell_shape_under_none() {
    for flags in 0..8_u32 {
        let csv = format!("0,2,{0}, {0},0,0", flags << 29 | 1);
        let part = warnings(&with_shapes(r#"<object width="4" height="8"/>"#), "", &csv);
        assert_one_warning(&part, &["cave.map: layer \"Ground\"", "collision shapes", "2 cells, the first at (2, 0)"]);
        assert_eq!(warnings(&with_shapes(r#"<object width="16" height="16"/>"#), "", &csv), NONE);
    }
}

#[test]
fn shapes_are_judged_by_what_they_cover() {
    for (objects, warns) in [
        (r#"<object x="16"><polygon points="0,0 0,16 -16,16 -16,0"/></object>"#, false),
        (r#"<object x="16" width="16" height="16" rotation="90"/>"#, false),
        (r#"<object width="16" height="16"/><object width="2" height="2"/>"#, false),
        (r#"<object x="3" y="3"><point/></object>"#, false),
        (r#"<object><polygon points="0,16 16,0 16,16"/></object>"#, true),
        (r#"<object><polyline points="0,0 16,0 16,16 0,16 0,0"/></object>"#, true),
        (r#"<object width="16" height="16"><ellipse/></object>"#, true),
        (r#"<object y="-1" width="16" height="17"/>"#, true),
    ] {
        assert_eq!(warnings(&with_shapes(objects), "", "1,0,0,0,0,0").len(), usize::from(warns), "{objects}");
    }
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
fn part_tile_layer_offset_is_rounded_and_warns() {
    let level = load(xml(&format!("{TILESET}{}", layer("Ground", r#"offsetx="15" offsety="2""#, "1,0,0,0,0,0"))));
    let (map, warnings) = solid(&level, "Ground");
    assert_rows(&map, [0, 0], &[".#.", "..."]);
    assert_one_warning(&warnings, &["(15, 2) pixels", "(1, 0) tiles"]);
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
fn naming_a_layer_without_tiles_warns() {
    let level = load(xml(r#"<objectgroup name="Walls"/><imagelayer name="Sky"/><group name="Bare"/>"#));
    for (name, what) in [("Walls", "an object layer"), ("Sky", "an image layer"), ("Bare", "a group")] {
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
fn tileset_is_found_across_folders_and_syntaxes() {
    let map = xml(&format!(r#"<tileset firstgid="1" source="..\art\.\rock.tsj"/>{}"#, layer("A", "", "1,2,0,0,0,0")));
    let shapes = r#""objectgroup": {"objects": [{"width": 4, "height": 4}]}"#;
    // The second is how Tiled wrote tiles before 1.2.
    for tiles in [format!(r#"[{{"id": 1, {shapes}}}]"#), format!(r#"{{"1": {{{shapes}}}}}"#)] {
        let rock = format!(r#"{{"tilewidth": 16, "tileheight": 16, "image": "gone.png", "tiles": {tiles}}}"#);
        let level = try_files(&[("maps/cave.tmx", &map), ("art/rock.tsj", &rock)]).unwrap();
        assert_one_warning(&solid(&level, "A").1, &["collision shapes", "1 cell, at (1, 0)"]);
    }
}

#[test]
fn object_layer_in_a_chosen_group_warns() {
    let layers = format!(r#"{}<objectgroup name="Slopes"/>"#, layer("Ground", "", "1,0,0,0,0,0"));
    let level = load(xml(&format!(r#"{TILESET}<group name="World">{layers}</group>"#)));
    assert_one_warning(&solid(&level, "World").1, &["\"World/Slopes\"", "an object layer"]);
    assert_eq!(solid(&level, "Ground").1, NONE);
}

#[test]
fn part_tile_shape_in_a_frame_of_an_animation_warns() {
    let spikes = r#"<tile id="0"><animation><frame tileid="0"/><frame tileid="1"/></animation></tile>
        <tile id="1"><objectgroup><object width="16" height="4"/></objectgroup></tile>
        <tile id="2"><animation><frame tileid="3"/></animation></tile>"#;
    assert_one_warning(&warnings(&tileset("", spikes), "", "3,1,0,0,0,0"), &["collision shapes", "1 cell, at (1, 0)"]);
}

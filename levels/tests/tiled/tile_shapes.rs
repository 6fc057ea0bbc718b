//! A tile collides by its shapes, where Tiled draws them.

use lockstride_levels::Tile::{OneWay, Solid};
use lockstride_levels::TileMap;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

const X: u32 = 1 << 31;
const Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const CORNER: &str = r#"<object width="4" height="8"/>"#;

/// The span of the first tile of a tileset, alone in the cell (1, 1), in pixels from that cell's top left corner.
fn drawn(tileset: &str, flips: u32) -> [f64; 4] {
    let level = load(xml(&format!("{tileset}{}", layer("Ground", "", &format!("0,0,0, 0,{},0", flips | 1)))));
    let (map, warnings) = solid(&level, "Ground");
    assert_eq!(warnings, [""; 0]);
    span(&map, Solid).map(|pixels| pixels - 16.0)
}

fn shaped(objects: &str) -> String {
    tileset("", &tile(0, "", &shapes(objects)))
}

/// A tile of 16 x 32 pixels in an image collection.
fn tall(attributes: &str, more: &str) -> String {
    tileset(attributes, &(tile(0, "", &format!(r#"<image width="16" height="32"/>{}"#, shapes(CORNER))) + more))
}

#[test]
fn shape_follows_all_eight_flips() {
    for (flips, want) in [
        (0, [0, 0, 4, 8]),
        (X, [12, 0, 16, 8]),
        (Y, [0, 8, 4, 16]),
        (X | Y, [12, 8, 16, 16]),
        (DIAGONAL, [0, 0, 8, 4]),
        (DIAGONAL | X, [8, 0, 16, 4]),
        (DIAGONAL | Y, [0, 12, 8, 16]),
        (DIAGONAL | X | Y, [8, 12, 16, 16]),
    ] {
        assert_eq!(drawn(&shaped(CORNER), flips), want.map(f64::from), "{flips:x}");
    }
}

#[test]
fn large_tile_keeps_the_bottom_left_corner_of_its_cell_under_every_flip() {
    for (flips, want) in [
        (0, [0, -16, 4, -8]),
        (X | Y, [12, 8, 16, 16]),
        (DIAGONAL, [0, 0, 8, 4]),
        (DIAGONAL | X, [24, 0, 32, 4]),
        (DIAGONAL | Y, [0, 12, 8, 16]),
    ] {
        assert_eq!(drawn(&tall("", ""), flips), want.map(f64::from), "{flips:x}");
    }
}

#[test]
fn tile_offset_moves_a_shape_and_is_not_flipped() {
    assert_eq!(drawn(&tall("", r#"<tileoffset x="3" y="-2"/>"#), X), [15.0, -18.0, 19.0, -10.0]);
}

#[test]
fn tile_that_is_drawn_at_the_size_of_the_grid_scales_its_shapes_and_offset() {
    assert_eq!(drawn(&tall(r#"tilerendersize="grid""#, r#"<tileoffset y="4"/>"#), 0), [0.0, 2.0, 4.0, 6.0]);
    assert_eq!(drawn(&tall(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#, ""), 0), [4.0, 0.0, 6.0, 4.0]);
}

#[test]
fn shape_turns_within_its_tile() {
    assert_eq!(drawn(&shaped(r#"<object x="16" width="4" height="8" rotation="90"/>"#), Y), [8.0, 12.0, 16.0, 16.0]);
}

#[test]
fn points_and_text_are_no_shapes() {
    let marks = r#"<object x="3"><point/></object><object x="5"/><object width="9" height="9"><text>a</text></object>"#;
    assert_eq!(drawn(&shaped(marks), 0), [0.0, 0.0, 16.0, 16.0]);
    assert_eq!(drawn(&shaped(&format!("{marks}{CORNER}")), 0), [0.0, 0.0, 4.0, 8.0]);
}

#[test]
fn triangles_and_whole_squares_are_the_same_as_their_glyphs() {
    let slope = tile(0, "", &shapes(r#"<object y="16"><polygon points="0,0 16,-16 16,0"/></object>"#));
    let block = tile(1, "", &shapes(r#"<object x="16" width="16" height="16" rotation="90"/>"#));
    let (map, _) = solid(&ground(&(slope + &block), &format!("0,0,0, 1,2,{}", X | 1)), "Ground");
    assert_eq!(map, TileMap::from_rows(&["...", "/#\\"], [0, 0]).unwrap());
}

#[test]
fn shape_that_misses_the_edges_of_its_cell_only_by_rounding_fills_it() {
    let block = tile(0, "", &shapes(r#"<object x="0.0001" y="-0.0003" width="16.0004" height="15.9999"/>"#));
    let (map, _) = solid(&ground(&block, "0,0,0, 0,1,0"), "Ground");
    assert_eq!(map, TileMap::from_rows(&["...", ".#."], [0, 0]).unwrap());
}

#[test]
fn animated_tile_with_no_shapes_takes_those_of_its_first_frame_that_has_some() {
    let frames = tile(0, "", r#"<animation><frame tileid="0"/><frame tileid="1"/></animation>"#);
    assert_eq!(drawn(&tileset("", &(frames + &tile(1, "", &shapes(CORNER)))), 0), [0.0, 0.0, 4.0, 8.0]);
}

#[test]
fn each_shape_of_a_tile_has_its_own_marking() {
    let plank = format!(r#"<object x="4" width="12" height="2">{}</object>"#, flags(&[("one_way", true)]));
    let (map, _) = solid(&ground(&tile(0, "", &shapes(&(plank + CORNER))), "1,0,0,0,0,0"), "Ground");
    assert_eq!([span(&map, Solid), span(&map, OneWay)], [[0.0, 0.0, 4.0, 8.0], [4.0, 0.0, 16.0, 2.0]]);
}

#[test]
fn shape_that_rises_above_the_map_adds_rows() {
    let (map, _) = solid(&load(xml(&(tall("", "") + &layer("Ground", "", "1,0,0,0,0,0")))), "Ground");
    assert_eq!((map.origin(), map.size(), span(&map, Solid)), ([0, -1], [3, 3], [0.0, -16.0, 4.0, -8.0]));
}

#[test]
fn tileset_is_found_across_folders_and_syntaxes() {
    let map = xml(&format!(r#"<tileset firstgid="1" source="..\art\.\rock.tsj"/>{}"#, layer("A", "", "0,2,0,0,0,0")));
    let shapes = r#""objectgroup": {"objects": [{"width": 4, "height": 4}]}"#;
    // The second is how Tiled wrote tiles before 1.2.
    for tiles in [format!(r#"[{{"id": 1, {shapes}}}]"#), format!(r#"{{"1": {{{shapes}}}}}"#)] {
        let rock = format!(r#"{{"tilewidth": 16, "tileheight": 16, "image": "gone.png", "tiles": {tiles}}}"#);
        let level = try_files(&[("maps/cave.tmx", &map), ("art/rock.tsj", &rock)]).unwrap();
        assert_eq!(span(&solid(&level, "A").0, Solid), [16.0, 0.0, 20.0, 4.0]);
    }
}

#[test]
fn shape_past_a_limit_is_refused_with_its_layer_and_tile() {
    let many: String = (0..20_000).map(|n| format!("{n},{} ", n % 2)).collect();
    for (object, cause) in [
        (r#"<object width="1e300" height="1"/>"#.into(), "beyond the limit"),
        (
            r#"<object x="1e308" width="1e308" height="1e308" rotation="30"><ellipse/></object>"#.into(),
            "beyond the limit",
        ),
        (format!(r#"<object><polygon points="{many}"/></object>"#), "16384 corners"),
        (CORNER.repeat(300), "256 trapezoids"),
    ] {
        let level = ground(&tile(4, "", &shapes(&object)), "0,5,0,0,0,0");
        let error = level.to_map(&[("Ground", Solid)]).unwrap_err();
        assert_says(&error.to_string(), &["cave.map: layer \"Ground\", tile 4 at (1, 0): ", cause]);
        assert!(level.to_map(&[]).is_ok());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn flips_and_layer_offsets_keep_the_area_of_a_triangle(
        corners in [(); 3].map(|()| [-8..24, -8..24]),
        flips in 0..8_u32,
        offset in [-40..40, -40..40],
    ) {
        let [a, b, c] = corners.map(|corner| corner.map(f64::from));
        let points: String = corners.iter().map(|[x, y]| format!("{x},{y} ")).collect();
        let attributes = format!(r#"offsetx="{}" offsety="{}""#, offset[0], offset[1]);
        let cells = layer("Ground", &attributes, &chunk(0, 0, &format!("{},0", flips << 29 | 1)));
        let level = load(infinite_xml(&(shaped(&format!(r#"<object><polygon points="{points}"/></object>"#)) + &cells)));
        let want = ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs() / 2.0;
        prop_assert!((area(&solid(&level, "Ground").0, Solid) - want).abs() < 1e-5);
    }

    #[test]
    fn layer_off_the_grid_lies_where_it_is_drawn_and_is_whole_inside(x in -15..16, y in -15..16) {
        let chunks = r#"<chunk x="0" y="0" width="3" height="3">1,1,1, 1,1,1, 1,1,1</chunk>"#;
        let cells = layer("Ground", &format!(r#"offsetx="{x}" offsety="{y}""#), chunks);
        let (map, warnings) = solid(&load(infinite_xml(&format!("{TILESET}{cells}"))), "Ground");
        prop_assert_eq!(span(&map, Solid), [x, y, x + 48, y + 48].map(f64::from));
        prop_assert_eq!(area(&map, Solid), 48.0 * 48.0);
        prop_assert!(map.cells().iter().filter(|tile| **tile == Solid).count() >= 4 && warnings.is_empty());
    }
}

#[test]
fn million_freehand_tiles_load_and_more_are_refused_with_advice() {
    let freehand =
        tile(0, "", &shapes(r#"<object><polygon points="-0.2,0.1 16.2,-0.3 15.8,16.2 0.3,15.7"/></object>"#));
    let filled = |width: usize| {
        let map = xml(&(tileset("", &freehand) + &layer("Ground", "", &"1,".repeat(width * 1024))));
        let level = load(map.replace(r#"width="3" height="2""#, &format!(r#"width="{width}" height="1024""#)));
        level.to_map(&[("Ground", Solid)])
    };
    assert!(filled(1024).unwrap().0.trapezoids().count() > 1 << 23);
    assert_says(
        &filled(4096).map(drop).unwrap_err().to_string(),
        &["\"Ground\", tile 0", "33554432", "take the shapes off"],
    );
}

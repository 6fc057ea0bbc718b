//! An object layer collides by its objects.

use std::f64::consts::PI;

use lockstride_levels::Tile::{Hazard, Ladder, OneWay, Solid};
use lockstride_levels::TileMap;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

fn things(tileset: &str, objects: &str) -> TileMap {
    solid(&load(with_objects(tileset, objects)), "Things").0
}

#[test]
fn every_sort_of_object_covers_what_is_drawn() {
    for (object, want, covered) in [
        (r#"width="20" height="6">"#, [20, 8, 40, 14], 120.0),
        (r#"width="-20" height="-6">"#, [0, 2, 20, 8], 120.0),
        (r#"width="20" height="6" rotation="90">"#, [14, 8, 20, 28], 120.0),
        (r#"><polygon points="0,0 10,10 20,0 20,20 0,20"/>"#, [20, 8, 40, 28], 300.0),
        (r#"><polyline points="0,0 10,10 20,0"/>"#, [20, 8, 40, 18], 0.0),
        (r#"width="20">"#, [20, 8, 40, 8], 0.0),
        (r#"width="20" height="6"><ellipse/>"#, [20, 8, 40, 14], PI * 30.0),
        (r#"width="20" height="6"><capsule/>"#, [20, 8, 40, 14], PI * 9.0 + 84.0),
    ] {
        let map = things("", &format!(r#"<object x="20" y="8" {object}</object>"#));
        assert_eq!(span(&map, Solid), want.map(f64::from), "{object}");
        assert!((area(&map, Solid) - covered).abs() <= 0.01 * covered + 1e-9, "{object}");
    }
}

#[test]
fn circle_of_any_size_is_within_a_two_hundredth_of_a_tile() {
    for radius in [2.0, 8.0, 100.0, 1000.0] {
        let circle = format!(
            r#"<object x="-{radius}" y="-{radius}" width="{0}" height="{0}"><ellipse/></object>"#,
            2.0 * radius
        );
        let (map, _) = solid(&load(infinite_xml(&format!(r#"<objectgroup name="A">{circle}</objectgroup>"#))), "A");
        for ([x, y], trapezoid) in map.trapezoids().filter(|(_, trapezoid)| trapezoid.is_exposed) {
            let [a, b, ..] = trapezoid.corners();
            let middle = [f64::from(x) + a[0].midpoint(b[0]), f64::from(y) + a[1].midpoint(b[1])];
            assert!(((middle[0] * middle[0] + middle[1] * middle[1]).sqrt() - radius / 16.0).abs() < 0.005);
        }
        assert_eq!(span(&map, Solid), [-radius, -radius, radius, radius]);
    }
}

#[test]
fn points_and_text_do_not_collide() {
    let objects = r#"<object name="spawn" x="8" y="8"><point/></object><object x="8" y="8"/>
        <object width="32" height="32"><text>Hi</text></object>"#;
    assert!(quads(&things("", objects), Solid).is_empty());
}

#[test]
fn tile_object_collides_by_its_tiles_shapes_or_else_its_rectangle() {
    let tiles = tile(0, "", &shapes(r#"<object width="4" height="8"/>"#));
    for (alignment, object, want) in [
        ("", r#"gid="2" width="32" height="8""#, [16, 8, 48, 16]),
        ("", r#"gid="1""#, [16, 0, 20, 8]),
        ("", r#"gid="2147483649" width="32" height="8""#, [40, 8, 48, 12]),
        ("", r#"gid="1" rotation="90""#, [24, 16, 32, 20]),
        ("center", r#"gid="1" width="32" height="32""#, [0, 0, 8, 16]),
    ] {
        let tileset = tileset(&format!(r#"objectalignment="{alignment}""#), &tiles);
        assert_eq!(
            span(&things(&tileset, &format!(r#"<object x="16" y="16" {object}/>"#)), Solid),
            want.map(f64::from),
            "{object}"
        );
    }
}

#[test]
fn object_takes_its_marking_from_itself_its_template_or_its_tile() {
    let objects = r#"<object type="OneWay" width="16" height="16"/><object template="a.tx" x="16"/>
        <object gid="1" x="32" y="16"/>"#;
    let map = with_objects(&tileset("", &tile(0, r#"type="Spikes""#, "")), objects);
    let template =
        format!(r#"<template><object width="16" height="32">{}</object></template>"#, flags(&[("ladder", true)]));
    let (map, _) = solid(&try_files(&[("cave.tmx", map), ("a.tx", template)]).unwrap(), "Things");
    assert_eq!(map.cells()[..3], [OneWay, Ladder, Hazard]);
}

#[test]
fn objects_above_or_below_a_finite_map_add_rows_but_no_columns() {
    let map = things(
        "",
        r#"<object x="-32" y="-32" width="48" height="16"/><object y="32"><polyline points="0,0 48,0"/></object>"#,
    );
    assert_rows(&map, [0, -2], &["#..", "...", "...", "...", "..."]);
    assert_eq!(span(&map, Solid), [0.0, -32.0, 48.0, 32.0]);
}

#[test]
fn object_beside_a_finite_map_is_left_out_and_warns() {
    let level = load(with_objects("", r#"<object x="48" y="800" width="8" height="8"/>"#));
    let (map, warnings) = level.to_map(&[("Things", Hazard)]).unwrap();
    assert_eq!(map.size(), [3, 2]);
    assert_one_warning(&warnings, &["objects outside", "1 object, at (3, 50)"]);
}

#[test]
fn infinite_map_may_have_only_objects_and_follows_their_layers_offset() {
    let layer = r#"<objectgroup name="A" offsetx="-16"><object x="-32" y="16" width="32" height="16"/></objectgroup>"#;
    assert_rows(
        &solid(&load(infinite_xml(&format!(r#"<group name="All">{layer}</group>"#))), "All").0,
        [-3, 1],
        &["##"],
    );
}

#[test]
fn object_that_makes_the_map_too_large_is_named() {
    let layer = r#"<objectgroup name="A"><object id="7" width="1e6" height="1e6"/></objectgroup>"#;
    let error = load(infinite_xml(layer)).to_map(&[("A", Solid)]).unwrap_err();
    assert_says(&error.to_string(), &["cave.map: layer \"A\", object 7 at (0, 0): ", "limit"]);
}

fn odd_number() -> impl Strategy<Value = f64> {
    let extremes = proptest::sample::select(vec![0.0, 5e-324, 1e-9, -1e-9, 1e5, -1e300, f64::MAX]);
    prop_oneof![1 => extremes, 2 => (-3..4).prop_map(|tiles| f64::from(16 * tiles)), 4 => -64.0..64.0]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_numbers_make_trapezoids_within_their_cells_or_an_error_that_names_the_file(
        [x, y, width, height, turn, a, b] in [(); 7].map(|()| odd_number()),
        sort in 0..5_usize,
        flips in 0..8_u32,
        is_tile: bool,
    ) {
        let points = format!(r#"points="0,0 {a:e},{b:e} {width:e},{height:e} {b:e},{a:e}"/>"#);
        let body = ["".into(), "<ellipse/>".into(), "<capsule/>".into(), format!("<polygon {points}"), format!("<polyline {points}")];
        let place = format!(r#"x="{x:e}" y="{y:e}" width="{width:e}" height="{height:e}" rotation="{turn:e}""#);
        let object = format!("<object {place}>{}</object>", body[sort]);
        let tiles = tileset(r#"fillmode="preserve-aspect-fit""#, &tile(0, "", &shapes(&object)));
        let things = if is_tile { format!(r#"<object gid="{}" {place}/>"#, flips << 29 | 1) } else { object };
        match try_load(with_objects(&tiles, &things)).and_then(|level| level.to_map(&[("Things", Solid)])) {
            Ok((map, _)) => for (_, trapezoid) in map.trapezoids() {
                prop_assert!(trapezoid.corners().as_flattened().iter().all(|part| (-1e-3..1.001).contains(part)), "{trapezoid:?}");
            },
            Err(error) => prop_assert!(error.to_string().starts_with("cave.map: layer \"Things\""), "{error}"),
        }
    }
}

#[test]
fn object_shares_its_cells_with_tiles_but_plain_tiles_paint_over_each_other() {
    let object = r#"<objectgroup name="Things"><object width="48" height="16"/></objectgroup>"#;
    let layers = layer("Vines", "", "0,1,0, 1,0,0") + &layer("Traps", "", "0,0,0, 1,0,0");
    let level = load(xml(&format!("{TILESET}{object}{layers}")));
    let mut lists = [("Things", OneWay), ("Vines", Ladder), ("Traps", Hazard)];
    for (last, ladders) in [("^..", 1.0), ("H..", 2.0)] {
        let (map, _) = level.to_map(&lists).unwrap();
        assert_rows(&map, [0, 0], &["---", last]);
        assert_eq!(area(&map, Ladder), ladders * 256.0);
        assert_eq!(map.trapezoids().map(|(cell, _)| cell).collect::<Vec<_>>(), [[1, 0]]);
        lists.reverse();
    }
}

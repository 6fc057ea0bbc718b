//! Objects become markers.

use std::cell::Cell;

use lockstride_levels::{Marker, read_tiles};

use crate::support::*;

/// Left, top, width and height, in pixels.
fn pixels(marker: &Marker) -> [f64; 4] {
    [marker.min[0], marker.min[1], marker.size[0], marker.size[1]].map(|tiles| (tiles * 16e6).round() / 1e6)
}

fn placed(tileset: &str, object: &str) -> [f64; 4] {
    pixels(&load(with_objects(tileset, object)).markers()[0])
}

#[test]
fn every_shape_gives_its_bounding_box_in_both_syntaxes() {
    let size = r#"width="20" height="10">"#;
    let json_size = r#""width": 20, "height": 10"#;
    let points = r#"points="0,0 -8,4 2,-3""#;
    let json_points = r#"[{"x":0,"y":0}, {"x":-8,"y":4}, {"x":2,"y":-3}]"#;
    for (in_xml, in_json, want) in [
        (size.into(), json_size.into(), [32.0, 8.0, 20.0, 10.0]),
        (format!("{size}<ellipse/>"), format!(r#"{json_size}, "ellipse": true"#), [32.0, 8.0, 20.0, 10.0]),
        (format!("{size}<capsule/>"), format!(r#"{json_size}, "capsule": true"#), [32.0, 8.0, 20.0, 10.0]),
        (
            format!("{size}<text>Hi</text>"),
            format!(r#"{json_size}, "text": {{"text": "Hi"}}"#),
            [32.0, 8.0, 20.0, 10.0],
        ),
        ("><point/>".into(), r#""point": true"#.into(), [32.0, 8.0, 0.0, 0.0]),
        (format!("><polygon {points}/>"), format!(r#""polygon": {json_points}"#), [24.0, 5.0, 10.0, 7.0]),
        (format!("><polyline {points}/>"), format!(r#""polyline": {json_points}"#), [24.0, 5.0, 10.0, 7.0]),
    ] {
        assert_eq!(placed("", &format!(r#"<object x="32" y="8" {in_xml}</object>"#)), want, "{in_xml}");
        let level =
            load(json("", &format!(r#"{{"type": "objectgroup", "objects": [{{"x": 32, "y": 8, {in_json}}}]}}"#)));
        assert_eq!(pixels(&level.markers()[0]), want, "{in_json}");
    }
}

#[test]
fn rotation_is_clockwise_about_the_position() {
    let turned = |more| placed(TILESET, &format!(r#"<object x="32" y="32" width="20" height="10" {more}/>"#));
    assert_eq!(turned(r#"rotation="90""#), [22.0, 32.0, 10.0, 20.0]);
    assert_eq!(turned(r#"rotation="-90""#), [32.0, 12.0, 10.0, 20.0]);
    assert_eq!(turned(r#"rotation="90" gid="1""#), [32.0, 32.0, 10.0, 20.0]);
}

#[test]
fn turned_circle_keeps_its_size() {
    for shape in ["ellipse", "capsule"] {
        let circle = placed("", &format!(r#"<object width="10" height="10" rotation="45"><{shape}/></object>"#));
        assert_eq!(circle, [-5.0, 2.071068, 10.0, 10.0]);
    }
}

#[test]
fn tile_object_stands_on_its_position_unless_the_tileset_aligns_it() {
    let object = r#"<object gid="2147483649" x="32" y="32" width="8" height="24"/>"#;
    assert_eq!(placed(TILESET, object), [32.0, 8.0, 8.0, 24.0]);
    for (alignment, x, y) in [("topleft", 32.0, 32.0), ("center", 28.0, 20.0), ("bottomright", 24.0, 8.0)] {
        let tileset = TILESET.replace("/>", &format!(r#" objectalignment="{alignment}"/>"#));
        assert_eq!(placed(&tileset, object), [x, y, 8.0, 24.0]);
    }
}

#[test]
fn tile_object_takes_size_offset_and_class_from_its_tileset() {
    let body = r#"><tileoffset x="2" y="4"/><tile id="0" type="spawn"><image width="8" height="32"/></tile></tileset>"#;
    let level =
        load(with_objects(&TILESET.replace("/>", body), r#"<object gid="1" y="32"/><object gid="1" class="foe"/>"#));
    assert_eq!(pixels(&level.markers()[0]), [2.0, 4.0, 8.0, 32.0]);
    assert_eq!([&level.markers()[0].class, &level.markers()[1].class], ["spawn", "foe"]);
}

#[test]
fn marker_follows_its_groups_into_the_map() {
    let layer = r#"<objectgroup name="Things" offsety="-4"><object name="start" x="16" y="16"/></objectgroup>"#;
    let level = load(xml(&format!(r#"<group name="World" offsetx="8" offsety="8">{layer}</group>"#)));
    let (map, _) = level.to_map(&[]).unwrap();
    let marker = &map.markers()[0];
    assert_eq!((marker.name.as_str(), marker.layer.as_str(), marker.min), ("start", "World/Things", [1.5, 1.25]));
}

#[test]
fn template_fills_in_what_an_object_leaves_out_and_has_its_own_tileset() {
    let objects = r#"<object template="t/hero.tj" x="16"/><object template="t/hero.tj" name="twin" width="4"/>"#;
    let hero = r#"{"tileset": {"firstgid": 1, "source": "../hero.tsx"},
        "object": {"name": "hero", "type": "spawn", "gid": 1, "width": 8, "height": 24}}"#;
    let tileset = r#"<tileset tilewidth="8" tileheight="8" objectalignment="top"/>"#;
    let map = with_objects(TILESET, objects);
    let level = try_files(&[("cave.tmx", map.as_str()), ("t/hero.tj", hero), ("hero.tsx", tileset)]).unwrap();
    let got: Vec<_> = level.markers().iter().map(|m| (m.name.as_str(), m.class.as_str(), pixels(m))).collect();
    assert_eq!(got, [("hero", "spawn", [12.0, 0.0, 8.0, 24.0]), ("twin", "spawn", [-2.0, 0.0, 4.0, 24.0])]);
    assert_eq!(level.warnings(), [""; 0]);
}

#[test]
fn missing_broken_or_cyclic_template_warns_once_and_keeps_the_objects() {
    let map = with_objects("", &r#"<object template="a.tx" x="16"/>"#.repeat(2));
    let cyclic = r#"<template><object template="a.tx"/></template>"#;
    for other in [("elsewhere", ""), ("a.tx", "<template/>"), ("a.tx", "{"), ("a.tx", cyclic)] {
        let level = try_files(&[("cave.tmx", map.as_str()), other]).unwrap();
        assert_eq!(level.markers()[1].min, [1.0, 0.0]);
        assert_one_warning(level.warnings(), &["cave.tmx", "template", "2 objects", "a.tx"]);
    }
}

#[test]
fn tile_object_of_a_missing_tileset_warns() {
    let level = load(with_objects(r#"<tileset firstgid="1" source="gone.tsx"/>"#, r#"<object gid="1" y="16"/>"#));
    assert_eq!(pixels(&level.markers()[0]), [0.0, 0.0, 16.0, 16.0]);
    assert_one_warning(level.warnings(), &["1 object ", "gone.tsx"]);
}

#[test]
fn template_is_read_once() {
    let map = with_objects("", &r#"<object template="a.tx"/>"#.repeat(5));
    let reads = Cell::new(0);
    let read = |_: &std::path::Path| {
        let first = reads.replace(reads.get() + 1) == 0;
        Ok(if first { map.as_str() } else { "<template><object/></template>" }.into())
    };
    read_tiles("cave.tmx".as_ref(), &read).unwrap();
    assert_eq!(reads.get(), 2);
}

#[test]
fn old_object_layer_is_moved_by_whole_tiles() {
    let level = load(xml(r#"<objectgroup x="2" y="1"><object x="8"/></objectgroup>"#));
    assert_eq!(level.markers()[0].min, [2.5, 1.0]);
}

#[test]
fn many_missing_templates_share_a_warning() {
    let level = load(with_objects("", &(0..50).map(|n| format!(r#"<object template="{n}.tx"/>"#)).collect::<String>()));
    assert_one_warning(&level.warnings()[20..], &["cave.map: 30 more"]);
}

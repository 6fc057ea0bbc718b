//! Markers keep their properties and points, and a layer counts what is in it.

use lockstride_levels::{Property, TileLevel};

use crate::support::*;

fn kept(level: &TileLevel) -> String {
    Property::Members(level.markers()[0].properties.clone()).to_string()
}

fn in_xml(properties: &str) -> String {
    kept(&load(with_objects("", &format!("<object><properties>{properties}</properties></object>"))))
}

fn in_json(properties: &str) -> String {
    kept(&load(json("", &format!(r#"{{"type": "objectgroup", "objects": [{{"properties": {properties}}}]}}"#))))
}

#[test]
fn every_type_is_kept_alike_in_both_syntaxes() {
    let class = r#"<properties><property name="b" type="int" value="2"/></properties>"#;
    for (kind, xml, json, want) in [
        ("string", r#"value="7">"#, r#""7""#, r#""7""#),
        ("string", ">two\nlines", r#""two\nlines""#, r#""two\nlines""#),
        ("int", r#"value="-7">"#, "-7", "-7"),
        ("float", r#"value="1.5">"#, r#""1.5""#, "1.5"),
        ("bool", r#"value="true">"#, "true", "true"),
        ("object", r#"value="12">"#, "12", "12"),
        ("color", r##"value="#ff00ff00">"##, r##""#ff00ff00""##, r##""#ff00ff00""##),
        ("class", &format!(">{class}"), r#"{"b": 2}"#, r#"{"b": 2}"#),
        ("list", r#"><item type="int" value="1"/>"#, r#"[{"type": "int", "value": 1}]"#, "[1]"),
        ("float", r#"value="NaN">"#, r#""NaN""#, r#""NaN""#),
    ] {
        let want = format!(r#"{{"a": {want}}}"#);
        assert_eq!(in_xml(&format!(r#"<property name="a" type="{kind}" {xml}</property>"#)), want);
        assert_eq!(in_json(&format!(r#"[{{"name": "a", "type": "{kind}", "value": {json}}}]"#)), want);
    }
    assert_eq!(in_json(r#"{"old": 1}"#), r#"{"old": 1}"#);
}

#[test]
fn malformed_properties_do_not_cost_the_map() {
    let deep = "[".repeat(5000) + &"]".repeat(5000);
    for properties in ["7", "null", r#"[7, [], {"name": 1}, {"value": 1}]"#, r#"{"a": 1e999}"#, &deep] {
        assert_eq!(in_json(properties), "{}");
    }
    assert_eq!(in_xml(r#"<property value="1"/><other/>"#), "{}");
    let nested =
        r#"<property name="a" type="class"><properties>"#.repeat(5000) + &"</properties></property>".repeat(5000);
    assert_says(&in_xml(&nested), &["null"]);
    let odd = r#"{"type": "objectgroup", "class": 5, "objects": [{"id": "x", "text": 1}]}"#;
    assert_eq!(load(json("", odd)).markers().len(), 1);
}

#[test]
fn object_overrides_its_template_which_overrides_its_tile() {
    let tiles = tileset("", &tile(0, "", &flags(&[("a", true), ("b", true), ("c", true)])));
    let template = format!("<template><object>{}</object></template>", flags(&[("b", false), ("c", false)]));
    let map = with_objects(&tiles, &format!(r#"<object gid="1" template="a.tx">{}</object>"#, flags(&[("c", true)])));
    assert_eq!(
        kept(&try_files(&[("cave.tmx", map), ("a.tx", template)]).unwrap()),
        r#"{"a": true, "b": false, "c": true}"#
    );
}

#[test]
fn inherited_properties_count_at_each_use() {
    let long = format!(r#"<properties><property name="a" value="{}"/></properties>"#, "x".repeat(1 << 20));
    let error =
        try_load(with_objects(&tileset("", &tile(0, "", &long)), &r#"<object gid="1"/>"#.repeat(200))).unwrap_err();
    assert_says(&error.to_string(), &["layer \"Things\"", "properties", "limit"]);
}

#[test]
fn points_are_where_they_lie_in_the_level() {
    let objects =
        r#"<object x="16" rotation="90"><polyline points="0,0 32,8"/></object><object width="8" height="8"/>"#;
    let level = load(xml(&format!(r#"<objectgroup offsety="8">{objects}</objectgroup>"#)));
    assert_eq!(level.markers()[0].points, [[1.0, 0.5], [0.5, 2.5]]);
    assert!(level.markers()[1].points.is_empty());
}

#[test]
fn census_counts_the_cells_that_have_each_class_property_and_shape() {
    let body = flags(&[("hot", true)]) + &shapes(&r#"<object type="Edge" width="4" height="4"/>"#.repeat(2));
    let census = ground(&tile(0, r#"type="Tar""#, &body), "1,2,2147483649,1,0,0").layers()[0].census();
    assert_eq!(census.classes, [("Edge".into(), 3), ("Tar".into(), 3)].into());
    assert_eq!(census.properties["hot"], [("true".into(), 3)].into());
    assert_eq!(census.shapes, [("rectangle".into(), 3)].into());
}

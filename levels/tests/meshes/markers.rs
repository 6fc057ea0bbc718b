//! Empty nodes.

use lockstride_levels::{MeshOptions, Property, UpAxis};
use serde_json::json;

use crate::support::{Gltf, UNIT, assert_warned, choosing, scene, try_level};

#[test]
fn an_empty_node_is_placed_like_the_triangles_and_keeps_its_extras() {
    let extras = json!({"health": 3, "loot": ["key", null], "door": {"open": true}});
    let file = scene(json!([
        {"mesh": 0, "translation": [10, 0, 0], "children": [1]},
        {"name": "Guard.002", "translation": [1, 2, 3], "extras": extras},
    ]));
    let mut options = MeshOptions::default();
    options.scale = 2.0;
    options.up = UpAxis::Z;
    let [guard] = &try_level(file, &options).unwrap().markers[..] else { panic!("there is one marker") };
    assert_eq!((&*guard.name, &*guard.class, guard.position), ("Guard.002", "Guard", [22.0, 6.0, -4.0]));
    assert_eq!(guard.properties["health"], Property::Number(3.0));
    assert_eq!(guard.properties["loot"], Property::List(vec![Property::Text("key".into()), Property::Null]));
    assert_eq!(guard.properties["door"], Property::Members([("open".into(), Property::Bool(true))].into()));
}

#[test]
fn markers_are_the_empty_nodes_that_are_imported_whatever_collides() {
    let nodes = json!([
        {"name": "Floor", "mesh": 0, "children": [1, 2, 3, 4, 5, 6, 8]},
        {"name": "Start", "extras": "no object"},
        {"name": "Eye", "camera": 0},
        {"name": "Sun", "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"name": "Hip"},
        {},
        {"name": "Draft-noimp", "children": [7]},
        {"name": "Note"},
        {"extras": {"class": "Coin"}},
    ]);
    let file = Gltf::unit().with("/nodes", nodes).with("/skins", json!([{"joints": [4]}])).text();
    for options in [MeshOptions::default(), choosing(&[], &["Floor"])] {
        let markers = try_level(&file, &options).unwrap().markers;
        assert_eq!(markers.iter().map(|marker| &*marker.class).collect::<Vec<_>>(), ["Start", "Coin"]);
    }
}

#[test]
fn a_marker_that_cannot_be_kept_is_a_warning() {
    let beside = |marker| scene(json!([{"mesh": 0}, marker]));
    assert_warned(
        beside(json!({"name": "Sun", "translation": [0, 1e11, 0]})),
        &[UNIT],
        &["node 1 \"Sun\"", "no marker"],
    );
    let vast = beside(json!({"name": "A", "extras": {"size": 7777}})).replace("7777", "1e999");
    assert_warned(vast, &[UNIT], &["node 1 \"A\"", "extras are left out"]);
    let long = beside(json!({"name": "A", "extras": {"text": "a".repeat(1 << 23)}}));
    assert_warned(long, &[UNIT], &["past the limit"]);
}

//! Entities as markers.

use serde_json::{Value, json};

use crate::support::*;

fn player(pivot: [f64; 2]) -> Value {
    json!({"__identifier": "Player", "defUid": 7, "px": [32, 16], "__pivot": pivot, "width": 16, "height": 8})
}

#[test]
fn the_pivot_places_the_box() {
    let level = load(&[things([[0.0, 0.0], [0.5, 1.0], [1.0, 0.5]].map(player).into_iter().collect()), ground()]);
    let corners: Vec<_> = level.markers().iter().map(|marker| marker.min).collect();
    assert_eq!(corners, [[2.0, 1.0], [1.5, 0.5], [1.0, 0.75]]);
    let marker = &level.markers()[0];
    assert_eq!((&*marker.name, &*marker.layer, marker.size), ("Player", "Things", [1.0, 0.5]));
    assert_eq!(level.to_map(&[]).unwrap().0.markers(), level.markers());
}

#[test]
fn a_layer_offset_moves_a_marker_exactly() {
    let layer = with(things(json!([player([0.0; 2])])), json!({"__pxTotalOffsetX": 4, "__pxTotalOffsetY": -2}));
    assert_eq!(load(&[layer, ground()]).markers()[0].min, [2.25, 0.875]);
}

#[test]
fn an_old_entity_takes_its_size_and_pivot_from_its_definition() {
    let level = load(&[things(json!([{"__identifier": "Player", "defUid": 7, "px": [32, 16]}])), ground()]);
    assert_eq!((level.markers()[0].min, level.markers()[0].size), ([1.75, 0.0], [0.5, 1.0]));
}

#[test]
fn with_no_int_grid_layer_a_tile_is_the_default_grid_size() {
    assert_eq!(load(&[things(json!([player([0.0; 2])]))]).markers()[0].min, [4.0, 2.0]);
}

#[test]
fn an_entity_needs_a_pivot_of_its_own_or_of_its_definition() {
    let entity = json!({"__identifier": "Player", "defUid": 8, "px": [32, 16], "width": 16, "height": 8});
    assert_says(try_load(&project(&[things(json!([entity]))])).unwrap_err(), &["no definition"]);
}

#[test]
fn null_is_no_number() {
    let point = json!([{"__identifier": "post", "__value": {"cx": null, "cy": 2}}]);
    for members in [json!({"width": null}), json!({"__pivot": null}), json!({"fieldInstances": point})] {
        assert_says(try_load(&project(&[things(json!([with(player([0.0; 2]), members)]))])).unwrap_err(), &["is null"]);
    }
    let mut project = project(&[ground()]);
    project["defs"]["layers"][0]["intGridValues"][1]["value"] = Value::Null;
    assert_says(try_load(&project).unwrap_err(), &["\"value\" is null"]);
}

#[test]
fn an_entity_that_cannot_be_placed_is_refused() {
    for (members, cause) in [
        (json!({"width": -1}), "negative size"),
        (json!({"px": [1e300, 0]}), "beyond the limit"),
        (json!({"__pivot": [1e308, 0]}), "beyond the limit"),
    ] {
        let error = try_load(&project(&[things(json!([with(player([0.0; 2]), members)]))])).unwrap_err();
        assert_says(error, &["game.ldtk: level \"Cave\", layer \"Things\": the entity \"Player\" at (", cause]);
    }
}

#[test]
fn fields_are_kept_and_points_are_the_centres_of_their_cells() {
    let values = json!({
        "door": {"entityIid": "a1"}, "key": null, "life": 3, "loot": ["Knife"], "mad": true,
        "path": [{"cx": 1, "cy": 0}, null], "post": {"cx": 0, "cy": 2},
    });
    let fields: Vec<_> = values
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, value)| json!({"__identifier": name, "__value": value}))
        .collect();
    let layer = things(json!([with(player([0.0; 2]), json!({"fieldInstances": fields}))]));
    let level = load(&[with(layer, json!({"__pxTotalOffsetX": 8})), ground()]);
    let marker = &level.markers()[0];
    let kept = lockstride_levels::Property::Members(marker.properties.clone()).to_string();
    assert_eq!(serde_json::from_str::<Value>(&kept).unwrap(), values);
    assert_eq!(marker.points, [[3.5, 1.0], [1.5, 5.0]]);
}

#[test]
fn damaged_fields_do_not_cost_the_level() {
    for fields in [json!(7), json!([7, {"__value": 1}, {"__identifier": 2, "__value": {"cx": 1e300, "cy": 0}}])] {
        let level = load(&[things(json!([with(player([0.0; 2]), json!({"fieldInstances": fields}))]))]);
        assert!(level.markers()[0].properties.is_empty() && level.markers()[0].points.is_empty());
    }
}

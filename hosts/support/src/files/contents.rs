//! What a level file holds, as the JSON of `lockstride inspect`.

use std::collections::BTreeMap;
use std::path::Path;

use lockstride_engine::Value;
use lockstride_levels::{Marker, MeshLevel, MeshMarker, MeshPart, TileLayer, TileLevel, TileValue};

/// Whether a level file is a mesh, by its name. Any other is a map.
pub fn is_mesh(path: &Path) -> bool {
    path.extension().is_some_and(|given| ["obj", "gltf", "glb"].iter().any(|known| given.eq_ignore_ascii_case(known)))
}

/// The layers and the markers of each level of a map.
pub fn map_json(levels: &[TileLevel]) -> Value {
    Value::object([("levels", levels.iter().map(level_json).collect())])
}

/// Those that hold anything that can collide.
pub fn object_layers(level: &TileLevel) -> impl Iterator<Item = &TileLayer> {
    level.object_layers().iter().filter(|layer| layer.cells() > 0)
}

fn level_json(level: &TileLevel) -> Value {
    let members = [
        ("name", Some(level.name().into())),
        ("world", level.world().map(Value::from)),
        ("iid", level.iid().map(Value::from)),
        ("tilePixels", level.tile_pixels().map(|pixels| u64::from(pixels).into())),
        ("layers", Some(level.layers().iter().map(layer_json).collect())),
        ("objectLayers", object_layers_json(level)),
        ("markers", Some(level.markers().iter().map(marker_json).collect())),
    ];
    Value::object(members.into_iter().filter_map(|(key, value)| Some((key, value?))))
}

fn layer_json(layer: &TileLayer) -> Value {
    let values = (!layer.values().is_empty()).then(|| ("values", layer.values().iter().map(value_json).collect()));
    Value::object(
        [("name", layer.name().into()), ("cells", layer.cells().into())]
            .into_iter()
            .chain(values)
            .chain(census_json(layer)),
    )
}

fn value_json(value: &TileValue) -> Value {
    Value::object([
        ("number", u64::from(value.number).into()),
        ("name", value.name.as_str().into()),
        ("group", value.group.as_str().into()),
        ("cells", value.cells.into()),
    ])
}

fn marker_json(marker: &Marker) -> Value {
    Value::object([
        ("name", marker.name.as_str().into()),
        ("class", marker.class.as_str().into()),
        ("layer", marker.layer.as_str().into()),
        ("min", marker.min.into_iter().collect()),
        ("size", marker.size.into_iter().collect()),
    ])
}

/// The members that a layer has any of.
fn census_json(layer: &TileLayer) -> impl Iterator<Item = (&'static str, Value)> + use<> {
    let census = layer.census();
    let counts = |counts: BTreeMap<String, u64>| Value::object(counts.into_iter().map(|(name, n)| (name, n.into())));
    let value =
        |(json, n): (String, u64)| Value::object([("value", json.parse().unwrap_or_default()), ("count", n.into())]);
    let properties =
        census.properties.into_iter().map(|(name, values)| (name, values.into_iter().map(value).collect()));
    let members = [
        ("classes", counts(census.classes)),
        ("properties", Value::object(properties)),
        ("shapes", counts(census.shapes)),
    ];
    members.into_iter().filter(|(_, value)| value.as_object().is_some_and(|members| !members.is_empty()))
}

fn object_layers_json(level: &TileLevel) -> Option<Value> {
    let of_layer = |layer: &TileLayer| {
        Value::object(
            [("name", layer.name().into()), ("objects", layer.cells().into())].into_iter().chain(census_json(layer)),
        )
    };
    object_layers(level).next().map(|_| object_layers(level).map(of_layer).collect())
}

/// The bounds, the parts and the markers of a mesh file.
pub fn mesh_json(MeshLevel { mesh, parts, markers, .. }: &MeshLevel) -> Value {
    let [min, max] = mesh.bounds().unwrap_or_default().map(Value::from_iter);
    Value::object([
        ("triangles", (mesh.triangles().len() as u64).into()),
        ("min", min),
        ("max", max),
        ("parts", parts.iter().map(part_json).collect()),
        ("markers", markers.iter().map(mesh_marker_json).collect()),
    ])
}

fn part_json(part: &MeshPart) -> Value {
    Value::object([
        ("name", part.name.as_str().into()),
        ("parent", part.parent.map(|parent| parent as u64).into()),
        ("triangles", part.triangles.into()),
        ("collides", part.omission.is_none().into()),
        ("reason", part.omission.map(|omission| omission.to_string()).into()),
    ])
}

fn mesh_marker_json(marker: &MeshMarker) -> Value {
    Value::object([
        ("name", marker.name.as_str().into()),
        ("class", marker.class.as_str().into()),
        ("position", Value::from_iter(marker.position)),
        ("properties", Value::of(&marker.properties)),
    ])
}

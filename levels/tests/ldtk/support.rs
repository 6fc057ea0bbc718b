//! Small projects, and ways to look at what comes of them.

use std::io::ErrorKind;
use std::path::Path;

use lockstride_levels::{Error, Tile, TileLevel, TileMap, read_tiles};
use serde_json::{Value, json};

/// An IntGrid layer with a digit for each cell. Its values are 1 `dirt` and 3 `stone`, in `walls`, and 2 `ladder`.
pub(crate) fn grid(name: &str, pixels: u32, rows: &[&str]) -> Value {
    let cells: Vec<_> = rows.concat().chars().map(|digit| digit.to_digit(10).unwrap()).collect();
    json!({
        "__identifier": name, "__type": "IntGrid", "__cWid": rows[0].len(), "__cHei": rows.len(), "__gridSize": pixels,
        "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "layerDefUid": 1, "intGridCsv": cells,
    })
}

pub(crate) fn ground() -> Value {
    grid("Ground", 16, &["020", "123"])
}

pub(crate) fn things(entities: Value) -> Value {
    with(grid("Things", 32, &["0"]), json!({"__type": "Entities", "intGridCsv": [], "entityInstances": entities}))
}

/// A level of 48 x 32 pixels.
pub(crate) fn level(name: &str, layers: &[Value]) -> Value {
    json!({"identifier": name, "iid": format!("id-{name}"), "pxWid": 48, "pxHei": 32, "layerInstances": layers})
}

pub(crate) fn project(layers: &[Value]) -> Value {
    let values = json!([
        {"value": 1, "identifier": "dirt", "groupUid": 1},
        {"value": 3, "identifier": "stone", "groupUid": 1},
        {"value": 2, "identifier": "ladder", "groupUid": 0},
    ]);
    let defs = json!({
        "layers": [{"uid": 1, "intGridValues": values, "intGridValuesGroups": [{"uid": 1, "identifier": "walls"}]}],
        "entities": [{"uid": 7, "width": 8, "height": 16, "pivotX": 0.5, "pivotY": 1}],
    });
    json!({"jsonVersion": "1.5.3", "defaultGridSize": 8, "defs": defs, "levels": [level("Cave", layers)], "worlds": []})
}

pub(crate) fn with(mut object: Value, members: Value) -> Value {
    object.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    object
}

/// Reads the first file, with the rest there to be referred to.
pub(crate) fn try_files(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Vec<TileLevel>, Error> {
    let read = |path: &Path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path).ok_or(ErrorKind::NotFound)?;
        Ok(file.1.as_ref().to_vec())
    };
    read_tiles(files[0].0.as_ref(), &read)
}

pub(crate) fn try_load(project: &Value) -> Result<Vec<TileLevel>, Error> {
    try_files(&[("game.ldtk", project.to_string())])
}

pub(crate) fn load(layers: &[Value]) -> TileLevel {
    try_load(&project(layers)).unwrap().remove(0)
}

/// Returns the warnings.
#[track_caller]
pub(crate) fn assert_map(level: &TileLevel, classes: &[(&str, Tile)], rows: &[&str]) -> Vec<String> {
    let (map, warnings) = level.to_map(classes).unwrap();
    let want = TileMap::from_rows(rows, [0, 0]).unwrap();
    assert_eq!((map.origin(), map.size(), map.cells()), (want.origin(), want.size(), want.cells()), "{classes:?}");
    warnings
}

#[track_caller]
pub(crate) fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} should hold all of {parts:?}");
}

#[track_caller]
pub(crate) fn assert_one_warning(warnings: &[String], parts: &[&str]) {
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert_says(&warnings[0], parts);
}

//! Maps from other projects, against facts that another reader found in them. They are kept outside the repository.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use lockstride_levels::{Error, Tile, TileLevel, read_tiles};
use serde_json::{Value, json};

use crate::support::{assert_says, quads};

fn shared(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/levels").join(name)
}

pub(crate) fn read(name: &str) -> Result<TileLevel, Error> {
    read_tiles(&shared(name), &|path| std::fs::read(path)).map(|mut levels| levels.remove(0))
}

/// The cells of a layer that hold a solid tile or a part of one.
fn solid_cells(level: &TileLevel, layer: &str) -> BTreeSet<[i32; 2]> {
    let (map, _) = level.to_map(&[(layer, Tile::Solid)]).unwrap();
    let [left, top] = map.origin();
    let width = map.size()[0] as i32;
    let solids = (0..).zip(map.cells()).filter(|&(_, &tile)| tile == Tile::Solid);
    let whole = solids.map(|(index, _)| [left + index % width, top + index / width]);
    whole.chain(map.trapezoids().map(|(cell, _)| cell)).collect()
}

/// The first and last column and row that hold a solid cell.
fn bounds(cells: &BTreeSet<[i32; 2]>) -> Option<[i32; 4]> {
    let (xs, ys): (Vec<_>, Vec<_>) = cells.iter().map(|&[x, y]| (x, y)).unzip();
    Some([*xs.iter().min()?, *ys.iter().min()?, *xs.iter().max()?, *ys.iter().max()?])
}

fn check(name: &str, level: &TileLevel, facts: &Value) {
    let of_kind = |kind| facts["layers"].as_array().unwrap().iter().filter(move |layer| layer["kind"] == kind);
    let got: Vec<_> = level.layers().iter().map(|layer| json!([layer.name(), layer.cells()])).collect();
    let want: Vec<_> = of_kind("tile").map(|layer| json!([layer["name"], layer["non_empty"]])).collect();
    assert_eq!(got, want, "{name}");
    let objects: u64 = of_kind("object").map(|layer| layer["objects"].as_u64().unwrap()).sum();
    assert_eq!(level.markers().len() as u64, objects, "{name}");

    // The facts give bounds before any offset, and layer by layer.
    let alone = |layer: &&Value| of_kind("tile").filter(|other| other["name"] == layer["name"]).count() == 1;
    for layer in of_kind("tile").filter(alone).filter(|layer| layer["offset_px"] == json!([0.0, 0.0])) {
        let cells = solid_cells(level, layer["name"].as_str().unwrap());
        let want: Option<[i32; 4]> = serde_json::from_value(layer["cell_bounds"].clone()).unwrap();
        // A shape that is drawn freehand may reach into the next cell.
        let has_shapes = level.layers().iter().any(|layer| !layer.census().shapes.is_empty());
        let miss =
            bounds(&cells).zip(want).and_then(|(got, want)| (0..4).map(|side| got[side].abs_diff(want[side])).max());
        assert!(
            miss.map_or(cells.is_empty() && want.is_none(), |miss| miss <= has_shapes.into()),
            "{name}: {}",
            layer["name"]
        );
    }
}

#[test]
#[ignore = "reads ../shared/levels"]
fn every_public_map_has_the_expected_layers_and_objects() {
    let expected: Value = serde_json::from_slice(&std::fs::read(shared("expected.json")).unwrap()).unwrap();
    for (name, facts) in expected["files"].as_object().unwrap().iter().filter(|(_, facts)| facts["format"] == "tiled") {
        match facts["orientation"].as_str().unwrap() {
            "orthogonal" => check(name, &read(name).unwrap(), facts),
            other => assert_says(&read(name).unwrap_err().to_string(), &[&format!("{other:?}")]),
        }
    }
}

#[test]
#[ignore = "reads ../shared/levels"]
fn negative_chunks_reach_past_the_size_in_the_header() {
    for (name, cells, span) in [
        ("tiled/bevy_ecs_tiled/demo_platformer/demo.tmx", 107, [-12, 2, 14, 10]),
        ("tiled/excalibur-tiled/orthogonal-infinite/orthogonal-infinite.tmj", 580, [-36, -28, 57, 39]),
    ] {
        let level = read(name).unwrap();
        let solid = solid_cells(&level, level.layers()[0].name());
        assert_eq!(solid.len(), cells);
        assert_eq!(bounds(&solid), Some(span));
    }
}

#[test]
#[ignore = "reads ../shared/levels"]
fn every_layer_of_every_public_map_can_collide() {
    let expected: Value = serde_json::from_slice(&std::fs::read(shared("expected.json")).unwrap()).unwrap();
    for (name, _) in expected["files"].as_object().unwrap().iter().filter(|(_, f)| f["orientation"] == "orthogonal") {
        let level = read(name).unwrap();
        for layer in level.layers().iter().chain(level.object_layers()).filter(|layer| layer.cells() > 0) {
            let (map, warnings) = level.to_map(&[(layer.name(), Tile::Goal)]).unwrap();
            let is_lost = warnings.iter().any(|warning| warning.contains("outside the map"));
            assert!(is_lost || !quads(&map, Tile::Goal).is_empty(), "{name}: {}", layer.name());
        }
    }
}

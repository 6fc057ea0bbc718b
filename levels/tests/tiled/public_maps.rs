//! Maps from other projects, against facts that another reader found in them. They are kept outside the repository.

use std::path::{Path, PathBuf};

use lockstride_levels::{Error, Tile, TileLevel, TileMap, read_tiles};
use serde_json::{Value, json};

use crate::support::{assert_says, solid};

fn shared(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/levels").join(name)
}

fn read(name: &str) -> Result<TileLevel, Error> {
    read_tiles(&shared(name), &|path| std::fs::read(path)).map(|mut levels| levels.remove(0))
}

/// The first and last column and row that hold a solid cell.
fn bounds(map: &TileMap) -> Option<[i32; 4]> {
    let ([left, top], width) = (map.origin(), map.size()[0] as i32);
    let solids = (0..).zip(map.cells()).filter(|&(_, &tile)| tile == Tile::Solid);
    let (xs, ys): (Vec<_>, Vec<_>) = solids.map(|(index, _)| (left + index % width, top + index / width)).unzip();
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
        let (map, _) = solid(level, layer["name"].as_str().unwrap());
        assert_eq!(json!(bounds(&map)), layer["cell_bounds"], "{name}: {}", layer["name"]);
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
        let (map, _) = solid(&level, level.layers()[0].name());
        assert_eq!(map.cells().iter().filter(|&&tile| tile == Tile::Solid).count(), cells);
        assert_eq!(bounds(&map), Some(span));
    }
}

//! LDtk's own projects, against facts that another reader found in them. They are kept outside the repository.

use std::path::{Path, PathBuf};

use lockstride_levels::{Tile, TileLevel, TileMap, read_tiles};
use serde_json::{Value, json};

fn shared(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/levels").join(name)
}

fn read(name: &str) -> Vec<TileLevel> {
    read_tiles(&shared(name), &|path| std::fs::read(path)).unwrap()
}

fn count(map: &TileMap, tile: Tile) -> usize {
    map.cells().iter().filter(|&&cell| cell == tile).count()
}

fn check(level: &TileLevel, facts: &Value) {
    assert_eq!((json!(level.world()), json!(level.name())), (facts["world"].clone(), facts["name"].clone()));
    let of_kind = |kind| facts["layers"].as_array().unwrap().iter().filter(move |layer| layer["kind"] == kind);
    let entities: u64 = of_kind("Entities").map(|layer| layer["entities"].as_u64().unwrap()).sum();
    assert_eq!((level.markers().len() as u64, level.layers().len()), (entities, of_kind("IntGrid").count()));
    let tile = u64::from(level.tile_pixels().unwrap());
    let size = [0, 1].map(|axis| facts["size_px"][axis].as_u64().unwrap().div_ceil(tile) as u32);
    for (layer, facts) in level.layers().iter().zip(of_kind("IntGrid")) {
        let used = || layer.values().iter().filter(|value| value.cells > 0);
        let values: Value = used().map(|value| (value.number.to_string(), value.cells)).collect();
        assert_eq!(
            json!([layer.name(), layer.cells(), values]),
            json!([facts["name"], facts["non_empty"], facts["values"]])
        );
        for value in used() {
            let (map, _) = level.to_map(&[(&format!("{}/{}", layer.name(), value.number), Tile::Solid)]).unwrap();
            assert_eq!(map.size(), size);
            if facts["tile_size"] == tile && facts["offset_px"] == json!([0, 0]) {
                assert_eq!(count(&map, Tile::Solid) as u64, value.cells, "{}", level.name());
            }
        }
    }
}

#[test]
#[ignore = "reads ../shared/levels"]
fn every_project_matches_its_facts() {
    let facts: Value = serde_json::from_slice(&std::fs::read(shared("expected.json")).unwrap()).unwrap();
    let projects: Vec<_> =
        facts["files"].as_object().unwrap().iter().filter(|(name, _)| name.ends_with(".ldtk")).collect();
    assert!(projects.len() >= 12);
    for (name, facts) in projects {
        let levels = read(name);
        let facts = facts["levels"].as_array().unwrap();
        assert_eq!(levels.len(), facts.len(), "{name}");
        levels.iter().zip(facts).for_each(|(level, facts)| check(level, facts));
    }
}

#[test]
#[ignore = "reads ../shared/levels"]
fn the_platformer_has_its_player_on_its_pivot_and_ladders_that_are_not_solid() {
    let level = &read("ldtk/samples/Typical_2D_platformer_example.ldtk")[0];
    let player = level.markers().iter().find(|marker| marker.name == "Player").unwrap();
    assert_eq!([player.min, player.size].map(|pair| pair.map(|tiles| tiles * 16.0)), [[172.0, 184.0], [24.0; 2]]);
    for solid in ["walls", "Collisions"] {
        let (map, warnings) = level.to_map(&[(solid, Tile::Solid), ("ladder", Tile::Ladder)]).unwrap();
        assert_eq!((count(&map, Tile::Solid), count(&map, Tile::Ladder), warnings.len()), (441 + 195, 21, 0));
    }
}

#[test]
#[ignore = "reads ../shared/levels"]
fn layers_of_8_and_16_pixels_line_up() {
    let name = "ldtk/samples/Test_file_for_API_showing_all_features.ldtk";
    let project: Value = serde_json::from_slice(&std::fs::read(shared(name)).unwrap()).unwrap();
    let level = &read(name)[0];
    assert_eq!((level.tile_pixels(), level.layers().len()), (Some(8), 3));
    for layer in level.layers() {
        let mut written = project["levels"][0]["layerInstances"].as_array().unwrap().iter();
        let written = written.find(|written| written["__identifier"] == layer.name()).unwrap();
        let [grid, columns] = ["__gridSize", "__cWid"].map(|key| written[key].as_i64().unwrap() as i32);
        let (map, _) = level.to_map(&[(layer.name(), Tile::Solid)]).unwrap();
        for (x, y) in (0..85).flat_map(|x| (0..71).map(move |y| (x, y))) {
            let value = &written["intGridCsv"][(y * 8 / grid * columns + x * 8 / grid) as usize];
            assert_eq!(map.get(x, y) == Some(Tile::Solid), *value != 0, "{} at ({x}, {y})", layer.name());
        }
    }
}

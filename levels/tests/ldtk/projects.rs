//! Worlds, level files, versions and encodings.

use lockstride_levels::Tile::{Ladder, Solid};
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn levels_come_world_by_world() {
    let world = |name, levels: &[&str]| {
        let levels: Value = levels.iter().map(|name| level(name, &[])).collect();
        json!({"identifier": name, "levels": levels})
    };
    let worlds = [world("Over", &["A", "B"]), world("Bare", &[]), world("Under", &["A"])];
    let levels = try_load(&with(project(&[]), json!({"levels": [], "worlds": worlds}))).unwrap();
    let names: Vec<_> = levels.iter().map(|level| (level.world().unwrap(), level.name())).collect();
    assert_eq!(names, [("Over", "A"), ("Over", "B"), ("Under", "A")]);
    assert_eq!((levels[1].iid(), load(&[]).world()), (Some("id-B"), None));
}

fn split(reference: &str) -> String {
    let listed = with(level("Cave", &[]), json!({"layerInstances": null, "externalRelPath": reference}));
    with(project(&[]), json!({"levels": [listed]})).to_string()
}

#[test]
fn a_level_file_is_found_beside_the_project() {
    for reference in ["game/Cave.ldtkl", "game\\Cave.ldtkl", "../maps/game/Cave.ldtkl"] {
        let cave = format!("\u{feff}{}", level("Cave", &[ground()]));
        let levels = try_files(&[("maps/game.ldtk", split(reference)), ("maps/game/Cave.ldtkl", cave)]).unwrap();
        assert_map(&levels[0], &[("walls", Solid)], &["...", "#.#"]);
    }
}

#[test]
fn a_fault_in_a_level_file_names_that_file() {
    let error = |name, content: String| try_files(&[("game.ldtk", split("a.ldtkl")), (name, content)]).unwrap_err();
    assert_says(error("b.ldtkl", String::new()), &["game.ldtk: level \"Cave\"", "cannot be read: a.ldtkl"]);
    assert_says(error("a.ldtkl", "{\n\"identifier\": 3".into()), &["a.ldtkl:2:"]);
    assert_says(error("a.ldtkl", level("Hill", &[]).to_string()), &["a.ldtkl holds the level \"Hill\""]);
    let refers_to_itself = with(level("Cave", &[]), json!({"layerInstances": null, "externalRelPath": "a.ldtkl"}));
    assert_says(error("a.ldtkl", refers_to_itself.to_string()), &["a.ldtkl: level \"Cave\"", "layerInstances"]);
}

#[test]
fn no_file_of_another_format_is_quoted() {
    for private in ["PRIVATE", r#""PRIVATE""#, r#"{"jsonVersion": "3.1 PRIVATE", "layerInstances": "PRIVATE"}"#] {
        let as_project = try_files(&[("game.ldtk", private)]).unwrap_err();
        let as_level = try_files(&[("game.ldtk", split("note")), ("note", private.into())]).unwrap_err();
        assert!(!format!("{as_project} {as_level}").contains("PRIVATE"), "{as_project} {as_level}");
    }
}

#[test]
fn a_level_file_alone_points_to_its_project() {
    for name in ["Cave.ldtkl", "Cave.json"] {
        assert_says(try_files(&[(name, level("Cave", &[]).to_string())]).unwrap_err(), &[name, "project's .ldtk file"]);
    }
}

#[test]
fn old_sparse_cells_count_from_zero_and_old_values_by_position() {
    let cells = json!([{"coordId": 1, "v": 1}, {"coordId": 3, "v": 0}, {"coordId": 4, "v": -1}]);
    let mut project = project(&[with(ground(), json!({"intGridCsv": null, "intGrid": cells}))]);
    project["jsonVersion"] = json!("0.6.0");
    project["defs"]["layers"][0] = json!({"uid": 1, "intGridValues": [{"identifier": "rock"}, {"identifier": null}]});
    assert_map(&try_load(&project).unwrap()[0], &[("rock", Solid), ("2", Ladder)], &[".H.", "#.."]);
}

#[test]
fn other_versions_are_refused_by_number_whatever_they_hold() {
    for version in ["0.5.2", "2.0.0"] {
        let error = try_load(&json!({"jsonVersion": version, "levels": 3})).unwrap_err();
        assert_says(error, &["game.ldtk", version, "0.6 to 1.x"]);
    }
}

#[test]
fn a_project_is_known_by_its_content_in_any_usual_encoding() {
    let text = project(&[grid("Forêt", 16, &["100", "000"])]).to_string();
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ansi = text.chars().map(|letter| letter as u8).collect();
    for (bytes, name, warnings) in [(text.into_bytes(), "Forêt", 0), (utf16, "Forêt", 0), (ansi, "For\u{fffd}t", 1)] {
        let level = &try_files(&[("game.json", bytes)]).unwrap()[0];
        assert_map(level, &[(name, Solid)], &["#..", "..."]);
        assert_eq!(level.warnings().len(), warnings);
    }
}

#[test]
fn whole_numbers_may_have_a_point() {
    let layer =
        |first| with(ground(), json!({"__gridSize": 16.0, "layerDefUid": 1.0, "intGridCsv": [first, 0, 0, 0, 0, 0]}));
    assert_map(&load(&[layer(3.0)]), &[("stone", Solid)], &["#..", "..."]);
    assert_says(try_load(&project(&[layer(3.5)])).unwrap_err(), &["game.ldtk:1:", "`3.5`", "a whole number"]);
}

#[test]
#[cfg(feature = "tiled")]
fn a_tiled_map_that_mentions_ldtk_keys_is_still_a_tiled_map() {
    let map = json!({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [], "class": "jsonVersion"});
    assert_eq!(try_files(&[("cave.json", map.to_string())]).unwrap()[0].name(), "cave");
}

#[test]
fn artwork_does_not_count_towards_the_limit_on_parts() {
    let tiles = format!("[{}{{}}]", r#"{"px":[],"src":[],"d":[]},"#.repeat(1 << 19));
    let with_tiles = |key: &str| {
        let text = project(&[with(ground(), json!({key: "TILES", "autoLayerTiles": []}))]).to_string();
        try_files(&[("game.ldtk", text.replace("\"TILES\"", &tiles))])
    };
    assert_map(&with_tiles("gridTiles").unwrap()[0], &[("walls", Solid)], &["...", "#.#"]);
    assert_says(with_tiles("other").unwrap_err(), &["more than the limit"]);
}

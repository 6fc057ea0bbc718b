//! Damaged and oversized projects.

use lockstride_levels::Tile;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn what_is_no_project_is_refused() {
    for (text, cause) in [
        (" \n", "game.ldtk: the file is empty"),
        ("<map/>", "not an LDtk project: it is not a JSON object"),
        ("{}", "no \"jsonVersion\""),
        ("{\"jsonVersion\": \"1.5.3\",\n\"levels\": [", "game.ldtk:2:"),
        ("{\"jsonVersion\": \"1.5.3\"}", "no \"defs\""),
        (&with(project(&[]), json!({"levels": []})).to_string(), "has no levels"),
        (&project(&[with(ground(), json!({"__type": "Grid"}))]).to_string(), "`IntGrid`"),
        (&project(&[with(ground(), json!({"intGridCsv": [-1]}))]).to_string(), "`-1`"),
    ] {
        assert_says(try_files(&[("game.ldtk", text)]).unwrap_err(), &["game.ldtk", cause]);
    }
}

#[test]
fn a_fault_in_a_layer_names_it_and_its_level() {
    let sparse = |at, v| json!({"intGridCsv": null, "intGrid": [{"coordId": at, "v": v}]});
    for (members, cause) in [
        (json!({"intGridCsv": [1, 2]}), "has 2 cells, and a layer of 3 x 2 needs 6"),
        (json!({"intGridCsv": null}), "no \"intGridCsv\""),
        (json!({"__gridSize": 0}), "grid size is 0"),
        (json!({"__cWid": 0}), "no cells"),
        (json!({"layerDefUid": 9}), "no layer with the uid 9"),
        (json!({"__pxTotalOffsetX": i32::MIN}), "beyond the limit"),
        (json!({"__cWid": u32::MAX, "__cHei": u32::MAX, "intGridCsv": null, "intGrid": []}), "more than the limit"),
        (sparse(6, 0), "coordId 6 is outside"),
        (sparse(0, -2), "value -2"),
    ] {
        let error = try_load(&project(&[with(ground(), members)])).unwrap_err();
        assert_says(error, &["game.ldtk: level \"Cave\", layer \"Ground\": ", cause]);
    }
}

#[test]
fn a_value_is_defined_once_and_is_not_zero() {
    for (number, cause) in [(3, "the value 3 twice"), (0, "the value 0")] {
        let mut project = project(&[ground()]);
        project["defs"]["layers"][0]["intGridValues"][0]["value"] = json!(number);
        assert_says(try_load(&project).unwrap_err(), &["layer \"Ground\"", cause]);
    }
}

#[test]
fn a_small_file_cannot_ask_for_much() {
    let sized = |pixels: u32, layers: &[Value]| {
        with(project(&[]), json!({"levels": [with(level("Cave", layers), json!({"pxWid": pixels, "pxHei": pixels}))]}))
    };
    assert_says(try_load(&sized(u32::MAX, &[ground()])).unwrap_err(), &["level \"Cave\"", "limit", "a tile is 16 px"]);

    let vast = grid("Vast", 8192, &["1"]);
    let layers = [grid("Fine", 1, &["1"]), vast.clone(), vast];
    assert_says(try_load(&sized(8192, &layers)).unwrap_err(), &["layer \"Vast\"", "together hold more than"]);

    let mut wordy = project(&vec![ground(); 200]);
    wordy["defs"]["layers"][0]["intGridValues"][0]["identifier"] = json!("x".repeat(1 << 20));
    assert_says(try_load(&wordy).unwrap_err(), &["names", "more than the limit"]);
}

/// The JSON pointer of everything in a value.
fn pointers(value: &Value, at: String) -> Vec<String> {
    let inner: Vec<_> = match value {
        Value::Object(members) => members.iter().map(|(key, value)| (key.clone(), value)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        _ => Vec::new(),
    };
    let mut all: Vec<_> = inner.into_iter().flat_map(|(step, value)| pointers(value, format!("{at}/{step}"))).collect();
    all.push(at);
    all
}

proptest! {
    #[test]
    fn damage_gives_a_map_or_names_the_file(edits in prop::collection::vec(any::<[prop::sample::Index; 2]>(), 1..4)) {
        let odd = json!([null, 0, 1, -1, 0.5, 1e300, i32::MIN, i32::MAX, u32::MAX, u64::MAX, "", [], {}]);
        let entities = things(json!([{"__identifier": "Player", "defUid": 7, "px": [3, 4]}]));
        let mut project = project(&[entities, ground(), grid("Big", 24, &["10", "03"])]);
        for [place, value] in edits {
            let place = place.get(&pointers(&project, String::new())).clone();
            *project.pointer_mut(&place).unwrap() = value.get(odd.as_array().unwrap()).clone();
        }
        match try_load(&project) {
            Ok(levels) => {
                let classes: Vec<_> = levels[0].layers().iter().map(|layer| (layer.name(), Tile::Solid)).collect();
                prop_assert!(levels[0].to_map(&classes).is_ok());
            }
            Err(error) => prop_assert!(error.to_string().starts_with("game.ldtk:"), "{error}"),
        }
    }
}

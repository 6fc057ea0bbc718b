use serde_json::json;

use crate::support::*;

#[test]
fn layers_and_markers_are_listed() {
    let folder = Folder::new(&room()).with("cave.tmj", tiled_map());
    let marker = json!({"name": "door", "class": "", "layer": "Places", "min": [0.5, 1], "size": [0, 0]});
    let level = json!({"name": "cave", "layers": [{"name": "Ground", "cells": 3}], "markers": [marker]});
    assert_eq!(folder.json("inspect cave.tmj"), [json!({"levels": [level]})]);
    assert_has(&folder.done("inspect cave.tmj").0, &["\"Ground\": 3 cells", "\"door\" in \"Places\" at (0.50, 1.00)"]);
}

#[test]
fn a_person_is_spared_a_long_list_of_markers() {
    let mut map = tiled_map();
    map["layers"][1]["objects"] = (1..=25).map(|id| json!({"id": id, "x": 0, "y": 0})).collect();
    assert_has(&Folder::new(&room()).with("cave.tmj", map).done("inspect cave.tmj").0, &["25 markers", "and 5 more"]);
}

#[test]
fn what_is_not_a_level_is_refused_by_name() {
    let folder = Folder::new(&room()).with("cut.tmx", "<map orientation=");
    for file in ["cut.tmx", "lost.tmx", "game.json"] {
        folder.refused(&format!("inspect {file} --json"), &[file]);
    }
}

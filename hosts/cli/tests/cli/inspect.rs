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
fn each_layer_is_listed_with_its_classes_properties_and_shapes() {
    let mut map = tiled_map();
    let plank = json!({"type": "Plank", "width": 8, "height": 2, "properties": [{"name": "creaks", "value": true}]});
    map["layers"][1]["objects"] = json!([plank, plank, {"point": true}]);
    let folder = Folder::new(&room()).with("cave.tmj", map);
    let layer = json!({
        "name": "Places", "objects": 2, "classes": {"Plank": 2}, "shapes": {"rectangle": 2},
        "properties": {"creaks": [{"value": true, "count": 2}]},
    });
    assert_eq!(folder.json("inspect cave.tmj")[0]["levels"][0]["objectLayers"], json!([layer]));
    let said =
        ["\"Places\": 2 objects", "classes: \"Plank\" (2)", "property \"creaks\": true (2)", "shapes: rectangle (2)"];
    assert_has(&folder.done("inspect cave.tmj").0, &said);
}

#[test]
fn an_ldtk_project_is_listed_with_its_worlds_and_values() {
    let layer = json!({
        "__identifier": "Ground", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "__gridSize": 8,
        "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "layerDefUid": 1, "intGridCsv": [2, 0, 2],
    });
    let def = json!({
        "uid": 1,
        "intGridValues": [{"value": 2, "identifier": "dirt", "groupUid": 1}],
        "intGridValuesGroups": [{"uid": 1, "identifier": "walls"}],
    });
    let level = json!({"identifier": "Cave", "iid": "c4", "pxWid": 24, "pxHei": 8, "layerInstances": [layer]});
    let worlds = json!([{"identifier": "Under", "levels": [level]}]);
    let project = json!({"jsonVersion": "1.5.3", "defs": {"layers": [def]}, "worlds": worlds});
    let folder = Folder::new(&room()).with("game.ldtk", project);

    let values = json!([{"number": 2, "name": "dirt", "group": "walls", "cells": 2}]);
    let layers = json!([{"name": "Ground", "cells": 2, "values": values}]);
    let level =
        json!({"name": "Cave", "world": "Under", "iid": "c4", "tilePixels": 8, "layers": layers, "markers": []});
    assert_eq!(folder.json("inspect game.ldtk"), [json!({"levels": [level]})]);
    let said = ["Under/Cave: ", "tiles of 8 px", "value 2 \"dirt\" in group \"walls\": 2 cells"];
    assert_has(&folder.done("inspect game.ldtk").0, &said);
}

#[test]
fn a_person_is_spared_a_long_list_of_markers() {
    let mut map = tiled_map();
    map["layers"][1]["objects"] = (1..=25).map(|id| json!({"id": id, "x": 0, "y": 0})).collect();
    assert_has(&Folder::new(&room()).with("cave.tmj", map).done("inspect cave.tmj").0, &["25 markers", "and 5 more"]);
}

#[test]
fn a_mesh_is_counted_before_any_cleaning() {
    let obj = "v -1 0 0\nv 2 0 0\nv 2 0.5 4\nv -1 0.5 4\nv 99 99 99\nf 1 2 3 4\nf 1 1 1\nsurf\n";
    let folder = Folder::new(&room()).with("RAMP.OBJ", obj);
    let parts = json!([{"name": "", "parent": null, "triangles": 3, "collides": true, "reason": null}]);
    let facts = json!({"triangles": 3, "min": [-1, 0, 0], "max": [2, 0.5, 4], "parts": parts, "markers": []});
    assert_eq!(folder.json("inspect RAMP.OBJ"), [facts]);
    let (out, err) = folder.done("inspect RAMP.OBJ");
    assert_has(&out, &["RAMP.OBJ: 3 triangles", "x from -1.00 to 2.00 (3.00 m)"]);
    assert_has(&err, &["warning", "RAMP.OBJ:8"]);
}

#[test]
fn a_mesh_lists_its_parts_with_why_they_do_not_collide_and_its_markers() {
    let gltf = json!({
        "asset": {"version": "2.0"},
        "nodes": [
            {"name": "Yard", "children": [1, 2]},
            {"name": "Plan\u{1b}-noimp", "mesh": 0},
            {"name": "Post.001", "translation": [1, 2, 3]},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"componentType": 5126, "count": 6, "type": "VEC3"}],
    });
    let said = [
        "\n    part \"Plan\\u{1b}-noimp\": 2 triangles, does not collide: marked -noimp",
        "marker \"Post.001\" of class \"Post\" at (1.00, 2.00, 3.00)",
    ];
    assert_has(&Folder::new(&room()).with("yard.gltf", gltf).done("inspect yard.gltf").0, &said);
}

#[test]
fn what_is_not_a_level_is_refused_by_name() {
    let folder = Folder::new(&room()).with("cut.tmx", "<map orientation=").with("cut.glb", "glTF");
    for file in ["cut.tmx", "cut.glb", "lost.gltf", "lost.tmx", "game.json"] {
        folder.refused(&format!("inspect {file} --json"), &[file]);
    }
}

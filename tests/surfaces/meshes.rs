//! The `surfaces` of mesh files.

use lockstride_scenes::{Json, json};

use crate::support::{assert_refused, below, open, space};

/// Five triangles in a row, at these parts and materials: `Yard` with none and with `Snow 1`, `Sign`, which is to be left
/// out, and `Rink` with `Snow 1` and its child `Edge` with `Planks`.
fn obj(text: &str) -> String {
    let vertices = (0..5).map(|x| format!("v {x} 0 -1\nv {x}.5 0 1\nv {} 0 -1\n", x + 1));
    vertices.collect::<String>() + text
}

const FACES: &str =
    "o Yard\nf 1 2 3\nusemtl Snow 1\nf 4 5 6\no Sign\nf 7 8 9\no Rink\nf 10 11 12\ng Edge\nusemtl Planks\nf 13 14 15\n";

/// The same five. `Yard` has two primitives, and the others share a mesh's triangle.
fn gltf() -> Json {
    let primitive =
        |accessor: u32, material: Json| json!({ "attributes": { "POSITION": accessor }, "material": material });
    let accessor = |offset: u32| json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 3, "type": "VEC3" });
    json!({
        "asset": { "version": "2.0" },
        "nodes": [
            { "name": "Yard", "mesh": 0 },
            { "name": "Sign", "mesh": 1, "translation": [2, 0, 0] },
            { "name": "Rink", "mesh": 1, "translation": [3, 0, 0], "children": [3] },
            { "name": "Edge", "mesh": 2, "translation": [1, 0, 0] },
        ],
        "meshes": [
            { "primitives": [primitive(0, Json::Null), primitive(1, json!(1))] },
            { "primitives": [primitive(0, json!(1))] },
            { "primitives": [primitive(0, json!(2))] },
        ],
        "materials": [{}, { "name": "Snow 1", "doubleSided": true }, { "name": "Planks" }],
        "accessors": [accessor(0), accessor(36)],
        "bufferViews": [{ "buffer": 0, "byteLength": 72 }],
        "buffers": [{ "byteLength": 72, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAIC/AAAAPwAAAAAAAIA/AACAPwAAAAAAAIC/AACAPwAAAAAAAIC/AADAPwAAAAAAAIA/AAAAQAAAAAAAAIC/" }],
    })
}

fn yard(surfaces: Json) -> Json {
    json!({ "file": "yard", "exclude": ["Sign"], "surfaces": surfaces })
}

fn row(scene: &Json, file: &str) -> [Json; 4] {
    let mut game = open(scene, file).unwrap();
    [0.5, 1.5, 3.5, 4.5].map(|x| below(&mut game, [x, 0.0]))
}

#[test]
fn parts_and_the_files_own_materials_choose_alike_in_every_format() {
    let snow = json!({ "meshMaterials": ["Snow*"], "material": "mud" });
    let rink = json!({ "parts": ["Rink"], "material": "ice" });
    let both = json!({ "parts": ["Rink"], "meshMaterials": ["Snow 1"], "material": "wood" });
    let cases = [
        (json!([snow]), ["default", "mud", "mud", "default"]),
        (json!([snow, rink]), ["default", "mud", "ice", "ice"]),
        (json!([rink, snow]), ["default", "mud", "mud", "ice"]),
        (json!([both]), ["default", "default", "wood", "default"]),
    ];
    for file in [obj(FACES), obj(FACES).replace('\n', " \r\n"), gltf().to_string()] {
        for (surfaces, materials) in &cases {
            let level = yard(surfaces.clone());
            assert_eq!(row(&space(level.clone(), json!([])), &file), *materials, "{surfaces}");
            let piece = json!([{ "kind": "piece", "mesh": "yard" }]);
            assert_eq!(row(&space(json!({ "meshes": { "yard": level } }), piece), &file), *materials, "{surfaces}");
        }
    }
}

#[test]
fn what_no_surface_chooses_has_the_levels_material() {
    let mut level = yard(json!([{ "parts": ["Edge"], "material": "default" }]));
    level["material"] = json!("stone");
    level["boxes"] = json!([{ "min": [0, 1, -1], "max": [1, 2, 1], "material": "ice" }]);
    assert_eq!(row(&space(level, json!([])), &obj(FACES)), ["ice", "stone", "stone", "default"]);
}

#[test]
fn damaged_materials_do_not_keep_a_gltf_file_from_colliding() {
    let mut file = gltf();
    file["materials"] = json!({ "not": "a list" });
    file["meshes"][1]["primitives"][0]["material"] = json!("snow");
    let scene = space(yard(json!([{ "parts": ["Rink"], "material": "ice" }])), json!([]));
    assert_eq!(row(&scene, &file.to_string()), ["default", "default", "ice", "ice"]);
}

#[test]
fn where_a_material_lies_is_part_of_the_fingerprint() {
    let scene = space(yard(json!([{ "meshMaterials": ["Planks"], "material": "wood" }])), json!([]));
    let files = [FACES.into(), FACES.replace("Snow 1", "Planks")];
    let [first, second] = files.map(|faces| open(&scene, &obj(&faces)).unwrap().fingerprint());
    assert_ne!(first, second);
}

#[test]
fn a_bad_surface_is_named_at_its_place() {
    let rink = json!({ "parts": ["Rink"], "material": "ice" });
    let cases = [
        (json!([{ "parts": ["Rnik"], "material": "ice" }]), ["surfaces[0].parts[0]", "\"Rink\""]),
        (
            json!([rink, { "meshMaterials": ["Plank"], "material": "ice" }]),
            ["surfaces[1].meshMaterials[0]", "\"Planks\""],
        ),
        (json!([{ "parts": ["Rink"], "material": "ise" }]), ["surfaces[0].material", "`ice`"]),
        (json!([{ "parts": ["Rink"] }]), ["surfaces[0]", "needs a `material`"]),
        (json!([{ "material": "ice" }]), ["surfaces[0]", "needs `parts`"]),
        (json!(vec![&rink; 129]), ["129 surfaces", "128"]),
    ];
    for (surfaces, words) in cases {
        assert_refused(&space(yard(surfaces), json!([])), &obj(FACES), &words);
    }
    assert_eq!(row(&space(yard(json!(vec![&rink; 128])), json!([])), &obj(FACES))[2], "ice");
    assert_refused(&space(json!({ "surfaces": [rink] }), json!([])), "", &["surfaces", "`file`"]);
}

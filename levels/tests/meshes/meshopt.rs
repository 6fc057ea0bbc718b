//! Files that are compressed with meshopt.

use meshoptimizer_rs::Workspace;
use meshoptimizer_rs::codec::{self, ExpMode, IndexEncoding, VertexEncoding};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::support::*;

/// Each with the newest version of the vertex codec that it allows.
const EXTENSIONS: [(&str, u8); 2] = [("EXT_meshopt_compression", 0), ("KHR_meshopt_compression", 1)];

/// Adds a view of a buffer that is not there, as files with no fallback have, and returns its index.
fn compressed(gltf: &mut Gltf, extension: &str, stream: &[u8], mut layout: Value) -> usize {
    let index = gltf.view(stream);
    let view = &mut gltf.json["bufferViews"][index];
    layout.as_object_mut().unwrap().append(view.as_object_mut().unwrap());
    let length = layout["count"].as_u64().unwrap() * layout["byteStride"].as_u64().unwrap();
    *view = json!({"buffer": 1, "byteLength": length, "byteStride": layout["byteStride"], "extensions": {extension: layout}});
    gltf.push("buffers", json!({"byteLength": length, "extensions": {extension: {"fallback": true}}}));
    index
}

fn attributes(gltf: &mut Gltf, (extension, version): (&str, u8), bytes: &[u8], stride: usize, filter: &str) -> usize {
    let count = bytes.len() / stride;
    let encoding = VertexEncoding::new(version, 2).unwrap();
    let stream = codec::encode_vertex_buffer(bytes, count, stride, encoding, &mut Workspace::default()).unwrap();
    compressed(
        gltf,
        extension,
        &stream,
        json!({"mode": "ATTRIBUTES", "count": count, "byteStride": stride, "filter": filter}),
    )
}

/// A [`terrain`], with filtered floats and a triangle list, or else with quantised positions and plain indices.
fn file(extension: (&str, u8), side: u32, is_filtered: bool) -> Gltf {
    let (corners, indices) = terrain(side);
    let count = corners.len() / 3;
    let workspace = &mut Workspace::default();
    let mut gltf = Gltf::unit().with("/extensionsRequired", json!([extension.0, "KHR_mesh_quantization"]));
    let (view, component, mode, stream) = if is_filtered {
        let bytes = codec::encode_filter_exp(count, 12, 20, &corners, ExpMode::Separate, workspace).unwrap();
        let stream = codec::encode_index_buffer(&indices, IndexEncoding::DEFAULT, workspace);
        (attributes(&mut gltf, extension, &bytes, 12, "EXPONENTIAL"), 5126, "TRIANGLES", stream)
    } else {
        let bytes: Vec<u8> =
            corners.chunks(3).flat_map(|at| [at[0], at[1], at[2], 0.0].map(|part| part as u8)).collect();
        let stream = codec::encode_index_sequence(&indices, IndexEncoding::DEFAULT, workspace);
        (attributes(&mut gltf, extension, &bytes, 4, "NONE"), 5121, "INDICES", stream)
    };
    gltf.json["accessors"][0] = json!({"bufferView": view, "type": "VEC3", "componentType": component, "count": count});
    let view = compressed(
        &mut gltf,
        extension.0,
        &stream.unwrap(),
        json!({"mode": mode, "count": indices.len(), "byteStride": 2}),
    );
    let accessor = json!({"bufferView": view, "type": "SCALAR", "componentType": 5123, "count": indices.len()});
    gltf.primitive()["indices"] = gltf.push("accessors", accessor).into();
    gltf
}

#[test]
fn every_mode_gives_the_triangles_that_went_in() {
    for extension in EXTENSIONS {
        assert_is_terrain(&load(file(extension, 20, true).binary()), 20);
        assert_is_terrain(&load(file(extension, 20, false).text()), 20);
    }
}

#[test]
fn instances_are_turned_by_filtered_quaternions() {
    let half_turn = codec::encode_filter_quat(1, 8, 12, &[0.0, 0.0, 1.0, 0.0], &mut Workspace::default()).unwrap();
    let mut gltf = Gltf::unit();
    let view = attributes(&mut gltf, EXTENSIONS[0], &half_turn, 8, "QUATERNION");
    let rotation = json!({"bufferView": view, "type": "VEC4", "componentType": 5122, "normalized": true, "count": 1});
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"ROTATION": gltf.push("accessors", rotation)}}});
    assert_eq!(
        load(gltf.with("/nodes/0/extensions", instancing).text()),
        [[[0.0; 3], [-1.0, 0.0, 0.0], [0.0, -1.0, 0.0]]]
    );
}

#[test]
fn a_bad_layout_is_refused_with_its_place() {
    let cases = [
        ("count", json!(4e6), "the limit leaves room for"),
        ("count", json!(900), "cannot be decoded"),
        ("byteLength", json!(9999), "its buffer has"),
        ("mode", json!("LINES"), "\"LINES\" is not a meshopt mode"),
        ("filter", json!("BLUR"), "\"BLUR\" is not a meshopt filter"),
        ("filter", json!("OCTAHEDRAL"), "cannot be decoded"),
    ];
    for (key, value, cause) in cases {
        let gltf =
            file(EXTENSIONS[0], 2, true).with(&format!("/bufferViews/1/extensions/{}/{key}", EXTENSIONS[0].0), value);
        assert_refused(gltf.binary(), &["accessor 0: bufferView 1: ", cause]);
    }
    assert_any_number_is_safe(&file(EXTENSIONS[1], 2, true).text());
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn changed_bytes_give_a_mesh_or_a_message(
        extension in prop::sample::select(&EXTENSIONS[..]),
        is_filtered: bool,
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..4),
    ) {
        let mut gltf = file(extension, 4, is_filtered);
        changes.iter().for_each(|(place, byte)| *place.get_mut(&mut gltf.buffer) = *byte);
        assert_sound(try_load(gltf.binary()));
    }
}

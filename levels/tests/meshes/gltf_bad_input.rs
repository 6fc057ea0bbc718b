//! glTF files that are refused, and what is said of them.

use serde_json::json;

use crate::support::{Gltf, UNIT, assert_refused, assert_says, floats, glb, load, try_files};

#[test]
fn a_wrong_value_is_named_with_its_place() {
    let primitive = "yard: node 0: mesh 0: primitive 0: ";
    for (pointer, value, place, cause) in [
        ("/asset", json!(null), "yard: ", "not glTF"),
        ("/asset/version", json!("1.0"), "yard: ", "version \"1.0\""),
        ("/scene", json!(1), "yard: ", "no scene 1; the file has 1"),
        ("/scene", json!(-1), "yard:1:", "not a whole number"),
        ("/scene", json!(1_u64 << 32), "yard:1:", "not a whole number"),
        ("/scenes/0/nodes", json!([]), "yard: ", "no triangles"),
        ("/scenes/0/nodes", json!([3]), "yard: scene 0: ", "no node 3"),
        ("/nodes/0/children", json!([3]), "yard: node 0: ", "no node 3"),
        ("/nodes/0/mesh", json!(3), "yard: node 0: ", "no mesh 3"),
        ("/nodes/0/translation", json!([0, 2e7, 0]), primitive, "beyond the limit"),
        ("/nodes/0/rotation", json!([1e200, 0, 0, 1]), primitive, "not finite"),
        ("/meshes/0/primitives/0/mode", json!(7), primitive, "7 is not a mode"),
        ("/meshes/0/primitives/0/indices", json!(3), primitive, "no accessor 3"),
        ("/meshes/0/primitives/0/indices", json!(0), primitive, "\"SCALAR\" is needed"),
        ("/accessors/0/componentType", json!(1), primitive, "accessor 0: 1 is not a componentType"),
        ("/accessors/0/bufferView", json!(null), primitive, "no bufferView"),
        ("/accessors/0/count", json!(2), primitive, "whole triangles"),
        ("/accessors/0/count", json!(u32::MAX), primitive, "bufferView 0: it has 36 bytes"),
        ("/accessors/0/byteOffset", json!(4), primitive, "end at byte 40"),
        ("/bufferViews/0/byteOffset", json!(u32::MAX), primitive, "its buffer has 36"),
        ("/bufferViews/0/byteStride", json!(4), primitive, "byteStride is 4"),
        ("/buffers/0/byteLength", json!(40), primitive, "it has 36 of 40 bytes"),
    ] {
        assert_refused(Gltf::unit().with(pointer, value).text(), &[place, cause]);
    }
}

#[test]
fn bad_numbers_in_a_buffer_are_refused() {
    let mut gltf = Gltf::unit();
    gltf.primitive()["indices"] = gltf.accessor("SCALAR", 5121, 3, &[0, 1, 3]).into();
    assert_refused(gltf.text(), &["index 2 is 3, and there are 3 positions"]);
    gltf.buffer[..4].copy_from_slice(&floats(&[f32::NAN]));
    assert_refused(gltf.text(), &["not finite"]);

    for places in [[1, 1], [2, 0], [0, 3]] {
        let mut gltf = Gltf::unit();
        let indices = json!({"bufferView": gltf.view(&places), "componentType": 5121});
        let sparse = json!({"count": 2, "indices": indices, "values": {"bufferView": 0}});
        assert_refused(gltf.with("/accessors/0/sparse", sparse).text(), &["sparse indices must rise"]);
    }
}

#[test]
fn a_buffer_that_cannot_be_had_is_named() {
    let gltf = Gltf::unit();
    assert_refused(gltf.referring_to("gone.bin"), &["yard: ", "buffer 0: gone.bin: "]);
    assert_refused(gltf.referring_to("store:yard.bin"), &["neither a path nor a data URI"]);
    assert_refused(gltf.referring_to("data:;base64,!"), &["not base64"]);
    assert_refused(gltf.json.to_string(), &["no uri"]);
    let short = try_files(&[("yard", gltf.referring_to("a.bin").as_bytes()), ("a.bin", &[0; 8])]);
    assert_says(&short.unwrap_err().to_string(), &["\"a.bin\" is cut short"]);
}

#[test]
fn a_damaged_container_is_refused() {
    let with = |at: usize, word: u32| {
        let mut file = Gltf::unit().binary();
        file[at..at + 4].copy_from_slice(&word.to_le_bytes());
        file
    };
    assert_refused(with(4, 1), &["GLB version 1"]);
    assert_refused(with(8, 0), &["no JSON chunk"]);
    assert_refused(with(8, u32::MAX), &["cut short"]);
    assert_refused(with(12, u32::MAX), &["chunk at byte 12"]);
    assert_refused(glb(&[(b"BIN\0", b"data")]), &["no JSON chunk"]);
}

#[test]
fn a_node_cannot_be_reached_twice() {
    let cycle = || Gltf::unit().with("/nodes", json!([{"mesh": 0, "children": [1]}, {"children": [0]}]));
    assert_refused(cycle().text(), &["yard: node 0: ", "cycle"]);
    assert_refused(cycle().without("scenes").text(), &["yard: node 0: ", "cycle"]);
    let doubling = (1..100).map(|next| json!({"children": [next, next]})).chain([json!({"mesh": 0})]);
    assert_refused(Gltf::unit().with("/nodes", doubling.collect()).text(), &["yard: node 1: ", "two parents"]);
}

#[test]
fn a_small_file_cannot_ask_for_too_many_triangles() {
    let too_many = ["limit of 16777216 triangles"];
    let mut shared = Gltf::unit().with("/nodes", json!(vec![json!({"mesh": 0}); 1000])).without("scenes");
    shared.primitive()["indices"] = shared.accessor("SCALAR", 5121, 60_000, &[0; 60_000]).into();
    assert_refused(shared.binary(), &["node 838", too_many[0]]);

    // A sparse accessor is as long as it says, with no bytes to show for it.
    let mut gltf = Gltf::unit();
    let sparse = json!({"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}});
    gltf.push("accessors", json!({"type": "VEC3", "componentType": 5126, "count": u32::MAX, "sparse": sparse}));
    let instancing = |attributes| json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    let gltf = gltf.with("/nodes/0/extensions", instancing(json!({"SCALE": 1, "TRANSLATION": 0})));
    assert_refused(gltf.text(), &["has 3 instances, and another has 4294967295"]);
    let gltf = gltf.with("/nodes/0/extensions", instancing(json!({"SCALE": 1})));
    assert_refused(gltf.text(), &too_many);
    let gltf = gltf.with("/meshes/0/primitives/0/attributes/POSITION", json!(1));
    assert_refused(gltf.text(), &too_many);
    assert_refused(gltf.with("/meshes/0/primitives/0/mode", json!(0)).text(), &["no triangles"]);
}

#[test]
fn a_list_of_names_counts_towards_the_limit_on_parts() {
    let file = Gltf::unit().with("/extensionsRequired", json!([""])).text();
    assert_refused(file.replace(r#"["""#, &format!(r#"[{}"""#, r#""","#.repeat(1 << 21))), &["limit", "strings"]);
}

#[test]
fn a_later_version_is_read_unless_it_needs_a_later_reader() {
    let needing = |least| Gltf::unit().with("/asset", json!({"version": "2.1", "minVersion": least})).text();
    assert_eq!(load(needing("2.0")), [UNIT]);
    assert_refused(needing("2.1"), &["yard: ", "minVersion", "\"2.1\""]);
}

#[test]
fn a_matrix_written_row_by_row_is_refused() {
    let matrix = json!([1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    assert_refused(Gltf::unit().with("/nodes/0/matrix", matrix).text(), &["yard: node 0: ", "column by column"]);
}

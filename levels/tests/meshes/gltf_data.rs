//! The ways in which a glTF file can store its corners.

use serde_json::json;

use crate::support::{Gltf, UNIT, floats, glb, load, try_files};

#[test]
fn a_buffer_is_found_wherever_its_uri_points() {
    let gltf = Gltf::unit();
    for (uri, path) in [
        ("yard.bin", "town/yard.bin"),
        ("old%20caf%C3%A9.bin", "town/old café.bin"),
        ("100%25.bin", "town/100%25.bin"),
        ("..\\town\\data\\a b.bin", "town/data/a b.bin"),
    ] {
        let files = [("town/yard.gltf", &gltf.referring_to(uri).into_bytes()[..]), (path, &gltf.buffer)];
        assert_eq!(try_files(&files).unwrap().0, [UNIT], "{uri}");
    }
    let escaped: Vec<_> = gltf.buffer.iter().map(|byte| format!("%{byte:02x}")).collect();
    assert_eq!(load(gltf.referring_to(&format!("data:,{}", escaped.concat()))), [UNIT]);
    assert_eq!(load(format!("\u{feff}\r\n{}", gltf.text())), [UNIT]);
}

#[test]
fn a_buffer_outside_the_folder_of_its_model_is_not_read() {
    let gltf = Gltf::unit();
    for (uri, path) in
        [("../a.bin", "a.bin"), ("%2E%2E%2Fa.bin", "a.bin"), ("/a.bin", "/a.bin"), ("../town2/a", "town2/a")]
    {
        let files = [("town/yard.gltf", &gltf.referring_to(uri).into_bytes()[..]), (path, &gltf.buffer)];
        assert!(try_files(&files).unwrap_err().to_string().contains("must lie under"), "{uri}");
    }
}

#[test]
fn a_glb_may_have_other_chunks_and_trailing_bytes() {
    let gltf = Gltf::unit();
    let json = format!("{}\0\0\0\0", gltf.json).into_bytes();
    let json = &json[..json.len() / 4 * 4];
    assert_eq!(load(gltf.binary()), [UNIT]);
    assert_eq!(load([glb(&[(b"JSON", json), (b"ACME", b"?"), (b"BIN\0", &gltf.buffer)]), vec![1]].concat()), [UNIT]);
}

#[test]
fn what_only_gives_looks_may_be_missing_or_wrong() {
    let mut gltf = Gltf::unit().with("/images", json!([{"uri": "gone.png"}])).with("/materials", json!("?"));
    gltf.push("buffers", json!({"uri": "gone.bin", "byteLength": 9}));
    gltf.primitive()["attributes"]["NORMAL"] = json!(99);
    gltf.primitive()["extensions"] = json!({"KHR_draco_mesh_compression": {"bufferView": 99}});
    assert_eq!(load(gltf.with("/extensionsUsed", json!(["KHR_draco_mesh_compression"])).text()), [UNIT]);
}

#[test]
fn indices_may_be_of_any_width() {
    for (component, width) in [(5121, 1), (5123, 2), (5125, 4)] {
        let mut gltf = Gltf::unit();
        let bytes: Vec<_> = [2_u32, 0, 1].iter().flat_map(|index| index.to_le_bytes()[..width].to_vec()).collect();
        gltf.primitive()["indices"] = gltf.accessor("SCALAR", component, 3, &bytes).into();
        assert_eq!(load(gltf.text()), [[UNIT[2], UNIT[0], UNIT[1]]]);
    }
}

#[test]
fn strips_and_fans_keep_one_winding_and_lines_give_nothing() {
    let corners_in = |mode: u32| {
        let mut gltf = Gltf::unit();
        let positions = gltf.accessor("VEC3", 5121, 5, &[0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0]);
        let primitives = [0, 1, 2, 3, mode].map(|mode| json!({"attributes": {"POSITION": positions}, "mode": mode}));
        let triangles = load(gltf.with("/meshes/0/primitives", json!(primitives)).text());
        triangles.iter().map(|triangle| triangle.map(|corner| corner[0] as u8)).collect::<Vec<_>>()
    };
    assert_eq!(corners_in(5), [[0, 1, 2], [1, 3, 2], [2, 3, 4]]);
    assert_eq!(corners_in(6), [[0, 1, 2], [0, 2, 3], [0, 3, 4]]);
}

#[test]
fn quantised_and_interleaved_positions_are_unpacked() {
    let numbers = [7, 0, 0, 0, 7, i16::MAX, 0, 0, 7, 0, i16::MIN, 0];
    let corners = |normalised: bool| {
        let mut gltf = Gltf::unit().with("/extensionsRequired", json!(["KHR_mesh_quantization"]));
        let positions = gltf.accessor("VEC3", 5122, 3, numbers.map(i16::to_le_bytes).as_flattened());
        gltf.primitive()["attributes"]["POSITION"] = positions.into();
        let gltf = gltf.with("/bufferViews/1/byteStride", json!(8)).with("/accessors/1/byteOffset", json!(2));
        load(gltf.with("/accessors/1/normalized", json!(normalised)).text())
    };
    assert_eq!(corners(false), [[[0.0; 3], [32767.0, 0.0, 0.0], [0.0, -32768.0, 0.0]]]);
    assert_eq!(corners(true), [[[0.0; 3], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]]]);
}

#[test]
fn sparse_values_replace_stored_ones_or_zeros() {
    let mut gltf = Gltf::unit();
    let indices = json!({"bufferView": gltf.view(&[0, 2]), "componentType": 5121});
    let values = json!({"bufferView": gltf.view(&floats(&[9.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0])), "byteOffset": 4});
    let gltf = gltf.with("/accessors/0/sparse", json!({"count": 2, "indices": indices, "values": values}));
    assert_eq!(load(gltf.text()), [[[1.0, 2.0, 3.0], UNIT[1], [4.0, 5.0, 6.0]]]);
    let over_zeros = gltf.with("/accessors/0/bufferView", json!(null));
    assert_eq!(load(over_zeros.text()), [[[1.0, 2.0, 3.0], [0.0; 3], [4.0, 5.0, 6.0]]]);
}

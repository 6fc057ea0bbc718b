//! Where a glTF file puts its meshes.

use serde_json::{Value, json};

use crate::support::{Gltf, UNIT, assert_warned, floats, load, moved};

fn nodes(nodes: Value) -> Gltf {
    Gltf::unit().with("/nodes", nodes)
}

#[test]
fn a_node_scales_then_turns_then_moves_inside_its_parent() {
    // A third of a turn that takes x to y, y to z and z to x, and then a quarter turn about y.
    let child = json!({"mesh": 0, "scale": [2, 3, 1], "rotation": [0.5, 0.5, 0.5, 0.5], "translation": [1, 0, 0]});
    let parent = json!({"children": [1], "matrix": [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 10, 20, 30, 1]});
    assert_eq!(
        load(nodes(json!([parent, child])).text()),
        [[[10.0, 20.0, 29.0], [10.0, 22.0, 29.0], [13.0, 20.0, 29.0]]]
    );
}

#[test]
fn a_rounded_rotation_does_not_scale() {
    let [_, corner, _] = load(nodes(json!([{"mesh": 0, "rotation": [0, 0.7, 0, 0.7]}])).text())[0];
    assert!(corner[0].abs() < 1e-15 && (corner[2] + 1.0).abs() < 1e-15, "{corner:?}");
}

#[test]
fn a_far_node_keeps_its_millimetres() {
    let far = [500_000.001, 0.0, -500_000.003];
    assert_eq!(load(nodes(json!([{"mesh": 0, "translation": far}])).text()), [moved(UNIT, far)]);
}

#[test]
fn a_mirrored_use_of_a_shared_mesh_still_faces_out() {
    let gltf = nodes(json!([{"mesh": 0, "scale": [-1, 1, 1], "children": [1]}, {"mesh": 0, "scale": [-1, 1, 1]}]));
    assert_eq!(load(gltf.text()), [[[0.0; 3], [0.0, 1.0, 0.0], [-1.0, 0.0, 0.0]], UNIT]);
}

#[test]
fn the_default_scene_is_read_or_the_first_or_every_node_or_every_mesh() {
    let raised = moved(UNIT, [0.0, 5.0, 0.0]);
    let two = || {
        nodes(json!([{"mesh": 0}, {"mesh": 0}, {"translation": [0, 5, 0], "children": [1]}]))
            .with("/scenes", json!([{"nodes": [0]}, {"nodes": [2]}, {}]))
    };
    assert_eq!(load(two().with("/scene", json!(1.0)).text()), [raised]);
    assert_warned(two().without("scene").text(), &[UNIT], &["yard: ", "3 scenes", "the first"]);
    assert_eq!(load(Gltf::unit().without("scene").text()), [UNIT]);
    assert_eq!(load(two().without("scene").without("scenes").text()), [UNIT, raised]);
    assert_eq!(load(two().without("scene").without("scenes").without("nodes").text()), [UNIT]);
}

#[test]
fn a_long_chain_of_nodes_does_not_overflow_the_stack() {
    let links = (1..=50_000).map(|next| json!({"children": [next], "translation": [1, 0, 0]}));
    assert_eq!(load(nodes(links.chain([json!({"mesh": 0})]).collect()).text()), [moved(UNIT, [50_000.0, 0.0, 0.0])]);
}

#[test]
fn gpu_instances_are_placed_inside_their_node() {
    let mut gltf = nodes(json!([{"mesh": 0, "scale": [2, 2, 2]}]));
    let attributes = json!({
        "TRANSLATION": gltf.accessor("VEC3", 5126, 2, &floats(&[5.0, 0.0, 0.0, 0.0, 0.0, 0.0])),
        "ROTATION": gltf.accessor("VEC4", 5120, 2, &[0, 0, 0, 127, 0, 0, 127, 0]),
        "SCALE": gltf.accessor("VEC3", 5126, 2, &floats(&[0.5, 0.5, 0.5, -1.0, 1.0, 1.0])),
    });
    let gltf = gltf
        .with("/accessors/2/normalized", json!(true))
        .with("/nodes/0/extensions", json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}}))
        .with("/extensionsRequired", json!(["EXT_mesh_gpu_instancing"]));
    assert_eq!(load(gltf.text()), [moved(UNIT, [10.0, 0.0, 0.0]), [[0.0; 3], [0.0, -2.0, 0.0], [2.0, 0.0, 0.0]]]);
}

#[test]
fn a_skinned_mesh_stays_in_its_bind_pose() {
    let gltf = nodes(json!([{"name": "Flag", "mesh": 0, "skin": 0, "translation": [9, 9, 9]}]));
    assert_warned(gltf.text(), &[UNIT], &["yard: node 0 \"Flag\"", "bind pose"]);
}

#[test]
fn morph_targets_matter_only_with_a_weight() {
    let weighted = |weight: f64| Gltf::unit().with("/meshes/0/weights", json!([0, weight]));
    assert_eq!(load(weighted(0.0).text()), [UNIT]);
    assert_eq!(load(weighted(0.5).with("/nodes/0/weights", json!([0, 0])).text()), [UNIT]);
    assert_warned(weighted(0.5).text(), &[UNIT], &["mesh 0", "morph weights"]);
}

#[test]
fn required_extensions_for_looks_are_accepted_and_unknown_ones_warned_about() {
    let requiring = |names| Gltf::unit().with("/extensionsRequired", names).text();
    let looks = json!(["KHR_materials_unlit", "EXT_texture_webp", "KHR_lights_punctual", "KHR_texture_basisu"]);
    assert_eq!(load(requiring(looks)), [UNIT]);
    assert_warned(requiring(json!(["ACME_bend"])), &[UNIT], &["\"ACME_bend\"", "may be wrong"]);
}

//! Which parts collide when nothing is asked for.

use lockstride_levels::MeshOptions;
use lockstride_levels::Omission::{self, *};
use serde_json::{Value, json};

use crate::support::{Gltf, UNIT, assert_warned, load, obj, omissions, scene, try_level};

fn judged(nodes: Value) -> Vec<Option<Omission>> {
    omissions(scene(nodes), &MeshOptions::default())
}

/// As glTF nodes, OBJ objects and OBJ groups alike.
#[track_caller]
fn assert_names(names: &[&str], wanted: &[Option<Omission>]) {
    assert_eq!(judged(names.iter().map(|name| json!({"name": name, "mesh": 0})).collect()), wanted, "{names:?}");
    for keyword in ["o", "g"] {
        let statements: Vec<_> = names.iter().map(|name| format!("{keyword} {name}")).collect();
        assert_eq!(omissions(obj(&statements), &MeshOptions::default()), wanted, "{statements:?}");
    }
}

#[test]
fn a_hint_counts_in_each_of_its_spellings() {
    for name in ["A-noimp", "A_noimp", "A$noimp", "A$NoImpB", "A-NOIMP", "A-noimp.001", "A-noimp_2", "Ö#1-noimp 3"] {
        assert_names(&[name], &[Some(NotImported)]);
    }
    assert_names(&["A-navmesh", "B-occonly"], &[Some(NavigationMesh), Some(Occluder)]);
    assert_names(&["noimp", "A-noimport", "A-noimp-B", "Anoimp", "A-occ", "A-col", "A-rigid", "é$ö-", "$"], &[None; 9]);
}

#[test]
fn noimp_takes_the_children_and_navmesh_leaves_them() {
    let family = |name| judged(json!([{"name": name, "mesh": 0, "children": [1]}, {"name": "B-col", "mesh": 0}]));
    assert_eq!(family("A-noimp"), [Some(NotImported); 2]);
    assert_eq!(family("A-navmesh"), [Some(NavigationMesh), None]);
}

#[test]
fn a_nameless_child_or_a_group_shares_the_fate_of_its_mesh() {
    let moved_down = json!([{"name": "A-navmesh", "children": [1]}, {"mesh": 0}]);
    assert_eq!(judged(moved_down), [Some(NavigationMesh)]);
    let file = obj(&["o A-navmesh\ng surface0", "o Rock\ng surface0", "g UCX_Rock", "o Floor"]);
    assert_eq!(omissions(file, &MeshOptions::default()), [Some(NavigationMesh), Some(Replaced), None, None]);
}

#[test]
fn triggers_and_their_children_do_not_collide() {
    let marked = |extensions| {
        judged(json!([{"mesh": 0, "extensions": extensions, "children": [1]}, {"name": "Coin", "mesh": 0}]))
    };
    for extension in ["OMI_physics_body", "KHR_physics_rigid_bodies", "MSFT_rigid_bodies"] {
        assert_eq!(marked(json!({extension: {"trigger": {"shape": 0}}})), [Some(Trigger); 2]);
        assert_eq!(marked(json!({extension: {"trigger": {}, "collider": {}}})), [None; 2]);
        assert_eq!(marked(json!({extension: "damaged"})), [None; 2]);
    }
    assert_eq!(marked(json!({"OMI_physics_body": {"type": "trigger"}})), [Some(Trigger); 2]);
}

#[test]
fn what_is_invisible_collides_only_if_it_is_a_collider() {
    let nodes = json!([
        {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}, "children": [1, 2, 3, 4]},
        {"name": "Shown", "mesh": 0, "extensions": {"KHR_node_visibility": {"visible": true}}},
        {"name": "Fence-convcol", "mesh": 0},
        {"name": "UBX_Post", "mesh": 0},
        {"name": "Body", "mesh": 0, "extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}},
        {"mesh": 0, "extensions": {"KHR_node_visibility": {}}},
    ]);
    assert_eq!(judged(nodes), [Some(Invisible), Some(Invisible), None, None, None, None]);
}

#[test]
fn a_proxy_replaces_the_mesh_that_it_is_named_after() {
    for proxy in ["UCX_Rock", "UBX_Rock_00", "USP_Rock_1", "ucp_Rock_01.002", "Rock-colonly", "Rock_convcolonly.001"] {
        assert_names(&["Rock", proxy, "Rocky"], &[Some(Replaced), None, None]);
    }
    assert_names(&["Rock", "Rock_01", "UCX_Rock_01"], &[None, Some(Replaced), None]);
    assert_names(&["Rock", "Rock.001", "UCX_Rock_00.001"], &[None, Some(Replaced), None]);
    assert_names(&["Rock", "Rock-col", "UCX_"], &[None; 3]);
}

#[test]
fn a_proxy_that_does_not_collide_replaces_nothing() {
    let nodes = json!([{"name": "Rock", "mesh": 0}, {"name": "UCX_Rock"}, {"name": "Old-noimp", "children": [3]}, {"name": "UCX_Rock", "mesh": 0}]);
    assert_eq!(judged(nodes), [None, Some(NotImported)]);
}

#[test]
fn a_proxy_spares_the_namesakes_of_the_mesh_beside_it() {
    let nodes = json!([
        {"name": "Crate", "mesh": 0, "children": [1]}, {"name": "UCX_Crate", "mesh": 0},
        {"name": "Shed", "children": [3, 4]}, {"name": "Crate", "mesh": 0}, {"name": "UCX_Crate", "mesh": 0},
        {"name": "Crate", "mesh": 0},
    ]);
    assert_eq!(judged(nodes), [Some(Replaced), None, Some(Replaced), None, None]);
    let apart =
        json!([{"name": "Crate", "mesh": 0}, {"name": "Proxies", "children": [2]}, {"name": "UCX_Crate", "mesh": 0}]);
    assert_eq!(judged(apart), [Some(Replaced), None]);
}

#[test]
fn a_proxy_of_a_group_replaces_the_meshes_in_it() {
    let nodes = json!([
        {"name": "Grass", "children": [1, 2]},
        {"name": "Grass_0", "mesh": 0},
        {"name": "Tufts", "children": [3]}, {"name": "Grass_1", "mesh": 0, "children": [4]}, {"name": "Stone", "mesh": 0},
        {"name": "UCX_Grass_00", "mesh": 0},
    ]);
    assert_eq!(judged(nodes), [Some(Replaced), Some(Replaced), None, None]);
}

#[test]
fn a_proxy_spares_what_is_beside_its_mesh_in_a_group_of_that_name() {
    for mesh in [json!({"name": "Crate", "mesh": 0}), json!({"mesh": 0})] {
        let group = json!({"name": "Crate", "children": [1, 2, 3]});
        let nodes = json!([group, mesh, {"name": "UCX_Crate", "mesh": 0}, {"name": "Lamp", "mesh": 0}]);
        assert_eq!(judged(nodes), [Some(Replaced), None, None]);
    }
}

#[test]
fn a_group_with_no_faces_ends_with_its_object() {
    assert_eq!(omissions(obj(&["o A\ng Sketch-noimp\no B"]), &MeshOptions::default()), [None]);
}

#[test]
fn many_proxies_of_many_namesakes_are_quick() {
    let file = obj(&["o Rock", "o UCX_Rock_00"].repeat(50_000));
    assert_eq!(omissions(file, &MeshOptions::default()), [Some(Replaced), None].repeat(50_000));
}

#[test]
fn what_does_not_collide_is_counted_and_never_opened() {
    let mut gltf = Gltf::unit().with("/nodes", json!([{"mesh": 0, "children": [1]}, {"name": "Sky-noimp", "mesh": 1}]));
    let huge = gltf.push("accessors", json!({"bufferView": 9, "type": "VEC3", "componentType": 5126, "count": 3e8}));
    gltf.push("meshes", json!({"primitives": [{"attributes": {"POSITION": huge}}]}));
    assert_eq!(load(gltf.text()), [UNIT]);
    let sky = try_level(gltf.text(), &MeshOptions::default()).unwrap().parts.remove(1);
    assert_eq!((&*sky.name, sky.parent, sky.triangles), ("Sky-noimp", Some(0), 100_000_000));
}

#[test]
fn a_file_in_which_nothing_collides_says_why() {
    assert_warned(obj(&["o Nav-navmesh"]), &[], &["yard: none of its parts collides", "\"Nav-navmesh\""]);
}

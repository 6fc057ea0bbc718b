//! Meshes from other projects, against facts that another reader found in them. They are kept outside the repository.

use std::path::Path;

use lockstride_levels::{Mesh, MeshOptions, read_mesh};
use serde_json::Value;

use crate::support::{choosing, try_level};

fn game_file(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/games").join(name)).unwrap()
}

#[test]
#[ignore = "reads ../shared/levels"]
fn every_public_mesh_has_the_expected_triangles_and_bounds() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/levels");
    let expected: Value = serde_json::from_slice(&std::fs::read(shared.join("expected.json")).unwrap()).unwrap();
    let files = expected["files"].as_object().unwrap();
    let meshes: Vec<_> = files.iter().filter(|(name, _)| name.starts_with("mesh/")).collect();
    assert!(!meshes.is_empty());
    for (name, facts) in meshes {
        let (mesh, warnings) = read_mesh(&shared.join(name), &|path| std::fs::read(path)).unwrap();
        assert_eq!(warnings, [""; 0], "{name}");
        assert_eq!(facts["triangles"], mesh.triangles().len(), "{name}");
        for (key, corner) in ["bounds_min", "bounds_max"].into_iter().zip(mesh.bounds().unwrap()) {
            for (axis, got) in corner.into_iter().enumerate() {
                let want = facts[key][axis].as_f64().unwrap();
                assert!((got - want).abs() <= 1e-4 + 1e-6 * want.abs(), "{name}: {key} is {corner:?}");
            }
        }
    }
}

#[test]
#[ignore = "reads ../shared/games"]
fn a_public_map_is_the_same_with_draco_and_with_meshopt() {
    let [draco, meshopt] = ["ecctrl/testMap.glb", "ecctrl/testMap-meshopt.glb"]
        .map(|name| try_level(game_file(name), &MeshOptions::default()).unwrap());
    assert_eq!((draco.mesh.triangles().len(), &draco.parts), (12_090, &meshopt.parts));
    // The second was made from what Google's decoder found in the first.
    let corners = |mesh: &Mesh| {
        let mut corners: Vec<_> = mesh.triangles().as_flattened().iter().map(|at| at.map(f64::to_bits)).collect();
        corners.sort_unstable();
        corners
    };
    assert!(corners(&draco.mesh) == corners(&meshopt.mesh));
}

#[test]
#[ignore = "reads ../shared/games"]
fn a_public_door_comes_out_of_its_wall() {
    let count = |options| try_level(game_file("kaykit/wall_doorway.glb"), &options).unwrap().mesh.triangles().len();
    let door = count(choosing(&["*_door"], &[]));
    let wall = count(choosing(&[], &["*_door"]));
    assert!(door > 0 && wall > 0);
    assert_eq!(door + wall, count(MeshOptions::default()));
}

//! Meshes from other projects, against facts that another reader found in them. They are kept outside the repository.

use std::path::Path;

use lockstride_levels::read_mesh;
use serde_json::Value;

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

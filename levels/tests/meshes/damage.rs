//! Good files, damaged at random.

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;

use crate::support::{Gltf, assert_any_number_is_safe, assert_sound, floats, try_load};

fn rich() -> Gltf {
    let mut gltf = Gltf::unit();
    gltf.primitive()["indices"] = gltf.accessor("SCALAR", 5121, 6, &[0, 1, 2, 2, 1, 0]).into();
    let indices = json!({"bufferView": gltf.view(&[1]), "componentType": 5121, "byteOffset": 0});
    let values = json!({"bufferView": gltf.view(&floats(&[4.0; 3])), "byteOffset": 0});
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    gltf.with("/accessors/0/sparse", json!({"count": 1, "indices": indices, "values": values}))
        .with("/bufferViews/0/byteStride", json!(12))
        .with("/meshes/0/primitives/0/mode", json!(5))
        .with("/nodes", json!([{"children": [1], "rotation": [0, 1, 0, 1]}, {"mesh": 0, "extensions": instancing}]))
}

#[test]
fn a_gltf_that_is_cut_anywhere_is_refused() {
    for file in [rich().binary(), rich().text().into_bytes()] {
        assert_eq!(try_load(&file).unwrap().0.len(), 12);
        assert!((0..file.len()).all(|length| try_load(&file[..length]).is_err()));
    }
}

#[test]
fn any_number_in_a_gltf_can_be_anything() {
    assert_any_number_is_safe(&rich().text());
}

proptest! {
    #[test]
    fn changed_bytes_give_a_mesh_or_a_message(changes in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let obj = b"v 0 0 0\nv 1e1 0 0\nv 1 1 0\nv 0 9 0 # top\nf 1/1 2//2 \\\n -2 4\n".to_vec();
        for mut file in [obj, rich().binary()] {
            for &(place, byte) in &changes {
                *place.get_mut(&mut file) = byte;
            }
            assert_sound(try_load(file));
        }
    }
}

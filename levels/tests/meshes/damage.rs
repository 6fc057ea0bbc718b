//! Good files, damaged at random.

use lockstride_levels::MAX_METRES;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;

use crate::support::{Gltf, Loaded, floats, try_load};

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

#[track_caller]
fn assert_sound(loaded: Loaded) {
    match loaded {
        Ok((triangles, _)) => {
            assert!(triangles.as_flattened().as_flattened().iter().all(|part| part.abs() <= MAX_METRES as f64));
        }
        Err(error) => assert!(error.to_string().starts_with("yard:"), "{error}"),
    }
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
    let text = rich().text();
    let starts = text.match_indices([':', '[', ',']).map(|(at, _)| at + 1);
    for start in starts.filter(|&start| text.as_bytes()[start].is_ascii_digit()) {
        let rest = text[start..].trim_start_matches(|letter: char| letter.is_ascii_digit());
        for number in ["0", "1", "2", "3", "37", "5122", "5125", "2147483648", "4294967295", "-1", "1e300"] {
            assert_sound(try_load(format!("{}{number}{rest}", &text[..start])));
        }
    }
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

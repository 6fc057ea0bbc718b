//! `include`, `exclude`, `scale` and `up`.

use lockstride_levels::Omission::*;
use lockstride_levels::{MeshOptions, UpAxis};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{assert_says, choosing, obj, omissions, scene, seeded, try_level};

fn town() -> String {
    scene(json!([
        {"name": "House", "mesh": 0, "children": [1, 2]},
        {"name": "Door", "mesh": 0},
        {"name": "Plan-noimp", "mesh": 0},
        {"name": "Water.001", "mesh": 0},
        {"name": "UCX_House", "mesh": 0},
    ]))
}

#[test]
fn globs_choose_nodes_with_their_children_and_exclude_wins() {
    let chosen = |include, exclude| omissions(town(), &choosing(include, exclude));
    assert_eq!(chosen(&[], &["Wat?r*"]), [Some(Replaced), None, Some(NotImported), Some(Excluded), None]);
    assert_eq!(chosen(&["Door"], &["House"])[..3], [Some(Excluded); 3]);
    assert_eq!(chosen(&["House"], &[]), [None, None, Some(NotImported), Some(NotIncluded), Some(NotIncluded)]);
}

#[test]
fn the_globs_beat_the_conventions() {
    assert_eq!(omissions(town(), &choosing(&["*"], &[])), [None; 5]);
    assert_eq!(omissions(town(), &choosing(&[], &["UCX_*"])), [None, None, Some(NotImported), None, Some(Excluded)]);
}

#[test]
fn obj_faces_belong_to_their_object_and_to_each_of_their_groups() {
    let file = obj(&["", "o Shed # old", "g Big Roof", "usemtl tar\ng Big Roof", "g", "o Yard\ng Early", "o Well"]);
    let parts = try_level(&file, &MeshOptions::default()).unwrap().parts;
    let listed: Vec<_> = parts.iter().map(|part| (&*part.name, part.parent, part.triangles)).collect();
    let shed = [("Shed", None, 1), ("Big Roof", Some(1), 2), ("", Some(1), 1)];
    assert_eq!(
        listed,
        [&[("", None, 1)][..], &shed, &[("Yard", None, 0), ("Early", Some(4), 1), ("Well", None, 1)]].concat()
    );
    for (glob, left) in [("Shed", 3), ("Roof", 5), ("Big Roof", 5), ("Early", 6), ("Yard", 6)] {
        assert_eq!(try_level(&file, &choosing(&[], &[glob])).unwrap().mesh.triangles().len(), left, "{glob}");
    }
}

#[test]
fn a_glob_that_fits_nothing_is_refused_with_the_nearest_name() {
    for (glob, nearest) in [("Watr*", "Water.001"), ("door", "Door"), ("Water", "Water.001"), ("*-noinp", "Plan-noimp")]
    {
        let message = try_level(town(), &choosing(&["House", glob], &[])).unwrap_err().to_string();
        assert_says(&message, &["yard: ", &format!("fits {glob:?}"), &format!("nearest name is {nearest:?}")]);
    }
    assert_says(&try_level(obj(&[""]), &choosing(&[], &["A"])).unwrap_err().to_string(), &["the file names none"]);
}

#[test]
fn globs_that_could_take_too_long_are_refused() {
    let file = obj(&[format!("o {}", "a".repeat(100_000))]);
    let glob = format!("*{}b", "a".repeat(50_000));
    assert_says(&try_level(file, &choosing(&[&glob], &[])).unwrap_err().to_string(), &["globs are too many"]);
}

#[test]
fn a_file_is_scaled_and_turned_before_its_limits_are_checked() {
    let mut options = MeshOptions::default();
    options.scale = 0.5;
    options.up = UpAxis::Z;
    let gltf = scene(json!([{"mesh": 0, "translation": [0, 0, 1.6e7]}]));
    for file in [gltf.as_str(), "v 0 0 1.6e7\nv 1 0 1.6e7\nv 0 1 1.6e7\nf 1 2 3\n"] {
        let level = try_level(file, &options).unwrap();
        assert_eq!(level.mesh.triangles(), [[[0.0, 8e6, 0.0], [0.5, 8e6, 0.0], [0.0, 8e6, -0.5]]]);
    }
    for (scale, cause) in [(0.0, "above 0"), (-1.0, "above 0"), (f64::NAN, "above 0"), (1e8, "beyond the limit")] {
        options.scale = scale;
        assert_says(&try_level(obj(&[""]), &options).unwrap_err().to_string(), &[cause]);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn including_and_excluding_a_name_split_the_faces(parts in prop::collection::vec(("[og]", "[abc]"), 1..12)) {
        let faces = parts.iter().zip(1..).map(|((keyword, name), x)| format!("{keyword} {name}\nv {x} 0 0\nf -1 -1 -1\n"));
        let file: String = faces.collect();
        let faces = |options| try_level(&file, &options).unwrap().mesh.triangles().iter().map(|it| it[0][0] as usize).collect::<Vec<_>>();
        let glob = [parts[0].1.as_str()];
        let included = faces(choosing(&glob, &[]));
        let mut all = [included.clone(), faces(choosing(&[], &glob))].concat();
        all.sort_unstable();
        prop_assert_eq!(all, (1..=parts.len()).collect::<Vec<_>>());
        prop_assert!(parts.iter().zip(1..).all(|((_, name), x)| name != glob[0] || included.contains(&x)));
    }
}

//! 3D levels in game files, and their faults.

use lockstride::modes::character::{KIND, POSITION};
use lockstride::physics::Geometry;
use lockstride_scenes::{Json, json, load};

use crate::support::{assert_near, yard};

fn on(level: Json) -> Json {
    let mut scene = yard(json!({}), &[]);
    scene["level"] = level;
    scene
}

#[test]
fn a_height_field_runs_along_x_in_rows_and_has_holes() {
    let field = json!({ "origin": [10, 1, 20], "spacing": [2, 4], "heights": [[0, 2, null], [0, 2, 2]] });
    let game = load(&on(json!({ "heightFields": [field] })));
    let height = |x| Some(game.resource::<Geometry>().raycast([x, 9.0, 21.0], [0.0, -1.0, 0.0], 99.0)?.point[1]);
    assert_near([height(10.5).unwrap()], [1.5], 1e-6);
    assert_eq!(height(13.9), None);
}

#[test]
fn a_box_turns_about_its_centre() {
    let turned = json!({ "min": [4, 0, -1], "max": [10, 1, 1], "rotation": [0, std::f64::consts::FRAC_PI_2, 0] });
    let [min, max] = load(&on(json!({ "boxes": [turned] }))).resource::<Geometry>().bounds().unwrap();
    assert_near(min, [6.0, 0.0, -3.0], 1e-9);
    assert_near(max, [8.0, 1.0, 3.0], 1e-9);
}

#[test]
fn scattering_keeps_out_of_closed_boxes_and_off_steep_slopes() {
    let boxes = json!([{ "min": [0, -4, 0], "max": [20, 0, 20] }, { "min": [0, 0, 0], "max": [10, 3, 20] }, { "min": [0, 3, 0], "max": [10, 6, 20] }]);
    let mut scene = on(json!({ "boxes": boxes, "triangles": [[[20, 0, 0], [30, 30, 0], [20, 0, 20]]] }));
    scene["entities"] = json!([{ "kind": "character", "count": 300, "position": "scatter" }]);
    let game = load(&scene);
    let on_roof = game[KIND][POSITION].iter().filter(|[x, y, _]| *x <= 10.0 && (y - 6.0).abs() < 1e-5).count();
    let in_yard = game[KIND][POSITION].iter().filter(|[x, y, _]| (10.3..20.0).contains(x) && y.abs() < 1e-5).count();
    assert!(on_roof + in_yard == 300 && on_roof.abs_diff(in_yard) < 70, "{on_roof} and {in_yard}");
}

#[test]
fn the_widest_floor_costs_bounded_memory() {
    let game = load(&on(json!({ "boxes": [{ "min": [-1e7, -1, -1e7], "max": [1e7, 0, 1e7] }] })));
    assert!(game.resource::<Geometry>().triangles().count() < 70_000);
}

#[test]
fn faults_name_their_place_and_cause() {
    let entity = |keys| yard(json!({}), &[keys]);
    let mut both = yard(json!({}), &[]);
    both["kits"] = json!([{ "id": "character.third_person" }, { "id": "character.first_person" }]);
    let mut floorless = entity(json!({ "kind": "character", "position": "scatter" }));
    floorless["level"] = json!({ "triangles": [[[0, 0, 0], [0, 9, 0], [9, 0, 0]]] });
    let cases = [
        (on(json!({ "boxs": [] })), "did you mean `boxes`"),
        (
            on(json!({ "boxes": [{ "min": [0, 2, 0], "max": [1, 1, 1] }] })),
            "level.boxes[0]: `min` is greater than `max` in y",
        ),
        (on(json!({ "triangles": [[[0, 0, 0], [1e9, 0, 0], [0, 1, 0]]] })), "level.triangles[0]: must be from"),
        (on(json!({ "heightFields": [{ "heights": [[0, 0], [0]] }] })), "`heights[1]` has 1 samples"),
        (on(json!({ "meshes": { "door": "gone.obj" } })), "level.meshes.door: gone.obj"),
        (yard(json!({ "height": 0.5 }), &[]), "`height` must be from 0.6"),
        (yard(json!({ "maxSlope": 90 }), &[]), "`maxSlope` must be from 0 to 85"),
        (entity(json!({ "kind": "platform" })), "entities[0]: it needs either a `size` or a `mesh`"),
        (entity(json!({ "kind": "piece", "mesh": "door" })), "entities[0].mesh: unknown mesh `door`"),
        (entity(json!({ "kind": "character", "position": [1, 2] })), "entities[0].position: "),
        (both, "kits[1].id: a game is in first or in third person"),
        (floorless, "no walkable floor"),
    ];
    for (scene, expected) in cases {
        let fault = lockstride::loader().load_str(&scene.to_string()).unwrap_err().to_string();
        assert!(fault.starts_with("game:1:") && fault.contains(expected), "{fault}\ndoes not say: {expected}");
    }
}

#[test]
fn an_ignored_layer_that_no_solid_has_is_a_warning() {
    let warnings = |scene: Json| Vec::from_iter(load(&scene).warnings().iter().map(|it| it.message().to_owned()));
    let character = json!({ "kind": "character", "position": [0, 1, 0], "ignores": ["fence", "fense", "door"] });
    let in_3d = json!({
        "kits": [{ "id": "character.third_person", "config": { "cameraIgnores": ["fence", "foliage"] } }],
        "level": { "boxes": [{ "min": [-1, -1, -1], "max": [1, 0, 1], "layer": "fence" }] },
        "entities": [character, character, { "kind": "piece", "position": [5, 0, 0], "size": [1, 1, 1], "layer": "door" }],
    });
    assert_eq!(warnings(in_3d), ["no solid is in the layer `foliage`", "no solid is in the layer `fense`"]);
    let in_2d = json!({
        "kits": [{ "id": "physics.platformer" }],
        "level": { "rows": [".@..", "####"] },
        "entities": [
            { "kind": "platformer", "position": "spawn", "ignores": ["door", "dor"] },
            { "kind": "mover", "position": [3, 0], "size": [1, 1], "layer": "door" },
        ],
    });
    assert_eq!(warnings(in_2d), ["no solid is in the layer `dor`"]);
}

//! The keys that say how a mesh file is read.

use lockstride::Game;
use lockstride::physics::Geometry;
use lockstride_scenes::{Json, json};

use crate::support::open;

/// With z up, a floor at a height of 1 and water at 2.
const POND: &str =
    "o Floor\nv -9 -9 1\nv 9 -9 1\nv 0 9 1\nf 1 2 3\no Water.001\nv -9 -9 2\nv 9 -9 2\nv 0 9 2\nf 4 5 6\n";

fn with_level(level: Json, entities: Json) -> Result<Game, lockstride::Error> {
    open(&json!({ "kits": [{ "id": "physics.world" }], "level": level, "entities": entities }), POND)
}

fn top(game: &Game) -> f64 {
    game.resource::<Geometry>().raycast([0.0, 99.0, 0.0], [0.0, -1.0, 0.0], 999.0).unwrap().point[1].round()
}

#[test]
fn the_level_and_its_meshes_choose_scale_and_turn_alike() {
    let cases = [
        (json!({ "file": "pond.obj", "up": "z" }), 2.0),
        (json!({ "file": "pond.obj", "up": "z", "exclude": ["Water*"] }), 1.0),
        (json!({ "file": "pond.obj", "up": "z", "include": ["Floor"], "scale": 4 }), 4.0),
        (
            json!({ "file": "pond.obj", "up": "z", "scale": 2, "boxes": [{ "min": [-1, 0, -1], "max": [1, 5, 1] }] }),
            5.0,
        ),
    ];
    for (keys, height) in cases {
        assert_eq!(top(&with_level(keys.clone(), json!([])).unwrap()), height, "{keys}");
        let as_piece = with_level(json!({ "meshes": { "pond": keys } }), json!([{ "kind": "piece", "mesh": "pond" }]));
        assert_eq!(top(&as_piece.unwrap()), height, "{keys}");
    }
}

#[test]
fn faults_name_the_key() {
    let cases = [
        (
            json!({ "file": "pond.obj", "exclude": ["Floor", "Watr*"] }),
            "level.exclude[1]: pond.obj: no node, object or",
        ),
        (json!({ "meshes": { "a": { "file": "pond.obj", "include": ["flor"] } } }), "name is \"Floor\""),
        (json!({ "file": "pond.obj", "scale": 0 }), "level.scale: "),
        (json!({ "file": "pond.obj", "up": "x" }), "level.up: "),
        (json!({ "scale": 2 }), "level.scale: `scale` says how to read a `file`"),
        (
            json!({ "meshes": { "a": { "waterLevel": 1 } } }),
            "level.meshes.a.waterLevel: `waterLevel` belongs to the level",
        ),
    ];
    for (level, expected) in cases {
        let fault = with_level(level, json!([])).unwrap_err().to_string();
        assert!(fault.contains(expected), "{fault}\ndoes not say: {expected}");
    }
}

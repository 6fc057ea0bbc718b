use lockstride_engine::{Game, Value};
use serde_json::json;

use crate::support::*;

fn all_shapes() -> Game {
    let doors = json!([
        {"from": "a", "to": "b", "key": "red"}, {"from": "b", "to": "c", "drillable": true, "oneWay": true},
        {"from": "a", "to": "c", "hidden": true},
    ]);
    let fields = json!([
        {"id": "wrap", "shape": "wrap", "size": [100, 100]},
        {"id": "bounds", "shape": "bounds", "size": [100, 100], "edges": "bounce"},
        {"id": "well", "shape": "well", "strength": 60, "radius": 5},
        {"id": "web", "shape": "web", "rings": 1, "spokes": 4, "radius": 10},
        {"id": "depth", "shape": "depth", "planes": 3, "vanishingPoint": [8, 8], "scaleLoss": 0.5, "brightnessLoss": 0.25},
        {"id": "rooms", "shape": "rooms", "rooms": [{"id": "a"}, {"id": "b"}, {"id": "c", "tags": ["exit"]}], "doors": doors},
        {"id": "barriers", "shape": "barriers", "rings": [{"sections": 2}]},
    ]);
    try_load(fields, json!([])).unwrap()
}

#[test]
fn the_shapes_answer_by_id() {
    let mut game = all_shapes();
    let hub = json!({"ring": 0, "spoke": 0, "position": [0, 0]});
    let bounced = json!({"position": [90, 50], "velocity": [-20, 0], "contacts": [{"edge": "right", "rule": "bounce", "speed": 20}]});
    for (method, args, answer) in [
        ("wrap", json!(["wrap", [-1, 1e15]]), json!([99, 0])),
        ("distance", json!(["wrap", [99, 98], [2, 2]]), json!(5)),
        ("clearPoint", json!(["wrap", 80, [{"position": [0, 0]}]]), json!(null)),
        ("apply", json!(["bounds", {"position": [90, 50], "velocity": [20, 0]}, 1]), bounced),
        ("applyWells", json!([["well", "well"], {"position": [100, 0]}]), json!([-2, 0])),
        ("swallows", json!(["well", [-99, 4], [99, 4]]), json!(true)),
        ("swallows", json!(["well", [-99, 6], [99, 6]]), json!(false)),
        ("nearest", json!(["web", [1, 1]]), hub.clone()),
        ("path", json!(["web", hub, [99, 0]]), json!([hub, {"ring": 1, "spoke": 0, "position": [10, 0]}])),
        ("project", json!(["depth", [0, 16], 2]), json!({"position": [6, 10], "scale": 0.25, "brightness": 0.5625})),
        ("samePlane", json!(["depth", 0.6, 1.4]), json!(true)),
        ("samePlane", json!(["depth", 0, 1]), json!(false)),
        ("tagged", json!(["rooms", "exit"]), json!(["c"])),
        ("layout", json!(["rooms"]), json!({"a": [0, 0], "b": [1, 0], "c": [0, 1]})),
    ] {
        assert_eq!(call(&mut game, method, args), answer, "{method}");
    }
}

#[test]
fn a_callers_own_circle_rests_on_a_bouncing_edge() {
    let answer = call(&mut all_shapes(), "apply", json!(["bounds", {"position": [50, 100]}, null, [60, 600]]));
    assert_eq!((&answer["velocity"], &answer["contacts"]), (&json!([1, 0]), &json!([])));
}

#[test]
fn doors_open_one_by_one_and_a_restore_shuts_them() {
    let mut game = all_shapes();
    let start = game.snapshot();
    let hash = game.hash();
    for (method, args, answer) in [
        ("use", json!(["rooms", "a", "b"]), json!(false)),
        ("unlock", json!(["rooms", "red"]), json!(1)),
        ("route", json!(["rooms", "a", "c"]), json!(null)),
        ("drill", json!(["rooms", "c", "b"]), json!(true)),
        ("route", json!(["rooms", "a", "c"]), json!(["a", "b", "c"])),
        ("route", json!(["rooms", "c", "a"]), json!(null)),
        ("use", json!(["rooms", "c", "a"]), json!(true)),
        ("route", json!(["rooms", "a", "c"]), json!(["a", "c"])),
    ] {
        assert_eq!(call(&mut game, method, args), answer, "{method}");
    }
    assert_ne!(game.hash(), hash);
    game.restore(&start).unwrap();
    assert_eq!((game.hash(), call(&mut game, "route", json!(["rooms", "a", "b"]))), (hash, json!(null)));
}

#[test]
fn damage_outlasts_other_entries_and_a_restore_but_not_a_change_to_its_own() {
    let mut game = all_shapes();
    call(&mut game, "hitAt", json!(["barriers", 1]));
    register(&mut game, json!({"id": "well", "strength": 1}));
    let damaged = game.snapshot();
    register(&mut game, json!({"id": "barriers", "rings": [{"sections": 3}]}));
    assert_eq!(call(&mut game, "open", json!(["barriers", 1])), false);
    for mut game in [game, all_shapes()] {
        game.restore(&damaged).unwrap();
        assert_eq!(call(&mut game, "open", json!(["barriers", 1])), true);
    }
}

#[test]
fn senseless_options_are_named_with_their_place() {
    for (mut field, message) in [
        (json!({"shape": "web", "rings": 2, "spokes": 0, "radius": 5}), "spokes: there must be from 1 to 256, not 0"),
        (json!({"shape": "wrap", "size": [-1, 5]}), "size: must be from 0.001"),
        (json!({"shape": "bounds", "size": [5, 5], "edges": {"left": "bonce"}}), "edges.left: unknown value `bonce`"),
        (json!({"shape": "well", "strength": 1, "rang": 5}), "rang: unknown key"),
        (json!({"shape": "depth", "planes": 2, "scaleLoss": 2}), "scaleLoss: must be from 0 to 1"),
        (
            json!({"shape": "rooms", "rooms": [{"id": "a"}], "doors": [{"from": "a", "to": "z"}]}),
            "doors[0].to: unknown room `z`",
        ),
        (json!({"shape": "barriers", "rings": [{}, {"health": 0}]}), "rings[1].health: must be from 1"),
        (json!({"shape": "tube"}), "shape: unknown shape `tube`"),
    ] {
        field["id"] = json!("it");
        let error = try_load(json!([field]), json!([])).unwrap_err().to_string();
        assert!(error.starts_with("game:1:") && error.contains(&format!("data.playfields[0].{message}")), "{error}");
    }
}

#[test]
fn senseless_calls_and_crafts_are_refused() {
    let mut game = all_shapes();
    for (method, args, message) in [
        ("pull", json!(["wel", [0, 0]]), "unknown playfield `wel`"),
        ("pull", json!(["wrap", [0, 0]]), "does not have the shape `well`"),
        ("ghosts", json!(["wrap", [0, 0], -1]), "must be from 0"),
        ("inset", json!(["bounds", 50]), "size: must be"),
        ("route", json!(["rooms", "a", "z"]), "unknown room `z`"),
        ("neighbours", json!(["web", {"ring": 9, "spoke": 0}]), "no node on ring 9"),
    ] {
        let error = try_call(&mut game, method, args).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    for (mut keys, message) in [
        (json!({"playfields": ["nope"]}), "unknown playfield"),
        (json!({"playfields": ["well", "well"]}), "listed twice"),
        (json!({"playfields": ["depth"], "plane": 3}), "planes 0 to 2"),
        (json!({"position": "scatter"}), "to scatter"),
    ] {
        keys["kind"] = json!("craft");
        let error = game.spawn(&Value::of(&keys)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn extreme_arguments_get_an_answer_or_an_error() {
    let mut game = all_shapes();
    let methods: Vec<_> = game.services().filter_map(|name| name.strip_prefix("arena.")).map(String::from).collect();
    let mut answers = 0;
    for number in [0.0, 5e-324, 1e9, -1e18, f64::MAX, f64::MIN] {
        let point = json!([number, -number]);
        let other = json!([-number, 1]);
        let circle = json!({"position": point, "velocity": other, "radius": 1});
        let lists = [
            json!([number]),
            json!([number, number]),
            json!([point]),
            json!([point, other]),
            json!([point, number]),
            json!([point, other, number]),
            json!([point, number, other, number]),
            json!([circle, number]),
            json!([circle, {"position": other}, number]),
            json!([number, [circle]]),
        ];
        for (method, list) in methods.iter().flat_map(|method| lists.iter().map(move |list| (method, list))) {
            for id in ["wrap", "bounds", "well", "web", "depth", "barriers"] {
                let args = [&[json!(id)], &list.as_array().unwrap()[..]].concat();
                answers += usize::from(try_call(&mut game, method, json!(args)).is_ok());
            }
        }
    }
    assert!(answers > 80, "{answers}");
}

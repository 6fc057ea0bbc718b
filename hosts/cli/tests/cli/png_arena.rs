use serde_json::{Value, json};

use crate::png::{FIRST_PATH, colours, draw};
use crate::support::*;

fn pixels_of(colour: [u8; 3], field: &Value, crafts: Value) -> usize {
    let game = json!({"kits": [{"id": "arena"}], "data": {"playfields": [field]}, "entities": crafts});
    colours(&draw(&Folder::new(&game), "--ticks 60")).filter(|found| *found == colour).count()
}

#[test]
fn every_shape_is_drawn() {
    let rooms = json!([{"id": "a"}, {"id": "b"}]);
    for (colour, field) in [
        ([170, 174, 182], json!({"id": "it", "shape": "wrap", "size": [8, 6]})),
        ([200, 40, 50], json!({"id": "it", "shape": "bounds", "size": [8, 6], "edges": {"left": "kill"}})),
        ([130, 80, 190], json!({"id": "it", "shape": "well", "strength": 1, "radius": 5})),
        ([170, 174, 182], json!({"id": "it", "shape": "web", "rings": 2, "spokes": 4, "radius": 5})),
        ([86, 180, 233], json!({"id": "it", "shape": "depth", "planes": 3})),
        ([60, 160, 90], json!({"id": "it", "shape": "rooms", "rooms": rooms, "doors": [{"from": "a", "to": "b"}]})),
        ([58, 62, 72], json!({"id": "it", "shape": "barriers", "rings": [{"radius": 5}]})),
    ] {
        assert!(pixels_of(colour, &field, json!([])) > 50, "{field}");
    }
}

#[test]
fn a_path_is_cut_at_the_seam() {
    let field = json!({"id": "it", "shape": "wrap", "size": [20, 4]});
    let from =
        |x| json!([{"name": "a", "kind": "craft", "position": [x, 2], "velocity": [2, 0], "playfields": ["it"]}]);
    let [inside, across] = [5, 19].map(|x| pixels_of(FIRST_PATH, &field, from(x)));
    assert!(inside > 0 && across < 2 * inside, "{across} pixels across the seam, and {inside} inside");
}

//! The modes that every game has, in the order of their indexes.

use lockstride_engine::Value;

/// What they leave out is the controller's own way of walking.
const PRESETS: &str = r#"[
    { "id": "walk" },
    { "id": "fly", "enabled": false, "speed": 8, "runSpeed": 16, "gravity": 0, "accel": 20, "drag": 3, "jump": false,
      "vertical": true, "verticalSpeed": 5, "enter": ["air"], "exit": ["ground"] },
    { "id": "swim", "enabled": false, "speed": 2.5, "runSpeed": 4, "gravity": 0, "accel": 8, "drag": 2, "jump": false,
      "vertical": true, "verticalSpeed": 2, "buoyancy": 1.5, "fallDrag": 1, "surface": 1.3,
      "enter": ["volume:water"], "exit": ["volume:water"] },
    { "id": "glide", "enabled": false, "speed": 6, "runSpeed": 6, "gravity": 1, "accel": 6, "drag": 0.5, "jump": false,
      "maxFall": 1.6, "from": ["walk"], "enter": ["air"], "exit": ["ground", "air"] },
    { "id": "space", "enabled": false, "speed": 4, "runSpeed": 4, "gravity": 0, "accel": 3, "drag": 0.2, "jump": false,
      "vertical": true, "verticalSpeed": 4, "enter": ["volume:space"], "exit": ["volume:space"] }
]"#;

pub(super) const COUNT: usize = 5;

pub(super) fn entries() -> Vec<Value> {
    let parsed: Value = PRESETS.parse().expect("the presets are JSON");
    // The copy forgets where it was written, so that no fault or explanation points into this text.
    Value::of(&parsed).as_list().unwrap_or_default().to_vec()
}

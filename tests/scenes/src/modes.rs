//! A crowd in many modes, among many zones, for a made [`Stage`](crate::stage::Stage).

use lockstride::{Entity, Name, Random};

use crate::character::bots;
use crate::{Json, json};

const MODES: usize = 200;
const ZONES: usize = 1000;
const RULES: usize = 20;

/// Wanderers with 200 registered modes, 1,000 zones and 20 hook rules. Half of them start in 50 of the modes.
pub fn mixed(count: usize) -> Json {
    let group = |index: usize| {
        let mut group = bots(count / 100);
        group["mode"] = format!("mode{}", 4 * index + 3).into();
        group
    };
    let walkers = bots(count - count / 100 * 50);
    let on = json!({ "enabled": true });
    json!({
        "seed": 7,
        "kits": [{ "id": "character.third_person", "config": { "modes": { "swim": on, "glide": on, "space": on } } }],
        "data": { "movementModes": Vec::from_iter((0..MODES).map(mode)), "zones": zones() },
        "hooks": Vec::from_iter((0..RULES).map(rule)),
        "entities": Vec::from_iter((0..50).map(group).chain([walkers])),
    })
}

/// The same wanderers and zones, with no mode but `walk`.
pub fn zoned(count: usize) -> Json {
    let kits = json!([{ "id": "character.third_person" }]);
    json!({ "seed": 7, "kits": kits, "data": { "zones": zones() }, "entities": [bots(count)] })
}

/// A quarter each follow a volume, a button, a jump in the air, and nothing. All keep near the ground, where moving
/// costs the most.
fn mode(index: usize) -> Json {
    let (enter, exit) = match index % 4 {
        0 => (vec![format!("volume:field{index}")], vec![format!("volume:field{index}")]),
        1 => (vec![format!("action:gadget{}", index % 32)], vec![format!("action:gadget{}", index % 32)]),
        2 => (vec!["air".to_owned()], vec!["ground".to_owned()]),
        _ => Default::default(),
    };
    let from = Vec::from_iter((index % 4 == 2).then(|| format!("mode{}", index + 1)));
    json!({
        "id": format!("mode{index}"), "speed": 3.0 + (index % 5) as f64 / 2.0, "gravity": 0.8 + (index % 7) as f64 / 10.0,
        "accel": 10 + index % 40, "drag": 1 + index % 11, "vertical": index.is_multiple_of(9),
        "enter": enter, "exit": exit, "from": from,
    })
}

/// They are 3 to 9 m wide, overlap freely, and cover about two fifths of the stage.
fn zones() -> Vec<Json> {
    let zone = |index: usize| {
        let dice = Random::new(7, index as u64, Name::new("zones"));
        let [x, z, width, depth] = [0, 1, 2, 3].map(|die| dice.fork(die).unit(Entity::NONE));
        let tag = match index % 10 {
            0 | 1 => "water".to_owned(),
            2 => "space".to_owned(),
            3..=6 => format!("field{}", index / 10 % 50 * 4),
            _ => "indoors".to_owned(),
        };
        json!({
            "id": format!("zone{index}"), "shape": if index.is_multiple_of(3) { "sphere" } else { "box" },
            "center": [250.0 * x - 125.0, 0.5, 250.0 * z - 125.0], "tags": [tag],
            "size": [3.0 + 6.0 * width, 6, 3.0 + 6.0 * depth], "radius": 1.5 + 3.0 * width,
        })
    };
    (0..ZONES).map(zone).collect()
}

/// Cancels and redirects, of which some look for a zone on every question.
fn rule(index: usize) -> Json {
    let mut rule = match index % 4 {
        0 => json!({ "match": { "to": format!("mode{}", 2 * index) }, "if": { "inZone": "indoors" }, "cancel": true }),
        1 => {
            json!({ "match": { "to": format!("mode{}", 4 * index) }, "set": { "to": format!("mode{}", 4 * index + 3) } })
        }
        2 => json!({ "match": { "from": format!("mode{}", 2 * index - 1), "to": "space" }, "cancel": true }),
        _ => json!({ "if": [{ "inZone": format!("field{}", 4 * index) }, { "inZone": "indoors" }], "cancel": true }),
    };
    rule["id"] = format!("rule{index}").into();
    rule["hook"] = "character.mode".into();
    rule["priority"] = (index % 3).into();
    rule
}

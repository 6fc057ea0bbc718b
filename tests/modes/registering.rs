//! A registration changes only its own entry, and must come to the same as a rebuild of the whole registry.

use lockstride::modes::Modes;
use lockstride_scenes::{load, run};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::play::*;

const IDS: &[&str] = &["walk", "swim", "glide", "a", "b", "c"];
const TRIGGERS: &[&str] = &["air", "ground", "action:sprint", "action:zip", "volume:water", "volume:mud"];

fn mode() -> impl Strategy<Value = (&'static str, Json)> {
    let triggers = || subsequence(TRIGGERS, 0..3);
    let keys = (select(IDS), any::<[bool; 3]>(), triggers(), triggers(), subsequence(IDS, 0..2), 1..9);
    keys.prop_map(|(id, [enabled, vertical, floats], enter, exit, from, speed)| {
        let entry = match id {
            "walk" => json!({ "id": id, "speed": speed }),
            _ => json!({
                "id": id, "enabled": enabled, "vertical": vertical, "surface": u8::from(floats),
                "enter": enter, "exit": exit, "from": from,
            }),
        };
        ("movementModes", entry)
    })
}

fn zone() -> impl Strategy<Value = (&'static str, Json)> {
    let keys = (0..6, [-9..9, -2..4, -9..9], select(&[2, 9, 30, 200][..]), select(&["water", "mud"][..]), 0..5);
    keys.prop_map(|(id, center, width, tag, sort)| {
        let entry = json!({
            "id": format!("z{id}"), "shape": if sort == 1 { "sphere" } else { "box" }, "enabled": sort > 0,
            "center": center, "size": [width, 2.5, width], "radius": width, "tags": [tag],
        });
        ("zones", entry)
    })
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn registering_agrees_with_a_rebuild(entries in prop::collection::vec(prop_oneof![mode(), zone()], 40)) {
        let mut scene = scene(&[], 0.0);
        scene["level"]["boxes"] = json!([{ "min": [-12, -1, -12], "max": [12, 0, 12] }]);
        scene["entities"] = json!([{ "kind": "character", "count": 24, "position": "scatter", "bot": "wander" }]);
        let mut game = load(&scene);
        let mut twin = load(&scene);
        let first = game.snapshot();
        for (registry, entry) in entries {
            let hash = game.hash();
            if game.register(registry, &value(&entry)).is_err() {
                prop_assert_eq!(game.hash(), hash);
            }
            twin.restore(&first).unwrap();
            twin.restore(&game.snapshot()).unwrap();
            prop_assert!(game.resource::<Modes>().iter().eq(twin.resource::<Modes>().iter()));
            run(&mut game, 12);
            run(&mut twin, 12);
            prop_assert_eq!(game.hash(), twin.hash(), "after {}", entry);
        }
    }
}

#[test]
fn water_that_is_put_on_top_of_shallow_water_starts_a_swim() {
    let layer = |id, y| cuboid(id, [0.0, y, 0.0], [9.0, 1.0, 9.0], "water");
    let mut play = scene(&["swim"], 0.0).zone(layer("low", 0.5)).play();
    assert_eq!(play.run(5).mode(), "walk");
    assert_eq!(play.register("zones", layer("high", 1.5)).run(1).mode(), "swim");
    assert_eq!(play.crossings(), ["+low"]);
}

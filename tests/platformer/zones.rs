//! Zones in 2D.

use std::collections::BTreeSet;

use lockstride::modes::Zones;
use lockstride::modes::events::ZoneCrossed;
use lockstride::physics::platformer::{KIND, POSITION};
use lockstride::{Game, Name, Value};
use lockstride_scenes::platformer::{bots, drawn};
use lockstride_scenes::{Json, json, load};
use proptest::prelude::*;

use crate::support::{FLOOR, Trial, assert_near, bare, hall, refusal, seeded, tuned, with, with_data};

#[test]
fn a_body_floats_with_its_head_out_and_hops_out() {
    let pool = json!([{ "id": "pool", "shape": "box", "center": [40, 34], "size": [20, 10], "tags": ["water"] }]);
    let scene = tuned(hall([40.0, 20.0], bare), json!({ "modes": { "swim": { "enabled": true } } }));
    let mut trial = Trial::new(&with_data(scene, "zones", pool));
    assert_near(trial.run(600).now().y, 29.0 - 0.3 * 0.9, 1e-6);
    assert!(trial.hold("move_y", -1.0).run(60).now().y > 30.0);
    trial.hold("move_y", 0.0).run(400).tap("jump").run(15);
    assert!(trial.changes() == ["swim volume:water", "walk jump"] && trial.now().y < 27.0, "{:?}", trial.changes());
}

#[test]
fn a_zone_on_the_floor_holds_a_walker_and_one_under_it_does_not() {
    let zone = |id: &str, y: f64| json!({ "id": id, "shape": "box", "center": [50, y], "size": [4, 2] });
    let circle = json!({ "id": "ball", "shape": "circle", "center": [60, 38], "radius": 2 });
    let zones = json!([zone("on", 38.0), zone("under", 40.0), circle]);
    let mut trial = Trial::new(&with_data(hall([40.0, FLOOR], bare), "zones", zones));
    assert_eq!(trial.hold("move_x", 1.0).run(200).count("character.zone"), 4);
}

#[test]
fn a_zone_of_the_other_dimension_is_named() {
    let zone = json!([{ "id": "pool", "shape": "box", "center": [1, 2, 3], "size": [1, 1] }]);
    let found = refusal(&with_data(hall([0.0; 2], bare), "zones", zone));
    assert!(found.contains("zones[0].center: expected 2 numbers in a 2D game, found 3"), "{found}");
}

fn marked(zones: Json) -> Result<Game, String> {
    let map = json!({
        "type": "map", "orientation": "orthogonal", "width": 20, "height": 10, "tilewidth": 10, "tileheight": 10,
        "tilesets": [],
        "layers": [{ "type": "objectgroup", "name": "places", "objects": [
            { "id": 1, "name": "pond", "type": "Water", "x": 10, "y": 50, "width": 30, "height": 20 },
            { "id": 2, "name": "lake", "type": "Water", "x": 100, "y": 50, "width": 50, "height": 20 },
            { "id": 3, "name": "well", "x": 180, "y": 50, "point": true },
        ] }],
    });
    let game =
        json!({ "kits": [{ "id": "physics.platformer" }], "level": { "file": "map.tmj" }, "data": { "zones": zones } });
    let loader = lockstride::loader().files(move |_| Ok(map.to_string().into_bytes()));
    loader.load_str(&game.to_string()).map_err(|error| error.to_string())
}

#[test]
fn a_zone_lies_at_each_marker_of_its_class() {
    let zones = json!([{ "id": "water", "marker": "Water" }, { "id": "well", "marker": "well", "shape": "sphere", "radius": 1 }]);
    let mut game = marked(zones).unwrap();
    let at = |game: &Game| [2.0, 7.0, 14.0, 18.0].map(|x| game.resource::<Zones>().at([x, -5.5, 0.0]).next());
    let [water, well] = ["water", "well"].map(|id| Some(Name::new(id)));
    assert_eq!(at(&game), [water, None, water, well]);
    game.register("zones", &Value::of(&json!({ "id": "water", "marker": "lake" }))).unwrap();
    game.register("zones", &Value::of(&json!({ "id": "mid", "shape": "circle", "center": [7, 5], "radius": 1 })))
        .unwrap();
    assert_eq!(at(&game), [None, Some(Name::new("mid")), water, well]);
}

#[test]
fn a_bad_marker_is_named() {
    let cases = [
        (json!([{ "id": "a", "marker": "Watr" }]), "did you mean `Water`?"),
        (json!([{ "id": "a", "marker": "well" }]), "has no area"),
        (json!([{ "id": "a", "marker": "Water" }, { "id": "b", "marker": "pond" }]), "zones[1].marker: the zone `a`"),
    ];
    for (zones, cause) in cases {
        let found = marked(zones).unwrap_err();
        assert!(found.contains(cause), "{found}");
    }
}

fn any_zone() -> impl Strategy<Value = Json> {
    (any::<bool>(), 0.0..40.0, 8.0..24.0, 0.1..9.0, 0.1..9.0).prop_map(|(is_box, x, y, wide, high)| match is_box {
        true => json!({ "shape": "box", "center": [x, y], "size": [wide, high] }),
        false => json!({ "shape": "circle", "center": [x, y], "radius": wide }),
    })
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_events_of_a_crowd_follow_its_feet(zones in prop::collection::vec(any_zone(), 12..40)) {
        let named = |(index, zone): (usize, &Json)| with(zone.clone(), "id", format!("z{index}"));
        let zones: Vec<_> = zones.iter().enumerate().map(named).collect();
        let scene = drawn([40, 24], |_, y| if y == 23 { '#' } else { '.' }, &[bots(70)]);
        let mut game = load(&with_data(scene, "zones", json!(zones[..6])));
        let mut told = BTreeSet::new();
        for tick in 0..160 {
            if let Some(zone) = zones.get(6 + tick / 4).filter(|_| tick % 4 == 3) {
                game.register("zones", &Value::of(zone)).unwrap();
            }
            game.step();
            for event in game.events() {
                let Some(crossed) = event.get::<ZoneCrossed>() else { continue };
                let pair = (event.entity(), crossed.zone);
                let is_news = if crossed.entered { told.insert(pair) } else { told.remove(&pair) };
                prop_assert!(is_news);
            }
            let bodies = game[KIND].entities().iter().zip(&game[KIND][POSITION]);
            let zones = game.resource::<Zones>();
            let held = bodies.flat_map(|(body, [x, y])| zones.at([x + 0.35, -(y + 0.9), 0.0]).map(|zone| (*body, zone)));
            prop_assert_eq!(&held.collect::<BTreeSet<_>>(), &told, "tick {}", tick);
        }
    }
}

#[test]
fn a_zone_that_was_off_knows_nothing_of_where_a_body_went_meanwhile() {
    let zone = json!([{ "id": "gate", "shape": "box", "center": [45, 38], "size": [2, 4] }]);
    let mut trial = Trial::new(&with_data(hall([44.5, FLOOR], bare), "zones", zone));
    for is_enabled in [false, true] {
        trial.run(60).game.register("zones", &Value::of(&json!({ "id": "gate", "enabled": is_enabled }))).unwrap();
        trial.hold("move_x", 1.0);
    }
    assert_eq!(trial.run(5).count("character.zone"), 2);
}

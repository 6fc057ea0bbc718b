//! Very many zones and modes: they cost no more than their number, or are refused.

use lockstride::Name;
use lockstride::modes::Zones;

use crate::play::*;

fn ball(id: usize, x: f64, radius: f64) -> Json {
    json!({ "id": format!("z{id}"), "shape": "sphere", "center": [x, 0, 0], "radius": radius })
}

fn with_zones(zones: impl Iterator<Item = Json>) -> Json {
    let mut scene = scene(&["swim"], 0.0);
    scene["data"]["zones"] = zones.collect();
    scene
}

fn fault(scene: &Json) -> String {
    lockstride::loader().load_str(&scene.to_string()).unwrap_err().to_string()
}

/// The message, once it has seen that nothing changed.
fn refusal(play: &mut Play, registry: &str, entry: Json) -> String {
    let hash = play.game.hash();
    let error = play.game.register(registry, &value(&entry)).unwrap_err();
    assert_eq!(play.game.hash(), hash);
    error.to_string()
}

#[test]
fn a_heap_of_zones_is_refused_at_the_first_one_too_many() {
    let heap = |count| with_zones((0..count).map(|id| ball(id, 0.0, 999.0)));
    assert_eq!(heap(257).play().run(1).crossings().len(), 257);
    let message = fault(&heap(3000));
    assert!(message.contains("data.zones[257]") && message.contains("more than 256"), "{message}");
}

#[test]
fn a_game_with_room_for_a_vast_crowd_takes_fewer_zones_in_one_place() {
    let mut scene = with_zones((0..200).map(|id| ball(id, 0.0, 999.0)));
    scene["capacity"] = json!({ "character": 1 << 17 });
    assert!(fault(&scene).contains("more than 128"));
}

#[test]
fn a_registration_that_would_make_a_heap_changes_nothing() {
    let mut play = with_zones((0..257).map(|id| ball(id, 0.0, 5.0)).chain([ball(900, 50.0, 5.0)])).play();
    play.run(1);
    assert!(refusal(&mut play, "zones", ball(901, 0.0, 1.0)).contains("this zone overlaps"));
    assert!(refusal(&mut play, "zones", ball(900, 0.0, 9.0)).contains("a zone that this one overlaps"));
    assert_eq!(play.game.resource::<Zones>().at([50.0, 0.0, 0.0]).collect::<Vec<_>>(), [Name::new("z900")]);
    play.register("zones", json!({ "id": "z3", "enabled": false })).register("zones", ball(901, 0.0, 1.0));
    assert_eq!(play.run(1).crossings()[257..], ["-z3", "+z901"]);
}

#[test]
fn a_large_zone_holds_any_number_of_small_ones() {
    let mut play = with_zones((0..2000).map(|id| ball(id, 3.0 * id as f64, 1.0))).play();
    assert_eq!(play.run(1).register("zones", ball(9000, 0.0, 1e4)).run(1).crossings(), ["+z0", "+z9000"]);
}

#[test]
fn a_tall_stack_of_water_is_one_depth_up_to_its_first_gap() {
    let layer = |id: usize| cuboid(&format!("z{id}"), [0.0, 0.5 + id as f64, 0.0], [9.0, 1.5, 9.0], "water");
    let mut play = with_zones((0..20_000).rev().filter(|id| *id != 19_000).map(layer)).play();
    assert_eq!(play.run(3).mode(), "swim");
    let depth = |y: f64| play.game.resource::<Zones>().depth([0.0, y, 0.0], &[Name::new("water")]);
    assert_eq!([0.0, 19_000.5, 19_500.0].map(depth), [Some(19_000.25), None, Some(500.25)]);
}

#[test]
fn a_crowd_shares_the_passes_that_a_step_reports_and_still_learns_where_it_ends() {
    for (characters, passes) in [(1, 600), (4096, 256)] {
        let sheet = |id: usize| cuboid(&format!("z{id}"), [1.0 + 0.01 * id as f64, 0.0, 0.0], [0.005, 9.0, 9.0], "");
        let mut scene = with_zones((0..600).map(sheet).chain([cuboid("end", [10.0, 0.0, 0.0], [2.0; 3], "")]));
        scene["entities"] = json!([
            { "name": "player", "kind": "character", "position": [0, 1e-2, 0], "velocity": [600, 0, 0] },
            { "kind": "character", "count": characters - 1, "position": [-50, 0, 0] },
        ]);
        let passed = (0..passes).flat_map(|id| [format!("+z{id}"), format!("-z{id}")]);
        assert_eq!(scene.play().run(1).crossings(), passed.chain(["+end".into()]).collect::<Vec<_>>());
    }
}

#[test]
fn tags_and_triggers_are_limited() {
    let mut play = scene(&[], 0.0).play();
    let mut zone = pool();
    zone["tags"] = json!(vec!["mud"; 65]);
    assert!(fault(&scene(&[], 0.0).zone(zone.clone())).contains("tags[64]: a zone has at most 64 tags"));
    assert!(refusal(&mut play, "zones", zone).contains("at most 64 tags"));
    let mode = json!({ "id": "wade", "exit": vec!["volume:mud"; 65] });
    assert!(fault(&scene(&[], 0.0).mode(mode.clone())).contains("exit[64]: a mode's `exit` has at most 64"));
    assert!(refusal(&mut play, "movementModes", mode).contains("at most 64 triggers"));
}

#[test]
fn modes_are_registered_one_by_one_up_to_the_limit() {
    let mut play = scene(&[], 0.0).play();
    for index in 5..4096 {
        assert_eq!(play.call("registerMode", json!([{ "id": format!("m{index}") }])), index);
    }
    assert!(refusal(&mut play, "movementModes", json!({ "id": "more" })).contains("at most 4096 modes"));
    assert_eq!(play.set_mode("m4095"), "m4095");
}

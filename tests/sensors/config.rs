//! What a game file can ask of the kit, and when the columns are filled.

use lockstride::physics::platformer::{KIND, POSITION};
use lockstride::sensors::{HITS, RAYS, WINDOW};
use lockstride::{Column, Coupling, Faults, Kit, Phase, Setup};
use lockstride_scenes::{Json, json, load};

use crate::support::*;

fn flat(config: Json) -> Json {
    side(&["....", "####"], [1.5, 0.55], config)
}

#[test]
fn a_fault_names_its_place_and_cause() {
    for (scene, expected) in [
        (flat(json!({})), "kits[1].id: sensors need `rays` or a `window`"),
        (json!({ "kits": [{ "id": "sensors", "config": { "rays": {} } }] }), "kits[0].id: sensors need bodies"),
        (corner(json!({ "window": [3, 3] })), "config.window: a window shows the tiles round a 2D body"),
        (flat(json!({ "window": [17, 16] })), "config.window: 17 x 16 make 272 cells, and the limit is 256"),
        (flat(json!({ "window": [0, 3] })), "config.window: must be from 1 to 256, not 0"),
        (flat(json!({ "rays": { "count": 0 } })), "rays.count: must be from 1 to 256, not 0"),
        (flat(json!({ "rays": { "count": 257 } })), "rays.count: must be from 1 to 256, not 257"),
        (flat(json!({ "rays": { "range": 0 } })), "rays.range: must be from 0.001 to 1000, not 0"),
        (flat(json!({ "rays": { "tilt": 10 } })), "rays.tilt: only rays in 3D can tilt"),
        (flat(json!({ "rays": { "through": ["solid"] } })), "rays.through[0]"),
        (flat(json!({ "rays": { "hit": true } })), "did you mean `hits`"),
        (corner(json!({ "rays": { "tilt": [0, 91] } })), "rays.tilt[1]: must be from -90 to 90, not 91"),
        (corner(json!({ "rays": { "tilt": [] } })), "rays.tilt: 0 rings of 8 make 0 rays"),
        (corner(json!({ "rays": { "count": 100, "tilt": [0, 1, 2] } })), "3 rings of 100 make 300 rays"),
    ] {
        let error = lockstride::loader().load_str(&scene.to_string()).expect_err(expected).to_string();
        assert!(error.contains(expected), "{error}\nlacks: {expected}");
    }
}

#[test]
fn a_game_has_only_the_columns_that_it_asks_for() {
    let widths = |config| {
        let game = load(&flat(config));
        [RAYS, HITS, WINDOW].map(|name| game[KIND].bytes(name).map_or(0, |(column, _)| column.width))
    };
    assert_eq!(widths(json!({ "rays": {} })), [8, 0, 0]);
    assert_eq!(widths(json!({ "window": [256, 1] })), [0, 0, 256]);
    assert_eq!(widths(json!({ "rays": { "count": 256, "hits": true }, "window": [16, 16] })), [256; 3]);
}

#[test]
fn the_kit_may_be_listed_before_what_brings_the_bodies() {
    let mut scene = corner(json!({}));
    scene["kits"] = json!([{ "id": "sensors", "config": four(10.0, json!({})) }, { "id": "movement.traversal" }]);
    assert_rays(&played(&scene, 1), &[2.0, 4.0, 10.0, 10.0], "##..");
}

#[test]
fn a_game_with_both_kinds_senses_for_both() {
    let kits = json!([{ "id": "physics.platformer" }, { "id": "character.first_person" }]);
    let entities = json!([{ "kind": "character" }, { "kind": "platformer", "position": [0, 0] }]);
    let scene =
        sensing(json!({ "kits": kits, "entities": entities }), json!({ "rays": { "count": 2 }, "window": [1, 1] }));
    let game = played(&scene, 1);
    for kind in [KIND, "character"] {
        assert_eq!(game[kind][Column::<[f32; 2]>::new(RAYS)], [[10.0; 2]]);
        assert_eq!(game[kind].bytes(WINDOW).is_ok(), kind == KIND);
    }
}

#[test]
fn only_rays_that_meet_bodies_tie_one_to_the_others() {
    for (bodies, coupling) in [(false, Coupling::None), (true, Coupling::World)] {
        let game = load(&flat(json!({ "rays": { "bodies": bodies }, "window": [3, 3] })));
        assert_eq!(game.coupling(game.find("player").unwrap()), Ok(coupling));
    }
}

/// Moves every body after the controller has.
struct Nudge;

impl Kit for Nudge {
    fn id(&self) -> &str {
        "nudge"
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        setup.system("nudge", Phase::React, |cx| cx[KIND][POSITION][0][0] += 1.0);
        Ok(())
    }
}

#[test]
fn it_senses_after_the_kits_that_are_listed_later() {
    let mut scene = flat(four(5.0, json!({})));
    scene["kits"].as_array_mut().unwrap().push(json!({ "id": "nudge" }));
    let mut game = lockstride::loader().kit(Nudge).load_str(&scene.to_string()).unwrap();
    game.step();
    assert_rays(&game, &[1.5, 0.45, 2.5, 5.0], "###.");
}

#[test]
fn a_refresh_senses_with_no_step() {
    let mut game = load(&flat(four(5.0, json!({}))));
    assert_rays(&game, &[2.5, 0.45, 1.5, 5.0], "###.");
    call(&mut game, "platformer.teleport", json!([[0.15, 0.1]]));
    assert_rays(&game, &[2.5, 0.45, 1.5, 5.0], "###.");
    refresh(&mut game);
    assert_rays(&game, &[3.5, 0.45, 0.5, 5.0], "###.");
    assert_eq!(game.tick(), 0);
}

#[test]
fn a_body_that_was_spawned_at_run_time_respawns_unsensed_until_a_refresh() {
    let mut game = load(&flat(four(5.0, json!({}))));
    let player = game.find("player").unwrap();
    let description = game.listed("player").unwrap().clone();
    game.despawn(player).unwrap();
    game.spawn(&description).unwrap();
    game.step();
    game.respawn(KIND, &[true]).unwrap();
    assert_rays(&game, &[5.0; 4], "....");
    refresh(&mut game);
    assert_rays(&game, &[2.5, 0.45, 1.5, 5.0], "###.");
}

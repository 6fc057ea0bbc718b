//! Stamina as the `cost` of modes, and the other settings that any mode has.

use lockstride::modes::character::AIR_JUMPS;
use lockstride_scenes::athletes::MOVES;

use crate::course::{Course, course, scene_for, start};
use crate::play::{Json, Scene, assert_near, json};

const STAMINA: &str = "character.stamina@1";

fn costing(id: &str, column: &str, mut cost: Json) -> Json {
    cost["column"] = column.into();
    json!({ "id": id, "cost": cost })
}

#[test]
fn mode_info_shows_a_moves_stamina() {
    let mut play = course(0.0).tune("dash", json!({ "stamina": 7 })).play();
    for (id, key, price) in [("climb", "perSecond", 8), ("swim", "perSecond", 3), ("dash", "onEnter", 7)] {
        let cost = &play.call("modeInfo", json!([id]))["cost"];
        assert!(cost["column"] == STAMINA && cost[key] == price, "{cost}");
    }
    assert_eq!(play.call("modeInfo", json!(["grind"]))["cost"], Json::Null);
}

#[test]
fn a_mod_gives_each_move_a_cost_on_a_column_of_its_own() {
    for id in MOVES {
        let mode = costing(id, "pack.fuel@1", json!({ "onEnter": 10, "perSecond": 60 }));
        let mut play = start(id, scene_for(id).fuel("f32").mode(mode));
        let first = play.fuel();
        assert!((86.9..89.1).contains(&first), "{id}: {first}");
        assert_near(first - play.run(5).fuel(), 5.0, 1e-3);
        assert_eq!(play.stamina(), 100.0, "{id}");
    }
}

#[test]
fn extra_effort_changes_in_step_with_the_cost() {
    let halved = costing("climb", STAMINA, json!({ "perSecond": 4 }));
    for (mode, price) in [(halved, 12.0), (json!({ "id": "climb", "cost": null }), 0.0)] {
        let mut play = start("climb", scene_for("climb").mode(mode));
        let before = play.run(30).stamina();
        assert!(play.press("jump").travel(28)[1] > 1.8);
        assert_near(before - play.stamina(), price, 1e-9);
    }
}

#[test]
fn a_mods_mode_drains_stamina_and_holds_off_its_return() {
    let mut play = course(0.0).mode(costing("rage", STAMINA, json!({ "perSecond": 30 }))).play();
    play.run(100).set_mode("rage");
    assert_near(play.run(1).stamina(), 99.5, 1e-9);
    assert_near(play.run(119).stamina(), 40.0, 1e-9);
    play.set_mode("walk");
    assert_near(play.run(47).stamina(), 40.0, 1e-9);
    assert_eq!(play.set_stamina(9.0).set_mode("rage"), Json::Null);
    assert_eq!(play.run(300).stamina(), 100.0);
}

#[test]
fn a_mods_refill_stops_at_the_kits_max() {
    let mut play = course(900.0).mode(costing("rage", STAMINA, json!({ "onEnter": 1, "refill": 60 }))).play();
    assert_near(play.set_stamina(10.0).run(30).stamina(), 40.0, 1e-9);
    assert_eq!(play.run(200).stamina(), 100.0);
}

#[test]
fn a_cue_waits_for_its_modes_cooldown() {
    let mut play = course(0.0).mode(json!({ "id": "dash", "cooldown": 1 })).play();
    assert_eq!(play.press("dash").run(30).press("dash").entered(), ["dash", "walk"]);
    assert_eq!(play.run(60).press("dash").mode(), "dash");

    let mut play = start("climb", scene_for("climb").mode(json!({ "id": "climb", "duration": 0.5, "cooldown": 1 })));
    assert_eq!(play.run(60).steer(0.0, 0.0).run(2).steer(1.0, 0.0).run(10).entered(), ["climb", "walk"]);
    assert_eq!(play.run(20).mode(), "climb");
}

#[test]
fn taking_hold_gives_air_jumps_back_and_a_dash_does_not() {
    for (id, used) in [("climb", 0), ("ledge", 0), ("grapple", 0), ("grind", 0), ("dash", 1), ("glide", 1)] {
        let mut play = start(id, if id == "dash" { course(30.0) } else { scene_for(id) });
        play.run(3);
        play.game.set(play.player, AIR_JUMPS, 1).unwrap();
        assert_eq!(play.run(1).air_jumps(), used, "{id}");
    }
}

#[test]
fn a_leap_off_a_rail_obeys_its_mode() {
    let mut play = start("grind", scene_for("grind").mode(json!({ "id": "grind", "jumpHeight": 3 })));
    assert_near(play.run(20).press("jump").apex(90), 8.0, 0.01);
}

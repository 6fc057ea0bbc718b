//! Moves and modes are one system: a move obeys its mode's values, and gets on with the modes of mods.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use lockstride::modes::character::ModeChange;
use lockstride::modes::moves::{self, Actor, Move, MoveSpec};
use lockstride::{Chunk, Faults, Kit, Setup, Verdict};
use lockstride_scenes::athletes::MOVES;
use lockstride_scenes::vector::Vector;

use crate::course::{Course, course, scene_for, start};
use crate::play::{Json, Play, Scene, assert_near, cuboid, json};

#[test]
fn enabling_a_preset_beside_its_move_changes_nothing() {
    for id in ["swim", "glide", "fly"] {
        let mut by_config = scene_for(id);
        by_config["kits"][0]["config"]["modes"][id]["enabled"] = true.into();
        let by_mod = scene_for(id).mode(json!({ "id": id, "enabled": true }));
        let [alone, by_config, by_mod] = [scene_for(id), by_config, by_mod].map(|scene| {
            let mut play = start(id, scene);
            play.steer(1.0, 0.0).run(60);
            (play.entered(), play.feet(), play.stamina())
        });
        assert_eq!([&by_config, &by_mod], [&alone; 2], "{id}");
    }
}

#[test]
fn a_preset_with_its_part_off_costs_no_stamina() {
    let scene = scene_for("swim").tune("swim", json!({ "enabled": false }));
    assert!(scene.clone().play().run(30).entered().is_empty());
    assert_eq!(start("swim", scene.mode(json!({ "id": "swim", "enabled": true }))).run(60).stamina(), 100.0);
}

#[test]
fn a_host_can_set_a_mode_that_has_a_part() {
    let mut play = course(1.0).play();
    assert_eq!(play.set_mode("glide"), "glide");
    assert!(play.run(10).mode() == "glide" && play.stamina() < 100.0);
}

#[test]
fn a_jump_in_the_air_goes_to_the_kit_that_is_listed_first_if_its_move_can_start() {
    for (height, is_flight_first, expected) in [(30.0, false, "glide"), (30.0, true, "fly"), (2.0, false, "fly")] {
        let mut scene = course(height).tune("fly", json!({}));
        if is_flight_first {
            scene["kits"].as_array_mut().unwrap().swap(1, 2);
        }
        assert_eq!(scene.play().run(1).press("jump").entered(), [expected]);
    }
}

#[test]
fn a_swimmer_swims_again_after_an_attack_a_knock_off_a_wall_or_a_teleport() {
    let attack = json!({ "id": "attack", "gravity": 0, "enter": ["action:attack"], "exit": ["action:attack"] });
    let mut play = start("swim", scene_for("swim").wall(30.0).mode(attack));
    assert_eq!(play.press("attack").press("attack").entered(), ["swim", "attack", "swim"]);

    play.run(120).steer(1.0, 0.0).until_mode("climb").steer(0.0, 0.0);
    assert_eq!(play.set_mode("walk"), "swim");
    play.call("teleport", json!([[-9, 1, 0]]));
    assert_near(play.run(300).feet()[1], 3.7, 1e-6);
}

#[test]
fn a_climber_who_goes_down_under_water_swims() {
    let mut play = start("swim", scene_for("swim").wall(30.0));
    play.run(60).steer(1.0, 0.0).until_mode("climb").run(60).steer(-1.0, 0.0).until_mode("swim");
    assert_eq!(play.entered(), ["swim", "climb", "swim"]);
}

#[test]
fn leaving_a_mode_passes_over_a_volume_s_move_that_cannot_start() {
    let mut scene = course(0.0).zone(cuboid("vines", [0.0; 3], [50.0; 3], "vine"));
    for id in ["climb", "ledge", "glide"] {
        scene = scene.mode(json!({ "id": id, "enter": ["volume:vine"] }));
    }
    assert_eq!(scene.play().run(5).press("dash").run(60).entered(), ["dash", "walk"]);
}

#[test]
fn a_claimed_swimmer_is_still_one_when_it_is_released() {
    let mut play = start("swim", scene_for("swim"));
    assert_eq!(play.call("claim", json!([])), true);
    assert_eq!(play.run(30).call("release", json!([])), true);
    assert_eq!(play.run(30).entered(), ["swim"]);
}

#[test]
fn a_glide_that_is_set_on_the_ground_ends() {
    let mut play = course(0.0).play();
    play.run(5).set_mode("glide");
    assert_eq!(play.run(3).mode(), "walk");
}

#[test]
fn a_swing_never_falls_faster_than_its_max_fall() {
    let mut play = start("grapple", scene_for("grapple").mode(json!({ "id": "grapple", "maxFall": 1 })));
    assert!((0..200).all(|_| play.run(1).velocity()[1] >= -1.0 - 1e-9));
}

#[test]
fn every_move_starts_from_a_mod_s_mode() {
    for id in MOVES {
        let mut scene = scene_for(id).mode(json!({ "id": "skate", "speed": 5, "airDrag": 0 }));
        scene["entities"][0]["mode"] = "skate".into();
        assert_eq!(start(id, scene).events("character.mode")[0]["from"], "skate", "{id}");
    }
}

#[test]
fn a_dash_on_ice_ends_in_skating_and_a_mod_can_bar_it() {
    let skate = json!({ "id": "skate", "enter": ["volume:ice"], "exit": ["volume:ice"] });
    let rink = course(0.0).zone(cuboid("rink", [0.0; 3], [50.0; 3], "ice")).mode(skate);
    assert_eq!(rink.clone().play().run(5).press("dash").run(30).entered(), ["skate", "dash", "skate"]);
    let barred = rink.mode(json!({ "id": "dash", "notFrom": ["skate"] }));
    assert_eq!(barred.play().run(5).press("dash").run(30).entered(), ["skate"]);
}

/// A scene in which gravity has something to do to a move.
fn downhill(id: &str) -> Json {
    match id {
        "grind" => course(50.2).rail(json!({ "points": [[-1, 50.5, 0], [90, 5, 0]] })),
        "dash" => course(30.0),
        _ => scene_for(id),
    }
}

/// Its speed, and how far it has dropped, some ticks into a move whose mode has these values.
fn after_ticks(id: &str, ticks: usize, mut values: Json) -> (f64, f64) {
    values["id"] = id.into();
    let mut play = start(id, downhill(id).mode(values));
    let drop = -play.travel(ticks)[1];
    assert_eq!(play.mode(), id);
    (Vector::from(play.velocity()).length(), drop)
}

#[test]
fn each_move_that_can_fall_obeys_its_gravity_its_buoyancy_and_its_max_fall() {
    for (id, ticks) in [("slide", 60), ("grind", 60), ("grapple", 60), ("dash", 9), ("glide", 8)] {
        let drop = |values| after_ticks(id, ticks, values).1;
        let on_earth = drop(json!({ "gravity": 1 }));
        let on_the_moon = drop(json!({ "gravity": 0.16 }));
        assert!(on_the_moon < 0.6 * on_earth, "{id}: {on_the_moon} and {on_earth}");
        assert_near(drop(json!({ "gravity": 1, "buoyancy": 0.84 * 9.81 })), on_the_moon, 1e-3);
        assert!(drop(json!({ "gravity": 1, "maxFall": 0.1 })) < 0.6 * on_earth, "{id}");
    }
}

#[test]
fn each_move_that_coasts_obeys_its_drag() {
    for id in ["slide", "grind", "grapple"] {
        let [free, dragged] = [0, 5].map(|drag| after_ticks(id, 60, json!({ "drag": drag })).0);
        assert!(dragged < 0.6 * free, "{id}: {dragged} and {free}");
    }
}

#[test]
fn the_moves_that_fall_have_their_gravity_from_walk() {
    let mut play = course(0.0).mode(json!({ "id": "walk", "gravity": 0.16 })).play();
    for (id, gravity) in [("slide", 0.16), ("grind", 0.16), ("grapple", 0.16), ("dash", 0.0)] {
        assert_eq!(play.call("modeInfo", json!([id]))["gravity"].as_f64(), Some(gravity), "{id}");
    }
}

#[test]
fn a_climb_obeys_its_run_speed_and_its_jump() {
    let mut play = start("climb", scene_for("climb").mode(json!({ "id": "climb", "runSpeed": 3, "jump": false })));
    assert_near(play.hold("sprint", 1.0).run(10).press("jump").travel(60)[1], 3.0, 1e-3);
}

/// A move that does nothing, for the mode with an id.
struct Idle(String);

impl Move for Idle {
    fn spec(&self) -> MoveSpec {
        MoveSpec::driven(&self.0).with_list("enter", &["action:idle"]).cued("sprint")
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        actor.holds("sprint")
    }

    fn step(&self, _: &mut Actor, _: &mut Chunk) {}
}

struct IdleKit(Vec<String>);

impl Kit for IdleKit {
    fn id(&self) -> &str {
        "idle"
    }

    fn needs(&self) -> &[&str] {
        &["movement.traversal"]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        self.0.iter().for_each(|id| moves::add(setup, Idle(id.clone())));
        Ok(())
    }
}

#[test]
fn a_move_in_a_late_slot_is_barred_like_any_other() {
    let mut play = with_idle(course(5.0), (0..40).map(|number| format!("idle{number}")).collect()).unwrap();
    let asked = Arc::new(AtomicU32::new(0));
    let count = asked.clone();
    let refuse = move |_: &_, _, _: &mut ModeChange| {
        count.fetch_add(1, Ordering::Relaxed);
        Verdict::cancel("no")
    };
    play.game.tap("no", 0.0, refuse).unwrap();
    play.hold("sprint", 1.0).run(50).hold("sprint", 0.0).run(1).hold("sprint", 1.0).run(50);
    assert_eq!(asked.load(Ordering::Relaxed), 2 * 40);
}

fn with_idle(mut scene: Json, ids: Vec<String>) -> Result<Play, String> {
    scene["kits"].as_array_mut().unwrap().push(json!({ "id": "idle" }));
    let game = lockstride::loader().kit(IdleKit(ids)).load_str(&scene.to_string());
    game.map(Play::new).map_err(|faults| faults.to_string())
}

#[test]
fn a_move_that_stays_put_is_still_pushed_out_of_what_reaches_into_it() {
    let mut play = with_idle(course(5.0), vec!["idle".into()]).unwrap();
    assert_eq!(play.press("idle").call("modeOwner", json!([])), "idle");
    let piece = json!({ "kind": "piece", "size": [2, 4, 2], "position": [1.2, 5, 0] });
    play.game.spawn(&crate::play::value(&piece)).unwrap();
    assert!(play.run(2).feet()[0] < -0.09 && play.mode() == "idle", "{:?}", play.feet());
}

#[test]
fn a_mode_has_one_move_and_a_game_63() {
    let names = |count| (0..count).map(|number| format!("idle{number}")).collect();
    assert_eq!(with_idle(course(5.0), names(54)).unwrap().press("idle").entered(), ["idle0"]);
    assert!(with_idle(course(0.0), names(55)).err().unwrap().contains("`idle54` is one move too many"));
    assert!(with_idle(course(0.0), vec!["dash".into()]).err().unwrap().contains("`dash` has a move already"));
}

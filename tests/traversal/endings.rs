//! What holds for every move.

use lockstride::modes::character::POSITION;
use lockstride::modes::moves::state::{STAGE, TIME};
use lockstride_scenes::athletes::MOVES;

use crate::course::{Course, ask_for, course, scene_for, start};
use crate::play::{Play, Scene, json};

fn assert_is_out(play: &mut Play, mode: &str, id: &str) {
    let hold = (play.game.get(play.player, STAGE).unwrap(), play.game.get(play.player, TIME).unwrap());
    assert_eq!((play.mode(), hold), (json!(mode), (0, 0.0)), "after {id}");
}

#[test]
fn the_kit_owns_the_mode_and_the_event_says_so() {
    for id in MOVES {
        let play = start(id, scene_for(id));
        let kit = if id == "fly" { "movement.flight" } else { "movement.traversal" };
        assert_eq!(play.events("character.mode")[0]["owner"], kit, "{id}");
    }
}

#[test]
fn a_hook_can_forbid_each_and_is_asked_once() {
    for id in MOVES {
        let mut play = scene_for(id).play();
        let asked = std::sync::Arc::new(std::sync::atomic::AtomicU32::new(0));
        let count = asked.clone();
        let refuse = move |_: &_, _, change: &mut lockstride::modes::character::ModeChange| {
            count.fetch_add((change.to == lockstride::Name::new(id)).into(), std::sync::atomic::Ordering::Relaxed);
            lockstride::Verdict::cancel("no")
        };
        play.game.tap("no", 0.0, refuse).unwrap();
        assert!(ask_for(id, &mut play).run(90).entered().is_empty(), "{id}");
        assert_eq!(asked.load(std::sync::atomic::Ordering::Relaxed), 1, "{id}");
    }
}

#[test]
fn a_snapshot_in_mid_move_has_the_same_future_in_a_fresh_game() {
    for id in MOVES {
        let mut play = start(id, scene_for(id));
        let mut twin = scene_for(id).play();
        twin.game.restore(&play.run(4).game.snapshot()).unwrap();
        for tick in 0..200 {
            assert_eq!(twin.run(1).game.hash(), play.run(1).game.hash(), "{id}, tick {tick}");
        }
    }
}

#[test]
fn a_teleport_or_a_written_position_ends_each() {
    for (id, is_written) in MOVES.into_iter().flat_map(|id| [(id, false), (id, true)]) {
        let mut play = start(id, scene_for(id));
        let away = [-80.0, 0.0, 80.0];
        if is_written {
            play.game.set(play.player, POSITION, away).unwrap();
        } else {
            play.call("teleport", json!([away]));
        }
        assert_is_out(play.run(1), "walk", id);
        assert!((0..3).all(|axis| (play.feet()[axis] - away[axis]).abs() < 0.5), "{id}");
    }
}

#[test]
fn another_mode_takes_over_from_each_and_keeps_the_capsule() {
    for id in MOVES {
        let mut play = start(id, scene_for(id).mode(json!({ "id": "hover", "gravity": 0 })));
        assert_eq!(play.set_mode("hover"), "hover");
        assert_is_out(play.run(20), "hover", id);
    }
}

#[test]
fn a_climber_that_the_game_takes_off_a_wall_stays_off_until_it_pushes_anew() {
    for (rate, is_released) in [(30, false), (60, true), (144, false)] {
        let mut scene = scene_for("climb");
        scene["tickRate"] = rate.into();
        let mut play = start("climb", scene);
        play.run(2 * rate);
        _ = if is_released { play.call("release", json!([])) } else { play.set_mode("walk") };
        assert_eq!(play.run(2 * rate).entered(), ["climb", "walk"], "{rate}");
        assert_eq!(play.steer(0.0, 0.0).run(2).steer(1.0, 0.0).run(9).mode(), "climb");
    }
}

#[test]
fn the_other_moves_start_when_a_mod_gives_climb_to_the_controller() {
    for id in ["ledge", "slide", "grind"] {
        start(id, scene_for(id).mode(json!({ "id": "climb", "driver": "controller" })));
    }
}

#[test]
fn disabling_its_mode_ends_each() {
    for id in MOVES {
        let mut play = start(id, scene_for(id));
        play.call("setModeEnabled", json!([id, false]));
        assert_is_out(play.run(1), "walk", id);
    }
}

#[test]
fn each_that_costs_stamina_ends_without_any_and_does_not_flicker() {
    for id in ["climb", "ledge", "glide", "grapple", "grind", "fly"] {
        let settings = if id == "fly" { json!({ "stamina": 8, "action": "fly" }) } else { json!({ "stamina": 8 }) };
        let mut play = start(id, scene_for(id).tune(id, settings));
        assert_eq!(play.set_stamina(1.0).run(50).entered(), [id, "walk"]);
    }
}

#[test]
fn each_that_holds_a_piece_ends_when_that_is_despawned() {
    for (id, height, size, position) in [
        ("climb", 0.0, [2, 40, 9], [3, 0, 0]),
        ("ledge", 3.5, [2, 8, 9], [3, 0, 0]),
        ("grapple", 20.0, [90, 1, 9], [0, 30, 0]),
    ] {
        let piece = json!({ "name": "it", "kind": "piece", "size": size, "position": position });
        let mut play = start(id, course(height).thrown([4.0, 0.0, 0.0]).entity(piece));
        let piece = play.run(20).game.find("it").unwrap();
        play.game.despawn(piece).unwrap();
        assert_is_out(play.run(1), "walk", id);
    }
}

#[test]
fn a_mod_s_trigger_starts_a_move_where_it_can_and_its_speed_counts() {
    let scene = course(30.0).mode(json!({ "id": "glide", "enter": ["action:wings"], "speed": 9 }));
    let mut play = scene.mode(json!({ "id": "climb", "enter": ["action:grab"] })).play();
    assert_eq!(play.press("grab").entered(), [""; 0]);
    assert!((play.press("wings").steer(1.0, 0.0).run(60).travel(60)[0] - 9.0).abs() < 1e-6);
}

#[test]
fn no_move_starts_while_another_kit_has_the_capsule() {
    let mut play = scene_for("dash").play();
    play.call("claim", json!(["cutscene"]));
    assert!(play.press("dash").press("fly").entered().is_empty());
}

#[test]
fn a_move_whose_mode_is_handed_to_the_controller_gives_the_capsule_back() {
    let mut play = start("slide", scene_for("slide"));
    play.call("registerMode", json!([{ "id": "slide", "driver": "controller" }]));
    assert_is_out(play.run(1), "slide", "slide");
    assert!(play.travel(30)[1] < -0.5);
}

#[test]
fn a_written_velocity_knocks_a_character_out_of_a_move_that_would_ignore_it() {
    for id in ["climb", "ledge", "dash", "grind"] {
        let mut play = start(id, scene_for(id));
        let same = play.run(2).velocity().map(|part| part as f32);
        play.call("setVelocity", json!([same]));
        assert_eq!(play.run(1).mode(), id);

        play.steer(0.0, 0.0).call("setVelocity", json!([[-6, 4, 3]]));
        let [x, y, z] = play.travel(6);
        assert!(play.mode() == "walk" && x < -0.45 && y > 0.3 && z > 0.22, "{id}: {x} {y} {z}");
    }
}

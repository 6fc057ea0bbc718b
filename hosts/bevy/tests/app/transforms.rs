//! All these games run at 10 Hz, and what moves in them goes 1 in a tick.

use bevy_app::FixedUpdate;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use lockstride::arena::craft;
use lockstride::modes::character;
use lockstride::physics::{mover, platform};
use lockstride::{Column, Error};
use lockstride_bevy::{LockstrideSystems, Mirror, Simulation};

use crate::rig::{Rig, simulation};

fn spatial() -> Rig {
    let game = r#"{
        "tickRate": 10,
        "kits": [{"id": "character.first_person", "config": {"modes": {"walk": {"gravity": 0, "airDrag": 0}}}}],
        "entities": [
            {"name": "player", "kind": "character", "position": [0, 5, 0], "velocity": [10, 0, 0]},
            {"name": "lift", "kind": "platform", "size": [1, 1, 1], "position": [0, 0, 9], "velocity": [0, 10, 0], "spin": 2},
            {"name": "door", "kind": "platform", "size": [1, 1, 1], "position": [0, 0, -9]},
            {"name": "crate", "kind": "piece", "size": [1, 1, 1], "position": [-7, 0, 0], "yaw": 1}
        ]
    }"#;
    Rig::new(game, &[Mirror::characters(), Mirror::platforms(), Mirror::pieces()])
}

const FLAT: &str = r#"{
    "tickRate": 10,
    "kits": [{"id": "physics.platformer", "config": {"size": [1, 2], "gravity": 0, "airFriction": 0}}],
    "entities": [
        {"name": "player", "kind": "platformer", "position": [2, 3], "velocity": [0, 10]},
        {"name": "raft", "kind": "mover", "size": [2, 2], "position": [19, -1]},
        {"name": "ghost", "kind": "mover", "size": [2, 2], "path": [[29, -1], [30, -1], [31, -1], [32, -1]]}
    ]
}"#;

const ARENA: &str = r#"{
    "tickRate": 10,
    "kits": [{"id": "arena"}],
    "data": {"playfields": [
        {"id": "small", "shape": "wrap", "size": [700, 700]},
        {"id": "space", "shape": "wrap", "size": [1000, 800]},
        {"id": "tube", "shape": "bounds", "origin": [-50, -50], "size": [100, 100],
            "edges": {"left": "wrap", "right": "wrap", "top": "bounce", "bottom": "bounce"}}
    ]},
    "entities": [
        {"name": "corner", "kind": "craft", "position": [999.5, 0.5], "velocity": [10, -10], "playfields": ["space"]},
        {"name": "free", "kind": "craft", "position": [699.5, 0.5], "velocity": [10, -10]},
        {"name": "ball", "kind": "craft", "position": [-49.5, 49.5], "velocity": [-10, 10], "playfields": ["tube"]},
        {"name": "bullet", "kind": "craft", "position": [100, 0], "velocity": [8000, 0], "playfields": ["space"]}
    ]
}"#;

#[track_caller]
fn assert_turned(rig: &Rig, name: &str, yaw: f32) {
    let forward = rig.transform(name).rotation * Vec3::NEG_Z;
    let expected = Quat::from_rotation_y(yaw) * Vec3::NEG_Z;
    assert!(forward.distance(expected) < 1e-4, "`{name}` faces {forward} and not {expected}");
}

#[test]
fn things_glide_one_tick_behind_whether_a_frame_holds_no_tick_or_several() {
    let mut rig = spatial();
    let mut passed = 0.0;
    rig.assert_drawn_at("player", [0.0, 5.0, 0.0]);
    for ticks in [1.0, 0.25, 0.25, 0.75, 2.25, 0.125] {
        rig.ticks(ticks);
        passed += ticks as f32;
        rig.assert_drawn_at("player", [passed - 1.0, 5.0, 0.0]);
        rig.assert_drawn_at("lift", [0.0, passed - 1.0, 9.0]);
        assert_turned(&rig, "lift", (passed - 1.0) * 0.2);
    }
    rig.assert_drawn_at("crate", [-7.0, 0.0, 0.0]);
    assert_turned(&rig, "crate", 1.0);
}

#[test]
fn a_character_faces_the_way_it_walks() {
    let mut rig = Rig::new(crate::rig::CHARACTER, &[Mirror::characters()]);
    let player = rig.find("player");
    rig.game_mut().set_action(player, "move_x", 1.0).unwrap();
    rig.ticks(10.0);
    let transform = rig.transform("player");
    assert!(transform.translation.x > 0.1 && transform.forward().distance(Vec3::X) < 1e-4);
}

#[test]
fn a_tilted_platform_and_a_character_with_another_up_are_drawn_so() {
    let mut rig = spatial();
    let [player, door] = ["player", "door"].map(|name| rig.find(name));
    rig.game_mut().set_numbers(player, "character.up@1", &[1.0, 0.0, 0.0]).unwrap();
    rig.game_mut().set_numbers(door, "platform.rotation@1", &[0.0, 0.0, -1.0, 1.0]).unwrap();
    rig.ticks(2.5);
    for name in ["player", "door"] {
        assert!(rig.transform(name).up().distance(Vec3::X) < 1e-4, "`{name}` is at {:?}", rig.transform(name));
    }
}

#[test]
fn a_turn_takes_the_short_way() {
    let mut rig = spatial();
    let player = rig.find("player");
    for (yaw, ticks) in [(3.0, 1.0), (-3.0, 1.5)] {
        rig.game_mut().set_action(player, "look_yaw", yaw).unwrap();
        rig.ticks(ticks);
    }
    assert_turned(&rig, "player", std::f32::consts::PI);
}

#[test]
fn a_2d_body_is_drawn_at_its_centre_with_y_up_and_keeps_the_rest_of_its_transform() {
    let mut rig = Rig::new(FLAT, &[Mirror::platformers().scale(16.0)]);
    let twin = rig.twin("player");
    let own = Transform::from_rotation(Quat::from_rotation_z(1.0)).with_scale(Vec3::splat(3.0));
    rig.app.world_mut().entity_mut(twin).insert(own.with_translation(Vec3::Z * 7.0));
    rig.ticks(1.5);
    rig.assert_drawn_at("player", [2.5 * 16.0, -4.5 * 16.0, 7.0]);
    assert_eq!(rig.transform("player").with_translation(Vec3::ZERO), own);
}

#[test]
fn a_teleport_is_never_drawn_on_its_way() {
    for frame_has_a_tick in [false, true] {
        let mut rig = spatial();
        rig.ticks(2.25);
        rig.call("player", "character.control.teleport", "[[100, 5, 0]]");
        rig.call("lift", "physics.world.teleport", "[[0, 100, 9]]");
        if !frame_has_a_tick {
            rig.ticks(0.0);
            rig.assert_drawn_at("player", [100.0, 5.0, 0.0]);
            rig.assert_drawn_at("lift", [0.0, 100.0, 9.0]);
        }
        rig.ticks(1.0);
        rig.assert_drawn_at("player", [100.25, 5.0, 0.0]);
        rig.assert_drawn_at("lift", [0.0, 100.25, 9.0]);
    }
}

#[test]
fn a_written_body_jumps_and_a_written_platform_glides() {
    let mut rig = spatial();
    let player = rig.find("player");
    let door = rig.find("door");
    rig.ticks(2.25);
    rig.game_mut().set(player, character::POSITION, [50.0, 5.0, 0.0]).unwrap();
    rig.game_mut().set(door, platform::POSITION, [1.0, 0.0, -9.0]).unwrap();
    rig.ticks(0.25);
    rig.assert_drawn_at("player", [50.0, 5.0, 0.0]);
    rig.assert_drawn_at("door", [0.0, 0.0, -9.0]);
    rig.ticks(1.0);
    rig.assert_drawn_at("door", [0.5, 0.0, -9.0]);
}

#[test]
fn a_mover_glides_when_written_and_jumps_when_restarted() {
    let mut rig = Rig::new(FLAT, &[Mirror::movers()]);
    let raft = rig.find("raft");
    rig.ticks(2.5);
    rig.game_mut().set(raft, mover::POSITION, [20.0, -1.0]).unwrap();
    rig.ticks(1.0);
    rig.assert_drawn_at("raft", [20.5, 0.0, 0.0]);
    rig.assert_drawn_at("ghost", [31.5, 0.0, 0.0]);
    rig.call("ghost", "mover.restart", "[]");
    for (ticks, x) in [(0.0, 30.0), (1.0, 30.0), (1.0, 30.5)] {
        rig.ticks(ticks);
        rig.assert_drawn_at("ghost", [x, 0.0, 0.0]);
    }
    // Its path overrides the teleport, and the way back to the path is not drawn either.
    rig.call("ghost", "mover.teleport", "[[90, -1]]");
    rig.ticks(1.0);
    rig.assert_drawn_at("ghost", [32.0, 0.0, 0.0]);
}

#[test]
fn a_restore_and_a_load_are_never_drawn_on_their_way() {
    for is_load in [false, true] {
        let mut rig = spatial();
        rig.ticks(2.0);
        let snapshot = rig.game().snapshot();
        let save = rig.game().save();
        (0..5).for_each(|_| rig.ticks(2.25));
        if is_load { rig.game_mut().load_save(&save) } else { rig.game_mut().restore(&snapshot) }.unwrap();
        for (ticks, along) in [(0.0, 2.0), (1.0, 2.25)] {
            rig.ticks(ticks);
            rig.assert_drawn_at("player", [along, 5.0, 0.0]);
            rig.assert_drawn_at("lift", [0.0, along, 9.0]);
        }
    }
}

#[test]
fn a_rollback_that_changes_nothing_does_not_show() {
    let mut rig = spatial();
    let start = rig.game().snapshot();
    rig.ticks(2.25);
    rig.game_mut().restore(&start).unwrap();
    (0..2).for_each(|_| rig.game_mut().step());
    rig.ticks(0.25);
    rig.assert_drawn_at("player", [1.5, 5.0, 0.0]);
}

#[test]
fn a_craft_leaves_by_one_edge_and_comes_in_by_the_other() {
    let mut rig = Rig::new(ARENA, &[Mirror::crafts()]);
    rig.ticks(1.25);
    rig.assert_drawn_at("corner", [999.75, -0.25, 0.0]);
    rig.assert_drawn_at("ball", [-49.75, -49.5, 0.0]);
    rig.ticks(0.5);
    rig.assert_drawn_at("corner", [0.25, -799.75, 0.0]);
    rig.assert_drawn_at("ball", [49.75, -49.5, 0.0]);
    rig.assert_drawn_at("free", [700.25, 0.25, 0.0]);
}

#[test]
fn a_craft_faster_than_half_its_arena_is_not_drawn_flying_backward() {
    let mut rig = Rig::new(ARENA, &[Mirror::crafts()]);
    for (ticks, x) in [(1.25, 300.0), (1.25, 300.0), (0.25, 500.0)] {
        rig.ticks(ticks);
        rig.assert_drawn_at("bullet", [x, 0.0, 0.0]);
    }
}

#[test]
fn a_move_beyond_the_limit_is_a_teleport() {
    let mut rig = Rig::new(ARENA, &[Mirror::in_2d(craft::KIND, craft::POSITION).snap_beyond(5.0)]);
    rig.ticks(1.25);
    rig.assert_drawn_at("bullet", [900.0, 0.0, 0.0]);
    rig.assert_drawn_at("free", [699.75, -0.25, 0.0]);
}

#[test]
fn a_paused_game_stands_still() {
    let mut rig = spatial();
    rig.app.configure_sets(FixedUpdate, LockstrideSystems::Step.run_if(|game: Res<Simulation>| game.tick() < 2));
    rig.ticks(2.0);
    for ticks in [1.0, 0.25, 0.5, 0.5] {
        rig.ticks(ticks);
        rig.assert_drawn_at("player", [2.0, 5.0, 0.0]);
    }
}

#[test]
fn the_transform_of_what_is_at_rest_does_not_count_as_changed() {
    let mut rig = spatial();
    let changed =
        |rig: &Rig, name| rig.app.world().entity(rig.twin(name)).get_ref::<Transform>().unwrap().last_changed();
    let before = [changed(&rig, "crate"), changed(&rig, "lift")];
    rig.ticks(2.3);
    assert_eq!([changed(&rig, "crate") == before[0], changed(&rig, "lift") == before[1]], [true, false]);
}

#[test]
fn a_mirror_that_cannot_work_is_refused() {
    let mut game = simulation(FLAT, &[Mirror::movers()]);
    assert!(matches!(game.mirror(Mirror::characters()), Err(Error::Unknown(_))));
    let bodies = Mirror::platformers();
    let wrong_type = Mirror::in_3d("platformer", Column::new("platformer.position@1"));
    for wrong in [Mirror::movers(), wrong_type, bodies.scale(0.0), bodies.scale(f64::NAN), bodies.snap_beyond(-1.0)] {
        assert!(matches!(game.mirror(wrong), Err(Error::Invalid(_))), "{wrong:?}");
    }
    assert_eq!(game.mirror(bodies), Ok(()));
}

use crate::course::{Course, course, scene_for, start};
use crate::play::{Json, Play, Scene, assert_near, json};

/// A player who falls past an edge at x = 2 and y = 4, and hangs from it.
fn hanging(scene: Json) -> Play {
    let mut play = start("ledge", scene.thrown([4.0, 0.0, 0.0]).tune("climb", json!({ "enabled": false })));
    play.run(30);
    play
}

#[test]
fn a_fall_past_an_edge_hangs_from_it_and_shimmies_and_drops() {
    let mut play = hanging(course(3.5).wall(4.0));
    assert_near(play.feet()[1], 2.5, 1e-3);
    assert_near(play.steer(0.0, 1.0).travel(60)[2], 1.0, 1e-3);
    assert_near(play.steer(1.0, 0.0).press("crouch").run(60).feet()[1], 0.0, 1e-3);
    assert_eq!(play.entered(), ["ledge", "walk"]);
}

#[test]
fn an_edge_is_grabbed_only_within_reach() {
    for (height, expected) in [(3.25, &["ledge", "walk"][..]), (3.45, &[])] {
        let mut play = course(0.0).wall(height).tune("climb", json!({ "enabled": false })).play();
        assert_eq!(play.steer(1.0, 0.0).run(40).press("jump").run(120).entered(), expected, "{height}");
    }
}

#[test]
fn a_mantle_takes_under_a_second_and_ends_standing_on_a_block_a_slab_or_a_fence() {
    for [bottom, far] in [[0.0, 9.0], [3.95, 9.0], [0.0, 2.02]] {
        let mut play = hanging(course(3.3).block([2.0, bottom, -9.0], [far, 4.0, 9.0]));
        assert_eq!(play.press("jump").run(45).entered(), ["ledge", "walk"]);
        assert_near(play.run(60).feet()[1], 4.0, 0.011);
    }
}

#[test]
fn there_is_no_mantle_under_a_low_roof_into_a_slot_or_on_to_a_thin_sill() {
    for (min, max) in [([-5.0, 5.0], [9.0, 6.0]), ([2.0, 4.4], [9.0, 9.0]), ([2.1, 4.0], [9.0, 9.0])] {
        let scene = course(3.1).wall(4.0).block([min[0], min[1], -9.0], [max[0], max[1], 9.0]);
        let mut play = hanging(scene);
        assert_eq!(play.steer(1.0, 0.0).press("jump").run(90).entered(), ["ledge"], "{min:?}");
        assert_near(play.feet()[1], 2.5, 1e-3);
    }
}

#[test]
fn the_seams_of_stacked_blocks_are_no_ledges() {
    let stack = (0..12).fold(course(6.0), |scene, y| scene.block([2.0, y.into(), -9.0], [4.0, f64::from(y + 1), 9.0]));
    assert!(stack.tune("climb", json!({ "enabled": false })).play().steer(1.0, 0.0).run(120).entered().is_empty());
}

#[test]
fn a_shimmy_goes_round_a_corner_and_stops_where_the_ledge_ends() {
    let scene = course(3.5).block([2.0, 0.0, -1.0], [4.0, 4.0, 1.0]).block([4.0, 0.0, -1.0], [9.0, 9.0, 1.0]);
    let mut play = hanging(scene);
    let [x, y, z] = play.steer(0.0, 1.0).run(400).feet();
    [(x, 4.0), (y, 2.5), (z, 1.3)].iter().for_each(|(found, expected)| assert_near(*found, *expected, 0.03));
    assert_eq!(play.entered(), ["ledge"]);
}

#[test]
fn a_moving_platform_carries_who_hangs_from_it_and_mantles_on_to_it() {
    for velocity in [[0.0, 0.0, 2.0], [1.0, 1.0, 0.0], [-2.0, -0.5, 0.0]] {
        let platform =
            json!({ "kind": "platform", "size": [8, 3, 30], "position": [5, 12.5, 0], "velocity": velocity });
        let mut play = hanging(course(12.7).entity(platform));
        let travel = play.travel(60);
        (0..3).for_each(|axis| assert_near(travel[axis], velocity[axis], 0.01));
        assert_eq!(play.press("jump").run(60).entered(), ["ledge", "walk"]);
        assert_near(play.feet()[1], 14.0 + velocity[1] * play.game.tick() as f64 / 60.0, 0.011);
    }
}

#[test]
fn letting_go_of_a_platform_keeps_its_speed() {
    let platform = json!({ "kind": "platform", "size": [8, 3, 30], "position": [5, 12.5, 0], "velocity": [0, 0, 3] });
    assert_near(hanging(course(13.0).entity(platform)).press("crouch").velocity()[2], 3.0, 1e-6);
}

#[test]
fn a_ledge_is_caught_at_the_end_of_a_long_fall() {
    let mut scene = scene_for("ledge");
    scene["entities"][0]["position"] = json!([1.699, 25, 0]);
    let mut play = scene.tune("climb", json!({ "enabled": false })).thrown([0.0; 3]).play();
    play.until(|play| play.feet()[1] < 3.4).steer(1.0, 0.0).until_mode("ledge");
    assert!(play.feet()[1] > 1.8);
}

#[test]
fn one_who_hangs_from_a_thin_sill_climbs_on_past_it() {
    let scene = course(3.1).wall(4.0).block([2.1, 4.0, -9.0], [9.0, 7.0, 9.0]).thrown([4.0, 0.0, 0.0]);
    let mut play = start("ledge", scene);
    assert_eq!(play.run(30).steer(1.0, 0.0).run(240).entered(), ["ledge", "climb", "ledge", "walk"]);
    assert_near(play.feet()[1], 7.0, 0.011);
}

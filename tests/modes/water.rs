//! Modes with a surface.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use lockstride::Verdict;
use lockstride::modes::character::ModeChange;

use crate::play::*;

fn floating() -> Play {
    let mut play = scene(&["swim"], 5.0).zone(pool()).play();
    play.run(600);
    play
}

#[test]
fn a_swimmer_comes_to_rest_at_the_surface_and_can_dive() {
    let mut play = floating();
    assert_near(play.feet()[1], 8.7, 1e-6);
    assert_eq!(play.velocity(), [0.0; 3]);
    assert!(play.hold("move_down", 1.0).run(60).feet()[1] < 7.5);
    // A jump that is held from below only rises.
    assert_near(play.hold("move_down", 0.0).hold("jump", 1.0).run(200).feet()[1], 8.7, 1e-6);
    assert_eq!(play.changes(), ["swim volume:water"]);
}

#[test]
fn a_jump_while_floating_hops_out() {
    let mut play = floating();
    assert!(play.press("jump").run(25).feet()[1] > 9.7);
    assert_eq!(play.run(300).changes(), ["swim volume:water", "walk jump", "swim volume:water"]);
}

/// The sea is 4 m deep, and a beach rises out of it from x = 0 on.
fn beach() -> Json {
    let mut scene = scene(&["swim"], 1.0);
    scene["level"]["waterLevel"] = 4.into();
    scene["level"]["triangles"] = json!([[[0, 0, -50], [0, 0, 50], [30, 9, 0]]]);
    scene
}

#[test]
fn a_swimmer_wades_ashore_and_back_with_one_change_each_way() {
    let mut play = beach().play();
    play.run(300).hold("move_x", 1.0).until(|play| play.mode() == "walk");
    assert_near(play.feet()[1], 2.7, 0.05);
    play.until(|play| play.feet()[1] > 5.0).hold("move_x", -1.0).until(|play| play.feet()[0] < 0.0);
    assert_eq!(play.changes(), ["swim volume:water", "walk volume:water", "swim volume:water"]);
    assert_eq!(play.crossings(), ["+waterLevel", "-waterLevel", "+waterLevel"]);
}

#[test]
fn the_shallows_end_a_mode_that_no_volume_starts() {
    let mut play = beach().mode(json!({ "id": "swim", "enter": [] })).play();
    play.run(1).set_mode("swim");
    play.run(300).hold("move_x", 1.0).until(|play| play.mode() == "walk");
    assert_near(play.feet()[1], 2.7, 0.05);
}

#[test]
fn shallow_water_is_walked_through() {
    let mut play = scene(&["swim"], 3.0).zone(cuboid("ford", [0.0, 0.5, 0.0], [9.0, 1.0, 9.0], "water")).play();
    play.run(60).hold("move_x", 1.0).run(120);
    assert_eq!(play.crossings(), ["+ford", "-ford"]);
    assert!(play.changes().is_empty());
}

#[test]
fn zones_that_touch_are_one_body_of_water() {
    let above = cuboid("above", [0.0, 12.0, 0.0], [40.0, 4.0, 40.0], "water");
    let beside = cuboid("beside", [40.0, 7.0, 0.0], [40.0, 14.0, 40.0], "water");
    let mut play = scene(&["swim"], 5.0).zone(pool()).zone(above).zone(beside).play();
    assert_near(play.hold("move_x", 1.0).run(900).feet()[1], 12.7, 1e-6);
    assert_eq!(play.changes(), ["swim volume:water"]);
    assert_eq!(play.crossings(), ["+pool", "-pool", "+above", "-above", "+beside"]);
}

#[test]
fn a_swimmer_follows_a_tide_and_falls_when_the_pool_is_drained() {
    let mut play = floating();
    assert_near(play.register("zones", json!({ "id": "pool", "center": [0, 4, 0] })).run(400).feet()[1], 7.7, 1e-6);
    play.register("zones", json!({ "id": "pool", "enabled": false })).run(120);
    assert_eq!(play.changes(), ["swim volume:water", "walk volume:water"]);
    assert_near(play.feet()[1], 0.0, 0.01);
}

#[test]
fn a_mode_that_is_enabled_under_water_starts() {
    let mut play = scene(&[], 0.0).zone(pool()).play();
    play.run(10).call("setModeEnabled", json!(["swim", true]));
    assert_eq!(play.run(1).changes(), ["swim volume:water"]);
}

/// A sea of some depth with its surface at y = 0, and a player who is spawned at a height.
fn sea(depth: f64, height: f64) -> Json {
    let mut scene = scene(&["swim"], height);
    scene["level"] = json!({ "waterLevel": 0, "boxes": [] });
    scene.block([-60.0, -depth - 1.0, -60.0], [60.0, -depth, 60.0])
}

#[test]
fn a_swimmer_who_steers_at_a_rim_gets_on_to_it_if_it_is_at_most_a_step_above_the_water() {
    for (rim, rate) in
        [-0.9, -0.2, 0.0, 0.05, 0.35, 0.4, 2.0].into_iter().flat_map(|rim| [(rim, 20), (rim, 60), (rim, 240)])
    {
        for (aside, taps) in [(0.0, false), (0.0, true), (1.0, false)] {
            let mut scene = sea(8.0, -1.3).block([2.0, -8.0, -60.0], [60.0, rim, 60.0]);
            scene["tickRate"] = rate.into();
            let mut play = scene.play();
            play.hold("move_x", 1.0).hold("move_y", aside);
            (0..4).for_each(|_| _ = play.run(rate).hold("jump", f32::from(taps)).run(1).hold("jump", 0.0));
            assert_eq!(
                play.feet()[0] > 3.0,
                rim <= 0.35,
                "a rim of {rim} at {rate} Hz, {aside} {taps}: {:?}",
                play.feet()
            );
            assert!(taps || play.changes().len() == if rim <= 0.35 { 2 } else { 1 }, "{rim}: {:?}", play.changes());
        }
    }
}

#[test]
fn a_hop_on_to_a_rim_that_the_hook_refuses_is_asked_for_once() {
    let mut play = sea(8.0, -1.3).block([2.0, -8.0, -60.0], [60.0, 0.1, 60.0]).play();
    let asked = Arc::new(AtomicU32::new(0));
    let counter = Arc::clone(&asked);
    let refuse = move |_: &_, _, _: &mut ModeChange| {
        counter.fetch_add(1, Ordering::Relaxed);
        Verdict::Cancel("no".into())
    };
    play.run(5).game.tap("refuse", 0.0, refuse).unwrap();
    play.hold("move_x", 1.0).run(200);
    assert_eq!(asked.load(Ordering::Relaxed), 1);
}

#[test]
fn water_breaks_a_fall_from_any_height_even_in_a_dive() {
    for (height, rate, dive) in [(10.0, 60, 0.0), (10.0, 20, 1.0), (40.0, 60, 1.0), (40.0, 240, 0.0)] {
        let mut scene = sea(5.0, height);
        scene["tickRate"] = rate.into();
        let mut play = scene.play();
        let landings = play.hold("move_down", dive).run(7 * rate).events("character.landed");
        assert!(landings.iter().all(|it| it["speed"].as_f64().unwrap() < 3.0), "from {height}: {landings:?}");
    }
}

#[test]
fn a_jump_gets_a_wader_out_of_a_chest_deep_pool_and_a_swimmer_on_to_a_dock() {
    for (depth, [bottom, rim]) in [(1.28, [-2.0, 0.1]), (1.1, [-2.0, 0.35]), (8.0, [0.24, 0.34])] {
        let mut play = sea(depth, -1.1).block([2.0, bottom, -60.0], [60.0, rim, 60.0]).play();
        play.run(300).hold("move_x", 1.0).until(|play| play.feet()[0] > 0.9).press("jump").run(120);
        assert_near(play.feet()[1], rim, 0.01);
    }
}

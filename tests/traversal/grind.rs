use lockstride::math::max;
use lockstride_scenes::libm;
use lockstride_scenes::vector::Vector;

use crate::course::{Course, course, scene_for, start};
use crate::play::{Scene, assert_near, json};

#[test]
fn a_rail_is_landed_on_from_any_height_but_not_from_beside_it() {
    for (height, z, expected) in [(5.3, 0.0, 1), (150.0, 0.35, 1), (9.0, 0.45, 0), (4.5, 0.0, 0)] {
        let mut play = course(height).rail(json!({ "points": [[-9, 5, z], [9, 5, z]] })).play();
        play.until(|play| play.feet()[1] < 1.0 || play.mode() == "grind");
        assert_eq!(play.entered().len(), expected, "{height} {z}");
    }
}

#[test]
fn gravity_sets_the_pace_up_to_30_and_the_end_throws_it_off() {
    let mut play = start("grind", course(90.2).rail(json!({ "points": [[-1, 91, 0], [80, 10, 0]] })));
    let speed = |play: &mut crate::play::Play| Vector::from(play.velocity()).length();
    let before = speed(play.run(10));
    assert_near(speed(play.run(60)) - before, 9.81 * 0.5_f64.sqrt(), 1e-3);
    assert_near(speed(play.run(220)), 30.0, 1e-9);
    assert_near(play.until_mode("walk").velocity()[0], 30.0 * 0.5_f64.sqrt(), 1e-6);
    assert!(play.feet()[0] > 80.0);
}

#[test]
fn a_jump_leaves_with_the_rail_s_speed_and_can_land_on_it_again() {
    let mut play = start("grind", scene_for("grind"));
    let [x, y, _] = play.run(10).press("jump").velocity();
    assert!((x - 5.0).abs() < 1e-9 && y > 4.5);
    assert_eq!(play.run(80).entered(), ["grind", "walk", "grind"]);
}

#[test]
fn the_end_of_a_rail_leads_on_to_the_next_and_is_not_caught_again() {
    for (rate, next) in [30, 60, 144].into_iter().flat_map(|rate| [(rate, [5.0, 5.0]), (rate, [6.0, 4.8])]) {
        let mut scene = scene_for("grind");
        scene["tickRate"] = rate.into();
        scene["data"]["rails"] = json!([
            { "id": "first", "points": [[-1, 5, 0], [2, 5, 0], [5, 5, 0]], "curved": true },
            { "id": "next", "points": [[next[0], next[1], 0], [12, next[1], 0]] },
        ]);
        let mut play = scene.play();
        assert_near(play.run(2 * rate).feet()[1], next[1], 1e-3);
        assert_eq!(play.run(3 * rate).entered(), ["grind", "walk", "grind", "walk"], "{rate} {next:?}");
    }
}

#[test]
fn a_rail_that_rises_ahead_catches_a_fast_fall_and_a_jump_that_still_rises() {
    let rail = json!({ "points": [[-1, 0.5, 0], [30, 20, 0]] });
    for (tenths, velocity) in (0..10).flat_map(|tenths| [(tenths, [20.0, -1.0, 0.0]), (tenths, [20.0, 8.0, 0.0])]) {
        let mut scene = course(3.0 + f64::from(tenths) / 10.0).thrown(velocity).rail(rail.clone());
        scene["tickRate"] = 30.into();
        assert_eq!(scene.play().run(20).entered(), ["grind"], "{tenths} {velocity:?}");
    }
}

#[test]
fn a_closed_curve_is_round_and_gains_no_energy_in_many_laps_either_way() {
    let point = |eighth: i32| {
        let (sin, cos) = libm::sincos(f64::from(eighth) * std::f64::consts::FRAC_PI_4);
        [6.0 - 6.0 * cos, 4.0 + cos, 6.0 * sin]
    };
    for speed in [9.0, -9.0] {
        let rail = json!({ "points": (0..8).map(point).collect::<Vec<_>>(), "closed": true, "curved": true });
        let mut play = start("grind", course(5.1).thrown([0.0, 0.0, speed]).rail(rail));
        let mut furthest = 0.0;
        for _ in 0..2000 {
            let [x, y, z] = play.run(1).feet();
            let speed = Vector::from(play.velocity()).length();
            assert_near(libm::hypot(x - 6.0, z), 6.0, 0.1);
            assert_near(speed * speed / 2.0 + 9.81 * y, 40.5 + 9.81 * 5.0, 1.0);
            furthest = max(furthest, x);
        }
        assert!(furthest > 11.9 && play.entered() == ["grind"]);
    }
}

#[test]
fn it_rolls_back_from_a_rise_that_is_too_high() {
    let mut play = start("grind", scene_for("grind").rail(json!({ "points": [[-30, 5, 0], [4, 5, 0], [10, 9, 0]] })));
    assert_near(play.run(240).velocity()[0], -5.0, 0.01);
}

#[test]
fn a_wall_a_standstill_and_a_rail_that_goes_away_each_end_it() {
    let mut play = start("grind", scene_for("grind").block([6.0, 0.0, -9.0], [6.01, 20.0, 9.0]));
    assert!(play.run(200).feet()[0] < 5.7 && play.entered() == ["grind", "walk"]);
    assert_eq!(start("grind", scene_for("grind").thrown([0.0; 3])).run(120).entered(), ["grind", "walk"]);
    for change in [json!({ "id": "rail", "enabled": false }), json!({ "id": "rail", "points": [[0, 9, 9], [1, 9, 9]] })]
    {
        let mut play = start("grind", scene_for("grind"));
        assert_eq!(play.run(5).register("rails", change).run(2).mode(), "walk");
        assert!(play.feet()[2] == 0.0 && play.velocity()[0] == 5.0);
    }
}

#[test]
fn a_grinder_faces_the_way_it_goes() {
    let mut play = start("grind", scene_for("grind"));
    assert!(play.run(10).velocity()[0] > 0.0);
    let yaw = play.game.get(play.game.find("player").unwrap(), lockstride::modes::character::YAW).unwrap();
    assert_near(yaw.into(), -std::f64::consts::FRAC_PI_2, 1e-6);
}

#[test]
fn a_rail_that_is_registered_among_many_is_landed_on_only_where_it_is_now() {
    let rail = |id: usize, z: usize| json!({ "id": format!("r{id}"), "points": [[-9, 5, z], [9, 5, z]] });
    for (last, expected) in [(rail(7, 0), 1), (rail(40, 3), 0), (json!({ "id": "r40", "enabled": false }), 0)] {
        let mut scene = course(9.0);
        scene["data"]["rails"] = (0..40).map(|id| rail(id, 5 + id)).collect();
        let mut play = scene.play();
        play.register("rails", rail(40, 0)).register("rails", last);
        play.until(|play| play.feet()[1] < 1.0 || play.mode() == "grind");
        assert_eq!(play.entered().len(), expected);
    }
}

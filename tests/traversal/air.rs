//! Gliding, sliding, dashing and flying.

use lockstride::traversal::DASH_CHARGES;
use lockstride_scenes::libm;
use lockstride_scenes::vector::Vector;

use crate::course::{Course, course, scene_for, start};
use crate::play::{Scene, assert_near, cuboid, json};

#[test]
fn a_glide_opens_only_from_2_5_metres_up() {
    for (height, expected) in [(2.4, 0), (2.6, 1)] {
        assert_eq!(course(height).play().press("jump").entered().len(), expected);
    }
    assert!(course(0.0).play().run(5).press("jump").run(25).press("jump").run(60).entered().is_empty());
}

#[test]
fn a_glider_keeps_its_pace_and_lands() {
    let mut play = start("glide", scene_for("glide"));
    let stamina = play.steer(1.0, 0.0).run(60).stamina();
    let [x, y, _] = play.travel(60);
    [(x, 6.0), (y, -1.6), (stamina - play.stamina(), 3.0)].iter().for_each(|(a, b)| assert_near(*a, *b, 1e-6));
    assert_eq!(play.steer(0.0, 0.0).until_mode("walk").events("character.landed").len(), 1);
    assert_eq!(start("glide", scene_for("glide")).press("jump").run(9).entered(), ["glide", "walk"]);
}

#[test]
fn the_wind_of_all_its_zones_carries_a_glider() {
    let windy = |id: &str, wind: [f64; 3]| {
        let mut zone = cuboid(id, [0.0; 3], [500.0; 3], "air");
        zone["wind"] = json!(wind);
        zone
    };
    let mut play =
        start("glide", scene_for("glide").zone(windy("a", [0.0, 4.0, 0.0])).zone(windy("b", [0.0, 0.0, 3.0])));
    let travel = play.steer(1.0, 0.0).run(60).travel(60);
    (0..3).for_each(|axis| assert_near(travel[axis], [6.0, 2.4, 3.0][axis], 1e-6));
}

#[test]
fn a_slide_speeds_up_to_12_steers_and_ends_on_the_floor() {
    let mut play = start("slide", scene_for("slide"));
    assert_near(Vector::from(play.run(120).travel(60)).length(), 12.0, 0.05);
    assert!(play.steer(0.0, 1.0).travel(60)[2] > 2.0);
    assert_near(play.steer(0.0, 0.0).until_mode("walk").feet()[1], 0.0, 0.011);
    assert_eq!(play.run(60).entered(), ["slide", "walk"]);
}

#[test]
fn a_walkable_slope_and_the_rim_of_a_box_are_no_slide() {
    assert!(course(50.0).ramp(-50.0, 44.0, 70.0).play().run(120).entered().is_empty());
    let mut play = course(3.0).block([-1.0, 0.0, -1.0], [1.0, 3.0, 1.0]).play();
    assert!(play.steer(0.1, 0.0).run(300).entered().is_empty() && play.feet()[1] < 0.01);
}

#[test]
fn a_slide_into_a_wedge_ends() {
    let mut scene = course(3.0);
    let side = |x: f64| {
        lockstride_scenes::shapes::quad([[1., 0.5, -9.], [1., 0.5, 9.], [1. + x, 6.5, 9.], [1. + x, 6.5, -9.]])
    };
    scene["level"]["triangles"] = json!([side(-4.0), side(4.0)].concat());
    assert_eq!(scene.play().run(240).entered(), ["slide", "walk"]);
}

#[test]
fn a_dash_is_five_metres_at_any_tick_rate_and_ends_at_a_run() {
    for (rate, height) in [(20, 0.0), (60, 0.0), (240, 0.0), (60, 9.0)] {
        let mut scene = course(height);
        scene["tickRate"] = rate.into();
        scene["entities"][0]["yaw"] = 1.0.into();
        let mut play = scene.play();
        let [x, y, z] = play.hold("dash", 1.0).travel((0.18 * f64::from(rate)).ceil() as usize);
        [(x, -5.0 * libm::sin(1.0)), (y, 0.0), (z, -5.0 * libm::cos(1.0))]
            .iter()
            .for_each(|(a, b)| assert_near(*a, *b, 1e-3));
        assert_near(Vector::from(play.velocity()).length(), 7.0, 1e-9);
        assert_eq!(play.run(1).entered(), ["dash", "walk"]);
    }
}

#[test]
fn a_press_that_starts_a_mods_mode_does_not_dash_as_well() {
    let mut scene = course(9.0);
    scene["data"]["movementModes"] = json!([{ "id": "blink", "enter": ["action:dash"] }]);
    assert_eq!(scene.play().press("dash").run(3).entered(), ["blink"]);
}

#[test]
fn dashes_use_charges_that_come_back_on_the_ground() {
    let mut play = course(40.0).play();
    (0..4).for_each(|_| _ = play.press("dash").run(15));
    assert_eq!((play.entered().len(), play.game.get(play.player, DASH_CHARGES).unwrap()), (4, 0.0));
    play.until(|play| play.feet()[1] < 0.001).run(50);
    assert_eq!(play.press("dash").entered().len(), 4);
    assert_eq!(play.run(10).press("dash").entered().len(), 5);
}

#[test]
fn a_flier_takes_off_cruises_boosts_climbs_and_lands_within_0_6() {
    let mut play = course(0.0).tune("fly", json!({})).play();
    play.run(5).press("jump").run(8).press("jump").run(60);
    assert_eq!((play.changes(), play.call("modeIndex", json!([]))), (vec!["fly air".into()], json!(1)));
    assert_near(play.steer(1.0, 0.0).run(30).travel(60)[0], 12.0, 1e-4);
    assert_near(play.hold("sprint", 1.0).run(40).travel(60)[0], 28.0, 1e-4);
    assert_near(play.steer(0.0, 0.0).hold("jump", 1.0).run(20).travel(60)[1], 7.0, 1e-4);
    play.hold("jump", 0.0).hold("move_down", 1.0).until_mode("walk");
    assert!((0.3..0.6).contains(&play.feet()[1]) && play.stamina() == 100.0, "{:?}", play.feet());
}

#[test]
fn stamina_returns_on_the_ground_after_its_delay() {
    let mut play = start("dash", course(0.0).tune("dash", json!({ "stamina": 60 })));
    assert_near(play.run(47).stamina(), 40.0, 1e-9);
    assert_near(play.run(61).stamina(), 70.0, 0.51);
    assert_eq!(play.run(120).stamina(), 100.0);
    assert_eq!(course(50.0).play().set_stamina(5.0).run(120).stamina(), 5.0);
}

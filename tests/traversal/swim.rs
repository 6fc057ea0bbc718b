use crate::course::{Course, course, scene_for, start};
use crate::play::{Scene, assert_near, cuboid, json};

#[test]
fn a_swim_starts_from_a_depth_of_1_1_with_the_preset_s_index() {
    for (level, expected) in [(1.09, 0), (1.11, 2)] {
        let mut scene = course(0.0);
        scene["level"]["waterLevel"] = level.into();
        let mut play = scene.play();
        assert_eq!(play.run(60).call("modeIndex", json!([])), expected);
        assert_eq!(play.entered().len(), expected as usize / 2);
    }
}

#[test]
fn a_swimmer_floats_dives_and_pays_for_its_speed() {
    let mut play = start("swim", scene_for("swim"));
    assert_near(play.run(120).feet()[1], 5.0 - 1.3, 1e-3);
    for (sprint, speed, cost) in [(0.0, 2.2, 3.0), (1.0, 4.5, 18.0)] {
        let stamina = play.steer(1.0, 0.0).hold("sprint", sprint).run(40).stamina();
        assert_near(play.travel(60)[0], speed, 1e-6);
        assert_near(stamina - play.stamina(), cost, 1e-9);
    }
    // 2 m/s, less one tick of buoyancy.
    assert_near(play.hold("crouch", 1.0).run(30).travel(30)[1], -(2.0 - 3.0 / 60.0) / 2.0, 1e-6);
}

#[test]
fn drowning_is_told_once_and_ends_the_sprint() {
    let mut play = start("swim", scene_for("swim"));
    play.set_stamina(5.0).steer(1.0, 0.0).hold("sprint", 1.0).run(90);
    assert_near(play.travel(60)[0], 2.2, 1e-6);
    assert_eq!((play.events("character.drowned").len(), play.mode()), (1, json!("swim")));
}

#[test]
fn a_swimmer_gets_out_over_a_bank_up_a_cliff_and_up_a_beach() {
    let pool = || course(3.0).zone(cuboid("pool", [0.0, 2.0, 0.0], [90.0, 6.0, 90.0], "water"));
    let ways = [
        (pool().wall(5.0), 5.0, &["swim", "ledge", "walk"][..]),
        (pool().wall(5.6), 5.6, &["swim", "ledge", "walk"]),
        (pool().wall(8.0), 8.0, &["swim", "climb", "ledge", "walk"]),
        (pool().ramp(-4.0, 30.0, 6.0), 6.0, &["swim", "walk"]),
    ];
    for (scene, top, expected) in ways {
        let mut play = start("swim", scene);
        assert_eq!(play.run(60).steer(1.0, 0.0).run(300).entered(), expected, "{top}");
        assert_near(play.feet()[1], top, 0.011);
    }
}

#[test]
fn a_low_bank_is_got_over_even_if_it_is_too_steep_to_walk_and_too_flat_to_climb() {
    for (degrees, top) in [46.0, 50.0, 55.0].into_iter().flat_map(|degrees| [(degrees, 5.0), (degrees, 5.6)]) {
        let mut play = start("swim", scene_for("swim").ramp(-2.0, degrees, top));
        assert_eq!(play.run(60).steer(1.0, 0.0).run(240).entered(), ["swim", "ledge", "walk"], "{degrees} {top}");
        assert_near(play.feet()[1], top, 0.011);
    }
}

#[test]
fn a_spent_swimmer_can_still_get_out() {
    let mut play = start("swim", scene_for("swim").wall(5.4));
    assert_eq!(play.run(60).set_stamina(0.0).steer(1.0, 0.0).run(180).entered(), ["swim", "ledge", "walk"]);
}

#[test]
fn water_ends_a_glide_and_a_flight() {
    for (id, button, expected) in
        [("glide", "sprint", &["glide", "swim"][..]), ("fly", "move_down", &["fly", "walk", "swim"])]
    {
        let mut play = start(id, course(9.0).zone(cuboid("pool", [0.0, 2.0, 0.0], [90.0, 6.0, 90.0], "water")));
        assert_eq!(play.hold(button, 1.0).until_mode("swim").entered(), expected);
    }
}

#[test]
fn no_slope_of_shore_keeps_a_swimmer_in() {
    for degrees in (80..=180).map(|halves| f64::from(halves) / 2.0 - 1e-3) {
        let mut play = start("swim", scene_for("swim").ramp(2.0, degrees, 9.0));
        play.run(30).steer(1.0, 0.0).until(|play| play.feet()[1] > 8.99 && play.mode() == "walk");
        assert!(play.entered().len() <= 4, "{degrees}: {:?}", play.entered());
    }
}

#[test]
fn water_breaks_a_long_fall() {
    let mut play = course(45.0).zone(cuboid("pool", [0.0, 2.0, 0.0], [90.0, 6.0, 90.0], "water")).play();
    assert!(play.until_mode("swim").run(120).events("character.landed").is_empty());
}

#[test]
fn a_spent_swimmer_scrambles_up_a_shore_that_is_no_cliff() {
    let mut play = start("swim", scene_for("swim").ramp(2.0, 50.0, 9.0));
    play.run(30).set_stamina(0.0).steer(1.0, 0.0).until(|play| play.feet()[1] > 8.99 && play.mode() == "walk");
    assert_eq!(play.entered(), ["swim", "climb", "ledge", "walk"]);
}

#[test]
fn a_rim_is_got_on_to_at_a_slant_and_at_a_glancing_angle_with_jump_held() {
    for (along, jump, gets_out) in [(1.5, 0.0, true), (3.0, 0.0, false), (3.0, 1.0, true)] {
        let mut play = start("swim", scene_for("swim").block([0.5, 0.0, -40.0], [9.0, 5.05, 40.0]));
        play.run(60).steer(1.0 / along, 1.0).hold("jump", jump).run(180);
        assert_eq!(play.feet()[1] > 5.0, gets_out, "{along} {jump}");
    }
}

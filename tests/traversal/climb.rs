use lockstride::modes::moves::state::DIRECTION;
use lockstride_scenes::libm;
use proptest::prelude::*;

use crate::course::{Course, course, scene_for, start};
use crate::play::{Play, Scene, assert_near, cuboid, json};
use crate::seeded;

fn high_on(scene: crate::play::Json) -> Play {
    let mut play = start("climb", scene);
    play.run(90);
    play
}

#[test]
fn input_into_a_wall_climbs_along_it_goes_sideways_and_away_descends() {
    let mut play = high_on(scene_for("climb"));
    for ([x, z], expected) in
        [([1., 0.], [0., 1.6, 0.]), ([0., 1.], [0., 0., 1.6]), ([0., 0.], [0.; 3]), ([-1., 0.], [0., -1.6, 0.])]
    {
        let before = play.stamina();
        let travel = play.steer(x, z).travel(60);
        (0..3).for_each(|axis| assert_near(travel[axis], expected[axis], 0.002));
        assert_near(before - play.stamina(), 8.0, 1e-9);
    }
    assert_near(play.until_mode("walk").feet()[1], 0.0, 0.02);
    assert_eq!(play.run(30).entered(), ["climb", "walk"]);
}

#[test]
fn only_a_face_steeper_than_55_degrees_is_climbed_and_its_top_is_mantled() {
    for (degrees, expected) in
        [(54.0, &[][..]), (55.0, &[]), (56.0, &["climb", "ledge", "walk"]), (75.0, &["climb", "ledge", "walk"])]
    {
        let mut play = course(0.0).ramp(2.0, degrees, 4.0).play();
        assert_eq!(play.steer(1.0, 0.0).run(330).entered(), expected, "{degrees}");
        assert_near(play.feet()[1], if expected.is_empty() { 0.0 } else { 4.0 }, 0.02);
    }
}

#[test]
fn a_climb_jump_goes_two_metres_for_twenty_and_a_wall_jump_leaves_at_five() {
    let mut play = high_on(scene_for("climb"));
    let height = play.steer(0.0, 0.0).feet()[1];
    let stamina = play.stamina();
    assert_near(play.press("jump").run(28).feet()[1] - height, 2.0, 1e-3);
    assert_near(stamina - play.stamina(), 24.0, 1e-9);
    assert_near(play.set_stamina(19.0).press("jump").travel(20)[1], 0.0, 1e-6);

    play.steer(-1.0, 0.0).hold("jump", 1.0).run(1);
    assert_near(play.velocity()[0], -5.0, 1e-6);
    assert!(play.velocity()[1] > 4.0 && play.run(1).mode() == "walk");
}

#[test]
fn held_input_goes_all_round_a_pillar_and_all_round_a_shaft() {
    let pillar = course(0.0).block([2.0, 0.0, -1.0], [4.0, 30.0, 1.0]);
    let sides = [([1., -2.], [2., 2.]), ([-2., -2.], [-1., 2.]), ([-2., 1.], [2., 2.]), ([-2., -2.], [2., -1.])];
    let shaft = sides.iter().fold(course(0.0), |scene, (a, b)| scene.block([a[0], 0.0, a[1]], [b[0], 30.0, b[1]]));
    for scene in [pillar, shaft] {
        let mut play = high_on(scene);
        let height = play.steer(0.0, 1.0).feet()[1];
        let mut faced = Vec::new();
        for _ in 0..420 {
            play.run(1);
            let normal = play.game.get(play.player, DIRECTION).unwrap();
            faced.extend(
                [0, 2].into_iter().filter(|axis| normal[*axis].abs() > 0.9999).map(|axis| (axis, normal[axis] > 0.0)),
            );
        }
        faced.dedup();
        assert!(faced.len() >= 5 && faced[0] == faced[4] && faced[0] != faced[2], "{faced:?}");
        assert_near(play.feet()[1], height, 0.01);
        assert_eq!(play.entered(), ["climb"]);
    }
}

#[test]
fn a_sill_is_climbed_past_and_a_roof_stops_a_climber_who_keeps_hold() {
    let mut play = start("climb", course(0.0).wall(30.0).block([1.9, 3.0, -9.0], [2.0, 3.1, 9.0]));
    assert!(play.run(240).feet()[1] > 5.0 && play.entered() == ["climb"], "{:?} {:?}", play.feet(), play.entered());
    let mut play = start("climb", course(0.0).wall(30.0).block([-2.0, 5.0, -9.0], [2.0, 6.0, 9.0]));
    assert_near(play.run(240).feet()[1], 3.2, 0.01);
    assert_eq!(play.entered(), ["climb"]);
}

#[test]
fn an_unclimbable_zone_stops_a_climber_and_an_unclimbable_piece_starts_none() {
    let mut play =
        start("climb", scene_for("climb").zone(cuboid("ice", [4.0, 10.0, 0.0], [4.0, 12.0, 18.0], "unclimbable")));
    assert_near(play.run(240).feet()[1], 4.0 - 0.9, 0.05);
    assert_eq!(play.entered(), ["climb"]);
    for (mark, expected) in [(1, 0), (0, 1)] {
        let columns = json!({ "traversal.unclimbable@1": mark });
        let piece = json!({ "kind": "piece", "size": [2, 20, 9], "position": [3, 10, 0], "columns": columns });
        assert_eq!(course(0.0).entity(piece).play().steer(1.0, 0.0).run(90).entered().len(), expected);
    }
}

#[test]
fn with_an_action_walking_into_a_wall_starts_no_climb() {
    let mut play = scene_for("climb").tune("climb", json!({ "action": "grab" })).play();
    assert!(play.steer(1.0, 0.0).run(90).entered().is_empty());
    assert_eq!(play.press("grab").run(30).entered(), ["climb"]);
}

#[test]
fn with_no_ledge_move_a_climber_still_gets_over_the_top() {
    let mut play = start("climb", course(0.0).wall(3.0).tune("ledge", json!({ "enabled": false })));
    assert_near(play.run(240).feet()[1], 3.0, 0.01);
    assert_eq!(play.entered(), ["climb", "walk"]);
}

#[test]
fn a_climber_goes_round_with_a_turning_tower() {
    let tower = json!({ "kind": "platform", "size": [2, 30, 2], "position": [2, 15, 0], "spin": 0.5 });
    let mut play = high_on(course(0.0).entity(tower));
    let from_axis = |[x, _, z]: [f64; 3]| (libm::hypot(x - 2.0, z), libm::atan2(-z, x - 2.0));
    let before = from_axis(play.steer(0.0, 0.0).run(1).feet());
    let after = from_axis(play.run(120).feet());
    assert_near(after.0, before.0, 0.01);
    assert_near((after.1 - before.1).rem_euclid(std::f64::consts::TAU), 1.0, 0.01);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_uneven_cliff_is_climbed_to_its_top(bumps in prop::array::uniform32(-0.2..0.2_f64), rate in prop::sample::select(&[30, 60, 240][..])) {
        let corner = |row: usize, column: usize| {
            let bump = if row == 7 { 0.0 } else { bumps[(row * 7 + column * 3) % 32] };
            [2.0 + bump, row as f64, column as f64 - 8.0]
        };
        let cell = |y, z| lockstride_scenes::shapes::quad([corner(y, z), corner(y, z + 1), corner(y + 1, z + 1), corner(y + 1, z)]);
        let mut scene = course(0.0).block([2.0, 6.99, -8.0], [90.0, 7.0, 8.0]);
        scene["level"]["triangles"] = (0..7).flat_map(|y| (0..16).flat_map(move |z| cell(y, z))).map(|it| json!(it)).collect();
        scene["tickRate"] = rate.into();
        let mut play = scene.play();
        prop_assert_eq!(play.steer(1.0, 0.0).run(7 * rate).entered(), ["climb", "ledge", "walk"]);
        prop_assert!((play.feet()[1] - 7.0).abs() < 0.01);
    }
}

#[test]
fn a_climber_faces_the_wall_on_the_way_down_and_turns_away_at_the_foot() {
    let yaw = |play: &Play| f64::from(play.game.get(play.player, lockstride::modes::character::YAW).unwrap());
    let mut play = start("climb", course(0.0).wall(30.0));
    assert_near(yaw(play.run(60).steer(-1.0, 0.0).run(20)), -std::f64::consts::FRAC_PI_2, 1e-6);
    assert_near(yaw(play.until_mode("walk")), std::f64::consts::FRAC_PI_2, 1e-6);
}

#[test]
fn senseless_settings_are_refused() {
    for (id, key, value) in
        [("climb", "overhang", json!(91)), ("climb", "action", json!("")), ("grapple", "minLength", json!(61))]
    {
        let scene = course(0.0).tune(id, json!({ key: value })).to_string();
        assert!(lockstride::loader().load_str(&scene).unwrap_err().to_string().contains(key), "{key}");
    }
}

use lockstride::modes::Zones;
use lockstride::modes::character::{FRAME, KIND, POSITION, UP, VELOCITY};
use lockstride::{Value, math};
use lockstride_scenes::character::{bots, staged};
use lockstride_scenes::checker::Checker;
use lockstride_scenes::shapes::Block;
use lockstride_scenes::stage::{Stage, globe, planet_zone};
use lockstride_scenes::vector::Vector;
use lockstride_scenes::{Json, json, load, run};

use super::rig::{Rig, assert_close, assert_refused, block, floor, space, with};
use crate::play::assert_near;

fn zone(id: &str, radius: f64, gravity: Json) -> Json {
    json!({ "id": id, "shape": "sphere", "center": [0, 0, 0], "radius": radius, "gravity": gravity })
}

fn on_a_ball(radius: f64, feet: [f64; 3]) -> Rig {
    let triangles = globe(12, |way| way * radius);
    Rig::new(&with(
        space(&[], feet, json!({}), &[]),
        json!({ "level": { "triangles": triangles }, "data": { "zones": [planet_zone()] } }),
    ))
}

#[test]
fn holding_forward_goes_straight_round_a_planet_from_anywhere() {
    for (radius, start) in [(3.0, [0.0, 1.0, 0.0]), (10.0, [0.0, -1.0, 0.0]), (10.0, [0.6, -0.48, 0.64])] {
        let start = Vector::from(start) * radius;
        let mut rig = on_a_ball(radius, start.into());
        rig.after(10);
        let lap = (std::f64::consts::TAU * radius / 4.0 * 60.0) as usize;
        let path = rig.hold("look_yaw", 0.7).hold("move_y", 1.0).record(lap, |rig| (rig.feet(), rig.is_grounded()));
        let across = start.cross(path[lap / 4].0).unit();
        assert!(path.iter().all(|(feet, is_grounded)| *is_grounded && feet.dot(across).abs() < 0.02), "on {radius} m");
        assert!(path.iter().any(|(feet, _)| feet.unit().dot(start.unit()) < -0.999));
    }
}

#[test]
fn a_jump_on_a_small_planet_comes_down_and_one_at_rest_is_still() {
    let mut rig = on_a_ball(3.0, [3.0, 0.0, 0.0]);
    rig.hold("move_y", 1.0).hold("sprint", 1.0).after(30);
    let highest = rig.hold("jump", 1.0).record(70, |rig| rig.feet().length()).into_iter().fold(0.0, math::max);
    assert_near(highest, 4.27, 0.15, "the top of the jump");
    let rest = rig.hold("move_y", 0.0).after(90);
    assert_eq!(rig.after(60), rest);
}

#[test]
fn up_turns_smoothly_and_never_into_a_wall() {
    for width in [0.7, 1.2, 3.0] {
        let half = width / 2.0;
        let walls = [
            Block::new([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]),
            Block::new([-9.0, 4.0, -9.0], [9.0, 5.0, 9.0]),
            Block::new([half, 0.0, -9.0], [half + 0.01, 4.0, 9.0]),
            Block::new([-half - 0.01, 0.0, -9.0], [-half, 4.0, 9.0]),
        ];
        let checker = Checker::new(&Vec::from_iter(walls.iter().flat_map(Block::triangles)).into());
        let mut rig = Rig::new(&space(&walls.map(|wall| block(wall.min, wall.max)), [0.0; 3], json!({}), &[]));
        rig.after(5);
        rig.game.register("zones", &Value::of(&zone("flip", 50.0, json!({ "direction": [0, 1, 0] })))).unwrap();
        let capsules = rig.record(150, |rig| rig.capsule());
        for [before, after] in capsules.array_windows() {
            assert!(checker.depth(*after) < 3e-3 && !checker.passes_between(*before, *after), "{after:?} in {width} m");
            assert!((after.up - before.up).length() < 0.11, "it jerked to {after:?}");
        }
        assert_close(rig.up(), [0.0, -1.0, 0.0], 0.0);
        assert_near(rig.feet().y, 4.0, 1e-3, "the feet on the ceiling");
        assert!(rig.hold("move_y", 1.0).after(30).z < capsules[149].feet.z - 1.5, "it has lost its heading");
    }
}

#[test]
fn a_new_pull_acts_at_once_and_leaves_a_velocity_alone() {
    for up_speed in [90, 360, 20_000] {
        let mut scene = space(&[], [0.0; 3], json!({ "velocity": [0, -5, 0] }), &[]);
        scene["kits"][0]["config"] = json!({ "upSpeed": up_speed });
        let mut rig = Rig::new(&scene);
        rig.tick();
        let start = Vector::from(rig.get(VELOCITY));
        rig.game.register("zones", &Value::of(&zone("side", 500.0, json!({ "direction": [1, 0, 0] })))).unwrap();
        rig.after(61);
        assert_close(rig.get(VELOCITY), start + [9.81, -9.81 / 60.0, 0.0].into(), 1e-6);
    }
}

#[test]
fn a_rider_keeps_its_place_on_a_planet_that_spins() {
    let ball = json!({ "kind": "platform", "mesh": { "triangles": globe(8, |way| way * 5.0) }, "angularVelocity": [0, 0, 0.5] });
    let mut rig = Rig::new(&with(
        space(&[], [0.0, 5.0, 0.0], json!({}), &[ball]),
        json!({ "data": { "zones": [planet_zone()] } }),
    ));
    assert_close(rig.after(300), Vector::from([0.0, 5.0, 0.0]).turned([0.0, 0.0, 2.5]), 0.03);
}

#[test]
fn up_is_still_at_the_edge_of_a_zone_and_over_one_that_ends_at_the_floor() {
    let slab = |id: &str, center: [f64; 3], down: [f64; 3]| json!({ "id": id, "shape": "box", "center": center, "size": [10, 10, 10], "gravity": { "direction": down } });
    let zones = [slab("leaning", [5.0, 5.0, 0.0], [0.6, -0.8, 0.0]), slab("under", [0.0, -5.0, 0.0], [0.0, 1.0, 0.0])];
    for (x, up) in [(0.05, [-0.6, 0.8, 0.0]), (-2.0, [0.0, 1.0, 0.0])] {
        let mut rig =
            Rig::new(&with(space(&[floor()], [x, 0.0, 0.0], json!({}), &[]), json!({ "data": { "zones": zones } })));
        rig.after(30);
        rig.record(10, |rig| assert_close(rig.up(), up, 1e-6));
    }
}

#[test]
fn a_box_holds_feet_on_a_wall_or_a_ceiling_that_it_is_flush_with_and_they_wade_in_it() {
    for up in [[0.0, -1.0, 0.0], [1.0, 0.0, 0.0]].map(Vector::from) {
        let size = |thin: f64| <[f64; 3]>::from(up).map(|part| if part == 0.0 { 9.0 } else { thin });
        let [feet, ground, center] = [-5.3, -5.8, -5.2].map(|height| <[f64; 3]>::from(up * height));
        let slab = json!({ "kind": "piece", "size": size(1.0), "position": ground });
        let mut scene = space(&[], feet, json!({ "up": <[f64; 3]>::from(up) }), &[slab]);
        scene["kits"] = json!([{ "id": "character.first_person" }, { "id": "movement.traversal" }]);
        scene["data"] = json!({ "zones": [{ "id": "puddle", "shape": "box", "center": center, "size": size(0.2), "tags": ["water"] }] });
        let mut rig = Rig::new(&scene);
        rig.hold("move_y", 1.0).after(30);
        assert_eq!([rig.count("character.zone"), rig.count("character.mode")], [1, 0], "with up {up:?}");
    }
}

#[test]
fn only_a_teleport_takes_a_twist_out_of_the_frame() {
    let mut rig = Rig::new(&space(&[], [0.0; 3], json!({}), &[]));
    for up in [[1, 0, 0], [0, 0, 1], [0, 1, 0]] {
        rig.call("character.control.setUp", json!([up]));
        rig.after(20);
    }
    let twisted = rig.get(FRAME);
    rig.call("character.control.setIgnores", json!([["fence"]]));
    rig.game.set(rig.player, POSITION, [0.0; 3]).unwrap();
    rig.after(2);
    assert!(twisted[1].abs() > 0.5 && rig.get(FRAME) == twisted);
    rig.call("character.control.teleport", json!([[0, 0, 0]]));
    assert_eq!(rig.get(FRAME), [0.0; 4]);
}

#[test]
fn one_that_steers_into_a_reversal_any_way_goes_on_that_way() {
    let flip = json!({ "id": "flip", "shape": "box", "center": [21, 2, 0], "size": [40, 4, 80], "gravity": { "direction": [0, 1, 0] } });
    let room = [floor(), block([-50.0, 4.0, -50.0], [50.0, 5.0, 50.0])];
    for [x, y] in [[1.0, 0.0], [0.6, 0.8], [0.6, -0.8]] {
        let mut rig = Rig::new(&with(space(&room, [0.0; 3], json!({}), &[]), json!({ "data": { "zones": [flip] } })));
        let feet = rig.hold("move_x", x).hold("move_y", y).after(150);
        assert_close(feet.flat().unit(), [x, 0.0, -y].map(f64::from), 0.03);
        assert_near(feet.y, 4.0, 1e-3, "the feet on the ceiling");
    }
}

#[test]
fn the_highest_priority_counts_then_the_smallest_zone_then_the_nearest() {
    let along = |x: f64, priority: i32| json!({ "direction": [x, 0, 0], "priority": priority });
    let up_at = |zones: Json, point: [f64; 3]| {
        load(&with(space(&[], [0.0; 3], json!({}), &[]), json!({ "data": { "zones": zones } })))
            .resource::<Zones>()
            .up_at(point)
            .map(|up| up.direction)
    };
    let small = zone("small", 2.0, along(1.0, 0));
    assert_eq!(up_at(json!([zone("large", 9.0, along(-1.0, 0)), small]), [0.0; 3]), Some([-1.0, 0.0, 0.0]));
    assert_eq!(up_at(json!([small, zone("large", 9.0, along(-1.0, 1))]), [0.0; 3]), Some([1.0, 0.0, 0.0]));
    let twin = with(zone("twin", 2.0, along(-1.0, 0)), json!({ "center": [1, 0, 0] }));
    assert_eq!(up_at(json!([small, twin]), [0.6, 0.0, 0.0]), Some([1.0, 0.0, 0.0]));
    assert_eq!(up_at(json!([small]), [3.0, 0.0, 0.0]), None);
}

#[test]
fn an_up_that_a_host_sets_lasts_until_it_sets_another() {
    let room = [floor(), block([6.0, 0.0, -50.0], [7.0, 50.0, 50.0])];
    let mut rig = Rig::new(&space(&room, [0.0, 5.0, 0.0], json!({}), &[]));
    rig.tick();
    rig.game.set(rig.player, UP, [-2.0, 0.0, 0.0]).unwrap();
    rig.tick();
    assert_close(rig.up(), [-1.0, 0.0, 0.0], 0.0);
    assert_near(rig.after(100).x, 6.0, 1e-3, "the feet on the wall");
    rig.call("character.control.setUp", json!([[0, 1, 0]]));
    assert_near(rig.after(120).y, 0.0, 1e-3, "the feet on the floor");
    assert_eq!(rig.get(FRAME), [0.0; 4], "it is as plain as it began");
}

#[test]
fn a_teleport_stands_it_up_at_once_and_a_fall_is_along_its_up() {
    let mut rig = on_a_ball(15.0, [0.0, 15.0, 0.0]);
    rig.after(5);
    rig.game.set(rig.player, POSITION, [0.0, -15.0, 0.0]).unwrap();
    assert_close(rig.after(2), [0.0, -15.0, 0.0], 0.02);
    rig.call("character.control.teleport", json!([[0, 0, 40]]));
    assert_close(rig.up(), [0.0, 0.0, 1.0], 1e-6);
    rig.call("character.control.teleport", json!([[0, -40, 0]]));
    rig.after(200);
    assert!(rig.is_grounded() && rig.count("character.fell") == 0);

    let mut rig = Rig::new(&space(&[floor()], [0.0; 3], json!({ "up": [0, -1, 0], "position": [0, 5, 0] }), &[]));
    rig.after(120);
    assert_eq!(rig.count("character.fell"), 1);
}

#[test]
fn a_crowd_is_scattered_all_over_a_planet_and_not_in_it() {
    let stage = Stage { name: "ball".into(), mesh: globe(12, |way| way * 10.0).into(), blocks: Vec::new() };
    let scene = json!({ "kits": [{ "id": "character.first_person" }], "data": { "zones": [planet_zone()] }, "entities": [bots(200)] });
    let loose = with(scene.clone(), json!({ "level": { "triangles": stage.mesh.triangles() } }));
    for mut game in [staged(&stage, &scene), load(&loose)] {
        run(&mut game, 2);
        let places = Vec::from_iter(game[KIND][POSITION].iter().map(|feet| Vector::from(*feet)));
        assert!(places.iter().all(|feet| (9.9..10.2).contains(&feet.length())));
        assert!(places.iter().fold(Vector::default(), |sum, feet| sum + feet.unit()).length() < 35.0);
    }
}

#[test]
fn faults_in_gravity_name_their_cause() {
    let pulling = |gravity: Json| {
        with(space(&[], [0.0; 3], json!({}), &[]), json!({ "data": { "zones": [zone("a", 1.0, gravity)] } }))
    };
    assert_refused(&pulling(json!({ "direction": [0, 0, 0] })), &["gravity", "must not be zero"]);
    assert_refused(&pulling(json!({ "direction": [0, 1, 0], "toward": [0, 0, 0] })), &["gravity", "not both"]);
    assert_refused(&space(&[], [0.0; 3], json!({ "up": [0, 0, 0] }), &[]), &["up", "not zero"]);
}

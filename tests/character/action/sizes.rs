use lockstride::modes::character::{EYE, HEIGHT, KIND, POSITION};
use lockstride_scenes::{Json, json, load, run};

use super::rig::{Rig, assert_close, assert_refused, block, floor, space, stairs};
use crate::play::assert_near;

fn size(radius: f64, height: f64) -> Json {
    json!({ "radius": radius, "height": height })
}

#[test]
fn steps_scale_with_the_height_and_a_child_still_takes_stairs() {
    for (body, highest) in [(size(0.2, 0.9), 0.218), (json!({}), 0.35), (size(0.8, 3.6), 0.7)] {
        for (step, is_climbed) in [(highest - 0.01, true), (highest + 0.02, false)] {
            let level = [floor(), block([2.0, 0.0, -9.0], [20.0, step, 9.0])];
            let feet = Rig::new(&space(&level, [0.0; 3], body.clone(), &[])).hold("move_x", 1.0).after(70);
            assert_eq!(feet.x > 3.0, is_climbed, "{body} at a step of {step}");
        }
    }
    let mut child = Rig::new(&space(&stairs(), [-1.0, 0.0, 0.0], size(0.2, 0.9), &[]));
    assert_near(child.hold("move_x", 1.0).after(130).y, 3.6, 1e-3, "the child's feet");
}

#[test]
fn the_crouch_and_the_eyes_scale() {
    let mut giant = Rig::new(&space(&[floor()], [0.0; 3], size(0.6, 3.6), &[]));
    giant.after(2);
    assert_near(giant.get(EYE)[1], 3.3, 1e-5, "the eyes");
    giant.hold("crouch", 1.0).after(60);
    assert_near(giant.get(HEIGHT).into(), 2.0, 1e-5, "the height");
    assert_near(giant.get(EYE)[1], 1.7, 1e-5, "the eyes");
}

#[test]
fn growing_waits_for_room_and_shrinking_does_not() {
    let duct = [floor(), block([-2.0, 1.0, -9.0], [2.0, 1.05, 9.0])];
    for [radius, height] in [[0.3, 1.8], [3.0, 6.0]] {
        let mut rig = Rig::new(&space(&duct, [0.0; 3], size(0.2, 0.9), &[]));
        rig.call("character.control.setSize", json!([radius, height]));
        assert_close(rig.after(10), [0.0; 3], 1e-5);
        assert_near(rig.capsule().height, 0.9, 1e-6, "the height in the duct");
        rig.hold("move_x", 1.0).after(80);
        assert_near(rig.capsule().height, height, 1e-6, "the height outside");
        rig.call("character.control.setSize", json!([0.2, 0.9]));
        rig.tick();
        assert_near(rig.call("character.control.size", json!([]))["scale"].as_f64().unwrap(), 0.5, 1e-6, "the scale");
    }
}

#[test]
fn growing_clears_a_corner_but_waits_under_a_slanted_roof() {
    let corner = [floor(), block([0.21, 0.0, -9.0], [9.0, 9.0, 9.0]), block([-9.0, 0.0, 0.21], [9.0, 9.0, 9.0])];
    let mut rig = Rig::new(&space(&corner, [0.0; 3], size(0.2, 0.9), &[]));
    rig.call("character.control.setSize", json!([0.8, 3]));
    assert_close(rig.after(3), [-0.59, 0.0, -0.59], 0.01);

    let roof = json!({ "kind": "platform", "size": [4, 0.1, 9], "position": [0, 1.2, 0], "rotation": [0, 0, 0.15, 1] });
    let mut rig = Rig::new(&space(&[floor()], [0.0; 3], size(0.2, 0.9), &[roof]));
    rig.call("character.control.setSize", json!([0.8, 3]));
    assert_close(rig.after(10), [0.0; 3], 1e-5);
    assert_near(rig.capsule().height, 0.9, 1e-6, "the height under the roof");
}

#[test]
fn one_that_grows_at_a_wall_or_on_a_lift_makes_room() {
    let mut rig = Rig::new(&space(&[floor(), block([0.31, 0.0, -9.0], [0.32, 9.0, 9.0])], [0.0; 3], json!({}), &[]));
    rig.call("character.control.setSize", json!([2, 5]));
    assert_close(rig.after(3), [-1.69, 0.0, 0.0], 0.01);

    let lift = json!({ "kind": "platform", "size": [9, 1, 9], "position": [0, -0.5, 0], "velocity": [0, 30, 0] });
    let mut rig = Rig::new(&space(&[], [0.0; 3], json!({}), &[lift]));
    rig.hold("crouch", 1.0).after(5);
    rig.hold("crouch", 0.0).tick();
    assert_eq!(rig.get(HEIGHT), 1.8, "it stands up");
    rig.call("character.control.setSize", json!([0.8, 3]));
    assert_close(rig.after(4), [0.0, 5.0, 0.0], 0.01);
    assert_eq!(rig.get(HEIGHT), 3.0);
}

#[test]
fn a_child_swims_where_an_adult_wades() {
    let mut scene = space(&[floor()], [0.0; 3], json!({}), &[]);
    scene["level"]["waterLevel"] = json!(0.9);
    scene["kits"] = json!([{ "id": "character.first_person" }, { "id": "movement.traversal" }]);
    let mut rig = Rig::new(&scene);
    rig.after(5);
    assert_eq!(rig.mode(), "walk");
    rig.call("character.control.setSize", json!([0.2, 0.9]));
    assert_near(rig.after(120).y, 0.9 - 0.65, 0.01, "the feet afloat");
    assert_eq!(rig.mode(), "swim");
}

#[test]
fn a_giant_reaches_a_ledge_that_is_too_high_for_others() {
    for (body, is_reached) in [(json!({}), false), (size(0.6, 3.6), true)] {
        let mut scene = space(&[floor(), block([1.0, 0.0, -9.0], [30.0, 4.8, 9.0])], [0.0; 3], body, &[]);
        let traversal = json!({ "id": "movement.traversal", "config": { "moves": { "climb": { "enabled": false } } } });
        scene["kits"] = json!([{ "id": "character.first_person" }, traversal]);
        let mut rig = Rig::new(&scene);
        rig.hold("move_x", 1.0).after(20);
        assert_eq!(rig.hold("jump", 1.0).after(150).y > 4.7, is_reached);
    }
}

#[test]
fn a_crowd_of_mixed_sizes_comes_apart_and_the_small_give_way() {
    let giant = json!({ "kind": "character", "position": [0.3, 0, 0], "radius": 1, "height": 4 });
    let mut scene = space(&[floor()], [0.0; 3], size(0.2, 2.0), &[giant]);
    scene["kits"][0]["config"] = json!({ "crowd": true });
    let mut game = load(&scene);
    run(&mut game, 60);
    let [small, large] = [0, 1].map(|row| game[KIND][POSITION][row][0]);
    assert_near(large - small, 1.2, 0.01, "the distance");
    assert!(large < 0.45, "the giant went to {large}");
}

#[test]
fn a_size_out_of_range_is_refused_and_changes_nothing() {
    assert_refused(&space(&[], [0.0; 3], json!({ "radius": 1 }), &[]), &["radius", "twice the radius of 1", "1.8"]);
    assert_refused(&space(&[], [0.0; 3], size(0.0, 1.0), &[]), &["radius", "from 0.01 to 100"]);
    let mut rig = Rig::new(&space(&[], [0.0; 3], json!({}), &[]));
    let hash = rig.game.hash();
    assert!(rig.try_call("character.control.setSize", json!([0.3, 2000])).is_err());
    assert_eq!(rig.game.hash(), hash);
}

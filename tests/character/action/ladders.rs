use lockstride_scenes::{Json, json};

use super::rig::{Rig, block, floor, space};
use crate::play::assert_near;

/// A ladder of 5 m at x = 2, and the wall that it leans on if it has one.
fn yard(feet: [f64; 3], has_wall: bool, thickness: f64, kits: &[&str]) -> Json {
    let level = [floor(), block([2.0, 0.0, -9.0], [9.0, 5.0, 9.0])];
    let mut scene = space(&level[..1 + usize::from(has_wall)], feet, json!({}), &[]);
    let ladder = json!({
        "id": "ladder", "shape": "box", "center": [2.0 - thickness / 2.0, 2.5, 0], "size": [thickness, 5, 0.8],
        "tags": ["ladder", "unclimbable"],
    });
    scene["data"] = json!({ "zones": [ladder] });
    scene["kits"] =
        ["character.first_person", "movement.ladders"].iter().chain(kits).map(|id| json!({ "id": id })).collect();
    scene
}

fn modes(rig: &mut Rig, ticks: usize) -> Vec<String> {
    let mut modes = rig.record(ticks, Rig::mode);
    modes.dedup();
    modes
}

#[test]
fn a_ladder_is_climbed_to_the_top_and_taken_down_again() {
    for (thickness, kits) in [(0.1, &[][..]), (1.0, &[]), (0.4, &["movement.traversal"])] {
        let mut rig = Rig::new(&yard([0.0; 3], true, thickness, kits));
        assert_eq!(modes(rig.hold("move_x", 1.0), 180), ["walk", "ladder", "walk"], "{thickness} m thick");
        assert_near(rig.feet().y, 5.0, 1e-3, "the feet at the top");
        assert_eq!(modes(rig.hold("move_x", -1.0), 200), ["walk", "ladder", "walk"], "{thickness} m thick");
        assert_near(rig.feet().y, 0.0, 1e-3, "the feet at the bottom");
    }
}

#[test]
fn rungs_that_collide_and_a_zone_in_two_parts_do_not_stop_a_climber() {
    let mut scene = yard([0.0; 3], true, 0.4, &[]);
    let rung = |rung: i32| block([1.9, 0.3 * f64::from(rung), -0.3], [2.0, 0.3 * f64::from(rung) + 0.03, 0.3]);
    scene["level"]["boxes"].as_array_mut().unwrap().extend((2..17).map(rung));
    let part = |y: f64| json!({ "id": y.to_string(), "shape": "box", "center": [1.8, y, 0], "size": [0.4, 2.5, 0.8], "tags": ["ladder"] });
    scene["data"]["zones"] = json!([part(1.25), part(3.75)]);
    assert_near(Rig::new(&scene).hold("move_x", 1.0).after(190).y, 5.0, 1e-3, "the feet");
}

#[test]
fn one_that_hangs_from_a_deck_is_taken_down_and_left_at_its_foot() {
    let mut scene = yard([3.0, 5.0, 0.0], false, 1.0, &[]);
    scene["level"]["boxes"].as_array_mut().unwrap().push(block([2.0, 4.8, -9.0], [9.0, 5.0, 9.0]));
    let mut rig = Rig::new(&scene);
    assert_eq!(modes(rig.hold("move_x", -1.0), 220), ["walk", "ladder", "walk"]);
    assert!(rig.feet().y < 1e-3 && rig.feet().x < 0.0, "{:?}", rig.feet());
}

#[test]
fn walking_past_a_ladder_does_not_take_hold_of_it() {
    let mut rig = Rig::new(&yard([1.69, 0.0, 3.0], true, 0.5, &[]));
    assert_eq!(modes(rig.hold("move_y", 1.0), 90), ["walk"]);
}

#[test]
fn one_that_stands_free_is_climbed_as_far_as_it_goes() {
    let mut rig = Rig::new(&yard([0.0; 3], false, 0.2, &[]));
    assert_near(rig.hold("move_x", 1.0).after(200).y, 4.55, 0.01, "the feet");
    assert_eq!(rig.mode(), "ladder");
}

#[test]
fn a_climber_holds_still_and_leaves_by_a_jump_a_crouch_or_the_side() {
    for action in ["jump", "crouch", "move_y"] {
        let mut rig = Rig::new(&yard([0.0; 3], true, 0.3, &[]));
        rig.hold("move_x", 1.0).after(90);
        let held = rig.hold("move_x", 0.0).after(1);
        assert!(held.y > 2.0 && (rig.after(30) - held).length() < 1e-3);
        assert_eq!(modes(rig.hold(action, 1.0), 140).last().unwrap(), "walk");
        assert!(rig.feet().y < 1e-3 && (action == "jump") == (rig.feet().x < 0.0), "{action}: {:?}", rig.feet());
    }
}

use lockstride::modes::moves::state::{ANCHOR, LENGTH};
use lockstride_scenes::vector::{UP, Vector};
use proptest::prelude::*;

use crate::course::{Course, ask_for, course, scene_for, start};
use crate::play::{Play, Scene, assert_near, json};
use crate::seeded;

impl Play {
    fn rope(&self) -> f64 {
        self.game.get(self.player, LENGTH).unwrap()
    }

    fn eyes_to_anchor(&self) -> f64 {
        (Vector::from(self.feet()) + UP * 1.65 - self.game.get(self.player, ANCHOR).unwrap().into()).length()
    }

    fn energy(&self) -> f64 {
        Vector::from(self.velocity()).dot(self.velocity().into()) / 2.0 + 9.81 * self.feet()[1]
    }
}

#[test]
fn a_rope_is_from_1_to_60_metres() {
    for (distance, expected) in [(0.9, 0), (1.1, 1), (59.9, 1), (60.1, 0)] {
        let mut play = course(0.0).block([distance, 0.0, -9.0], [70.0, 9.0, 9.0]).play();
        assert_eq!(play.aim(0.0).hold("grapple", 1.0).run(3).entered().len(), expected, "{distance}");
    }
}

#[test]
fn a_swing_comes_nearly_as_high_again_and_a_release_keeps_its_momentum() {
    let mut play = start("grapple", scene_for("grapple"));
    play.until(|play| play.velocity()[1] > 0.0).until(|play| play.velocity()[1] < 0.0);
    assert!((19.6..=20.0).contains(&play.feet()[1]), "{:?}", play.feet());
    let [x, y, _] = play.run(80).velocity();
    assert_eq!(play.hold("grapple", 0.0).run(2).mode(), "walk");
    assert!(x < -5.0 && play.velocity()[0] == x);
    assert_near(play.velocity()[1], y - 2.0 * 9.81 / 60.0, 1e-9);
}

#[test]
fn a_swing_on_a_short_rope_dies_away_by_its_drag_alone_at_any_tick_rate() {
    for rate in [30, 60, 144] {
        for (drag, loss) in [(0.0, -1e-6..0.2), (0.05, 8.0..10.0)] {
            let mut scene = course(26.0).block([-50.0, 30.0, -9.0], [50.0, 31.0, 9.0]);
            scene["tickRate"] = rate.into();
            let mut play = scene.tune("grapple", json!({ "drag": drag })).play();
            let lost = play.energy() - play.aim(0.5).hold("grapple", 1.0).run(10 * rate).energy();
            assert!(loss.contains(&lost), "{lost} at {rate} with {drag}");
        }
    }
}

#[test]
fn a_tap_holds_until_the_next_press() {
    let mut play = start("grapple", scene_for("grapple"));
    assert_eq!(play.hold("grapple", 0.0).run(90).mode(), "grapple");
    assert_eq!(play.press("grapple").run(9).entered(), ["grapple", "walk"]);
}

#[test]
fn the_rope_reels_at_8_and_stops_at_a_metre() {
    let mut play = start("grapple", scene_for("grapple"));
    let length = play.run(30).rope();
    assert_near(length - play.hold("reel", 1.0).run(30).rope(), 4.0, 0.01);
    assert_near(play.run(180).rope(), 1.0, 0.01);
    assert_near(play.hold("reel", 0.0).hold("move_down", 1.0).run(60).rope(), 9.0, 0.01);
}

#[test]
fn a_platform_tows_by_the_rope_until_it_is_teleported() {
    let crane = json!({ "name": "crane", "kind": "platform", "size": [40, 1, 9], "position": [0, 30, 0], "velocity": [0, 3, 0] });
    let mut play = start("grapple", course(20.0).entity(crane));
    assert!(play.run(600).feet()[1] > 45.0 && play.eyes_to_anchor() <= play.rope() + 0.003);
    let crane = play.game.find("crane").ok();
    play.game.call("physics.world.teleport", crane, &[lockstride::Value::of(&[0, 500, 0])]).unwrap();
    assert_eq!(play.run(2).mode(), "walk");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn among_obstacles_a_rope_keeps_its_length_and_gains_no_energy(
        velocity in prop::array::uniform3(-25.0..25.0_f64),
        blocks in prop::collection::vec((prop::array::uniform3(-6.0..6.0_f64), prop::array::uniform3(0.0..3.0_f64)), 0..8),
        rate in prop::sample::select(&[20, 60, 240][..]),
    ) {
        let mut scene = scene_for("grapple").thrown(velocity);
        scene["tickRate"] = rate.into();
        for ([x, y, z], rotation) in blocks {
            let block = json!({ "min": [9.0 + x, 14.0 + y / 2.0, z - 1.0], "max": [11.0 + x, 17.0 + y / 2.0, z + 1.0], "rotation": rotation });
            scene["level"]["boxes"].as_array_mut().unwrap().push(block);
        }
        let mut play = scene.play();
        let length = ask_for("grapple", &mut play).run(1).rope();
        let first = play.energy();
        for _ in 0..5 * rate {
            prop_assert_eq!(play.run(1).mode(), "grapple");
            prop_assert!(play.rope() <= length && play.eyes_to_anchor() <= length + 0.003);
            prop_assert!(play.energy() <= first + 0.03, "{} after {first}", play.energy());
        }
    }
}

//! The event `character.fell`.

use crate::play::*;

/// A player beside the floor, whose underside is at y = -1.
fn beside(mut scene: Json) -> Json {
    scene["entities"][0]["position"] = json!([120, 0, 0]);
    scene
}

fn falls(play: &mut Play) -> usize {
    play.events("character.fell").len()
}

#[test]
fn a_fall_is_told_once_until_the_character_has_been_back() {
    let mut play = beside(scene(&[], 0.0)).play();
    assert_near(play.until(|play| falls(play) == 1).feet()[1], -11.15, 0.15);
    play.call("teleport", json!([[120, -5, 0]]));
    assert_eq!(falls(play.run(200)), 1);
    play.call("teleport", json!([[120, 9, 0]]));
    assert_eq!(falls(play.run(200)), 2);
}

#[test]
fn a_piece_or_a_platform_below_could_yet_catch_it() {
    for kind in ["piece", "platform"] {
        let mut scene = beside(scene(&[], 0.0));
        scene["entities"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "kind": kind, "size": [2, 2, 2], "position": [0, -39, 0] }));
        assert_near(scene.play().until(|play| falls(play) == 1).feet()[1], -50.3, 0.3);
    }
}

#[test]
fn a_diver_and_a_flier_have_not_fallen() {
    for id in ["swim", "fly"] {
        let mut scene = beside(scene(&[id], 0.0));
        scene["level"]["waterLevel"] = (-20).into();
        let mut play = scene.play();
        play.set_mode("fly");
        play.hold("move_down", 1.0).until(|play| play.feet()[1] < -40.0);
        assert_eq!((play.mode(), falls(&mut play)), (json!(id), 0));
    }
}

#[test]
fn a_game_with_no_geometry_has_no_falls() {
    let mut scene = scene(&[], 0.0);
    scene["level"] = json!({});
    assert_eq!(falls(scene.play().run(300)), 0);
}

#[test]
fn one_that_is_brought_back_at_any_speed_falls_again() {
    let mut play = beside(scene(&[], 0.0)).play();
    play.run(200).call("setVelocity", json!([[0, -900, 0]]));
    play.call("teleport", json!([[120, 0, 0]]));
    assert_eq!(falls(play.run(60)), 2);
}

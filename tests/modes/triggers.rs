//! What starts and ends a mode, and in which order.

use crate::play::*;

fn toggle(id: &str, button: &str) -> Json {
    json!({ "id": id, "enter": [format!("action:{button}")], "exit": [format!("action:{button}")] })
}

#[test]
fn a_jump_in_coyote_time_is_a_jump_and_a_later_one_flies() {
    for (wait, jumps, changes) in [(1, 1, 0), (12, 0, 1)] {
        let mut play = scene(&["fly"], 20.0).block([-1.0, 19.0, -1.0], [1.0, 20.0, 1.0]).play();
        play.run(5).hold("move_x", 1.0).until(|play| play.velocity()[1] < 0.0).run(wait).press("jump");
        assert_eq!((play.events("character.jumped").len(), play.changes().len()), (jumps, changes));
    }
}

#[test]
fn a_jump_by_a_character_just_put_on_the_floor_is_a_jump() {
    let mut play = scene(&["fly"], 0.0).play();
    play.press("jump").run(20).call("teleport", json!([[9, 0, 0]]));
    play.call("setVelocity", json!([[0, 0, 0]]));
    play.press("jump").run(5);
    assert_eq!((play.events("character.jumped").len(), play.changes().len()), (2, 0));
}

#[test]
fn a_held_button_fires_once() {
    let mut play = scene(&[], 0.0).mode(toggle("ghost", "fade")).play();
    play.hold("fade", 1.0).run(30);
    assert_eq!(play.changes(), ["ghost action:fade"]);
    play.hold("fade", 0.0).run(1).hold("fade", 1.0).run(30);
    assert_eq!(play.changes(), ["ghost action:fade", "walk action:fade"]);
}

#[test]
fn a_volume_comes_before_an_action_before_the_air_before_a_higher_index() {
    for (has_pool, buttons, expected) in [
        (true, &["jump", "use"][..], "swim volume:water"),
        (false, &["jump", "use"], "first action:use"),
        (false, &["jump"], "fly air"),
    ] {
        let scene = scene(&["fly", "swim", "glide"], 3.0).mode(toggle("first", "use")).mode(toggle("second", "use"));
        let mut play = if has_pool { scene.zone(pool()) } else { scene }.play();
        buttons.iter().for_each(|button| _ = play.hold(button, 1.0));
        assert_eq!(play.run(10).changes(), [expected]);
    }
}

#[test]
fn leaving_one_volume_for_another_is_one_change() {
    let void = cuboid("void", [30.0, 5.0, 0.0], [20.0, 10.0, 40.0], "space");
    let mut play = scene(&["swim", "space"], 3.0).zone(pool()).zone(void).play();
    play.run(1).call("teleport", json!([[30, 3, 0]]));
    assert_eq!(play.run(1).mode(), "space");
    assert_eq!(play.run(5).changes(), ["swim volume:water", "space volume:water"]);
}

#[test]
fn from_bars_triggers_and_calls_alike() {
    let mut play = scene(&["glide"], 50.0).mode(toggle("ghost", "fade")).play();
    play.press("fade").press("jump");
    assert_eq!((play.set_mode("glide"), play.mode()), (Json::Null, json!("ghost")));
    assert_eq!(play.press("fade").press("jump").mode(), "glide");
}

#[test]
fn the_air_starts_nothing_from_a_vertical_mode() {
    let mut play = scene(&["fly", "space"], 50.0).play();
    play.set_mode("space");
    assert_eq!(play.press("jump").mode(), "space");
}

#[test]
fn a_landing_can_start_a_mode() {
    let mut play = scene(&[], 2.0).mode(json!({ "id": "roll", "enter": ["ground"] })).play();
    assert_eq!(play.run(10).mode(), "walk");
    assert_eq!(play.run(60).changes(), ["roll ground"]);
}

#[test]
fn a_landing_from_before_a_mode_does_not_end_it() {
    let mut play = scene(&["fly"], 1.0).play();
    play.until(|play| !play.events("character.landed").is_empty()).set_mode("fly");
    assert_eq!(play.run(10).mode(), "fly");
}

#[test]
fn the_press_that_ends_a_glide_does_not_jump_on_landing() {
    let mut play = scene(&["glide"], 2.0).play();
    play.press("jump").until(|play| play.feet()[1] < 0.08).press("jump").run(30);
    assert_eq!(play.changes(), ["glide air", "walk air"]);
    assert_eq!(play.events("character.jumped").len(), 0);
}

#[test]
fn a_mode_brings_its_buttons_and_a_vertical_one_move_down() {
    let mut play = scene(&[], 0.0).play();
    let buttons = |play: &Play| play.game["character"].layout().buttons.join(" ");
    assert_eq!(buttons(&play), "jump sprint crouch");
    play.call("registerMode", json!([toggle("ghost", "fade")]));
    play.call("setModeEnabled", json!(["fly", true]));
    assert_eq!(buttons(&play), "jump sprint crouch fade move_down");
    assert_eq!(play.press("fade").mode(), "ghost");
}

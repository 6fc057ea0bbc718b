use lockstride_engine::{BUTTONS, Column, Input};

use crate::toy::BALL;
use crate::{balls, load, load_with, refused};

#[test]
fn an_action_holds_until_it_is_set_again_and_leaves_the_others() {
    let mut game = load(&balls(1));
    let player = game.find("player").unwrap();
    for (action, value) in [("jump", 1.0), ("duck", 0.2), ("look", -3.0), ("jump", 0.0)] {
        game.set_action(player, action, value).unwrap();
        game.step();
    }
    assert_eq!(game.input(player), Ok(Input { buttons: 0b10, axes: [0.0, -3.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0] }));
    assert_eq!(game[BALL][Column::<f32>::new("input.look@1")], [-3.0, 0.0]);
}

#[test]
fn a_later_kits_actions_follow_those_before() {
    let mut game = load_with(&balls(0), |setup| setup.actions(BALL, &["dash"], &["aim"]));
    let player = game.find("player").unwrap();
    game.set_action(player, "dash", 1.0).unwrap();
    game.set_action(player, "aim", 2.0).unwrap();
    assert_eq!((game[BALL][BUTTONS][0], game.input(player).unwrap().axes[2]), (0b100, 2.0));
}

#[test]
fn bad_input_is_refused_whole() {
    let mut game =
        load(r#""schema": {"kinds": ["rock"]}, "entities": [{"kind": "ball", "count": 2}, {"kind": "rock"}]"#);
    let (ball, rock) = (game[BALL].entities()[0], game["rock"].entities()[0]);
    let [good, bad] = [1.0, f32::NAN].map(|axis| Input { buttons: 1, axes: [axis; 8] });
    for (error, expected) in [
        (refused(&mut game, |game| game.set_inputs(BALL, &[good, bad])), "must be a finite number, not NaN"),
        (refused(&mut game, |game| game.set_inputs(BALL, &[good])), "1 inputs were given for the 2 entities"),
        (refused(&mut game, |game| game.set_input(ball, bad)), "must be a finite number"),
        (refused(&mut game, |game| game.set_input(rock, good)), "the kind `rock` takes no input"),
        (refused(&mut game, |game| game.set_action(ball, "jump", f32::INFINITY)), "must be a finite number"),
        (refused(&mut game, |game| game.set_action(ball, "jmup", 1.0)), "did you mean `jump`?"),
    ] {
        assert!(error.contains(expected), "{error}");
    }
}

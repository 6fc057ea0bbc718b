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
    let ball = game[BALL].entities()[0];
    let rock = game["rock"].entities()[0];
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

#[test]
fn added_buttons_follow_the_declared_ones_and_replace_each_other() {
    let mut game = load_with(&balls(0), |setup| {
        setup.service("add", |cx, (names,): (Vec<String>,)| cx[BALL].set_added_buttons(&names));
    });
    let add = |game: &mut lockstride_engine::Game, names: &[&str]| {
        game.call("add", None, &[lockstride_engine::Value::of(&names)])
    };
    add(&mut game, &["a", "b"]).unwrap();
    add(&mut game, &["b"]).unwrap();
    let mask = |name| game[BALL].action(name).ok().map(|action| action.mask());
    assert_eq!(["duck", "b", "look", "a"].map(mask), [Some(Some(2)), Some(Some(4)), Some(None), None]);

    let many = Vec::from_iter((0..63).map(|index| index.to_string()));
    let many = Vec::from_iter(many.iter().map(String::as_str));
    for (names, word) in [(&["jump"][..], "`jump`"), (&["look"], "`look`"), (&["c", "c"], "`c`"), (&many, "at most 64")]
    {
        assert!(refused(&mut game, |game| add(game, names)).contains(word));
        assert_eq!(game[BALL].added_buttons(), ["b"]);
    }
}

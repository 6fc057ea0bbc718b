use lockstride_engine::{Entity, Value};

use crate::toy::{BALL, RISE};
use crate::{balls, json, load, load_with, refused};

#[test]
fn an_entity_service_acts_on_the_player_unless_told_otherwise() {
    let mut game = load(&balls(1));
    assert_eq!(game.call("toy.kick", None, &[2.0.into()]), Ok(0.0.into()));
    assert_eq!(game.call("toy.kick", None, &[3.0.into()]), Ok(2.0.into()));
    game.call("toy.kick", Some(game[BALL].entities()[1]), &[4.0.into()]).unwrap();
    assert_eq!(game[BALL][RISE], [3.0, 4.0]);
}

#[test]
fn trailing_options_may_be_left_out_and_services_call_services() {
    let mut game = load_with("", |setup| {
        setup.service("echo", |_, (word, times): (String, Option<usize>)| Ok(vec![word; times.unwrap_or(1)]));
        setup.service("relay", |cx, (word,): (Value,)| cx.call("echo", None, &[word, 2.0.into()]));
    });
    assert_eq!(game.services().collect::<Vec<_>>(), ["echo", "relay", "toy.kick"]);
    assert_eq!(game.call("echo", None, &["a".into()]), Ok(json(r#"["a"]"#)));
    assert_eq!(game.call("relay", None, &["a".into()]), Ok(json(r#"["a", "a"]"#)));
}

#[test]
fn a_failed_call_says_why_and_sends_no_event() {
    let mut game = load(r#""schema": {"kinds": ["rock"]}, "entities": [{"kind": "ball"}, {"kind": "rock"}]"#);
    let [ball, rock] = [BALL, "rock"].map(|kind| Some(game[kind].entities()[0]));
    for (service, entity, args, expected) in [
        ("toy.kik", ball, "[1]", "unknown service `toy.kik`; did you mean `toy.kick`?"),
        ("toy.kick", None, "[1]", "toy.kick: unknown entity `player`; there are none"),
        ("toy.kick", rock, "[1]", "toy.kick: it acts on a `ball`, not a `rock`"),
        ("toy.kick", Some(Entity::NONE), "[1]", "entity 0 does not exist"),
        ("toy.kick", ball, "[]", "toy.kick: argument 1 is missing"),
        ("toy.kick", ball, "[1, 2]", "toy.kick: too many arguments: it takes 1, and was given 2"),
        ("toy.kick", ball, "[true]", "toy.kick: argument 1: JSON:1:2: [0]: expected a number, found true"),
        ("toy.kick", ball, "[-1]", "toy.kick: a kick goes up"),
    ] {
        assert_eq!(refused(&mut game, |game| game.call(service, entity, json(args).as_list().unwrap())), expected);
    }
    let error = refused(&mut game, |game| game.call("toy.kick", ball, &[f64::NAN.into()]));
    assert_eq!(error, "toy.kick: argument 1: expected a number, found null");
}

#[test]
fn an_open_service_gets_only_the_entity_that_the_call_gives() {
    let mut game = load_with(&balls(0), |setup| setup.open_service("has", |_, entity, ()| Ok(entity.is_some())));
    for entity in [None, game.find("player").ok()] {
        assert_eq!(game.call("has", entity, &[]), Ok(entity.is_some().into()));
    }
}

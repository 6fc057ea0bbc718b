use lockstride_engine::{Entity, Game, Name, Phase, record};

use crate::toy::{BALL, Jump, Landed, Landings, play};
use crate::{balls, load, load_with};

record! {
    struct Everything = "test.everything" {
        yes: bool, small: i32, count: u32, big: u64, at: [f64; 2], who: [Entity; 3], why: Name,
    }
}

fn topics(game: &Game) -> Vec<&str> {
    game.events().map(|event| event.topic()).collect()
}

#[test]
fn seq_rises_by_one_whether_or_not_events_are_read() {
    let [mut watched, mut unwatched] = [(); 2].map(|()| load(&balls(40)));
    let mut seqs = Vec::new();
    for _ in 0..60 {
        for game in [&mut watched, &mut unwatched] {
            play(game, 1);
            game.step();
        }
        seqs.extend(watched.events().map(|event| event.seq()));
    }
    assert!(seqs.len() > 100 && seqs.iter().copied().eq(0..seqs.len() as u64));
    assert_eq!(unwatched.events().last().map(|event| event.seq()), seqs.last().copied());
    assert_eq!(watched.hash(), unwatched.hash());
}

#[test]
fn a_payload_reads_back_typed_and_as_json() {
    fn everything(balls: &[Entity]) -> Everything {
        let who = [balls[0], balls[1], Entity::NONE];
        let why = Name::new("ice");
        Everything { yes: true, small: -2, count: u32::MAX, big: u64::MAX, at: [0.1, -0.0], who, why }
    }
    let mut game = load_with(&balls(1), |setup| {
        setup.intern("ice");
        setup.event::<Everything>();
        setup.system("send", Phase::React, |cx| {
            let event = everything(cx[BALL].entities());
            cx.emit(Entity::NONE, event);
        });
    });
    game.step();
    let event = game.events().next().unwrap();
    assert_eq!((event.get(), event.get::<Landed>()), (Some(everything(game[BALL].entities())), None));
    let expected = concat!(
        r#"{"yes":true,"small":-2,"count":4294967295,"big":18446744073709551615,"#,
        r#""at":[0.1,-0.0],"who":["player",4294967297,null],"why":"ice"}"#
    );
    assert_eq!(event.payload().to_string(), expected);
    for entity in everything(game[BALL].entities()).who {
        assert_eq!(game.read_entity(&game.entity_value(entity)), Ok(entity));
    }
}

#[test]
fn a_pattern_is_a_topic_a_prefix_or_everything() {
    let game = load("");
    let fitting = |pattern| game.topics(pattern).unwrap_or_default().join(" ");
    assert_eq!(fitting("*"), "hook.fault toy.landed toy.jump");
    assert_eq!(fitting("toy.*"), "toy.landed toy.jump");
    assert_eq!(fitting("toy.jump"), "toy.jump");
    assert_eq!(["toy", "toy.", "to*", ""].map(fitting), [""; 4]);
    assert_eq!(game.topics("tyo.*").unwrap_err().to_string(), "unknown topic `tyo.*`; did you mean `toy.*`?");
}

#[test]
fn what_a_call_or_a_listener_sends_is_delivered_by_the_next_step() {
    let mut game =
        load_with(&balls(0), |setup| setup.listen(|cx, ball, Jump { speed }| cx.emit(ball, Landed { speed })));
    game.call("toy.kick", None, &[9.0.into()]).unwrap();
    assert!(topics(&game).is_empty());
    for (delivered, landings) in [(&["toy.jump"][..], 0), (&["toy.landed"], 1), (&[], 1)] {
        game.step();
        assert_eq!((&topics(&game)[..], game.state::<Landings>().0), (delivered, landings));
    }
}

#[test]
fn listeners_hear_events_in_order_and_take_turns_as_added() {
    let mut game = load_with(&balls(0), |setup| {
        setup.resource(Vec::<f64>::new());
        for sign in [1.0, -1.0] {
            setup.listen(move |cx, _, jump: Jump| cx.resource_mut::<Vec<f64>>().push(sign * jump.speed));
        }
    });
    for speed in [8.0, 9.0] {
        game.call("toy.kick", None, &[speed.into()]).unwrap();
    }
    game.step();
    assert_eq!(*game.resource::<Vec<f64>>(), [8.0, -8.0, 9.0, -9.0]);
}

#[test]
fn the_event_hash_covers_payload_order_and_tick() {
    let hash = |wait, speeds: [f64; 2]| {
        let mut game = load(&balls(0));
        (0..wait).for_each(|_| game.step());
        speeds.into_iter().for_each(|speed| _ = game.call("toy.kick", None, &[speed.into()]).unwrap());
        game.step();
        game.hash_events(0)
    };
    let others = [hash(0, [8.0, 9.5]), hash(0, [9.0, 8.0]), hash(1, [8.0, 9.0])];
    assert_eq!(hash(0, [8.0, 9.0]), hash(0, [8.0, 9.0]));
    assert!(!others.contains(&hash(0, [8.0, 9.0])));
}

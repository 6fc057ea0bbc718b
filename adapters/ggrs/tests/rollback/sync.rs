use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering};

use lockstride::{Command, Game, Input, Value, Verdict};
use lockstride_ggrs::ggrs::{GgrsError, GgrsRequest, InputStatus, SessionBuilder};
use lockstride_ggrs::{Config, Notice, Rollback, TickInput};
use lockstride_scenes::examples::{self, Example};
use lockstride_scenes::{json, load};

use crate::party::scene;

/// Plays an example under GGRS's sync test, which simulates every tick eight times.
fn sync_test(example: &Example, game: Game, ticks: u64) -> Result<Game, GgrsError> {
    let mut session =
        SessionBuilder::<Config>::new().with_num_players(1)?.with_check_distance(7).start_synctest_session()?;
    let mut rollback = Rollback::new(game, ["player"]);
    let mut held = Input::default();
    for _ in 0..ticks {
        for command in example.commands(rollback.game()) {
            match command {
                Command::SetInput { input, .. } => held = input,
                other => rollback.send(0, &other).unwrap(),
            }
        }
        session.add_local_input(0, rollback.input(0, held).unwrap())?;
        let check = |_: &Game, notice: Notice| assert!(!matches!(notice, Notice::Applied { reply: Err(_), .. }));
        rollback.handle(session.advance_frame()?, check).unwrap();
    }
    Ok(rollback.into_game())
}

#[test]
fn every_example_passes_the_sync_test() {
    for example in examples::all() {
        let ticks = example.script_end() + 300;
        let game =
            sync_test(&example, example.game(), ticks).unwrap_or_else(|error| panic!("{}: {error}", example.name));
        assert_eq!(game.tick(), ticks);
    }
}

#[test]
fn it_catches_a_tap_that_reads_outside_the_game_and_passes_one_that_does_not() {
    let example = examples::all().find(|example| example.name == "parkour").unwrap();
    for is_outside in [false, true] {
        let mut game = example.game();
        let asked = AtomicU32::new(0);
        game.register("movementModes", &Value::of(&json!({ "id": "other" }))).unwrap();
        let tap = move |question: &lockstride::Question| {
            let count = if is_outside { asked.fetch_add(1, Ordering::Relaxed).into() } else { question.world().tick() };
            if count % 2 == 0 { Verdict::Pass } else { Verdict::Set(Value::of(&json!({ "to": "other" }))) }
        };
        game.tap_json("character.mode", "tap", 0.0, tap).unwrap();
        assert_eq!(matches!(sync_test(&example, game, 90), Err(GgrsError::MismatchedChecksum { .. })), is_outside);
    }
}

#[test]
fn what_cannot_travel_is_refused_where_it_is_sent() {
    let mut rollback = Rollback::new(examples::all().next().unwrap().game(), ["player"]);
    let large = Command::Spawn { description: Value::from("x".repeat(70_000)) };
    let reserve = Command::Reserve { kind: "craft".into(), capacity: 9000 };
    for (player, command, words) in [(0, &large, "65536"), (0, &reserve, "capacity"), (1, &large, "no player 1")] {
        assert!(rollback.send(player, command).unwrap_err().to_string().contains(words), "{words}");
    }
    assert!(rollback.input(0, Input { buttons: 0, axes: [f32::NAN; 8] }).is_err());
}

#[test]
fn long_commands_arrive_whole_at_64_bytes_a_tick() {
    let mut session = SessionBuilder::<Config>::new().with_num_players(1).unwrap().start_synctest_session().unwrap();
    let mut rollback = Rollback::new(load(&scene()), ["a"]);
    let command = Command::Spawn { description: Value::from("x".repeat(40_000)) };
    let mut applied = BTreeSet::new();
    // Together they pass the 16 bits that a segment has for its place in the stream.
    for tick in 0..1280 {
        if tick % 640 == 0 {
            rollback.send(0, &command).unwrap();
        }
        session.add_local_input(0, rollback.input(0, Input::default()).unwrap()).unwrap();
        let tell = |game: &Game, notice: Notice| {
            if matches!(notice, Notice::Applied { command: it, .. } if *it == command) {
                applied.insert(game.tick());
            }
        };
        rollback.handle(session.advance_frame().unwrap(), tell).unwrap();
    }
    assert_eq!(applied.len(), 2);
}

#[test]
fn a_session_of_65_players_is_refused() {
    let mut rollback = Rollback::new(load(&scene()), ["a"; 65]);
    let inputs = vec![(TickInput::default(), InputStatus::Confirmed); 65];
    let refusal = rollback.handle(vec![GgrsRequest::<Config>::AdvanceFrame { inputs }], |_, _| {}).unwrap_err();
    assert!(refusal.to_string().contains("the most is 64"));
}

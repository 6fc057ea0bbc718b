use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lockstride::{Command, Question, Value, Verdict, World};
use lockstride_host_support::reentry::{lend_world, with_world};
use lockstride_host_support::{Callback, Taps, read_answer};

use crate::story;

const HOOK: &str = "character.mode";

/// Counts its questions, and gives each the same answer or exception.
struct Script<'a>(&'a Cell<u32>, Result<Verdict, &'static str>);

impl Callback for Script<'_> {
    type Error = &'static str;

    fn ask(&self, _: &Question) -> Result<Verdict, &'static str> {
        self.0.set(self.0.get() + 1);
        self.1.clone()
    }
}

fn fly() -> Command {
    Command::Call { service: "character.control.setMode".into(), entity: None, args: r#"["fly"]"#.parse().unwrap() }
}

#[test]
fn an_exception_refuses_its_question_and_comes_out_of_the_call() {
    let mut game = story();
    let asked = Cell::new(0);
    let mut taps = Taps::default();
    taps.add(&mut game, HOOK, "throws", 1.0, Script(&asked, Err("mine"))).unwrap();
    taps.add(&mut game, HOOK, "passes", 0.0, Script(&asked, Ok(Verdict::Pass))).unwrap();
    assert_eq!(taps.apply(&mut game, &fly()), Err("mine"));
    assert_eq!(asked.get(), 1);
    assert_eq!(game.call("character.control.mode", None, &[]), Ok("walk".into()));

    assert_eq!(taps.remove(&mut game, "throws").len(), 1);
    assert_eq!(taps.apply(&mut game, &fly()), Ok(Ok("fly".into())));
    assert_eq!(asked.get(), 2);
}

#[test]
fn taps_are_listed_as_they_were_added_without_those_that_were_refused() {
    let mut game = story();
    let mut taps = Taps::default();
    let added = ["b", "a", "b", "c"].map(|id| taps.add(&mut game, HOOK, id, 0.0, |_: &Question| Verdict::Pass).is_ok());
    assert_eq!(added, [true, true, false, true]);
    assert_eq!(Vec::from_iter(taps.in_order().iter().map(|tap| &tap.id)), ["b", "a", "c"]);
}

#[test]
fn an_answer_that_cannot_be_read_refuses_and_sends_a_fault() {
    let mut game = story();
    let mut taps = Taps::default();
    taps.add(&mut game, HOOK, "garbled", 0.0, |_: &Question| read_answer(None)).unwrap();
    assert_eq!(taps.apply(&mut game, &fly()), Ok(Ok(Value::default())));
    let Ok(()) = taps.step(&mut game);
    assert_eq!(game.events().filter(|event| event.topic() == "hook.fault").count(), 1);
}

#[test]
fn a_world_is_found_only_by_its_own_game_and_only_while_it_is_lent() {
    let outer = story();
    let mut inner = story();
    inner.step();
    let ticks = || [1, 2].map(|game| with_world(game, |world| world.map(World::tick)));
    lend_world(1, &outer, || {
        assert_eq!(lend_world(2, &inner, ticks), [Some(0), Some(1)]);
        assert!(catch_unwind(AssertUnwindSafe(|| lend_world(2, &inner, || panic!("in a callback")))).is_err());
        assert_eq!(ticks(), [Some(0), None]);
        assert_eq!(std::thread::spawn(ticks).join().unwrap(), [None, None]);
    });
    assert_eq!(ticks(), [None, None]);
}

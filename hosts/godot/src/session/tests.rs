use std::cell::Cell;
use std::rc::Rc;

use lockstride::modes::character::{JUMP, POSITION};
use lockstride::{BUTTONS, Recording, Source};
use lockstride_host_support::state::{check_replay, hex};

use super::*;

fn story_game() -> (Game, Sources) {
    Sources::load_paths(lockstride::loader(), "../story/game.json", &[]).unwrap()
}

fn loaded() -> Rc<Session> {
    let session = Rc::new(Session::default());
    session.load(story_game()).unwrap();
    session
}

fn set_mode(session: &Session, args: &[&str]) -> Result<Value, Error> {
    session.call("character.control.setMode", &Value::default(), args.iter().copied().collect())
}

fn press(session: &Session, action: &str, value: f32) -> Result<(), Error> {
    session.latch(|driver, game| driver.set_action(game, game.find("player")?, action, value))
}

fn lift(session: &Session) {
    session.change(|game| game.set(game.find("player")?, POSITION, [0.0, 9.0, 0.0])).unwrap();
}

fn position(session: &Session) -> Result<[f64; 3], Error> {
    session.world(|world| world.get(world.find("player")?, POSITION))
}

fn run(session: &Session, ticks: u32) -> Vec<QueuedEvent> {
    let heard = RefCell::new(Vec::new());
    (0..ticks).for_each(|_| session.step(&|event| heard.borrow_mut().push(event)).unwrap());
    heard.into_inner()
}

#[test]
fn the_story_ends_on_its_hash() -> Result<(), Error> {
    let session = loaded();
    session.change(|game| game.register("movementModes", &include_str!("../../../story/jetpack.json").parse()?))?;
    session.watch("character.mode")?;
    session.tap("character.mode", "no_fly", 0.0, |question| match question.payload().at("to").as_str() {
        Some("fly") => Verdict::from_json(&r#"{"cancel": true, "reason": "indoors"}"#.parse().unwrap()),
        _ => Verdict::Pass,
    })?;
    run(&session, 10);

    assert!(set_mode(&session, &["fly"])?.is_null());
    assert_eq!(set_mode(&session, &["jetpack", "pickup"])?, "jetpack".into());
    press(&session, "jump", 1.0)?;
    press(&session, "move_x", 1.0)?;
    let [change] = &run(&session, 1)[..] else { panic!("there should be one event") };
    assert_eq!((change.topic, change.payload.at("to").as_str(), change.tick), ("character.mode", Some("jetpack"), 11));

    run(&session, 59);
    let [x, y, _] = position(&session)?;
    assert!(x > 3.0 && y > 3.0);
    let hash = session.game(|game| Ok(format!("{:016x}", game.hash())))?;
    assert_eq!(hash, include_str!("../../../story/hash.txt").trim());
    Ok(())
}

#[test]
fn a_tap_can_read_its_game_and_is_refused_all_else() {
    let session = loaded();
    let asked = Rc::new(Cell::new(0));
    let inner = Rc::clone(&session);
    let count = Rc::clone(&asked);
    let tap = move |_: &Question| {
        assert!(position(&inner).unwrap()[1] > 8.0);
        let attempts = [
            inner.step(&drop),
            inner.pass(1.0).map(drop),
            inner.load(story_game()),
            inner.watch("*"),
            inner.search().map(drop),
            inner.fresh_copy().map(drop),
            inner.tap("character.mode", "other", 0.0, |_| Verdict::Pass),
            inner.untap("curious").map(drop),
            inner.game(|_| Ok(())),
            set_mode(&inner, &["walk"]).map(drop),
            press(&inner, "jump", 0.0),
        ];
        attempts.into_iter().for_each(|attempt| assert_eq!(attempt, Err(in_tap())));
        count.set(count.get() + 1);
        Verdict::cancel("no")
    };
    session.tap("character.mode", "curious", 0.0, tap).unwrap();
    lift(&session);
    assert!(set_mode(&session, &["fly"]).unwrap().is_null());
    run(&session, 10);
    // A jump in the air asks from within a step.
    press(&session, "jump", 1.0).unwrap();
    run(&session, 2);
    assert_eq!(asked.get(), 2);

    assert_eq!([session.untap("curious"), session.untap("curious")], [Ok(true), Ok(false)]);
    assert_eq!(set_mode(&session, &["fly"]), Ok("fly".into()));
}

#[test]
fn taps_of_two_games_never_read_each_other_by_mistake() {
    let high = loaded();
    let low = loaded();
    lift(&high);
    let outer = Rc::clone(&high);
    let inner = Rc::clone(&low);
    let inner_tap = move |_: &Question| {
        assert_eq!([position(&inner), position(&outer)], [Ok([0.0; 3]), Ok([0.0, 9.0, 0.0])]);
        Verdict::cancel("no")
    };
    low.tap("character.mode", "tap", 0.0, inner_tap).unwrap();
    let outer = Rc::clone(&high);
    let outer_tap = move |_: &Question| {
        assert!(set_mode(&low, &["fly"]).unwrap().is_null());
        assert_eq!([position(&low), position(&outer)], [Ok([0.0; 3]), Ok([0.0, 9.0, 0.0])]);
        Verdict::cancel("no")
    };
    high.tap("character.mode", "tap", 0.0, outer_tap).unwrap();
    assert!(set_mode(&high, &["fly"]).unwrap().is_null());
}

#[test]
fn a_handler_can_call_and_step_and_events_stay_in_order() {
    fn handle(session: &Session, heard: &RefCell<Vec<(u64, u64)>>, event: &QueuedEvent) {
        heard.borrow_mut().push((event.seq, event.tick));
        if event.seq == 0 {
            set_mode(session, &["fly"]).unwrap();
            session.step(&|event| handle(session, heard, &event)).unwrap();
        }
    }
    let session = loaded();
    let heard = RefCell::default();
    lift(&session);
    session.watch("character.*").unwrap();
    ["fly", "walk"].into_iter().for_each(|mode| _ = set_mode(&session, &[mode]).unwrap());
    session.step(&|event| handle(&session, &heard, &event)).unwrap();
    assert_eq!(heard.into_inner(), [(0, 1), (1, 1), (2, 2)]);
}

#[test]
fn a_handler_can_load_another_game_and_nothing_of_the_old_one_is_left() {
    let session = loaded();
    let heard = Cell::new(0);
    lift(&session);
    session.watch("*").unwrap();
    ["fly", "walk"].into_iter().for_each(|mode| _ = set_mode(&session, &[mode]).unwrap());
    session.tap("character.mode", "no", 0.0, |_| Verdict::cancel("no")).unwrap();
    let reload = |_| {
        heard.set(heard.get() + 1);
        session.load(story_game()).unwrap();
    };
    session.step(&reload).unwrap();
    assert_eq!((heard.get(), set_mode(&session, &["fly"])), (1, Ok("fly".into())));
    assert!(run(&session, 1).is_empty());
    assert_eq!(session.tap("character.mode", "no", 0.0, |_| Verdict::Pass), Ok(()));
}

#[test]
fn a_press_between_two_steps_is_seen_by_one() {
    let session = loaded();
    [1.0, 0.0].into_iter().for_each(|value| press(&session, "jump", value).unwrap());
    let seen = [(); 2].map(|()| {
        run(&session, 1);
        session.world(|world| world.get(world.find("player")?, BUTTONS))
    });
    assert_eq!(seen, [Ok(JUMP), Ok(0)]);
}

#[test]
fn steps_fall_due_at_the_rate_of_the_game() {
    let session = loaded();
    assert!((0..10_000).all(|_| session.pass(1.0 / 60.0) == Ok(1)));
    assert_eq!((0..144).map(|_| session.pass(1.0 / 144.0).unwrap()).sum::<u32>(), 60);
    assert_eq!([9.0, -1.0, f64::NAN].map(|seconds| session.pass(seconds).unwrap()), [8, 0, 0]);
}

#[test]
fn mistakes_are_errors() {
    let empty = Session::default();
    assert_eq!([empty.step(&drop), empty.watch("*"), position(&empty).map(drop)], [(); 3].map(|()| Err(no_game())));

    let session = loaded();
    assert!(session.watch("character.mdoe").unwrap_err().to_string().contains("did you mean `character.mode`"));
    let tap = |hook| session.tap(hook, "id", 0.0, |_| Verdict::Pass);
    let outcomes = [tap("character.mdoe"), tap("character.mode"), tap("character.mode")];
    assert!(matches!(outcomes, [Err(Error::Unknown(_)), Ok(()), Err(Error::Invalid(_))]));
    // An id is taken only within its hook, so it is the hook that is at fault here.
    assert!(matches!(tap("character.mdoe"), Err(Error::Unknown(_))));
}

#[test]
fn a_node_steps_outside_the_tree_unless_it_was_taken_out_after_its_start() {
    let frames = |mut autoplay: Autoplay| [false, true, false, true].map(|is_in_tree| autoplay.steps(is_in_tree));
    assert_eq!(frames(Autoplay::start(false)), [true, true, false, true]);
    assert_eq!(frames(Autoplay::start(true)), [false, true, false, true]);
    assert_eq!(frames(Autoplay::Stopped), [false; 4]);
}

#[test]
fn a_tap_whose_script_fails_refuses_and_sends_a_fault() {
    let outcome = |answer: Option<&'static str>, has_failed: bool| {
        let session = loaded();
        lift(&session);
        session.watch("hook.fault").unwrap();
        let tap = move |_: &Question| verdict(answer.map(|json| json.parse().unwrap()), has_failed);
        session.tap("character.mode", "tap", 0.0, tap).unwrap();
        (!set_mode(&session, &["fly"]).unwrap().is_null(), run(&session, 1).len())
    };
    assert_eq!(outcome(Some("null"), false), (true, 0));
    assert_eq!(outcome(Some(r#"{"cancel": true}"#), true), (false, 0));
    // GDScript returns the default of the function's type.
    assert_eq!(outcome(Some("null"), true), (false, 1));
    assert_eq!(outcome(Some("{}"), true), (false, 1));
    assert_eq!(outcome(None, false), (false, 1));
}

#[test]
fn a_service_takes_an_entity_in_every_form_in_which_one_comes_back() {
    let (game, _) = story_game();
    let player = game.find("player").unwrap();
    let read = |entity: Value| subject(&game, &entity);
    let float = player.to_bits() as f64;
    for entity in [float.into(), player.to_bits().into(), "player".into()] {
        assert_eq!(read(entity), Ok(Some(player)));
    }
    assert_eq!([Value::default(), 0.0.into()].map(read), [Ok(None), Ok(None)]);
    assert!(read((float + 0.5).into()).is_err());
}

#[test]
fn the_warnings_of_a_load_are_kept() {
    let session = loaded();
    assert_eq!(session.warnings(), Ok(Vec::new()));
    let game = r#"{"kits": [{"id": "physics.platformer"}], "level": {"file": "hills.tmx"}}"#;
    let loader = lockstride::loader().files(|_| Ok(include_bytes!("../../../../examples/hills.tmx").to_vec()));
    session.load(Sources::load(loader, Source::new("game", game).unwrap(), Vec::new()).unwrap()).unwrap();
    assert!(session.warnings().unwrap().iter().any(|warning| warning.contains("nothing in it collides")));
}

#[test]
fn a_replay_is_checked_in_a_fresh_copy_and_a_search_refuses_taps() -> Result<(), Error> {
    let session = loaded();
    session.tap("character.mode", "no", 0.0, |_| Verdict::cancel("no"))?;
    session.change(|game| game.start_recording(Recording::default()))?;
    lift(&session);
    set_mode(&session, &["fly"])?;
    run(&session, 5);
    let (replay, hash) = session.change(|game| Ok((game.stop_recording(), hex(game.hash()))))?;
    assert_eq!(check_replay(session.fresh_copy()?, &replay, false)?.at("hash"), &Value::from(hash));
    assert!(session.search().is_err_and(|error| error.to_string().contains("the tap `no`")));
    Ok(())
}

use std::sync::atomic::{AtomicU32, Ordering};

use lockstride::modes::character::{ModeChange, POSITION};
use lockstride::{Command, Faults, Game, Input, Kit, Phase, Playback, Recording, Replay, Setup, Value, Verdict};

use crate::support::*;

#[test]
fn every_change_that_a_host_can_make_is_replayed() {
    let mut game = recording(&yard());
    let it = player(&game);
    let changes: [&dyn Fn(&mut Game); 11] = [
        &|game| game.set_action(it, "move_x", 1.0).unwrap(),
        &|game| game.set_inputs("character", &[Input { buttons: 1, axes: [0.5; 8] }]).unwrap(),
        &|game| game.set(it, POSITION, [3.0, 2.0, -0.0]).unwrap(),
        &|game| game.set_numbers(it, "character.yaw@1", &[0.1]).unwrap(),
        &|game| game.write("character", POSITION, 0, &[[1.0, 9.0, 1.0]]).unwrap(),
        &|game| game.reserve("piece", 2000).unwrap(),
        &|game| _ = spawn(game, json!({ "kind": "piece", "count": 1500, "size": [1, 1e-3, 1], "position": [9, 9, 9] })),
        &|game| game.despawn(game["piece"].entities()[7]).unwrap(),
        &|game| register(game, "movementModes", json!({ "id": "hover", "gravity": 0 })),
        &|game| _ = game.call("no.such", None, &[]).unwrap_err(),
        &|game| _ = call(game, "character.control.setMode", json!(["hover"])),
    ];
    for change in changes {
        run(&mut game, 7);
        change(&mut game);
    }
    assert_verifies(&mut game, load(&yard()));
}

#[test]
fn taps_that_read_what_only_their_host_knew_are_answered_from_the_replay() {
    let mut scene = with(
        yard(),
        "data",
        json!({ "movementModes": [{ "id": "a", "enter": ["air"] }, { "id": "b" }, { "id": "c" }] }),
    );
    scene["hooks"] = json!([{ "id": "on", "hook": "character.mode", "match": { "to": "b" }, "set": { "to": "c" } }]);
    let mut game = recording(&scene);
    let asked = AtomicU32::new(0);
    let mut lent = 0;
    let moody = move |_: &_, _, change: &mut ModeChange| {
        match asked.fetch_add(1, Ordering::Relaxed) % 5 {
            0 => return Verdict::cancel("not today"),
            1 => change.to = lockstride::Name::new("b"),
            2 => change.from = change.to,
            _ => {}
        }
        Verdict::Pass
    };
    game.tap("moody", 1.0, moody).unwrap();
    game.tap_lent("character.mode", "lent", -1.0).unwrap();
    let mut events = Vec::new();
    for tick in 0..240u64 {
        let mut taps = |_: &lockstride::Question| {
            lent += 1;
            if lent % 3 == 0 { Verdict::Set(Value::of(&json!({ "to": "b" }))) } else { Verdict::Pass }
        };
        game.set_action(player(&game), "jump", (tick / 4 % 2) as f32).unwrap();
        if tick % 9 == 0 {
            let service = "character.control.setMode".into();
            let args = Value::of(&json!(["walk"]));
            game.apply_with(&Command::Call { service, entity: None, args }, &mut taps).unwrap();
        }
        game.step_with(&mut taps);
        events.extend(game.events().map(|event| format!("{} {}", event.topic(), event.payload())));
    }
    for words in ["hook.fault", r#""to":"a""#, r#""to":"b""#, r#""to":"c""#] {
        assert!(events.iter().any(|event| event.contains(words)), "{words}");
    }
    let mut viewer = load(&scene);
    viewer.tap_json("character.mode", "the viewer's own", 9.0, |_| Verdict::cancel("no")).unwrap();
    assert_eq!(assert_verifies(&mut game, viewer), events);
}

#[test]
fn a_rollback_costs_no_keyframe_and_leaves_only_what_stood() {
    let mut game = recording(&room());
    run(&mut game, 5);
    let fork = game.snapshot();
    let mut bytes = game.take_recording();
    let [left, _] = [-1.0, 1.0].map(|way| {
        game.restore(&fork).unwrap();
        game.set_action(player(&game), "move_x", way).unwrap();
        game.reserve("mover", 3000).unwrap();
        (run(&mut game, 20), game.snapshot()).1
    });
    game.restore(&left).unwrap();
    game.restore(&fork).unwrap();
    spawn(&mut game, json!({ "kind": "mover", "count": 2000, "position": [9, -9] }));
    game.restore(&left).unwrap();
    run(&mut game, 10);
    let rest = game.stop_recording();
    assert!(rest.len() < bytes.len() / 2);
    bytes.extend(rest);

    let mut twin = load(&room());
    let mut playback = Playback::new(&Replay::read("it", &bytes).unwrap(), &mut twin).unwrap();
    let mut steps = 0;
    while playback.step(&mut twin).unwrap() {
        steps += 1;
    }
    assert_eq!((steps, playback.divergence(), twin.hash()), (35, None, game.hash()));
}

#[test]
fn a_load_and_a_restore_from_before_the_recording_are_replayed() {
    let mut game = recording(&room());
    let mut other = load(&room());
    run(&mut other, 33);
    run(&mut game, 70);
    game.load_save(&other.save()).unwrap();
    run(&mut game, 70);
    game.restore(&other.snapshot()).unwrap();
    run(&mut game, 7);
    let before = game.snapshot();
    other.reserve("mover", 2000).unwrap();
    game.load_save(&other.save()).unwrap();
    game.restore(&before).unwrap();
    spawn(&mut game, json!({ "kind": "mover", "count": 2000, "position": [9, -9] }));
    assert_verifies(&mut game, load(&room()));
}

#[test]
fn a_seek_in_any_order_comes_to_the_state_after_that_step() {
    let mut game = recording(&room());
    let mut twin = load(&room());
    let mut hashes = vec![game.hash()];
    for tick in 0..170 {
        game.set_action(player(&game), "move_x", (tick % 7 - 3) as f32).unwrap();
        hashes.push((game.step(), game.hash()).1);
    }
    let mut playback = Playback::new(&finish(&mut game), &mut twin).unwrap();
    for tick in [0, 3, 3, 170, 100, 99, 50, 51, 49, 0, 150, 150, 169] {
        playback.seek(&mut twin, tick).unwrap();
        assert_eq!(twin.hash(), hashes[tick as usize], "{tick}");
    }
    assert!(playback.seek(&mut twin, 171).unwrap_err().to_string().contains("0 to 170"));
    assert_eq!(playback.divergence(), None);
}

/// A kit of which two releases differ: the second has more state, and a gust at tick 73.
struct Wind(bool);

impl Kit for Wind {
    fn id(&self) -> &str {
        "wind"
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        if self.0 {
            setup.state("wind.gusts", 0u8);
            setup.system("wind", Phase::React, |cx| cx["character"][POSITION][0][0] += f64::from(cx.tick() == 73));
        }
        Ok(())
    }
}

#[test]
fn one_of_other_behaviour_opens_says_so_and_is_put_right_at_each_keyframe() {
    let scene = with(yard(), "kits", json!([{ "id": "character.third_person" }, { "id": "wind" }]));
    let [mut old, mut new] =
        [false, true].map(|it| lockstride::loader().kit(Wind(it)).load_str(&scene.to_string()).unwrap());
    old.start_recording(Recording::default()).unwrap();
    run(&mut old, 1810);
    let replay = finish(&mut old);
    assert_ne!(replay.fingerprint(), new.fingerprint());
    let mut playback = Playback::new(&replay, &mut new).unwrap();
    let mut places = Vec::new();
    while playback.step(&mut new).unwrap() {
        places.push(new["character"][POSITION][0][0]);
    }
    assert_eq!((places[1799], places[1800], places.len()), (1.0, 0.0, 1810));
    assert_eq!(playback.divergence().map(|it| (it.after, it.tick)), Some((60, 120)));
}

#[test]
fn a_diff_names_the_entity_its_columns_and_what_else_differs() {
    let mut game = load(&room());
    let start = game.snapshot();
    assert_eq!(game.diff(&start, &start), Ok(None));
    game.set_numbers(player(&game), "platformer.velocity@1", &[-0.0, 0.0]).unwrap();
    call(&mut game, "physics.tiles.set", json!([[2, 5], "empty"]));
    game.despawn(game["platformer"].entities()[9]).unwrap();
    assert_eq!(
        game.diff(&start, &game.snapshot()).unwrap().unwrap().to_string(),
        "tick 0, entity `player`\n  platformer.velocity@1: [0,0] against [-0.0,0]\n  rows that differ in all: 2\n  \
         outside the columns: handles, tiles.edits"
    );
    assert_eq!(game.diff(&start, &load(&yard()).snapshot()), Err(lockstride::Error::ForeignSnapshot));
}

use std::collections::BTreeSet;

use lockstride_engine::{Error, Game, Name, Snapshot};

use crate::toy::{BALL, Landings, RISE, play};
use crate::{balls, json, load, load_with, refused};

fn with_counter() -> Game {
    load_with(&balls(2), |setup| {
        setup.service("count", |cx, ()| {
            cx.state_mut::<Landings>().0 += 1;
            Ok(())
        });
    })
}

#[test]
fn every_kind_of_state_is_hashed_and_restored() {
    let changes: [fn(&mut Game); 11] = [
        Game::step,
        |game| game.write(BALL, RISE, 2, &[-0.0]).unwrap(),
        |game| game.set_action(game[BALL].entities()[1], "duck", 1.0).unwrap(),
        |game| game.set_action(game[BALL].entities()[1], "look", 1.0).unwrap(),
        |game| _ = game.spawn(&json(r#"{"kind": "ball"}"#)).unwrap(),
        |game| _ = game.spawn(&json(r#"{"kind": "ball", "name": "a"}"#)).unwrap(),
        |game| game.despawn(game.find("player").unwrap()).unwrap(),
        // Only the next handle tells that this happened.
        |game| game.spawn(&json(r#"{"kind": "ball"}"#)).and_then(|new| game.despawn(new[0])).unwrap(),
        // Only an undelivered event tells of this.
        |game| _ = game.call("toy.kick", None, &[0.0.into()]).unwrap(),
        |game| _ = game.call("count", None, &[]).unwrap(),
        |game| game.register("winds", &json(r#"{"id": "w", "force": 0}"#)).unwrap(),
    ];
    let mut game = with_counter();
    let start = game.snapshot();
    let start_hash = game.hash();
    let mut hashes = BTreeSet::from([start_hash]);
    for (n, change) in changes.into_iter().enumerate() {
        change(&mut game);
        assert!(hashes.insert(game.hash()), "change {n} is not hashed");
        let mut fresh = with_counter();
        fresh.restore(&game.snapshot()).unwrap();
        assert_eq!(fresh.hash(), game.hash(), "change {n} is not copied");
        game.restore(&start).unwrap();
        assert_eq!(game.hash(), start_hash, "change {n} is not undone");
    }
}

#[test]
fn what_is_not_state_leaves_the_hash_alone() {
    let mut game = load(&balls(2));
    let hash = game.hash();
    game.intern("new");
    game.set_threads(2).unwrap();
    game.set_simd(lockstride_engine::Simd::Off);
    game.reserve(BALL, 9999).unwrap();
    assert_eq!(game.hash(), hash);
}

#[test]
fn a_reused_snapshot_keeps_nothing_of_its_past() {
    let mut large = load(&balls(500));
    let mut small = load(&balls(1));
    large.call("toy.kick", None, &[1.0.into()]).unwrap();
    let mut snapshot = large.snapshot();
    let hash = small.hash();
    small.snapshot_into(&mut snapshot);
    assert_eq!(snapshot.copied_bytes(), small.snapshot().copied_bytes());
    small.step();
    small.restore(&snapshot).unwrap();
    assert_eq!(small.hash(), hash);
}

#[test]
fn a_snapshot_that_does_not_fit_is_refused() {
    let mut game = load(&balls(1));
    for foreign in [Snapshot::default(), load(&balls(2)).snapshot()] {
        assert_eq!(refused(&mut game, |game| game.restore(&foreign)), Error::ForeignSnapshot.to_string());
    }
    let mut grown = load(&balls(1));
    grown.reserve(BALL, 2000).unwrap();
    grown.spawn(&json(r#"{"kind": "ball", "count": 1500}"#)).unwrap();
    assert!(refused(&mut game, |game| game.restore(&grown.snapshot())).contains("needs room for 1502"));
    game.reserve(BALL, 1502).unwrap();
    game.restore(&grown.snapshot()).unwrap();
    assert_eq!(game.hash(), grown.hash());
}

#[test]
fn a_restore_rebuilds_caches_brings_texts_and_clears_delivered_events() {
    let make = || {
        load_with(&balls(0), |setup| {
            setup.resource(0_u64);
            setup.on_restore(|world| *world.resource_mut::<u64>() = world.tick());
        })
    };
    let mut source = make();
    let mut game = make();
    source.intern("ice");
    (0..3).for_each(|_| source.step());
    game.call("toy.kick", None, &[1.0.into()]).unwrap();
    game.step();
    game.restore(&source.snapshot()).unwrap();
    assert_eq!((*game.resource::<u64>(), game.text(Name::new("ice")), game.events().count()), (3, Some("ice"), 0));
}

/// If these change on purpose, raise `SIMULATION_VERSION` with them.
#[test]
fn hashes_are_the_same_in_every_process_and_on_every_platform() {
    let mut game = load(&format!(r#"{}, "seed": 7"#, balls(63)));
    let mut events = 0;
    for _ in 0..360 {
        play(&mut game, 1);
        game.step();
        events = game.hash_events(events);
    }
    assert_eq!(
        format!("{:016x} {:016x} {events:016x}", game.fingerprint(), game.hash()),
        "1e57346ca9d8adaa 316543b5a2e99ac5 f008a875d293c2bc"
    );
}

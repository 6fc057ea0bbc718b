//! The ways in which rollback has gone wrong in other engines.

use lockstride_engine::{Game, Snapshot};

use crate::toy::{BALL, play};
use crate::{balls, json, load, step};

/// One tick of a busy game, in which entities, registry entries and undelivered events come and go.
fn busy_tick(game: &mut Game, seed: u64) -> (u64, u64) {
    play(game, seed);
    let turn = game.tick() + seed;
    let ball = game[BALL].entities()[turn as usize % game[BALL].len()];
    match turn % 7 {
        0 => _ = game.spawn(&json(&format!(r#"{{"kind": "ball", "name": "b{seed}.{turn}"}}"#))).unwrap(),
        2 => game.despawn(ball).unwrap(),
        4 => game.register("winds", &json(&format!(r#"{{"id": "w{}", "force": {}}}"#, turn % 3, turn % 5))).unwrap(),
        _ => {}
    }
    let hashes = step(game);
    game.call("toy.kick", Some(game[BALL].entities()[0]), &[2.0.into()]).unwrap();
    hashes
}

#[test]
fn a_game_restored_at_any_tick_has_the_same_future() {
    let mut original = load(&balls(63));
    let mut used = load(&balls(63));
    let (snapshots, future): (Vec<Snapshot>, Vec<_>) =
        (0..360).map(|_| (original.snapshot(), busy_tick(&mut original, 1))).unzip();
    for (tick, snapshot) in snapshots.iter().enumerate() {
        (0..9).for_each(|_| _ = busy_tick(&mut used, 1000 + tick as u64));
        for game in [&mut load(&balls(63)), &mut used] {
            game.restore(snapshot).unwrap();
            for expected in &future[tick..] {
                assert_eq!(busy_tick(game, 1), *expected, "restored at {tick}");
            }
        }
    }
}

#[test]
fn a_mispredicted_spawn_and_despawn_leave_no_trace_in_handles_or_row_order() {
    let mut sure = load(&balls(20));
    let mut misled = load(&balls(20));
    let ball = json(r#"{"kind": "ball"}"#);
    let advance = |game: &mut Game| {
        if game.tick() == 12 {
            game.spawn(&ball).unwrap();
        }
        play(game, 1);
        step(game)
    };
    (0..9).for_each(|_| assert_eq!(advance(&mut sure), advance(&mut misled)));
    let confirmed = misled.snapshot();
    let victim = misled[BALL].entities()[3];
    advance(&mut misled);
    let phantom = misled.spawn(&ball).unwrap()[0];
    advance(&mut misled);
    misled.despawn(victim).unwrap();
    advance(&mut misled);

    let epoch = misled.epoch();
    misled.restore(&confirmed).unwrap();
    assert!(misled.epoch() != epoch && misled.locate(phantom).is_err() && misled.locate(victim).is_ok());
    for _ in 9..600 {
        assert_eq!(advance(&mut sure), advance(&mut misled));
        assert_eq!(sure[BALL].entities(), misled[BALL].entities());
    }
}

#[test]
fn a_peer_that_mispredicts_all_the_time_raises_no_false_alarm() {
    const LATENCY: usize = 9;
    let mut server = load(&balls(3));
    let mut peer = load(&balls(3));
    let mut confirmed = Snapshot::default();
    for tick in 0..10_000 {
        if tick % 7 == 0 {
            peer.snapshot_into(&mut confirmed);
            (0..LATENCY).for_each(|_| _ = busy_tick(&mut peer, 2));
            peer.restore(&confirmed).unwrap();
        }
        assert_eq!(busy_tick(&mut peer, 1), busy_tick(&mut server, 1), "tick {tick}");
    }
}

#[test]
fn one_changed_bit_in_any_column_shows_in_the_hash() {
    let mut game = load(&balls(20));
    (0..500).for_each(|_| _ = busy_tick(&mut game, 1));
    let snapshot = game.snapshot();
    let hash = game.hash();
    for column in game[BALL].layout().columns.clone().iter().filter(|column| !column.read_only) {
        let mut row = game[BALL].bytes(&column.name).unwrap().1[11 * column.stride()..][..column.stride()].to_vec();
        row[0] ^= 4;
        game.write_bytes(BALL, &column.name, 11, &row).unwrap();
        assert_ne!(game.hash(), hash, "{}", column.name);
        game.restore(&snapshot).unwrap();
        assert_eq!(game.hash(), hash);
    }
}

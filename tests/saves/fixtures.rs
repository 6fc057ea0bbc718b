//! Files of released formats, which every later release must open. They are never made again.

use std::path::PathBuf;

use lockstride::{Game, Playback};

use crate::support::{call, json, player, run};

/// Each game's name and mods, and a check of its state at the end.
type Fixture = (&'static str, &'static [&'static str], fn(&mut Game));

const FIXTURES: [Fixture; 2] = [("world", &["jetpack.mod.json"], check_world), ("flat", &[], check_flat)];

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures/format1", name].iter().collect()
}

fn open(name: &str, mods: &[&str]) -> Game {
    let mods: Vec<_> = mods.iter().map(|name| path(name)).collect();
    lockstride::loader().load_with_mods(path(&format!("{name}.game.json")), &mods).unwrap()
}

fn check_world(game: &mut Game) {
    assert_eq!(call(game, "character.control.mode", json!([])), "hover");
    assert_eq!(json!(game.value(player(game), "game.health@1").unwrap()), json!([40]));
    game.step();
    assert!(game.events().any(|event| event.topic() == "character.mode"));
}

fn check_flat(game: &mut Game) {
    assert_eq!(call(game, "arena.open", json!(["shield", 0])), true);
    assert_eq!(call(game, "arena.route", json!(["house", "hall", "vault"])), json!(["hall", "vault"]));
    assert_eq!(call(game, "physics.tiles.get", json!([[0, 0]])), "hazard");
    let place = |game: &Game| game.value(game.find("ghost").unwrap(), "mover.position@1").unwrap();
    assert_ne!(place(game), (run(game, 5), place(game)).1);
    call(game, "platformer.takes.bank", json!([]));
}

#[test]
fn the_saves_of_format_1_open_whole() {
    for (name, mods, check) in FIXTURES {
        let mut game = open(name, mods);
        game.load_save(&lockstride::read_save(path(&format!("{name}.save"))).unwrap()).unwrap();
        assert_eq!(game.tick(), 150);
        check(&mut game);
    }
}

/// They were recorded with simulation version 1, so the hashes that they end on now are kept here.
#[test]
fn the_replays_of_format_1_play_to_their_end() {
    let mut hashes = Vec::new();
    for (name, mods, check) in FIXTURES {
        let (mut game, replay) = (open(name, mods), lockstride::read_replay(path(&format!("{name}.replay"))).unwrap());
        let mut playback = Playback::new(&replay, &mut game).unwrap();
        while playback.step(&mut game).unwrap() {}
        hashes.push(format!("{:016x}", game.hash()));
        assert_eq!(game.tick(), 150);
        check(&mut game);
    }
    assert_eq!(hashes, ["369f157234575426", "6e2301f79996177c"]);
}

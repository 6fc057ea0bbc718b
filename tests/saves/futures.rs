//! A restored or loaded state has the future of the original.

use lockstride::Game;
use lockstride_scenes::examples::{self, Example};

use crate::support::{call, json, load, room, run, spawn, stored};

/// The hash at a tick, and that of each tick's events on the way.
fn future(example: &Example, game: &mut Game, end: u64) -> (u64, Vec<u64>) {
    let events = (game.tick()..end).map(|_| (example.step(game), game.hash_events(0)).1).collect();
    (game.hash(), events)
}

fn check_every_tick(example: &Example, end: u64) {
    let mut original = example.game();
    let mut other = example.game();
    let (hash, events) = future(example, &mut example.game(), end);
    for tick in 0..end {
        let snapshot = original.snapshot();
        let save = stored(&original);
        let mut fresh = example.game();
        let expected = (hash, events[tick as usize..].to_vec());
        // The other game comes from beyond the end, where it has lost whoever came last.
        run(&mut other, 3);
        let lost: Vec<_> = other.tables().iter().filter_map(|table| table.entities().last().copied()).collect();
        lost.into_iter().for_each(|entity| other.despawn(entity).unwrap());
        other.step();
        for game in [&mut fresh, &mut other] {
            game.restore(&snapshot).unwrap();
            assert!(future(example, game, end) == expected, "{}, restored at {tick}", example.name);
        }
        let game = if tick % 2 == 0 { &mut example.game() } else { &mut other };
        game.load_save(&save).unwrap();
        assert!(future(example, game, end) == expected, "{}, loaded at {tick}", example.name);
        example.step(&mut original);
    }
}

#[test]
fn every_example_has_the_same_future_from_each_of_its_first_ticks() {
    examples::all().for_each(|example| check_every_tick(&example, 90));
}

#[test]
#[ignore = "takes minutes in a debug build; .ci/release runs it"]
fn every_example_has_the_same_future_from_every_tick_of_its_script() {
    examples::all().for_each(|example| check_every_tick(&example, example.script_end().max(540) + 60));
}

#[test]
fn no_example_is_left_out() {
    let files = std::fs::read_dir(lockstride_scenes::example("")).unwrap().map(|it| it.unwrap().file_name());
    let mut names: Vec<_> = files.filter_map(|it| Some(it.to_str()?.strip_suffix(".game.json")?.to_owned())).collect();
    names.sort();
    assert_eq!(names, examples::all().map(|example| example.name).collect::<Vec<_>>());
}

#[test]
fn a_save_keeps_reserved_room_the_order_of_free_handles_and_tile_edits() {
    let mut game = load(&room());
    let mut fresh = load(&room());
    game.reserve("platformer", 5000).unwrap();
    spawn(&mut game, json!({ "kind": "platformer", "count": 3000, "position": [9, 1] }));
    [700, 20, 1500].into_iter().for_each(|row| game.despawn(game["platformer"].entities()[row]).unwrap());
    call(&mut game, "physics.tiles.set", json!([[2, 5], "empty"]));
    fresh.load_save(&stored(&game)).unwrap();
    let [original, loaded] = [game, fresh].map(|mut game| {
        let first = spawn(&mut game, json!({ "kind": "platformer", "count": 1900, "position": [4, 1] }));
        (first, run(&mut game, 20), game.save().to_bytes())
    });
    assert!(original == loaded);
}

//! Files of released formats, which every later release must open. They are never made again.

use std::path::PathBuf;

use lockstride::modes::character::{KIND, POSITION};
use lockstride::traversal::STAMINA;
use lockstride::{Game, Playback, Replay, SIMULATION_VERSION};

use crate::support::*;

/// Each game's name and mods, and a check of its state at the end.
type Fixture = (&'static str, &'static [&'static str], fn(&mut Game));

const FIXTURES: [Fixture; 4] = [
    ("world", &["jetpack.mod.json"], check_world),
    ("flat", &[], check_flat),
    ("coins", &[], |game| assert_eq!(["gold", "silver"].map(|name| game.find(name).is_ok()), [true, false])),
    ("stroll", &[], |game| assert!(game.get(player(game), POSITION).unwrap()[0] > 5.0)),
];

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures/format1", name].iter().collect()
}

fn open(name: &str, mods: &[&str]) -> Game {
    let mods: Vec<_> = mods.iter().map(|name| path(name)).collect();
    lockstride::loader().load_with_mods(path(&format!("{name}.game.json")), &mods).unwrap()
}

fn scene(name: &str) -> Json {
    serde_json::from_slice(&std::fs::read(path(&format!("{name}.game.json"))).unwrap()).unwrap()
}

fn replay(name: &str) -> Replay {
    lockstride::read_replay(path(&format!("{name}.replay"))).unwrap()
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
        assert_eq!((game.tick(), game.save_warnings()), (150, &[][..]));
        check(&mut game);
    }
}

/// Each character is named after the move that it is in, and steers along +x.
#[test]
fn a_save_of_format_1_in_mid_move_goes_on_in_that_move() {
    let mut game = loaded(open("moves", &[]), &lockstride::read_save(path("moves.save")).unwrap());
    assert_eq!(game.save_warnings(), []);
    let before = game[KIND][POSITION].to_vec();
    let stamina = game[KIND][STAMINA].to_vec();
    run(&mut game, 60);
    for (row, (id, axis, speed, cost)) in
        [("swim", 0, 2.2, 3.0), ("glide", 0, 6.0, 3.0), ("fly", 0, 12.0, 0.0), ("climb", 1, 1.6, 8.0)]
            .into_iter()
            .enumerate()
    {
        assert_eq!(game.call("character.control.mode", game.find(id).ok(), &[]).unwrap(), id.into());
        assert!((game[KIND][POSITION][row][axis] - before[row][axis] - speed).abs() < 1e-3, "{id}");
        assert!((stamina[row] - game[KIND][STAMINA][row] - cost).abs() < 1e-6, "{id}");
    }
}

/// Raising the simulation version adds lines to the file, and changes none.
#[test]
fn the_replays_of_format_1_have_the_hashes_that_are_kept_for_this_simulation_version() {
    let mut lines = Vec::new();
    for (name, mods, check) in FIXTURES {
        let mut game = open(name, mods);
        let mut playback = Playback::new(&replay(name), &mut game).unwrap();
        let mut line = format!("{SIMULATION_VERSION} {name}");
        while playback.step(&mut game).unwrap() {
            // A keyframe puts it right again, so the last hash alone would hide how it went astray.
            if playback.divergence().is_some_and(|divergence| divergence.tick == game.tick()) {
                line += &format!(" {}:{:016x}", game.tick(), playback.hash(&game));
            }
        }
        lines.push(format!("{line} {}:{:016x}", game.tick(), playback.hash(&game)));
        check(&mut game);
    }
    let kept = std::fs::read_to_string(path("hashes.txt")).unwrap();
    let of_this_version = kept.lines().filter(|line| line.starts_with(&format!("{SIMULATION_VERSION} ")));
    assert_eq!(lines, Vec::from_iter(of_this_version));
}

#[test]
fn a_replay_of_format_1_verifies_with_more_columns_and_its_defaults_spelled_out() {
    for name in ["coins", "stroll"] {
        let mut scene = scene(name);
        scene["tickRate"] = json!(60);
        scene["id"] = json!("new");
        scene["entities"][0]["velocity"] = if name == "coins" { json!([0, 0]) } else { json!([0, 0, 0]) };
        let mut game = load(&scene);
        let mut playback = Playback::new(&replay(name), &mut game).unwrap();
        while playback.step(&mut game).unwrap() {}
        assert_eq!((playback.divergence(), game.tick()), (None, 150), "{name}");
    }
}

/// At each of its hashes, some of the bots are rising from a jump.
#[test]
fn a_replay_of_format_1_verifies_in_mid_jump() {
    let mut game = open("hops", &[]);
    let mut playback = Playback::new(&replay("hops"), &mut game).unwrap();
    while playback.step(&mut game).unwrap() {}
    assert_eq!((playback.divergence(), game.tick()), (None, 240));
}

#[test]
fn a_replay_of_format_1_tells_other_entities_from_what_its_host_did_before_it_began() {
    let mut moved = scene("stroll");
    moved["entities"][0]["position"] = json!([3, 0, 0]);
    for scene in [moved, with(scene("stroll"), "seed", json!(1))] {
        let message = Playback::new(&replay("stroll"), &mut load(&scene)).unwrap_err().to_string();
        assert!(message.contains("first state has changed"), "{message}");
    }

    let mut flat = scene("flat");
    flat["level"]["file"] = json!(path("flat.tmx"));
    flat["entities"][0]["count"] = json!(1);
    for start in [Playback::new, Playback::against_changes] {
        let mut game = load(&flat);
        let mut playback = start(&replay("flat"), &mut game).unwrap();
        while playback.step(&mut game).unwrap() {}
        assert_eq!(playback.divergence(), None);
    }
}

/// In the save, `silver` is despawned, and so is an entity that took the first handle after the listed ones.
#[test]
fn a_save_of_format_1_gets_the_entity_that_a_patch_adds_and_not_the_one_that_was_despawned() {
    let save = lockstride::read_save(path("coins.save")).unwrap();
    let patched = |place: usize, spells_out: bool| {
        let mut scene = scene("coins");
        if spells_out {
            scene["entities"][0]["velocity"] = json!([0, 0]);
        }
        scene["entities"].as_array_mut().unwrap().insert(place, json!({ "name": "ruby", "kind": "coin" }));
        loaded(load(&scene), &save)
    };
    for place in 0..=5 {
        let game = patched(place, false);
        assert_eq!(["ruby", "silver"].map(|name| game.find(name).is_ok()), [true, false], "{place}");
        assert_eq!(game.save_warnings(), []);
    }
    // With more changed than that, only the handles tell.
    for place in [0, 1, 2, 4] {
        let game = patched(place, true);
        assert_eq!(["ruby", "silver"].map(|name| game.find(name).is_ok()), [true, false], "{place}");
        assert_warned(&game, &["`silver`"]);
    }
}

#[test]
fn a_save_of_format_1_follows_a_patch_of_its_level_and_the_loss_of_its_mod() {
    let mut game = loaded(open("world", &[]), &lockstride::read_save(path("world.save")).unwrap());
    assert_warned(&game, &["mod `jetpack`", "entry `jetpack`"]);
    assert_eq!(mode(&mut game), "hover");

    let mut scene = scene("stroll");
    scene["level"]["boxes"][0]["max"][1] = json!(7);
    let game = loaded(load(&scene), &lockstride::read_save(path("stroll.save")).unwrap());
    assert!((game.get(player(&game), POSITION).unwrap()[1] - 7.0).abs() < 0.01);
}

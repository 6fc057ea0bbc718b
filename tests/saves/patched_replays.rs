//! A replay verifies after a change that leaves its game the same, and plays against any other when asked to.

use lockstride::modes::character::POSITION;
use lockstride::{Game, Playback, Replay};

use crate::support::*;

/// It has an entry of each sort that keeps state or is registered again in play.
fn park() -> Json {
    let mut scene = with(yard(), "kits", json!([{ "id": "character.third_person" }, { "id": "arena" }]));
    scene["data"] = json!({
        "movementModes": [{ "id": "skate", "speed": 9 }],
        "zones": [{ "id": "lawn", "shape": "sphere", "center": [5, 0, 0], "radius": 2 }],
        "playfields": [{ "id": "shield", "shape": "barriers", "center": [0, 0], "rings": [{ "sections": 2, "radius": 9 }] }],
    });
    scene
}

/// The player runs, skates from tick 70, and jumps at tick 120. Another character comes and goes.
fn played(scene: &Json) -> Game {
    let mut game = recording(scene);
    game.set_action(player(&game), "move_x", 1.0).unwrap();
    let passer = spawn(&mut game, json!({ "kind": "character", "position": [0, 0, 9] }));
    run(&mut game, 70);
    call(&mut game, "character.control.setMode", json!(["skate"]));
    call(&mut game, "arena.hitAt", json!(["shield", 0]));
    call(&mut game, "character.control.registerMode", json!([{ "id": "hover", "gravity": 0 }]));
    register(&mut game, "zones", json!({ "id": "lawn", "enabled": false }));
    game.despawn(passer).unwrap();
    run(&mut game, 50);
    register(&mut game, "zones", json!({ "id": "lawn", "enabled": true }));
    register(&mut game, "playfields", json!({ "id": "shield", "center": [1, 1] }));
    game.set_action(player(&game), "jump", 1.0).unwrap();
    run(&mut game, 45);
    game
}

fn patched(pointer: &str, key: &str, value: Json) -> Game {
    let mut scene = park();
    scene.pointer_mut(pointer).unwrap()[key] = value;
    load(&scene)
}

/// Between which ticks it departs.
fn departure(mut playback: Playback, game: &mut Game) -> Option<(u64, u64)> {
    while playback.step(game).unwrap() {}
    assert_eq!(game.tick(), 165);
    playback.divergence().map(|it| (it.after, it.tick))
}

fn against(replay: &Replay, game: &mut Game) -> Option<(u64, u64)> {
    departure(Playback::against_changes(replay, game).unwrap(), game)
}

#[test]
fn it_verifies_after_any_default_is_spelled_out_or_a_column_is_added() {
    let replay = finish(&mut played(&park()));
    for (pointer, key, value) in [
        ("", "tickRate", json!(60)),
        ("", "seed", json!(0)),
        ("", "id", json!("park")),
        ("", "schema", health("character", "f32")),
        ("", "kits", json!([{ "id": "arena" }, { "id": "character.third_person" }])),
        ("/kits/0", "config", json!({ "height": 1.8, "modes": { "walk": { "enabled": true } } })),
        ("/entities/0", "velocity", json!([0, 0, 0])),
        ("/level", "triangles", json!([])),
        ("/data/movementModes/0", "enabled", json!(true)),
        ("/data/zones/0", "enabled", json!(true)),
        ("/data/playfields/0/rings/0", "spin", json!(0)),
    ] {
        let mut game = patched(pointer, key, value);
        assert_ne!(game.fingerprint(), replay.fingerprint());
        assert_eq!(departure(Playback::new(&replay, &mut game).unwrap(), &mut game), None, "{pointer}/{key}");
    }
}

#[test]
fn a_change_that_tells_in_play_diverges_there() {
    let replay = finish(&mut played(&park()));
    let mut game = patched("/data/movementModes/0", "speed", json!(3));
    assert_eq!(departure(Playback::new(&replay, &mut game).unwrap(), &mut game), Some((70, 80)));
}

#[test]
fn a_game_that_is_plainly_not_the_recorded_one_is_refused_with_the_cause() {
    let replay = finish(&mut played(&park()));
    for (mut game, words) in [
        (patched("", "tickRate", json!(120)), "tickRate"),
        (patched("", "seed", json!(1)), "first state has changed"),
        (patched("/entities/0", "position", json!([1, 0, 0])), "first state has changed"),
        (patched("/level/boxes/0", "min", json!([-60, -1, -60])), "level has changed"),
        (modded(&park(), &[json!({ "id": "extra" })]), "without the mod `extra`"),
        (load(&room()), "another game"),
    ] {
        let before = game.hash();
        let message = Playback::new(&replay, &mut game).unwrap_err().to_string();
        assert!(message.contains("run.replay") && message.contains(words), "{message}");
        assert_eq!(game.hash(), before);
    }
}

#[test]
fn against_changes_it_ends_where_the_same_inputs_would_and_says_where_it_departed() {
    let replay = finish(&mut played(&park()));
    let mut scene = park();
    scene["data"]["movementModes"][0]["speed"] = json!(3);
    let mut game = load(&scene);
    assert_eq!(against(&replay, &mut game), Some((70, 80)));
    assert_eq!(game.hash(), played(&scene).hash());

    assert_eq!(against(&replay, &mut modded(&park(), &[modes("float", "wings")])), None);
}

#[test]
fn against_other_entities_each_input_still_goes_to_its_own() {
    let replay = finish(&mut played(&park()));
    let mut scene = park();
    scene["entities"] = json!([
        { "name": "guard", "kind": "character", "position": [-9, 0, 0] },
        { "name": "player", "kind": "character", "position": [0, 0, 3] },
    ]);
    let mut game = load(&scene);
    assert_eq!(against(&replay, &mut game), Some((0, 10)));
    assert_eq!(game.hash(), played(&scene).hash());
}

#[test]
fn a_seek_against_changes_never_takes_a_keyframe() {
    let replay = finish(&mut played(&park()));
    let mut game = patched("/entities/0", "position", json!([0, 0, 3]));
    let mut playback = Playback::against_changes(&replay, &mut game).unwrap();
    for tick in [160, 110, 0] {
        playback.seek(&mut game, tick).unwrap();
        assert_eq!((game.tick(), game.get(player(&game), POSITION).unwrap()[2]), (tick, 3.0));
    }
}

//! Snapshots of games whose modes, buttons and zones change.

use lockstride::Game;
use lockstride::modes::character::{KIND, MODE_SEQ};
use lockstride_scenes::character::bots;

use crate::play::*;

fn gadget(id: &str) -> Json {
    json!({ "id": id, "gravity": 0, "enter": [format!("action:{id}")] })
}

fn buttons(play: &Play) -> String {
    play.game[KIND].added_buttons().join(" ")
}

#[test]
fn a_restore_takes_back_a_mode_its_button_and_a_zone() {
    let mut play = scene(&["swim"], 0.0).play();
    let start = play.run(5).game.snapshot();
    let future = play.run(30).game.hash();
    play.register("movementModes", gadget("new")).press("new").register("zones", pool()).run(5);
    assert_eq!(play.changes(), ["new action:new", "swim volume:water"]);
    play.game.restore(&start).unwrap();
    assert_eq!((buttons(&play), play.set_mode("new")), ("move_down".to_owned(), Json::Null));
    assert_eq!(play.run(30).game.hash(), future);
}

#[test]
fn equal_modes_that_brought_their_buttons_in_another_order_restore_that_order() {
    let [mut first, mut second] = [["a", "b"], ["b", "a"]].map(|order| {
        let mut play = scene(&[], 0.0).mode(json!({ "id": "a" })).mode(json!({ "id": "b" })).play();
        order.iter().for_each(|id| _ = play.register("movementModes", gadget(id)));
        play
    });
    second.game.restore(&first.hold("a", 1.0).game.snapshot()).unwrap();
    assert_eq!((buttons(&second), second.run(1).mode()), ("a b".to_owned(), json!("a")));
}

#[test]
fn an_event_that_is_on_its_way_keeps_its_texts_in_another_game() {
    let [mut first, mut second] = [(); 2].map(|()| scene(&[], 0.0).play());
    first.register("movementModes", gadget("new")).call("setMode", json!(["new", "a reason"]));
    second.game.restore(&first.game.snapshot()).unwrap();
    assert_eq!(second.run(1).changes(), ["new a reason"]);
}

/// 64 bots in a pit with a lift and zones.
fn pit() -> Game {
    let lift =
        json!({ "kind": "platform", "size": [3, 0.4, 3], "position": [3, -1, 3], "velocity": [0, 0.5, 0], "spin": 1 });
    let mut scene = scene(&["swim", "glide", "space"], 0.0)
        .zone(cuboid("pond", [-4.0, 1.0, 0.0], [5.0, 2.0, 9.0], "water"))
        .zone(json!({ "id": "ball", "shape": "sphere", "center": [3, 1, -3], "radius": 2.5, "tags": ["space"] }))
        .rule("rule", json!({ "match": { "to": "glide" }, "if": { "inZone": "water" }, "cancel": true }));
    scene["level"]["boxes"] = json!([{ "min": [-8, -1, -8], "max": [8, 0, 8] }]);
    scene["entities"] = json!([lift, bots(64)]);
    lockstride_scenes::load(&scene)
}

/// Steps once, after whatever a host with this story does at this tick.
fn step(game: &mut Game, story: u64) -> (u64, u64) {
    let round = game.tick() / 40;
    let id = format!("{story}-{}", game.tick() / 40);
    let entry = match (game.tick() + 7 * story) % 40 {
        10 => Some(("zones", cuboid(&id, [round as f64 - 4.0, 0.0, story as f64], [3.0; 3], &id))),
        20 => Some(("movementModes", json!({ "id": id, "enter": [format!("volume:{id}"), format!("action:{id}")] }))),
        30 => Some(("movementModes", json!({ "id": "swim", "enabled": round % 2 == story % 2 }))),
        _ => None,
    };
    entry.into_iter().for_each(|(registry, entry)| game.register(registry, &value(&entry)).unwrap());
    game.step();
    (game.hash(), game.hash_events(0))
}

#[test]
fn every_tick_has_the_same_future_in_a_fresh_game_and_in_one_with_another_history() {
    let mut game = pit();
    let mut other = pit();
    let (snapshots, hashes): (Vec<_>, Vec<_>) = (0..370).map(|_| (game.snapshot(), step(&mut game, 0))).unzip();
    assert!(game[KIND][MODE_SEQ].iter().sum::<u32>() > 100, "too little happened");
    (0..300).for_each(|_| _ = step(&mut other, 1));
    let blank = pit().snapshot();
    let elsewhere = other.snapshot();
    for (tick, snapshot) in snapshots[..360].iter().enumerate() {
        for history in [&blank, &elsewhere] {
            other.restore(history).unwrap();
            other.restore(snapshot).unwrap();
            assert_eq!([(); 3].map(|()| step(&mut other, 0)), hashes[tick..tick + 3], "from tick {tick}");
        }
    }
    let mut fresh = pit();
    fresh.restore(&snapshots[150]).unwrap();
    assert_eq!(Vec::from_iter((150..370).map(|_| step(&mut fresh, 0))), hashes[150..]);
}

//! Which games a save opens in.

use lockstride::physics::platformer::POSITION;
use lockstride::{Error, Faults, Kit, Setup};

use crate::support::*;

#[test]
fn a_save_opens_after_a_patch_whether_an_id_is_there_added_or_taken_away() {
    let named = |scene: Json, id: Option<&str>| with(scene, "id", json!(id));
    let mut patch = room();
    patch["entities"][0]["velocity"] = json!([0, 0]);
    patch["level"]["rows"][0] = json!("#...................");
    for (before, after) in [(None, None), (None, Some("caves")), (Some("caves"), None), (Some("caves"), Some("caves"))]
    {
        let mut old = load(&named(room(), before));
        old.set_action(player(&old), "move_x", 1.0).unwrap();
        run(&mut old, 40);
        let mut new = loaded(load(&named(patch.clone(), after)), &stored(&old));
        [&mut old, &mut new].into_iter().for_each(|game| run(game, 5));
        assert_eq!(new.get(player(&new), POSITION), old.get(player(&old), POSITION));
        assert_eq!(new.save_warnings(), []);
    }
}

#[test]
fn a_save_of_another_id_or_of_plainly_other_kits_is_refused() {
    let save = stored(&load(&with(room(), "id", json!("caves"))));
    assert_refuses(&mut load(&with(room(), "id", json!("towers"))), &save, &["`caves`", "`towers`"]);
    assert_refuses(&mut load(&yard()), &save, &["another game", "`physics.platformer`"]);
    let tiles_only = json!({ "kits": [{ "id": "physics.tiles" }, { "id": "arena" }] });
    assert_refuses(&mut load(&tiles_only), &save, &["another game", "`physics.platformer`"]);
}

#[test]
fn a_save_opens_at_another_tick_rate_and_says_so() {
    let game = loaded(load(&with(room(), "tickRate", json!(120))), &stored(&load(&room())));
    assert_warned(&game, &["slot.save", "`tickRate` of 60"]);
}

/// Refuses a save with more than one character.
struct Hermit;

impl Kit for Hermit {
    fn id(&self) -> &str {
        "hermit"
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        setup.on_load(
            |world, _| if world["character"].len() > 1 { Err(Error::Invalid("crowded".into())) } else { Ok(()) },
        );
        Ok(())
    }
}

#[test]
fn a_save_that_a_kit_refuses_once_it_is_in_place_leaves_the_game_untouched() {
    let mut old = load(&yard());
    old.reserve("character", 9000).unwrap();
    spawn(&mut old, json!({ "kind": "character" }));
    register(&mut old, "movementModes", json!({ "id": "hover", "enter": ["action:lift"] }));

    let scene = with(yard(), "kits", json!([{ "id": "character.third_person" }, { "id": "hermit" }]));
    let mut game = lockstride::loader().kit(Hermit).load_str(&scene.to_string()).unwrap();
    spawn(&mut game, json!({ "kind": "platform", "size": [2, 1, 2], "position": [0, -0.5, 0], "velocity": [0, 1, 0] }));
    game.set_action(player(&game), "jump", 1.0).unwrap();
    game.step();
    assert_refuses(&mut game, &stored(&old), &["crowded"]);
}

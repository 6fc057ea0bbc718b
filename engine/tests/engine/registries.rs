use lockstride_engine::Entity;

use crate::toy::{Landed, Landings, Wind};
use crate::{json, load, load_with, refused, try_load};

#[test]
fn entries_merge_from_kit_to_game_to_mod_to_host() {
    let keys = r#""data": {"winds": [{"id": "game", "force": 20}, {"id": "kit", "force": 2}]}"#;
    let patch = r#"{"id": "m", "data": {"winds": [{"id": "game", "force": 30}]}}"#;
    let mut game =
        try_load(keys, &[patch], |setup| setup.entry("winds", &json(r#"{"id": "kit", "force": 1}"#))).unwrap();
    assert_eq!(game.resource::<Wind>().0, 32.0);
    for entry in [r#"{"id": "host", "force": 400}"#, r#"{"id": "kit", "force": 3}"#, r#"{"id": "game"}"#] {
        game.register("winds", &json(entry)).unwrap();
    }
    let ids: Vec<_> = game.entries("winds").unwrap().iter().filter_map(|entry| entry.at("id").as_str()).collect();
    assert_eq!((&ids[..], game.resource::<Wind>().0), (&["kit", "game", "host"][..], 433.0));
}

#[test]
fn a_fault_names_the_mod_that_set_the_field() {
    let keys = r#""data": {"winds": [{"id": "w", "force": 1}]}"#;
    let result = try_load(keys, &[r#"{"id": "m", "data": {"winds": [{"id": "w", "force": []}]}}"#], |_| {});
    assert_eq!(crate::error(result), "mod.json:1:44: data.winds[0].force: expected a number, found a list");
}

#[test]
fn a_refused_entry_changes_nothing() {
    let mut game = load(r#""data": {"winds": [{"id": "w", "force": 1}]}"#);
    for (registry, entry, expected) in [
        ("winds", r#"{"id": "w", "force": null}"#, "force: expected a number, found null"),
        ("winds", r#"{"force": 2}"#, "`id` is missing"),
        ("wind", r#"{"id": "w"}"#, "unknown registry `wind`; did you mean `winds`?"),
    ] {
        assert!(refused(&mut game, |game| game.register(registry, &json(entry))).ends_with(expected));
    }
    assert_eq!(game.resource::<Wind>().0, 1.0);
}

#[test]
fn a_restore_brings_back_entries_and_what_was_built_from_them() {
    let mut game = load("");
    let calm = game.snapshot();
    game.register("winds", &json(r#"{"id": "w", "force": 5}"#)).unwrap();
    let windy = game.snapshot();
    for (snapshot, entries, force) in [(&calm, 0, 0.0), (&windy, 1, 5.0)] {
        game.restore(snapshot).unwrap();
        assert_eq!((game.entries("winds").unwrap().len(), game.resource::<Wind>().0), (entries, force));
    }
}

#[test]
fn a_restore_does_not_repeat_what_a_registry_did_to_the_state() {
    let mut game = load_with("", |setup| {
        setup.registry("noisy", |world, _| {
            world.state_mut::<Landings>().0 += 1;
            world.emit(Entity::NONE, Landed { speed: 0.0 });
            Ok(())
        });
    });
    let snapshot = game.snapshot();
    let hash = game.hash();
    game.register("noisy", &json(r#"{"id": "a"}"#)).unwrap();
    game.restore(&snapshot).unwrap();
    assert_eq!(game.hash(), hash);
}

#[test]
fn configured_entries_come_between_those_of_kits_and_of_the_game() {
    let game = load_with(r#""data": {"winds": [{"id": "game", "force": 100}]}"#, |setup| {
        for entry in [r#"{"id": "new", "force": 1}"#, r#"{"id": "new", "force": 2}"#, r#"{"id": "kit", "force": 20}"#] {
            setup.configured_entry("winds", json(entry));
        }
        setup.entry("winds", &json(r#"{"id": "kit", "force": 10}"#));
    });
    let ids: Vec<_> = game.entries("winds").unwrap().iter().filter_map(|entry| entry.at("id").as_str()).collect();
    assert_eq!((&ids[..], game.resource::<Wind>().0), (&["kit", "new", "game"][..], 122.0));
    assert_eq!(game.registries().collect::<Vec<_>>(), ["winds"]);

    let misspelt = try_load("", &[], |setup| setup.configured_entry("wind", json(r#"{"id": "a"}"#)));
    assert!(crate::error(misspelt).ends_with("did you mean `winds`?"));
}

#[test]
fn a_lint_sees_the_rules_and_the_filled_registries() {
    let keys = r#""data": {"winds": [{"id": "w", "force": 3}]}, "hooks": [{"id": "rule", "hook": "toy.jump"}]"#;
    let game = load_with(keys, |setup| {
        let rule = setup.rules().next().unwrap().clone();
        setup.lint(move |world| vec![rule.at("id").fault(world.resource::<Wind>().0)]);
    });
    let warnings: Vec<_> = game.warnings().iter().map(|warning| (warning.path(), warning.message())).collect();
    assert_eq!(warnings, [("hooks[0].id", "3")]);
}

#[test]
fn a_registration_goes_to_on_register_and_is_rebuilt_only_if_that_declines() {
    let keys = r#""data": {"winds": [{"id": "a", "force": 1}]}"#;
    let mut game = load_with(keys, |setup| {
        setup.on_register("winds", |world, index, entry| {
            let force: f64 = entry.at("force").read()?;
            if force > 0.0 {
                world.resource_mut::<Wind>().0 = 100.0 * index as f64 + force;
            }
            Ok(force > 0.0)
        });
    });
    let mut plain = load(keys);
    let first = game.snapshot();
    for (entry, wind) in
        [(r#"{"id": "b", "force": 2}"#, 102.0), (r#"{"id": "a"}"#, 1.0), (r#"{"id": "c", "force": -9}"#, -6.0)]
    {
        game.register("winds", &json(entry)).unwrap();
        plain.register("winds", &json(entry)).unwrap();
        assert_eq!((game.resource::<Wind>().0, game.hash()), (wind, plain.hash()));
    }
    let wrong = json(r#"{"id": "b", "force": null}"#);
    assert!(refused(&mut game, |game| game.register("winds", &wrong)).ends_with("expected a number, found null"));
    game.restore(&first).unwrap();
    assert_eq!(game.hash(), load(keys).hash());

    let misspelt = try_load("", &[], |setup| setup.on_register("wind", |_, _, _| Ok(false)));
    assert!(crate::error(misspelt).ends_with("did you mean `winds`?"));
}

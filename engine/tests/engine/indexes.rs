//! Columns that index a registry.

use lockstride_engine::{Command, Error, Game, Phase, Setup, columns};

use crate::toy::BALL;
use crate::{balls, error, json, load_with, refused, try_load};

columns! {
    fn wind_columns();

    const WIND: u8 = "ball.wind@1", indexes = "winds";
    const GUSTS: [i16; 2] = "ball.gusts@1", indexes = "winds", default = -1.0;
    const LAST_WIND: u32 = "ball.last_wind@1", indexes = "winds", read_only = true;
}

fn windy(setup: &mut Setup) {
    setup.columns(BALL, wind_columns());
    setup.entry("winds", &json(r#"{"id": "calm", "force": 0}"#));
}

/// A game of three balls, with these winds after `calm`.
fn keys(ids: &[&str]) -> String {
    let winds: Vec<_> = ids.iter().map(|id| format!(r#"{{"id": "{id}", "force": 0}}"#)).collect();
    format!(r#""data": {{"winds": [{}]}}, {}"#, winds.join(","), balls(2))
}

#[test]
fn a_game_file_is_told_where_its_index_of_nothing_is() {
    let keys = r#""entities": [{"kind": "ball", "columns": {"ball.wind@1": 1}}]"#;
    assert_eq!(
        error(try_load(keys, &[], windy)),
        "game.json:2:43: entities[0].columns.ball.wind@1: `ball.wind@1`: `winds` has no entry 1; its only index is 0"
    );
    let game = try_load(keys, &[r#"{"id": "m", "data": {"winds": [{"id": "gale", "force": 9}]}}"#], windy).unwrap();
    assert_eq!(game[BALL][WIND], [1]);
}

#[test]
fn every_write_and_spawn_of_an_index_of_nothing_is_refused_whole() {
    type Call = fn(&mut Game) -> Result<(), Error>;
    let calls: [Call; 7] = [
        |game| game.set(game.find("player")?, WIND, 2),
        |game| game.set(game.find("player")?, GUSTS, [1, 2]),
        |game| game.set_numbers(game.find("player")?, WIND.name(), &[2.0]),
        |game| game.write(BALL, WIND, 0, &[1, 1, 2]),
        |game| game.write_bytes(BALL, WIND.name(), 1, &[1, 2]),
        |game| game.spawn(&json(r#"{"kind": "ball", "count": 2, "columns": {"ball.gusts@1": [0, 2]}}"#)).map(drop),
        |game| {
            let entity = game.find("player")?;
            game.apply(&Command::SetNumbers { entity, column: WIND.name().into(), numbers: vec![2.0] }).map(drop)
        },
    ];
    for call in calls {
        let mut game = load_with(&keys(&["gale"]), windy);
        let before = game.snapshot();
        let message = refused(&mut game, call);
        assert!(message.ends_with("`winds` has no entry 2; its indexes are 0 to 1"), "{message}");
        game.register("winds", &json(r#"{"id": "breeze", "force": 0}"#)).unwrap();
        call(&mut game).unwrap();
        game.restore(&before).unwrap();
        assert_eq!(refused(&mut game, call), message);
    }
}

#[test]
fn only_minus_one_stands_for_no_entry_and_read_only_still_binds() {
    let mut game = load_with(&keys(&[]), windy);
    let player = game.find("player").unwrap();
    game.set(player, GUSTS, [0, -1]).unwrap();
    assert!(refused(&mut game, |game| game.set(player, GUSTS, [0, -2])).contains("no entry -2"));
    let ball = json(r#"{"kind": "ball", "columns": {"ball.last_wind@1": 0}}"#);
    assert!(refused(&mut game, |game| game.spawn(&ball)).ends_with("the column is read-only"));
}

#[test]
fn a_declaration_that_cannot_stand_fails_the_load() {
    columns! {
        fn flawed();

        const A: u8 = "ball.a@1", indexes = "winds", default = 1.0;
        const B: u8 = "ball.b@1", indexes = "wind";
        const C: f32 = "ball.c@1", indexes = "winds";
    }
    let causes = ["the default of `ball.a@1`: `winds` has no entry 1", "did you mean `winds`?", "whole numbers"];
    for (column, cause) in flawed().into_iter().zip(causes) {
        let message = error(try_load("", &[], move |setup| {
            windy(setup);
            setup.columns(BALL, [column.clone()]);
        }));
        assert!(message.contains("the kit `extra`") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_mod_cannot_give_an_index_column_another_default() {
    let patch =
        r#"{"id": "m", "schema": {"columns": [{"name": "ball.wind@1", "kind": "ball", "type": "u8", "default": 7}]}}"#;
    let message = error(try_load("", &[patch], windy));
    assert!(message.starts_with("mod.json:1:") && message.ends_with("the column `ball.wind@1` already"), "{message}");
}

#[test]
fn a_save_keeps_its_entries_when_they_move() {
    let mut old = load_with(&keys(&["gale"]), windy);
    old.write(BALL, WIND, 0, &[1, 0, 1]).unwrap();
    old.write(BALL, GUSTS, 0, &[[-1, 1]]).unwrap();
    let mut new = load_with(&keys(&["breeze", "gale"]), windy);
    new.load_save(&old.save()).unwrap();
    assert_eq!(new[BALL][WIND], [2, 0, 2]);
    assert_eq!(new[BALL][GUSTS], [[-1, 2], [-1, -1], [-1, -1]]);
}

#[test]
fn the_default_of_a_column_that_a_save_lacks_is_not_renumbered() {
    let old = load_with(&keys(&["gale"]), |_| {});
    let mut new = load_with(&keys(&["gale"]), windy);
    new.load_save(&old.save()).unwrap();
    assert_eq!(new[BALL][WIND], [0; 3]);
}

#[test]
fn a_saved_index_of_nothing_takes_the_default_unless_no_host_could_have_written_it() {
    let unchecked = |setup: &mut Setup| {
        setup.columns(BALL, [WIND.declare(), LAST_WIND.declare()]);
        setup.system("extra.spoil", Phase::React, |cx| cx[BALL][LAST_WIND].fill(9));
    };
    let mut old = load_with(&keys(&["gale"]), unchecked);
    old.write(BALL, WIND, 0, &[77, 0, 1]).unwrap();
    let mut new = load_with(&keys(&["gale"]), windy);
    new.load_save(&old.save()).unwrap();
    assert_eq!(new[BALL][WIND], [0, 1, 0]);

    old.step();
    let message = refused(&mut new, |game| game.load_save(&old.save()));
    assert!(message.ends_with("`ball.last_wind@1`: it refers to entry 9 of `winds`, and has none"), "{message}");
}

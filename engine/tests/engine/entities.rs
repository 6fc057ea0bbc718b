use std::collections::{BTreeMap, BTreeSet};

use lockstride_engine::{Entity, Error, Game, HANDLE};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::toy::{BALL, GRIP, Landed, POSITION, RISE};
use crate::{balls, error, json, load, load_with, refused, seeded};

fn spawn(game: &mut Game, keys: &str) -> Result<Vec<Entity>, Error> {
    game.spawn(&json(&format!(r#"{{"kind": "ball", {keys}}}"#)))
}

fn addresses(game: &Game) -> Vec<usize> {
    let columns = game[BALL].layout().columns.iter();
    columns.map(|column| game[BALL].bytes(&column.name).unwrap().1.as_ptr().addr()).collect()
}

#[test]
fn a_stale_handle_is_an_error_even_when_its_slot_is_used_again() {
    let mut game = load(&balls(0));
    let old = game.find("player").unwrap();
    game.despawn(old).unwrap();
    let new = spawn(&mut game, r#""name": "player""#).unwrap()[0];
    assert_eq!((game.find("player"), game.name_of(old)), (Ok(new), None));
    for handle in [old, Entity::NONE, Entity::from_bits(u64::MAX), Entity::from_bits(new.to_bits() + (1 << 32))] {
        assert_eq!(game.get(handle, RISE), Err(Error::Stale(handle)));
        assert_eq!(game.set(handle, RISE, 1.0), Err(Error::Stale(handle)));
        assert_eq!(game.despawn(handle), Err(Error::Stale(handle)));
    }
}

#[test]
fn columns_in_a_description_win_over_defaults_and_the_kits_keys() {
    let mut game = load("");
    spawn(&mut game, r#""position": [1, 2]"#).unwrap();
    spawn(&mut game, r#""count": 2, "position": [1, 2], "columns": {"ball.position@1": 5, "ball.grip@1": [1.1]}"#)
        .unwrap();
    assert_eq!(game[BALL][POSITION], [[1.0, 2.0], [5.0; 2], [5.0; 2]]);
    assert_eq!(game[BALL][GRIP], [0.7, 1.1, 1.1]);
    assert_eq!(spawn(&mut game, r#""count": 0"#), Ok(vec![]));
}

#[test]
fn a_faulty_spawn_makes_nothing() {
    let mut game = load(&format!(r#"{}, "capacity": {{"ball": 3}}"#, balls(0)));
    for (keys, expected) in [
        (r#""name": "player""#, "name: the name `player` is used twice"),
        (r#""name": "twin", "count": 2"#, "name: the name `twin` is for one entity, and `count` is 2"),
        (r#""name": "late", "position": 1"#, "position: expected a list of 2, found 1"),
        (r#""count": 1.5"#, "count: expected a whole number"),
        (r#""count": 3"#, "the kind `ball` needs room for 4 and has it for 3; raise its `capacity`"),
        (r#""columns": {"ball.rise": 1}"#, "unknown column `ball.rise`; did you mean `ball.rise@1`?"),
        (r#""columns": {"ball.grip@1": 2}"#, "must be from 0.7 to 1.1, not 2.0"),
        (r#""columns": {"ball.position@1": [1]}"#, "expected one number or 2, found 1"),
        (r#""columns": {"entity.handle@1": 1}"#, "the column is read-only"),
    ] {
        let error = refused(&mut game, |game| spawn(game, keys));
        assert!(error.contains(expected), "{error}");
    }
    assert!(refused(&mut game, |game| game.spawn(&json("[]"))).ends_with("expected an object with `kind`"));
    assert_eq!(error(game.find("playr")), "unknown entity `playr`; did you mean `player`?");
}

#[test]
fn a_new_row_holds_nothing_of_the_one_that_was_there() {
    let mut game = load(&balls(0));
    let empty = game.snapshot();
    for by_restore in [false, true] {
        let dirty = spawn(&mut game, r#""columns": {"ball.rise@1": 9}"#).unwrap()[0];
        if by_restore { game.restore(&empty) } else { game.despawn(dirty) }.unwrap();
        let fresh = spawn(&mut game, "").unwrap()[0];
        assert_eq!(game.get(fresh, RISE), Ok(0.0));
        game.despawn(fresh).unwrap();
    }
}

#[test]
fn a_kit_sees_an_entity_just_before_it_goes() {
    let keys = r#""schema": {"kinds": ["rock"]}, "entities": [{"kind": "rock", "name": "rock"},
        {"kind": "ball", "name": "ball", "columns": {"ball.grip@1": 1}}]"#;
    let mut game = load_with(keys, |setup| {
        setup.on_despawn(BALL, |world, ball| world.emit(ball, Landed { speed: world.get(ball, GRIP).unwrap().into() }));
    });
    for name in ["rock", "ball"] {
        game.despawn(game.find(name).unwrap()).unwrap();
    }
    game.step();
    assert_eq!(game.events().map(|event| event.get()).collect::<Vec<_>>(), [Some(Landed { speed: 1.0 })]);
}

#[test]
fn the_default_capacity_leaves_room() {
    assert_eq!([0, 4999].map(|more| load(&balls(more))[BALL].layout().capacity), [1024, 10_000]);
}

#[test]
fn columns_are_aligned_and_hold_still_until_a_reserve() {
    let mut game = load(&balls(9));
    let first = addresses(&game);
    let start = game.snapshot();
    assert!(first.iter().all(|address| address % 64 == 0));
    let filled = spawn(&mut game, r#""count": 1014, "position": [3, 4]"#).unwrap();
    assert!(matches!(spawn(&mut game, ""), Err(Error::Full { needed: 1025, capacity: 1024, .. })));
    game.step();
    game.despawn(filled[0]).unwrap();
    game.reserve(BALL, 100).unwrap();
    let full = game.snapshot();
    game.restore(&start).unwrap();
    game.restore(&full).unwrap();
    assert_eq!(addresses(&game), first);

    let hash = game.hash();
    game.reserve(BALL, 5000).unwrap();
    assert_eq!((game.hash(), game[BALL].layout().capacity), (hash, 5000));
    assert!(addresses(&game).iter().all(|address| address % 64 == 0));
    assert_eq!(spawn(&mut game, r#""count": 3000"#).unwrap().len(), 3000);
    assert!(refused(&mut game, |game| game.reserve(BALL, usize::MAX)).contains("at most 33554432"));
}

#[test]
fn the_epoch_changes_only_when_rows_may_have_moved() {
    let mut game = load(&balls(1));
    let player = game.find("player").unwrap();
    let snapshot = game.snapshot();
    let mut changes = |act: &dyn Fn(&mut Game)| {
        let before = game.epoch();
        act(&mut game);
        game.epoch() != before
    };
    assert!(!changes(&Game::step));
    assert!(!changes(&|game| game.set(player, RISE, 1.0).unwrap()));
    assert!(changes(&|game| _ = spawn(game, "").unwrap()));
    assert!(changes(&|game| game.despawn(player).unwrap()));
    assert!(changes(&|game| game.restore(&snapshot).unwrap()));
    assert!(changes(&|game| game.reserve(BALL, 2000).unwrap()));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn spawns_and_despawns_agree_with_a_model(acts in prop::collection::vec(any::<(bool, bool, Index)>(), 0..120)) {
        let mut game = load(r#""schema": {"kinds": ["rock"], "columns": [{"name": "ball.rise@1", "kind": "rock", "type": "f64"}]}"#);
        let mut live = BTreeMap::new();
        let mut ever = BTreeSet::new();
        for (n, (is_spawn, is_ball, pick)) in acts.into_iter().enumerate() {
            if is_spawn || live.is_empty() {
                let kind = if is_ball { BALL } else { "rock" };
                let item = format!(r#"{{"kind": "{kind}", "name": "e{n}", "columns": {{"ball.rise@1": {n}}}}}"#);
                let entity = game.spawn(&json(&item)).unwrap()[0];
                prop_assert!(ever.insert(entity), "a handle was given out twice");
                live.insert(entity, (kind, n));
            } else {
                let entity = *live.keys().nth(pick.index(live.len())).unwrap();
                game.despawn(entity).unwrap();
                live.remove(&entity);
            }
            prop_assert_eq!(game[BALL].len() + game["rock"].len(), live.len());
            prop_assert!(game.named().map(|(entity, _)| entity).eq(live.keys().copied()));
            for entity in &ever {
                let found = game.locate(*entity).ok().map(|(table, row)| {
                    assert_eq!(table[HANDLE][row], *entity);
                    (table.kind(), table[RISE][row] as usize)
                });
                prop_assert_eq!(found, live.get(entity).copied());
            }
        }
    }
}

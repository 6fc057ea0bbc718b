use lockstride_engine::{Column, Entity, HANDLE, Value};
use proptest::prelude::*;

use crate::toy::{BALL, GRIP, HELD, POSITION, RISE};
use crate::{balls, error, load, refused, seeded};

#[test]
fn a_bulk_write_changes_only_its_rows() {
    let mut game = load(&balls(3));
    game.write(BALL, RISE, 1, &[1.0, 2.0]).unwrap();
    game.write(BALL, RISE, 4, &[]).unwrap();
    assert_eq!(game[BALL][RISE], [0.0, 1.0, 2.0, 0.0]);
}

#[test]
fn bytes_need_not_be_aligned() {
    let mut game = load(&balls(0));
    let bytes = [&[0][..], &1.5_f64.to_le_bytes()].concat();
    game.write_bytes(BALL, RISE.name(), 0, &bytes[1..]).unwrap();
    assert_eq!((game[BALL][RISE][0], game[BALL].bytes(RISE.name()).unwrap().1), (1.5, &bytes[1..]));
}

#[test]
fn one_bad_number_refuses_the_whole_write() {
    let mut game = load(&balls(2));
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let error = refused(&mut game, |game| game.write(BALL, RISE, 0, &[1.0, 2.0, bad]));
        assert_eq!(error, format!("`ball.rise@1`: {bad:?} does not fit the type f64"));
    }
    let error = refused(&mut game, |game| game.write(BALL, POSITION, 0, &[[1.0, 1.0], [1.0, 2e6]]));
    assert_eq!(error, "`ball.position@1`: must be from -1000000 to 1000000, not 2000000.0");
    let axis = Column::<f32>::new("input.look@1");
    assert!(refused(&mut game, |game| game.write(BALL, axis, 0, &[1.0, f32::INFINITY])).contains("does not fit"));
}

#[test]
fn a_write_of_the_wrong_shape_is_refused() {
    let mut game = load(&balls(1));
    let player = game.find("player").unwrap();
    let narrow = Column::<f32>::new(RISE.name());
    for (error, expected) in [
        (refused(&mut game, |game| game.write(BALL, RISE, 1, &[1.0; 2])), "ends at row 3, and the table has 2"),
        (refused(&mut game, |game| game.write(BALL, RISE, usize::MAX, &[1.0])), "and the table has 2"),
        (refused(&mut game, |game| game.write(BALL, narrow, 0, &[1.0; 2])), "is 1 x f64, not 1 x f32"),
        (refused(&mut game, |game| game.write("bal", RISE, 0, &[1.0])), "did you mean `ball`?"),
        (refused(&mut game, |game| game.write_bytes(BALL, RISE.name(), 0, &[1; 9])), "not whole rows"),
        (refused(&mut game, |game| game.set(player, HELD, 1)), "read-only"),
        (refused(&mut game, |game| game.set(player, HANDLE, Entity::NONE)), "read-only"),
        (refused(&mut game, |game| game.set_numbers(player, POSITION.name(), &[1.0])), "holds 2 numbers, not 1"),
        (error(game.column(BALL, narrow)), "is 1 x f64, not 1 x f32"),
    ] {
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn the_bounds_of_a_range_can_be_written_and_written_back() {
    let mut game = load(&balls(0));
    let player = game.find("player").unwrap();
    for bound in [0.7, 1.1] {
        game.set(player, GRIP, bound as f32).unwrap();
        game.set_numbers(player, GRIP.name(), &[bound]).unwrap();
        let read: Vec<f64> = game.value(player, GRIP.name()).unwrap().read().unwrap();
        game.set_numbers(player, GRIP.name(), &read).unwrap();
        assert_eq!(game.get(player, GRIP), Ok(bound as f32));
    }
    assert!(refused(&mut game, |game| game.set(player, GRIP, 1.1_f32.next_up())).contains("from 0.7 to 1.1"));
}

#[test]
fn every_type_holds_its_extremes_and_refuses_what_is_past_them() {
    let exact = ((1_u64 << 53) - 1) as f64;
    for (scalar, least, most) in [
        ("u8", 0.0, 255.0),
        ("i8", -128.0, 127.0),
        ("u16", 0.0, 65_535.0),
        ("i16", -32_768.0, 32_767.0),
        ("u32", 0.0, 4_294_967_295.0),
        ("i32", -2_147_483_648.0, 2_147_483_647.0),
        ("u64", 0.0, exact),
        ("i64", -exact, exact),
        ("entity", 0.0, exact),
        ("f32", f32::MIN.into(), f32::MAX.into()),
        ("f64", f64::MIN, f64::MAX),
    ] {
        let column = format!(r#"{{"name": "c@1", "kind": "ball", "type": "{scalar}", "width": 2}}"#);
        let mut game = load(&format!(r#"{}, "schema": {{"columns": [{column}]}}"#, balls(0)));
        let player = game.find("player").unwrap();
        game.set_numbers(player, "c@1", &[least, most]).unwrap();
        assert_eq!(game.value(player, "c@1"), Ok(Value::from_iter([least, most])), "{scalar}");
        for past in [least * 2.0 - 1.0, most * 2.0, f64::NAN] {
            assert!(refused(&mut game, |game| game.set_numbers(player, "c@1", &[0.0, past])).contains("does not fit"));
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_write_is_made_whole_or_not_at_all(
        first in 0_usize..10,
        rows in prop::collection::vec(prop_oneof![9 => -9.0..9.0_f64, 1 => Just(f64::NAN)], 0..10),
    ) {
        let mut game = load(&balls(7));
        let mut model = [0.0; 8];
        let target = model.get_mut(first..first + rows.len()).filter(|_| rows.iter().all(|row| row.is_finite()));
        prop_assert_eq!(game.write(BALL, RISE, first, &rows).is_ok(), target.is_some());
        target.into_iter().for_each(|target| target.copy_from_slice(&rows));
        prop_assert_eq!(&game[BALL][RISE], &model);
    }
}

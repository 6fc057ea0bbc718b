//! Lazy columns: whether one is dormant shows in no hash, save or restore.

use lockstride_engine::{Game, columns};
use proptest::prelude::*;

use crate::toy::BALL;
use crate::{balls, json, load, load_with, seeded};

columns! {
    fn columns();

    const SPIN: u32 = "ball.spin@1", lazy = true;
    const TILT: u32 = "ball.tilt@1", lazy = true;
}

fn game() -> Game {
    load_with(&balls(3), |setup| {
        setup.columns(BALL, columns());
        setup.service("sleep", |cx, ()| Ok(cx[BALL].let_sleep(SPIN)));
    })
}

#[test]
fn one_that_is_unused_takes_no_room_in_a_snapshot() {
    let bytes = |game: &Game| game.snapshot().copied_bytes();
    let mut game = game();
    let without = bytes(&load(&balls(3)));
    assert_eq!(bytes(&game), without);
    game.write(BALL, SPIN, 1, &[7]).unwrap();
    assert_eq!(bytes(&game), without + 4 * 4);
}

#[test]
fn the_hash_tells_which_one_is_in_use() {
    let [spun, tilted] = [SPIN, TILT].map(|column| {
        let mut game = game();
        game.write(BALL, column, 1, &[7]).unwrap();
        game.hash()
    });
    assert!(spun != tilted && spun != game().hash());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn one_holds_what_a_plain_list_would(deeds in prop::collection::vec((0..6, 0..64_usize, 0..2_u32), 0..40)) {
        let mut game = game();
        let mut list = vec![0; 4];
        let mut kept = (game.snapshot(), list.clone());
        for (deed, row, value) in deeds {
            let row = row % list.len();
            match deed {
                0 => {
                    game.write(BALL, SPIN, row, &[value]).unwrap();
                    list[row] = value;
                }
                1 => {
                    game.spawn(&json(r#"{"kind": "ball"}"#)).unwrap();
                    list.push(0);
                }
                2 if list.len() > 1 => {
                    game.despawn(game[BALL].entities()[row]).unwrap();
                    list.swap_remove(row);
                }
                3 => kept = (game.snapshot(), list.clone()),
                4 => {
                    game.restore(&kept.0).unwrap();
                    list.clone_from(&kept.1);
                }
                _ => _ = game.call("sleep", None, &[]).unwrap(),
            }
            let mut loaded = self::game();
            loaded.write(BALL, SPIN, 0, &[9]).unwrap();
            loaded.load_save(&game.save()).unwrap();
            prop_assert_eq!([&game[BALL][SPIN], &loaded[BALL][SPIN]], [&list[..]; 2]);
            prop_assert_eq!(loaded.hash(), game.hash());
        }
    }
}

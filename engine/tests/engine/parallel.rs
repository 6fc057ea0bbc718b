//! With the `parallel` feature off, every thread count means one, and these tests cover the inline path.

use std::sync::Mutex;

use lockstride_engine::{Column, Context, Error, Game, Phase, Snapshot, record};

use crate::toy::{BALL, GRIP, Jump, Landed, POSITION, RISE, play};
use crate::{balls, error, load, load_with, step};

record! {
    struct Split = "test.split" {}
}

/// Now and then a ball splits in two, by way of a deferred request.
fn splitting(threads: usize) -> Game {
    let mut game = load_with(&balls(300), |setup| {
        setup.system("split", Phase::React, |cx| {
            cx.parallel(BALL, 7, GRIP, |_, chunk| {
                let random = chunk.random(Default::default());
                for &ball in chunk.entities().iter().filter(|ball| random.unit(**ball) < 0.02) {
                    chunk.defer(ball, Split {});
                }
            });
            cx.each_deferred(|cx, ball, _: Split| {
                cx.despawn(ball).unwrap();
                (0..2).for_each(|_| _ = cx.spawn_default(BALL));
            });
        });
    });
    game.set_threads(threads).unwrap();
    game
}

fn history(mut game: Game) -> Vec<(u64, u64)> {
    let ticks = (0..80).map(|_| {
        play(&mut game, 1);
        step(&mut game)
    });
    let history = ticks.collect();
    assert!(game[BALL].len() > 900 && game.events().count() > 50);
    history
}

#[test]
fn state_events_and_spawns_are_the_same_on_any_number_of_threads() {
    let alone = history(splitting(1));
    for threads in [2, 7, 0] {
        assert_eq!(history(splitting(threads)), alone, "{threads} threads");
    }
}

#[test]
fn games_share_nothing_and_move_between_threads() {
    fn is_send_and_sync<T: Send + Sync>() {}
    is_send_and_sync::<(Game, Snapshot, Error, lockstride_engine::Loader)>();

    let games = [0, 0, 1, 2].map(splitting);
    let histories = games.map(|game| std::thread::spawn(|| history(game))).map(|thread| thread.join().unwrap());
    assert_eq!(histories, [(); 4].map(|()| histories[2].clone()));
}

#[test]
fn chunks_have_fixed_bounds_and_merge_in_row_order() {
    for threads in [1, 2, 7] {
        let mut game = load_with(&balls(24), |setup| {
            setup.resource(Mutex::new(Vec::<(usize, usize)>::new()));
            setup.system("count", Phase::React, |cx| {
                cx.parallel(BALL, 10, (RISE, POSITION), |(rises, positions), chunk| {
                    let rows = chunk.rows();
                    chunk.resource::<Mutex<Vec<(usize, usize)>>>().lock().unwrap().push((rows.start, rows.end));
                    for (at, row) in rows.enumerate() {
                        rises[at] = row as f64;
                        positions[at][0] = -(row as f64);
                        chunk.emit(chunk.entities()[at], Landed { speed: row as f64 });
                        chunk.defer(chunk.entities()[at], Jump { speed: row as f64 + 25.0 });
                        chunk.defer(chunk.entities()[at], Split {});
                    }
                });
                cx.each_deferred(|cx, ball, Jump { speed }| cx.emit(ball, Landed { speed }));
            });
        });
        game.set_threads(threads).unwrap();
        game.step();
        let mut bounds = game.resource::<Mutex<Vec<(usize, usize)>>>().lock().unwrap().clone();
        bounds.sort();
        assert_eq!(bounds, [(0, 10), (10, 20), (20, 25)]);
        assert!(
            (0..25).all(|row| game[BALL][RISE][row] == row as f64 && game[BALL][POSITION][row][0] == -(row as f64))
        );
        let expected = game[BALL].entities().iter().cycle().zip(0..50).map(|(ball, n)| (*ball, f64::from(n)));
        assert!(game.events().map(|event| (event.entity(), event.get::<Landed>().unwrap().speed)).eq(expected));
    }
}

#[test]
fn a_chunk_cannot_read_what_is_being_written() {
    let mut game = load_with(&balls(0), |setup| {
        setup.system("peek", Phase::Input, |cx| {
            cx.parallel(BALL, 1, Column::<f32>::new("input.look@1"), |looks, chunk| {
                assert!(error(chunk.input(chunk.entities()[0])).contains("`input.look@1` is being written"));
                looks[0] = chunk[BALL][GRIP][0];
            });
        });
    });
    game.step();
    assert_eq!(game.input(game.find("player").unwrap()).unwrap().axes[1], 0.7);
}

#[test]
fn deferred_requests_do_not_outlive_their_system_or_call() {
    fn defer(cx: &mut Context) {
        cx.parallel(BALL, 1, GRIP, |_, chunk| chunk.defer(chunk.entities()[0], Split {}));
    }
    fn collect(cx: &mut Context) {
        cx.each_deferred(|cx, ball, _: Split| cx.emit(ball, Landed { speed: 0.0 }));
    }
    let mut game = load_with(&balls(0), |setup| {
        setup.service("defer", |cx, ()| {
            defer(cx);
            Ok(())
        });
        setup.system("first", Phase::Input, collect);
        setup.system("defer", Phase::Input, defer);
        setup.system("next", Phase::Input, collect);
    });
    game.call("defer", None, &[]).unwrap();
    game.step();
    assert_eq!(game.events().count(), 0);
}

#[test]
fn a_query_gives_its_columns_in_the_order_asked() {
    let mut game = load_with(&balls(1), |setup| {
        setup.system("copy", Phase::React, |cx| {
            let (grips, (rises, positions)) = cx[BALL].query((GRIP, (RISE, POSITION)));
            grips[1] = 1.0;
            rises[1] = 2.0;
            positions[1] = [3.0, 4.0];
        });
    });
    game.step();
    assert_eq!((game[BALL][GRIP][1], game[BALL][RISE][1], game[BALL][POSITION][1]), (1.0, 2.0, [3.0, 4.0]));
}

#[test]
fn the_thread_count_is_checked() {
    let mut game = load("");
    game.set_threads(3).unwrap();
    assert_eq!(error(game.set_threads(1025)), "a game runs on at most 1024 threads, not 1025");
    assert_eq!(game.threads(), if cfg!(feature = "parallel") { 3 } else { 1 });
}

#[test]
fn a_batch_answers_each_question_in_its_place_on_any_threads() {
    let mut game = crate::load_with("", |setup| {
        setup.service("double", |cx, (questions,): (Vec<u64>,)| {
            let mut answers = vec![0; questions.len()];
            cx.batch(&questions, &mut answers, |_, question| 2 * question);
            Ok(answers)
        });
    });
    game.step();
    for (threads, len) in [(1, 1000), (3, 1000), (3, 1), (3, 0)] {
        game.set_threads(threads).unwrap();
        let questions = Vec::from_iter(0..len);
        let mut answers = vec![0; len as usize + 1];
        game.batch(&questions, &mut answers, |world, question| question + world.tick());
        assert_eq!(answers, Vec::from_iter((1..=len).chain([0])));
        let doubled = game.call("double", None, &[lockstride_engine::Value::of(&questions)]).unwrap();
        assert_eq!(doubled.read::<Vec<u64>>().unwrap(), Vec::from_iter((0..len).map(|question| 2 * question)));
    }
}

#[test]
fn a_cell_that_chunks_set_changes_after_them_all_and_the_last_row_wins() {
    for threads in [1, 3] {
        let mut game = load_with(&balls(30), |setup| {
            setup.system("mark", Phase::React, |cx| {
                cx.parallel(BALL, 7, POSITION, |_, chunk| {
                    let first = chunk[BALL].entities()[0];
                    for row in chunk.rows() {
                        assert_eq!(chunk[BALL][MARK][0], 0);
                        chunk.set(first, MARK, row as u16);
                    }
                });
            });
            setup.columns(BALL, [MARK.declare()]);
        });
        game.set_threads(threads).unwrap();
        game.step();
        assert_eq!(game[BALL][MARK][..2], [30, 0]);
    }
}

const MARK: Column<u16> = Column::new("test.mark@1");

//! Equal games give equal bits.

use lockstride::{Game, Simd};
use lockstride_scenes::platformer::{bots, crowd, drawn, mover, traffic};
use lockstride_scenes::{json, load, run};

use crate::support::{each_solver, with};

/// The hashes of the state and of the events after so many more ticks.
fn future(game: &mut Game, ticks: usize) -> (u64, u64) {
    let events = (0..ticks).fold(0, |so_far, _| {
        game.step();
        game.hash_events(so_far)
    });
    (game.hash(), events)
}

#[test]
fn threads_and_vector_widths_change_nothing() {
    let [first, others @ ..] =
        [(1, Simd::Off), (1, Simd::Auto), (2, Simd::UpTo256), (7, Simd::UpTo128), (0, Simd::Auto)].map(
            |(threads, simd)| {
                let mut game = load(&crowd(13_003));
                game.set_threads(threads).unwrap();
                game.set_simd(simd);
                future(&mut game, 90)
            },
        );
    assert_eq!(others, [first; 4]);
}

#[test]
fn the_vector_step_misses_no_mover_in_dense_traffic() {
    for scene in each_solver(traffic(2000, 1000, 100)) {
        let [portable, vector] = [Simd::Off, Simd::Auto].map(|simd| {
            let mut game = load(&scene);
            game.set_simd(simd);
            future(&mut game, 100)
        });
        assert_eq!(vector, portable);
    }
}

#[test]
fn the_seed_changes_both_hashes() {
    let [one, other] = [1, 2].map(|seed| future(&mut load(&with(crowd(100), "seed", seed)), 60));
    assert!(one.0 != other.0 && one.1 != other.1);
}

#[test]
fn a_restore_amid_contacts_has_the_same_future_in_any_game() {
    let lift = mover([4.0, 0.5], 360, |tick| [4.0, 18.0 - (tick % 120.0 - 60.0).abs() / 20.0]);
    let ferry = mover([2.0, 1.0], 360, |tick| [8.0 + (tick % 180.0 - 90.0).abs() / 8.0, 17.5]);
    let glyph = |x, y| match (x % 9, y) {
        (_, 19) | (2, 17..) => '#',
        (5, 18) => '^',
        (7, 16) => 'X',
        (3..=4, 17) => '-',
        _ => '.',
    };
    let [ram, shelf] = [(&ferry, "pushes"), (&lift, "oneWay")].map(|(mover, sort)| with(mover.clone(), sort, true));
    let swept = json!({ "platformerProfiles": [{ "id": "swept", "solver": "swept" }] });
    let entities = [lift, ferry, ram, shelf, bots(32), with(bots(32), "profile", "swept")];
    let pit = with(drawn([24, 20], glyph, &entities), "data", swept);
    let mut game = load(&pit);
    let mut seasoned = load(&pit);
    let history: Vec<_> = (0..360).map(|_| (game.snapshot(), future(&mut game, 1))).collect();
    run(&mut seasoned, 500);
    for (tick, (snapshot, _)) in history.iter().enumerate() {
        for game in [&mut load(&pit), &mut seasoned] {
            game.restore(snapshot).unwrap();
            for (later, (_, hashes)) in history.iter().enumerate().skip(tick).take(20) {
                assert_eq!(future(game, 1), *hashes, "restored at {tick}, tick {later} differs");
            }
        }
    }
}

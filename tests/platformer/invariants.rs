//! What holds in any level, at any size, speed and tick rate.

use lockstride::{Simd, Value};
use lockstride_scenes::platformer::{drawn, mover};
use lockstride_scenes::{Json, json, load};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{assert_sound, seeded, tuned, with};

const SIDE: usize = 16;

/// Often on a quarter of a tile, where edges meet exactly.
fn number(most: f64) -> impl Strategy<Value = f64> {
    (-most..most, any::<bool>()).prop_map(|(any, is_round)| if is_round { (any * 4.0).round() / 4.0 } else { any })
}

fn pair(most: f64) -> impl Strategy<Value = [f64; 2]> {
    [number(most), number(most)]
}

prop_compose! {
    fn scenes()(
        density in 0.0..0.3,
        dice in vec(0.0..1.0, SIDE * SIDE),
        origin in select(&[0, -8, -1_000_000, 999_983][..]),
        size in [select(&[0.001, 0.25, 0.7, 1.0, 1.000_000_000_5, 2.3, 5.0, 5.5][..]), select(&[0.001, 0.9, 1.0, 1.8, 5.0][..])],
        rate in select(&[7, 29, 60, 144][..]),
        bodies in vec((pair(11.0), prop_oneof![pair(10.0), pair(70.0), pair(2000.0)]), 24..40),
        movers in vec((pair(8.0), prop_oneof![pair(0.2), pair(2.0)], [0.1..3.0, 0.1..3.0], select(&["pushes", "oneWay", "ghost"][..])), 0..5),
        solver in select(&["axis", "swept"][..]),
        specials in select(&[0.0, 0.15][..]),
        buttons in vec(select(&[0, 0, 0, 0, 2, 4][..]), 40),
        seed in any::<u32>(),
    ) -> Json {
        let place = |offset: [f64; 2]| offset.map(|offset| f64::from(origin) + 8.0 + offset);
        let bodies = bodies.into_iter().zip(buttons).map(|((offset, velocity), buttons)| {
            json!({ "kind": "platformer", "position": place(offset), "velocity": velocity, "bot": "wander",
                "columns": { "input.buttons@1": buttons } })
        });
        let movers = movers.into_iter().map(|([x, y], [dx, dy], size, sort)| {
            let mover = mover(size, 40, |tick| place([x + dx * (tick % 13.0), y + dy * (tick % 13.0)]));
            if sort == "ghost" { mover } else { with(mover, sort, true) }
        });
        let glyph = |x, y| match dice[y * SIDE + x] {
            die if die < density => '#',
            die if die > 1.0 - specials => ['-', '-', 'H', 'H', '^', 'X'][(die * 1e6) as usize % 6],
            _ => '.',
        };
        let mut scene = drawn([SIDE; 2], glyph, &bodies.chain(movers).collect::<Vec<_>>());
        scene["level"]["origin"] = json!([origin, origin]);
        with(with(tuned(scene, json!({ "size": size, "solver": solver })), "tickRate", rate), "seed", seed)
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_width_gives_the_same_bits_and_leaves_no_body_in_a_tile(scene in scenes()) {
        let mut games = [Simd::Off, Simd::UpTo128, Simd::UpTo256, Simd::Auto].map(|simd| {
            let mut game = load(&scene);
            game.set_simd(simd);
            game
        });
        for _ in 0..60 {
            let [portable, vectors @ ..] = games.each_mut().map(|game| {
                game.step();
                (game.hash(), game.hash_events(0))
            });
            prop_assert_eq!(vectors, [portable; 3]);
            assert_sound(&games[0]);
        }
    }

    #[test]
    fn scattered_bodies_start_in_free_places(scene in scenes()) {
        let mut game = load(&with(scene, "entities", json!([])));
        match game.spawn(&Value::of(&json!({ "kind": "platformer", "count": 50, "position": "scatter" }))) {
            Ok(_) => assert_sound(&game),
            Err(error) => prop_assert!(error.to_string().contains("no free place"), "{error}"),
        }
    }
}

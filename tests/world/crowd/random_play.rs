//! Seeded crowds of every size and speed, among walls and steps.

use lockstride::modes::character::{EMBEDDED, GROUNDED, KIND, Landed, POSITION, VELOCITY};
use lockstride::{Game, Simd};
use lockstride_scenes::{Json, json, load};
use proptest::collection::vec;
use proptest::prelude::*;

use super::rig::*;
use crate::support::seeded;

const COUNT: usize = 49;

/// A walled room, with a pillar and a dais, and wanderers that start apart. The first row is far off.
fn room(rate: u32, speed: f64, radii: &[f64]) -> Json {
    let mut boxes = vec![block([-0.2, 0.0, -0.2], [0.2, 9.0, 0.2]), block([2.4, 0.0, -5.0], [5.0, 0.25, 5.0])];
    for side in [-6.0, 5.0] {
        boxes.push(block([side, 0.0, -6.0], [side + 1.0, 30.0, 6.0]));
        boxes.push(block([-6.0, 0.0, side], [6.0, 30.0, side + 1.0]));
    }
    let wanderers = radii.iter().zip(0..).map(|(radius, n): (_, i32)| {
        let [x, z] = [n / 7, n % 7].map(|step| 1.2 * f64::from(step) - 4.2);
        let height = 2.0 * radius + 0.4 * f64::from(n % 4);
        json!({ "kind": "character", "position": [x, 0.3, z], "bot": "wander", "radius": radius, "height": height })
    });
    let mut scene = scene(rate, boxes, [at([50.0, 0.0, 50.0])].into_iter().chain(wanderers));
    scene["kits"][0]["config"]["modes"] = json!({ "walk": { "speed": speed, "accel": 10.0 * speed } });
    scene
}

fn states(game: &Game) -> Vec<[[u64; 3]; 2]> {
    let mut entities = game[KIND].entities().to_vec();
    entities.sort_unstable();
    let bits = |entity| [POSITION, VELOCITY].map(|column| game.get(entity, column).unwrap().map(f64::to_bits));
    entities[entities.len() - COUNT..].iter().copied().map(bits).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(24) })]

    #[test]
    fn nobody_ends_in_another_or_in_a_wall(
        rate in 20..=120_u32, speed in prop_oneof![2.0..8.0, 8.0..100.0], radii in vec(0.1..0.5, COUNT),
    ) {
        let mut game = load(&room(rate, speed, &radii));
        for _ in 0..200 {
            let before = game[KIND][GROUNDED].to_vec();
            game.step();
            let landers = game.events().filter(|event| event.get::<Landed>().is_some());
            let mut reported = Vec::from_iter(landers.map(|event| game.locate(event.entity()).unwrap().1));
            reported.sort_unstable();
            let landed = (0..before.len()).filter(|row| before[*row] == 0 && game[KIND][GROUNDED][*row] != 0);
            prop_assert_eq!(reported, Vec::from_iter(landed), "at tick {}", game.tick());
            assert_apart(&game);
            prop_assert!(game[KIND][EMBEDDED].iter().all(|it| *it == 0));
            prop_assert!(places(&game)[1..].iter().all(|feet| feet.x.abs() < 5.0 && feet.z.abs() < 5.0));
        }
    }

    #[test]
    fn rows_threads_and_shortcuts_change_nothing(
        rate in 20..=120_u32, speed in 2.0..20.0, radii in vec(0.2..0.8, COUNT),
    ) {
        let [mut game, mut other] = [(); 2].map(|()| load(&room(rate, speed, &radii)));
        other.despawn(other[KIND].entities()[0]).unwrap();
        other.set_threads(3).unwrap();
        other.set_simd(Simd::Off);
        prop_assert!(!other[KIND].entities().is_sorted());
        for _ in 0..60 {
            game.step();
            other.step();
            prop_assert_eq!(states(&game), states(&other));
        }
    }
}

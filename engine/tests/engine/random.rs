use lockstride_engine::{Entity, Name, Random};

use crate::load;

const DRAWS: u64 = 1 << 16;
const STREAM: Name = Name::new("test");

fn entity(index: u64, generation: u64) -> Entity {
    Entity::from_bits(generation << 32 | index)
}

/// The top 32 bits of each kind of draw.
const KINDS: [fn(Random, Entity) -> u32; 2] =
    [Random::bits, |random, entity| (random.unit(entity) * (1_u64 << 32) as f64) as u32];

/// Every way to count through draws while all else stays the same.
const WALKS: [fn(u64) -> (Random, Entity); 6] = [
    |n| (Random::new(0, 0, STREAM), entity(n, 1)),
    |n| (Random::new(0, 0, STREAM), entity(0, n + 1)),
    |n| (Random::new(n, 0, STREAM), entity(0, 1)),
    |n| (Random::new(0, n, STREAM), entity(0, 1)),
    |n| (Random::new(0, 0, Name::new(&n.to_string())), entity(0, 1)),
    |n| (Random::new(0, 0, STREAM).fork(n), entity(0, 1)),
];

/// With 255 degrees of freedom, a fair source is outside these bounds about once in 100,000 tries.
fn assert_even(bytes: impl Iterator<Item = u8>, what: &str) {
    let mut counts = [0.0; 256];
    bytes.for_each(|byte| counts[usize::from(byte)] += 1.0);
    let mean = counts.iter().sum::<f64>() / 256.0;
    let chi_square: f64 = counts.iter().map(|count| (count - mean) * (count - mean) / mean).sum();
    assert!((165.0..370.0).contains(&chi_square), "{what}: {chi_square}");
}

#[test]
fn draws_are_even_and_tell_nothing_of_their_neighbours() {
    for (kind, draw) in KINDS.iter().enumerate() {
        for (way, walk) in WALKS.iter().enumerate() {
            let draws: Vec<_> = (0..DRAWS).map(walk).map(|(random, entity)| draw(random, entity)).collect();
            for shift in (0..32).step_by(4) {
                let what = format!("kind {kind}, walk {way}, bit {shift}");
                let nibble = |draw: u32| (draw >> shift & 15) as u8;
                assert_even(draws.iter().map(|draw| draw.rotate_right(shift) as u8), &what);
                assert_even(draws.chunks(2).map(|pair| nibble(pair[0]) << 4 | nibble(pair[1])), &what);
            }
        }
    }
}

#[test]
fn no_two_handles_draw_alike_tick_after_tick() {
    let powers = || [0].into_iter().chain((0..25).map(|bit| 1 << bit));
    let handles = powers().flat_map(|index| powers().take(22).map(move |age| entity(index, 1 + age)));
    let draws = |entity| [0, 1].map(|tick| Random::new(0, tick, STREAM).bits(entity));
    assert_eq!(handles.map(draws).collect::<std::collections::BTreeSet<_>>().len(), 26 * 22);
}

#[test]
fn a_games_numbers_follow_its_seed_and_tick() {
    let mut game = load(r#""seed": 7"#);
    game.step();
    assert_eq!(game.random(STREAM).unit(entity(0, 1)), Random::new(7, 1, STREAM).unit(entity(0, 1)));
    assert_ne!(game.random(STREAM).unit(entity(0, 1)), Random::new(1, 7, STREAM).unit(entity(0, 1)));
}

//! The vector path, the scalar step and the shortcut for plain bodies give the same bits, whatever a game uses.

use lockstride::physics::platformer::{FLAGS, KIND, POSITION, ROOT_MOTION, VELOCITY};
use lockstride::{Entity, Game, Input, Name, Random, Simd, Value};
use lockstride_scenes::platformer::{bots, crowd, drawn, hilly, mixed, mover};
use lockstride_scenes::{Json, json, load};
use proptest::prelude::*;

use crate::support::{assert_same_on_every_path, seeded, tuned, with};

const GLYPHS: [char; 24] = [
    '#', '#', '~', '>', 'S', '-', 'H', '^', '.', '.', '.', '.', '.', '.', '.', '.', '.', '.', '.', '.', '.', '.', '.',
    '/',
];

/// A jumble of tiles, with each setting on or off by a bit of `settings`.
fn jumble(seed: u64, settings: u16) -> Json {
    let has = |bit: u16| settings >> bit & 1 == 1;
    let glyphs = &GLYPHS[..GLYPHS.len() - usize::from(has(13))];
    let glyph = |x: usize, y: usize| {
        let die = Random::new(seed, (x / 2 * 64 + y) as u64, Name::new("tiles")).bits(Entity::NONE);
        if y == 23 { '#' } else { glyphs[die as usize % glyphs.len()] }
    };
    let lift = with(mover([3.0, 1.0], 200, |tick| [5.0 + tick / 10.0, 20.0 - tick / 20.0]), "pushes", true);
    let entities = [bots(61), with(bots(19), "mode", "roam"), lift];
    let mut scene = drawn([40, 24], glyph, &entities[..2 + usize::from(has(14))]);

    let mut config = json!({ "solver": if has(15) { "swept" } else { "axis" } });
    let feel = json!({
        "airJumps": 1, "fallGravity": 1.5, "apexGravity": 0.5, "wallSlideSpeed": 3, "wallJump": [9, 13], "cornerCorrection": 0.4,
        "liftMomentum": 0.5, "ledgeGrab": true, "crouchHeight": 0.5, "analogSpeed": true, "dropThrough": false,
        "jumpHeight": 3, "crouchSpeed": 0.4,
    });
    for ((key, value), _) in feel.as_object().unwrap().iter().zip(0..).filter(|(_, bit)| has(*bit)) {
        config[key] = value.clone();
    }
    config["modes"] = json!({
        "swim": { "enabled": true }, "glide": { "enabled": true }, "roam": { "gravity": 0, "vertical": true },
        "dash": { "gravity": 0, "accel": 0, "drag": 0, "entrySpeed": [25, 0], "duration": 0.2, "cooldown": 0.3, "enter": ["action:dash"] },
    });
    scene["kits"][0]["config"] = config;
    let solid = |material: &str| json!({ "tile": "solid", "material": material });
    scene["level"]["legend"] = json!({ "~": solid("ice"), ">": solid("belt"), "S": solid("spring") });
    scene["data"] = json!({
        "materials": [{ "id": "ice", "friction": 0.1, "bounce": 0.5 }, { "id": "belt", "conveyor": [3, 0], "speed": 0.5 }, { "id": "spring", "launch": 20 }],
        "zones": [{ "id": "pool", "shape": "box", "center": [10, 18], "size": [12, 9], "tags": ["water"] }],
    });
    scene
}

/// Now and then each body gets any input, a knock or root motion.
fn meddle(game: &mut Game) {
    let random = game.random(Name::new("input"));
    for body in game[KIND].entities().to_vec() {
        let [turn, x, y] = [0, 1, 2].map(|die| random.fork(die).unit(body) * 2.0 - 1.0);
        if turn > 0.85 {
            let buttons = u64::from(random.bits(body) & (random.bits(body) >> 8 | 1) & 0xf);
            let axes = [x as f32, if turn > 0.95 { y as f32 } else { 0.0 }, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
            game.set_input(body, Input { buttons, axes }).unwrap();
        } else if turn < -0.99 {
            let knock = json!({ "id": "k", "velocity": [20.0 * x, 20.0 * y], "duration": 0.11, "mix": if x > y { "add" } else { "override" } });
            game.call("character.control.addMove", Some(body), &[Value::of(&knock)]).unwrap();
        } else if turn < -0.98 {
            game.set(body, ROOT_MOTION, [x.round(), 0.0]).unwrap();
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_settings_give_one_hash_at_every_width_and_after_a_restore(seed: u64, settings: u16) {
        assert_same_on_every_path(&jumble(seed, settings), 150, meddle);
    }
}

#[test]
fn a_plain_crowd_moves_the_same_beside_a_body_that_is_not() {
    for scene in [crowd(1000), hilly(1000), tuned(crowd(1000), json!({ "runFriction": 0, "airFriction": 0 }))] {
        let [mut plain, mut other] = [(); 2].map(|()| load(&scene));
        for game in [&mut plain, &mut other] {
            game.write(KIND, VELOCITY, 0, &[[-0.0; 2]; 500]).unwrap();
        }
        let last = other[KIND].entities()[999];
        other.set(last, ROOT_MOTION, [1.0, 0.0]).unwrap();
        let bits = |game: &Game| {
            let table = &game[KIND];
            let numbers = [POSITION, VELOCITY].into_iter().flat_map(|column| table[column][..999].as_flattened());
            (Vec::from_iter(numbers.map(|number| number.to_bits())), table[FLAGS][..999].to_vec())
        };
        for _ in 0..200 {
            plain.step();
            other.step();
            assert!(bits(&plain) == bits(&other), "tick {}", plain.tick());
        }
    }
}

#[test]
fn a_crowd_in_mixed_modes_is_the_same_on_any_threads() {
    let [one, many] = [(1, Simd::Off), (3, Simd::Auto)].map(|(threads, simd)| {
        let mut game = load(&mixed(5003));
        game.set_threads(threads).unwrap();
        game.set_simd(simd);
        let events = (0..90).fold(0, |so_far, _| {
            game.step();
            game.hash_events(so_far)
        });
        (game.hash(), events)
    });
    assert_eq!(one, many);
}

#[test]
fn a_plain_body_has_the_bytes_of_its_released_columns_and_no_more() {
    let [few, many] = [1000, 2000].map(|count| {
        let mut game = load(&crowd(count));
        game.step();
        game.snapshot().copied_bytes()
    });
    assert_eq!((many - few) / 1000, 96);
}

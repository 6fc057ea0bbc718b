use lockstride::{Error, Game, Value};
use lockstride_scenes::{Json, json};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

/// A floor of 100 m, with its top at y = 0, and a character named `player` at the origin.
pub(crate) fn yard(config: Json, others: &[Json]) -> Json {
    let player = json!({ "name": "player", "kind": "character" });
    json!({
        "kits": [{ "id": "character.third_person", "config": config }],
        "level": { "boxes": [{ "min": [-50, -1, -50], "max": [50, 0, 50] }] },
        "entities": others.iter().chain([&player]).collect::<Vec<_>>(),
    })
}

/// Loads a game whose only file is `level`, under any name.
pub(crate) fn open(scene: &Json, level: impl ToString) -> Result<Game, Error> {
    let level = level.to_string();
    lockstride::loader().files(move |_| Ok(level.clone().into())).load_str(&scene.to_string())
}

pub(crate) fn call(game: &mut Game, service: &str, args: Json) -> Result<Json, Error> {
    Ok(json!(game.call(service, None, Value::of(&args).as_list().unwrap())?))
}

pub(crate) fn press(game: &mut Game, action: &str, value: f32) {
    game.set_action(game.find("player").unwrap(), action, value).unwrap();
}

#[track_caller]
pub(crate) fn assert_near<const N: usize>(got: [impl Into<f64>; N], want: [f64; N], within: f64) {
    let got = got.map(Into::into);
    assert!(got.iter().zip(want).all(|(got, want)| (got - want).abs() <= within), "{got:?} is not {want:?}");
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

use lockstride_arena::{ArenaKit, craft};
use lockstride_engine::{Error, Game, Loader, Value};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};

pub(crate) fn loader() -> Loader {
    Loader::new().kit(ArenaKit).files(|path| std::fs::read(path))
}

pub(crate) fn try_load(fields: Json, crafts: Json) -> Result<Game, Error> {
    loader()
        .load_str(&json!({"kits": [{"id": "arena"}], "data": {"playfields": fields}, "entities": crafts}).to_string())
}

/// A game whose player is in all the playfields.
pub(crate) fn with_player(fields: Json, position: [f64; 2], velocity: [f64; 2]) -> Game {
    let ids: Vec<_> = fields.as_array().unwrap().iter().map(|field| field["id"].clone()).collect();
    let player = json!({"name": "player", "kind": "craft", "position": position, "velocity": velocity, "radius": 8, "playfields": ids});
    try_load(fields, json!([player])).unwrap()
}

pub(crate) fn try_call(game: &mut Game, method: &str, args: Json) -> Result<Json, Error> {
    let args: Vec<_> = args.as_array().unwrap().iter().map(Value::of).collect();
    game.call(&format!("arena.{method}"), None, &args).map(|answer| json!(answer))
}

pub(crate) fn call(game: &mut Game, method: &str, args: Json) -> Json {
    try_call(game, method, args).unwrap()
}

/// The payloads of the events of so many ticks.
pub(crate) fn run(game: &mut Game, ticks: usize) -> Vec<Json> {
    let tick = |_| {
        game.step();
        game.events().map(|event| json!(event.payload())).collect::<Vec<_>>()
    };
    (0..ticks).flat_map(tick).collect()
}

/// Of the first craft.
pub(crate) fn position(game: &Game) -> [f64; 2] {
    game[craft::KIND][craft::POSITION][0]
}

pub(crate) fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    libm::hypot(a[0] - b[0], a[1] - b[1])
}

/// Of the first craft.
pub(crate) fn velocity(game: &Game) -> [f64; 2] {
    game[craft::KIND][craft::VELOCITY][0]
}

#[track_caller]
pub(crate) fn assert_near(found: [f64; 2], wanted: [f64; 2]) {
    assert!(distance(found, wanted) < 1e-6, "{found:?} is not {wanted:?}");
}

pub(crate) fn solid(id: &str, origin: [f64; 2], size: [f64; 2], edges: &str) -> Json {
    json!({"id": id, "shape": "bounds", "origin": origin, "size": size, "edges": edges, "solid": true})
}

/// 800 by 600.
pub(crate) fn court(edges: &str) -> Json {
    json!({"id": "court", "shape": "bounds", "size": [800, 600], "edges": edges})
}

pub(crate) fn register(game: &mut Game, entry: Json) {
    game.register("playfields", &Value::of(&entry)).unwrap();
}

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

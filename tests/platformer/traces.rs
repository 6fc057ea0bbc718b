//! Recorded output of the movement model that the `axis` solver reproduces.
//!
//! Each line of `traces.jsonl` is a case. A body has its inputs as `[tick, move_x, jump]`, every 50th of its states,
//! and the 64-bit FNV-1a hash of them all as little-endian `f64`s. A state is x, y, vx, vy, grounded, jumped, landed,
//! hit a wall, and the index of the mover stood on or -1.

use lockstride::physics::{mover, platformer};
use lockstride::{Entity, Game, Simd};
use lockstride_scenes::{Json, json, load};
use serde::Deserialize;

use crate::support::State;

/// Enough to fill whole vectors and leave a tail.
const COPIES: usize = 19;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Case {
    name: String,
    tick_rate: f64,
    size: [f64; 2],
    rows: Vec<String>,
    movers: Vec<Json>,
    bodies: Vec<Trace>,
}

#[derive(Deserialize)]
struct Trace {
    start: [f64; 2],
    inputs: Vec<(usize, f32, f32)>,
    every50th: Vec<[f64; 9]>,
    ticks: usize,
    fnv: String,
}

#[test]
fn every_width_matches_the_recorded_model_bit_for_bit() {
    let cases: Vec<Case> =
        include_str!("traces.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 9);
    for case in &cases {
        [Simd::Auto, Simd::UpTo256, Simd::UpTo128, Simd::Off].into_iter().for_each(|simd| replay(case, simd));
    }
}

fn replay(case: &Case, simd: Simd) {
    let traces = || case.bodies.iter().cycle().take(COPIES);
    let movers = case.movers.iter().map(|path| json!({ "kind": "mover", "size": case.size, "path": path }));
    let bodies = traces().map(|trace| json!({ "kind": "platformer", "position": trace.start }));
    let mut game = load(&json!({
        "tickRate": case.tick_rate,
        "kits": [{ "id": "physics.platformer", "config": { "size": case.size } }],
        "level": { "rows": case.rows },
        "entities": movers.chain(bodies).collect::<Vec<_>>(),
    }));
    game.set_simd(simd);
    let bodies = game[platformer::KIND].entities().to_vec();
    let mut hashes = [0xcbf2_9ce4_8422_2325_u64; COPIES];
    for tick in 0..traces().map(|trace| trace.ticks).max().unwrap() {
        for (body, trace) in bodies.iter().zip(traces()) {
            for (_, move_x, jump) in trace.inputs.iter().filter(|input| input.0 == tick) {
                game.set_action(*body, "move_x", *move_x).unwrap();
                game.set_action(*body, "jump", *jump).unwrap();
            }
        }
        game.step();
        for ((body, trace), hash) in
            bodies.iter().zip(traces()).zip(&mut hashes).filter(|((_, trace), _)| tick < trace.ticks)
        {
            let state = recorded_form(&game, *body);
            if tick % 50 == 49 {
                assert_eq!(state, trace.every50th[tick / 50], "{}, {simd:?}, tick {tick}", case.name);
            }
            let bytes = state.into_iter().flat_map(f64::to_le_bytes);
            *hash = bytes.fold(*hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        }
    }
    for (hash, trace) in hashes.iter().zip(traces()) {
        assert_eq!(format!("{hash:016x}"), trace.fnv, "{}, {simd:?}", case.name);
    }
}

fn recorded_form(game: &Game, body: Entity) -> [f64; 9] {
    let State { x, y, velocity: [vx, vy], flags } = State::of(game, body);
    let [grounded, jumped, landed, wall] = [0, 1, 2, 3].map(|bit| f64::from(flags >> bit & 1));
    let carrier = game.get(body, platformer::CARRIER).unwrap();
    let index = game[mover::KIND].entities().iter().position(|mover| *mover == carrier);
    [x, y, vx, vy, grounded, jumped, landed, wall, index.map_or(-1.0, |index| index as f64)]
}

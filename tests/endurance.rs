//! A game that spawns and despawns for ever holds its memory steady. This is a program of its own, since it counts
//! with the global allocator. `TICKS` sets the length of the run.

use std::alloc::System;
use std::collections::VecDeque;

use lockstride::{Game, Value};
use lockstride_scenes::{Json, json, load};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn bytes_in_use() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

/// In each tick the oldest of 16 entities goes, and one with a new name comes.
fn churn(mut game: Game, ticks: u64, describe: fn(u64) -> Json) {
    let mut alive = VecDeque::new();
    let mut snapshot = game.snapshot();
    let mut peaks = [0; 10];
    for tick in 0..ticks {
        let mut description = describe(tick);
        description["name"] = format!("entity {tick:09}").into();
        alive.extend(game.spawn(&Value::of(&description)).unwrap());
        if description["kind"] == "platformer" {
            game.call("platformer.takes.start", alive.back().copied(), &[]).unwrap();
        }
        if alive.len() > 16 {
            game.despawn(alive.pop_front().unwrap()).unwrap();
        }
        game.step();
        if tick % 64 == 0 {
            game.snapshot_into(&mut snapshot);
            game.step();
            game.restore(&snapshot).unwrap();
        }
        let peak = &mut peaks[(tick * 10 / ticks) as usize];
        *peak = bytes_in_use().max(*peak);
    }
    println!("bytes in use at the peak of each tenth of {ticks} ticks: {peaks:?}");
    // A leak of a byte in each tick is more than this.
    assert!(peaks[9] < peaks[1] + ticks as usize / 2);
}

fn main() {
    let ticks = std::env::var("TICKS").map_or(20_000, |ticks| ticks.parse().unwrap());
    let flat = json!({
        "kits": [{ "id": "physics.platformer" }, { "id": "arena" }],
        "level": { "rows": ["........", "........", "###^####"] },
        "data": { "playfields": [{ "id": "space", "shape": "wrap", "size": [80, 60] }] },
    });
    churn(load(&flat), ticks, |tick| match tick % 3 {
        0 => json!({ "kind": "platformer", "position": "scatter", "bot": "wander" }),
        1 => json!({ "kind": "mover", "path": [[tick % 8, 0], [1, tick]] }),
        _ => json!({ "kind": "craft", "position": "scatter", "drift": 30, "playfields": ["space"] }),
    });

    let world = json!({
        "kits": [{ "id": "character.third_person" }, { "id": "movement.traversal" }],
        "level": { "boxes": [{ "min": [-9, -1, -9], "max": [9, 0, 9] }] },
        "data": { "zones": [{ "id": "pool", "shape": "box", "center": [0, 1, 0], "size": [9, 4, 9], "tags": ["water"] }] },
    });
    churn(load(&world), ticks, |tick| match tick % 4 {
        0 => json!({ "kind": "piece", "size": [1, 1, 1.0 + tick as f64 * 1e-7], "position": [7, 0, 7] }),
        1 => json!({ "kind": "platform", "size": [1, 1, 1], "position": [-7, 0, 7], "spin": 1 }),
        _ => json!({ "kind": "character", "position": [tick % 7, 0, 0], "bot": "wander" }),
    });
}

//! A steady tick allocates nothing. This is a program of its own, since it counts with the global allocator.

use std::alloc::System;

use lockstride::modes::character::{KIND, MODE_SEQ};
use lockstride::physics::{TileQuery, platformer};
use lockstride::spatial::layers::QueryOptions;
use lockstride::{Game, Simd, Value};
use lockstride_scenes::action::Trial;
use lockstride_scenes::athletes::Athletes;
use lockstride_scenes::character::{bots, resting, staged};
use lockstride_scenes::crowds::{hold_up_or_down, motley, scaffolded, spiked};
use lockstride_scenes::platformer::{hilly, traffic};
use lockstride_scenes::stage::Stage;
use lockstride_scenes::{Json, example, json, load, run, sensing};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn allocations(work: impl FnOnce()) -> usize {
    let region = Region::new(ALLOCATOR);
    work();
    region.change().allocations + region.change().reallocations
}

/// The bytes that `calls` registrations allocate stand for their work.
fn registration_bytes(registry: &str, calls: usize, entry: fn(usize) -> Json) -> usize {
    let kits = ["character.third_person", "movement.traversal", "arena"].map(|id| json!({ "id": id }));
    let mut game = load(&json!({ "kits": kits, "entities": [{ "kind": "character" }] }));
    game.step();
    let entries: Vec<_> = (0..calls).map(|n| Value::of(&entry(n))).collect();
    let region = Region::new(ALLOCATOR);
    entries.iter().chain(&entries).for_each(|entry| game.register(registry, entry).unwrap());
    region.change().bytes_allocated
}

fn registrations() {
    let check = |registry: &str, entry: fn(usize) -> Json| {
        let [few, many] = [200, 2000].map(|calls| registration_bytes(registry, calls, entry));
        assert!(many < 20 * few, "ten times as many `{registry}` take {many} bytes, after {few}");
    };
    check("movementModes", |n| json!({ "id": format!("m{n}"), "enter": ["air", "volume:mud"] }));
    check("zones", |n| json!({ "id": format!("z{n}"), "shape": "sphere", "center": [3 * n, 0, 0], "radius": 2 }));
    check("rails", |n| json!({ "id": format!("r{n}"), "points": [[n, 0, 0], [n, 0, 9]] }));
    check("playfields", |n| json!({ "id": format!("p{n}"), "shape": "bounds", "size": [9, 9] }));
}

fn main() {
    registrations();
    shapes();
    characters();
    modes();
    moves();
    routes_and_touches();
    collision_layers_in_2d();
    crowds_in_2d();
    navigation();
    sensors();
    solid_crowds_in_2d();
    // Last, since its worker thread ends in its own time, and allocates as it does.
    platformers();
}

fn routes_and_touches() {
    let mut scene = traffic(1000, 0, 0);
    scene["entities"][0]["touches"] = json!(true);
    let lift =
        json!({ "kind": "mover", "size": [2, 1], "waypoints": [[9, 9], [99, 50]], "speed": 60, "loop": "cycle" });
    scene["entities"].as_array_mut().unwrap().push(lift);
    let mut game = load(&scene);
    run(&mut game, 3);
    assert_eq!(allocations(|| run(&mut game, 120)), 0, "in ticks with routes and touches");
}

fn collision_layers_in_2d() {
    let mut scene = traffic(500, 9, 200);
    scene["level"]["solid"] = json!([{ "layer": "Ground", "collisionLayer": "ground" }]);
    scene["entities"][0]["ignores"] = json!(["ground"]);
    scene["entities"][1]["layer"] = json!("ground");
    let mut game = load(&scene);
    let mut options = QueryOptions::default();
    options.characters = true;
    let mut tick = || {
        game.step();
        // Enough that the spatial hash is built, after some that do without.
        for _ in 0..5 {
            platformer::raycast(&game, [0.0; 2], [200.0, 90.0]);
            let all = platformer::overlap(&game, [-1e4; 2], [2e4; 2]).count();
            let bodies = TileQuery::new(&game, &options).bodies_in([-1e4; 2], [2e4; 2]).count();
            assert!(0 < bodies && bodies < all);
        }
    };
    (0..3).for_each(|_| tick());
    assert_eq!(allocations(|| (0..60).for_each(|_| tick())), 0, "in 2D ticks with collision layers, rays and overlaps");
}

fn crowds_in_2d() {
    for (name, scene) in
        [("spikes", spiked(500)), ("profiles", motley(500)), ("ladders", scaffolded(500)), ("slopes", hilly(500))]
    {
        let mut game = load(&scene);
        hold_up_or_down(&mut game);
        run(&mut game, 3);
        assert_eq!(allocations(|| run(&mut game, 120)), 0, "in 2D ticks with {name}");
    }
}

fn navigation() {
    let mut game = lockstride::loader().load(example("fair.game.json")).unwrap();
    game.set_threads(1).unwrap();
    run(&mut game, 300);
    let courier = game.find("courier").unwrap();
    game.set(courier, lockstride::navigation::GOAL, [0.0, 0.0, -40.0]).unwrap();
    assert_eq!(allocations(|| run(&mut game, 120)), 0, "in ticks with orders, searches and a solid crowd");
}

fn sensors() {
    let flat =
        |scene, bodies| load(&sensing(scene, json!({ "rays": { "hits": true, "bodies": bodies }, "window": [5, 5] })));
    let fire = |n: u32| {
        let id = format!("fire{n}");
        json!({ "id": id, "shape": "sphere", "center": [n, 0, n], "radius": 0.3, "tags": ["hazard"] })
    };
    let scene = json!({
        "kits": [{ "id": "character.third_person" }],
        "data": { "zones": Vec::from_iter((0..100).map(fire)) },
        "entities": [bots(100)],
    });
    let deep = staged(&Stage::boxes(), &sensing(scene, json!({ "rays": { "range": 200, "bodies": true } })));
    for mut game in [flat(hilly(300), false), flat(traffic(300, 9, 99), false), flat(traffic(300, 90, 99), true), deep]
    {
        run(&mut game, 3);
        assert_eq!(allocations(|| run(&mut game, 60)), 0, "in ticks with sensors");
    }
}

fn solid_crowds_in_2d() {
    let mut scene = traffic(4000, 30, 400);
    scene["kits"][0]["config"] = json!({ "crowd": true, "crowdPush": 0.5 });
    let mut game = load(&scene);
    run(&mut game, 3);
    assert_eq!(allocations(|| run(&mut game, 200)), 0, "in ticks of a solid 2D crowd");
}

fn moves() {
    let mut athletes = Athletes::new(&Stage::boxes(), 300);
    (0..200).for_each(|_| drop(athletes.step()));
    assert_eq!(allocations(|| run(&mut athletes.game, 120)), 0, "in ticks with the traversal and flight kits");
}

fn modes() {
    let mut game = staged(&Stage::boxes(), &lockstride_scenes::modes::mixed(1000));
    run(&mut game, 3);
    let changes = |game: &Game| game[KIND][MODE_SEQ].iter().sum::<u32>();
    let before = changes(&game);
    assert_eq!(allocations(|| run(&mut game, 120)), 0, "in ticks with zones, hooks and changes of mode");
    assert!(changes(&game) > before + 100, "too few modes changed");
}

fn characters() {
    let mut game = resting(&Stage::boxes(), 1);
    run(&mut game, 3);
    game.reserve(KIND, 2000).unwrap();
    game.spawn(&Value::of(&json!({ "kind": "character", "count": 1500, "position": [0, 9, 0] }))).unwrap();
    run(&mut game, 3);
    assert_eq!(allocations(|| run(&mut game, 120)), 0, "in ticks in which characters fall asleep");

    let mut game = lockstride::loader().load(example("town.game.json")).unwrap();
    game.set_threads(1).unwrap();
    run(&mut game, 3);
    assert_eq!(allocations(|| run(&mut game, 60)), 0, "in ticks of characters");
    let mut game = load(&json!({
        "kits": [{ "id": "character.third_person", "config": { "crowd": true } }],
        "level": { "boxes": [{ "min": [-15, -1, -15], "max": [15, 0, 15] }] },
        "entities": [{ "kind": "character", "count": 900, "position": "scatter", "bot": "wander" }],
    }));
    run(&mut game, 3);
    assert_eq!(allocations(|| run(&mut game, 120)), 0, "in ticks of a solid crowd");
    for Trial { name, mut game, .. } in [Trial::decks(60), Trial::planet(60)] {
        run(&mut game, 60);
        assert_eq!(allocations(|| run(&mut game, 60)), 0, "in ticks of the trial `{name}`");
    }
}

fn shapes() {
    let mut game = lockstride::loader().load(example("hills.game.json")).unwrap();
    game.set_threads(1).unwrap();
    run(&mut game, 3);
    assert_eq!(allocations(|| run(&mut game, 2000)), 0, "in ticks among shapes");
}

fn platformers() {
    let scene = traffic(9001, 90, 400);
    let mut game = load(&scene);
    run(&mut game, 2);
    assert!(allocations(|| drop(game.snapshot())) > 0, "the allocator counts nothing");

    for simd in [Simd::Auto, Simd::Off] {
        game.set_simd(simd);
        assert_eq!(allocations(|| run(&mut game, 100)), 0, "in ticks with {simd:?}");
    }

    let mut snapshot = game.snapshot();
    let mut roll_back = || {
        game.snapshot_into(&mut snapshot);
        run(&mut game, 5);
        game.restore(&snapshot).unwrap();
        assert_ne!(game.hash(), 0);
    };
    roll_back();
    assert_eq!(allocations(roll_back), 0, "in a rollback");

    // Rayon boxes the one task that wakes the second thread, and grows its queue by a block for every 63.
    game.set_threads(2).unwrap();
    run(&mut game, 20);
    let in_rayon = allocations(|| run(&mut game, 100));
    assert!(in_rayon <= 104, "{in_rayon} allocations in 100 ticks on two threads");
}

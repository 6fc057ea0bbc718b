//! One future, whatever the threads, the restores, the rows and the caches.

use lockstride::modes::character::{KIND, POSITION};
use lockstride::navigation::GOAL;
use lockstride::{Game, Save, Simd, Value};
use lockstride_scenes::{Json, json, load, run};

use crate::support::*;

fn busy(count: usize) -> Json {
    let mut scene = yard(rubble(&mut Dice::new(2), 20));
    scene["kits"][1]["config"]["searchBudget"] = json!(300);
    let scene =
        with(scene, json!({ "name": "player", "kind": "character", "position": [19, 0, 19], "goal": [-19, 0, -19] }));
    let scene = with(scene, json!({ "kind": "character", "count": count, "position": "scatter", "goal": [0, 0, 19] }));
    let scene = with(
        scene,
        json!({ "kind": "character", "count": 5, "position": "scatter", "radius": 0.45, "goal": { "follow": "player" } }),
    );
    with(scene, json!({ "kind": "platform", "size": [3, 0.4, 3], "position": [0, 0.2, 0], "spin": 1 }))
}

/// New goals and pieces, as a function of the tick.
fn meddle(game: &mut Game) {
    let dice = &mut Dice::new(game.tick());
    let spot = [dice.between(-19.0, 19.0), 0.0, dice.between(-19.0, 19.0)];
    if game.tick() % 50 == 20 {
        game.spawn(&Value::of(&json!({ "kind": "piece", "size": [4, 2, 1], "position": spot }))).unwrap();
    }
    let mut bodies = bodies(game);
    bodies.sort();
    game.set(bodies[dice.between(1.0, 30.0) as usize], GOAL, spot).unwrap();
}

#[test]
fn threads_vectors_restores_and_saves_change_nothing() {
    // Past one chunk.
    let mut scene = busy(1100);
    scene["kits"][0]["config"]["crowd"] = json!(false);
    let [mut plain, mut shared, mut rewound] = [(); 3].map(|()| load(&scene));
    plain.set_simd(Simd::Off);
    shared.set_threads(3).unwrap();
    for tick in 0..85 {
        if tick % 23 == 18 {
            let snapshot = plain.snapshot();
            for _ in 0..4 {
                meddle(&mut rewound);
                rewound.step();
            }
            rewound.restore(&snapshot).unwrap();
        } else if tick == 77 {
            rewound = load(&scene);
            rewound.load_save(&Save::read("slot", &plain.save().to_bytes()).unwrap()).unwrap();
        }
        let hashes = [&mut plain, &mut shared, &mut rewound].map(|game| {
            meddle(game);
            game.step();
            (game.hash(), game.hash_events(0))
        });
        assert_eq!(hashes, [hashes[0]; 3], "tick {tick}");
    }
}

#[test]
fn the_order_of_rows_changes_nothing() {
    // Both games lose one body. In one it was the first, and the last takes its row.
    let ends = [0, 1].map(|doomed| {
        let mut scene = busy(150);
        let far = |x: i32| json!({ "name": format!("far {x}"), "kind": "character", "position": [100 + 9 * x, 0, 0] });
        scene["entities"].as_array_mut().unwrap().insert(0, far(0));
        let mut game = load(&with(
            with(
                with(scene, walker([19.0, 0.0, -19.0], [0.0, 0.0, 19.0])),
                walker([19.0, 0.0, -18.0], [0.0, 0.0, 19.0]),
            ),
            far(1),
        ));
        [doomed, 1 - doomed]
            .into_iter()
            .take(1 + doomed)
            .for_each(|x| game.despawn(game.find(&format!("far {x}")).unwrap()).unwrap());
        run(&mut game, 400);
        let mut ends: Vec<_> =
            bodies(&game).into_iter().map(|body| (body, place(&game, body))).filter(|(_, at)| at.x < 99.0).collect();
        let rows: Vec<_> = ends.iter().map(|end| end.0).collect();
        ends.sort_by_key(|end| end.0);
        (rows, ends)
    });
    assert!(ends[0].0 != ends[1].0 && ends[0].1 == ends[1].1);
}

#[test]
fn a_recording_of_the_input_plays_without_the_kit() {
    let mut scene = busy(60);
    let mut steered = load(&scene);
    scene["kits"].as_array_mut().unwrap().pop();
    scene["entities"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|entity| _ = entity.as_object_mut().unwrap().remove("goal"));
    let mut played = load(&scene);
    for tick in 0..500 {
        steered.step();
        let inputs: Vec<_> = bodies(&steered).into_iter().map(|body| steered.input(body).unwrap()).collect();
        played.set_inputs(KIND, &inputs).unwrap();
        played.step();
        assert!(steered[KIND][POSITION] == played[KIND][POSITION], "tick {tick}");
    }
    assert!(place(&played, played.find("player").unwrap()).x < 5.0);
}

#[test]
fn mapping_between_steps_is_unseen() {
    let mut game = load(&busy(30));
    game.step();
    game.spawn(&Value::of(&json!({ "kind": "piece", "size": [4, 2, 1], "position": [3, 0, 3] }))).unwrap();
    let seen = |game: &Game| (game.hash(), game.epoch(), game.events().count());
    let before = seen(&game);
    call(&mut game, "navigation.stats", None, json!([])).unwrap();
    assert!(before.2 > 0 && before == seen(&game));
}

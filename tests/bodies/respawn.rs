use lockstride::physics::platformer::{KIND, POSITION};
use lockstride::{Context, Entity, Faults, Game, Kit, Save, Setup, Value};
use lockstride_scenes::platformer::{bots, player};
use lockstride_scenes::{Json, examples, json, load, run};

use crate::support::*;

fn reopened(game: &Game, scene: &Json) -> Game {
    let mut other = load(scene);
    other.load_save(&Save::read("it", &game.save().to_bytes()).unwrap()).unwrap();
    other
}

#[test]
fn every_body_of_every_example_is_back_as_it_loaded() {
    for example in examples::all() {
        let mut game = example.game();
        if kind(&game).is_some() {
            let first = all_cells(&game);
            (0..150).for_each(|_| example.step(&mut game));
            assert!(all_cells(&game) != first);
            respawn_all(&mut game).unwrap();
            let mut cells = all_cells(&game).into_iter().flatten().zip(first.into_iter().flatten());
            assert_eq!(cells.find(|(now, then)| now != then), None, "{}", example.name);
        }
    }
}

#[test]
fn finding_the_first_rows_leaves_no_trace() {
    for example in examples::all() {
        let mut games = [example.game(), example.game()];
        if kind(&games[0]).is_some() {
            // One finds them now, and the other in the middle of play.
            respawn_all(&mut games[0]).unwrap();
            for game in &mut games {
                (0..60).for_each(|_| example.step(game));
                respawn_all(game).unwrap();
                (0..30).for_each(|_| example.step(game));
            }
            assert_eq!(games[0].hash(), games[1].hash(), "{}", example.name);
        }
    }
}

#[test]
fn a_scattered_body_goes_back_to_its_own_place_though_the_level_has_changed() {
    let mut game = load(&side(&[bots(30)]));
    let first = all_cells(&game);
    game.call("physics.tiles.set", None, Value::of(&json!([[0, 0], "solid", [12, 19]])).as_list().unwrap()).unwrap();
    run(&mut game, 10);
    let shared = game.hash_shared();
    respawn_all(&mut game).unwrap();
    assert!(all_cells(&game) == first && game.hash_shared() == shared);
}

#[test]
fn bodies_spawned_at_run_time_go_back_through_a_snapshot_and_a_save() {
    let flat = [
        json!({ "kind": "platformer", "count": 4, "position": "scatter", "bot": "wander", "ignores": ["fence"] }),
        json!({ "kind": "platformer", "name": "late", "position": [5, 2], "velocity": [3, -2] }),
        json!({ "kind": "platformer", "position": [7, 2], "columns": { "platformer.facing@1": -1 } }),
    ];
    let spatial = [
        json!({ "kind": "character", "count": 4, "position": "scatter", "bot": "wander", "height": 1.2, "yaw": 1 }),
        json!({ "kind": "character", "position": [1, 5, 2], "up": [1, 1, 0], "mode": "glide" }),
        json!({ "kind": "character", "position": [4, 0, 2], "columns": { "character.stamina@1": 7 } }),
    ];
    for (scene, descriptions) in [(side(&[]), flat), (yard(&[]), spatial)] {
        let mut game = load(&scene);
        run(&mut game, 7);
        descriptions.iter().for_each(|description| _ = game.spawn(&Value::of(description)).unwrap());
        let first = all_cells(&game);
        run(&mut game, 90);
        let mut restored = load(&scene);
        restored.restore(&game.snapshot()).unwrap();
        for game in [&mut reopened(&game, &scene), &mut restored, &mut game] {
            respawn_all(game).unwrap();
            assert_eq!(all_cells(game), first);
        }
    }
}

#[test]
fn a_despawn_leaves_no_record() {
    let mut game = load(&side(&[]));
    let empty = game.hash_shared();
    let bodies = [bots(2), bots(1)].map(|description| game.spawn(&Value::of(&description)).unwrap()).concat();
    bodies[..2].iter().for_each(|body| game.despawn(*body).unwrap());
    respawn_all(&mut game).unwrap();
    game.despawn(bodies[2]).unwrap();
    assert_eq!(game.hash_shared(), empty);
}

#[test]
fn a_mask_picks_rows_whatever_has_moved_them() {
    let mut game = load(&side(&[bots(4)]));
    let first = all_cells(&game);
    game.despawn(game[KIND].entities()[0]).unwrap();
    run(&mut game, 50);
    let mut expected = all_cells(&game);
    expected[0] = first[3].clone();
    expected[2] = first[2].clone();
    control(&mut game, "respawnWhere", json!([[true, false, 1]])).unwrap();
    assert_eq!(all_cells(&game), expected);
}

#[test]
fn a_respawn_that_cannot_be_whole_changes_nothing() {
    let mut game = load(&side(&[bots(2)]));
    run(&mut game, 20);
    let copy = game.copy_rows(KIND, &[0]).unwrap();
    game.spawn_rows(&copy, &[0]).unwrap();
    let hash = game.hash();
    let causes = [json!([[1, 1, 1]]), json!([[1, 1]]), json!([[1, "yes", 0]])]
        .map(|args| control(&mut game, "respawnWhere", args).unwrap_err().to_string());
    assert!(causes[0].contains("has no spawn to go back to"), "{causes:?}");
    assert!(causes[1].contains("the mask has 2 items for the 3 entities") && causes[2].contains("true or false"));
    assert_eq!(game.hash(), hash);
}

#[test]
fn after_a_patch_a_named_body_goes_to_its_new_spawn() {
    let mut game = load(&side(&[player([3.0, 18.0])]));
    run(&mut game, 20);
    let mut patched = reopened(&game, &side(&[bots(2), player([9.0, 4.0])]));
    control(&mut patched, "respawn", json!([])).unwrap();
    assert_eq!(patched.get(patched.find("player").unwrap(), POSITION), Ok([9.0, 4.0]));
}

#[test]
fn after_patches_a_body_with_no_name_goes_to_its_own_item_or_to_none() {
    let at = |x: f64| json!({ "kind": "platformer", "position": [x, 4] });
    let places =
        |game: &mut Game| respawn_all(game).map(|()| Vec::from_iter(game[KIND][POSITION].iter().map(|it| it[0])));
    let mut game = load(&side(&[at(1.0), at(2.0)]));
    run(&mut game, 20);
    let mut inserted = reopened(&game, &side(&[at(9.0), at(1.0), at(2.0)]));
    assert_eq!(places(&mut inserted), Ok(vec![1.0, 2.0]));
    assert_eq!(places(&mut reopened(&inserted, &side(&[at(9.0), at(5.0), at(2.0)]))), Ok(vec![5.0, 2.0]));
    assert!(places(&mut reopened(&game, &side(&[at(2.0)]))).is_err_and(|error| error.to_string().contains("no spawn")));
}

#[test]
fn after_a_patch_a_follower_respawns_with_its_leader() {
    let scene = |first: &[Json]| {
        let dog = json!({ "name": "dog", "kind": "platformer", "position": [9, 18], "goal": { "follow": "player" } });
        let mut scene = side(&[first, &[player([3.0, 18.0]), dog]].concat());
        scene["kits"].as_array_mut().unwrap().push(json!({ "id": "navigation", "config": { "links": false } }));
        scene
    };
    let mut patched = reopened(&load(&scene(&[])), &scene(&[bots(1)]));
    respawn_all(&mut patched).unwrap();
    assert_eq!(patched.get(patched.find("dog").unwrap(), lockstride::navigation::LEADER), patched.find("player"));
}

#[test]
fn a_listener_respawns_a_body_in_the_middle_of_a_step() {
    struct Lives;

    impl Kit for Lives {
        fn id(&self) -> &str {
            "lives"
        }

        fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
            use lockstride::physics::platformer::Landed;
            setup.listen(|cx: &mut Context, body: Entity, _: Landed| cx.respawn(body).unwrap());
            Ok(())
        }
    }

    let mut scene = side(&[player([3.0, 12.0]), player([9.0, 12.0])]);
    scene["entities"][1]["name"] = json!("other");
    scene["kits"].as_array_mut().unwrap().push(json!({ "id": "lives" }));
    let mut game = lockstride::loader().kit(Lives).load_str(&scene.to_string()).unwrap();
    let first = all_cells(&game);
    while game.events().count() == 0 {
        game.step();
    }
    assert_eq!((game.events().count(), all_cells(&game)), (2, first));
}

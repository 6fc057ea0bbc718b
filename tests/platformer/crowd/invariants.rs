//! What holds for any crowd.

use super::*;

/// Wanderers of three sizes among movers or hills, of which some can be pushed and some crouch.
fn motley(mut scene: Json, seed: u64) -> Json {
    let profiles = json!([
        { "id": "giant", "size": [1.6, 1.9], "solver": "swept", "cornerCorrection": 0.3 },
        { "id": "imp", "size": [0.3, 0.4], "runSpeed": 20, "crowdPush": 0.7, "airJumps": 1 },
    ]);
    let entities = scene["entities"].as_array_mut().unwrap();
    entities.extend([with(bots(40), "profile", "giant"), with(bots(200), "profile", "imp")]);
    with_config(with(with_data(scene, "platformerProfiles", profiles), "seed", seed), json!({ "crowd": true }))
}

#[test]
fn a_crowd_is_the_same_on_every_path() {
    let flags = assert_same_on_every_path(&motley(traffic(600, 60, 100), 1), 60, |_| ());
    assert_eq!(flags & (LANDED | HIT_WALL | JUMPED), LANDED | HIT_WALL | JUMPED);
}

#[test]
fn a_crowd_is_the_same_in_any_order_of_rows_and_on_any_threads() {
    let mut scene = motley(traffic(2500, 60, 100), 2);
    let dummies = json!({ "kind": "platformer", "count": 900, "position": [9, -50] });
    scene["entities"].as_array_mut().unwrap().insert(0, dummies);
    let ends = [false, true].map(|is_reversed| {
        let mut game = load(&scene);
        game.set_threads(1 + usize::from(is_reversed)).unwrap();
        let mut dummies = game[KIND].entities().to_vec();
        let bodies = dummies.split_off(900);
        if is_reversed {
            dummies.reverse();
        }
        dummies.into_iter().for_each(|dummy| game.despawn(dummy).unwrap());
        run(&mut game, 100);
        (game[KIND].entities().to_vec(), Vec::from_iter(bodies.into_iter().map(|body| State::of(&game, body))))
    });
    assert_ne!(ends[0].0, ends[1].0);
    assert_eq!(ends[0].1, ends[1].1);
}

#[test]
fn crowd_push_is_from_zero_to_one() {
    assert!(refusal(&with_config(side_view(bare, &[]), json!({ "crowdPush": 1.5 }))).contains("crowdPush"));
    let mut game = load(&side_view(bare, &[]));
    assert!(game.register("platformerProfiles", &Value::of(&json!({ "id": "a", "crowdPush": -1 }))).is_err());
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn bodies_that_are_apart_stay_apart(
        seed in 0..1000_u64, rate in prop::sample::select(&RATES), is_hilly: bool, speed in 5.0..200.0, push in 0..2,
    ) {
        let mut scene = traffic(500, 150, 400);
        if is_hilly {
            scene["level"] = hilly(1)["level"].take();
        }
        let scene = with_config(motley(scene, seed), json!({ "runSpeed": speed, "crowdPush": push }));
        let mut throng = Throng::new(&with(scene, "tickRate", rate));
        while overlap_of(&throng.game) > 1e-5 {
            throng.game.step();
            prop_assert!(throng.game.tick() < 250, "they do not come apart");
        }
        throng.run(150);
    }

    #[test]
    fn any_few_get_through_a_door_in_a_wall_that_runs_across(
        rate in prop::sample::select(&RATES[1..]), places in prop::collection::vec([30.0..50.0, 32.0..39.0], 2..25),
    ) {
        let entities: Vec<_> = places.into_iter().map(body).collect();
        let mut throng = Throng::new(&top_down(|x, y| wall_with_door(y, x), &entities));
        run(&mut throng.game, rate / 2);
        while throng.game[KIND][POSITION].iter().any(|position| position[1] < 41.0) {
            for n in 0..entities.len() {
                let at = throng.state(n);
                let way = if at.y > 40.0 { [0.0, -1.0] } else { [40.15 - at.x, at.y - 40.55].map(|it| it / 100.0) };
                throng.hold(n, "move_x", way[0] as f32).hold(n, "move_y", way[1] as f32);
            }
            prop_assert!(throng.run(1).game.tick() < 40 * rate as u64, "{:?}", throng.game[KIND][POSITION].to_vec());
        }
    }

    #[test]
    fn nobody_in_a_corridor_swaps_places(
        rate in prop::sample::select(&RATES),
        push in 0.0..1.0,
        knocks in prop::collection::vec((0..12_usize, -2000.0..2000.0), 60),
    ) {
        let line: Vec<_> = (0..12).map(|n| body([20.0 + 3.0 * f64::from(n), FLOOR])).collect();
        let scene = side_view(|_, y| if y == 37 { '#' } else { '.' }, &line);
        let mut throng = Throng::new(&with(with_config(scene, json!({ "crowdPush": push })), "tickRate", rate));
        for (body, speed) in knocks {
            throng.game.set(throng.bodies[body], VELOCITY, [speed, 0.0]).unwrap();
            prop_assert!(throng.run(1).game[KIND][POSITION].is_sorted_by_key(|position| position[0]));
        }
    }
}

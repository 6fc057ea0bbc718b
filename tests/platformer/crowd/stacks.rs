//! Bodies on top of each other, among movers, ladders and hazards.

use super::*;

#[test]
fn a_body_lands_on_a_head_once_and_jumps_from_it() {
    for (scene, rate) in variants(side_view(bare, &[body([10.3, 20.0]), body([10.0, FLOOR])])) {
        let mut throng = Throng::new(&scene);
        let mut speeds = Vec::new();
        for _ in 0..2 * rate {
            let faller = throng.run(1).bodies[0];
            let events = throng.game.events().filter(|event| event.entity() == faller);
            speeds.extend(events.filter_map(|event| event.get::<Landed>()).map(|landed| landed.speed));
        }
        assert_eq!(speeds, [28.0]);
        throng.assert_still();
        throng.state(0).assert_at([10.3, FLOOR - BODY[1]]);
        assert_eq!((throng.state(0).flags, throng.state(0).velocity), (GROUNDED, [0.0; 2]));
        assert!(throng.hold(0, "jump", 1.0).run(1).state(0).is(JUMPED));
        assert_eq!(throng.run(2 * rate).count(0, "platformer.landed"), 2);
    }
}

#[test]
fn a_head_gives_coyote_time_and_air_jumps_back() {
    let scene = side_view(bare, &[body([10.0, 30.0]), body([10.0, FLOOR])]);
    let mut throng = Throng::new(&with_config(scene.clone(), json!({ "airJumps": 1 })));
    throng.run(5).hold(0, "jump", 1.0).run(1);
    assert_eq!(throng.game[KIND][AIR_JUMPS], [1, 0]);
    assert_eq!(throng.run(120).game[KIND][AIR_JUMPS], [0, 0]);

    let mut throng = Throng::new(&scene);
    throng.run(60).hold(0, "move_x", 1.0);
    while throng.run(1).state(0).is(GROUNDED) {}
    assert!(throng.run(2).hold(0, "jump", 1.0).run(1).state(0).is(JUMPED));
}

#[test]
fn one_that_jumps_under_another_bumps_its_head() {
    let mut throng = Throng::new(&side_view(bare, &stack(10.0, 39.0, 2)));
    throng.run(5).hold(0, "jump", 1.0).assert_still();
    assert_eq!([throng.count(0, "platformer.jumped"), throng.count(1, "platformer.landed")], [1, 1]);
}

#[test]
fn a_stack_is_carried_over_a_hill_by_the_one_that_walks() {
    let mound = |x: usize, y: usize| if y == 38 { "/##\\".chars().nth(x.wrapping_sub(15)).unwrap_or('.') } else { '.' };
    for (scene, rate) in variants(side_view(mound, &stack(10.0, 39.0, 6))) {
        let mut throng = Throng::new(&scene);
        throng.run(3).assert_still();
        throng.hold(0, "move_x", 1.0);
        for _ in 0..2 * rate {
            let base = throng.run(1).state(0);
            (1..6).for_each(|n| throng.state(n).assert_at([base.x, base.y - BODY[1] * n as f64]));
        }
        assert!(throng.state(0).x > 26.0);
        assert!((0..6).all(|n| throng.count(n, "platformer.landed") == 1), "{rate}: {:?}", throng.events);
    }
}

#[test]
fn a_stack_is_carried_however_far_a_rider_would_fall_in_a_step() {
    let mound = |x: usize, y: usize| if y == 38 { "/##\\".chars().nth(x.wrapping_sub(15)).unwrap_or('.') } else { '.' };
    for (rate, gravity) in [(4, 50), (5, 50), (6, 50), (7, 50), (10, 100), (10, 1000), (30, 1000)] {
        for (ground, scene) in
            [("flat", side_view(bare, &stack(10.0, 39.0, 4))), ("mound", side_view(mound, &stack(10.0, 39.0, 4)))]
        {
            for scene in each_solver(with(with_config(scene, json!({ "gravity": gravity })), "tickRate", rate)) {
                let mut throng = Throng::new(&scene);
                throng.run(3);
                for way in [1.0, -1.0] {
                    throng.hold(0, "move_x", way);
                    for _ in 0..2 * rate {
                        let base = throng.run(1).state(0);
                        for n in 1..4 {
                            let rider = throng.state(n);
                            let off = (rider.x - base.x).abs() + (rider.y + BODY[1] * n as f64 - base.y).abs();
                            assert!(off < 1e-6, "{ground}, {rate} Hz, {gravity}: {n} is {off} off at {}", base.x);
                        }
                    }
                    assert!(way < 0.0 || throng.state(0).x > 25.0);
                }
                assert!((1..4).all(|n| throng.count(n, "platformer.landed") == 1), "{rate}: {:?}", throng.events);
            }
        }
    }
}

#[test]
fn a_stack_rides_every_sort_of_mover() {
    for sort in ["ghost", "pushes", "oneWay"] {
        let swing = |tick: f64| 20.0 - (tick.clamp(5.0, 85.0) - 45.0).abs() / 2.0;
        let mut lift = mover([3.0, 0.5], 99, |tick| [9.0 + swing(tick), 35.0 - swing(tick)]);
        lift["pushes"] = json!(sort == "pushes");
        lift["oneWay"] = json!(sort == "oneWay");
        for scene in each_solver(side_view(bare, &[stack(10.0, 35.0, 5), vec![lift]].concat())) {
            let mut throng = Throng::new(&scene);
            for _ in 0..99 {
                let [x, y] = throng.run(1).game["mover"][lockstride::physics::mover::POSITION][0];
                (0..5).for_each(|n| throng.state(n).assert_at([x + 1.0, y - BODY[1] * (n + 1) as f64]));
            }
            assert!((0..5).all(|n| throng.count(n, "platformer.landed") == 1), "{sort}: {:?}", throng.events);
        }
    }
}

#[test]
fn a_mover_pushes_a_row_and_crushes_the_first_when_that_has_no_room() {
    let mut ram = mover([1.0, 2.0], 200, |tick| [8.0 + tick / 10.0, 37.0]);
    ram["pushes"] = json!(true);
    let entities = [body([10.0, FLOOR]), body([11.0, FLOOR]), body([12.0, FLOOR]), ram];
    let mut throng = Throng::new(&side_view(|x, _| if x == 20 { '#' } else { '.' }, &entities));
    throng.run(60);
    (0..3).for_each(|n| throng.state(n).assert_at([14.9 + BODY[0] * n as f64, FLOOR]));
    let crush = (0..60).find_map(|_| throng.run(1).game.events().find_map(|event| event.get::<Crushed>()));
    assert_eq!(crush.map(|crush| crush.against), Some(throng.bodies[1]));
    assert!(throng.state(0).is(CRUSHED));
    throng.state(2).assert_at([19.3, FLOOR]);
}

#[test]
fn a_lift_presses_no_stack_into_a_ceiling() {
    for pushes in [false, true] {
        let lift =
            with(mover([3.0, 0.5], 99, |tick| [9.0, 35.0 - (tick - 2.0).clamp(0.0, 90.0) / 20.0]), "pushes", pushes);
        let entities = [stack(10.0, 35.0, 3), vec![lift]].concat();
        let mut throng = Throng::new(&side_view(|_, y| if y == 30 { '#' } else { '.' }, &entities));
        throng.run(29).state(2).assert_at([10.0, 31.0]);
        throng.run(200).assert_still();
        assert_eq!(throng.count(0, "platformer.crushed"), usize::from(pushes));
    }
}

#[test]
fn a_body_that_drops_through_a_plank_lands_on_the_one_under_it() {
    let plank = |_, y| if y == 37 { '-' } else { '.' };
    for (scene, rate) in variants(side_view(plank, &[body([10.0, 36.1]), body([10.2, FLOOR])])) {
        let mut throng = Throng::new(&scene);
        throng.run(2).hold(0, "move_down", 1.0).run(rate).state(0).assert_at([10.0, FLOOR - BODY[1]]);
    }
}

#[test]
fn stacks_and_queues_hold_at_any_size_and_far_from_the_origin() {
    for (side, origin) in [(0.002, 0.0), (9.0, 0.0), (0.7, 1e6)] {
        let at = |x: f64, y: f64| body([origin + 30.0 + x * side, origin + 39.0 - y * side]);
        let scene = side_view(bare, &[at(0.0, 1.0), at(0.0, 2.5), at(2.0, 1.0), at(-2.0, 1.0)]);
        let mut scene = with_config(scene, json!({ "size": [side, side] }));
        scene["level"]["origin"] = json!([origin as i32, origin as i32]);
        let mut game = load(&scene);
        run(&mut game, 60);
        [0, 3].into_iter().for_each(|n| game.set_action(game[KIND].entities()[n], "move_x", 1.0).unwrap());
        run(&mut game, 200);
        for (body, [x, y]) in game[KIND].entities().iter().zip([[1.0, 1.0], [1.0, 2.0], [2.0, 1.0], [0.0, 1.0]]) {
            let state = State::of(&game, *body);
            assert_near(state.x, origin + 30.0 + x * side, 1e-4);
            assert_near(state.y, origin + 39.0 - y * side, 1e-4);
            assert!(state.is(GROUNDED) && !state.is(LANDED), "{side}: {state:?}");
        }
    }
}

#[test]
fn a_climber_is_stopped_by_one_above_and_lands_on_one_below() {
    let ladder = |x: usize, y: usize| if x == 10 && (20..39).contains(&y) { 'H' } else { '.' };
    for (scene, rate) in variants(side_view(ladder, &stack(10.15, 39.0, 2))) {
        let mut throng = Throng::new(&scene);
        throng.hold(0, "move_up", 1.0).hold(1, "move_up", 1.0).run(rate);
        throng.state(0).assert_at([10.15, FLOOR - 5.0]);
        throng.hold(1, "move_up", 0.0).run(1).assert_still();
        assert!(throng.state(0).is(CLIMBING) && throng.state(1).is(CLIMBING));
        throng.hold(0, "move_up", 0.0).hold(1, "move_down", 1.0).run(2).assert_still();
        assert!(throng.state(0).is(CLIMBING) && throng.state(1).is(GROUNDED));
    }
}

#[test]
fn one_that_crouches_under_another_stays_low() {
    let scene = with_config(side_view(bare, &stack(10.0, 39.0, 2)), json!({ "crouchHeight": 0.5 }));
    let mut throng = Throng::new(&scene);
    throng.run(2).hold(0, "move_down", 1.0).run(30).hold(0, "move_down", 0.0).assert_still();
    assert!(throng.state(0).is(CROUCHED));
    throng.state(1).assert_at([10.0, 37.6]);
    throng.hold(1, "move_x", 1.0).run(30).state(0).assert_at([10.0, FLOOR]);
}

#[test]
fn spikes_that_a_guard_keeps_a_body_from_do_not_hurt_it() {
    let spikes = |x: usize, y: usize| if [x, y] == [12, 38] { '^' } else { '.' };
    for (scene, rate) in variants(side_view(spikes, &[body([10.0, FLOOR]), body([11.999, FLOOR])])) {
        let mut throng = Throng::new(&scene);
        throng.hold(0, "move_x", 1.0).run(rate);
        assert_eq!([0, 1].map(|n| throng.count(n, "platformer.hazard")), [0, 1]);
        assert!(!throng.state(0).is(IN_HAZARD));
        assert_eq!(throng.hold(1, "move_x", 1.0).run(rate).count(0, "platformer.hazard"), 1);
    }
}

#[test]
fn a_stomp_and_a_bump_are_touches() {
    for (start, way, side) in [([10.2, 30.0], 0.0, Touched::BOTTOM), ([7.0, FLOOR], 1.0, Touched::RIGHT)] {
        let player = with(body(start), "touches", true);
        let mut throng = Throng::new(&side_view(bare, &[player, body([10.0, FLOOR])]));
        throng.hold(0, "move_x", way);
        let mut touches = Vec::new();
        for _ in 0..90 {
            touches.extend(throng.run(1).game.events().filter_map(|event| event.get::<Touched>()));
        }
        assert_eq!(Vec::from_iter(touches.iter().map(|it| (it.other, it.side))), [(throng.bodies[1], side)]);
    }
}

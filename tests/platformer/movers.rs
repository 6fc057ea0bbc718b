//! One body and a mover.

use lockstride::physics::mover;
use lockstride::physics::platformer::{CARRIER, GROUNDED, HIT_WALL, Hazard, KIND, POSITION};
use lockstride::{Entity, Value};
use lockstride_scenes::platformer::{drawn, mover, player, room, thrown};
use lockstride_scenes::{Json, json, load, run};

use crate::support::{BODY, State, each_solver, end_of, nothing, play, with};

/// The ticks since a rider had time to land.
fn under_way(tick: f64) -> f64 {
    (tick - 2.0).clamp(0.0, f64::INFINITY)
}

#[test]
fn an_idle_rider_is_not_carried_through_a_wall() {
    let carrier = mover(BODY, 160, |tick| [3.0 + 0.05 * under_way(tick), 10.0]);
    let states = play(&room(|x, y| x == 5 && (4..=9).contains(&y), &[carrier, player([3.0, 9.1])]), 150, &[]);
    assert!(states.iter().all(|state| state.x <= 4.3 + 1e-9));
    assert!(states.iter().any(|state| state.is(HIT_WALL)));
    states[149].assert_at([4.3, 18.1]);
}

#[test]
fn a_rider_stays_on_a_lift_at_any_speed() {
    for speed in [2.0, 4.0, 6.0, 40.0, -6.0, -200.0] {
        let lift = mover(BODY, 20, |tick| [5.0, 2.0 + speed / 60.0 * under_way(tick)]);
        for (tick, state) in play(&room(nothing, &[lift, player([5.0, 1.1])]), 20, &[]).iter().enumerate() {
            assert!(state.is(GROUNDED), "airborne at {speed} in tick {tick}");
            state.assert_at([5.0, 1.1 + speed / 60.0 * under_way(tick as f64)]);
        }
    }
}

#[test]
fn a_rider_keeps_up_with_a_fast_carrier_and_gains_no_speed() {
    let carrier = mover(BODY, 20, |tick| [2.0 + under_way(tick), 10.0]);
    let end = end_of(&room(nothing, &[carrier, player([2.0, 9.1])]), 30, &[]);
    end.assert_at([19.0, 9.1]);
    assert_eq!(end.velocity, [0.0; 2]);
}

#[test]
fn a_lift_does_not_put_its_rider_in_the_ceiling() {
    let lift = mover(BODY, 99, |tick| [9.0, 9.0 - 0.03 * tick]);
    assert!(play(&room(|_, y| y == 5, &[lift, player([9.0, 8.1])]), 99, &[]).iter().all(|state| state.y >= 6.0));
}

#[test]
fn a_flank_does_not_put_a_body_in_the_wall() {
    let walker = mover(BODY, 99, |tick| [7.0 - 0.02 * tick, 18.1]);
    let states = play(&room(|x, _| x == 5, &[walker, player([6.0, 18.1])]), 99, &[(0, "move_x", 1.0)]);
    assert!(states.iter().all(|state| state.x >= 6.0));
}

#[test]
fn a_body_inside_a_ghost_walks_out_either_way_and_only_then_meets_it() {
    for way in [-1.0, 1.0] {
        let scene = room(nothing, &[mover(BODY, 1, |_| [9.0, 18.1]), player([9.0, 18.1])]);
        let states = play(&scene, 80, &[(0, "move_x", way), (20, "move_x", -way)]);
        let strides = states[..20].windows(2).map(|pair| (pair[1].x - pair[0].x) * f64::from(way));
        assert!(strides.clone().all(|stride| stride > 0.0 && stride < 8.5 / 60.0 + 1e-9), "{strides:?}");
        states[79].assert_at([9.0 + 0.7 * f64::from(way), 18.1]);
    }
}

#[test]
fn a_ghost_passes_an_idle_body_without_pushing_it() {
    let ghost = mover([1.0; 2], 120, |tick| [2.0 + tick / 20.0, 18.0]);
    play(&room(nothing, &[ghost, player([5.0, 18.1])]), 120, &[]).iter().for_each(|state| state.assert_at([5.0, 18.1]));
}

#[test]
fn a_tall_ghost_does_not_throw_a_body_on_to_its_top() {
    let tower = mover([1.0, 10.0], 120, |tick| [2.0 + tick / 20.0, 15.0]);
    end_of(&room(nothing, &[tower, player([5.0, 18.1])]), 60, &[]).assert_at([5.0, 18.1]);
}

#[test]
fn a_ghost_that_leaps_past_a_walker_does_not_drag_it() {
    let ghost = mover(BODY, 20, |tick| [if tick < 10.0 { 20.0 } else { 1.0 }, 18.1]);
    let script = [(0, "move_x", 1.0)];
    let passed = play(&room(nothing, &[ghost, player([9.0, 18.1])]), 20, &script);
    assert_eq!(passed, play(&room(nothing, &[player([9.0, 18.1])]), 20, &script));
}

#[test]
fn no_speed_passes_a_mover_from_any_side() {
    let block = || mover([0.2, 0.2], 1, |_| [12.0, 10.0]);
    let first = |start, velocity| end_of(&room(nothing, &[block(), thrown(start, velocity)]), 1, &[(0, "jump", 1.0)]);
    assert_eq!(first([2.0, 9.5], [900.0, 0.0]).x, 12.0 - 0.7);
    assert_eq!(first([22.0, 9.5], [-900.0, 0.0]).x, 12.2);
    assert_eq!(first([11.8, 18.0], [0.0, -900.0]).y, 10.2);
    let slow_ticks = with(room(nothing, &[block(), player([11.8, -30.0])]), "tickRate", 4);
    end_of(&slow_ticks, 12, &[]).assert_at([11.8, 9.1]);
}

#[test]
fn a_fast_body_stops_at_the_nearest_mover_whatever_their_order() {
    for places in [[8.0, 14.0], [14.0, 8.0]] {
        let [first, second] = places.map(|x| mover(BODY, 1, |_| [x, 18.1]));
        end_of(&room(nothing, &[first, second, thrown([1.0, 18.1], [2000.0, 0.0])]), 1, &[]).assert_at([7.3, 18.1]);
    }
}

#[test]
fn a_fast_lift_picks_up_a_falling_body() {
    let lift = mover([3.0, 0.25], 8, |tick| [4.0, 18.0 - 2.0 * tick]);
    end_of(&room(nothing, &[lift, thrown([5.0, 8.0], [0.0, 28.0])]), 10, &[]).assert_at([5.0, 3.1]);
}

#[test]
fn the_host_can_drive_a_mover_and_take_it_away() {
    let raft = json!({ "name": "raft", "kind": "mover", "size": [3, 1], "position": [2, 10] });
    let mut game = load(&room(nothing, &[raft, player([3.0, 9.1])]));
    let [raft, player] = ["raft", "player"].map(|name| game.find(name).unwrap());
    game.step();
    game.set(raft, mover::POSITION, [7.0, 12.0]).unwrap();
    game.step();
    State::of(&game, player).assert_at([8.0, 11.1]);
    assert_eq!((game.get(player, CARRIER).unwrap(), game.get(raft, mover::DELTA).unwrap()), (raft, [5.0, 2.0]));

    game.despawn(raft).unwrap();
    game.step();
    assert_eq!((game.get(player, CARRIER).unwrap(), State::of(&game, player).flags), (Entity::NONE, 0));
}

#[test]
fn a_path_starts_when_its_mover_is_spawned_and_outlives_one_of_its_movers() {
    let mut game = load(&room(nothing, &[]));
    run(&mut game, 5);
    let pair = json!({ "kind": "mover", "count": 2, "path": [[1, 1], [2, 1], [4, 1]] });
    let pair = game.spawn(&Value::of(&pair)).unwrap();
    game.despawn(pair[0]).unwrap();
    game.spawn(&Value::of(&json!({ "kind": "mover", "path": [[9, 9]] }))).unwrap();
    let places = [(); 4].map(|()| {
        game.step();
        (game.get(pair[1], mover::POSITION).unwrap()[0], game.get(pair[1], mover::DELTA).unwrap()[0])
    });
    assert_eq!(places, [(1.0, 0.0), (2.0, 1.0), (4.0, 2.0), (4.0, 0.0)]);
}

#[test]
fn no_tick_rate_takes_a_walker_through_an_oncoming_ghost() {
    for rate in [3, 5, 10, 15, 60] {
        for (way, gap) in [1.0, -1.0].into_iter().flat_map(|way| [2.0, 2.4, 2.8, 3.2].map(|gap| (way, gap))) {
            let ghost_x = |tick: f64| 12.0 + way * (gap - 8.5 * tick / f64::from(rate));
            let scene = room(nothing, &[mover(BODY, rate, |tick| [ghost_x(tick), 18.1]), player([12.0, 18.1])]);
            let states = play(&with(scene, "tickRate", rate), rate as usize, &[(0, "move_x", way as f32)]);
            for (tick, state) in states.iter().enumerate() {
                assert!((ghost_x(tick as f64) - state.x) * way > 0.7 - 1e-9, "{state:?} in tick {tick} at {rate} Hz");
            }
        }
    }
}

#[test]
fn a_rising_body_does_not_pass_a_thin_mover_that_comes_down() {
    let lid = mover([2.0, 0.1], 12, |tick| [4.0, 8.0 + 0.3 * tick]);
    for start in [10.0, 10.1, 10.2, 10.3, 10.4] {
        let states = play(&room(nothing, &[lid.clone(), thrown([4.5, start], [0.0, -15.0])]), 12, &[(0, "jump", 1.0)]);
        assert!(states.iter().any(|state| state.velocity[1] == 0.0), "it flew on from {start}");
    }
}

#[test]
fn a_ghost_that_leaps_from_afar_to_above_a_body_does_not_lift_it() {
    let ghost = mover(BODY, 4, |tick| if tick < 2.0 { [20.0, 30.0] } else { [2.0, 3.0] });
    end_of(&room(nothing, &[ghost, player([2.0, 18.1])]), 4, &[]).assert_at([2.0, 18.1]);
}

#[test]
fn a_mover_does_not_move_in_its_first_step_wherever_it_was_put() {
    let mut game = load(&room(nothing, &[player([2.0, 18.1])]));
    let raft = game.spawn(&Value::of(&json!({ "kind": "mover", "position": [2, 30] }))).unwrap()[0];
    game.set(raft, mover::POSITION, [2.0, 3.0]).unwrap();
    game.step();
    assert_eq!(game.get(raft, mover::DELTA).unwrap(), [0.0; 2]);
    State::of(&game, game.find("player").unwrap()).assert_at([2.0, 18.1]);
}

/// A mover of each sort that stands still.
fn each_sort(size: [f64; 2], position: [f64; 2]) -> [Json; 3] {
    let ghost = mover(size, 1, |_| position);
    [with(ghost.clone(), "pushes", true), with(ghost.clone(), "oneWay", true), ghost]
}

#[test]
fn the_seams_between_flush_movers_and_tiles_snag_nothing() {
    for sort in 0..3 {
        let is_tile = |x: usize| x % 8 >= 5;
        let blocks = (0..44).filter(|x| !is_tile(*x)).map(|x| each_sort([1.0; 2], [x as f64, 10.0])[sort].clone());
        let entities: Vec<_> = blocks.chain([player([1.0, 9.1])]).collect();
        let scene = drawn([44, 12], |x, y| if y == 10 && is_tile(x) { '#' } else { '.' }, &entities);
        for state in &play(&scene, 280, &[(0, "move_x", 1.0)])[10..] {
            assert_eq!((state.y, state.velocity, state.flags), (9.1, [8.5, 0.0], GROUNDED), "{state:?}");
        }
    }
}

#[test]
fn a_mover_shields_a_body_from_the_hazard_behind_its_face() {
    let rafts = each_sort([3.0, 0.5], [4.0, 10.0]).map(|raft| [raft, player([5.0, -3.0])]);
    let lid = [mover([3.0, 0.5], 1, |_| [4.0, 10.5]), thrown([5.0, 12.0], [0.0, -15.0])];
    for entities in rafts.into_iter().chain([lid]) {
        for scene in each_solver(drawn([9, 20], |_, y| if y == 10 { '^' } else { '.' }, &entities)) {
            let mut game = load(&scene);
            game.set_action(game.find("player").unwrap(), "jump", 1.0).unwrap();
            for tick in 0..90 {
                game.step();
                assert!(game.events().all(|event| event.get::<Hazard>().is_none()), "tick {tick} of {entities:?}");
            }
        }
    }
}

#[test]
fn bodies_dropped_in_one_column_pass_each_other_and_rest_on_a_stack_in_any_order() {
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let stack = order.map(|n| each_sort([1.0; 2], [5.0, 16.0 + n as f64])[n].clone());
        let bodies = order.map(|n| json!({ "kind": "platformer", "position": [5.0, 4.0 * n as f64] }));
        for scene in each_solver(room(nothing, &[stack, bodies].concat())) {
            let mut game = load(&scene);
            run(&mut game, 90);
            assert_eq!(game[KIND][POSITION], [[5.0, 15.1]; 3], "{order:?}");
        }
    }
}

#[test]
fn a_lift_that_runs_out_of_room_does_not_throw_its_rider_aside() {
    for way in [1.0, -1.0] {
        let lift = mover([8.0, 1.0], 60, |tick| [6.0, 7.0 - tick / 20.0]);
        let states = play(&room(|_, y| y == 3, &[lift, player([9.65, 6.1])]), 60, &[(39, "move_x", way)]);
        assert!(states.windows(2).all(|pair| (pair[1].x - pair[0].x).abs() < 0.15));
    }
}

//! Movers that push, and one-way movers, with both solvers.

use lockstride::Entity;
use lockstride::physics::platformer::{CRUSHED, Crushed, GROUNDED};
use lockstride_scenes::platformer::{drawn, mover, player, room, thrown};
use lockstride_scenes::{Json, load};

use crate::support::{each_solver, end_of, nothing, play, with};

fn pusher(size: [f64; 2], ticks: u32, at: impl Fn(f64) -> [f64; 2]) -> Json {
    with(mover(size, ticks, at), "pushes", true)
}

fn ground(_: usize, y: usize) -> bool {
    y >= 10
}

/// Each crush's tick, and the rows of the two movers.
fn crushes(scene: &Json, ticks: u64) -> Vec<(u64, [Option<usize>; 2])> {
    let mut game = load(scene);
    let mut found = Vec::new();
    for tick in 0..ticks {
        game.step();
        let row = |entity: Entity| game.locate(entity).ok().map(|(_, row)| row);
        found.extend(
            game.events().filter_map(|it| it.get::<Crushed>()).map(|it| (tick, [it.mover, it.against].map(row))),
        );
    }
    found
}

#[test]
fn an_idle_body_is_pushed_along_at_any_speed() {
    for ticks in [121, 2] {
        let at = |tick: f64| [2.0 + 6.0 * tick / f64::from(ticks - 1), 9.0];
        for scene in each_solver(room(ground, &[pusher([1.0; 2], ticks, at), player([5.0, 9.1])])) {
            let states = play(&scene, ticks as usize, &[]);
            assert!((0..).zip(&states).all(|(tick, state)| state.x >= at(tick.into())[0] + 1.0 - 1e-9));
            states.last().unwrap().assert_at([9.0, 9.1]);
        }
    }
}

#[test]
fn the_side_of_a_pusher_does_not_slow_a_fall() {
    let free = play(&room(nothing, &[player([5.0, 0.0])]), 50, &[]);
    for scene in
        each_solver(room(nothing, &[pusher([1.0, 30.0], 50, |tick| [3.5 + tick / 20.0, -11.0]), player([5.0, 0.0])]))
    {
        let states = play(&scene, 50, &[]);
        assert!(states.iter().zip(&free).all(|(pushed, free)| pushed.y == free.y) && states[49].x > 6.9);
    }
}

#[test]
fn a_press_crushes_once_and_leaves_the_body_on_the_floor() {
    for scene in
        each_solver(room(ground, &[pusher([3.0, 1.0], 150, |tick| [2.0, 6.0 + tick / 20.0]), player([3.0, 9.1])]))
    {
        assert_eq!(crushes(&scene, 150), [(43, [Some(0), None])]);
        play(&scene, 150, &[]).iter().for_each(|state| state.assert_at([3.0, 9.1]));
    }
}

#[test]
fn a_body_is_crushed_against_a_wall_a_ceiling_or_another_pusher() {
    let ram = || pusher([1.0; 2], 99, |tick| [1.0 + tick / 10.0, 9.0]);
    let scenes = [
        (room(|x, y| x == 6 || y >= 10, &[ram(), player([3.0, 9.1])]), None),
        (room(ground, &[ram(), pusher([1.0; 2], 1, |_| [6.0, 9.0]), player([3.0, 9.1])]), Some(1)),
        (room(|_, y| y == 3, &[pusher([2.0, 3.0], 60, |tick| [2.0, 8.0 - tick / 10.0]), player([3.0, 7.1])]), None),
    ];
    for (scene, against) in scenes {
        for scene in each_solver(scene) {
            assert_eq!(crushes(&scene, 99).iter().map(|(_, rows)| *rows).collect::<Vec<_>>(), [[Some(0), against]]);
            assert!(play(&scene, 99, &[]).iter().all(|state| state.x <= 5.3 + 1e-9 && state.y >= 4.0));
        }
    }
}

#[test]
fn a_walker_stops_at_a_crate_and_can_stand_on_it() {
    for scene in each_solver(room(ground, &[pusher([9.0, 1.0], 1, |_| [3.0, 9.0]), player([1.0, 9.1])])) {
        let states = play(&scene, 110, &[(0, "move_x", 1.0), (60, "jump", 1.0), (90, "move_x", 0.0)]);
        states[59].assert_at([2.3, 9.1]);
        assert!(states[109].is(GROUNDED) && states[109].y == 8.1, "{:?}", states[109]);
    }
}

#[test]
fn a_rising_one_way_mover_ends_up_under_a_body_that_stands_falls_or_rises() {
    for speed in [2.0, 10.0, 30.0] {
        for (y, fall) in [(14.1, 0.0), (12.0, 28.0), (14.0, -1.0)] {
            let lift = with(mover([3.0, 0.2], 30, |tick| [4.0, 15.0 - speed * tick / 60.0]), "oneWay", true);
            for scene in each_solver(room(nothing, &[lift, thrown([5.0, y], [0.0, fall])])) {
                end_of(&scene, 30, &[]).assert_at([5.0, 14.1 - speed * 29.0 / 60.0]);
            }
        }
    }
}

#[test]
fn a_one_way_mover_lets_a_body_through_from_below_from_the_side_and_with_move_down() {
    let shelf = with(mover([3.0, 1.5], 1, |_| [4.0, 8.0]), "oneWay", true);
    for scene in each_solver(room(ground, &[shelf, player([2.0, 9.1])])) {
        let states =
            play(&scene, 140, &[(0, "move_x", 1.0), (22, "move_x", 0.0), (40, "jump", 1.0), (100, "move_down", 1.0)]);
        assert!(
            states[39].x > 4.5 && states[99].y == 7.1 && states[139].y == 9.1,
            "{:?}",
            [states[39], states[99], states[139]]
        );
    }
}

#[test]
fn a_body_that_jumps_up_a_pusher_s_flank_lands_on_it() {
    for scene in each_solver(room(ground, &[pusher([9.0, 2.5], 1, |_| [5.0, 7.5]), player([4.3, 9.1])])) {
        let end = end_of(&scene, 50, &[(0, "move_x", 1.0), (5, "jump", 1.0)]);
        assert!(end.x > 5.0 && end.y == 7.5 - 0.9, "{end:?}");
    }
}

#[test]
fn a_lift_does_not_take_its_rider_through_a_pusher() {
    let lift = with(mover([3.0, 1.0], 90, |tick| [4.0, 6.0 - tick / 20.0]), "oneWay", true);
    for scene in each_solver(room(ground, &[lift, pusher([3.0, 1.0], 1, |_| [4.0, 2.0]), player([5.0, 5.1])])) {
        let highest = play(&scene, 90, &[]).iter().map(|state| state.y).min_by(f64::total_cmp);
        assert_eq!(highest, Some(3.0));
    }
}

#[test]
fn a_top_with_no_room_over_it_is_no_step() {
    for pushes in [true, false] {
        let kerb = with(mover([3.0, 1.0], 1, |_| [5.0, 9.95]), "pushes", pushes);
        // The ceiling leaves a tile, and then 0.92 of one.
        for (lid, end) in [(9.0, [10.3, 9.1]), (9.08, [4.3, 9.1])] {
            let lid = pusher([9.0, 1.0], 1, |_| [2.0, lid - 1.0]);
            for scene in each_solver(room(|x, y| y >= 10 || x == 11, &[kerb.clone(), lid, player([3.0, 9.1])])) {
                end_of(&scene, 90, &[(0, "move_x", 1.0)]).assert_at(end);
            }
        }
    }
}

#[test]
fn a_jump_through_a_plank_does_not_end_in_the_mover_over_it() {
    for (glyph, pushes) in [('-', true), ('H', true), ('-', false)] {
        for gap in [0.7, 0.8, 0.85, 0.89] {
            let lid = with(mover([3.0, 1.0], 1, |_| [4.0, 7.0 - gap]), "pushes", pushes);
            let glyph = |_, y| [(8, glyph), (10, '#')].iter().find(|(row, _)| *row == y).map_or('.', |found| found.1);
            for scene in each_solver(drawn([12, 11], glyph, &[lid, player([5.0, 9.1])])) {
                let states = play(&scene, 120, &[(2, "jump", 1.0), (50, "jump", 0.0), (60, "jump", 1.0)]);
                assert!(states.iter().all(|state| state.y >= 8.0 - gap - 1e-9), "with a gap of {gap}");
            }
        }
    }
}

#[test]
fn a_body_that_is_put_in_a_pusher_leaves_by_the_shortest_open_way() {
    for (start, end) in [([5.2, 9.1], [4.3, 9.1]), ([9.0, 4.5], [9.0, 3.1]), ([12.0, 9.1], [12.0, 3.1])] {
        for scene in
            each_solver(room(|x, y| y >= 10 || x == 13, &[pusher([8.0, 6.0], 1, |_| [5.0, 4.0]), player(start)]))
        {
            end_of(&scene, 1, &[]).assert_at(end);
            assert_eq!(crushes(&scene, 9), []);
        }
    }
}

#[test]
fn one_with_no_way_out_is_crushed_once_and_flagged_until_the_two_are_apart() {
    let cell = |x, y| y >= 10 || y == 8 || x == 3 || x == 6;
    for scene in each_solver(room(
        cell,
        &[pusher([2.0, 1.0], 60, |tick| [4.0, if tick < 30.0 { 9.0 } else { 12.0 }]), player([4.5, 9.1])],
    )) {
        assert_eq!(crushes(&scene, 60), [(0, [Some(0), None])]);
        let states = play(&scene, 60, &[]);
        assert!(states[29].is(CRUSHED) && !states[30].is(CRUSHED));
    }
}

#[test]
fn a_cabin_takes_a_body_along_at_any_speed_and_in_any_direction() {
    let walls =
        [([0.0, 0.0], [0.3, 2.0]), ([0.0, 0.0], [3.0, 0.3]), ([2.7, 0.0], [0.3, 2.0]), ([0.0, 1.7], [3.0, 0.3])];
    for (speed, [right, down]) in [0.5, 1.0, 1.3, 2.0]
        .into_iter()
        .flat_map(|speed| [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -0.6]].map(|way| (speed, way)))
    {
        let corner = |tick: f64| [10.0 + right * speed * tick, 9.0 + down * speed * tick];
        let cabin = walls.map(|([x, y], size)| pusher(size, 4, |tick| [corner(tick)[0] + x, corner(tick)[1] + y]));
        for scene in each_solver(room(nothing, &[&cabin[..], &[player([10.4, 9.5])]].concat())) {
            let end = end_of(&scene, 4, &[]);
            let [x, y] = corner(3.0);
            assert_eq!(crushes(&scene, 4), [], "at {speed} to {right} {down}");
            assert!((x..x + 2.3).contains(&end.x) && (y..y + 1.1).contains(&end.y), "{end:?}");
        }
    }
}

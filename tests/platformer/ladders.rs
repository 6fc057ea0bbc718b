//! Ladders, the holes that they go through and the planks that they end on, with both solvers.

use lockstride::physics::platformer::{CLIMBING, GROUNDED, JUMPED, VELOCITY};
use lockstride_scenes::platformer::{drawn, player};
use lockstride_scenes::{Json, json, load, run};

use crate::support::{State, each_solver, end_of, play, tuned, with};

/// A ladder in column 5, from the floor in row 10 up to row 4.
fn ladder(body: Json) -> Json {
    let glyph = |x, y| match (x, y) {
        (_, 10..) => '#',
        (5, 4..) => 'H',
        _ => '.',
    };
    drawn([24, 12], glyph, &[body])
}

/// Six empty rows, `storey`, seven rows with a ladder in column 4, and the floor in row 14.
fn house(storey: &str, position: [f64; 2]) -> Json {
    let rows = [vec!["."; 6], vec![storey], vec!["....H"; 7], vec!["############"]].concat();
    json!({ "kits": [{ "id": "physics.platformer" }], "level": { "rows": rows }, "entities": [player(position)] })
}

#[test]
fn a_ladder_is_climbed_held_stood_on_and_climbed_down() {
    for scene in each_solver(ladder(player([5.1, 9.1]))) {
        let script = [
            (5, "move_up", 1.0),
            (35, "move_up", 0.0),
            (60, "move_up", 1.0),
            (150, "move_up", 0.0),
            (150, "move_down", 1.0),
        ];
        let states = play(&scene, 260, &script);
        for (tick, y, flags) in
            [(34, 6.6, CLIMBING), (59, 6.6, CLIMBING), (149, 3.1, GROUNDED), (161, 4.1, CLIMBING), (259, 9.1, GROUNDED)]
        {
            states[tick].assert_at([5.1, y]);
            assert_eq!(states[tick].flags, flags, "in tick {tick}");
        }
        let leap = play(&scene, 24, &[(5, "move_up", 1.0), (20, "jump", 1.0)]);
        assert!(leap[20].flags == JUMPED && leap[23].flags == 0, "{leap:?}");
    }
}

#[test]
fn a_climber_is_eased_through_the_hole_from_anywhere_without_slowing() {
    for (storey, width) in [("####H#######", 0.7), ("####H#######", 1.0), ("####H.######", 1.6), ("###.H#######", 1.6)]
    {
        for (middle, rate) in (0..11).zip([20, 60, 240].into_iter().cycle()) {
            let x = 4.0 + 0.999 * f64::from(middle) / 10.0 - width / 2.0 + 1e-4;
            let scene = |y| with(tuned(house(storey, [x, y]), json!({ "size": [width, 0.9] })), "tickRate", rate);
            for (from, to, button) in [(13.1, 5.1, "move_up"), (5.1, 13.1, "move_down")] {
                let states = play(&scene(from), 2 * rate, &[(1, button, 1.0)]);
                let end = states[2 * rate - 1];
                let stride = 5.0 / rate as f64;
                assert!((end.y - to).abs() < 1e-6, "{button} from {x} in {storey}: {end:?}");
                assert!(states.windows(2).all(|pair| (pair[1].x - pair[0].x).abs() <= stride + 1e-9));
                let mut climbing = states.iter().filter(|state| state.is(CLIMBING));
                assert!(climbing.all(|state| state.velocity.map(f64::abs) == [0.0, 5.0]), "{button} from {x}");
            }
        }
    }
}

#[test]
fn a_climber_with_nothing_in_its_way_keeps_its_line_past_planks_too() {
    for (from, to, button) in [(13.1, 5.1, "move_up"), (5.1, 13.1, "move_down")] {
        end_of(&house("----H-------", [4.6, from]), 150, &[(1, button, 1.0)]).assert_at([4.6, to]);
    }
}

#[test]
fn a_climb_ends_on_a_plank_and_a_new_press_drops() {
    for (gap, rate) in [(0, 60), (0, 7), (2, 60)] {
        let rows = [vec!["....H"; 6 - gap], vec!["."; gap], vec!["------"], vec!["."; 6], vec!["######"]].concat();
        let scene = with(with(house("", [4.15, 1.6]), "level", json!({ "rows": rows })), "tickRate", rate);
        let script = [(0, "move_down", 1.0), (2 * rate, "move_down", 0.0), (2 * rate + 1, "move_down", 1.0)];
        let states = play(&scene, 4 * rate, &script);
        states[2 * rate].assert_at([4.15, 5.1]);
        states[4 * rate - 1].assert_at([4.15, 12.1]);
    }
}

#[test]
fn nobody_is_eased_off_the_rim_at_a_ladder_s_foot() {
    let rows = [vec!["....H"; 6], vec!["####........"]].concat();
    let scene = with(house("", [3.8, 2.0]), "level", json!({ "rows": rows }));
    end_of(&scene, 90, &[(0, "move_down", 1.0)]).assert_at([3.8, 5.1]);
}

#[test]
fn a_knock_or_a_spring_takes_a_climber_off_its_ladder() {
    for knock in [[30.0, 0.0], [0.0, -25.0]] {
        let mut game = load(&ladder(player([5.1, 9.1])));
        let player = game.find("player").unwrap();
        game.set_action(player, "move_up", 1.0).unwrap();
        run(&mut game, 20);
        game.set(player, VELOCITY, knock).unwrap();
        run(&mut game, 2);
        let State { velocity: [vx, vy], flags, .. } = State::of(&game, player);
        assert!(flags == 0 && (vx > 29.0 || vy < -23.0), "{vx} {vy}");
    }
}

#[test]
fn a_hole_between_movers_that_push_is_got_through_too() {
    let mut scene = house("....H", [3.8, 13.1]);
    let slabs = [0, 5].map(|x| json!({ "kind": "mover", "pushes": true, "size": [4, 1], "position": [x, 6] }));
    scene["entities"].as_array_mut().unwrap().extend(slabs);
    end_of(&scene, 120, &[(1, "move_up", 1.0)]).assert_at([4.0, 5.1]);
}

#[test]
fn a_plank_between_two_ladders_ends_a_climb_at_any_tick_rate() {
    for rate in [3, 5, 60] {
        let rows = [vec!["....H"; 6], vec!["------"], vec!["....H"; 6], vec!["######"]].concat();
        let scene = with(with(house("", [4.15, 1.6]), "level", json!({ "rows": rows })), "tickRate", rate);
        end_of(&scene, 3 * rate, &[(0, "move_down", 1.0)]).assert_at([4.15, 5.1]);
    }
}

//! One body among tiles.

use lockstride::FrameDriver;
use lockstride::physics::platformer::{
    EMBEDDED, Embedded, FACING, GROUNDED, HIT_WALL, JUMPED, Landed, POSITION, WALL_RIGHT,
};
use lockstride_scenes::platformer::{drawn, player, room, thrown};
use lockstride_scenes::{json, load, run};

use crate::support::{State, each_solver, end_of, nothing, play, tuned, with};

#[test]
fn the_seams_of_a_long_floor_snag_nothing_at_any_scale() {
    for (scale, solver) in [1.0, 1.0 / 16.0, 32.0].into_iter().flat_map(|scale| [(scale, "axis"), (scale, "swept")]) {
        let width = (520.0 * scale) as usize;
        let floor = (32.0 * scale) as usize;
        let start = [scale, floor as f64 - 0.9 * scale];
        let scene = drawn([width, floor + 1], |_, y| if y == floor { '#' } else { '.' }, &[player(start)]);
        let [gravity, fall, speed, ground, air] = [46.0, 28.0, 8.5, 85.0, 55.0].map(|figure| figure * scale);
        let config = json!({ "size": [0.7 * scale, 0.9 * scale], "gravity": gravity, "maxFall": fall,
            "runSpeed": speed, "runAccel": ground, "airAccel": air, "solver": solver });
        let mut game = load(&tuned(scene, config));
        let player = game.find("player").unwrap();
        game.set_action(player, "move_x", 1.0).unwrap();
        run(&mut game, 10);
        let mut last = State::of(&game, player);
        for _ in 0..3500 {
            game.step();
            let state = State::of(&game, player);
            assert_eq!((state.flags, state.y), (GROUNDED, start[1]), "{solver} at a scale of {scale}");
            assert!(((state.x - last.x) / scale - 8.5 / 60.0).abs() < 1e-9, "{last:?} and then {state:?}");
            last = state;
        }
    }
}

#[test]
fn a_full_jump_clears_two_tiles_and_never_three() {
    for (height, is_cleared) in [(2, true), (3, false)] {
        let scene = room(|x, y| x >= 6 && y >= 19 - height, &[player([5.0, 18.1])]);
        let end = end_of(&scene, 90, &[(0, "move_x", 1.0), (5, "jump", 1.0)]);
        assert_eq!(end.x > 6.0, is_cleared, "{end:?}");
    }
}

#[test]
fn coyote_time_ends_on_time() {
    for ledge in each_solver(with(room(|x, y| x < 3 && y == 10, &[player([2.0, 9.1])]), "tickRate", 120)) {
        let off = play(&ledge, 60, &[(0, "move_x", 1.0)]).iter().position(|state| !state.is(GROUNDED)).unwrap();
        let jumps =
            |late| play(&ledge, 60, &[(0, "move_x", 1.0), (off + late, "jump", 1.0)]).iter().any(|s| s.is(JUMPED));
        assert_eq!([jumps(10), jumps(11)], [true, false]);
    }
}

#[test]
fn a_press_counts_with_no_jump_buffer() {
    let scene = tuned(room(nothing, &[player([5.0, 18.1])]), json!({ "jumpBuffer": 0 }));
    assert!(end_of(&scene, 4, &[(3, "jump", 1.0)]).is(JUMPED));
}

#[test]
fn no_speed_passes_a_wall() {
    for speed in [59.0, 61.0, 500.0, 1e6] {
        let is_wall = |x, _| x == 12;
        let rightward = play(&room(is_wall, &[thrown([9.0, 18.1], [speed, 0.0])]), 5, &[]);
        rightward[4].assert_at([11.3, 18.1]);
        assert_eq!(rightward.iter().filter(|state| state.is(HIT_WALL)).count(), 1);
        end_of(&room(is_wall, &[thrown([15.0, 18.1], [-speed, 0.0])]), 5, &[]).assert_at([13.0, 18.1]);
    }
}

#[test]
fn no_tick_rate_passes_a_floor() {
    for rate in [1, 3, 10, 27, 29] {
        let shaft = drawn([5, 50], |_, y| if y == 40 { '#' } else { '.' }, &[player([2.0, -100.0])]);
        end_of(&with(shaft, "tickRate", rate), 8 * rate, &[]).assert_at([2.0, 39.1]);
    }
}

#[test]
fn the_sides_are_solid_at_every_height_and_the_bottom_is_open() {
    for (y, speed, wall) in [(-500.0, 90.0, -6.7), (900.0, -90.0, -10.0), (-9.5, 30.0, -6.7)] {
        let mut scene = drawn([4, 3], |_, _| '.', &[thrown([-8.0, y], [speed, 0.0])]);
        scene["level"]["origin"] = json!([-10, -7]);
        let end = end_of(&scene, 60, &[]);
        assert!((end.x - wall).abs() < 1e-9 && end.y > y + 15.0, "{end:?}");
    }
}

#[test]
fn a_game_with_no_level_is_an_empty_plane() {
    let scene = json!({ "kits": [{ "id": "physics.platformer" }], "entities": [thrown([0.0, 0.0], [-50.0, 0.0])] });
    assert!(play(&scene, 60, &[]).iter().all(|state| state.flags == 0 && state.x < 0.0));
}

#[test]
fn a_body_just_inside_the_ground_is_moved_out_with_no_speed() {
    let first = end_of(&room(|_, y| y >= 10, &[player([3.0, 9.4])]), 1, &[]);
    first.assert_at([3.0, 9.1]);
    assert_eq!(first.velocity, [0.0; 2]);
}

#[test]
fn a_body_put_inside_a_wall_leaves_by_the_nearest_side() {
    for (x, free) in [(11.9, 11.3), (12.4, 13.0)] {
        end_of(&room(|x, _| x == 12, &[player([x, 18.1])]), 1, &[]).assert_at([free, 18.1]);
    }
}

#[test]
fn a_body_deep_in_the_ground_is_reported_once_and_stays_until_it_is_moved() {
    let mut game = load(&room(|_, y| y >= 10, &[thrown([3.0, 15.0], [4.0, 4.0])]));
    let player = game.find("player").unwrap();
    let mut reports = 0;
    for _ in 0..30 {
        game.step();
        reports += game.events().filter_map(|event| event.get::<Embedded>()).count();
        assert_eq!(State::of(&game, player), State { x: 3.0, y: 15.0, velocity: [0.0; 2], flags: EMBEDDED });
    }
    assert_eq!(reports, 1);
    game.set(player, POSITION, [3.0, 8.0]).unwrap();
    run(&mut game, 30);
    assert_eq!(State::of(&game, player).flags, GROUNDED);
}

#[test]
fn a_landing_reports_the_speed_of_the_fall() {
    let mut game = load(&room(nothing, &[player([3.0, -40.0])]));
    let mut landings = Vec::new();
    for _ in 0..200 {
        game.step();
        landings.extend(game.events().filter_map(|event| event.get::<Landed>()).map(|landed| landed.speed));
    }
    assert_eq!(landings, [28.0]);
}

#[test]
fn a_body_faces_the_way_it_last_steered() {
    let mut game = load(&room(nothing, &[player([9.0, 18.1])]));
    let player = game.find("player").unwrap();
    let facings = [0.0, -0.2, 0.0, 3.0].map(|move_x| {
        game.set_action(player, "move_x", move_x).unwrap();
        game.step();
        game.get(player, FACING).unwrap()
    });
    assert_eq!(facings, [1, -1, -1, 1]);
}

#[test]
fn a_body_pushed_into_a_corner_is_still_and_leaves_at_once() {
    let states = play(&room(|x, _| x == 12, &[player([9.0, 18.1])]), 310, &[(0, "move_x", 1.0), (300, "move_x", -1.0)]);
    assert!(
        states[60..300]
            .iter()
            .all(|state| (state.x, state.y, state.flags) == (11.3, 18.1, GROUNDED | HIT_WALL | WALL_RIGHT))
    );
    assert_eq!((states[300].flags, states[309].velocity), (GROUNDED, [-8.5, 0.0]));
}

#[test]
fn a_level_far_from_the_origin_plays_as_a_near_one() {
    let [near, far @ ..] = [[0, 0], [0, 5000], [586_507, 0], [-586_507, -586_507]].map(|origin| {
        let [x, y] = origin.map(f64::from);
        let mut scene = room(|x, y| x + y >= 26, &[player([x + 2.0, y + 18.1])]);
        scene["level"]["origin"] = json!(origin);
        let states = play(&scene, 150, &[(0, "move_x", 1.0), (30, "jump", 1.0), (80, "jump", 0.0), (90, "jump", 1.0)]);
        states.into_iter().map(|state| State { x: state.x - x, y: state.y - y, ..state }).collect::<Vec<_>>()
    });
    for (far, near) in far.iter().flat_map(|states| states.iter().zip(&near)) {
        far.assert_at([near.x, near.y]);
        assert_eq!(far.flags, near.flags);
    }
}

#[test]
fn taps_of_one_frame_each_give_one_jump_each_at_any_frame_rate() {
    for fps in [20, 60, 144, 240] {
        let mut driver = FrameDriver::default();
        let mut game = load(&room(nothing, &[player([5.0, 18.1])]));
        let mut jumps = 0;
        let player = game.find("player").unwrap();
        for frame in 0..100 * fps {
            driver.set_action(&game, player, "jump", (frame % fps == 1).into()).unwrap();
            driver.advance(&mut game, 1.0 / f64::from(fps), |game| {
                jumps += u32::from(State::of(game, player).is(JUMPED))
            });
        }
        assert_eq!(jumps, 100, "at {fps} fps");
    }
}

#[test]
fn a_list_of_too_many_shapes_is_refused() {
    let scene = json!({ "kits": [{ "id": "physics.tiles" }], "level": { "rows": vec!["/".repeat(513); 512] } });
    let args = [[0, 0], [513, 512]].map(|pair| lockstride::Value::of(&pair));
    let error = load(&scene).call("physics.tiles.shapes", None, &args).unwrap_err().to_string();
    assert!(error.contains("more than 262144 trapezoids"), "{error}");
}

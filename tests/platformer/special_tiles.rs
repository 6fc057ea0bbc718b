//! One-way tiles, hazards, goals and edits, with both solvers.

use lockstride::Value;
use lockstride::levels::Tile;
use lockstride::physics::TileGrid;
use lockstride::physics::platformer::{EMBEDDED, GROUNDED, Goal, Hazard};
use lockstride_scenes::platformer::{drawn, player, thrown};
use lockstride_scenes::{Json, json, load, run};

use crate::support::{State, call, each_solver, end_of, play};

/// A room with a floor in row 10.
fn room_with(glyph: impl Fn(usize, usize) -> Option<char>, body: Json) -> Json {
    drawn([24, 40], |x, y| glyph(x, y).unwrap_or(if y >= 10 { '#' } else { '.' }), &[body])
}

#[test]
fn a_one_way_tile_holds_only_feet_that_were_above_it() {
    for (row, rest) in [(7, 9.1), (8, 7.1)] {
        for scene in each_solver(room_with(|_, y| (y == row).then_some('-'), player([5.0, 9.1]))) {
            let states = play(&scene, 90, &[(5, "jump", 1.0)]);
            states[89].assert_at([5.0, rest]);
            assert!(states.iter().all(|state| !state.is(GROUNDED) || [9.1, rest].contains(&state.y)));
        }
    }
}

#[test]
fn move_down_drops_through_a_one_way_tile_and_no_speed_does() {
    for scene in each_solver(room_with(|_, y| (y == 6).then_some('-'), player([5.0, -60.0]))) {
        let mut scene = scene;
        scene["tickRate"] = json!(10);
        let states = play(&scene, 60, &[(40, "move_down", 1.0), (41, "move_down", 0.0)]);
        states[39].assert_at([5.0, 5.1]);
        states[59].assert_at([5.0, 9.1]);
    }
}

#[test]
fn hazards_and_goals_are_found_along_the_whole_move_once_and_not_behind_a_wall() {
    let glyph = |x, y| {
        [(4, 'X'), (8, '^'), (9, '^'), (12, '#'), (14, '^')]
            .iter()
            .find(|(at, _)| (*at, 9) == (x, y))
            .map(|(_, glyph)| *glyph)
    };
    for (speed, scene) in [900.0, 8.0]
        .into_iter()
        .flat_map(|speed| each_solver(room_with(glyph, thrown([1.0, 9.1], [speed, 0.0]))).map(|it| (speed, it)))
    {
        let mut game = load(&scene);
        let mut met = Vec::new();
        game.set_action(game.find("player").unwrap(), "move_x", 1.0).unwrap();
        for _ in 0..120 {
            game.step();
            met.extend(game.events().filter_map(|it| {
                it.get().map(|Hazard { tile, .. }| ('^', tile)).or(it.get().map(|Goal { tile, .. }| ('X', tile)))
            }));
        }
        assert_eq!(met, [('X', [4, 9]), ('^', [8, 9])], "at {speed}");
    }
}

#[test]
fn a_tile_set_on_a_body_moves_it_out_or_embeds_it() {
    for scene in each_solver(room_with(|_, _| None, player([3.0, 9.1]))) {
        let mut game = load(&scene);
        let player = game.find("player").unwrap();
        call(&mut game, "physics.tiles.set", json!([[0, 9], "solid", [9, 1]]));
        game.step();
        State::of(&game, player).assert_at([3.0, 8.1]);
        call(&mut game, "physics.tiles.set", json!([[0, 0], "solid", [9, 9]]));
        game.step();
        assert_eq!(State::of(&game, player).flags, EMBEDDED);
    }
}

#[test]
fn edits_are_state() {
    let scene = room_with(|_, _| None, player([3.0, 2.0]));
    let [mut game, mut other] = [(); 2].map(|()| load(&scene));
    let untouched = game.hash();
    call(&mut game, "physics.tiles.set", json!([[3, 6], "oneWay"]));
    call(&mut other, "physics.tiles.set", json!([[3, 4], "solid"]));
    assert_ne!(game.hash(), untouched);

    other.restore(&game.snapshot()).unwrap();
    run(&mut other, 60);
    State::of(&other, other.find("player").unwrap()).assert_at([3.0, 5.1]);
    assert_eq!(
        (other.resource::<TileGrid>().tile(3, 4), call(&mut other, "physics.tiles.get", json!([[3, 6]]))),
        (Tile::Empty, json!("oneWay"))
    );

    call(&mut game, "physics.tiles.set", json!([[3, 6], "empty"]));
    assert_eq!(game.hash(), untouched);
}

#[test]
fn the_swept_solver_goes_along_the_diagonal_where_the_axis_one_goes_round() {
    let ends = each_solver(room_with(|x, y| ((x, y) == (8, 6)).then_some('#'), thrown([7.0, 4.5], [30.0, 28.0]))).map(
        |mut scene| {
            scene["tickRate"] = json!(10);
            end_of(&scene, 1, &[])
        },
    );
    ends[0].assert_at([9.88, 7.3]);
    ends[1].assert_at([9.88, 5.1]);
}

#[test]
fn an_edit_of_no_level_says_so() {
    let mut game = load(&json!({ "kits": [{ "id": "physics.tiles" }] }));
    let error = game.call("physics.tiles.set", None, &[Value::of(&[1, 1]), "solid".into()]).unwrap_err();
    assert!(error.to_string().contains("has no `level`"), "{error}");
}

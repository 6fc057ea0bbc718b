//! The flags that say where a wall is.

use lockstride::levels::Tile;
use lockstride::physics::TileGrid;
use lockstride::physics::platformer::{KIND, WALL_LEFT, WALL_RIGHT};
use lockstride_scenes::platformer::{crowd, player};
use lockstride_scenes::{json, load};

use crate::support::{BODY, FLOOR, State, Trial, bare, call, each_solver, hall, with};

const WALLS: u32 = WALL_LEFT | WALL_RIGHT;

#[test]
fn the_flags_are_just_those_of_the_tiles_beside_a_body() {
    for scene in each_solver(crowd(500)) {
        let mut game = load(&scene);
        let mut seen = 0;
        for _ in 0..200 {
            game.step();
            let grid = game.resource::<TileGrid>();
            for state in game[KIND].entities().iter().map(|body| State::of(&game, *body)) {
                let rows = state.y.floor() as i32..=(state.y + BODY[1] - 1e-9).floor() as i32;
                let is_wall = |x: f64| rows.clone().any(|y| grid.tile(x.floor() as i32, y) == Tile::Solid);
                assert_eq!(state.is(WALL_LEFT), is_wall(state.x - 1e-6), "{state:?}");
                assert_eq!(state.is(WALL_RIGHT), is_wall(state.x + BODY[0] + 1e-6), "{state:?}");
                seen |= state.flags;
            }
        }
        assert_eq!(seen & WALLS, WALLS);
    }
}

#[test]
fn a_mover_that_pushes_is_a_wall_and_a_ghost_is_not() {
    for (pushes, flags) in [(true, WALL_RIGHT), (false, 0)] {
        let block = json!({ "kind": "mover", "size": [2, 5], "position": [10.7, 34], "pushes": pushes });
        let scene = with(hall([0.0; 2], bare), "entities", json!([block, player([10.0, FLOOR])]));
        assert_eq!(Trial::new(&scene).run(5).now().flags & WALLS, flags);
    }
}

#[test]
fn the_side_of_a_shape_is_a_wall_until_the_body_leaves_it_and_a_slope_is_none() {
    let mut trial = Trial::new(&hall([14.0, FLOOR], |x, y| if (x, y) == (10, 38) { '/' } else { '.' }));
    assert_eq!(trial.hold("move_x", -1.0).run(60).now().flags & WALLS, WALL_LEFT);
    assert_eq!(trial.hold("move_x", 0.0).run(30).now().flags & WALLS, WALL_LEFT);
    assert_eq!(trial.hold("move_x", 1.0).run(2).now().flags & WALLS, 0);

    call(&mut trial.game, "platformer.teleport", json!([[7, FLOOR]]));
    trial.states.clear();
    assert!(trial.run(28).states.iter().all(|state| !state.is(WALL_RIGHT)) && trial.height() > 0.5);
}

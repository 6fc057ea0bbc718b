//! The exact sweep, against brute force.

use lockstride::Value;
use lockstride::levels::{Tile, TileMap};
use lockstride::physics::TileGrid;
use lockstride_scenes::platformer::room;
use lockstride_scenes::{json, load};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{nothing, seeded};

type Pair = [f64; 2];

const SOLID: &[Tile] = &[Tile::Solid];

fn grid(origin: i32, side: u32, is_solid: impl Fn(i32, i32) -> bool) -> TileGrid {
    let cells = (0..side * side).map(|n| is_solid(origin + (n % side) as i32, origin + (n / side) as i32));
    let cells = cells.map(|is_solid| if is_solid { Tile::Solid } else { Tile::Empty }).collect();
    TileGrid::new(&TileMap::from_cells([origin; 2], [side; 2], cells).unwrap())
}

/// Often on a quarter of a tile, where edges meet exactly.
fn number(most: f64) -> impl Strategy<Value = f64> {
    (-most..most, any::<bool>()).prop_map(|(any, is_round)| if is_round { (any * 4.0).round() / 4.0 } else { any })
}

prop_compose! {
    fn moves()(
        solid in vec(prop::bool::weighted(0.12), 256),
        start in [number(9.0), number(11.0)],
        size in select(&[[1.0, 1.0], [0.7, 0.9], [2.0, 3.0], [0.001, 1.5], [9.5, 0.25]][..]),
        delta in [number(6.0), number(6.0)],
        scale in [select(&[0.0, 1e-12, 0.01, 1.0, 1.0][..]), select(&[0.0, 0.01, 1.0, 1.0][..])],
    ) -> (TileGrid, Pair, Pair, Pair) {
        (grid(-8, 16, |x, y| solid[((y + 8) * 16 + x + 8) as usize]), start, size, [0, 1].map(|axis| delta[axis] * scale[axis]))
    }
}

fn overlaps(at: Pair, size: Pair, tile: [i64; 2]) -> bool {
    (0..2).all(|axis| at[axis] < (tile[axis] + 1) as f64 && at[axis] + size[axis] > tile[axis] as f64)
}

fn solids(grid: &TileGrid) -> impl Iterator<Item = [i64; 2]> {
    let cells = (-20..28).flat_map(|y| (-20..28).map(move |x| [x, y]));
    cells.filter(|[x, y]| grid.tile(*x, *y) == Tile::Solid).map(|cell| cell.map(i64::from))
}

/// By bisection over the floats.
fn entry(start: Pair, size: Pair, delta: Pair, tile: [i64; 2]) -> Option<f64> {
    let at = |bits: i64| [0, 1].map(|axis| start[axis] + delta[axis] * f64::from_bits(bits as u64));
    let has_reached = |at: Pair| {
        (0..2).all(|axis| {
            if delta[axis] < 0.0 {
                at[axis] < (tile[axis] + 1) as f64
            } else {
                at[axis] + size[axis] > tile[axis] as f64
            }
        })
    };
    let mut before = -1_i64;
    let mut first = 1.0_f64.to_bits() as i64;
    while first - before > 1 {
        let middle = before.midpoint(first);
        *(if has_reached(at(middle)) { &mut first } else { &mut before }) = middle;
    }
    overlaps(at(first), size, tile).then_some(f64::from_bits(first as u64))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn each_tile_is_met_at_the_first_float_that_overlaps_it((grid, start, size, delta) in moves()) {
        let hits: Vec<_> = grid.sweep(start, size, delta, SOLID).collect();
        prop_assert!(hits.is_sorted_by(|a, b| a.t < b.t));
        let mut got: Vec<_> = hits.iter().flat_map(|hit| hit.tiles.iter().map(|&[x, y]| ([y, x], hit.t))).collect();
        got.sort_by_key(|(tile, _)| *tile);
        let want: Vec<_> = solids(&grid).filter_map(|[x, y]| Some(([y, x], entry(start, size, delta, [x, y])?))).collect();
        prop_assert_eq!(got, want);
    }

    #[test]
    fn no_move_ends_in_a_solid_or_stops_short_of_one((grid, start, size, delta) in moves()) {
        let is_free = |at| !solids(&grid).any(|tile| overlaps(at, size, tile));
        let slide = grid.move_box(start, size, delta);
        prop_assert!(is_free(slide.position) || !is_free(start), "{slide:?}");
        for (axis, is_stopped) in [slide.wall, slide.floor || slide.ceiling].into_iter().enumerate() {
            let face = slide.position[axis] + if delta[axis] > 0.0 { size[axis] } else { 0.0 };
            let is_right = if is_stopped { (face - face.round()).abs() < 1e-12 } else { slide.position[axis] == start[axis] + delta[axis] };
            prop_assert!(is_right, "{slide:?}");
        }
        if is_free(start) {
            prop_assert_eq!(slide.wall || slide.floor || slide.ceiling, grid.sweep(start, size, delta, SOLID).next().is_some());
        }
    }
}

#[test]
fn touching_corners_are_no_hit_and_a_lone_corner_is_one_in_y() {
    let grid = grid(-64, 128, |x, y| (16..48).contains(&x) && (0..32).contains(&y));
    let [apart, into] = [[-4.0, -4.0], [4.0, -4.0]].map(|delta| grid.move_box([0.0, 32.0], [16.0; 2], delta));
    assert_eq!((apart.position, apart.wall || apart.ceiling), ([-4.0, 28.0], false));
    assert_eq!((into.position, into.corner, into.ceiling, into.wall), ([4.0, 32.0], true, true, false));
}

#[test]
fn a_sweep_through_empty_space_costs_nothing_for_its_length() {
    let grid = grid(0, 4, |x, y| (x, y) == (1, 2));
    let hits: Vec<_> = grid.sweep([1.2, -4e8], [0.5; 2], [0.0, 1e9], SOLID).collect();
    assert_eq!(hits.iter().map(|hit| hit.tiles.clone()).collect::<Vec<_>>(), [[[1, 2]]]);
    assert_eq!(grid.sweep([-4e8, -4e8], [0.5; 2], [1e9; 2], &[Tile::Goal]).count(), 0);
}

#[test]
fn a_ray_gives_the_side_that_it_meets() {
    let grid = grid(0, 8, |x, y| (x, y) == (4, 2));
    let cast = |origin, delta| grid.raycast(origin, delta, SOLID).map(|hit| (hit.tile, hit.normal, hit.t as f32));
    assert_eq!(cast([1.0, 2.0], [6.0, 0.0]), Some(([4, 2], [-1.0, 0.0], 0.5)));
    assert_eq!(cast([4.5, 7.0], [0.0, -5.0]), Some(([4, 2], [0.0, 1.0], 0.8)));
    assert_eq!(cast([4.5, 2.5], [1.0, 0.0]), Some(([4, 2], [0.0, 0.0], 0.0)));
    assert_eq!(cast([1.0, 3.0], [6.0, 0.0]), None);
}

#[test]
fn the_services_refuse_what_would_be_endless_or_senseless() {
    let mut game = load(&room(nothing, &[]));
    for (service, args, cause) in [
        ("sweep", json!([[1, 1], [1, 1000], [1e9, 0]]), "more than 1048576 tiles"),
        ("sweep", json!([[1, 1], [1, 1], [1, 0], ["soild"]]), "did you mean `solid`"),
        ("move", json!([[1, 1], [0, 1], [1, 0]]), "above 0"),
        ("raycast", json!([[1e30, 1], [1, 0]]), "not within"),
        ("set", json!([[23, 0], "solid", [2, 1]]), "outside the level"),
    ] {
        let error =
            game.call(&format!("physics.tiles.{service}"), None, Value::of(&args).as_list().unwrap()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn no_ray_slips_between_two_tiles_that_share_a_corner() {
    for [x, y] in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
        let cast = |grid: TileGrid| grid.raycast([4.5; 2], [x, y].map(|way| f64::from(2 * way)), SOLID);
        let hit = cast(grid(0, 9, |column, row| [[4 + x, 4], [4, 4 + y]].contains(&[column, row])));
        assert_eq!(hit.map(|hit| hit.t as f32), Some(0.25), "toward {x}, {y}");
    }
    assert_eq!(grid(0, 9, |x, y| (x, y) == (5, 4)).raycast([4.5; 2], [2.0; 2], SOLID), None);
}

#[test]
fn a_box_of_next_to_no_size_stops_outside_a_wall_each_time() {
    let grid = grid(0, 8, |x, _| x == 4);
    for side in [0.0, 1e-20] {
        let first = grid.move_box([1.0; 2], [side; 2], [5.0, 0.0]);
        let second = grid.move_box(first.position, [side; 2], [2.0, 0.0]);
        assert_eq!([first, second].map(|slide| (slide.position[0], slide.wall)), [(4.0_f64.next_down(), true); 2]);
    }
}

#[test]
fn only_cells_of_the_level_are_found_as_empty() {
    let grid = grid(0, 2, |_, _| false);
    let found = |classes| grid.overlap([-1.0, -1.0], [2.0; 2], classes).collect::<Vec<_>>();
    assert_eq!(found(&[Tile::Empty]), [[0, 0]]);
    assert_eq!(found(&[Tile::Empty, Tile::Solid]), [[-1, -1], [-1, 0], [0, 0]]);
}

//! Cutting shapes into cells and trapezoids.

use lockstride_levels::{MAX_CELL_TRAPEZOIDS, MAX_CORNERS, Shape, Tile, TileMap, Trapezoid};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn blank(side: u32) -> TileMap {
    TileMap::from_cells([0; 2], [side; 2], vec![Tile::Empty; (side * side) as usize]).unwrap()
}

fn with(corners: &[[f64; 2]]) -> TileMap {
    let mut map = blank(16);
    map.add_shape(&Shape::polygon(corners.iter().copied()).unwrap(), Tile::Solid).unwrap();
    map
}

fn area_of(corners: &[[f64; 2]]) -> f64 {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    edges.map(|(a, b)| a[0] * b[1] - b[0] * a[1]).sum::<f64>().abs() / 2.0
}

fn whole_cells(map: &TileMap) -> usize {
    map.cells().iter().filter(|tile| **tile == Tile::Solid).count()
}

fn area(map: &TileMap) -> f64 {
    whole_cells(map) as f64 + map.trapezoids().map(|(_, part)| area_of(&part.corners())).sum::<f64>()
}

#[test]
fn the_slope_glyphs_are_triangles_in_empty_cells() {
    let map = TileMap::from_rows(&["/\\"], [3, 4]).unwrap();
    let parts: Vec<_> = map.trapezoids().map(|(cell, part)| (cell, part.corners())).collect();
    let rising = [[0.0, 1.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let falling = [[0.0, 0.0], [1.0, 1.0], [1.0, 1.0], [0.0, 1.0]];
    assert_eq!((map.cells(), parts), (&[Tile::Empty; 2][..], vec![([3, 4], rising), ([4, 4], falling)]));
}

#[test]
fn a_rectangle_on_the_grid_is_whole_tiles_even_with_the_noise_of_a_turn() {
    let map = with(&[[2.0, 3.0 - 1e-15], [6.0 + 1e-15, 3.0], [6.0, 5.0], [2.0 - 1e-15, 5.0]]);
    assert_eq!((whole_cells(&map), map.trapezoids().count()), (8, 0));
}

#[test]
fn corners_above_do_not_split_the_cells_below() {
    let map = with(&[[0.0, 2.5], [0.3, 2.2], [0.6, 2.7], [1.0, 2.5], [1.0, 9.0], [0.0, 9.0]]);
    assert_eq!((whole_cells(&map), map.trapezoids().count()), (6, 3));
}

#[test]
fn a_polygon_that_crosses_itself_is_filled_on_both_sides() {
    assert!((area(&with(&[[1.0, 1.0], [6.0, 4.0], [6.0, 1.0], [1.0, 4.0]])) - 7.5).abs() < 1e-9);
}

#[test]
fn only_the_part_in_the_map_is_cut() {
    assert_eq!(area(&with(&[[-1e6, 7.5], [1e6, 7.5], [1e6, 1e6], [-1e6, 1e6]])), 16.0 * 8.5);
}

#[test]
fn a_shape_past_a_limit_is_refused_and_changes_nothing() {
    let message =
        |result: Result<Shape, _>| result.map(drop).map_err(|error: lockstride_levels::Error| error.to_string());
    assert!(message(Shape::polygon(std::iter::repeat([0.0; 2]))).unwrap_err().contains(&MAX_CORNERS.to_string()));
    for bad in [2e6, f64::NAN] {
        assert!(message(Shape::polyline([[0.0, bad]])).unwrap_err().contains("beyond the limit"));
    }

    let mut map = blank(4);
    let saw = (0..=MAX_CELL_TRAPEZOIDS + 1).map(|n| [2.0 + n as f64 / 1e3, 1.1 + (n % 2) as f64 / 2.0]);
    let error = map.add_shape(&Shape::polyline([[0.0, 1.5]].into_iter().chain(saw)).unwrap(), Tile::Solid).unwrap_err();
    assert!(error.to_string().contains("cell (2, 1)"), "{error}");
    assert_eq!(map, blank(4));
}

fn row_of(cells: f64) -> Shape {
    Shape::polygon([[0.0, 0.0], [cells, 0.0], [cells, 1.0], [0.0, 1.0]]).unwrap()
}

#[test]
fn two_kinds_that_fill_a_cell_both_stay_in_any_order_and_once() {
    let kinds = [Tile::OneWay, Tile::Ladder, Tile::Hazard, Tile::Goal];
    for (index, first) in kinds.into_iter().enumerate() {
        for &second in &kinds[index + 1..] {
            for order in [[first, second], [second, first]] {
                let mut map = blank(2);
                order
                    .repeat(MAX_CELL_TRAPEZOIDS + 1)
                    .iter()
                    .for_each(|tile| map.add_shape(&row_of(1.0), *tile).unwrap());
                assert_eq!(map.get(0, 0), Some(first));
                assert_eq!(map.trapezoids().collect::<Vec<_>>(), [([0, 0], &Trapezoid::whole(second))]);
                map.add_shape(&row_of(1.0), Tile::Solid).unwrap();
                assert_eq!(map, TileMap::from_rows(&["#.", ".."], [0, 0]).unwrap());
            }
        }
    }
}

#[test]
fn an_overlap_past_a_limit_changes_nothing() {
    let mut map = TileMap::from_rows(&["XX"], [0, 0]).unwrap();
    let line = Shape::polyline([[1.2, 0.5], [1.8, 0.5]]).unwrap();
    (0..MAX_CELL_TRAPEZOIDS).for_each(|_| map.add_shape(&line, Tile::Solid).unwrap());
    let before = map.clone();
    assert!(map.add_shape(&row_of(2.0), Tile::OneWay).unwrap_err().to_string().contains("cell (1, 0)"));
    assert_eq!(map, before);
    map.add_shape(&row_of(1.0), Tile::OneWay).unwrap();
    assert_eq!(map.trapezoids().last(), Some(([0, 0], &Trapezoid::whole(Tile::Goal))));
}

#[test]
fn a_scribble_is_refused_as_too_tangled() {
    let scribble = (0..10_000_u64).map(|n| [n * n * 7919 % 10_007, n * n * n % 9973].map(|part| part as f64 / 1e3));
    let error = blank(16).add_shape(&Shape::polygon(scribble).unwrap(), Tile::Solid).unwrap_err();
    assert!(error.to_string().contains("too tangled"), "{error}");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_parts_of_a_concave_polygon_have_its_area(reaches in vec(0.05..1.0, 8), centre in [7.0..9.0, 7.0..9.0]) {
        let spokes = [[7., 0.], [5., 5.], [0., 7.], [-5., 5.], [-7., 0.], [-5., -5.], [0., -7.], [5., -5.]];
        let corners: Vec<[f64; 2]> = spokes.iter().zip(reaches).map(|([x, y], reach)| [centre[0] + x * reach, centre[1] + y * reach]).collect();
        prop_assert!((area(&with(&corners)) - area_of(&corners)).abs() < 1e-6);
    }
}

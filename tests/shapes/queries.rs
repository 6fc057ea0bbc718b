//! Rays, sweeps, overlaps and moves against shapes.

use lockstride::Simd;
use lockstride::levels::Tile::{self, Hazard, Solid};
use lockstride::physics::TileGrid;
use lockstride_scenes::json;
use lockstride_scenes::outlines::Outline;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::invariants::{outlines, pair};
use crate::support::{FLOOR, Scene, assert_near, call, seeded};

const HALF: f64 = std::f64::consts::FRAC_1_SQRT_2;

fn hill() -> Scene {
    Scene::new(&[r"....../##\", r"...../####\"], [0.0, FLOOR])
}

fn grid_of(outlines: &[Outline]) -> TileGrid {
    let shapes = outlines.iter().map(|outline| (outline.clone(), Solid)).collect();
    TileGrid::new(&Scene { rows: vec![".".repeat(80); 80], origin: [-40; 2], shapes, file: json!({}) }.map())
}

#[test]
fn a_ray_meets_a_slope_at_its_surface_with_its_normal() {
    let grid = TileGrid::new(&hill().map());
    let rays = [
        ([5.25, 0.0], [0.0, 20.0], [5.25, 9.75]),
        ([0.0, 8.5], [20.0, 0.0], [6.5, 8.5]),
        ([0.0, 9.0], [20.0, 0.0], [6.0, 9.0]),
        ([6.0, 0.0], [0.0, 20.0], [6.0, 9.0]),
    ];
    for (origin, delta, point) in rays {
        let hit = grid.raycast(origin, delta, &[Solid]).unwrap();
        assert_near(
            [hit.position[0], hit.position[1], hit.normal[0], hit.normal[1]],
            [point[0], point[1], -HALF, -HALF],
        );
    }
    assert_eq!(grid.raycast([5.5, 9.5], [-1.0, -1.0], &[Solid]), None, "it starts on the surface, and leaves");
    assert_eq!(grid.raycast([5.9, 9.9], [-1.0, -1.0], &[Solid]).map(|hit| (hit.t, hit.normal)), Some((0.0, [0.0; 2])));
}

#[test]
fn a_ray_does_not_slip_through_a_line_where_that_crosses_a_corner_of_the_grid() {
    let grid = grid_of(&[Outline { corners: vec![[0.0, 4.0], [4.0, 0.0]], is_closed: false }]);
    for (origin, delta) in
        [([0.0; 2], [4.0; 2]), ([4.0; 2], [-4.0; 2]), ([2.0, 0.0], [0.0, 4.0]), ([0.0, 2.0], [4.0, 0.0])]
    {
        assert_near([grid.raycast(origin, delta, &[Solid]).unwrap().t], [0.5]);
    }
}

#[test]
fn an_overlap_finds_a_slope_only_where_it_is() {
    let grid = TileGrid::new(&hill().map());
    let found = |position, class| grid.overlap(position, [0.25; 2], &[class]).collect::<Vec<_>>();
    assert_eq!([[5.0, 9.0], [5.25, 9.25], [5.3, 9.3]].map(|at| found(at, Solid)), [vec![], vec![], vec![[5, 9]]]);
    assert_eq!(found([5.0, 9.0], Tile::Empty), [[0; 2]; 0]);
}

#[test]
fn a_sweep_lists_shapes_and_tiles_in_the_order_in_which_they_are_touched() {
    let grid = TileGrid::new(&Scene::new(&[".....#", "...../"], [0.0; 2]).map());
    let hits: Vec<_> = grid.sweep([0.0, 8.5], [1.0; 2], [10.0, 0.0], &[Solid]).collect();
    assert_eq!(hits.iter().map(|hit| &hit.tiles[..]).collect::<Vec<_>>(), [[[5, 8]], [[5, 9]]]);
    assert_near([hits[0].t, hits[1].t], [0.4, 0.45]);
}

#[test]
fn a_move_lands_on_a_slope_and_slides_up_it() {
    let grid = TileGrid::new(&hill().map());
    let down = grid.move_box([5.0, 0.0], [0.5; 2], [0.0, 20.0]);
    assert!(down.floor && !down.wall);
    assert_near(down.position, [5.0, 9.0]);
    for (start, delta) in [([2.0, 9.5], [4.0, 0.0]), ([5.5, 8.5], [0.5, 0.1])] {
        let across = grid.move_box(start, [0.5; 2], delta);
        assert!(!across.wall);
        assert_near(across.position, [6.0, 8.0]);
    }
}

#[test]
fn the_services_give_the_class_and_the_outline_of_a_cell_with_a_shape() {
    let mut game = hill().block(Hazard, [1.0, 9.5], [2.0, FLOOR]).load(Simd::Auto);
    assert_eq!([[5, 9], [1, 9]].map(|cell| call(&mut game, "physics.tiles.get", json!([cell]))), ["solid", "hazard"]);
    let slope = json!({ "tile": [5, 9], "class": "solid", "polygon": [[5, 10], [6, 9], [6, 10], [5, 10]], "material": "default", "layer": null });
    assert_eq!(call(&mut game, "physics.tiles.shapes", json!([[3, 9], [4, 1]])), json!([slope]));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn an_overlap_agrees_with_the_shapes_as_drawn(shapes in vec(outlines(), 1..6), boxes in vec((pair(10.0), [0.01..2.0, 0.01..2.0]), 60)) {
        let grid = grid_of(&shapes);
        for (position, size) in boxes {
            let is_found = grid.overlap(position, size, &[Solid]).next().is_some();
            let depth = if is_found { -1e-6 } else { 1e-6 };
            prop_assert_eq!(shapes.iter().any(|it| it.cuts(position, size, depth)), is_found, "{:?} {:?}", position, size);
        }
    }

    #[test]
    fn a_ray_ends_at_the_first_edge_that_it_crosses(shapes in vec(outlines(), 1..6), rays in vec(([-10.0..10.0, -10.0..10.0], pair(15.0)), 60)) {
        let grid = grid_of(&shapes);
        for (origin, delta) in rays {
            let times = shapes.iter().filter_map(|it| if it.holds(origin) { Some(0.0) } else { it.crossing(origin, delta) });
            let wanted = times.min_by(f64::total_cmp);
            let found = grid.raycast(origin, delta, &[Solid]).map(|hit| hit.t);
            prop_assert!((wanted.unwrap_or(2.0) - found.unwrap_or(2.0)).abs() < 1e-6, "{:?} {:?}: {:?}, not {:?}", origin, delta, found, wanted);
        }
    }

    #[test]
    fn a_sweep_is_in_order_and_a_move_ends_outside(shapes in vec(outlines(), 1..6), moves in vec((pair(10.0), [0.01..2.0, 0.01..2.0], pair(15.0)), 30)) {
        let grid = grid_of(&shapes);
        let cuts = |position, size, depth| shapes.iter().any(|it| it.cuts(position, size, depth));
        for (position, size, delta) in moves.into_iter().filter(|(position, size, _)| !cuts(*position, *size, -1e-6)) {
            let hits: Vec<_> = grid.sweep(position, size, delta, &[Solid]).collect();
            prop_assert!(hits.windows(2).all(|pair| pair[0].t < pair[1].t));
            prop_assert!(hits.iter().all(|hit| cuts(hit.position, size, -1e-6)));
            let free = hits.first().map_or(1.0, |hit| hit.t);
            let at = |part: u32| [0, 1].map(|axis| position[axis] + delta[axis] * free * f64::from(part) / 50.0);
            prop_assert!((0..=50).all(|part| !cuts(at(part), size, 1e-6)));
            let end = grid.move_box(position, size, delta).position;
            prop_assert!(!cuts(end, size, 1e-6) && grid.overlap(end, size, &[Solid]).next().is_none(), "{:?} {:?} {:?}", position, size, delta);
        }
    }
}

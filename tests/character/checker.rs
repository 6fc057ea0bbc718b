//! The checker catches faults that were planted for it, and accuses no sound move.

use lockstride::levels::{Mesh, Triangle};
use lockstride::math::max;
use lockstride_scenes::checker::{Capsule, Checker, Fault, Watch};
use lockstride_scenes::libm;
use lockstride_scenes::shapes::{Block, quad};
use lockstride_scenes::stage::Stage;
use lockstride_scenes::vector::{UP, Vector};
use proptest::prelude::*;

const FLOOR: Block = Block::new([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
const STRIDE: Vector = Vector { x: 4.0 / 60.0, y: 0.0, z: 0.0 };

fn checker(blocks: &[Block], triangles: &[Triangle]) -> Checker {
    let all: Vec<_> = blocks.iter().flat_map(Block::triangles).chain(triangles.iter().copied()).collect();
    Checker::new(&all.into())
}

/// A sheet that rises along +x from `x` on the floor.
fn slope(x: f64, degrees: f64) -> [Triangle; 2] {
    let (y, run) = libm::sincos(degrees.to_radians());
    quad([[x, 0.0, -9.0], [x, 0.0, 9.0], [x + 9.0 * run, 9.0 * y, 9.0], [x + 9.0 * run, 9.0 * y, -9.0]])
}

/// The faults of a body that is asked to walk along +x, and goes through these places.
fn faults(checker: &Checker, path: &[[f64; 3]]) -> Vec<Fault> {
    let mut watch = Watch::new(Capsule::at(path[0]));
    path[1..].iter().filter_map(|feet| watch.observe(checker, Capsule::at(*feet), STRIDE)).collect()
}

#[test]
fn depth_is_measured_from_faces_edges_and_corners() {
    let checker = checker(&[Block::new([0.0, 2.0, 0.0], [1.0, 3.0, 1.0])], &[]);
    for (feet, depth) in [
        ([0.5, 3.0, 0.5], 0.0),
        ([0.5, 2.98, 0.5], 0.02),
        ([0.5, 0.25, 0.5], 0.05),
        ([-0.2, 1.6, 0.5], 0.1),
        ([-0.12, 1.6, -0.16], 0.1),
        ([-0.12, 2.86, 0.5], 0.1),
        ([-0.1, 2.8, -0.05], 0.15),
        ([0.4, 1.6, 0.5], 0.3),
    ] {
        let found = checker.depth(Capsule::at(feet));
        assert!((found - depth).abs() < 1e-9, "{found} at {feet:?}");
    }
}

#[test]
fn sinking_over_a_centimetre_is_caught() {
    let found = faults(&checker(&[FLOOR], &[]), &[[0.0; 3], [0.1, -0.009, 0.0], [0.2, -0.011, 0.0]]);
    assert!(matches!(found[..], [Fault::Penetration(depth)] if (depth - 0.011).abs() < 1e-9), "{found:?}");
}

#[test]
fn passing_a_wall_a_floor_or_a_thin_rail_is_caught() {
    let rail = [[1.0, 0.9, -9.0], [1.0, 0.9, 9.0], [1.0, 0.91, 9.0]];
    for (level, to) in [(&slope(1.0, 90.0)[..], [2.0, 0.0, 0.0]), (&[], [0.0, -5.0, 0.0]), (&[rail], [2.0, 0.0, 0.0])] {
        assert_eq!(faults(&checker(&[FLOOR], level), &[[0.0; 3], to]), [Fault::Through], "to {to:?}");
    }
}

#[test]
fn passing_the_edge_between_two_triangles_is_caught() {
    let sheet = checker(&[], &slope(-4.5, 0.0));
    assert_eq!(faults(&sheet, &[[0.0, 1.0, 0.0], [0.0, -3.0, 0.0]]), [Fault::Through]);
}

#[test]
fn a_position_that_is_no_number_is_caught() {
    assert_eq!(faults(&checker(&[FLOOR], &[]), &[[0.0; 3], [0.0, f64::NAN, 0.0]]), [Fault::NotFinite]);
}

#[test]
fn one_lost_tick_at_a_seam_is_caught() {
    let cubes = checker(&[-2.0, -1.0, 0.0].map(|x| Block::new([x, -1.0, -1.0], [x + 1.0, 0.0, 1.0])), &[]);
    let mut path: Vec<_> = (-20..10).map(|tick| (STRIDE * f64::from(tick)).into()).collect();
    assert_eq!(faults(&cubes, &path), []);
    path.insert(20, [0.0; 3]);
    assert_eq!(faults(&cubes, &path), [Fault::Stall]);
}

#[test]
fn braking_is_no_stall_but_drifting_backward_and_shaking_are() {
    let floor = checker(&[FLOOR], &[]);
    let stalls =
        |x: fn(f64) -> f64| faults(&floor, &(0..20).map(|tick| [x(tick.into()), 0.0, 0.0]).collect::<Vec<_>>());
    assert_eq!(stalls(|tick| (5.0 * tick / 60.0 - 4.0) * tick / 60.0), []);
    assert_eq!(stalls(|tick| -0.01 * tick), [Fault::Stall; 7]);
    assert_eq!(stalls(|tick| 0.01 * (tick % 2.0)), [Fault::Stall; 3]);
}

#[test]
fn standing_on_a_walkable_slope_is_a_stall() {
    let (sin, cos) = libm::sincos(40.0_f64.to_radians());
    let feet = [1.0, sin / cos + 0.305 / cos - 0.3, 0.0];
    assert_eq!(faults(&checker(&[], &slope(0.0, 40.0)), &[feet; 14]), [Fault::Stall]);
}

#[test]
fn standing_before_an_obstacle_or_hanging_in_the_air_is_no_stall() {
    let lintel = Block::new([0.12, 1.78, -9.0], [9.0, 3.0, 9.0]);
    let posts = [-1.305, 0.305].map(|z| Block::new([0.05, 0.0, z], [1.0, 3.0, z + 1.0]));
    for (level, height) in [
        (checker(&[FLOOR], &slope(0.31, 90.0)), 0.0),
        (checker(&[FLOOR], &slope(0.14, 46.0)), 0.0),
        (checker(&[FLOOR, lintel], &[]), 0.0),
        (checker(&[FLOOR, posts[0], posts[1]], &[]), 0.0),
        (checker(&[FLOOR], &[]), 0.5),
    ] {
        assert_eq!(faults(&level, &[[0.0, height, 0.0]; 30]), []);
    }
}

#[test]
fn the_grid_loses_no_triangle() {
    let stage = Stage::boxes();
    let whole = Checker::new(&stage.mesh);
    let blocks = stage.blocks.iter().map(|block| checker(&[*block], &[]));
    let blocks: Vec<_> = blocks.collect();
    let mut overlaps = 0;
    for block in stage.blocks.iter().step_by(10) {
        let capsule = Capsule::at(block.centre() + block.half_size().flat());
        let deepest = blocks.iter().map(|block| block.depth(capsule)).fold(0.0, max);
        assert!((whole.depth(capsule) - deepest).abs() < 1e-8, "{capsule:?}");
        overlaps += usize::from(deepest > 0.0);
    }
    assert!(overlaps > 50, "only {overlaps} capsules touched anything");
}

#[test]
fn the_large_scenes_have_their_stated_sizes() {
    let boxes = Stage::boxes();
    let terrain = Stage::terrain();
    assert_eq!((boxes.blocks.len(), terrain.mesh.triangles().len()), (2005, 131_072));
    for [min, max] in [boxes, terrain].map(|stage| stage.mesh.bounds().unwrap()) {
        assert_eq!([max[0] - min[0], max[2] - min[2]], [256.0; 2]);
    }
}

proptest! {
    #[test]
    fn depth_agrees_with_dense_sampling(triangle in prop::array::uniform3([-0.6..0.6, 0.0..2.0, -0.6..0.6])) {
        let [a, b, c] = triangle.map(Vector::from);
        let shares = (0..=100).flat_map(|u| (0..=100 - u).map(move |v| [u, v].map(|share| f64::from(share) / 100.0)));
        let points = shares.map(|[u, v]| a + (b - a) * u + (c - a) * v);
        let sampled = points.map(|point| 0.3 - (point - UP * point.y.clamp(0.3, 1.5)).length()).fold(0.0, max);
        let depth = Checker::new(&Mesh::from(vec![triangle])).depth(Capsule::at([0.0; 3]));
        prop_assert!((sampled - 1e-9..sampled + 0.02).contains(&depth), "{depth} beside {sampled}");
    }
}

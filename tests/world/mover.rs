//! The capsule mover as a plain function.

use lockstride::levels::Mesh;
use lockstride::physics::Geometry;
use lockstride::physics::capsule::{Body, Mover, Settings};
use lockstride_scenes::checker::{Capsule, Checker};
use lockstride_scenes::shapes::{Block, quad};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::queries::clutter;
use crate::support::{assert_near, seeded};

fn boxes(corners: &[[[f64; 3]; 2]]) -> Geometry {
    let floor = [[-50.0, -1.0, -50.0], [50.0, 0.0, 50.0]];
    let blocks = corners.iter().chain([&floor]).map(|&[min, max]| Block::new(min, max));
    Geometry::new(&Mesh::from(blocks.flat_map(|block| block.triangles()).collect::<Vec<_>>())).unwrap()
}

/// The body after so many ticks of walking along x by `stride`, under gravity.
fn walked(geometry: &Geometry, start: [f64; 3], stride: f64, ticks: usize) -> Body {
    let mover = Mover::new(&Settings::default()).unwrap();
    let mut body = Body::new(start);
    for _ in 0..ticks {
        body.velocity[1] -= 9.81 / 60.0;
        let shift = [stride, body.velocity[1] / 60.0, 0.0];
        mover.walk(geometry, &mut body, shift);
    }
    body
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_move_of_any_capsule_ends_inside_anything(
        (mesh, start) in clutter(),
        (radius, height) in select(&[(0.3, 1.8), (0.05, 0.1), (0.1, 2.5), (0.9, 1.9)][..]),
        max_slope in select(&[0.0, 30.0, 45.0, 85.0][..]),
        moves in vec(([-1.0..1.0, -1.0..0.5, -1.0..1.0], select(&[0.0, 0.002, 0.1, 3.0][..]), any::<bool>()), 30),
    ) {
        let mut settings = Settings::default();
        settings.radius = radius;
        settings.height = height;
        settings.max_slope = max_slope;
        settings.step_height = height / 5.0;
        settings.snap = height / 4.0;
        let mover = Mover::new(&settings).unwrap();
        let geometry = Geometry::new(&mesh).unwrap();
        let checker = Checker::new(&mesh);
        let mut body = Body::new(start.into());
        let mut was_free = false;
        for (way, length, slides) in moves {
            for _ in 0..4 {
                let shift = way.map(|part: f64| part * length);
                let outcome = if slides { mover.slide(&geometry, &mut body, shift) } else { mover.walk(&geometry, &mut body, shift) };
                let depth = checker.depth(Capsule { radius, height, ..Capsule::at(body.position) });
                prop_assert!(!was_free || depth < 0.005 && !outcome.is_embedded, "{depth} deep: {body:?} after {shift:?}");
                was_free |= mover.fits(&geometry, body.position);
            }
        }
    }
}

#[test]
fn a_wall_of_low_blocks_is_no_stair() {
    for setback in [0.0, 0.02] {
        let course = |n: i32| [[setback * f64::from(n), 0.3 * f64::from(n), -9.0], [9.0, 0.3 * f64::from(n + 1), 9.0]];
        let end = walked(&boxes(&(0..8).map(course).collect::<Vec<_>>()), [-1.0, 0.0, 0.0], 0.11, 200);
        assert!(end.position[0] < -0.25 && end.position[1] < 0.12, "{end:?}");
    }
}

#[test]
fn a_bevelled_kerb_is_a_step_and_a_bank_of_small_triangles_is_not() {
    let strip =
        |[x0, y0]: [f64; 2], [x1, y1]: [f64; 2]| quad([[x0, y0, -9.0], [x0, y0, 9.0], [x1, y1, 9.0], [x1, y1, -9.0]]);
    let end_of = |profile: &[[f64; 2]]| {
        let triangles: Vec<_> = profile.windows(2).flat_map(|pair| strip(pair[0], pair[1])).collect();
        walked(&Geometry::new(&triangles.into()).unwrap(), [-1.0, 0.0, 0.0], 0.05, 100).position
    };
    assert_near(end_of(&[[-9.0, 0.0], [0.0, 0.0], [0.15, 0.3], [9.0, 0.3]]), [4.0, 0.3, 0.0], 0.01);
    let bank: Vec<_> =
        [[-9.0, 0.0]].into_iter().chain((0..60).map(|n| [0.04 * f64::from(n), 0.05 * f64::from(n)])).collect();
    assert!(end_of(&bank)[1] < 0.01);
}

#[test]
fn a_step_with_no_room_above_it_is_a_wall() {
    let level = boxes(&[[[0.0, 0.0, -9.0], [9.0, 0.3, 9.0]], [[-5.0, 1.9, -9.0], [9.0, 3.0, 9.0]]]);
    let end = walked(&level, [-1.0, 0.0, 0.0], 0.07, 100);
    assert!((-0.31..-0.25).contains(&end.position[0]) && end.position[1] <= 0.101 && end.ground.is_some(), "{end:?}");
}

#[test]
fn a_body_walks_out_of_a_crack_that_holds_it() {
    let level = boxes(&[[[-9.0, 0.0, -9.0], [-0.27, 3.0, 9.0]], [[0.27, 0.0, -9.0], [9.0, 3.0, 9.0]]]);
    let held = walked(&level, [0.0, 3.5, 0.0], 0.0, 90);
    assert!(held.ground.is_some() && (2.8..2.9).contains(&held.position[1]), "{held:?}");
    assert_near([walked(&level, held.position, 0.05, 40).position[1]], [3.0], 1e-3);
}

#[test]
fn a_body_put_into_something_comes_out_the_near_way() {
    let level = boxes(&[[[2.0, 0.0, -9.0], [9.0, 5.0, 9.0]], [[-6.0, 0.0, -0.5], [-5.0, 1.0, 0.5]]]);
    for (start, end) in [
        ([0.0, -0.1, 0.0], [0.0; 3]),
        ([0.0, -0.6, 0.0], [0.0; 3]),
        ([1.9, 0.0, 0.0], [1.699, 0.0, 0.0]),
        ([2.0, 0.0, 0.0], [1.699, 0.0, 0.0]),
    ] {
        assert_near(walked(&level, start, 0.0, 3).position, end, 2e-3);
    }
    let from_crate = walked(&level, [-5.5, 0.0, 0.0], 0.0, 30);
    assert!(Mover::new(&Settings::default()).unwrap().fits(&level, from_crate.position), "{from_crate:?}");
}

#[test]
fn a_body_with_no_room_anywhere_near_stays_and_says_so() {
    let shelves: Vec<_> = (0..9).map(|n| [[-9.0, f64::from(n), -9.0], [9.0, f64::from(n) + 0.5, 9.0]]).collect();
    let mut body = Body::new([0.0, 2.0, 0.0]);
    let outcome = Mover::new(&Settings::default()).unwrap().walk(&boxes(&shelves), &mut body, [0.1, -0.1, 0.0]);
    assert!(outcome.is_embedded && body.position == [0.0, 2.0, 0.0], "{body:?}");
}

#[test]
fn numbers_that_are_not_finite_move_nothing() {
    let level = boxes(&[]);
    let mover = Mover::new(&Settings::default()).unwrap();
    for odd in [f64::NAN, f64::INFINITY, 1e300] {
        let mut body = Body::new([0.0, 1.0, 0.0]);
        mover.walk(&level, &mut body, [odd, 0.0, 0.0]);
        assert_eq!(body.position, [0.0, 1.0, 0.0]);
    }
    assert!(Geometry::new(&vec![[[f64::NAN; 3]; 3]].into()).is_err());
}

#[test]
fn the_seams_of_a_steep_bank_do_not_catch_a_body_that_slides_along_it() {
    let mover = Mover::new(&Settings::default()).unwrap();
    for (grade, cell) in [(1.07, 0.1), (1.07, 0.5), (1.2, 0.3), (1.7, 0.2)] {
        let corner = |x: i32, z: i32| [f64::from(x) * cell, f64::from(x.max(0)) * cell * grade, f64::from(z) * cell];
        let cells = (-12..12).flat_map(|x| (-5..90).map(move |z| (x, z)));
        let quads =
            cells.flat_map(|(x, z)| quad([corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)]));
        let level = Geometry::new(&quads.collect::<Vec<_>>().into()).unwrap();
        for [into, along] in [[0.06, 0.02], [0.04, 0.05], [0.01, 0.06]] {
            let mut body = Body::new([-0.3, 0.0, 0.0]);
            for _ in 0..100 {
                mover.walk(&level, &mut body, [into, -0.003, along]);
                assert!(body.ground.is_some() && body.position[1] < 0.02, "up a grade of {grade}: {body:?}");
            }
            assert_near([body.position[2]], [100.0 * along], along);
        }
    }
}

#[test]
fn a_sliver_lifts_no_foot_that_is_in_line_with_it() {
    let floor = Block::new([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    let sliver = [[-1.0, 0.05, 0.5], [-0.5, 0.05, 0.5 + 1e-8], [0.0, 0.05, 0.5]];
    let level = Geometry::new(&floor.triangles().chain([sliver]).collect::<Vec<_>>().into()).unwrap();
    assert_near(walked(&level, [1.0, 0.0, 0.5], -0.11, 6).position, [0.34, 0.0, 0.5], 1e-5);
}

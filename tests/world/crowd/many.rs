//! Lines, queues and throngs.

use glam::DVec3;
use lockstride::modes::character::{EMBEDDED, KIND, POSITION};
use lockstride_scenes::{Json, json, libm, load, run};

use super::rig::*;
use crate::support::assert_near;

/// A sunflower, with about a metre between its seeds.
fn ring(count: u32) -> impl Iterator<Item = Json> {
    (0..count).map(f64::from).map(|n| {
        let (sin, cos) = libm::sincos(2.399_963 * n);
        at((DVec3::new(cos, 0.0, sin) * 0.6 * (n + 2.0).sqrt()).into())
    })
}

#[test]
fn a_close_line_of_walkers_is_not_slowed() {
    for (rate, way) in [(20, 1.0), (60, -1.0), (120, 1.0)] {
        let line = (0..50).map(|n| at([0.601 * f64::from(n), 0.0, 0.0]));
        let mut game = load(&scene(rate, vec![], line.chain([at([0.0, 0.0, 9.0])])));
        let before = places(&game);
        for _ in 0..2 * rate {
            step_toward(&mut game, |feet| feet + DVec3::X * way);
        }
        let alone = places(&game)[50] - before[50];
        assert!(alone.length() > 7.5);
        places(&game)
            .iter()
            .zip(before)
            .for_each(|(now, before)| assert_near((now - before).into(), alone.into(), 1e-5));
    }
}

#[test]
fn a_queue_keeps_its_length_and_is_still() {
    for rate in [20, 60, 120] {
        let mut boxes = corridor();
        boxes.push(block([0.0, 0.0, -1.0], [1.0, 3.0, 1.0]));
        let line = (0..40).map(|n| at([-1.0 - 0.7 * f64::from(n), 0.0, 0.01 * f64::from(n % 3)]));
        let mut game = load(&scene(rate, boxes, line));
        for _ in 0..5 * rate {
            step_toward(&mut game, |feet| feet + DVec3::X);
            assert_apart(&game);
        }
        let before = places(&game);
        run(&mut game, 20);
        assert!(furthest_from(&game, &before) < 1e-3, "{} at {rate} Hz", furthest_from(&game, &before));
        assert_near([before[0].x - before[39].x], [39.0 * 0.6], 0.35);
    }
}

#[test]
fn a_staggered_queue_in_the_open_keeps_its_length() {
    for (rate, stagger) in [20, 60, 240].into_iter().flat_map(|rate| [0.003, 0.02, 0.04].map(|it| (rate, it))) {
        let line = (0..12).map(|n| at([-1.0 - 0.8 * f64::from(n), 0.0, if n % 2 == 0 { stagger } else { -stagger }]));
        let mut game = load(&scene(rate, vec![block([0.0, 0.0, -50.0], [1.0, 3.0, 50.0])], line));
        (0..12).for_each(|row| hold(&mut game, row, "move_x", 1.0));
        run(&mut game, 4 * rate as usize);
        let before = places(&game);
        run(&mut game, rate as usize);
        assert!(furthest_from(&game, &before) < 1e-3, "by {stagger} m at {rate} Hz: {before:.3?}");
        assert_near([before[0].x - before[11].x], [6.6], 0.1);
    }
}

#[test]
fn a_row_that_a_platform_pushes_is_not_compressed() {
    for rate in [20, 60, 240] {
        for (count, speed, spacing) in [(6, 2.0, 0.62), (20, 0.5, 0.6), (20, 4.0, 0.7), (20, 10.0, 0.62)] {
            let ram =
                json!({ "kind": "platform", "size": [1, 3, 4], "position": [-1, 1.5, 0], "velocity": [speed, 0, 0] });
            let row = (0..count).map(|n| at([spacing * f64::from(n), 0.0, 0.0]));
            let mut game = load(&scene(rate, vec![], [ram].into_iter().chain(row)));
            for _ in 0..3 * rate {
                game.step();
                assert_apart(&game);
            }
            let last = places(&game)[count as usize - 1];
            assert_near([last.x], [3.0 * speed - 0.2 + 0.6 * f64::from(count - 1)], 0.1);
        }
    }
}

#[test]
fn a_throng_that_a_platform_sweeps_stays_apart_in_any_order_of_rows() {
    let ram = json!({ "kind": "platform", "size": [1, 3, 30], "position": [-6, 1.5, 0], "velocity": [3, 0, 0] });
    let scene = scene(60, vec![], [ram, at([50.0, 0.0, 50.0])].into_iter().chain(ring(60)));
    let [mut game, mut other] = [(); 2].map(|()| load(&scene));
    other.despawn(other[KIND].entities()[0]).unwrap();
    let mut deepest = Vec::new();
    for _ in 0..300 {
        game.step();
        other.step();
        deepest.push(deepest_overlap(&game));
    }
    assert!(deepest.iter().all(|depth| *depth < SQUEEZE), "{deepest:.3?}");
    assert!(
        other[KIND].entities().iter().all(|it| game.get(*it, POSITION).unwrap() == other.get(*it, POSITION).unwrap())
    );
}

#[test]
fn a_platform_that_meets_a_heap_or_a_wall_throws_nobody() {
    let ram = json!({ "kind": "platform", "size": [1, 3, 0.6], "position": [-1, 1.5, 0], "velocity": [2, 0, 0] });
    let mut boxes = corridor();
    boxes.push(block([12.0, 0.0, -1.0], [13.0, 3.0, 1.0]));
    let mut game = load(&scene(60, boxes, [ram, json!({ "kind": "character", "count": 12 })]));
    for tick in 0..270 {
        let before = places(&game);
        game.step();
        assert!(furthest_from(&game, &before) < 0.61, "{} at tick {tick}", furthest_from(&game, &before));
        assert!(places(&game).iter().all(|feet| feet.x < 11.701 && feet.z.abs() < 0.051));
        if tick == 120 {
            assert_apart(&game);
        }
    }
}

#[test]
fn five_hundred_that_press_on_one_spot_stay_apart_and_still() {
    for rate in [20, 60] {
        let mut game = load(&scene(rate, vec![], ring(500)));
        for tick in 0..8 * rate {
            step_toward(&mut game, |_| DVec3::ZERO);
            if tick % 16 == 0 {
                assert_apart(&game);
            }
        }
        let before = places(&game);
        for _ in 0..20 {
            step_toward(&mut game, |_| DVec3::ZERO);
            assert!(furthest_from(&game, &before) < 0.005, "{} at {rate} Hz", furthest_from(&game, &before));
        }
        assert!(before.iter().all(|feet| feet.length() < 9.0), "they have not gathered");
    }
}

#[test]
fn a_throng_keeps_flowing_through_a_door() {
    for (rate, width, count) in [(20, 1.6, 200), (60, 1.6, 200), (120, 1.6, 100), (60, 0.8, 60), (30, 1.25, 100)] {
        let throng = (0..count).map(|n| at([-1.0 - 0.7 * f64::from(n / 20), 0.0, 0.7 * (f64::from(n % 20) - 9.5)]));
        let mut game = load(&scene(rate, doorway(width), throng));
        let mut through = 0;
        while through < count as usize {
            for _ in 0..2 * rate {
                step_toward(&mut game, |feet| if feet.x < 0.0 { DVec3::X * 0.15 } else { feet + DVec3::X });
            }
            assert_apart(&game);
            assert!(game[KIND][EMBEDDED].iter().all(|it| *it == 0));
            let before = std::mem::replace(&mut through, places(&game).iter().filter(|feet| feet.x > 0.0).count());
            assert!(through >= (before + 4).min(count as usize), "{through} at {rate} Hz and {width} m");
        }
    }
}

#[test]
fn a_throng_on_a_wall_is_as_solid_as_one_on_the_floor() {
    let wall = block([-1.0, 0.0, -50.0], [0.0, 100.0, 50.0]);
    let walker =
        |n: i32| json!({ "kind": "character", "position": [0, 50 + n / 6, n % 6], "up": [1, 0, 0], "bot": "wander" });
    let mut game = load(&scene(60, vec![wall], (0..36).map(walker)));
    let mut deepest = Vec::new();
    for _ in 0..120 {
        game.step();
        deepest.push(deepest_overlap(&game));
    }
    assert!(deepest.iter().all(|depth| *depth < SQUEEZE) && deepest.iter().any(|depth| *depth > 0.0), "{deepest:?}");
}

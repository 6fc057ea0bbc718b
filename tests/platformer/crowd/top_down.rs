//! Crowds from above, mostly at doors.

use super::*;

#[test]
fn a_top_down_body_slides_along_another_and_does_not_ride_it() {
    let mut throng = Throng::new(&top_down(nothing, &[body([10.0, 10.0]), body([10.3, 10.9])]));
    throng.hold(0, "move_x", 1.0).hold(0, "move_y", -1.0).run(10);
    let slider = throng.state(0);
    assert!(slider.y == 10.0 && slider.velocity[0] > 3.5 && slider.velocity[1] == 0.0 && slider.flags == 0);
    assert!(throng.run(30).state(0).y > 11.0);
    throng.state(1).assert_at([10.3, 10.9]);
}

#[test]
fn a_mirrored_pair_gets_through_a_door() {
    for [first, second] in [[37.05, 43.05], [43.05, 37.05], [39.6, 40.5]] {
        for (scene, rate) in variants(top_down(wall_with_door, &[body([38.0, first]), body([38.0, second])])) {
            let mut throng = Throng::new(&scene);
            (0..5 * rate).for_each(|_| _ = throng.steer_at([40.5, 40.5]).run(1));
            assert!((0..2).all(|n| throng.state(n).x > 41.0), "{rate}: {:?}", throng.game[KIND][POSITION].to_vec());
        }
    }
}

#[test]
fn a_mirrored_pair_that_corrects_corners_gets_through_a_door() {
    let mut stuck = Vec::new();
    for (axis, way) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
        let turned = |[a, b]: [f64; 2]| if axis == 0 { [a, b] } else { [b, a] };
        let is_solid = |x, y| if axis == 0 { wall_with_door(x, y) } else { wall_with_door(y, x) };
        for (correction, size) in [(0.05, BODY), (0.3, BODY), (0.3, [0.6; 2]), (0.5, BODY), (2.0, BODY)] {
            let get_through = |asides: &[f64], rate: usize| {
                let middles = asides.iter().map(|aside| turned([40.5 - 1.5 * way, 40.5 + aside]));
                let bodies: Vec<_> = middles.map(|[x, y]| body([x - size[0] / 2.0, y - size[1] / 2.0])).collect();
                let config = json!({ "cornerCorrection": correction, "size": size });
                each_solver(with(with_config(top_down(is_solid, &bodies), config), "tickRate", rate)).map(|scene| {
                    let mut throng = Throng::new(&scene);
                    for (n, aside) in asides.iter().enumerate() {
                        let [x, y] = turned([way, -aside.signum()]);
                        throng.hold(n, "move_x", x as f32).hold(n, "move_y", -y as f32);
                    }
                    throng.run(3 * rate).game[KIND][POSITION].iter().filter(|at| (at[axis] - 40.0) * way > 1.0).count()
                })
            };
            // With a longer stride, it is luck whether one finds the door. A step goes along x first, so in a wall that
            // runs that way the stride must also fit in the room that the door leaves.
            let is_short = |stride: f64| stride <= 2.0 * correction && (axis == 0 || stride <= 1.0 - size[0]);
            for rate in RATES.into_iter().filter(|rate| is_short(5.0 / *rate as f64)) {
                for apart in [1.0, 1.3, 2.0, -2.0] {
                    let [one, other, both] =
                        [&[apart][..], &[-apart], &[-apart, apart]].map(|it| get_through(it, rate));
                    if one != [1; 2] || other != [1; 2] || both != [2; 2] {
                        stuck.push((axis, way, correction, size, apart, rate));
                    }
                }
            }
        }
    }
    assert!(stuck.is_empty(), "{stuck:?}");
}

#[test]
fn a_dense_crowd_keeps_flowing_through_a_door() {
    let block: Vec<_> = (0..200).map(|n| body([39.0 - f64::from(n / 20), 30.55 + f64::from(n % 20)])).collect();
    for scene in each_solver(top_down(wall_with_door, &block)) {
        let mut throng = Throng::new(&scene);
        let mut through = 0;
        while !throng.bodies.is_empty() {
            (0..120).for_each(|_| _ = throng.steer_at([40.5, 40.5]).run(1));
            let past: Vec<_> = throng.bodies.extract_if(.., |body| State::of(&throng.game, *body).x > 41.0).collect();
            assert!(!past.is_empty(), "it jams after {through}");
            through += past.len();
            past.into_iter().for_each(|body| throng.game.despawn(body).unwrap());
        }
        assert!(throng.game.tick() < 200 * 45, "it takes {} ticks", throng.game.tick());
    }
}

#[test]
fn a_guard_in_a_door_holds_a_crowd_which_comes_to_rest() {
    let mut entities: Vec<_> = (0..60).map(|n| body([38.0 - f64::from(n / 10), 35.55 + f64::from(n % 10)])).collect();
    entities.push(body([40.0, 40.05]));
    let mut throng = Throng::new(&top_down(wall_with_door, &entities));
    let guard = throng.bodies.pop().unwrap();
    (0..600).for_each(|_| _ = throng.steer_at([40.5, 40.5]).run(1));
    State::of(&throng.game, guard).assert_at([40.0, 40.05]);
    let before = throng.game[KIND][POSITION].to_vec();
    (0..30).for_each(|_| _ = throng.steer_at([40.5, 40.5]).run(1));
    for (n, [x, y]) in before.into_iter().take(60).enumerate() {
        assert_near(throng.state(n).x, x, 0.02);
        assert_near(throng.state(n).y, y, 0.02);
    }
}

//! Bodies that meet side by side.

use super::*;

#[test]
fn two_that_meet_head_on_stop_flush_at_any_speed() {
    for speed in [8.5, 300.0, 1e5] {
        let scene = side_view(bare, &[body([30.0, FLOOR]), body([40.0, FLOOR])]);
        for (scene, rate) in variants(with_config(scene, json!({ "runSpeed": speed, "runAccel": 10.0 * speed }))) {
            let mut throng = Throng::new(&scene);
            throng.hold(0, "move_x", 1.0).hold(1, "move_x", -1.0).run(rate).assert_still();
            let [left, right] = [0, 1].map(|n| throng.state(n));
            assert_near(right.x - left.x, BODY[0], 1e-6);
            assert!([left, right].iter().all(|it| it.velocity == [0.0; 2] && it.flags == GROUNDED | HIT_WALL));
        }
    }
}

#[test]
fn a_queue_does_not_shove_a_guard_and_is_still() {
    let line: Vec<_> = (0..20).map(|n| body([30.0 - f64::from(n), FLOOR])).collect();
    for (scene, rate) in variants(side_view(bare, &line)) {
        let mut throng = Throng::new(&scene);
        (1..20).for_each(|n| _ = throng.hold(n, "move_x", 1.0));
        throng.run(2 * rate).assert_still();
        (0..20).for_each(|n| throng.state(n).assert_at([30.0 - BODY[0] * n as f64, FLOOR]));
    }
}

#[test]
fn a_guard_on_a_hill_is_not_passed_at_any_speed() {
    let hill = |x: usize, y: usize| match (x + y, x as i64 - y as i64) {
        (68, _) if (35..39).contains(&y) => '/',
        (_, 0) if (35..39).contains(&y) => '\\',
        (69.., ..0) if y >= 35 => '#',
        _ => '.',
    };
    for (guard, speed) in [([31.3, 35.1], 8.5), ([31.3, 35.1], 90.0), ([34.1, 34.1], 90.0), ([37.0, 36.1], 90.0)] {
        let scene = side_view(hill, &[body([20.0, FLOOR]), body([guard[0], guard[1] - 1.0])]);
        for (scene, rate) in variants(with_config(scene, json!({ "runSpeed": speed, "runAccel": 1e4 }))) {
            let mut throng = Throng::new(&scene);
            let post = throng.run(rate).state(1);
            throng.hold(0, "move_x", 1.0).run(3 * rate).assert_still();
            throng.state(1).assert_at([post.x, post.y]);
            let walker = throng.state(0);
            assert!(walker.is(GROUNDED) && (0.69..0.8).contains(&(post.x - walker.x)), "{rate}: {walker:?} {post:?}");
            assert_eq!(throng.count(0, "platformer.landed"), 1);
        }
    }
}

#[test]
fn a_flush_line_that_goes_one_way_is_not_slowed() {
    for way in [-1.0, 1.0] {
        let block: Vec<_> =
            (0..36).map(|n| body([30.0 + BODY[0] * f64::from(n % 6), 30.0 + BODY[1] * f64::from(n / 6)])).collect();
        let scene = top_down(nothing, &block);
        let ends = [true, false].map(|crowd| {
            let mut throng = Throng::new(&with_config(scene.clone(), json!({ "crowd": crowd })));
            (0..36).for_each(|n| _ = throng.hold(n, "move_x", way).hold(n, "move_y", 0.5));
            throng.run(60).game[KIND][POSITION].to_vec()
        });
        assert_eq!(ends[0], ends[1]);
    }
}

#[test]
fn a_fast_body_behind_a_slow_one_takes_its_pace() {
    let slow = json!({ "kind": "platformer", "profile": "slow", "position": [11, FLOOR] });
    let scene = side_view(bare, &[body([10.0, FLOOR]), slow]);
    let mut throng = Throng::new(&with_data(scene, "platformerProfiles", json!([{ "id": "slow", "runSpeed": 3 }])));
    throng.hold(0, "move_x", 1.0).hold(1, "move_x", 1.0).run(60);
    assert_eq!([0, 1].map(|n| throng.state(n).velocity), [[3.0, 0.0]; 2]);
    assert_near(throng.state(1).x - throng.state(0).x, BODY[0], 1e-9);
}

#[test]
fn crowd_push_is_the_share_of_a_stride_that_a_body_gives_way_by() {
    for share in [0.25, 1.0] {
        let crates = json!([{ "id": "crate", "crowdPush": share }]);
        let load = json!({ "kind": "platformer", "profile": "crate", "position": [10.7, FLOOR] });
        let scene = side_view(|x, _| if x == 30 { '#' } else { '.' }, &[body([10.0, FLOOR]), load, body([10.7, 37.2])]);
        for (scene, rate) in variants(with_data(scene, "platformerProfiles", crates)) {
            let mut throng = Throng::new(&scene);
            let from = throng.run(2).hold(0, "move_x", 1.0).run(rate).state(1).x;
            assert_near(throng.run(rate).state(1).x - from, 8.5 * share, 1e-6);
            throng.run(9 * rate).assert_still();
            throng.state(0).assert_at([28.6, FLOOR]);
            throng.state(1).assert_at([29.3, FLOOR]);
            throng.state(2).assert_at([29.3, 37.2]);
        }
    }
}

#[test]
fn a_profile_stays_out_of_the_crowd() {
    let coin = json!({ "kind": "platformer", "profile": "coin", "position": [12, FLOOR] });
    let scene = side_view(bare, &[body([10.0, FLOOR]), coin, body([15.0, FLOOR])]);
    let mut game = load(&with_data(scene, "platformerProfiles", json!([{ "id": "coin", "crowd": false }])));
    game.set_action(game[KIND].entities()[0], "move_x", 1.0).unwrap();
    game.step();
    assert_eq!(game.events().filter(|event| event.topic() == "platformer.landed").count(), 3);
    run(&mut game, 60);
    game[KIND][POSITION].iter().zip([14.3, 12.0, 15.0]).for_each(|(position, x)| assert_near(position[0], x, 1e-9));
}

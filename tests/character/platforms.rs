//! Platforms carry, push and crush.

use lockstride::Entity;
use lockstride::physics::platform::{POSITION, VELOCITY};
use lockstride_scenes::shapes::Block;
use lockstride_scenes::vector::Vector;

use crate::play::{Play, SKIN, State, assert_all, assert_near};
use crate::scene::{FLOOR, Scene, terrace};

fn platform(play: &Play) -> Entity {
    play.game.find("platform").unwrap()
}

fn centre(play: &Play) -> Vector {
    play.game.get(platform(play), POSITION).unwrap().into()
}

#[test]
fn a_rider_neither_sinks_into_a_lift_nor_leaves_it() {
    let scene = Scene::new(&[FLOOR], &[], [0.0, 1.1, 0.0]).platform([4.0, 0.2, 4.0], [0.0, 1.0, 0.0], [0.0; 3], 0.0);
    let mut play = scene.play().settled();
    let lift = platform(&play);
    let gap = play.tick().at.y - centre(&play).y;
    assert_near(gap, 0.1, SKIN, "the height over the lift's centre");
    for leg in 0..60 {
        play.game.set(lift, VELOCITY, [0.0, [2.4, -2.4][leg % 2], 0.0]).unwrap();
        for _ in 0..100 {
            let state = play.tick();
            assert!((state.at.y - centre(&play).y - gap).abs() < 1e-4, "off the lift: {state:?}");
            assert!(state.is_grounded && state.carrier == lift, "{state:?}");
        }
        assert_near(centre(&play).y, [5.0, 1.0][leg % 2], 1e-6, "the lift's height");
    }
}

#[test]
fn a_rider_keeps_its_place_on_a_turntable() {
    let scene = Scene::new(&[FLOOR], &[], [5.0, 2.1, 0.0]).platform([20.0, 0.2, 20.0], [0.0, 2.0, 0.0], [0.0; 3], 1.0);
    let states = scene.play().settled().ticks(3600);
    let on_disc = |state: &State| state.at.flat().turned([0.0, state.tick as f64 / -60.0, 0.0]);
    assert_all(&states, "at radius 5", |state| state.is_grounded && (state.at.flat().length() - 5.0).abs() < 1e-3);
    assert_all(&states, "at its angle", |state| (on_disc(state).unit() - on_disc(&states[0]).unit()).length() < 1e-3);
}

#[test]
fn an_idle_rider_is_not_carried_through_a_wall() {
    let wall = Block::new([2.0, 1.2, -9.0], [3.0, 9.0, 9.0]);
    let scene = Scene::new(&[Block::new([-9.0, -9.0, -9.0], [9.0, -8.0, 9.0]), wall], &[], [0.0, 1.1, 0.0]);
    let states = scene.platform([1.0, 0.2, 1.0], [0.0, 1.0, 0.0], [3.0, 0.0, 0.0], 0.0).play().ticks(80);
    let beside: Vec<_> = states.iter().copied().filter(|state| state.at.y > 0.0).collect();
    assert_all(&beside, "before the wall", |state| state.at.x <= 1.7 + 1e-6);
    assert!(states.iter().any(|state| state.contact_normal.x < -0.99), "it never meets the wall");
    assert!(!states[79].is_grounded && states[79].at.y < 0.5, "it does not fall: {:?}", states[79]);
}

#[test]
fn a_platform_pushes_an_idle_body() {
    let mut play =
        Scene::new(&[FLOOR], &[], [3.0, 0.0, 0.0]).platform([1.0; 3], [0.0, 0.5, 0.0], [3.0, 0.0, 0.0], 0.0).play();
    for _ in 0..120 {
        let state = play.tick();
        assert!(state.at.x - centre(&play).x > 0.8 - 1e-3 && state.crushed.is_none(), "{state:?}");
    }
    assert_near(play.tick().at.x - centre(&play).x, 0.8, SKIN, "its lead on the platform");
}

#[test]
fn a_platforms_side_does_not_slow_a_fall() {
    let scene = Scene::new(&[FLOOR], &[], [1.0, 25.0, 0.0]);
    let free = scene.play().ticks(120);
    let pushed = scene.platform([1.0, 30.0, 4.0], [0.0, 15.0, 0.0], [3.0, 0.0, 0.0], 0.0).play().ticks(120);
    assert_all(&pushed, "in free fall", |state| (state.at.y - free[state.tick as usize - 1].at.y).abs() < 1e-4);
    assert!(pushed[119].at.x > 6.79, "{:?}", pushed[119]);
}

/// A press that closes 2.1 m at 3 m/s must be reported once, and the body must stay where it `is_held`.
fn assert_crushes(scene: Scene, is_held: impl Fn(&State) -> bool) {
    let mut play = scene.play();
    let states = play.ticks(70);
    let crushes: Vec<_> = states.iter().filter_map(|state| Some((state.tick, state.crushed?))).collect();
    let both = [platform(&play), Entity::NONE];
    assert!(crushes == [(42, both)] || crushes == [(43, both)], "{crushes:?}");
    assert_all(&states, "between the two", is_held);
}

#[test]
fn a_press_reports_one_crush_against_the_floor() {
    let scene = Scene::new(&[FLOOR], &[], [0.0; 3]).platform([3.0, 1.0, 3.0], [0.0, 4.4, 0.0], [0.0, -3.0, 0.0], 0.0);
    assert_crushes(scene, |state| state.at.y.abs() <= SKIN);
}

#[test]
fn a_press_reports_one_crush_against_a_wall() {
    let scene = Scene::new(&[FLOOR, terrace(0.3, 9.0)], &[], [-1.0, 0.0, 0.0]);
    let scene = scene.platform([1.0, 3.0, 3.0], [-2.9, 1.5, 0.0], [3.0, 0.0, 0.0], 0.0);
    assert_crushes(scene, |state| state.at.y.abs() <= SKIN && (-1.0 - SKIN..=1e-6).contains(&state.at.x));
}

#[test]
fn a_body_put_on_a_moving_platform_rides_from_the_first_tick() {
    for velocity in [[0.0, -2.4, 0.0], [0.0, -30.0, 0.0], [10.0, 0.0, 0.0], [3.0, 9.0, 0.0]] {
        let mut play = Scene::new(&[], &[], [0.0, 0.1, 0.0]).platform([4.0, 0.2, 4.0], [0.0; 3], velocity, 0.0).play();
        for _ in 0..20 {
            let state = play.tick();
            assert!(state.is_grounded && ((state.at - centre(&play)).length() - 0.1).abs() < 1e-4, "{state:?}");
            assert!((state.at - centre(&play)).flat().length() < 1e-6, "{state:?}");
        }
    }
}

#[test]
fn a_jump_on_a_fast_lift_lasts_as_long_as_any() {
    let flight = |speed: f64| {
        let scene = Scene::new(&[], &[], [0.0, 0.1, 0.0]).platform([4.0, 0.2, 4.0], [0.0; 3], [0.0, speed, 0.0], 0.0);
        scene.play().settled().hold("jump", 1.0).until(|state| state.landed).len()
    };
    for speed in [-8.0, 2.0, 8.0, 20.0] {
        assert!(flight(speed).abs_diff(flight(0.0)) <= 2, "{} ticks at {speed} m/s", flight(speed));
    }
}

#[test]
fn a_body_is_pushed_up_a_step_at_any_speed() {
    for (speed, height) in [(1.0, 0.3), (5.0, 0.3), (5.0, 0.34), (20.0, 0.34)] {
        let scene = Scene::new(&[FLOOR, terrace(0.0, height)], &[], [-1.0, 0.0, 0.0]);
        let mut play = scene.platform([1.0, 9.0, 4.0], [-3.0, 0.0, 0.0], [speed, 0.0, 0.0], 0.0).play();
        let states = play.ticks((300.0 / speed) as usize);
        assert_all(&states, &format!("unhurt at {speed} m/s"), |state| state.crushed.is_none() && state.is_grounded);
        assert_near(play.tick().at.x - centre(&play).x, 0.8, SKIN, "its lead on the platform");
    }
}

#[test]
fn a_rider_crushed_under_a_roof_does_not_drop_through_the_lift() {
    let roof = Block::new([-9.0, 3.0, -9.0], [9.0, 4.0, 9.0]);
    let mut play =
        Scene::new(&[roof], &[], [0.0, 0.1, 0.0]).platform([4.0, 0.2, 4.0], [0.0; 3], [0.0, 2.0, 0.0], 0.0).play();
    play.until(|state| state.crushed.is_some());
    let lift = platform(&play);
    play.game.set(lift, VELOCITY, [0.0; 3]).unwrap();
    assert_all(&play.ticks(60), "held", |state| (state.at.y - 1.2).abs() <= SKIN && state.crushed.is_none());
    play.game.set(lift, VELOCITY, [0.0, -1.0, 0.0]).unwrap();
    let state = play.after(60);
    assert!(state.carrier == lift && (state.at.y - centre(&play).y - 0.1).abs() < 1e-4, "{state:?}");
}

use lockstride_engine::{Entity, FrameDriver, Game};
use proptest::prelude::*;

use crate::toy::{Jump, POSITION};
use crate::{balls, error, load, seeded};

fn start() -> (FrameDriver, Game, Entity) {
    let game = load(&balls(0));
    let player = game.find("player").unwrap();
    (FrameDriver::default(), game, player)
}

fn jumps(game: &Game) -> usize {
    game.events().filter_map(|event| event.get::<Jump>()).count()
}

#[test]
fn no_tap_or_look_is_lost_or_doubled_at_any_frame_rate() {
    for fps in [20, 60, 144, 240] {
        let (mut driver, mut game, player) = start();
        let mut jumped = 0;
        let mut recorded = Vec::new();
        for frame in 0..100 * fps {
            driver.set_action(&game, player, "jump", (frame % fps == 1).into()).unwrap();
            driver.add_to_axis(&game, player, "look", 10.0).unwrap();
            driver.advance(&mut game, 1.0 / f64::from(fps), |game| {
                jumped += jumps(game);
                recorded.push(game.input(player).unwrap());
            });
        }
        assert_eq!((jumped, game.tick()), (100, 6000), "{fps} fps");
        assert_eq!(game.input(player).unwrap().axes[1], 1000.0 * fps as f32, "{fps} fps");

        let (_, mut replay, _) = start();
        for input in recorded {
            replay.set_input(player, input).unwrap();
            replay.step();
        }
        assert_eq!(replay.hash(), game.hash(), "{fps} fps");
    }
}

#[test]
fn frames_of_one_step_make_one_step_each() {
    for rate in [30.0, 49.0, 59.94, 60.0, 144.0] {
        let mut driver = FrameDriver::default();
        let mut game = load(&format!(r#""tickRate": {rate}"#));
        assert!((0..10_000).all(|_| driver.advance(&mut game, 1.0 / rate, |_| {}) == 1), "{rate}");
    }
}

#[test]
fn a_long_frame_is_capped_and_its_time_dropped() {
    let mut driver = FrameDriver::new(3);
    let mut game = load("");
    let frames = [10.0, 0.0, f64::INFINITY, f64::NAN, -1.0, 1.0 / 60.0];
    assert_eq!(frames.map(|seconds| driver.advance(&mut game, seconds, |_| {})), [3, 0, 3, 0, 0, 1]);
}

#[test]
fn interpolating_by_alpha_draws_steady_motion() {
    let (mut driver, mut game, player) = start();
    driver.set_action(&game, player, "move_x", 1.0).unwrap();
    driver.advance(&mut game, 1.0 / 60.0, |_| {});
    let x = |game: &Game| game.get(player, POSITION).unwrap()[0];
    let mut last = 0.0;
    let mut present = x(&game);
    for frame in 1..1000 {
        driver.advance(&mut game, 1.0 / 144.0, |game| last = std::mem::replace(&mut present, x(game)));
        let drawn = last + (present - last) * driver.alpha();
        assert!((drawn - f64::from(frame) / 144.0).abs() < 1e-9, "frame {frame}");
    }
}

#[test]
fn a_released_or_despawned_entity_is_no_longer_driven() {
    let (mut driver, mut game, player) = start();
    driver.set_action(&game, player, "move_x", 1.0).unwrap();
    driver.release(player);
    game.set_action(player, "move_x", -1.0).unwrap();
    driver.advance(&mut game, 0.05, |_| {});
    assert_eq!(game.input(player).unwrap().axes[0], -1.0);

    driver.set_action(&game, player, "jump", 1.0).unwrap();
    game.despawn(player).unwrap();
    assert_eq!(driver.advance(&mut game, 0.05, |_| {}), 3);
}

#[test]
fn bad_input_is_refused_and_forgotten() {
    let (mut driver, mut game, player) = start();
    driver.add_to_axis(&game, player, "look", f32::MAX).unwrap();
    assert!(error(driver.add_to_axis(&game, player, "look", f32::MAX)).contains("must be a finite number"));
    assert!(error(driver.set_action(&game, player, "look", f32::NAN)).contains("must be a finite number"));
    assert!(error(driver.add_to_axis(&game, player, "jump", 1.0)).contains("is a button"));
    assert!(error(driver.set_action(&game, player, "jmup", 1.0)).contains("did you mean `jump`?"));
    driver.advance(&mut game, 0.05, |_| {});
    assert_eq!(game.input(player).map(|input| (input.buttons, input.axes[1])), Ok((0, f32::MAX)));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_press_is_seen_once_however_uneven_the_frames(
        frames in prop::collection::vec((prop::collection::vec(any::<bool>(), 0..4), 0.0..0.04), 0..100),
    ) {
        let (mut driver, mut game, player) = start();
        let mut is_held = false;
        let mut presses = 0;
        let mut jumped = 0;
        for (changes, seconds) in frames.into_iter().chain(vec![(vec![], 0.1); 50]) {
            for held in changes {
                presses += usize::from(held && !is_held);
                is_held = held;
                driver.set_action(&game, player, "jump", held.into()).unwrap();
            }
            driver.advance(&mut game, seconds, |game| jumped += jumps(game));
            prop_assert!((0.0..=1.0).contains(&driver.alpha()));
        }
        prop_assert_eq!((jumped, game.input(player).unwrap().buttons), (presses, is_held.into()));
    }
}

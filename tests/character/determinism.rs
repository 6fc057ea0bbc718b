//! Equal games give equal bits, however they are run.

use lockstride::modes::character::{CARRIER, Jumped, KIND};
use lockstride::{Entity, FrameDriver, Game, Simd, Value};
use lockstride_scenes::character::{bots, crowd};
use lockstride_scenes::shapes::Block;
use lockstride_scenes::stage::Stage;
use lockstride_scenes::{Json, json, load, run};

use crate::scene::{FLOOR, Scene};

/// The hashes of the state and of the events after so many more ticks.
fn future(game: &mut Game, ticks: usize) -> (u64, u64) {
    let events = (0..ticks).fold(0, |so_far, _| {
        game.step();
        game.hash_events(so_far)
    });
    (game.hash(), events)
}

/// 64 wanderers who jostle in a pit of 12 m, with a step, a ramp, a turntable and a ferry.
fn pit() -> Json {
    let wall =
        |x: f64, z: f64| Block::around([x, 2.0, z].into(), [13.0 - 2.0 * x.abs(), 4.0, 13.0 - 2.0 * z.abs()], [0.0; 3]);
    let floor = Block::new([-6.0, -1.0, -6.0], [6.0, 0.0, 6.0]);
    let step = Block::new([2.0, 0.0, 2.0], [6.0, 0.3, 6.0]);
    let ramp = Block::around([-4.0, 0.5, 4.0].into(), [3.0, 0.2, 3.0], [0.0, 0.0, -0.5]);
    let blocks = [floor, step, ramp, wall(6.0, 0.0), wall(-6.0, 0.0), wall(0.0, 6.0), wall(0.0, -6.0)];
    let mut scene = Scene::new(&blocks, &[], [0.0; 3]).json();
    scene["kits"][0]["config"] = json!({ "crowd": true });
    scene["entities"] = json!([
        { "kind": "platform", "size": [4.0, 0.2, 4.0], "position": [0.0, 0.1, 0.0], "spin": 0.6 },
        { "kind": "platform", "size": [2.0, 1.0, 2.0], "position": [-4.0, 0.5, -4.0], "velocity": [1.5, 0.0, 0.0] },
        bots(64),
    ]);
    scene
}

#[test]
fn threads_and_vector_widths_change_nothing() {
    let stage = Stage::boxes();
    let [first, others @ ..] =
        [(1, Simd::Off), (1, Simd::Auto), (2, Simd::UpTo256), (7, Simd::UpTo128)].map(|(threads, simd)| {
            let mut game = crowd(&stage, 3001);
            game.set_threads(threads).unwrap();
            game.set_simd(simd);
            future(&mut game, 30)
        });
    assert_eq!(others, [first; 3]);
}

#[test]
fn a_restore_amid_contacts_has_the_same_future_in_any_game() {
    let mut game = load(&pit());
    let mut seasoned = load(&pit());
    let mut rides = 0;
    let mut history = Vec::new();
    for _ in 0..360 {
        history.push((game.snapshot(), future(&mut game, 1)));
        rides += game[KIND][CARRIER].iter().filter(|carrier| **carrier != Entity::NONE).count();
    }
    assert!(rides > 360, "the platforms carried a body in only {rides} ticks");
    run(&mut seasoned, 500);
    for (tick, (snapshot, _)) in history.iter().enumerate() {
        for game in [&mut load(&pit()), &mut seasoned] {
            game.restore(snapshot).unwrap();
            // The hash covers all state, so a few ticks from each start suffice. Some go on to the end all the same.
            let ticks = if tick % 90 == 0 { 360 } else { 3 };
            for (later, (_, hashes)) in history.iter().enumerate().skip(tick).take(ticks) {
                assert_eq!(future(game, 1), *hashes, "restored at {tick}, tick {later} differs");
            }
        }
    }
}

#[test]
fn a_mispredicted_spawn_leaves_no_trace_after_a_rollback() {
    let mut right = load(&pit());
    let mut wrong = load(&pit());
    let newcomer = Value::of(&json!({ "kind": "character", "position": [0.0, 1.0, 0.0], "bot": "wander" }));
    run(&mut wrong, 9);
    let agreed = wrong.snapshot();
    wrong.step();
    wrong.spawn(&newcomer).unwrap();
    wrong.step();
    wrong.despawn(wrong[KIND].entities()[3]).unwrap();
    wrong.step();
    wrong.restore(&agreed).unwrap();
    run(&mut wrong, 3);
    run(&mut right, 12);
    assert_eq!(right.spawn(&newcomer).unwrap(), wrong.spawn(&newcomer).unwrap());
    for tick in 12..600 {
        assert_eq!(future(&mut right, 1), future(&mut wrong, 1), "tick {tick}");
    }
}

#[test]
fn no_frame_rate_loses_or_doubles_a_jump_or_a_look() {
    for frames_a_second in [20_u32, 60, 144, 240] {
        let mut game = load(&Scene::new(&[FLOOR], &[], [0.0; 3]).json());
        let player = game.find("player").unwrap();
        let mut driver = FrameDriver::default();
        let mut jumps = 0;
        // A jump is over in 1.25 s. The odd frame moves the tap about within a step.
        let period = frames_a_second * 5 / 4 + 1;
        for frame in 0..100 * period {
            driver.set_action(&game, player, "jump", f32::from(frame % period == 2)).unwrap();
            driver.add_to_axis(&game, player, "look_yaw", 10.0).unwrap();
            driver.advance(&mut game, 1.0 / f64::from(frames_a_second), |game| {
                jumps += game.events().filter_map(|event| event.get::<Jumped>()).count();
            });
        }
        driver.advance(&mut game, 1.0 / 60.0, |_| {});
        let look = game.input(player).unwrap().get(game[KIND].action("look_yaw").unwrap());
        assert_eq!((jumps, look), (100, 1000.0 * period as f32), "at {frames_a_second} frames a second");
    }
}

//! Scattered starts, and the replays that show them.

use lockstride::search::{Episodes, Status};
use lockstride::{Error, Game, Playback, Replay};

use crate::games::*;

fn recorded(text: &str, count: usize) -> Episodes {
    let task = task(|task| {
        task.records = true;
        task.frame_skip = 3;
    });
    Episodes::new(load(text), count, &task).unwrap()
}

/// The game at the end of a replay, which must match all its hashes.
fn verified(text: &str, bytes: &[u8]) -> Game {
    let mut game = load(text);
    let replay = Replay::read("episode", bytes).unwrap();
    let mut playback = Playback::new(&replay, &mut game).unwrap();
    while playback.step(&mut game).unwrap() {}
    assert_eq!((playback.divergence(), replay.is_complete()), (None, true));
    game
}

fn scattered_games() -> [String; 4] {
    let in_3d = PLAYER_3D.replace("[0, 0, 0]", r#""scatter""#);
    [
        side("", &[SCATTERED_2D, BOTS_2D]),
        side("", &[SCATTERED_2D, MOVERS]),
        side(r#""crowd": true"#, &[BOTS_2D, SCATTERED_2D]),
        yard("", &[&in_3d, PLATFORM]),
    ]
}

#[test]
fn a_replay_of_a_running_episode_ends_in_its_state_and_disturbs_nothing() {
    for text in scattered_games() {
        let [mut episodes, mut untouched] = [(); 2].map(|()| recorded(&text, 6));
        for step in 0..40 {
            for all in [&mut episodes, &mut untouched] {
                let mask = Vec::from_iter((0..6).map(|it| all.statuses()[it] != Status::Running || step == 5 * it));
                all.reset(&mask).unwrap();
                all.step(&Vec::from_iter((0..6).map(|episode| random_input(episode, step)))).unwrap();
            }
            let game = verified(&text, &episodes.replay(step % 6).unwrap());
            if let Ok(hash) = episodes.hash(step % 6) {
                assert_eq!(player_hash(&game), hash);
            }
            assert_eq!(episodes.observed().to_vec(), untouched.observed().to_vec());
        }
    }
}

#[test]
fn a_replay_stops_at_the_tick_of_the_end_and_outlives_the_reset() {
    let text = side("", &[PLAYER_2D]);
    let mut episodes = recorded(&text, 1);
    while episodes.statuses() == [Status::Running] {
        episodes.step(&[steer(-1.0)]).unwrap();
    }
    episodes.reset(&[true]).unwrap();
    let game = verified(&text, &episodes.replay(0).unwrap());
    assert!(game.events().any(|event| event.topic() == "platformer.hazard"));
    episodes.step(&[steer(1.0)]).unwrap();
    assert_eq!(verified(&text, &episodes.replay(0).unwrap()).tick(), 3);
}

#[test]
fn a_scattered_start_is_a_spawn_at_that_place() {
    for text in scattered_games() {
        let mut episodes = recorded(&text, 3);
        for episode in 0..3 {
            let start = verified(&text, &episodes.replay(episode).unwrap());
            let player = start.find("player").unwrap();
            let place = start.value(player, &format!("{}.position@1", start.locate(player).unwrap().0.kind())).unwrap();
            let listed = start.listed("player").unwrap().without(&["bot"]);
            let fixed = listed.merged(&lockstride::Value::object([("position", place)])).to_string();
            let scattered = if text.contains(SCATTERED_2D) {
                SCATTERED_2D
            } else {
                &PLAYER_3D.replace("[0, 0, 0]", r#""scatter""#)
            };
            assert_eq!(episodes.hash(episode).unwrap(), player_hash(&load(&text.replace(scattered, &fixed))));
        }
    }
}

#[test]
fn starts_follow_from_the_seed_alone() {
    let mut episodes = recorded(&side("", &[SCATTERED_2D]), 3);
    let mut starts = |episode: usize, seed: u64| {
        episodes.seed(episode, seed).unwrap();
        [(); 4].map(|()| episodes.reset(&[true; 3]).and_then(|()| episodes.hash(episode)).unwrap())
    };
    let first = starts(0, 7);
    assert_eq!(starts(2, 7), first);
    assert!(first.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(starts(0, 8).iter().all(|start| !first.contains(start)));
}

#[test]
fn there_is_no_replay_unless_the_task_records() {
    let mut episodes = Episodes::new(load(&side("", &[PLAYER_2D])), 1, &task(|_| ())).unwrap();
    assert_eq!(episodes.replay(0), Err(Error::Invalid("the episodes are not being recorded".into())));
}

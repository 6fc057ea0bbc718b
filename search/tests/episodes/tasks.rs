//! Rewards, ends and fields.

use lockstride::search::{Episodes, Status, Task};
use lockstride::{Context, Coupling, Faults, Input, Kit, Phase, Setup};

use crate::games::*;

fn strip(row: &str, more: &str) -> String {
    let floor = "#".repeat(row.len());
    format!(
        r#"{{"kits": [{{"id": "physics.platformer"}}, {SENSORS_2D}], "level": {{"rows": ["{row}", "{floor}"]}},
        "entities": [{PLAYER_2D}]{more}}}"#
    )
}

fn rewarding(terms: &[(&str, f64)]) -> Task {
    task(|task| task.rewards = terms.iter().map(|(term, weight)| (term.to_string(), *weight)).collect())
}

/// The return, the steps and the end of one episode with one input.
fn play(text: &str, task: &Task, input: Input) -> (f64, u32, Status) {
    let mut episodes = Episodes::new(load(text), 1, task).unwrap();
    let mut earned = 0.0;
    let mut steps = 0;
    while episodes.statuses() == [Status::Running] {
        episodes.step(&[input]).unwrap();
        earned += episodes.rewards()[0];
        steps += 1;
    }
    episodes.step(&[input]).unwrap();
    assert_eq!(episodes.rewards(), [0.0], "one that has ended earns nothing");
    (earned, steps, episodes.statuses()[0])
}

#[track_caller]
fn assert_between(number: f64, least: f64, most: f64) {
    assert!((least..=most).contains(&number), "{number} is not from {least} to {most}");
}

#[test]
fn by_default_a_goal_earns_2_and_a_hazard_costs_more_than_1() {
    let text = strip("^..@...................X", "");
    let (earned, _, status) = play(&text, &Task::default(), steer(1.0));
    assert_between(earned, 1.999, 2.001);
    assert_eq!(status, Status::Ended(0));
    let (earned, _, status) = play(&text, &Task::default(), steer(-1.0));
    assert_between(earned, -1.15, -1.1);
    assert_eq!(status, Status::Ended(1));
    assert_eq!(play(&text, &Task::default(), steer(0.0)), (0.0, 3600, Status::OutOfTime));
}

#[test]
fn progress_is_toward_the_nearest_of_many_tiles_or_a_zone() {
    let progress = rewarding(&[("progress", 1.0)]);
    let tiles = strip(&format!("{}........@..............X", "X.".repeat(40)), "");
    assert_between(play(&tiles, &progress, steer(-1.0)).0, 0.999, 1.001);
    let zone = r#", "data": {"zones": [{"id": "goal", "shape": "box", "center": [12, 0], "size": [1, 4]}]}"#;
    assert_between(play(&strip(".@...............", zone), &progress, steer(1.0)).0, 0.999, 1.001);
    assert_between(play(&yard("", &[PLAYER_3D]), &progress, steer(1.0)).0, 0.999, 1.001);
}

#[test]
fn frame_skip_changes_no_return() {
    let text = strip(".@.......X", "");
    let mut task = rewarding(&[("goal", 3.0), ("seconds", -60.0), ("platformer.position@1[0]", 0.5)]);
    let (earned, ticks, _) = play(&text, &task, steer(1.0));
    assert_between(earned + f64::from(ticks), 3.0 + 0.5 * 7.15, 3.0 + 0.5 * 7.3);
    task.frame_skip = 7;
    let (skipping, steps, _) = play(&text, &task, steer(1.0));
    assert_between(skipping - earned, -1e-9, 1e-9);
    assert_eq!(steps, ticks.div_ceil(7));
}

#[test]
fn an_outcome_that_is_no_end_is_rewarded_each_time() {
    let mut task = rewarding(&[("hazard", -2.0), ("platformer.hazard", 0.25)]);
    task.ends = texts(&["platformer.jumped", "goal"]);
    let text = strip(".@.^..^..X", "");
    let (earned, _, status) = play(&text, &task, steer(1.0));
    assert_eq!((earned, status), (-3.5, Status::Ended(1)));
    assert_eq!(play(&text, &task, Input { buttons: 1, ..steer(1.0) }).2, Status::Ended(0));
}

#[test]
fn a_hazard_in_the_tick_of_a_goal_spoils_it() {
    let zones = r#", "data": {"zones": [{"id": "goal", "shape": "box", "center": [6, 0], "size": [2, 4]},
        {"id": "hazard", "shape": "box", "center": [6, 0], "size": [2, 4]}]}"#;
    let task = rewarding(&[("goal", 5.0), ("hazard", -1.0)]);
    let (earned, _, status) = play(&strip(".@........", zones), &task, steer(1.0));
    assert_eq!((earned, status), (-1.0, Status::Ended(1)));
}

#[test]
fn a_task_about_touches_keeps_the_other_bodies() {
    let toucher = PLAYER_2D.replace('}', r#", "touches": true}, {"kind": "platformer", "position": [5, 0.1]}"#);
    let text = strip(".@.......X", "").replace(PLAYER_2D, &toucher);
    assert_eq!(Episodes::new(load(&text), 1, &Task::default()).unwrap().coupling(), Coupling::None);
    assert_eq!(play(&text, &rewarding(&[("platformer.touched", 4.0)]), steer(1.0)).0, 4.0);
}

#[test]
fn fields_of_any_type_have_their_places_and_bounds() {
    let task =
        task(|task| task.watch = texts(&["platformer.facing@1", "platformer.position@1[1]", "platformer.flags@1"]));
    let mut episodes = Episodes::new(load(&strip("...@..X", "")), 2, &task).unwrap();
    episodes.step(&[steer(0.0); 2]).unwrap();
    episodes.step(&[steer(1.0), steer(-1.0)]).unwrap();
    assert_eq!(episodes.watched().to_vec(), [1.0, 0.1, 1.0, -1.0, 0.1, 1.0]);
    let fields = episodes.observed().fields().iter().map(|it| (it.name.as_str(), it.place.clone(), it.bounds));
    let rays = ("sensors.rays@1", 0..4, [0.0, 10.0]);
    let window = ("sensors.window@1", 4..29, [0.0, 8.0]);
    assert_eq!(Vec::from_iter(fields), [rays, window, ("platformer.velocity@1", 29..31, [-1e6, 1e6])]);
}

#[test]
fn a_window_of_any_size_is_observed_whole_in_every_row() {
    for size in ["1, 1", "2, 1", "1, 3", "2, 2", "3, 5", "4, 4", "3, 6", "4, 8", "11, 3", "7, 7", "16, 16"] {
        let text = side("", &[PLAYER_2D]).replace("5, 5", size);
        let game = load(&text);
        let window: Vec<f32> = game.value(game.find("player").unwrap(), "sensors.window@1").unwrap().read().unwrap();
        let episodes = Episodes::new(game, 300, &Task::default()).unwrap();
        let rows = episodes.observed().to_vec();
        assert!(rows.chunks(4 + window.len() + 2).all(|row| row[4..][..window.len()] == window), "{size}");
    }
}

#[test]
fn a_bad_task_is_refused_with_its_cause() {
    let cases = [
        (rewarding(&[("progres", 1.0)]), "unknown reward `progres`; did you mean `progress`?"),
        (rewarding(&[("goal", f64::NAN)]), "`goal` must be a finite number"),
        (rewarding(&[("platformer.position@1", 1.0)]), "such as `platformer.position@1[0]`"),
        (task(|task| task.ends = texts(&["platformer.landd"])), "did you mean `platformer.landed`?"),
        (task(|task| task.ends = texts(&["goal", "goal"])), "named twice"),
        (task(|task| task.watch = texts(&["platformer.position@1[2]"])), "are from 0 to 1"),
        (task(|task| task.observe = Some(texts(&["sensors.ray@1"]))), "did you mean `sensors.rays@1`?"),
        (task(|task| task.frame_skip = 0), "`frame_skip` is from 1"),
        (task(|task| task.max_steps = Some(0)), "at least 1 step"),
    ];
    let text = strip(".@.X", "");
    let refusal = |text: &str, count, task: &Task| Episodes::new(load(text), count, task).unwrap_err().to_string();
    for (task, cause) in &cases {
        assert!(refusal(&text, 1, task).contains(cause), "{}", refusal(&text, 1, task));
    }
    assert!(refusal(&text, 0, &Task::default()).contains("episodes, not 0"));
    assert!(refusal(&text.replace(&format!(", {SENSORS_2D}"), ""), 1, &Task::default()).contains("has no sensors"));
}

#[test]
fn a_bad_step_plays_nothing() {
    let mut episodes = Episodes::new(load(&side("", &[PLAYER_2D, MOVERS])), 2, &Task::default()).unwrap();
    episodes.reset(&[false, true]).unwrap();
    let before = episodes.hash(0);
    assert!(episodes.step(&[steer(1.0), steer(f32::NAN)]).is_err());
    assert!(episodes.step(&[steer(1.0)]).is_err() && episodes.reset(&[true]).is_err());
    assert_eq!(episodes.hash(0), before);
}

struct Reaper;

impl Kit for Reaper {
    fn id(&self) -> &str {
        "reaper"
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        setup.system("reaper.reap", Phase::React, |cx: &mut Context| {
            if let (2, Ok(player)) = (cx.tick(), cx.find("player")) {
                cx.despawn(player).unwrap();
            }
        });
        Ok(())
    }
}

#[test]
fn an_episode_ends_when_a_kit_despawns_its_player() {
    let text = strip(".@.X", "").replace(SENSORS_2D, &format!(r#"{SENSORS_2D}, {{"id": "reaper"}}"#));
    let game = lockstride::loader().kit(Reaper).load_str(&text).unwrap();
    let mut episodes = Episodes::new(game, 2, &task(|task| task.frame_skip = 2)).unwrap();
    for status in [Status::Running, Status::Despawned, Status::Despawned] {
        episodes.step(&[steer(0.0); 2]).unwrap();
        assert_eq!(episodes.statuses(), [status; 2]);
    }
    episodes.reset(&[true, false]).unwrap();
    assert_eq!(episodes.statuses(), [Status::Running, Status::Despawned]);
}

#[test]
fn no_scattered_start_is_at_a_hazard_or_a_goal() {
    let mut episodes = Episodes::new(load(&side("", &[SCATTERED_2D])), 500, &Task::default()).unwrap();
    episodes.step(&[Input::default(); 500]).unwrap();
    assert!(episodes.statuses().iter().all(|status| !matches!(status, Status::Ended(_))));
}

#[test]
fn too_many_copies_of_a_whole_game_are_refused() {
    let crowd = BOTS_2D.replace("6", "5000");
    let error = Episodes::new(load(&side(r#""crowd": true"#, &[PLAYER_2D, &crowd])), 100_000, &Task::default());
    assert!(error.is_err_and(|error| error.to_string().contains("the limit is 8192")));
}

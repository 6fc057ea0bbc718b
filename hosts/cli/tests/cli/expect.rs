use serde_json::json;

use crate::support::*;

const WALK: &str = "run game.json --script script.jsonl";

/// The player starts to walk to the goal at tick 700.
fn late_walk() -> Folder {
    Folder::new(&course(&["@..X", "####"])).with_script(&[json!({"tick": 700, "input": {"move_x": 1}})])
}

#[test]
fn it_tells_the_tick_of_the_first_event_that_fits() {
    let folder = late_walk();
    let args = format!("{WALK} --ticks 800 --expect platformer.goal --expect platformer.*");
    let lines = folder.json(&format!("{args} --events platformer.*"));
    let goal = &lines.iter().find(|line| line["topic"] == "platformer.goal").unwrap()["tick"];
    assert_eq!(
        lines.last().unwrap()["expected"],
        json!([{"pattern": "platformer.goal", "tick": goal}, {"pattern": "platformer.*", "tick": lines[0]["tick"]}])
    );
    assert_has(&folder.done(&args).0, &[&format!("platformer.goal: first sent at tick {goal}")]);
}

#[test]
fn each_event_must_be_sent() {
    let args = format!("{WALK} --ticks 800 --expect platformer.goal --expect platformer.hazard");
    let (out, err) = late_walk().failed(&args);
    assert_has(&out, &["state hash", "platformer.hazard: never sent"]);
    assert_eq!(err, "error: --expect: no event `platformer.hazard` was sent in 800 ticks\n");
    assert_eq!(late_walk().failed_summary(&args)["expected"][1]["tick"], json!(null));
}

#[test]
fn a_run_that_is_shorter_than_its_script_says_how_long_to_make_it() {
    let folder = late_walk();
    folder.done("run game.json --ticks 100 --save day.save");
    assert_has(&folder.failed(&format!("{WALK} --expect platformer.goal")).1, &["`--ticks 700`"]);
    let err = folder.failed(&format!("{WALK} --expect platformer.goal --load day.save --ticks 5")).1;
    assert_has(&err, &["`--ticks 600`"]);
}

#[test]
fn an_unknown_topic_is_bad_usage() {
    late_walk().refused("run game.json --expect platformer.gaol", &["--expect", "`platformer.goal`"]);
}

#[test]
fn a_closed_pipe_does_not_change_the_answer() {
    let folder = late_walk();
    for (topic, ticks, status) in [("platformer.goal", u64::MAX, 0), ("platformer.hazard", 5000, 1)] {
        let args = format!("{WALK} --ticks {ticks} --watch {POSITION} --json --expect {topic}");
        texts(folder.command(&args).stdout(closed_pipe()).output().unwrap(), status);
    }
}

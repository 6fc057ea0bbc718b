use serde_json::json;

use crate::support::{Folder, assert_has, crowd, room, texts};

fn scripted() -> Folder {
    Folder::new(&crowd(20)).with_script(&[
        json!({"tick": 0, "input": {"move_x": 1}}),
        json!({"tick": 40, "call": "platformer.teleport", "args": [[3, 1]]}),
        json!({"tick": 40, "input": {"jump": 1}}),
    ])
}

fn different(folder: &Folder, args: &str) -> String {
    texts(folder.command(args).output().unwrap(), 1).0
}

#[test]
fn a_run_goes_on_from_a_save_and_applies_each_line_once() {
    let folder = scripted();
    folder.done("run game.json --script script.jsonl --ticks 40 --save a.save");
    let lines = folder.json("run game.json --script script.jsonl --ticks 60 --load a.save --save a.save");
    assert_eq!(lines.len(), 2);
    assert_eq!(lines[1]["hash"], folder.summary("run game.json --script script.jsonl --ticks 100")["hash"]);
    assert_eq!(lines[1]["hash"], folder.summary("run game.json --ticks 0 --load a.save")["hash"]);
}

#[test]
fn a_run_that_is_refused_leaves_the_old_files_whole() {
    let folder = scripted().with("a.save", "old").with("a.replay", "old");
    folder.refused("run game.json --save a.save --record a.replay --watch no", &["no"]);
    folder.refused("run game.json --record a.replay --save no/a.save", &["no/a.save", "cannot be written"]);
    folder.refused("run game.json --load a.save", &["a.save", "not a Lockstride save"]);
    assert_eq!(["a.save", "a.replay"].map(|name| std::fs::read(folder.path(name)).unwrap()), [b"old"; 2]);
}

#[test]
fn a_replay_passes_only_whole_and_against_its_own_game() {
    let folder = scripted().with("other.json", room());
    let hash = folder.summary("run game.json --script script.jsonl --ticks 130 --record a.replay")["hash"].clone();
    assert_has(&folder.done("replay game.json a.replay").0, &["130 ticks", hash.as_str().unwrap()]);
    folder.refused("replay other.json a.replay", &["a.replay", "has changed", "--changed"]);
    let whole = std::fs::read(folder.path("a.replay")).unwrap();
    std::fs::write(folder.path("a.replay"), &whole[..whole.len() - 40]).unwrap();
    let (out, err) = texts(folder.command("replay game.json a.replay").output().unwrap(), 1);
    assert_has(&(out + &err), &["matched every hash", "cut off", "tick 120"]);
}

#[test]
fn a_replay_plays_against_a_mod_when_asked_and_says_where_it_departs() {
    let slow = json!({"id": "slow", "data": {"platformerProfiles": [{"id": "default", "runSpeed": 1}]}});
    let folder = scripted().with("slow.json", slow).with("idle.json", json!({"id": "idle"}));
    folder.done("run game.json --script script.jsonl --ticks 130 --record a.replay");
    folder.refused("replay game.json a.replay --mod slow.json", &["without the mod `slow`"]);
    let departure = different(&folder, "replay game.json a.replay --mod slow.json --changed");
    assert_has(&departure, &["130 ticks", "after tick 0, and by tick 60"]);
    assert_has(&folder.done("replay game.json a.replay --mod idle.json --changed").0, &["matched every hash"]);
}

#[test]
fn a_run_warns_of_what_its_save_has_lost() {
    let folder = scripted().with("idle.json", json!({"id": "idle"}));
    folder.done("run game.json --mod idle.json --ticks 1 --save a.save");
    assert_has(&folder.done("run game.json --ticks 1 --load a.save").1, &["warning: a.save", "mod `idle`"]);
}

#[test]
fn diff_names_the_first_tick_whatever_tick_each_starts_and_ends_at() {
    let folder = scripted().with("calm.jsonl", json!({"tick": 0, "input": {"move_x": 1}}));
    folder.done("run game.json --script script.jsonl --ticks 90 --record a.replay");
    folder.done("run game.json --script calm.jsonl --ticks 25 --record start.replay --save b.save");
    folder.done("run game.json --load b.save --ticks 65 --record b.replay");
    assert_has(&folder.done("diff game.json a.replay a.replay").0, &["no difference", "90"]);
    assert_has(
        &different(&folder, "diff game.json a.replay b.replay"),
        &["tick 41,", "`player`", "platformer.position@1"],
    );
    assert_has(&different(&folder, "diff game.json a.replay start.replay"), &["start.replay ends at tick 25"]);
}

//! `run --export`. hosts/python/tests/test_export.py reads both formats back with pyarrow.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::support::*;

fn export(ticks: u64, file: &str) -> String {
    format!("run game.json --ticks {ticks} --watch {POSITION} --export {file}")
}

fn read(folder: &Folder, file: &str) -> String {
    fs::read_to_string(folder.path(file)).unwrap()
}

#[track_caller]
fn assert_untouched(folder: &Folder, file: &str, files: usize) {
    assert_eq!(read(folder, file), "old");
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), files, "a draft was left behind");
}

#[test]
fn a_tick_has_a_line_for_every_entity_and_then_its_events() {
    let folder = Folder::new(&room_with(json!({"kind": "platformer", "position": [5, 4]})))
        .with_script(&[json!({"tick": 1, "input": {"jump": 1}})]);
    folder.done(&format!("{} --script script.jsonl --events platformer.jumped", export(2, "a.csv")));
    let table = read(&folder, "a.csv");
    let lines: Vec<Vec<_>> = table.lines().map(|line| line.split(',').collect()).collect();
    let x = format!("{POSITION}[0]");
    let y = format!("{POSITION}[1]");
    let player = lines[1][2];
    let other = lines[2][2];
    assert_eq!(lines[0], ["tick", "entity", "handle", "kind", &x, &y, "seq", "topic", "payload"]);
    assert_eq!(lines[1], ["1", "player", player, "platformer", "2.0", "4.0", "", "", ""]);
    assert_eq!(lines[4], ["2", "", other, "platformer", "5.0", "4.0", "", "", ""]);
    assert_eq!(lines[5], ["2", "player", player, "platformer", "", "", lines[5][6], "platformer.jumped", "\"{}\""]);
    assert_eq!(lines.len(), 6);
}

#[test]
fn an_arrow_column_is_the_bits_that_json_has() {
    let folder = Folder::new(&room()).with_script(&[json!({"tick": 0, "input": {"move_x": 1}})]);
    let lines = folder.json(&format!("{} --script script.jsonl", export(20, "a.arrow")));
    let xs = of_type(&lines, "row").into_iter().map(|row| row["values"][POSITION][0].as_f64().unwrap());
    let column: Vec<_> = xs.flat_map(f64::to_le_bytes).collect();
    let file = fs::read(folder.path("a.arrow")).unwrap();
    assert!(file.starts_with(b"ARROW1") && file.ends_with(b"ARROW1"));
    assert!(file.windows(20 * 8).any(|bytes| bytes == column));
}

#[test]
fn an_export_changes_no_hash_and_a_person_sees_only_the_summary() {
    let folder = Folder::new(&crowd(5));
    let (out, err) = folder.done(&format!("{} --events *", export(100, "a.CSV")));
    assert_has(&out, &[folder.summary("run game.json --ticks 100")["hash"].as_str().unwrap()]);
    assert_eq!((out.lines().count(), &*err), (5, ""));
}

#[test]
fn a_name_cannot_become_a_formula_or_split_its_line() {
    let folder = Folder::new(&room_with(json!({"name": "=1+\"a\",\n2", "kind": "platformer", "position": [5, 4]})));
    folder.done(&export(1, "a.csv"));
    assert_has(&read(&folder, "a.csv"), &["\n1,\"'=1+\"\"a\"\",\n2\","]);
}

#[test]
fn a_name_is_quoted_if_any_import_would_split_it() {
    for (name, cell) in [("a;=3+3", "\"a;=3+3\""), ("p1", "p1")] {
        let folder = Folder::new(&room_with(json!({"name": name, "kind": "platformer", "position": [5, 4]})));
        folder.done(&export(1, "a.csv"));
        assert_has(&read(&folder, "a.csv"), &[&format!("\n1,{cell},")]);
    }
}

#[test]
fn an_export_that_cannot_be_made_is_refused_before_the_first_step() {
    let folder = Folder::new(&room()).with("a.csv", "old");
    folder.refused(&export(u64::MAX, "a.xlsx"), &["--export", ".arrow", ".csv"]);
    folder.refused(&export(u64::MAX, "lost/a.csv"), &["lost/a.csv", "cannot be written"]);
    folder.refused("run game.json --export a.csv", &["--export", "--watch", "--events"]);
    folder.refused("run game.json --export a.csv --watch nothing@1", &["nothing@1"]);
    assert_untouched(&folder, "a.csv", 2);
}

#[test]
fn a_run_that_fails_midway_leaves_the_old_file_whole() {
    let folder = Folder::new(&crowd(500)).with("a.csv", "old").with_script(&[
        json!({"tick": 0, "call": "platformer.teleport", "args": [[3, 1]]}),
        json!({"tick": 50, "input": {"fly": 1}}),
    ]);
    let output = folder.command(&format!("{} --script script.jsonl", export(100, "a.csv"))).output().unwrap();
    assert_has(&texts(output, 2).1, &["fly"]);
    assert_untouched(&folder, "a.csv", 3);
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_leaves_the_old_file_whole() {
    // The short runs fail as they finish, and the long ones on the way.
    for (file, ticks) in [("a.csv", 1), ("a.csv", u64::MAX), ("a.arrow", 1), ("a.arrow", u64::MAX)] {
        let folder = Folder::new(&crowd(500)).with(file, "old");
        let limited = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {}", export(ticks, file));
        let mut shell = Command::new("sh");
        shell.args(["-c", &limited, env!("CARGO_BIN_EXE_lockstride")]).current_dir(folder.path("."));
        assert_has(&texts(shell.output().unwrap(), 2).1, &[file, "cannot be written"]);
        assert_untouched(&folder, file, 2);
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_and_a_pipe_is_written_to() {
    let folder = Folder::new(&room()).with("real.csv", "old");
    std::os::unix::fs::symlink("real.csv", folder.path("link.csv")).unwrap();
    folder.done(&export(3, "link.csv"));
    assert!(Command::new("mkfifo").arg(folder.path("pipe.csv")).status().unwrap().success());
    let piped = std::thread::scope(|scope| {
        scope.spawn(|| folder.done(&export(3, "pipe.csv")));
        read(&folder, "pipe.csv")
    });
    assert_eq!((piped.lines().count(), &piped), (4, &read(&folder, "real.csv")));
}

#[test]
fn a_closed_pipe_does_not_cost_the_export() {
    let folder = Folder::new(&room());
    let mut command = folder.command(&format!("{} --json", export(3000, "a.csv")));
    let (_, closed) = std::io::pipe().unwrap();
    assert!(command.stdout(closed).status().unwrap().success());
    assert_eq!(read(&folder, "a.csv").lines().count(), 3001);
}

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::support::*;

#[test]
fn an_endless_run_ends_quietly_when_its_reader_leaves() {
    let folder = Folder::new(&room());
    let mut command = folder.command(&format!("run game.json --ticks {} --watch {POSITION} --json", u64::MAX));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_has(&first, &["\"tick\":1,"]);
    assert_eq!(texts(child.wait_with_output().unwrap(), 0).1, "");
}

#[test]
fn closed_pipes_change_no_exit_status() {
    let folder = Folder::new(&room()).with("cave.tmj", tiled_map());
    let commands = ["run game.json", "check game.json", "inspect cave.tmj", "schema --emit json-schema", "--help"];
    for (args, status) in commands.map(|args| (args, 0)).into_iter().chain([("check lost.json", 2), ("rnu", 2)]) {
        let exit = folder.command(args).stdout(closed_pipe()).stderr(closed_pipe()).status().unwrap();
        assert_eq!(exit.code(), Some(status), "{args}");
    }
}

#[test]
fn a_closed_pipe_does_not_cost_the_picture() {
    let folder = Folder::new(&crowd(5));
    folder.done("run game.json --ticks 3000 --png whole.png");
    let args = format!("run game.json --ticks 3000 --watch {POSITION} --png cut.png");
    assert!(folder.command(&args).stdout(closed_pipe()).status().unwrap().success());
    assert!(std::fs::read(folder.path("cut.png")).unwrap() == std::fs::read(folder.path("whole.png")).unwrap());
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_a_failure() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let (_, err) = texts(Folder::new(&room()).command("run game.json").stdout(full).output().unwrap(), 2);
    assert_has(&err, &["standard output cannot be written"]);
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let folder = Folder::new(&room_with(json!({"kind": "\u{1b}[2J\n"})));
    let err = folder.refused("check game.json", &["[2J"]);
    assert!(!err.trim_end().contains(char::is_control), "{err:?}");
}

#[test]
fn no_output_holds_a_character_that_drives_or_reorders_a_terminal() {
    let name = "a\u{202e}b\u{9b}c\u{2066}d\u{7f}";
    let mut game = room_with(json!({"name": name, "kind": "platformer"}));
    game["schema"] =
        json!({"columns": [{"name": "game.a@1", "kind": "platformer", "type": "u8", "description": name}]});
    let folder = Folder::new(&game);
    let watch = format!("run game.json --ticks 1 --watch {POSITION}");
    let generated = ["json", "rust", "c", "csharp", "ts"].map(|format| format!("schema game.json --emit {format}"));
    let others = [format!("{watch} --json"), watch.clone(), format!("check {name}"), format!("check game.json {name}")];
    for args in generated.iter().chain(&others) {
        let output = folder.command(args).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!text.is_empty() && !text.contains(['\u{202e}', '\u{9b}', '\u{2066}', '\u{7f}']), "{args}: {text:?}");
    }
    assert!(folder.json(&watch).iter().any(|line| line["entity"] == name));
}

#[test]
fn an_output_takes_the_place_of_no_input_and_no_other_output() {
    let folder = Folder::new(&room());
    folder.refused("run game.json --save ./game.json", &["--save would overwrite it", "reads it as game.json"]);
    folder.refused("run game.json --save out --record ./out", &["--record would overwrite it", "--save"]);
    folder.done("run game.json --ticks 1 --save day.save");
    folder.refused("run game.json --load day.save --record day.save", &["--load"]);
    assert_eq!(folder.summary("run game.json --ticks 1 --load day.save --save day.save")["type"], "summary");
}

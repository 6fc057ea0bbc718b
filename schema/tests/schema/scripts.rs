use lockstride_schema::{Faults, Instruction, read_script};

use crate::{lines, source};

#[test]
fn lines_are_ordered_by_tick_then_by_file_and_keep_their_numbers() {
    let script = [
        r#"{"tick": 5, "call": "b", "args": ["x", 1]}"#,
        "",
        "// a comment",
        r#"{"tick": 0, "entity": "rival", "input": {"jump": true, "move_x": -0.5}}"#,
        r#"{"tick": 5, "call": "a"}"#,
    ];
    for end in ["\n", "\r\n", "\r"] {
        let read = read_script(&source("s", &script.join(end))).unwrap();
        let order: Vec<_> = read.iter().map(|line| (line.line, line.tick, line.entity.as_deref())).collect();
        assert_eq!(order, [(4, 0, Some("rival")), (1, 5, None), (5, 5, None)]);
        let actions = [("jump".to_owned(), 1.0), ("move_x".to_owned(), -0.5)];
        assert!(matches!(&read[0].instruction, Instruction::Input(read) if *read == actions));
        assert!(matches!(&read[1].instruction, Instruction::Call(name, args) if name == "b" && args.len() == 2));
        assert!(matches!(&read[2].instruction, Instruction::Call(name, args) if name == "a" && args.is_empty()));
    }
}

#[test]
fn an_empty_script_has_no_lines() {
    assert!(read_script(&source("s", "")).unwrap().is_empty());
}

#[test]
fn every_faulty_line_is_placed() {
    let script = r#"{"tick": 0, "input": {}}
{"tick": 1.5, "input": {}}
{"tick": 0, "input": {}, "call": "a"}
{"tick": 0, "input": {"move_x": 1e39}}
{"tick": 0, "inptu": {}}
{"tick": 0,"#;
    let faults = lines(&read_script(&source("s", script)).unwrap_err());
    assert_eq!(
        faults[..4],
        [
            "s:2:2: tick: expected a whole number from 0 to 18446744073709551615, found 1.5",
            "s:3:1: a line has either `input`, or `call` with optional `args`",
            "s:4:23: input.move_x: expected true, false or a number that fits an f32",
            "s:5:13: inptu: unknown key `inptu`; did you mean `input`?",
        ]
    );
    assert!(faults[4].starts_with("s:6:") && faults[4].contains("not valid JSON"), "{faults:?}");
}

#[test]
fn faults_stop_at_the_limit() {
    assert_eq!(read_script(&source("s", &"{\"tick\": ?}\n".repeat(1000))).unwrap_err().as_slice().len(), Faults::MAX);
}

#[test]
fn a_script_may_be_one_list() {
    let list = "// moves\n[\n  {\"tick\": 5, \"call\": \"a\"},\n  {\n    \"tick\": 0, \"input\": {}\n  },\n]";
    let read = read_script(&source("s", list)).unwrap();
    assert_eq!(read.iter().map(|line| (line.line, line.tick)).collect::<Vec<_>>(), [(4, 0), (3, 5)]);
}

#[test]
fn an_object_over_several_lines_gets_one_fault_with_the_cause() {
    let faults = lines(&read_script(&source("s", "{\n  \"tick\": 0,\n  \"input\": {}\n}")).unwrap_err());
    assert_eq!(faults, ["s:1:1: write each object on one line, or all of them in one list"]);
}

#[test]
fn a_file_that_is_no_script_is_not_quoted() {
    for text in ["PRIVATE call", "[PRIVATE]", r#"{"PRIVATE": 1}"#] {
        let faults = lines(&read_script(&source("s", text)).unwrap_err());
        assert_eq!(faults, ["s: this is not a script, whose lines are JSON objects with a `tick`"]);
    }
}

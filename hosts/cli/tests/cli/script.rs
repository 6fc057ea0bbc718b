use serde_json::{Value, json};

use crate::support::*;

const RUN: &str = "run game.json --script script.jsonl";

fn folder(script: &[Value]) -> Folder {
    Folder::new(&room()).with_script(script)
}

#[test]
fn an_action_applies_after_its_tick_and_holds_until_it_is_set_again() {
    let script = [
        json!({"tick": 4, "input": {"move_x": 0}}),
        json!({"tick": 1, "input": {"move_x": -1}}),
        json!({"tick": 1, "entity": "player", "input": {"move_x": 1}}),
        json!({"tick": 2, "input": {"jump": true}}),
    ];
    let lines = folder(&script).json(&format!("{RUN} --ticks 5 --watch input.move_x@1"));
    let axes: Vec<_> = of_type(&lines, "row").iter().map(|row| &row["values"]["input.move_x@1"][0]).collect();
    assert_eq!(axes, [0, 1, 1, 1, 0]);
}

#[test]
fn lines_at_the_last_tick_apply_and_later_ones_get_a_warning() {
    let folder = folder(&[json!({"tick": 3, "input": {"jump": 1}})]);
    let hashes =
        |ticks| [RUN, "run game.json"].map(|run| folder.summary(&format!("{run} --ticks {ticks}"))["hash"].clone());
    assert!(hashes(2)[0] == hashes(2)[1] && hashes(3)[0] != hashes(3)[1]);
    assert_has(&folder.done(&format!("{RUN} --ticks 2")).1, &["warning: script.jsonl:1:", "1 line not applied"]);
    assert_eq!(folder.done(&format!("{RUN} --ticks 3")).1, "");
}

#[test]
fn a_call_is_answered_with_its_value() {
    let ray = |reach| json!({"tick": 1, "call": "physics.world.raycast", "args": [[5, 3, 5], [0, -2, 0], reach]});
    let lines = Folder::new(&yard()).with_script(&[ray(10), ray(2)]).json(&format!("{RUN} --ticks 2"));
    let hit = &lines[0]["value"];
    assert!((hit["distance"].as_f64().unwrap() - 3.0).abs() < 1e-5 && hit["normal"] == json!([0, 1, 0]), "{hit}");
    assert_eq!(lines[1], json!({"type": "reply", "tick": 1, "line": 2, "value": null}));
}

#[test]
fn a_call_that_cannot_be_made_fails_the_run_once_that_has_finished() {
    let script = "\n{\"tick\": 2, \"call\": \"no.such\"}\n{\"tick\": 0, \"entity\": \"nobody\", \"call\": \"no.such\"}";
    let folder = Folder::new(&room()).with("script.jsonl", script);
    let (out, err) = texts(folder.command(&format!("{RUN} --ticks 4 --json --save a.save")).output().unwrap(), 1);
    assert_has(&err, &["2 calls failed", "script.jsonl:3:"]);
    assert!(folder.path("a.save").exists());
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for (reply, (tick, line, word)) in lines.iter().zip([(0, 3, "nobody"), (2, 2, "no.such")]) {
        assert!(reply["type"] == "reply" && reply["tick"] == tick && reply["line"] == line, "{reply}");
        assert!(reply.get("value").is_none() && reply["error"].as_str().unwrap().contains(word), "{reply}");
    }
    assert_eq!(lines[2]["hash"], folder.summary("run game.json --ticks 4")["hash"]);
    assert_has(&texts(folder.command(RUN).output().unwrap(), 1).0, &["script line 2 failed"]);
}

#[test]
fn a_fault_in_the_arguments_of_a_call_is_placed_once() {
    let call = json!({"tick": 0, "call": "platformer.teleport", "args": [{"marker": "Door"}]});
    let (_, err) = Folder::new(&room()).with_script(&[call]).failed(&format!("{RUN} --ticks 1"));
    assert_has(&err, &["1 call failed", "args[0].marker"]);
    assert_eq!(err.matches("script.jsonl:1:").count(), 1, "{err}");
}

#[test]
fn mistakes_are_found_before_the_run_even_past_its_end() {
    let script = [json!({"tick": 900, "input": {"jupm": 1}}), json!({"tick": 901, "entity": "plyer", "input": {}})];
    let words = ["script.jsonl:1:", "did you mean `jump`", "script.jsonl:2:", "did you mean `player`"];
    folder(&script).refused(&format!("{RUN} --ticks 1 --watch {POSITION}"), &words);
}

#[test]
fn an_entity_that_a_call_might_have_spawned_is_looked_for_when_its_line_applies() {
    let script = [json!({"tick": 0, "call": "no.such"}), json!({"tick": 2, "entity": "ghost", "input": {"jump": 1}})];
    let (out, err) = texts(folder(&script).command(&format!("{RUN} --watch {POSITION} --json")).output().unwrap(), 2);
    assert_eq!(out.lines().count(), 3, "a reply and two rows");
    assert_has(&err, &["script.jsonl:2:", "`ghost`"]);
}

#[test]
fn an_action_that_a_call_adds_can_be_pressed() {
    let mode = json!({"id": "ghost", "enter": ["action:fade"]});
    let register = json!({"tick": 0, "call": "character.control.registerMode", "args": [mode]});
    let run =
        |action: &str| Folder::new(&yard()).with_script(&[register.clone(), json!({"tick": 1, "input": {action: 1}})]);
    let lines = run("fade").json(&format!("{RUN} --events character.mode"));
    assert_eq!(of_type(&lines, "event")[0]["payload"]["to"], "ghost");
    assert_has(&texts(run("fede").command(RUN).output().unwrap(), 2).1, &["script.jsonl:2:", "did you mean `fade`"]);
}

#[test]
fn a_rule_that_answers_wrongly_is_warned_of_once() {
    let mut game = yard();
    game["kits"][0]["config"] = json!({"modes": {"fly": {"enabled": true}}});
    game["hooks"] = json!([{"id": "astray", "hook": "character.mode", "set": {"to": "space"}}]);
    let script = [1, 2].map(|tick| json!({"tick": tick, "call": "character.control.setMode", "args": ["fly"]}));
    let err = Folder::new(&game).with_script(&script).done(RUN).1;
    assert_eq!(
        err,
        "warning: tick 2: `astray` gave the hook `character.mode` a wrong `to`, which counts as a refusal\n"
    );
}

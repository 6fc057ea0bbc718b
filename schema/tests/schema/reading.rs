//! Reading values into Rust types, as kits do with their settings.

use lockstride_schema::{Faults, Value, check};
use serde::Deserialize;

use crate::{json, lines};

#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(default)]
struct Settings {
    #[serde(deserialize_with = "check::length::<8, _, _>")]
    size: [f64; 2],
    jumps: u8,
    drag: f32,
    solver: Solver,
    steps: Vec<Step>,
    extra: Value,
}

#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Solver {
    #[default]
    Axis,
    Sweep,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Step {
    height: f64,
}

fn faults(text: &str) -> Vec<String> {
    lines(&json(text).read::<Settings>().unwrap_err())
}

#[test]
fn a_whole_float_will_do_for_an_integer() {
    let settings = json(r#"{"jumps": 2.0, "solver": "sweep"}"#).read::<Settings>().unwrap();
    assert_eq!(settings, Settings { jumps: 2, solver: Solver::Sweep, ..Settings::default() });
}

#[test]
fn every_fault_is_found_in_one_read_and_told_in_plain_words() {
    let text = r#"{
"sise": 1,
"jumps": 2.5,
"solver": "swep",
"size": [1, 2, 3],
"steps": [{"height": "tall"}, {"heigth": 1}],
"drag": null
}"#;
    assert_eq!(
        faults(text),
        [
            "JSON:2:1: sise: unknown key `sise`; did you mean `size`?",
            "JSON:3:1: jumps: expected a whole number from 0 to 255, found 2.5",
            "JSON:4:1: solver: unknown value `swep`; did you mean `sweep`?",
            "JSON:5:1: size: expected a list of 2, found 3",
            "JSON:6:12: steps[0].height: expected a number, found the text \"tall\"",
            "JSON:7:1: drag: expected a number, found null",
        ]
    );
}

#[test]
fn a_missing_key_is_blamed_on_its_object() {
    assert_eq!(faults(r#"{"steps": [{"height": 1}, {}]}"#), ["JSON:1:27: steps[1]: `height` is missing"]);
}

#[test]
fn a_list_will_not_do_for_an_object() {
    assert_eq!(faults("[]"), ["JSON:1:1: expected an object, found a list"]);
}

#[test]
fn a_number_never_overflows_an_f32() {
    assert_eq!(faults(r#"{"drag": 1e39}"#), ["JSON:1:2: drag: 1e39 does not fit the type f32"]);
}

#[test]
fn a_range_check_looks_at_every_number() {
    assert_eq!(faults(r#"{"size": [1, 0]}"#), ["JSON:1:2: size: must be from 0.001 to 8, not 0"]);
}

#[test]
fn reading_on_gives_faulty_members_their_defaults() {
    let mut faults = Faults::default();
    let settings = json(r#"{"jumps": -1, "drag": 0.5}"#).read_on(&mut faults);
    assert_eq!(settings, Some(Settings { drag: 0.5, ..Settings::default() }));
    assert_eq!(faults.as_slice().len(), 1);
}

#[test]
fn a_value_field_keeps_its_place() {
    let settings = json("{\n\"extra\": {\"a\": 1}}").read::<Settings>().unwrap();
    assert_eq!(settings.extra.at("a").fault("no").to_string(), "JSON:2:11: extra.a: no");
}

#[test]
fn a_value_built_in_code_is_blamed_by_key() {
    let faults = Value::object([("drag", true.into())]).read::<Settings>().unwrap_err();
    assert_eq!(faults.to_string(), "drag: expected a number, found true");
}

#[test]
fn faults_stop_at_the_limit() {
    let keys: String = (0..100_000).map(|n| format!("\"key{n}\": 0,")).collect();
    assert_eq!(faults(&format!("{{{keys}}}")).len(), Faults::MAX);

    let mut faults = Faults::default();
    let mut checked = 0;
    let sound = faults.keep_each(0.., |n| {
        checked += 1;
        if n % 2 == 0 { Ok(n) } else { Err(Value::default().fault(n)) }
    });
    assert_eq!((sound.len(), checked), (Faults::MAX, 2 * Faults::MAX));
}

use lockstride_schema::{Value, unknown};
use proptest::prelude::*;

use crate::{json, seeded};

#[test]
fn canonical_form_ignores_order_layout_and_the_spelling_of_numbers() {
    let a = json(r#"{"b": [1.0, {"y": 1e2, "x": 0.50}], "a": 1}"#);
    let b = json(r#"{"a":1,"b":[1,{"x":0.5,"y":100}]}"#);
    assert_eq!(a, b);
    assert_eq!(a.canonical(), b.to_string());
}

#[test]
fn numbers_that_are_not_finite_become_null() {
    assert_eq!(Value::of(&[f64::NAN, 1.5]).to_string(), "[null,1.5]");
    assert!(Value::from(f64::INFINITY).is_null());
}

#[test]
fn merging_replaces_members_in_place_and_appends_new_ones() {
    let merged = json(r#"{"b": 1, "a": {"x": 1}}"#).merged(&json(r#"{"z": 2, "a": {"y": 2}, "c": 3}"#));
    assert_eq!(merged.to_string(), r#"{"b":1,"a":{"y":2},"z":2,"c":3}"#);
}

#[test]
fn wide_objects_merge() {
    let wide = |keys: std::ops::Range<u64>| Value::object(keys.map(|n| (n.to_string(), n.into())));
    assert_eq!(wide(0..200_000).merged(&wide(100_000..300_000)).to_string(), wide(0..300_000).to_string());
}

#[test]
fn an_unknown_name_gets_the_nearest_or_else_the_list() {
    let known = ["physics.platformer", "tickRate"];
    assert_eq!(unknown("key", "tickrate", known), "unknown key `tickrate`; did you mean `tickRate`?");
    assert_eq!(unknown("kit", "platformer", known), "unknown kit `platformer`; did you mean `physics.platformer`?");
    assert_eq!(unknown("kit", "x", known), "unknown kit `x`; there are `physics.platformer`, `tickRate`");
    assert_eq!(unknown("kit", "x", [""; 0]), "unknown kit `x`; there are none");
    assert!(unknown("kit", &"é".repeat(10_000), (0..10_000).map(|n| n.to_string())).len() < 400);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn floats_read_back_to_the_same_bits(number in any::<f64>(), whole: i64) {
        for number in [number, whole as f64, -0.0] {
            prop_assert_eq!(json(&Value::from(number).to_string()).read::<f64>().unwrap().to_bits(), number.to_bits());
        }
    }

    #[test]
    fn large_whole_numbers_are_not_rounded(number: u64) {
        prop_assert_eq!(json(&Value::from(number).to_string()).read::<u64>().unwrap(), number);
    }

    #[test]
    fn texts_read_back(characters: Vec<char>) {
        let text = Value::from(String::from_iter(characters));
        prop_assert_eq!(json(&text.to_string()), text);
    }
}

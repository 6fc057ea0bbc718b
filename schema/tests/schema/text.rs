//! Encodings, syntax and the limits of a document.

use lockstride_schema::{Fault, Source, Value};
use proptest::prelude::*;

use crate::{json, read, seeded};

const NOT_TEXT: &str = "this is not UTF-8, or UTF-16 with a byte-order mark; save it as UTF-8";

fn parse(bytes: impl AsRef<[u8]>) -> Result<Value, Fault> {
    Value::from_source(&Source::new("a.json", bytes)?)
}

fn fault(bytes: impl AsRef<[u8]>) -> String {
    parse(bytes).unwrap_err().to_string()
}

#[test]
fn comments_and_trailing_commas_are_fine() {
    let text = "// top\n{ /* a, b] */ \"a\": [1, 2,], \"url\": \"http://x\", } // end";
    assert_eq!(parse(text).unwrap().to_string(), r#"{"a":[1,2],"url":"http://x"}"#);
}

#[test]
fn what_only_javascript_allows_is_refused() {
    for text in ["{a: 1}", "['a']", "[1 2]", "[0x10]", "[+1]", "[.5]", "[NaN]", "[Infinity]", "[1] [2]", "[,]", "[1"] {
        assert!(fault(text).contains("not valid JSON"), "{text}");
    }
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn utf8_and_marked_utf16_read_alike() {
    let plain = "{\"name\": \"é𝄞\u{fffd}\"}";
    let marked = &format!("\u{feff}{plain}");
    for bytes in [plain.into(), marked.clone().into(), utf16(marked, u16::to_le_bytes), utf16(marked, u16::to_be_bytes)]
    {
        assert_eq!(parse(bytes).unwrap(), Value::object([("name", "é𝄞\u{fffd}".into())]));
    }
}

#[test]
fn utf16_with_no_mark_is_refused_for_its_encoding() {
    for text in ["{}", "[\"é\"]"] {
        assert!(fault(utf16(text, u16::to_le_bytes)).ends_with(NOT_TEXT));
        assert!(fault(utf16(text, u16::to_be_bytes)).ends_with(NOT_TEXT));
    }
}

#[test]
fn a_byte_that_is_not_text_is_placed() {
    assert_eq!(fault(b"{\n  \"caf\xe9\": 1}"), format!("a.json:2:7: {NOT_TEXT}"));
    assert!(fault(b"\xff\xfe{\0}").ends_with(NOT_TEXT));
}

#[test]
fn a_file_with_no_value_is_empty() {
    for text in ["", " \n", "\u{feff}", "// nothing"] {
        assert_eq!(fault(text), "a.json: the file is empty");
    }
}

#[test]
fn places_count_characters_under_every_line_ending() {
    for end in ["\n", "\r\n", "\r"] {
        let value = parse(format!("\u{feff}{{{end}{end}\"é𝄞\": [0, {{\"b\": 1}}]}}")).unwrap();
        let fault = value.at("é𝄞").as_list().unwrap()[1].at("b").fault("no");
        assert_eq!((fault.file(), fault.position(), fault.path()), (Some("a.json"), Some((3, 12)), "é𝄞[1].b"));
    }
}

#[test]
fn a_path_is_not_misled_by_strings_or_comments() {
    let value = json(r#"{"a": "b", "c": [/* , */ "],", {"d": {}}, ["e", "f"]]}"#);
    let items = value.at("c").as_list().unwrap();
    let places = [&value, value.at("a"), &items[0], items[1].at("d"), &items[2].as_list().unwrap()[1]];
    assert_eq!(places.map(|place| place.fault("").path().to_owned()), ["", "a", "c[0]", "c[1].d", "c[2][1]"]);
}

#[test]
fn bad_syntax_is_placed() {
    assert!(fault("{\n  \"a\": 1,\n  \"b\": ?\n}").starts_with("a.json:3:8: not valid JSON"));
}

#[test]
fn a_word_that_json_lacks_is_quoted() {
    for word in ["NaN", "Infinity", "True", "spawn", "“spawn”", "```json"] {
        assert_eq!(fault(format!("[1, {word}, 2]")), format!("a.json:1:5: not valid JSON: unexpected `{word}`"));
    }
}

#[test]
fn a_key_used_twice_is_blamed_the_second_time() {
    assert_eq!(fault(r#"{"x": {"a": 1, "a": 2}}"#), "a.json:1:16: x.a: this key is used twice");
}

#[test]
fn a_number_past_an_f64_is_refused() {
    assert_eq!(fault("[1e999]"), "a.json:1:2: [0]: the number 1e999 is too large");
}

#[test]
fn nesting_stops_at_64() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert!(parse(nested(64)).is_ok());
    for depth in [65, 1_000_000] {
        assert_eq!(fault(nested(depth)), "a.json:1:65: lists and objects nest more than 64 deep");
    }
}

#[test]
fn oversized_files_are_refused() {
    assert_eq!(fault(vec![0; Source::MAX_BYTES + 1]), "a.json: the file is larger than 64 MiB");
    assert!(fault(format!("[{}]", "0,".repeat(8_000_000))).ends_with("the file holds more than 8000000 values"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_bytes_give_a_value_or_a_fault_that_names_the_file(bytes: Vec<u8>) {
        if let Err(fault) = parse(bytes) {
            prop_assert!(fault.to_string().starts_with("a.json"));
        }
    }

    #[test]
    fn a_damaged_game_gives_faults_that_name_the_file(
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[\\[\\]{},:\"\\\\/*é0-9a \r\n]?"), 1..4),
    ) {
        let game = r#"{"tickRate": 30, "kits": [{"id": "a", "config": {}}], "data": {"r": [{"id": "x"}]},
            "schema": {"kinds": ["k"], "columns": [{"name": "c@1", "kind": "k", "type": "u8", "default": [1]}]},
            "hooks": [{"id": "h", "hook": "q", "match": {"a": 1}}]}"#;
        let mut pieces: Vec<_> = game.chars().map(String::from).collect();
        edits.into_iter().for_each(|(at, piece)| *at.get_mut(&mut pieces) = piece);
        for fault in read(&pieces.concat(), &[]).err().unwrap_or_default() {
            prop_assert!(fault.starts_with("game.json:"), "{fault}");
        }
    }
}

#[test]
fn a_name_whose_accents_are_encoded_another_way_is_explained() {
    let message = lockstride_schema::unknown("entity", "Zoe\u{308}", ["player", "Zo\u{eb}"]);
    assert!(message.contains("did you mean `Zo\u{eb}`, whose accents"), "{message}");
}

use lockstride_schema::{Faults, KitSchema, json_schema};

use crate::{json, read};

fn faults(game: &str) -> Vec<String> {
    read(game, &[]).unwrap_err()
}

#[test]
fn only_kits_is_required() {
    let file = read(r#"{"kits": []}"#, &[]).unwrap();
    assert_eq!((file.tick_rate, file.seed, file.level, file.entities), (60.0, 0, None, vec![]));
    assert_eq!(faults(r#"{"entities": []}"#), ["game.json:1:1: `kits` is missing"]);
}

#[test]
fn every_key_is_read() {
    let game = r#"{"$schema": "x", "meta": {"any": [1]}, "format": 1, "tickRate": 29.97, "seed": 18446744073709551615,
        "kits": [{"id": "a", "config": {"b": 1}}, {"id": "c"}], "level": {"rows": []}, "capacity": {"k": 5},
        "entities": [{"kind": "k"}]}"#;
    let file = read(game, &[]).unwrap();
    assert_eq!((file.tick_rate, file.seed, file.capacity["k"], file.entities.len()), (29.97, u64::MAX, 5, 1));
    assert_eq!(file.level, Some(json(r#"{"rows": []}"#)));
    let kits: Vec<_> = file.kits.iter().map(|kit| format!("{} {}", kit.id, kit.config)).collect();
    assert_eq!(kits, [r#""a" {"b":1}"#, r#""c" {}"#]);
}

#[test]
fn all_faults_name_file_place_and_cause() {
    let game = r#"{
"tickrate": 60,
"tickRate": 0,
"seed": -1,
"kits": [{"id": "a", "confg": {}}, "b"],
"data": {"zones": [{"id": "z"}, {"id": "z"}, {}]},
"hooks": [{"id": "h", "hook": "q", "cancle": true}]
}"#;
    assert_eq!(
        faults(game),
        [
            "game.json:2:1: tickrate: unknown key `tickrate`; did you mean `tickRate`?",
            "game.json:3:1: tickRate: must be from 1 to 10000, not 0",
            "game.json:4:1: seed: expected a whole number from 0 to 18446744073709551615, found -1",
            "game.json:6:34: data.zones[1].id: \"z\" is used twice",
            "game.json:6:46: data.zones[2]: `id` is missing",
            "game.json:5:22: kits[0].confg: unknown key `confg`; did you mean `config`?",
            "game.json:5:36: kits[1]: expected an object, found the text \"b\"",
            "game.json:7:36: hooks[0].cancle: unknown key `cancle`; did you mean `cancel`?",
        ]
    );
}

#[test]
fn a_newer_format_is_the_only_fault_told() {
    assert_eq!(faults(r#"{"format": 2, "novel": 1}"#), ["game.json:1:2: format: this release reads format 1, not 2"]);
}

#[test]
fn a_file_full_of_faults_gives_the_first_fifty() {
    assert_eq!(faults(&format!(r#"{{"kits": [{}]}}"#, "0,".repeat(200_000))).len(), Faults::MAX);
}

#[test]
fn a_file_may_name_very_many_registries() {
    let data: String = (0..100_000).map(|n| format!("\"r{n}\": [],")).collect();
    assert_eq!(read(&format!(r#"{{"kits": [], "data": {{{data}}}}}"#), &[]).unwrap().content.data.len(), 100_000);
}

#[test]
fn the_json_schema_has_the_keys_of_the_file_and_the_parts_of_each_kit() {
    let mut kit = KitSchema::default();
    kit.config = Some(json(r#"{"title": "settings"}"#));
    kit.level = Some(json(r#"{"title": "level"}"#));
    kit.entities.push(("ball".into(), json(r#"{"properties": {"spin": true}, "additionalProperties": false}"#)));
    kit.data.push(("zones".into(), json(r#"{"title": "zone"}"#)));
    let schema = json_schema(&[("toy", kit)]);

    let keys = schema.at("properties");
    let names: Vec<_> = keys.as_object().unwrap().iter().map(|(key, _)| key.as_str()).collect();
    assert_eq!(names.join(" "), "$schema capacity data entities format hooks id kits level meta schema seed tickRate");
    assert_eq!(*schema.at("required"), json(r#"["kits"]"#));
    let case = |key| keys.at(key).at("items").at("allOf").as_list().unwrap()[0].at("then").at("properties");
    assert_eq!(*case("kits"), json(r#"{"config": {"title": "settings"}}"#));
    assert_eq!(
        *case("entities"),
        json(r#"{"spin": true, "kind": true, "name": true, "count": true, "columns": true}"#)
    );
    assert_eq!(*keys.at("level").at("anyOf"), json(r#"[{"title": "level"}]"#));
    assert_eq!(*keys.at("data").at("properties").at("zones").at("items"), json(r#"{"title": "zone"}"#));
    assert!(!schema.to_string().contains("$ref"));
}

#[test]
fn a_file_that_is_no_game_or_mod_is_not_quoted() {
    for text in ["PRIVATE kits id", "[PRIVATE]", r#""PRIVATE""#, r#"{"PRIVATE": 1}"#, r#"{"a": PRIVATE}"#] {
        assert_eq!(faults(text), ["game.json: this is not a game file, which is a JSON object with `kits`"]);
        let as_mod = read(r#"{"kits": []}"#, &[text]).unwrap_err();
        assert_eq!(as_mod, ["mod1.json: this is not a mod, which is a JSON object with an `id`"]);
    }
}

#[test]
fn a_game_that_was_pasted_with_its_fence_or_curly_quotes_gets_the_cause() {
    assert!(faults("\n```json\n{\"kits\": []}\n```")[0].ends_with("unexpected ````json`"));
    assert!(faults("{“kits”: []}")[0].contains("unexpected `“kits”`"));
}

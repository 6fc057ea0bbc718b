//! The scenes of tests/portable use every feature. What there is comes from the engine, so a new feature fails here
//! until a scene uses it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use lockstride::Game;
use lockstride::schema::Instruction;
use lockstride_portable::{Scene, TICKS, scenes};
use lockstride_scenes::{Json, json};

fn json_schema() -> Json {
    json!(lockstride::loader().json_schema())
}

fn list(value: &Json) -> &[Json] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn members(value: &Json) -> impl Iterator<Item = (&String, &Json)> {
    value.as_object().into_iter().flatten()
}

fn kit_ids(schema: &Json) -> impl Iterator<Item = &str> {
    list(&schema["properties"]["kits"]["items"]["properties"]["id"]["examples"]).iter().filter_map(Json::as_str)
}

#[track_caller]
fn assert_none(missing: impl IntoIterator<Item = String>) {
    let missing: BTreeSet<_> = missing.into_iter().collect();
    assert!(missing.is_empty(), "no scene in tests/portable/scenes exercises these: {missing:#?}");
}

fn offered_by(game: &Game) -> Vec<String> {
    let mut names: Vec<_> = game.tables().iter().map(|table| format!("kind {}", table.kind())).collect();
    names.extend(game.systems().map(|name| format!("system {name}")));
    names.extend(game.services().map(|name| format!("service {name}")));
    names.extend(game.hooks().map(|name| format!("hook {name}")));
    names.extend(game.topics("*").unwrap().iter().map(|name| format!("event {name}")));
    names.extend(game.entries("movementModes").into_iter().flatten().map(|mode| format!("mode {}", json!(mode)["id"])));
    names
}

fn used_by(scene: &Scene) -> BTreeSet<String> {
    let mut game = scene.game().unwrap_or_else(|error| panic!("{error}"));
    let mut names: BTreeSet<_> = game.systems().map(|name| format!("system {name}")).collect();
    names.extend(list(&scene.file["hooks"]).iter().map(|rule| format!("hook {}", rule["hook"].as_str().unwrap())));
    for line in scene.script.iter().filter(|line| line.tick < TICKS) {
        if let Instruction::Call(service, _) = &line.instruction {
            names.insert(format!("service {service}"));
        }
    }
    for tick in 0..TICKS {
        scene.step(&mut game).unwrap_or_else(|error| panic!("{}, tick {tick}: {error}", scene.name));
        for event in game.events() {
            names.insert(format!("event {}", event.topic()));
            if event.topic().ends_with(".mode") {
                names.insert(format!("mode {}", json!(event.payload())["to"]));
            }
        }
    }
    names.extend(game.tables().iter().filter(|table| !table.is_empty()).map(|table| format!("kind {}", table.kind())));
    names
}

#[test]
fn every_kind_system_service_hook_event_and_mode_is_used() {
    let scenes = scenes();
    let used: BTreeSet<_> = scenes.iter().flat_map(used_by).collect();
    let offered = scenes.iter().flat_map(|scene| offered_by(&scene.game().unwrap()));
    assert_none(offered.filter(|name| !used.contains(name)));
}

/// Whether a key that is left out leaves its feature off.
fn is_off_by_default(schema: &Json) -> bool {
    [Json::Null, json!(false), json!(0), json!(0.0), json!(""), json!([]), json!({})].contains(&schema["default"])
}

/// Finds the choices and the keys that are off by default, of those in `schema`, which none of `values` has.
fn find_unset(schema: &Json, values: &[&Json], path: &str, missing: &mut Vec<String>) {
    for choice in list(&schema["enum"]).iter().chain(schema.get("const")) {
        if !choice.is_null() && !values.contains(&choice) {
            missing.push(format!("{path} = {choice}"));
        }
    }
    for part in ["allOf", "anyOf", "oneOf"].iter().flat_map(|keyword| list(&schema[keyword])) {
        find_unset(part, values, path, missing);
    }
    for (key, condition) in members(&schema["if"]["properties"]) {
        let chosen: Vec<_> = values.iter().copied().filter(|value| value[key] == condition["const"]).collect();
        find_unset(&schema["then"], &chosen, &format!("{path}[{}]", condition["const"].as_str().unwrap()), missing);
    }
    if let Some(item) = schema.get("items") {
        find_unset(item, &values.iter().flat_map(|value| list(value)).collect::<Vec<_>>(), path, missing);
    }
    // A schema of `true` is that of a key which every kind has.
    for (key, member) in members(&schema["properties"]).filter(|(_, member)| member.is_object()) {
        let inner = format!("{path}.{key}");
        let mut given: Vec<_> = values.iter().filter_map(|value| value.get(key)).collect();
        if is_off_by_default(member) && given.iter().all(|value| **value == member["default"]) {
            missing.push(inner);
        } else if path != "level" {
            // Under the level's keys are selectors, which compute nothing.
            given.extend(member.get("default"));
            find_unset(member, &given, &inner, missing);
        }
    }
}

#[test]
fn every_kit_is_listed_and_every_choice_and_option_is_set() {
    let schema = json_schema();
    let scenes = scenes();
    let kits: Vec<_> = scenes.iter().flat_map(|scene| list(&scene.file["kits"])).map(|kit| &kit["id"]).collect();
    let mut missing: Vec<_> =
        kit_ids(&schema).filter(|id| !kits.contains(&&json!(id))).map(|id| format!("kit {id}")).collect();
    for key in ["kits", "level", "data", "entities", "hooks"] {
        let values: Vec<_> = scenes.iter().map(|scene| &scene.file[key]).collect();
        find_unset(&schema["properties"][key], &values, key, &mut missing);
    }
    assert_none(missing);
}

/// Each number among a kit's settings: the keys that lead to it, and its default.
fn numbers_in<'a>(schema: &'a Json, keys: &[&'a str]) -> Vec<(Vec<&'a str>, f64)> {
    let inner = members(&schema["properties"]).flat_map(|(key, member)| numbers_in(member, &[keys, &[key]].concat()));
    inner.chain(schema["default"].as_f64().map(|default| (keys.to_vec(), default))).collect()
}

/// Compares only the columns, since the state hash also covers settings that nothing has read.
fn play_alike(scenes: [&Scene; 2]) -> bool {
    let [Ok(mut first), Ok(mut second)] = scenes.map(Scene::game) else { return true };
    (0..TICKS).all(|_| {
        let are_played = scenes[0].step(&mut first).is_ok() && scenes[1].step(&mut second).is_ok();
        let mut tables = first.tables().iter().zip(second.tables());
        are_played
            && tables.all(|(a, b)| a.layout().columns.iter().all(|it| a.bytes(&it.name).ok() == b.bytes(&it.name).ok()))
    })
}

/// Whether halving or raising a setting changes how the scene plays, if it lists one of those kits.
fn is_felt(scene: &Scene, kits: &[&Json], keys: &[&str], default: f64) -> bool {
    let Some(index) = list(&scene.file["kits"]).iter().position(|kit| kits.contains(&&kit["id"])) else { return false };
    [0.5, 1.5].into_iter().any(|factor| {
        let mut changed = scene.clone();
        let setting = keys.iter().fold(&mut changed.file["kits"][index]["config"], |value, key| &mut value[*key]);
        *setting = json!(setting.as_f64().unwrap_or(default) * factor);
        !play_alike([scene, &changed])
    })
}

#[test]
fn every_number_in_a_kits_config_changes_a_scene() {
    let schema = json_schema();
    // The scenes with the most in them are the likeliest to end a search.
    let mut scenes = scenes();
    scenes.sort_by_cached_key(|scene| Reverse(scene.file.to_string().len()));
    let configs: Vec<_> = list(&schema["properties"]["kits"]["items"]["allOf"])
        .iter()
        .map(|kit| (&kit["if"]["properties"]["id"]["const"], &kit["then"]["properties"]["config"]))
        .collect();
    let mut missing = Vec::new();
    let mut checked = 0;
    for (id, config) in &configs {
        // Kits with one schema are one controller, as the first and the third person are.
        let alike: Vec<_> = configs.iter().filter(|(_, other)| other == config).map(|(id, _)| *id).collect();
        for (keys, default) in numbers_in(config, &[]).into_iter().filter(|_| alike[0] == *id) {
            checked += 1;
            if !scenes.iter().any(|scene| is_felt(scene, &alike, &keys, default)) {
                missing.push(format!("{} of {id}", keys.join(".")));
            }
        }
    }
    assert_ne!(checked, 0);
    assert_none(missing);
}

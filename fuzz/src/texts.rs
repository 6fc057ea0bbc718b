//! Game files, mods, scripts and rows of glyphs.

use lockstride::Source;
use lockstride::schema::{Instruction, read_script};
use serde_json::{Value as Json, json};

use crate::games::{self, load_and_play};
use crate::stock::{self, SCENES};

pub(crate) fn game(bytes: &[u8]) {
    load_and_play(&stock::loader(), &[bytes]);
}

pub(crate) fn games() -> Vec<Vec<u8>> {
    let commented = include_str!("../../examples/fortress.game.json");
    let wide = "\u{feff}{\"kits\": [{\"id\": \"character.first_person\"}]}".encode_utf16().flat_map(u16::to_le_bytes);
    SCENES.iter().map(|scene| scene.file.to_string().into()).chain([commented.into(), wide.collect()]).collect()
}

/// A mod's `meta` picks the game that it is given to.
pub(crate) fn modded(bytes: &[u8]) {
    let which = stock::parse(bytes).and_then(|root| root["meta"].as_u64()).unwrap_or(0);
    load_and_play(&stock::loader(), &[stock::pick(which as usize).file.to_string().as_bytes(), bytes]);
}

pub(crate) fn mods() -> Vec<Vec<u8>> {
    let of = |which| {
        let mut file = stock::pick(which).file.clone();
        file.as_object_mut().expect("it is a game").retain(|key, _| ["schema", "data", "hooks"].contains(&&**key));
        file["id"] = "mod".into();
        file["meta"] = which.into();
        file.to_string().into()
    };
    (0..SCENES.len()).map(of).collect()
}

pub(crate) fn rows(bytes: &[u8]) {
    let rows: Vec<_> = bytes.split(|byte| *byte == b'\n').map(String::from_utf8_lossy).collect();
    let origin = bytes.len() as i64 % 7 - 3;
    let game = json!({
        "kits": [{ "id": "physics.platformer", "config": { "solver": (["axis", "swept"][bytes.len() % 2]) } }],
        "level": { "rows": rows, "origin": [origin.pow(11), -origin] },
        "entities": [
            { "name": "player", "kind": "platformer", "position": "spawn" },
            { "kind": "platformer", "count": 9, "position": "scatter", "bot": "wander" },
        ],
    });
    self::game(game.to_string().as_bytes());
}

/// The first tick picks the game.
pub(crate) fn script(bytes: &[u8]) {
    let read = Source::new("script", bytes).map_err(Into::into).and_then(|source| read_script(&source));
    let lines = match read {
        Ok(lines) => lines,
        Err(faults) => return assert!(faults.to_string().starts_with("script"), "no file is named in: {faults}"),
    };
    assert!(lines.is_sorted_by_key(|line| line.tick));
    games::with_pair(lines.first().map_or(0, |line| line.tick as usize), |game, _| {
        for line in lines.iter().take(50) {
            let Ok(entity) = game.find(line.entity.as_deref().unwrap_or("player")) else { continue };
            match &line.instruction {
                Instruction::Input(actions) => {
                    actions.iter().for_each(|(name, to)| drop(game.set_action(entity, name, *to)))
                }
                Instruction::Call(service, args) => drop(game.call(service, Some(entity), args)),
                other => panic!("{other:?}"),
            }
            game.step();
        }
    });
}

/// Each game's calls, as lines and as one list.
pub(crate) fn scripts() -> Vec<Vec<u8>> {
    let of = |tick| {
        let calls = stock::pick(tick).calls.iter().filter_map(Json::as_array);
        let calls = calls.map(|call| json!({ "tick": tick, "call": call[0], "entity": call[1], "args": call[2..] }));
        let lines: Vec<_> = calls.chain([json!({ "tick": 99, "input": { "move_x": 1, "jump": true } })]).collect();
        [lines.iter().map(Json::to_string).collect::<Vec<_>>().join("\n"), format!("{:#}", json!(lines))]
    };
    (0..SCENES.len()).flat_map(of).map(Vec::from).collect()
}

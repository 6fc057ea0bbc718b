//! Game files, mods, scripts and rows of glyphs.

use lockstride::schema::{Instruction, read_script};
use lockstride::{Source, Value};
use serde_json::{Value as Json, json};

use crate::games::{self, TEXTS};

fn load_and_play(game: &[u8], mods: &[&[u8]]) {
    let sources: Result<Vec<_>, _> = [game].iter().chain(mods).map(|bytes| Source::new("file", bytes)).collect();
    let Ok(sources) = sources else { return };
    if sources.iter().filter_map(|source| Value::from_source(source).ok()).any(|root| games::is_crowded(&root)) {
        return;
    }
    let loader = lockstride::loader().files(|_| Err(std::io::ErrorKind::NotFound.into()));
    match loader.load_sources(&sources[0], &sources[1..]) {
        Ok(mut game) => {
            games::play(&mut game, 6);
            games::check_future(&mut game, &mut loader.load_sources(&sources[0], &sources[1..]).expect("it just did"));
        }
        Err(error) => assert!(error.to_string().starts_with("file"), "no file is named in: {error}"),
    }
}

pub(crate) fn game(bytes: &[u8]) {
    load_and_play(bytes, &[]);
}

pub(crate) fn games() -> Vec<Vec<u8>> {
    let commented = include_str!("../../examples/fortress.game.json");
    let wide = "\u{feff}{\"kits\": [{\"id\": \"character.first_person\"}]}".encode_utf16().flat_map(u16::to_le_bytes);
    TEXTS.into_iter().chain([commented]).map(Vec::from).chain([wide.collect()]).collect()
}

/// A mod is given to the game that has modes, unless it speaks of the other's data.
pub(crate) fn modded(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    load_and_play(TEXTS[usize::from(!text.contains("playfields"))].as_bytes(), &[bytes]);
}

pub(crate) fn mods() -> Vec<Vec<u8>> {
    let of = |text| {
        let mut game: Json = serde_json::from_str(text).expect("it is plain JSON");
        game.as_object_mut().expect("it is a game").retain(|key, _| ["schema", "data", "hooks"].contains(&&**key));
        game["id"] = "mod".into();
        game.to_string().into()
    };
    TEXTS.map(of).into()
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
    load_and_play(game.to_string().as_bytes(), &[]);
}

pub(crate) fn script(bytes: &[u8]) {
    let read = Source::new("script", bytes).map_err(Into::into).and_then(|source| read_script(&source));
    let lines = match read {
        Ok(lines) => lines,
        Err(faults) => return assert!(faults.to_string().starts_with("script"), "no file is named in: {faults}"),
    };
    assert!(lines.is_sorted_by_key(|line| line.tick));
    games::with_pair(0, |game, _| {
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

pub(crate) fn scripts() -> Vec<Vec<u8>> {
    vec![include_bytes!("../../examples/retake.script.jsonl").into()]
}

//! The games that the targets start from: those of `fuzz/games`, and the scenes of `tests/portable`, which use every feature.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::LazyLock;
use std::{fs, iter};

use lockstride::{Game, Loader, Source, Value};
use serde_json::{Value as Json, json};

const FOLDERS: [&str; 2] = ["games", "../tests/portable/scenes"];
/// The most entities that an item of a scene keeps. More would only slow each run.
const MOST: u64 = 3;

pub(crate) struct Scene {
    pub(crate) file: Json,
    /// As the target `services` takes them.
    pub(crate) calls: Vec<Json>,
}

pub(crate) static FILES: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| {
    let folders = FOLDERS.map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let paths = folders.iter().flat_map(|folder| fs::read_dir(folder).expect("it is in the project").flatten());
    paths.map(|file| (file.file_name().display().to_string(), fs::read(file.path()).expect("it is a file"))).collect()
});

pub(crate) static SCENES: LazyLock<Vec<Scene>> =
    LazyLock::new(|| FILES.keys().filter_map(|name| name.strip_suffix(".game.json")).map(scene).collect());

/// Comments are allowed.
pub(crate) fn parse(bytes: &[u8]) -> Option<Json> {
    Some(json!(Value::from_source(&Source::new("file", bytes).ok()?).ok()?))
}

fn scene(name: &str) -> Scene {
    let mut file = parse(&FILES[&format!("{name}.game.json")]).expect("it is sound");
    let entities = file["entities"].as_array_mut().expect("every scene has some");
    for count in entities.iter_mut().filter_map(|entity| entity.get_mut("count")) {
        *count = count.as_u64().min(Some(MOST)).into();
    }
    let body = entities.iter().find(|entity| entity["kind"] == "platformer" || entity["kind"] == "character");
    if let Some(body) = body.filter(|_| entities.iter().all(|entity| entity["name"] != "player")) {
        entities.push(json!({ "name": "player", "kind": body["kind"], "position": "scatter" }));
    }
    Scene { file, calls: calls(name) }
}

fn calls(name: &str) -> Vec<Json> {
    if let Some(calls) = FILES.get(&format!("{name}.calls.json")) {
        return serde_json::from_slice(calls).expect("it is a list");
    }
    let script = FILES.get(&format!("{name}.script.jsonl")).map_or(&[][..], Vec::as_slice);
    let call = |line: Json| {
        let args = line["args"].as_array().into_iter().flatten();
        [&line["call"], &line["entity"]].into_iter().chain(args).cloned().collect()
    };
    let calls = script.split(|byte| *byte == b'\n').filter_map(parse).map(call);
    iter::once(json!(["step", null])).chain(calls).collect()
}

/// It reads only the files of the stock.
pub(crate) fn loader() -> Loader {
    lockstride::loader().files(|path| Ok(FILES.get(&*path.to_string_lossy()).ok_or(ErrorKind::NotFound)?.clone()))
}

/// Any number picks one.
pub(crate) fn pick(which: usize) -> &'static Scene {
    &SCENES[which % SCENES.len()]
}

pub(crate) fn load(which: usize) -> Game {
    loader().load_str(&pick(which).file.to_string()).expect("it is sound")
}

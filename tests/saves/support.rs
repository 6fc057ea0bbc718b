use lockstride::{Entity, Game, Playback, Recording, Replay, Save, Source, Value};
pub(crate) use lockstride_scenes::{Json, json, load, run};

pub(crate) fn room() -> Json {
    json!({
        "kits": [{ "id": "physics.platformer" }],
        "level": { "rows": ["....................", "", "", "", "", "####################"] },
        "entities": [
            { "name": "player", "kind": "platformer", "position": [2, 4] },
            { "kind": "platformer", "count": 9, "position": "scatter", "bot": "wander" },
        ],
    })
}

pub(crate) fn yard() -> Json {
    json!({
        "kits": [{ "id": "character.third_person" }],
        "level": { "boxes": [{ "min": [-50, -1, -50], "max": [50, 0, 50] }] },
        "entities": [{ "name": "player", "kind": "character", "position": [0, 0, 0] }],
    })
}

pub(crate) fn with(mut scene: Json, key: &str, value: Json) -> Json {
    scene[key] = value;
    scene
}

pub(crate) fn modded(scene: &Json, mods: &[Json]) -> Game {
    let source = |json: &Json| Source::new("game", json.to_string()).unwrap();
    lockstride::loader().load_sources(&source(scene), &mods.iter().map(source).collect::<Vec<_>>()).unwrap()
}

pub(crate) fn player(game: &Game) -> Entity {
    game.find("player").unwrap()
}

pub(crate) fn call(game: &mut Game, service: &str, args: Json) -> Json {
    json!(game.call(service, None, Value::of(&args).as_list().unwrap()).unwrap())
}

pub(crate) fn spawn(game: &mut Game, description: Json) -> Entity {
    game.spawn(&Value::of(&description)).unwrap()[0]
}

pub(crate) fn register(game: &mut Game, registry: &str, entry: Json) {
    game.register(registry, &Value::of(&entry)).unwrap();
}

pub(crate) fn health(kind: &str, scalar: &str) -> Json {
    json!({ "columns": [{ "name": "game.health@1", "kind": kind, "type": scalar, "default": 75 }] })
}

pub(crate) fn modes(id: &str, action: &str) -> Json {
    json!({ "id": id, "data": { "movementModes": [{ "id": id, "gravity": 0, "enter": [format!("action:{action}")], "exit": [format!("action:{action}")] }] } })
}

pub(crate) fn mode(game: &mut Game) -> Json {
    call(game, "character.control.mode", json!([]))
}

pub(crate) fn loaded(mut game: Game, save: &Save) -> Game {
    game.load_save(save).unwrap();
    game
}

/// Checks that each of some words is in a warning of the save that a game has loaded.
#[track_caller]
pub(crate) fn assert_warned(game: &Game, words: &[&str]) {
    let warnings = Vec::from_iter(game.save_warnings().iter().map(ToString::to_string));
    assert!(words.iter().all(|word| warnings.iter().any(|warning| warning.contains(word))), "{warnings:#?}");
}

/// A save that has been through its bytes.
pub(crate) fn stored(game: &Game) -> Save {
    Save::read("slot.save", &game.save().to_bytes()).unwrap()
}

/// Checks that a game refuses a save, with these words, and is as it was.
#[track_caller]
pub(crate) fn assert_refuses(game: &mut Game, save: &Save, words: &[&str]) {
    let look = |game: &Game| {
        let places: Vec<_> = game.tables().iter().map(|table| table.entities().as_ptr()).collect();
        (game.save().to_bytes(), game.epoch(), game.hash_events(0), game.layout().to_rust(), places)
    };
    let start = game.snapshot();
    let before = look(game);
    let message = game.load_save(save).unwrap_err().to_string();
    assert!(words.iter().chain(&["slot.save"]).all(|word| message.contains(word)), "{message}");
    assert!(look(game) == before, "{message}");
    let future = |game: &mut Game| (run(game, 30), game.hash()).1;
    let found = future(game);
    game.restore(&start).unwrap();
    assert_eq!(future(game), found);
}

pub(crate) fn recording(scene: &Json) -> Game {
    let mut game = load(scene);
    let mut settings = Recording::default();
    settings.hash_every = 10;
    settings.keyframe_every = 50;
    game.start_recording(settings).unwrap();
    game
}

pub(crate) fn finish(game: &mut Game) -> Replay {
    Replay::read("run.replay", &game.stop_recording()).unwrap()
}

/// Checks that a game with no host ends where the recorded one did, and returns its events.
#[track_caller]
pub(crate) fn assert_verifies(recorded: &mut Game, mut game: Game) -> Vec<String> {
    let mut playback = Playback::new(&finish(recorded), &mut game).unwrap();
    let mut events = Vec::new();
    while playback.step(&mut game).unwrap() {
        events.extend(game.events().map(|event| format!("{} {}", event.topic(), event.payload())));
    }
    assert_eq!((playback.divergence(), game.hash()), (None, recorded.hash()));
    events
}

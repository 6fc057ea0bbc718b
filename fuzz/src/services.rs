//! Sequences of calls. An input is a list of the game's number and the calls, each `[what, entity's name, arguments...]`.

use std::sync::LazyLock;

use fastrand::Rng;
use lockstride::{Error, Game, Value};
use serde_json::{Value as Json, json};

use crate::{games, mutate};

fn apply(game: &mut Game, call: &[Value]) -> Result<(), Error> {
    let [what, name, args @ ..] = call else { return Ok(()) };
    let entity = name.as_str().map(|name| game.find(name)).transpose()?;
    match (what.as_str().unwrap_or_default(), entity, args) {
        ("step", ..) => games::play(game, 5),
        ("spawn", _, [description]) => drop(game.spawn(description)?),
        ("despawn", Some(entity), _) => game.despawn(entity)?,
        ("register", _, [registry, entry]) => game.register(&registry.read::<String>()?, entry)?,
        ("set", Some(entity), [column, to]) => {
            game.set_numbers(entity, &column.read::<String>()?, &to.read::<Vec<_>>()?)?
        }
        (service, ..) => drop(game.call(service, entity, args)?),
    }
    Ok(())
}

fn apply_all(game: &mut Game, calls: &[Value]) {
    for call in calls.iter().filter_map(Value::as_list) {
        let before = game.hash();
        if let Err(error) = apply(game, call) {
            assert_eq!(game.hash(), before, "a failed call changed the game: {error}");
        }
    }
}

pub(crate) fn run(bytes: &[u8]) {
    let Ok(input) = String::from_utf8_lossy(bytes).parse::<Value>() else { return };
    let Some([which, calls @ ..]) = input.as_list().filter(|_| !games::is_crowded(&input)) else { return };
    games::with_pair(which.as_f64().unwrap_or(0.0) as usize, |game, twin| {
        apply_all(game, &calls[..calls.len().min(40)]);
        games::play(game, 3);
        games::check_future(game, twin);
    });
}

fn seed(which: usize) -> Json {
    let circle = json!({ "position": [1, 2], "velocity": [90, 5], "radius": 1 });
    if which.is_multiple_of(2) {
        json!([
            0,
            ["platformer.takes.start", "player"],
            ["step", null],
            ["platformer.takes.bank", "player", "ghost"],
            ["platformer.takes.start", "giant"],
            ["physics.tiles.set", null, [2, 1], "solid"],
            ["set", "raft", "mover.position@1", [1, 1]],
            ["arena.unlock", null, "house", "gold"],
            ["arena.hitAt", null, "shield", 1],
            ["arena.apply", null, "court", circle, 0.5],
            ["register", null, "playfields", { "id": "space", "size": [50, 50] }],
            ["spawn", null, { "kind": "mover", "size": [40, 30], "position": [0, 1], "oneWay": true }],
            ["despawn", "ship"],
            ["step", null],
        ])
    } else {
        json!([
            1,
            ["step", null],
            ["register", null, "movementModes", { "id": "hover", "speed": 2, "enter": ["air"] }],
            ["register", null, "zones", { "id": "pool", "center": [0, 1, 0] }],
            ["set", "player", "character.velocity@1", [9, 4, 0]],
            ["spawn", null, { "name": "block", "kind": "piece", "size": [1, 1, 1], "position": [0, 0, 1] }],
            ["physics.world.teleport", "lift", [0, 1, 0]],
            ["physics.world.castCapsule", null, [0, 1, 0], 0.3, 1.8, [1, 0, 0]],
            ["despawn", "gate"],
            ["step", null],
        ])
    }
}

/// Gives a game some of every sort of state.
pub(crate) fn apply_seed(game: &mut Game, which: usize) {
    apply_all(game, &Value::of(&seed(which)).as_list().expect("it is a list")[1..]);
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    [json!([0]), json!([1]), seed(0), seed(1)].map(|seed| seed.to_string().into()).into()
}

/// Adds a call that the game takes, if some tries find one, or else changes what is there.
pub(crate) fn mutate(bytes: &[u8], dice: &mut Rng) -> Option<Vec<u8>> {
    static SERVICES: LazyLock<[Vec<String>; 2]> =
        LazyLock::new(|| [0, 1].map(|which| games::load(which).services().map(String::from).collect()));
    if dice.u8(..3) > 0 {
        return mutate::json(bytes, dice);
    }
    let mut calls: Vec<Json> = serde_json::from_slice(bytes).ok()?;
    let which = calls.first()?.as_u64()? as usize % 2;
    let at = dice.usize(1..=calls.len());
    let service = dice.choice(&SERVICES[which])?;
    games::with_pair(which, |game, _| {
        let names: Vec<_> = game.named().map(|(_, name)| name.to_owned()).collect();
        let mut args = Vec::new();
        let name = json!(dice.choice(names));
        for _ in 0..60 {
            let entity = name.as_str().and_then(|name| game.find(name).ok());
            let values: Vec<_> = args.iter().map(Value::of).collect();
            let Err(error) = game.call(service, entity, &values) else { break };
            // The message says which argument to try another for.
            let blamed = (1..=args.len() + 1).find(|number| error.to_string().contains(&format!("argument {number}")));
            let place = blamed.map_or_else(|| dice.usize(..args.len().max(1)), |number| number - 1);
            args.resize(args.len().max(place + 1), Json::Null);
            args[place] = mutate::any(dice);
        }
        calls.insert(at, [json!(service), name].into_iter().chain(args).collect());
    });
    serde_json::to_vec(&calls).ok()
}

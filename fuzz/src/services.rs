//! Sequences of calls. An input is a list of the game's number and the calls, each `[what, entity's name, arguments...]`.

use fastrand::Rng;
use lockstride::{Entity, Error, Game, Value};
use serde_json::{Value as Json, json};

use crate::{games, mutate, stock};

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
        ("copy", Some(entity), [from, to]) => copy(game, entity, &from.read::<Vec<_>>()?, &to.read::<Vec<_>>()?)?,
        (service, ..) => drop(game.call(service, entity, args)?),
    }
    Ok(())
}

/// Copies rows of the entity's table over others, or with none into new ones.
fn copy(game: &mut Game, entity: Entity, from: &[usize], to: &[usize]) -> Result<(), Error> {
    let table = game.tables().iter().find(|table| table.entities().contains(&entity)).expect("it is alive");
    let copy = game.copy_rows(table.kind(), from)?;
    let slots: Vec<_> = (0..from.len()).collect();
    if to.is_empty() { game.spawn_rows(&copy, &slots) } else { game.restore_rows(&copy, &slots, to) }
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

/// Gives a game some of every sort of state.
pub(crate) fn apply_seed(game: &mut Game, which: usize) {
    apply_all(game, Value::of(&stock::pick(which).calls).as_list().expect("it is a list"));
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let of = |which| [json!([which]), [json!(which)].iter().chain(&stock::pick(which).calls).cloned().collect()];
    (0..stock::SCENES.len()).flat_map(of).map(|seed| seed.to_string().into()).collect()
}

/// Adds a call that the game takes, if some tries find one, or else changes what is there.
pub(crate) fn mutate(bytes: &[u8], dice: &mut Rng) -> Option<Vec<u8>> {
    if dice.u8(..3) > 0 {
        return mutate::json(bytes, dice);
    }
    let mut calls: Vec<Json> = serde_json::from_slice(bytes).ok()?;
    let which = calls.first()?.as_u64()? as usize;
    let at = dice.usize(1..=calls.len());
    games::with_pair(which, |game, _| {
        let services: Vec<_> = game.services().map(String::from).collect();
        let Some(service) = &dice.choice(services) else { return };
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

//! Spawns that the host has asked for.

use lockstride_engine::{Entity, Error, Game, Value};

use crate::Link;
use crate::refusals::Refusal;

pub(crate) struct Request {
    pub(crate) twin: hecs::Entity,
    pub(crate) key: u64,
    pub(crate) description: Value,
}

/// The requests of living entities, by key. Those that share a key are refused: only the host's order could rank them.
pub(crate) fn in_order(mut requests: Vec<Request>, ecs: &hecs::World, refusals: &mut Vec<Refusal>) -> Vec<Request> {
    requests.retain(|request| ecs.contains(request.twin));
    requests.sort_by_key(|request| request.key);
    let shared: Vec<u64> =
        requests.windows(2).filter(|pair| pair[0].key == pair[1].key).map(|pair| pair[0].key).collect();
    for Request { twin, key, .. } in requests.extract_if(.., |request| shared.binary_search(&request.key).is_ok()) {
        refusals.push((twin, Error::Invalid(format!("the key {key} is given to more than one spawn"))));
    }
    requests
}

impl Request {
    /// Spawns the game's entity.
    pub(crate) fn spawn(&self, kind: &str, game: &mut Game, ecs: &hecs::World) -> Result<Entity, Error> {
        let not_one = || Error::Invalid(format!("a twin's description must be an object for one entity of `{kind}`"));
        // With the count given, a key that would stand for several entities is refused before any is spawned.
        let description = Value::object([("kind", kind.into()), ("count", 1.0.into())]).merged(&self.description);
        let is_of_kind = description.get("kind").and_then(Value::as_str) == Some(kind);
        if !is_of_kind || description.get("count").is_some_and(|count| count.as_f64() != Some(1.0)) {
            return Err(not_one());
        }
        if !ecs.satisfies::<hecs::Without<(), &Link>>(self.twin) {
            return Err(Error::Invalid("the hecs entity is a twin already".into()));
        }
        game.spawn(&description)?.pop().ok_or_else(not_one)
    }
}

//! Services, registries and events: how every kit reaches C with no code of its own here.

use lockstride::{Command, Game, Value};
use lockstride_host_support::{matching_events, optional_entity};

use crate::arguments::required;
use crate::game::give;
use crate::status::{Failure, guard};
use crate::text::Terminated;
use crate::{LockstrideEntity, LockstrideGame, LockstrideStatus, LockstrideText, results};

/// An event that the last step delivered.
#[repr(C)]
pub struct LockstrideEvent {
    /// Its number among all the game's events, from 0.
    pub seq: u64,
    /// The entity that it is about, or 0.
    pub entity: LockstrideEntity,
    /// Such as `platformer.landed`.
    pub topic: LockstrideText,
    /// A JSON object.
    pub payload: LockstrideText,
}

/// Calls a service with a JSON list of arguments, and gives its reply as JSON. `args` and `reply` may be null. With an
/// `entity` of 0, a service that acts on one takes the one named `player`.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_call(
    game: LockstrideGame,
    service: LockstrideText,
    entity: LockstrideEntity,
    args: LockstrideText,
    reply: Option<&mut LockstrideText>,
) -> LockstrideStatus {
    guard(|| {
        let service = service.read("service")?.into();
        let args = if args.is_null() { std::iter::empty::<Value>().collect() } else { args.json("args")? };
        let command = Command::Call { service, entity: optional_entity(entity), args };
        let answer = game.change_with_taps(|game, taps| {
            let Ok(answer) = taps.apply(game, &command);
            Ok(answer?)
        })?;
        reply.into_iter().for_each(|reply| *reply = results::text("call", answer.to_string()));
        Ok(())
    })
}

/// Adds a JSON entry to a registry. One whose `id` exists merges over it, field by field.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_register(
    game: LockstrideGame,
    registry: LockstrideText,
    entry: LockstrideText,
) -> LockstrideStatus {
    guard(|| game.change(|game| Ok(game.register(registry.read("registry")?, &entry.json("entry")?)?)))
}

/// Gives a registry's entries as a JSON list, in the order of the indexes that columns hold. A tap may call it.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_entries(
    game: LockstrideGame,
    registry: LockstrideText,
    json: Option<&mut LockstrideText>,
) -> LockstrideStatus {
    give(json, "json", || {
        let entries = game.world(|world| Ok(Value::of(&world.entries(registry.read("registry")?)?)))?;
        Ok(results::text("entries", entries.to_string()))
    })
}

/// Gives the last step's events that fit a pattern: a topic, `prefix.*` or `*`. One that fits no topic is an error.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_events(
    game: LockstrideGame,
    pattern: LockstrideText,
    events: Option<&mut *const LockstrideEvent>,
    count: Option<&mut usize>,
) -> LockstrideStatus {
    guard(|| {
        let events = required(events, "events")?;
        let count = required(count, "count")?;
        let (found, texts) = game.read(|game| matching(game, pattern.read("pattern")?))?;
        results::keep("the texts of events", texts);
        (*events, *count) = results::array("events", found);
        Ok(())
    })
}

/// The events, and the texts that they point to.
fn matching(game: &Game, pattern: &str) -> Result<(Vec<LockstrideEvent>, Vec<[Terminated; 2]>), Failure> {
    let found = matching_events(game, pattern)?.map(|event| {
        let texts = [Terminated::new(event.topic()), Terminated::new(event.payload().to_string())];
        let [topic, payload] = texts.each_ref().map(Terminated::text);
        (LockstrideEvent { seq: event.seq(), entity: event.entity().to_bits(), topic, payload }, texts)
    });
    Ok(found.unzip())
}

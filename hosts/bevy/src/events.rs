//! The game's events, as messages.

use bevy_app::{App, FixedUpdate};
use bevy_ecs::prelude::*;
use lockstride::{Event, Record, Value};

use crate::Simulation;
use crate::sets::Stepped;

/// An event of the game. Those that are [watched](Simulation::watch) have JSON for a payload, and those of
/// [`typed_events`] have their Rust type.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameEvent<P: Send + Sync + 'static = Value> {
    /// Its topic, such as `character.mode`.
    pub topic: &'static str,
    /// Its fields.
    pub payload: P,
    /// The entity that it is about, or `Entity::NONE`.
    pub entity: lockstride::Entity,
    /// That entity's twin, if it had one after the tick.
    pub twin: Option<Entity>,
    /// The game's tick after the step that delivered it.
    pub tick: u64,
    /// Its number among all the game's events, watched or not.
    pub seq: u64,
}

impl<P: Send + Sync + 'static> GameEvent<P> {
    fn new(simulation: &Simulation, event: &Event, payload: P) -> Self {
        let entity = event.entity();
        let tick = simulation.tick();
        Self { topic: event.topic(), payload, entity, twin: simulation.twin(entity), tick, seq: event.seq() }
    }
}

/// A plugin that sends every event of the type `E` as a `GameEvent<E>`. It makes no JSON, so it suits crowds.
pub fn typed_events<E: Record + Send + Sync>(app: &mut App) {
    app.add_message::<GameEvent<E>>().add_systems(FixedUpdate, send_typed::<E>.in_set(Stepped));
}

fn send_typed<E: Record + Send + Sync>(If(simulation): If<Res<Simulation>>, mut messages: MessageWriter<GameEvent<E>>) {
    messages
        .write_batch(simulation.events().filter_map(|event| Some(GameEvent::new(&simulation, &event, event.get()?))));
}

pub(crate) fn send_watched(If(simulation): If<Res<Simulation>>, mut messages: MessageWriter<GameEvent>) {
    let watched = simulation.watched.events(&simulation);
    messages.write_batch(watched.map(|event| GameEvent::new(&simulation, &event, event.payload())));
}

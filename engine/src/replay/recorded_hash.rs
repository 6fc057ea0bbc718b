//! A game's hash as a recording from other files, or from another release, would have taken it.
//!
//! It covers only the columns and states that the recording has, in that order. A registry counts as the recorded one
//! with the same things registered since, so what the files say of it shows only in how the game plays.

use std::sync::Arc;

use lockstride_schema::Value;

use crate::World;
use crate::registry::{self, Registry};
use crate::save::Contents;
use crate::store::state_digest;

#[derive(Clone, Debug)]
pub(super) struct RecordedHash {
    /// The game's table and column for each recorded column, unless it has lost that.
    columns: Vec<Option<(usize, usize)>>,
    /// The recorded index of each of the game's tables.
    tables: Vec<u32>,
    states: Vec<RecordedState>,
    registries: Vec<Arc<Registry>>,
}

#[derive(Clone, Debug)]
struct RecordedState {
    name: String,
    digest: u64,
    /// What the game's was at the start, which counts as the same. A mod that only brings a button changes one.
    stand_in: Option<u64>,
}

impl RecordedHash {
    /// For a game that has just been put at that start.
    pub(super) fn new(recorded: &Contents, world: &World) -> Self {
        let mut columns = Vec::new();
        let mut tables = vec![u32::MAX - 1; world.tables.len()];
        for (saved, number) in recorded.tables.iter().zip(0..) {
            let table = world.table_index(&saved.kind).ok().inspect(|table| tables[*table] = number);
            columns.extend(saved.columns.iter().map(|column| {
                let declared = &world.tables[table?].layout().columns;
                Some((table?, declared.iter().position(|known| known.name == column.name)?))
            }));
        }
        let states = recorded.kit_states().map(|(name, bytes)| RecordedState {
            name: name.into(),
            digest: state_digest(name, bytes),
            stand_in: world.states.digest(name),
        });
        let registries = recorded.registries.iter();
        let registries = registries
            .map(|saved| Registry::new(&saved.name, saved.entries.iter().map(|it| it.value.clone()).collect()));
        Self { columns, tables, states: states.collect(), registries: registries.collect() }
    }

    /// Follows the game.
    pub(super) fn register(&mut self, registry: &str, entry: &Value) {
        if let Some(recorded) = self.registries.iter_mut().find(|recorded| recorded.name == registry) {
            Arc::make_mut(recorded).put(registry::id(entry), entry);
        }
    }

    pub(super) fn of(&self, world: &World) -> u64 {
        let columns =
            self.columns.iter().map(|it| it.map_or(&[][..], |(table, column)| world.tables[table].live(column)));
        let states = self.states.iter().map(|state| match world.states.digest(&state.name) {
            Some(digest) if Some(digest) != state.stand_in => digest,
            _ => state.digest,
        });
        let registries = self.registries.iter().map(|registry| registry.digest());
        world.hash_with(columns, &world.slots.with_tables(&self.tables), states.chain(registries))
    }
}

//! A game's hash as a recording from other files, or from another release, would have taken it.
//!
//! It covers only the columns and states that the recording has, in that order. A registry counts as the recorded one
//! with the same things registered since, so what the files say of it shows only in how the game plays.

use std::borrow::Cow;
use std::sync::Arc;

use lockstride_schema::Value;

use crate::registry::{self, Registry};
use crate::save::Contents;
use crate::store::state_digest;
use crate::{Game, World};

#[derive(Clone, Debug)]
pub(super) struct RecordedHash {
    /// The game's column for each recorded one that is not lazy, unless it has lost that.
    columns: Vec<Option<RecordedColumn>>,
    /// A recording of the first release had none.
    has_lazy_columns: bool,
    /// The recorded index of each of the game's tables.
    tables: Vec<u32>,
    states: Vec<RecordedState>,
    registries: Vec<Arc<Registry>>,
}

#[derive(Clone, Copy, Debug)]
struct RecordedColumn {
    table: usize,
    index: usize,
    /// The bits that it did not have then, if it holds flags.
    later_flags: u32,
    /// Whether it holds `f64`s, and had 0 where it now has a negative one.
    has_later_negatives: bool,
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
    pub(super) fn new(recorded: &Contents, game: &Game) -> Self {
        let world = &game.world;
        let version = recorded.identity.simulation_version;
        let mut columns = Vec::new();
        let mut tables = vec![u32::MAX - 1; world.tables.len()];
        for (saved, number) in recorded.tables.iter().zip(0..) {
            let table = world.table_index(&saved.kind).ok().inspect(|table| tables[*table] = number);
            let found = saved.columns.iter().map(|column| {
                let index = world.tables[table?].layout().columns.iter().position(|known| known.name == column.name)?;
                let later = game.program.later_flags.iter().filter(|it| it.0 > version && it.1.name() == column.name);
                let later_flags = later.fold(0, |all, it| all | it.2);
                let has_later_negatives =
                    game.program.later_negatives.iter().any(|it| it.0 > version && it.1.name() == column.name);
                Some(RecordedColumn { table: table?, index, later_flags, has_later_negatives })
            });
            let is_lazy = |column: RecordedColumn| world.tables[column.table].layout().columns[column.index].lazy;
            columns.extend(found.filter(|column| !column.is_some_and(is_lazy)));
        }
        let states = recorded.kit_states().map(|(name, bytes)| RecordedState {
            name: name.into(),
            digest: state_digest(name, bytes),
            stand_in: world.states.digest(name),
        });
        let registries = recorded.registries.iter();
        let registries = registries
            .map(|saved| Registry::new(&saved.name, saved.entries.iter().map(|it| it.value.clone()).collect()));
        Self {
            columns,
            has_lazy_columns: version > 1,
            tables,
            states: states.collect(),
            registries: registries.collect(),
        }
    }

    /// Follows the game.
    pub(super) fn register(&mut self, registry: &str, entry: &Value) {
        if let Some(recorded) = self.registries.iter_mut().find(|recorded| recorded.name == registry) {
            Arc::make_mut(recorded).put(registry::id(entry), entry);
        }
    }

    pub(super) fn of(&self, world: &World) -> u64 {
        let columns = Vec::from_iter(self.columns.iter().map(|it| it.map(|it| it.bytes(world)).unwrap_or_default()));
        let states = self.states.iter().map(|state| match world.states.digest(&state.name) {
            Some(digest) if Some(digest) != state.stand_in => digest,
            _ => state.digest,
        });
        let registries = self.registries.iter().map(|registry| registry.digest());
        let digests = states.chain(registries).chain(world.lazy_digest().filter(|_| self.has_lazy_columns));
        world.hash_with(columns.iter().map(|bytes| &bytes[..]), &world.slots.with_tables(&self.tables), digests)
    }
}

impl RecordedColumn {
    fn bytes(self, world: &World) -> Cow<'_, [u8]> {
        let live = world.tables[self.table].live(self.index);
        if self.has_later_negatives {
            let cells = live.as_chunks().0.iter();
            return cells.flat_map(|&cell| if f64::from_le_bytes(cell) < 0.0 { [0; 8] } else { cell }).collect();
        }
        if self.later_flags == 0 {
            return live.into();
        }
        let masks = (!self.later_flags).to_le_bytes().into_iter().cycle();
        live.iter().zip(masks).map(|(byte, mask)| byte & mask).collect()
    }
}

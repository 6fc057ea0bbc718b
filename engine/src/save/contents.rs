//! What a save holds. These types are the file format: a change to one needs a new version, and a migration.

use lockstride_schema::Value;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Identity, Listed};
use crate::bus::SavedEvent;
use crate::command::as_text;
use crate::registry::Registry;
use crate::store::Handles;
use crate::{Entity, Game, Table};

/// The name of the [`Provenance`] among the states.
const PROVENANCE: &str = "engine.provenance";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub(crate) identity: Identity,
    pub(crate) seed: u64,
    pub(crate) tick: u64,
    pub(crate) next_seq: u64,
    pub(crate) tables: Vec<SavedTable>,
    pub(crate) handles: Handles,
    pub(crate) names: Vec<(Entity, String)>,
    states: Vec<(String, ByteBuf)>,
    pub(crate) registries: Vec<SavedRegistry>,
    /// The events that are not yet delivered.
    pub(crate) pending: Vec<SavedEvent>,
    pub(crate) texts: Vec<String>,
}

/// How the state relates to the game file. The first release did not write it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Provenance {
    /// The names in the game file's `entities` that no entity has any more.
    pub(crate) despawned: Vec<String>,
    /// Whether nothing had been done to the game since it loaded.
    pub(crate) is_untouched: bool,
    /// The kits' [memos](crate::Setup::memo). Replays have none.
    pub(crate) memos: Vec<(String, ByteBuf)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedTable {
    pub(crate) kind: String,
    pub(crate) rows: usize,
    pub(crate) capacity: usize,
    /// What each bit of a set of buttons stands for.
    pub(crate) buttons: Vec<String>,
    pub(crate) columns: Vec<SavedColumn>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedColumn {
    pub(crate) name: String,
    pub(crate) scalar: String,
    pub(crate) width: usize,
    pub(crate) bytes: ByteBuf,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedRegistry {
    pub(crate) name: String,
    pub(crate) digest: u64,
    /// In the order of their indexes.
    pub(crate) entries: Vec<SavedEntry>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedEntry {
    #[serde(with = "as_text")]
    pub(crate) value: Value,
    /// Whether it was registered while the game ran, and not declared by a kit or a file.
    pub(crate) is_added: bool,
    /// The fields that were changed while the game ran. The others follow the game's files.
    pub(crate) changed: Vec<String>,
}

impl Contents {
    pub(crate) fn of(game: &Game) -> Self {
        Self::with_memos(game, Vec::new())
    }

    pub(super) fn with_memos(game: &Game, memos: Vec<(String, ByteBuf)>) -> Self {
        let registries = game.registries.iter().zip(&game.origin.registries);
        let gone = game.origin.listed.iter().filter_map(Listed::name).filter(|name| game.names.entity(name).is_none());
        let provenance =
            Provenance { despawned: gone.map(str::to_owned).collect(), is_untouched: game.is_untouched(), memos };
        let provenance = (PROVENANCE, postcard::to_allocvec(&provenance).expect("it is plain data"));
        Self {
            identity: game.origin.identity.clone(),
            seed: game.seed,
            tick: game.tick,
            next_seq: game.bus.next_seq,
            tables: game.tables.iter().map(SavedTable::of).collect(),
            handles: game.slots.to_handles(),
            names: game.named().map(|(entity, name)| (entity, name.into())).collect(),
            states: game
                .states
                .to_bytes()
                .chain([provenance])
                .map(|(name, bytes)| (name.into(), bytes.into()))
                .collect(),
            registries: registries.map(|(now, origin)| SavedRegistry::of(now, origin)).collect(),
            pending: game.bus.save_pending(),
            texts: game.dictionary.texts().map(str::to_owned).collect(),
        }
    }

    pub(crate) fn table(&self, kind: &str) -> Option<&SavedTable> {
        self.tables.iter().find(|table| table.kind == kind)
    }

    pub(crate) fn kit_states(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.states.iter().filter(|(name, _)| name != PROVENANCE).map(|(name, bytes)| (name.as_str(), &bytes[..]))
    }

    pub(crate) fn provenance(&self) -> Result<Option<Provenance>, String> {
        let found = self.states.iter().find(|(name, _)| name == PROVENANCE);
        let read = found.map(|(_, bytes)| postcard::from_bytes(bytes)).transpose();
        read.map_err(|error| format!("its `{PROVENANCE}` is damaged: {error}"))
    }
}

impl SavedTable {
    pub(crate) fn column(&self, name: &str) -> Option<&SavedColumn> {
        self.columns.iter().find(|column| column.name == name)
    }

    fn of(table: &Table) -> Self {
        let layout = table.layout();
        let columns = layout.columns.iter().zip(table.live_columns()).map(|(column, bytes)| SavedColumn {
            name: column.name.clone(),
            scalar: column.scalar.to_string(),
            width: column.width,
            bytes: bytes.to_vec().into(),
        });
        let kind = layout.name.clone();
        let buttons = layout.buttons.clone();
        Self { kind, rows: table.len(), capacity: layout.capacity, buttons, columns: columns.collect() }
    }
}

impl SavedRegistry {
    /// Entries are only ever appended or merged over, so each is where it was at the start.
    fn of(now: &Registry, origin: &Registry) -> Self {
        let entries = now.entries.iter().enumerate().map(|(index, entry)| {
            let first = origin.entries.get(index);
            let fields = entry.as_object().unwrap_or_default().iter();
            let changes = fields.filter(|(key, value)| {
                first.and_then(|first| first.get(key)).is_none_or(|old| old.canonical() != value.canonical())
            });
            let changed = changes.map(|(key, _)| key.clone()).collect();
            SavedEntry { value: entry.clone(), is_added: first.is_none(), changed }
        });
        Self { name: now.name.clone(), digest: now.digest(), entries: entries.collect() }
    }
}

//! What a save holds. These types are the file format: a change to one needs a new version, and a migration.

use lockstride_schema::Value;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Identity;
use crate::bus::SavedEvent;
use crate::command::as_text;
use crate::registry::Registry;
use crate::store::Handles;
use crate::{Entity, Game, Table};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub(crate) identity: Identity,
    pub(super) seed: u64,
    pub(crate) tick: u64,
    pub(super) next_seq: u64,
    pub(super) tables: Vec<SavedTable>,
    pub(super) handles: Handles,
    pub(super) names: Vec<(Entity, String)>,
    pub(super) states: Vec<(String, ByteBuf)>,
    pub(super) registries: Vec<SavedRegistry>,
    /// The events that are not yet delivered.
    pub(super) pending: Vec<SavedEvent>,
    pub(super) texts: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedTable {
    pub(super) kind: String,
    pub(super) rows: usize,
    pub(super) capacity: usize,
    /// What each bit of a set of buttons stands for.
    pub(super) buttons: Vec<String>,
    pub(super) columns: Vec<SavedColumn>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedColumn {
    pub(super) name: String,
    pub(super) scalar: String,
    pub(super) width: usize,
    pub(super) bytes: ByteBuf,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedRegistry {
    pub(super) name: String,
    pub(super) digest: u64,
    /// In the order of their indexes.
    pub(super) entries: Vec<SavedEntry>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedEntry {
    #[serde(with = "as_text")]
    pub(super) value: Value,
    /// Whether it was registered while the game ran, and not declared by a kit or a file.
    pub(super) is_added: bool,
    /// The fields that were changed while the game ran. The others follow the game's files.
    pub(super) changed: Vec<String>,
}

impl Contents {
    pub(crate) fn of(game: &Game) -> Self {
        let registries = game.registries.iter().zip(&game.origin.registries);
        Self {
            identity: game.origin.identity.clone(),
            seed: game.seed,
            tick: game.tick,
            next_seq: game.bus.next_seq,
            tables: game.tables.iter().map(SavedTable::of).collect(),
            handles: game.slots.to_handles(),
            names: game.named().map(|(entity, name)| (entity, name.into())).collect(),
            states: game.states.to_bytes().map(|(name, bytes)| (name.into(), bytes.into())).collect(),
            registries: registries.map(|(now, origin)| SavedRegistry::of(now, origin)).collect(),
            pending: game.bus.save_pending(),
            texts: game.dictionary.texts().map(str::to_owned).collect(),
        }
    }
}

impl SavedTable {
    fn of(table: &Table) -> Self {
        let layout = table.layout();
        let columns = layout.columns.iter().zip(table.live_columns()).map(|(column, bytes)| SavedColumn {
            name: column.name.clone(),
            scalar: column.scalar.to_string(),
            width: column.width,
            bytes: bytes.to_vec().into(),
        });
        let (kind, buttons) = (layout.name.clone(), layout.buttons.clone());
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

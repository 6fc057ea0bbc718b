//! From a game to what its save holds.

use serde_bytes::ByteBuf;

use super::Listed;
use super::contents::{Contents, PROVENANCE, Provenance, SavedColumn, SavedEntry, SavedRegistry, SavedTable};
use crate::registry::Registry;
use crate::{Game, Table};

impl Contents {
    pub(crate) fn of(game: &Game) -> Self {
        Self::with_memos(game, Vec::new())
    }

    pub(super) fn with_memos(game: &Game, memos: Vec<(String, ByteBuf)>) -> Self {
        let registries = game.registries.iter().zip(&game.program.first_registries);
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
}

impl SavedTable {
    fn of(table: &Table) -> Self {
        let layout = table.layout();
        let in_use = layout.columns.iter().enumerate().filter(|(index, _)| !table.is_unused(*index));
        let columns = in_use.map(|(index, column)| SavedColumn {
            name: column.name.clone(),
            scalar: column.scalar.to_string(),
            width: column.width,
            bytes: table.live(index).to_vec().into(),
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

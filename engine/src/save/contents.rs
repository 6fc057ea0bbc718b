//! What a save holds. These types are the file format: a change to one needs a new version, and a migration.

use lockstride_schema::Value;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Identity;
use crate::Entity;
use crate::bus::SavedEvent;
use crate::command::as_text;
use crate::store::Handles;

/// The name of the [`Provenance`] among the states.
pub(super) const PROVENANCE: &str = "engine.provenance";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub(crate) identity: Identity,
    pub(crate) seed: u64,
    pub(crate) tick: u64,
    pub(crate) next_seq: u64,
    pub(crate) tables: Vec<SavedTable>,
    pub(crate) handles: Handles,
    pub(crate) names: Vec<(Entity, String)>,
    pub(super) states: Vec<(String, ByteBuf)>,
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
}

//! Which game a save or a replay is of.

use lockstride_schema::Value;
use serde::{Deserialize, Serialize};

/// What a game was like when it had loaded.
#[derive(Default)]
pub(crate) struct Origin {
    pub(crate) identity: Identity,
    /// The game file's `entities`.
    pub(crate) listed: Vec<Listed>,
    /// The hash of its state.
    pub(crate) hash: u64,
}

/// An item of `entities`.
pub(crate) struct Listed {
    /// Kept only if it has a name, since no other is spawned again.
    pub(crate) named: Option<Value>,
    /// Of all of it but its `columns`.
    pub(super) hash: u64,
    pub(super) count: usize,
}

impl Listed {
    pub(crate) fn new(description: &Value, hash: u64, count: usize) -> Self {
        Self { named: description.at("name").as_str().map(|_| description.clone()), hash, count }
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.named.as_ref()?.at("name").as_str()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Identity {
    /// The game file's `id`.
    pub(crate) id: Option<String>,
    pub(crate) kits: Vec<String>,
    pub(crate) mods: Vec<String>,
    pub(crate) tick_rate: f64,
    /// A hash of the game file and the mods.
    pub(crate) files: u64,
    /// A hash of the game file's `entities`, without their `columns`.
    pub(crate) entities: u64,
    /// A hash of the game file's `level`.
    pub(crate) level_keys: u64,
    /// A hash of the level as the kits read it.
    pub(crate) level: u64,
    pub(crate) simulation_version: u32,
    pub(crate) fingerprint: u64,
}

impl Identity {
    /// Why what was done to the game `recorded` would not play out the same in this one, as far as that is plain without
    /// playing. A file that has changed may still mean the same.
    pub(crate) fn difference(&self, recorded: &Self) -> Option<String> {
        if let Some(id) = not_in(&recorded.mods, &self.mods).next() {
            Some(format!("it needs the mod `{id}`"))
        } else if let Some(id) = not_in(&self.mods, &recorded.mods).next() {
            Some(format!("it was recorded without the mod `{id}`"))
        } else if self.mods != recorded.mods {
            Some(format!("it was recorded with the mods in the order `{}`", recorded.mods.join("`, `")))
        } else if self.tick_rate != recorded.tick_rate {
            Some(format!("its `tickRate` is {}, and the game's {}", recorded.tick_rate, self.tick_rate))
        } else {
            // Another version of the simulation may read the same level file to other bytes.
            let is_comparable = self.simulation_version == recorded.simulation_version;
            (is_comparable && self.level != recorded.level)
                .then(|| "the level has changed since it was recorded".into())
        }
    }
}

/// Those of `ids` that `others` lacks.
pub(super) fn not_in<'a>(ids: &'a [String], others: &[String]) -> impl Iterator<Item = &'a str> {
    ids.iter().filter(|id| !others.contains(id)).map(String::as_str)
}

//! Which game a save or a replay is of.

use serde::{Deserialize, Serialize};

use crate::registry::Registries;

/// What a game was like when it had loaded.
#[derive(Default)]
pub(crate) struct Origin {
    pub(crate) identity: Identity,
    pub(crate) registries: Registries,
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
    /// Why the state of the game `saved` does not fit this one, which may have gained kits and mods since.
    pub(crate) fn misfit(&self, saved: &Self) -> Option<String> {
        let lacking = |own: &[String], needed: &[String]| {
            let lacking: Vec<_> = needed.iter().filter(|id| !own.contains(id)).map(|id| format!("`{id}`")).collect();
            (!lacking.is_empty())
                .then(|| format!("{} {}", if lacking.len() == 1 { "" } else { "s" }, lacking.join(", ")))
        };
        let ids = self.id.as_ref().zip(saved.id.as_ref());
        if let Some((own, other)) = ids.filter(|(own, other)| own != other) {
            Some(format!("it is of the game `{other}`, and this is `{own}`"))
        } else if let (None, Some(other)) = (&self.id, &saved.id) {
            Some(format!("it is of the game `{other}`, and this one has no `id`"))
        } else if let Some(kits) = lacking(&self.kits, &saved.kits) {
            Some(format!("it is of another game, which has the kit{kits}"))
        } else if let Some(mods) = lacking(&self.mods, &saved.mods) {
            Some(format!("it needs the mod{mods}"))
        } else if self.tick_rate != saved.tick_rate {
            Some(format!(
                "it is of a game with the `tickRate` {}, and this one has {}",
                saved.tick_rate, self.tick_rate
            ))
        } else if ids.is_none() && (!self.has_level_of(saved) || self.entities != saved.entities) {
            let what = if self.has_level_of(saved) { "other `entities`" } else { "another level" };
            Some(format!("it is of a game with {what}; a game file with an `id` keeps its saves through such changes"))
        } else {
            None
        }
    }

    /// Why what was done to the game `recorded` would not play out the same in this one, whatever the engine.
    pub(crate) fn difference(&self, recorded: &Self) -> Option<String> {
        self.misfit(recorded).filter(|_| self.entities == recorded.entities || self.kits != recorded.kits).or_else(
            || match self.mods.iter().find(|id| !recorded.mods.contains(id)) {
                Some(extra) => Some(format!("it was recorded without the mod `{extra}`")),
                None if self.mods != recorded.mods => {
                    Some(format!("it was recorded with the mods in the order `{}`", recorded.mods.join("`, `")))
                }
                None if self.files != recorded.files => {
                    Some("the game file or a mod has changed since it was recorded".into())
                }
                None => (!self.has_level_of(recorded)).then(|| "the level has changed since it was recorded".into()),
            },
        )
    }

    /// Another version of the simulation may read the same level file to other bytes.
    fn has_level_of(&self, other: &Self) -> bool {
        self.level == other.level
            || self.simulation_version != other.simulation_version && self.level_keys == other.level_keys
    }
}

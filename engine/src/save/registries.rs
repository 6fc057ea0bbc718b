//! A save's registries: the game's own entries, with what was registered in play on top.

use std::collections::VecDeque;
use std::sync::Arc;

use lockstride_schema::Value;

use super::Contents;
use super::contents::{SavedEntry, SavedRegistry};
use super::notes::{Notes, list};
use super::renumbering::Moves;
use crate::Context;
use crate::registry::{Registries, Registry, id};

/// The search for the edits that a kit refuses has it check about so many entries, and at least so many lists of them.
const SEARCHED_ENTRIES: usize = 1 << 20;
const LEAST_ATTEMPTS: usize = 48;

impl Context<'_> {
    /// Puts the registries in place, and says what has become of each saved entry. The game has no entities meanwhile,
    /// so the kits only build their caches.
    pub(super) fn fit_registries<'a>(
        &mut self,
        saved: &'a Contents,
        origins: &Registries,
        notes: &mut Notes,
    ) -> Result<Vec<Moves<'a>>, String> {
        for SavedRegistry { name, entries, .. } in &saved.registries {
            if entries.iter().any(|entry| entry.value.as_object().is_none() || entry.value.at("id").as_str().is_none())
            {
                return Err(format!("an entry of its `{name}` has no id"));
            } else if origins.iter().all(|origin| origin.name != *name) {
                note_lost(notes, name, entries.iter());
            }
        }
        let mut all = Vec::new();
        for (index, origin) in origins.iter().enumerate() {
            let saved = saved.registries.iter().find(|saved| saved.name == origin.name);
            let registry = self.accepted(index, origin, saved.map_or(&[], |saved| &saved.entries), notes);
            self.apply_registry(index, &registry).map_err(|faults| faults.to_string())?;
            all.extend(saved.map(|saved| moves(saved, index, &registry)));
        }
        Ok(all)
    }

    /// The game's entries with as many of the saved edits as the kit takes. It refuses one that builds on what a patch has
    /// changed, such as a mode that is entered `from` a lost one.
    fn accepted(&mut self, index: usize, origin: &Registry, saved: &[SavedEntry], notes: &mut Notes) -> Arc<Registry> {
        let is_lost = |entry: &&SavedEntry| !entry.is_added && origin.index_of(id(&entry.value)).is_none();
        note_lost(notes, &origin.name, saved.iter().filter(is_lost));
        let edits = Vec::from_iter(saved.iter().filter(|entry| !is_lost(entry) && !entry.changed.is_empty()));
        let mut is_kept = vec![false; edits.len()];
        let with = |is_kept: &[bool]| {
            let kept = edits.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept);
            edited(origin, kept.map(|(edit, _)| *edit))
        };

        // Bisection. An edit that fails alone is tried once more, since it may need one that comes after it.
        let mut groups = VecDeque::from([(0..edits.len(), false)]);
        let mut best = None;
        for _ in 0..LEAST_ATTEMPTS.max(SEARCHED_ENTRIES / (origin.entries.len() + edits.len() + 1)) {
            let Some((group, is_retry)) = groups.pop_front() else { break };
            is_kept[group.clone()].fill(true);
            let registry = with(&is_kept);
            if self.apply_registry(index, &registry).is_ok() {
                best = Some(registry);
                continue;
            }
            is_kept[group.clone()].fill(false);
            let middle = group.start.midpoint(group.end);
            if group.len() > 1 {
                groups.extend([(group.start..middle, false), (middle..group.end, false)]);
            } else if !is_retry {
                groups.push_back((group, true));
            }
        }

        let refused = edits.iter().zip(&is_kept).filter(|(_, is_kept)| !**is_kept);
        let refused = Vec::from_iter(refused.map(|(edit, _)| id(&edit.value)));
        if !refused.is_empty() {
            let name = &origin.name;
            let ids = list(&refused);
            notes.0.push(format!("dropped what was registered in play for {ids} of `{name}`, which no longer fits"));
        }
        best.unwrap_or_else(|| with(&is_kept))
    }
}

fn edited<'a>(origin: &Registry, edits: impl Iterator<Item = &'a SavedEntry>) -> Arc<Registry> {
    let mut registry = origin.clone();
    for SavedEntry { value, changed, .. } in edits {
        let fields = value.as_object().unwrap_or_default().iter();
        let changes = fields.filter(|(key, _)| key == "id" || changed.contains(key));
        registry.put(id(value), &Value::object(changes.cloned()));
    }
    Arc::new(registry)
}

fn moves<'a>(saved: &'a SavedRegistry, index: usize, registry: &Registry) -> Moves<'a> {
    let place = |entry: &SavedEntry| registry.index_of(id(&entry.value)).map(|index| index as u32);
    let entries = Vec::from_iter(saved.entries.iter().map(place));
    let former = (registry.digest() != saved.digest).then(|| {
        let mut values = vec![None; registry.entries.len()];
        for (place, entry) in entries.iter().zip(&saved.entries) {
            place.inspect(|place| values[*place as usize] = Some(&entry.value));
        }
        values
    });
    Moves { saved, index, entries, former }
}

fn note_lost<'a>(notes: &mut Notes, registry: &str, entries: impl Iterator<Item = &'a SavedEntry>) {
    let nouns = ["entry", "entries"].map(|noun| format!("`{registry}` {noun}"));
    notes.dropped([&nouns[0], &nouns[1]], entries.map(|entry| id(&entry.value)));
}

//! Data registries: lists of JSON entries with ids, which kits turn into whatever they need.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use lockstride_schema::{Fault, Faults, Value};
use twox_hash::XxHash3_64;

use crate::{Context, Error, World};

/// Checks all the entries of a registry and, only if they are sound, rebuilds what depends on them.
pub(crate) type Apply = Box<dyn Fn(&mut World, &[Value]) -> Result<(), Faults> + Send + Sync>;

/// Takes in the one entry that has come or changed at an index. It answers false to leave that to [`Apply`].
pub(crate) type Update = Box<dyn Fn(&mut World, usize, &Value) -> Result<bool, Faults> + Send + Sync>;

/// The entries of each registry, which are state.
pub(crate) type Registries = Vec<Arc<Registry>>;

#[derive(Clone, Debug)]
pub(crate) struct Registry {
    pub(crate) name: String,
    pub(crate) entries: Vec<Value>,
    /// The index of each id.
    indexes: BTreeMap<Arc<str>, usize>,
    /// Made on demand, so that a thousand registrations cost one.
    digest: OnceLock<u64>,
}

impl Registry {
    pub(crate) fn new(name: &str, entries: Vec<Value>) -> Arc<Self> {
        let mut indexes = BTreeMap::new();
        indexes.extend(entries.iter().map(|entry| Arc::from(id(entry))).zip(0..));
        Arc::new(Self { name: name.into(), entries, indexes, digest: OnceLock::new() })
    }

    pub(crate) fn digest(&self) -> u64 {
        let text = || self.entries.iter().cloned().collect::<Value>().canonical();
        *self.digest.get_or_init(|| XxHash3_64::oneshot(text().as_bytes()))
    }

    pub(crate) fn index_of(&self, id: &str) -> Option<usize> {
        self.indexes.get(id).copied()
    }

    /// Merges an entry in, with no kit to check it.
    pub(crate) fn put(&mut self, id: &str, entry: &Value) {
        let (index, merged) = self.merged(id, entry);
        self.set(index, id, merged);
    }

    /// The index that an entry goes to, and what it makes there.
    fn merged(&self, id: &str, entry: &Value) -> (usize, Value) {
        match self.index_of(id) {
            Some(index) => (index, self.entries[index].merged(entry)),
            None => (self.entries.len(), entry.clone()),
        }
    }

    /// Replaces the entry at an index, or appends one.
    fn set(&mut self, index: usize, id: &str, entry: Value) {
        self.digest.take();
        if let Some(old) = self.entries.get_mut(index) {
            *old = entry;
        } else {
            self.entries.push(entry);
            self.indexes.insert(id.into(), index);
        }
    }
}

pub(crate) fn id(entry: &Value) -> &str {
    entry.at("id").as_str().unwrap_or_default()
}

/// Merges an entry over the one with its id, or else appends it.
pub(crate) fn merge(entries: &mut Vec<Value>, entry: &Value) -> Result<(), Fault> {
    let id = entry.required_text("id")?;
    match entries.iter_mut().find(|old| old.at("id").as_str() == Some(id)) {
        Some(old) => *old = old.merged(entry),
        None => entries.push(entry.clone()),
    }
    Ok(())
}

impl World {
    /// The entries of a registry, merged, in order of declaration. Each value knows the file that set it.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is no such registry.
    pub fn entries(&self, registry: &str) -> Result<&[Value], Error> {
        Ok(&self.registries[self.registry_index(registry)?].entries)
    }

    /// The names of the registries.
    pub fn registries(&self) -> impl Iterator<Item = &str> {
        self.registries.iter().map(|registry| registry.name.as_str())
    }

    fn registry_index(&self, name: &str) -> Result<usize, Error> {
        let index = self.registries.iter().position(|registry| registry.name == name);
        index.ok_or_else(|| Error::unknown("registry", name, self.registries.iter().map(|registry| &registry.name)))
    }
}

impl Context<'_> {
    /// Adds an entry to a registry. One whose `id` exists merges over it, field by field.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is no such registry, and [`Error::Faults`] if its kit refuses the entry.
    pub fn register(&mut self, registry: &str, entry: &Value) -> Result<(), Error> {
        let number = self.world.registry_index(registry)?;
        let id = entry.required_text("id")?;
        let (index, merged) = self.world.registries[number].merged(id, entry);

        let update = self.program.updates.get(registry);
        if update.map_or(Ok(false), |update| update(self.world, index, &merged))? {
            Arc::make_mut(&mut self.world.registries[number]).set(index, id, merged);
        } else {
            let mut changed = Registry::clone(&self.world.registries[number]);
            changed.set(index, id, merged);
            self.program.registries[number](self.world, &changed.entries)?;
            self.world.registries[number] = Arc::new(changed);
        }
        self.scratch.tape.note_registered(registry, entry);
        Ok(())
    }
}

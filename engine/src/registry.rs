//! Data registries: lists of JSON entries with ids, which kits turn into whatever they need.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use lockstride_schema::{Fault, Value};
use twox_hash::XxHash3_64;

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
    pub(crate) fn merged(&self, id: &str, entry: &Value) -> (usize, Value) {
        match self.index_of(id) {
            Some(index) => (index, self.entries[index].merged(entry)),
            None => (self.entries.len(), entry.clone()),
        }
    }

    /// Replaces the entry at an index, or appends one.
    pub(crate) fn set(&mut self, index: usize, id: &str, entry: Value) {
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

//! Data registries: lists of JSON entries with ids, which kits turn into whatever they need.

use std::sync::Arc;

use lockstride_schema::{Fault, Faults, Value};
use twox_hash::XxHash3_64;

use crate::{Context, Error, World};

/// Checks all the entries of a registry and, only if they are sound, rebuilds what depends on them.
pub(crate) type Apply = Box<dyn Fn(&mut World, &[Value]) -> Result<(), Faults> + Send + Sync>;

/// The entries of each registry, which are state.
pub(crate) type Registries = Vec<Arc<Registry>>;

pub(crate) struct Registry {
    pub(crate) name: String,
    pub(crate) entries: Vec<Value>,
    pub(crate) digest: u64,
}

impl Registry {
    pub(crate) fn new(name: &str, entries: Vec<Value>) -> Arc<Self> {
        let digest = XxHash3_64::oneshot(entries.iter().cloned().collect::<Value>().canonical().as_bytes());
        Arc::new(Self { name: name.into(), entries, digest })
    }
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
        let index = self.world.registry_index(registry)?;
        let mut entries = self.world.registries[index].entries.clone();
        merge(&mut entries, entry)?;
        self.program.registries[index](self.world, &entries)?;
        self.world.registries[index] = Registry::new(registry, entries);
        self.scratch.tape.note_registered(registry, entry);
        Ok(())
    }
}

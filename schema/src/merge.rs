//! Applies mods: an entry whose id exists merges over it, field by field, and keeps its place in the order.

use std::collections::BTreeMap;

use crate::column::{excess_length, is_identifier};
use crate::content::{ColumnShape, SchemaShape};
use crate::{Content, Fault, Faults, HookRule, Value};

/// Entries by id, in the order in which their ids first came.
#[derive(Default)]
pub(crate) struct Entries {
    /// Each entry with the file that first declared it.
    merged: Vec<(usize, Value)>,
    /// Each id's index, and the file that last named it.
    seen: BTreeMap<String, (usize, usize)>,
}

impl Entries {
    pub(crate) fn add(&mut self, file: usize, id: String, entry: &Value, place: &Value, faults: &mut Faults) {
        match self.seen.get_mut(&id) {
            Some((_, last)) if *last == file => faults.push(place.fault(format!("{place} is used twice"))),
            Some((index, last)) => {
                *last = file;
                self.merged[*index].1 = self.merged[*index].1.merged(entry);
            }
            None => {
                self.seen.insert(id, (self.merged.len(), file));
                self.merged.push((file, entry.clone()));
            }
        }
    }

    /// Adds entries whose id is made of the text under `keys`.
    fn add_all(&mut self, file: usize, keys: &[&str], entries: &[Value], faults: &mut Faults) {
        for entry in entries {
            if faults.is_full() {
                return;
            }
            let id: Result<Vec<_>, _> = keys.iter().map(|key| entry.required_text(key)).collect();
            if let Some(id) = faults.keep(id) {
                self.add(file, id.join(" "), entry, entry.at(keys[0]), faults);
            }
        }
    }

    fn into_values(self) -> Vec<Value> {
        self.merged.into_iter().map(|(_, entry)| entry).collect()
    }
}

impl Value {
    /// The text of a member that must be there, such as an entry's `id`.
    ///
    /// # Errors
    /// If this is no object, or the member is missing, empty or not text.
    pub fn required_text(&self, key: &str) -> Result<&str, Fault> {
        match self.get(key) {
            Some(text) => text.as_str().filter(|text| !text.is_empty()).ok_or_else(|| text.fault("expected a name")),
            None if self.as_object().is_some() => Err(self.fault(format!("`{key}` is missing"))),
            None => Err(self.fault(format!("expected an object with `{key}`"))),
        }
    }
}

#[derive(Default)]
pub(crate) struct Merger {
    owners: Vec<String>,
    kinds: Entries,
    columns: Entries,
    data: BTreeMap<String, (Value, Entries)>,
    hooks: Entries,
}

impl Merger {
    pub(crate) fn add(
        &mut self,
        owner: &str,
        root: &Value,
        schema: SchemaShape,
        data: BTreeMap<String, Vec<Value>>,
        hooks: Vec<Value>,
        faults: &mut Faults,
    ) {
        let file = self.owners.len();
        self.owners.push(owner.to_owned());
        for kind in &schema.kinds {
            match kind.as_str().filter(|name| is_identifier(name)) {
                _ if faults.is_full() => break,
                Some(name) => self.kinds.add(file, name.to_owned(), kind, kind, faults),
                None => faults.push(match kind.as_str().and_then(excess_length) {
                    Some(cause) => kind.fault(cause),
                    None => kind.fault("expected a kind's name: a letter, then letters, digits, `_`, `-` and `.`"),
                }),
            }
        }
        self.columns.add_all(file, &["name", "kind"], &schema.columns, faults);
        self.hooks.add_all(file, &["id"], &hooks, faults);
        for (registry, place) in root.get("data").and_then(Value::as_object).unwrap_or_default() {
            let Some(entries) = data.get(registry) else { continue };
            let (_, merged) = self.data.entry(registry.clone()).or_insert_with(|| (place.clone(), Entries::default()));
            merged.add_all(file, &["id"], entries, faults);
        }
    }

    pub(crate) fn finish(self, faults: &mut Faults) -> Content {
        let mut content = Content { kinds: self.kinds.into_values(), ..Content::default() };
        for (file, entry) in self.columns.merged {
            if !faults.is_full() {
                let column = ColumnShape::declare(&entry, self.owners[file].clone(), faults);
                content.columns.extend(column.map(|column| (column, entry)));
            }
        }
        for root in self.hooks.into_values() {
            if !faults.is_full() {
                content.hooks.extend(root.read_on(faults).map(|rule| HookRule { root, ..rule }));
            }
        }
        content
            .data
            .extend(self.data.into_iter().map(|(name, (place, entries))| (name, (place, entries.into_values()))));
        content
    }
}

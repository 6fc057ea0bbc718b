//! Changing a registry while a game runs.

use std::sync::Arc;

use lockstride_schema::Value;

use crate::registry::Registry;
use crate::{Context, Error};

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

//! The bodies of the game file, as they were when it had loaded.
//!
//! A copy kept from the load would cost every game a second row for each. So the first respawn spawns them all again, in a
//! rehearsal on the level as it was.

use std::any::TypeId;
use std::sync::Arc;

use lockstride_schema::Value;

use super::Rows;
use crate::store::{Names, Slots};
use crate::{Context, Entity, Error, World};

/// A resource. It follows from the game's files and the seed.
pub(super) struct FirstBodies {
    seed: u64,
    slots: Slots,
    names: Names,
    /// For each table. The slots are the rows that they had.
    pub(super) rows: Vec<Rows>,
}

impl FirstBodies {
    pub(super) fn of(cx: &mut Context) -> Result<Arc<Self>, Error> {
        if let Some(known) = cx.try_resource::<Arc<Self>>().filter(|known| known.seed == cx.world.seed) {
            return Ok(Arc::clone(known));
        }
        let found = Arc::new(cx.rehearse(|rehearsal| Self::spawn(rehearsal))?);
        cx.world.resources.insert(TypeId::of::<Arc<Self>>(), Box::new(Arc::clone(&found)));
        Ok(found)
    }

    /// The slot of a body of a table. One with a name goes by that, since a patch of the file may have changed its handle.
    pub(super) fn slot(&self, world: &World, table: usize, body: Entity) -> Option<usize> {
        let first = match world.name_of(body) {
            Some(name) => self.names.entity(name)?,
            None => body,
        };
        self.slots.locate(first).filter(|place| place.0 == table).map(|(_, row)| row)
    }

    fn spawn(cx: &mut Context) -> Result<Self, Error> {
        let program = cx.program;
        let mut empty = cx.empty_snapshot();
        empty.seed = cx.world.seed;
        empty.registries.clone_from(&program.first_registries);
        cx.restore(&empty);
        for description in &program.listed {
            cx.spawn_unrecorded(&description.parse::<Value>()?)?;
        }
        cx.prepare()?;
        let mut rows = vec![Rows::default(); cx.tables.len()];
        for (copy, table) in rows.iter_mut().zip(&cx.tables).filter(|(_, table)| table.has_bodies()) {
            let all = Vec::from_iter(0..table.len());
            copy.take_from(table, &all, &all, all.len());
        }
        Ok(Self { seed: cx.world.seed, slots: cx.slots.clone(), names: cx.names.clone(), rows })
    }
}

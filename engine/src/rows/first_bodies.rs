//! The bodies of the game file, as they were when it had loaded.
//!
//! A copy kept from the load would cost every game a second row for each. So the first respawn spawns them all again, in a
//! rehearsal on the level as it was.

use std::any::TypeId;
use std::sync::Arc;

use lockstride_schema::{Scalar, Value};

use super::{Rows, Source};
use crate::store::{Names, SPAWN, Slots};
use crate::{Context, Entity, Error, World};

/// A resource. It follows from the game's files and the seed.
pub(super) struct FirstBodies {
    seed: u64,
    slots: Slots,
    names: Names,
    /// For each table. The slots are the rows that they had.
    rows: Vec<Rows>,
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

    /// The slot of [`rows`](Self::rows) for the body in a row. One with a name goes by that, so as to follow a patch.
    pub(super) fn slot(&self, world: &World, table: usize, row: usize) -> Option<usize> {
        let body = world.tables[table].entities()[row];
        let first = match (Source::of(world.tables[table][SPAWN][row], body), world.name_of(body)) {
            (Source::Described(_), _) | (Source::Unknown, None) => return None,
            (_, Some(name)) => self.names.entity(name)?,
            (Source::Listed(slot), None) => Entity::from_bits(1 << 32).in_slot(slot.try_into().ok()?),
        };
        self.slots.locate(first).filter(|place| place.0 == table).map(|(_, row)| row)
    }

    /// Puts some slots in rows. A handle in them comes to stand for whoever has that entity's name now.
    pub(super) fn put_in(&self, world: &mut World, table: usize, slots: &[usize], rows: &[usize]) {
        self.rows[table].put_in(&mut world.tables[table], slots, rows);
        let table = &mut world.tables[table];
        for place in 0..table.copied.len() {
            let index = table.copied[place];
            let column = &table.layout().columns[index];
            if column.scalar != Scalar::Entity || table.sleeps(index) {
                continue;
            }
            let width = column.width;
            let handles: &mut [Entity] = bytemuck::cast_slice_mut(table.live_mut(index));
            for cell in rows.iter().flat_map(|row| row * width..(row + 1) * width) {
                let namesake = self.names.name(handles[cell]).and_then(|name| world.names.entity(name));
                handles[cell] = namesake.unwrap_or(handles[cell]);
            }
        }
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

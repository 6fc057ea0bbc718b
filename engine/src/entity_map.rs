//! Reconciling: keeping one thing of a host's for each entity of a kind.
//!
//! The map remembers which entity was in each row. When the epoch has changed it compares that list with the table's,
//! in long runs, so its work beyond that grows with the rows that differ and not with the crowd.

use std::collections::BTreeMap;

use crate::{Entity, Table, World};

/// A host's own handle, such as that of a sprite or of an entity in its ECS, for each entity of one kind.
///
/// To follow the game's spawns, despawns and restores, call [`remove_gone`](Self::remove_gone) and then
/// [`place_changed`](Self::place_changed).
#[derive(Clone, Debug)]
pub struct EntityMap<H> {
    entities: Vec<Entity>,
    handles: Vec<Option<H>>,
    by_entity: BTreeMap<Entity, H>,
    /// The rows whose entities are new to them, and have yet to be placed.
    changed_rows: Vec<usize>,
    /// The world's epoch, and the address of the table in case it is another game's, when `entities` was last right.
    stamp: Option<(u64, usize)>,
}

impl<H> Default for EntityMap<H> {
    fn default() -> Self {
        Self {
            entities: Vec::new(),
            handles: Vec::new(),
            by_entity: BTreeMap::new(),
            changed_rows: Vec::new(),
            stamp: None,
        }
    }
}

impl<H: Copy> EntityMap<H> {
    /// An entity's handle.
    pub fn get(&self, entity: Entity) -> Option<H> {
        self.by_entity.get(&entity).copied()
    }

    /// Each row's entity when the map last saw the table, or [`Entity::NONE`] if it was [forgotten](Self::retain).
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// The handle of each of those rows.
    pub fn handles(&self) -> &[Option<H>] {
        &self.handles
    }

    /// Catches up with a table of `world`, and hands over each entity that has left it. An entity has left even if a
    /// restore has given its bits to one of another kind. It costs nothing unless the [`epoch`](World::epoch) has
    /// changed.
    pub fn remove_gone(&mut self, world: &World, table: &Table, mut remove: impl FnMut(Entity, H)) {
        let now = table.entities();
        let stamp = Some((world.epoch(), now.as_ptr().addr()));
        if self.stamp == stamp && self.entities.len() == now.len() {
            return;
        }
        self.stamp = stamp;

        let mut remove_if_gone = |entity: Entity| {
            let is_here = world.locate(entity).is_ok_and(|(found, _)| found.kind() == table.kind());
            if !is_here && let Some(handle) = self.by_entity.remove(&entity) {
                remove(entity, handle);
            }
        };
        self.entities.iter().skip(now.len()).copied().for_each(&mut remove_if_gone);
        self.entities.resize(now.len(), Entity::NONE);
        self.handles.resize(now.len(), None);

        let mut from = 0;
        while let Some(row) = first_difference(&self.entities, now, from) {
            remove_if_gone(self.entities[row]);
            self.entities[row] = now[row];
            self.handles[row] = None;
            self.changed_rows.push(row);
            from = row + 1;
        }
    }

    /// Asks for the handle of each row that [`remove_gone`](Self::remove_gone) found another entity in. `place` is
    /// given the row, its entity, and the handle that the entity had if it has only moved there.
    pub fn place_changed(&mut self, mut place: impl FnMut(usize, Entity, Option<H>) -> H) {
        for row in self.changed_rows.drain(..) {
            // After several catch-ups in a row, a row may be listed twice, or be gone again.
            let Some(slot @ None) = self.handles.get_mut(row) else { continue };
            let entity = self.entities[row];
            let handle = place(row, entity, self.by_entity.get(&entity).copied());
            self.by_entity.insert(entity, handle);
            *slot = Some(handle);
        }
    }

    /// Gives a newly spawned entity a handle that the host has already. To the next catch-up, it has only moved.
    pub fn insert(&mut self, entity: Entity, handle: H) {
        self.by_entity.insert(entity, handle);
    }

    /// Forgets the handles that `keep` refuses, such as those that the host has destroyed. To the next catch-up, their
    /// entities are new.
    pub fn retain(&mut self, mut keep: impl FnMut(Entity, H) -> bool) {
        for (entity, slot) in self.entities.iter_mut().zip(&mut self.handles) {
            if slot.is_some_and(|handle| !keep(*entity, handle)) {
                self.by_entity.remove(entity);
                *entity = Entity::NONE;
                *slot = None;
                self.stamp = None;
            }
        }
    }
}

/// The first row from `from` on at which two lists of one length differ.
fn first_difference(old: &[Entity], new: &[Entity], from: usize) -> Option<usize> {
    /// Equal runs of this many rows are skipped at the speed of `memcmp`.
    const RUN: usize = 256;
    let bytes = bytemuck::cast_slice::<Entity, u8>;
    let runs = old[from..].chunks(RUN).zip(new[from..].chunks(RUN));
    let start = from + RUN * runs.take_while(|(old, new)| bytes(old) == bytes(new)).count();
    (start..old.len()).find(|&row| old[row] != new[row])
}

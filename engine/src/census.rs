use crate::{Entity, EntityMap, World};

/// Remembers which entities a host has views of, to tell it which have come and gone. An [`EntityMap`] also keeps the
/// views, for one kind.
///
/// A restore winds handles back, so that one may come to stand for another entity. To see that as one going and one
/// coming, [`update`](Self::update) right after each restore too.
#[derive(Clone, Default)]
pub struct Census {
    /// For each table.
    maps: Vec<EntityMap<()>>,
}

/// What has happened to an entity since a [`Census`] was last updated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It was spawned, or a restore brought it back.
    Came,
    /// It was despawned, or a restore removed it.
    Went,
}

impl Census {
    /// Tells who has come and gone, with those who went first. The first time, all have come. It costs nothing unless
    /// the [`epoch`](World::epoch) has changed.
    pub fn update(&mut self, world: &World, mut tell: impl FnMut(Entity, Presence)) {
        self.maps.resize_with(world.tables().len(), EntityMap::default);
        for (map, table) in self.maps.iter_mut().zip(world.tables()) {
            map.remove_gone(world, table, |entity, ()| tell(entity, Presence::Went));
        }
        for map in &mut self.maps {
            map.place_changed(|_, entity, known| {
                if known.is_none() {
                    tell(entity, Presence::Came);
                }
            });
        }
    }
}

impl std::fmt::Debug for Census {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Census").finish_non_exhaustive()
    }
}

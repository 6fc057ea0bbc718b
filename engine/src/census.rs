use crate::store::Slots;
use crate::{Entity, World};

/// Remembers which entities a host has views of, to tell it which have come and gone.
///
/// A restore winds handles back, so that one may come to stand for another entity. To see that as one going and one
/// coming, [`update`](Self::update) right after each restore too.
#[derive(Clone, Default)]
pub struct Census {
    epoch: Option<u64>,
    slots: Slots,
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
        if self.epoch.replace(world.epoch) == Some(world.epoch) || self.slots.parts() == world.slots.parts() {
            return;
        }
        self.slots.not_in(&world.slots).for_each(|entity| tell(entity, Presence::Went));
        world.slots.not_in(&self.slots).for_each(|entity| tell(entity, Presence::Came));
        self.slots.copy_from(&world.slots);
    }
}

impl std::fmt::Debug for Census {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Census").field("epoch", &self.epoch).finish_non_exhaustive()
    }
}

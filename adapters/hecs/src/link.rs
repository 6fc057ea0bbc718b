use std::sync::atomic::{AtomicU32, Ordering};

use lockstride_engine::Entity;

/// The component that makes a hecs entity the twin of an entity of the game.
///
/// Only a [`Mirror`](crate::Mirror) makes one. To the game, removing it is the same as despawning the twin.
#[derive(Debug)]
pub struct Link {
    pub(crate) entity: Entity,
    /// The entity's row at the last pull, so that copying a column needs no look-up.
    pub(crate) row: u32,
    pub(crate) owner: Owner,
}

impl Link {
    /// The game's entity.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    pub(crate) fn joins(&self, owner: Owner, entity: Entity) -> bool {
        (self.owner, self.entity) == (owner, entity)
    }
}

/// Tells apart the mirrors that share a hecs world. It never reaches a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Owner(u32);

impl Owner {
    pub(crate) fn new() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

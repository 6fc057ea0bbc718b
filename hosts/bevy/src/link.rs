//! The component that marks a twin.

use bevy_ecs::prelude::Component;
use lockstride::World;

/// Marks a twin, and leads to the game's entity. Observe its `Add` to give twins meshes or sprites.
///
/// A twin also has a `Transform`, and a `Name` if its entity has one. It is despawned when its entity goes.
#[derive(Component, Debug)]
pub struct Link {
    entity: lockstride::Entity,
    kind: &'static str,
    /// A restore gives handles out again, and within a kind only the name can tell that one now means something else.
    name: Option<Box<str>>,
}

impl Link {
    pub(crate) fn new(world: &World, entity: lockstride::Entity, kind: &'static str) -> Self {
        Self { entity, kind, name: world.name_of(entity).map(Box::from) }
    }

    /// The game's entity.
    pub fn entity(&self) -> lockstride::Entity {
        self.entity
    }

    /// The name of its kind.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    pub(crate) fn has_same_name(&self, world: &World) -> bool {
        world.name_of(self.entity) == self.name.as_deref()
    }
}

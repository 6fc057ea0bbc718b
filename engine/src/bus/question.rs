use std::fmt;

use lockstride_schema::Value;

use super::record::Shape;
use crate::{Entity, Name, World};

/// A hook's question, for a tap that does not know its Rust type.
pub struct Question<'a> {
    pub(super) shape: &'a Shape,
    pub(super) tap: Name,
    pub(super) entity: Entity,
    pub(super) words: &'a [u64],
    pub(super) world: &'a World,
}

impl Question<'_> {
    /// The hook's name.
    pub fn hook(&self) -> &'static str {
        self.shape.name
    }

    /// The id of the tap that is asked.
    pub fn tap(&self) -> &str {
        self.world.text(self.tap).unwrap_or_default()
    }

    /// The entity that it is about.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// Its fields as a JSON object, with the changes of those who were asked before.
    pub fn payload(&self) -> Value {
        self.shape.to_value(self.words, self.world)
    }

    /// The game, in the middle of its step or call.
    pub fn world(&self) -> &World {
        self.world
    }
}

impl fmt::Debug for Question<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?} {}", self.hook(), self.entity, self.payload())
    }
}

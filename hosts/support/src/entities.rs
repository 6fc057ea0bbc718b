//! Handles as plain numbers, where there may be no entity.

use lockstride_engine::Entity;

/// The entity with these bits, or `None` for 0.
pub fn optional_entity(bits: u64) -> Option<Entity> {
    Some(Entity::from_bits(bits)).filter(|entity| *entity != Entity::NONE)
}

/// An entity's bits, or `None` for [`Entity::NONE`].
pub fn optional_bits(entity: Entity) -> Option<u64> {
    (entity != Entity::NONE).then_some(entity.to_bits())
}

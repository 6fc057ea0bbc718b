//! How deep a character is in the zones with the tag `water`.

use lockstride_character::moves::Actor;
use lockstride_engine::Name;

pub(crate) fn depth(actor: &Actor, feet: impl Into<[f64; 3]>) -> Option<f64> {
    actor.depth(feet, const { Name::new("water") })
}

/// Whether the water reaches over a part of its height.
pub(crate) fn covers(actor: &Actor, part: f64) -> bool {
    depth(actor, actor.body.position).is_some_and(|depth| depth > part * actor.capsule.height)
}

/// Whether its head is too deep for it to take hold of anything.
pub(crate) fn is_submerged(actor: &Actor) -> bool {
    covers(actor, 0.9)
}

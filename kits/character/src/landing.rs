//! Reporting a landing. In a solid crowd it is in doubt until all have had their turns, since another may be in the way.

use lockstride_engine::{Chunk, Entity};

use crate::events::Landed;
use crate::scene::Scene;

/// Sends the event, or defers it to the crowd.
#[cold]
pub(crate) fn report(scene: &Scene, chunk: &mut Chunk, entity: Entity, speed: f64) {
    if scene.config.crowd && !scene.world.is_rehearsal() {
        chunk.defer(entity, Landed { speed });
    } else {
        chunk.emit(entity, Landed { speed });
    }
}

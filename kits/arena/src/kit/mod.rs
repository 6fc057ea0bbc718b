//! The layer that puts the shapes in a game.

pub(crate) mod entry;
mod keys;
pub(crate) mod moves;
pub(crate) mod playfields;
mod services;

use lockstride_engine::{Coupling, Entity, Faults, Kit, KitSchema, Setup, World};

use crate::craft;
pub use entry::Playfield;

/// The kit `arena`: the registry `playfields`, the services `arena.*` and the kind [`craft`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ArenaKit;

impl Kit for ArenaKit {
    fn id(&self) -> &str {
        "arena"
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        playfields::setup(setup);
        moves::setup(setup);
        services::setup(setup);
        craft::setup(setup);
        Ok(())
    }

    fn coupling(&self, _: &World, _: Entity) -> Coupling {
        Coupling::None
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.entities.push((craft::KIND.into(), KitSchema::of::<craft::Keys>()));
        schema.data.push((entry::REGISTRY.into(), keys::json_schema()));
        schema
    }
}

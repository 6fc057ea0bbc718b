//! The kits of `lockstride::loader()`, without their JSON Schemas, which only editors need.

use lockstride::{Faults, Kit, Loader, Setup, arena, modes, physics, traversal};

/// Nothing then refers to a kit's `json_schema`, so the linker drops it.
struct Lean<K>(K);

impl<K: Kit> Kit for Lean<K> {
    fn id(&self) -> &str {
        self.0.id()
    }

    fn needs(&self) -> &[&str] {
        self.0.needs()
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        self.0.setup(setup)
    }
}

pub(crate) fn loader() -> Loader {
    let flat = Loader::new().kit(Lean(physics::TilesKit)).kit(Lean(physics::PlatformerKit)).kit(Lean(arena::ArenaKit));
    if !cfg!(feature = "3d") {
        return flat;
    }
    flat.kit(Lean(physics::WorldKit))
        .kit(Lean(modes::CharacterKit::ThirdPerson))
        .kit(Lean(modes::CharacterKit::FirstPerson))
        .kit(Lean(traversal::StaminaKit))
        .kit(Lean(traversal::TraversalKit))
        .kit(Lean(traversal::FlightKit))
}

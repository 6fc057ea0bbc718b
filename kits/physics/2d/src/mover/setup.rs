use lockstride_engine::{KitSchema, Phase, Setup, Value};
use lockstride_spatial::routes;

use super::advance::{ROUTES, advance, rewind, teleport};
use super::broad_phase::BroadPhase;
use super::columns::{KIND, PATH, Paths, columns};
use super::spawn;

/// Adds the kind, its services and the system `mover.advance`. The kit whose bodies use the
/// [box solver](crate::box_solver) calls this, and only one kit of a game may.
pub fn setup(setup: &mut Setup) {
    setup.kind(KIND);
    setup.columns(KIND, columns());
    setup.state("mover.paths", Paths::default());
    setup.resource(BroadPhase::default());
    setup.spawner(KIND, spawn::read);
    setup.spawn_count(KIND, routes::spawn_count::<2>);
    ROUTES.setup(setup);
    setup.on_despawn(KIND, |world, mover| {
        if let Ok(path @ 1..) = world.get(mover, PATH) {
            world.state_mut::<Paths>().release(path);
        }
    });
    setup.entity_service("mover.restart", KIND, |cx, mover, ()| rewind(cx, mover));
    setup.entity_service("mover.teleport", KIND, |cx, mover, (position,)| {
        ROUTES.check_teleport(cx, mover)?;
        spawn::read_target(cx, mover, &position).and_then(|corner| teleport(cx, mover, corner))
    });
    setup.system("mover.advance", Phase::Level, advance).in_rehearsals();
}

/// The JSON Schema of a mover's keys, for that kit's [`Kit::json_schema`](lockstride_engine::Kit::json_schema).
pub fn json_schema() -> Value {
    KitSchema::of::<spawn::Keys>()
}

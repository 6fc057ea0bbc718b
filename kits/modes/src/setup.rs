use lockstride_engine::{KitSchema, Setup, Value};

use crate::body::{Bodies, BodyKind};
use crate::events::{ModeChange, ModeChanged, ZoneCrossed};
use crate::{Mode, Modes, Zones, columns, lint, mode, services, zone};

/// Gives a kind its modes: the columns, both registries, the hook, the events and the services. `configured` is the
/// `modes` of the kit's config, with the settings of each mode under its id.
///
/// The kit then adds the systems [`mode`](crate::mode()) and [`report_zones`](crate::report_zones).
pub fn setup(setup: &mut Setup, bodies: &'static dyn BodyKind, configured: &Value) {
    setup.resource(Bodies(bodies));
    setup.columns(bodies.name(), columns::declare());
    setup.event::<ZoneCrossed>();
    setup.event::<ModeChanged>();
    setup.hook::<ModeChange>(&["to"]);
    mode::registry::setup(setup, configured);
    zone::registry::setup(setup);
    services::setup(setup, bodies.name());
    lint::setup(setup);
}

/// Describes the entries of both registries, for [`Kit::json_schema`](lockstride_engine::Kit::json_schema).
pub fn add_json_schema(schema: &mut KitSchema) {
    schema.data.push((Modes::REGISTRY.into(), KitSchema::of::<Mode>()));
    schema.data.push((Zones::REGISTRY.into(), KitSchema::of::<zone::Keys>().without(&["required"])));
}

use lockstride_engine::{KitSchema, Setup, Value};
use lockstride_spatial::materials::Materials;

use crate::body::{Bodies, BodyKind};
use crate::events::{ModeChange, ModeChanged, ZoneCrossed};
use crate::{Mode, Modes, Zones, columns, layers, lint, mode, services, zone};

/// Gives a kind its modes: the columns, both registries, the hook, the events and the services. `walk` has the
/// controller's own values, which the presets start from. `configured` is the `modes` of the kit's config, with the settings
/// of each mode under its id.
///
/// The kit then adds the systems [`mode`](crate::mode()) and [`report`](crate::report()).
pub fn setup(setup: &mut Setup, bodies: &'static dyn BodyKind, walk: &Mode, configured: &Value) {
    setup.resource(Bodies(bodies));
    add_columns(setup, bodies);
    setup.event::<ZoneCrossed>();
    setup.event::<ModeChanged>();
    setup.hook::<ModeChange>(&["to"]);
    mode::registry::setup(setup, walk, configured);
    zone::registry::setup(setup);
    services::setup(setup, bodies.name());
    lint::setup(setup);
}

/// In place of [`setup`], for a game in which another kind has the modes. The bodies then always walk.
pub fn add_columns(setup: &mut Setup, bodies: &dyn BodyKind) {
    let mut columns = columns::declare();
    columns.iter_mut().for_each(|column| column.lazy = bodies.is_lazy());
    setup.columns(bodies.name(), columns);
    setup.columns(bodies.name(), columns::declare_lazy().into_iter().chain(layers::columns()));
    Materials::setup(setup);
}

/// Describes the entries of both registries, for [`Kit::json_schema`](lockstride_engine::Kit::json_schema).
pub fn add_json_schema(schema: &mut KitSchema) {
    schema.data.push((Modes::REGISTRY.into(), KitSchema::of::<Mode>()));
    schema.data.push((Zones::REGISTRY.into(), KitSchema::of::<zone::Keys>().without(&["required"])));
}

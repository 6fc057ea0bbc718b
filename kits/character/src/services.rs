//! The services `character.control.*` that are about motion and the capsule.

use lockstride_engine::{Error, Setup};
use lockstride_physics_3d::Positions;
use lockstride_spatial::layers::IgnoresKey;

use crate::character::KIND;
use crate::control;

pub(crate) fn setup(setup: &mut Setup) {
    setup.entity_service("character.control.motion", KIND, |cx, entity, ()| control::motion(cx, entity));
    setup.entity_service("character.control.setVelocity", KIND, |cx, entity, (velocity,)| {
        control::set_velocity(cx, entity, velocity)
    });
    setup.entity_service("character.control.size", KIND, |cx, entity, ()| control::size(cx, entity));
    setup.entity_service("character.control.setSize", KIND, |cx, entity, (radius, height)| {
        control::set_size(cx, entity, radius, height)
    });
    setup.entity_service("character.control.setIgnores", KIND, |cx, entity, (ignores,): (IgnoresKey,)| {
        let ignores = ignores.read().map_err(|fault| Error::Invalid(format!("argument 1: {fault}")))?;
        control::set_ignores(cx, entity, ignores)
    });
    setup.entity_service("character.control.setUp", KIND, |cx, entity, (up,)| control::set_up(cx, entity, up));
    setup.entity_service("character.control.teleport", KIND, |cx, entity, (feet,)| {
        Positions::read_argument(cx, &feet).and_then(|feet| control::teleport(cx, entity, feet))
    });
}

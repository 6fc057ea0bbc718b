//! The services `character.control.*` that are about motion.

use lockstride_engine::Setup;
use lockstride_physics_3d::Positions;

use crate::character::KIND;
use crate::control;

pub(crate) fn setup(setup: &mut Setup) {
    setup.entity_service("character.control.motion", KIND, |cx, entity, ()| control::motion(cx, entity));
    setup.entity_service("character.control.setVelocity", KIND, |cx, entity, (velocity,)| {
        control::set_velocity(cx, entity, velocity)
    });
    setup.entity_service("character.control.teleport", KIND, |cx, entity, (feet,)| {
        Positions::read_argument(cx, &feet).and_then(|feet| control::teleport(cx, entity, feet))
    });
}

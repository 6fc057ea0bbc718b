//! What a step only reads, looked up once for many characters.

use lockstride_engine::{Table, World};
use lockstride_modes::{Modes, Zones};
use lockstride_physics_3d::Geometry;
use lockstride_physics_3d::capsule::Mover;

use crate::character::KIND;
use crate::config::Config;
use crate::intent::Inputs;

pub(crate) struct Scene<'a> {
    pub(crate) world: &'a World,
    pub(crate) table: &'a Table,
    pub(crate) config: &'a Config,
    pub(crate) solver: &'a Mover,
    pub(crate) geometry: &'a Geometry,
    pub(crate) modes: &'a Modes,
    pub(crate) zones: &'a Zones,
    pub(crate) dt: f64,
    /// Of the whole table.
    pub(crate) inputs: Inputs<'a>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(world: &'a World) -> Self {
        let table = &world[KIND];
        Self {
            world,
            table,
            config: world.resource(),
            solver: world.resource(),
            geometry: world.resource(),
            modes: world.resource(),
            zones: world.resource(),
            dt: world.dt(),
            inputs: Inputs::of(table),
        }
    }
}

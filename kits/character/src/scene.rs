//! What a step only reads, looked up once for many characters.

use lockstride_engine::{BUTTONS, Table, World};
use lockstride_modes::{Modes, Zones};
use lockstride_physics_3d::Geometry;
use lockstride_physics_3d::capsule::Mover;

use crate::character::*;
use crate::config::Config;
use crate::heading::heading;
use crate::wish::Wish;

/// Its slices are of the whole table.
pub(crate) struct Scene<'a> {
    pub(crate) world: &'a World,
    pub(crate) table: &'a Table,
    pub(crate) config: &'a Config,
    pub(crate) solver: &'a Mover,
    pub(crate) geometry: &'a Geometry,
    pub(crate) modes: &'a Modes,
    pub(crate) zones: &'a Zones,
    pub(crate) dt: f64,
    pub(crate) mode: &'a [u32],
    pub(crate) claimants: &'a [u64],
    pub(crate) buttons: &'a [u64],
    axes: [&'a [f32]; 3],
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
            mode: &table[MODE],
            claimants: &table[CLAIMANT],
            buttons: &table[BUTTONS],
            axes: [MOVE_X, MOVE_Y, LOOK_YAW].map(|axis| &table[axis]),
        }
    }

    /// The stage `intent`: the input, from a host or from a system of `Phase::Input`, becomes a wish.
    #[inline(always)]
    pub(crate) fn intent(&self, row: usize) -> Wish {
        let [move_x, move_y, look_yaw] = self.axes;
        let held = self.buttons[row];
        Wish {
            way: heading(move_x[row], move_y[row], look_yaw[row]).into(),
            sprint: held & SPRINT != 0,
            crouch: held & CROUCH != 0,
            climb: f64::from(i8::from(held & JUMP != 0) - i8::from(held & self.modes.move_down() != 0)),
            drift: None,
            least_rise: None,
        }
    }
}

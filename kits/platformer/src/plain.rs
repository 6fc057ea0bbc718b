//! Plain bodies: those that only walk, on no material, with none of the settings that are off by default.
//!
//! Their step leaves out all that they do not use, and touches no lazy column. It gives the same bits as the whole step
//! would, so that it does not matter which a body gets.

use lockstride_engine::{Table, World};
use lockstride_modes::columns::{AIR_JUMPS, CLAIMANT, LAYERED, MATERIAL, MODE};
use lockstride_physics_2d::box_solver::Scene;
use lockstride_spatial::materials::Materials;

use crate::columns::{Extras, KIND, MOVE_Y, ROOT_MOTION, WALL_LOCK};
use crate::profile::Profiles;

/// Whether all the bodies of a game are plain. `is_asleep` says that all their lazy columns are dormant.
pub(crate) fn are_all(world: &mut World, is_asleep: bool) -> bool {
    if !world.resource::<Profiles>().are_plain || has_materials(world) {
        return false;
    }
    let table = &mut world[KIND];
    // Each is asked, so that a game is as cheap as ever once a knock or a mode is over.
    is_asleep
        || table.let_sleep(MODE)
            & table.let_sleep(CLAIMANT)
            & table.let_sleep(LAYERED)
            & table.let_sleep(ROOT_MOTION)
            & table.let_sleep(MOVE_Y)
            & table.let_sleep(AIR_JUMPS)
            & table.let_sleep(MATERIAL)
            & table.let_sleep(WALL_LOCK)
}

/// Whether nothing but its profile or its [`Extras`] keeps any body from being plain.
pub(crate) fn are_some(world: &World, table: &Table) -> bool {
    let has_orders = !(table.is_dormant(MODE) && table.is_dormant(CLAIMANT) && table.is_dormant(MOVE_Y));
    !has_orders && table.is_dormant(LAYERED) && table.is_dormant(ROOT_MOTION) && !has_materials(world)
}

pub(crate) fn has_materials(world: &World) -> bool {
    Scene::of(world).has_materials() || !world.resource::<Materials>().is_plain()
}

impl Extras<'_> {
    pub(crate) fn are_zeros(&self) -> bool {
        !self.have_jumps() && self.material.iter().fold(0, |any, cell| any | cell) == 0
    }

    /// Whether any body has jumped in the air, or is in the lock of a wall jump.
    #[inline(always)]
    pub(crate) fn have_jumps(&self) -> bool {
        self.air_jumps.iter().fold(0, |any, cell| any | cell) != 0
            || self.wall_lock.iter().fold(0, |any, cell| any | cell) != 0
    }
}

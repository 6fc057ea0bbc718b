//! What a patch of the game does to the bodies of a save.

use lockstride_engine::{Entity, Renumbering, Setup, World};
use lockstride_physics_2d::TileGrid;
use lockstride_physics_2d::box_solver::BoxSolver;
use lockstride_physics_2d::rect::Y;

use crate::columns::{CARRIER, EMBEDDED, FLAGS, GROUNDED, KIND, POSITION, PROFILE};
use crate::profile::Profiles;
use crate::{fall, ignores};

/// The y at which the level ended when the save was made.
const MEMO: &str = "platformer.bottom";

pub(crate) fn setup(setup: &mut Setup) {
    setup.memo(MEMO, bottom);
    setup.on_patch(push_out);
}

fn bottom(world: &World) -> f64 {
    fall::bottom(world.resource())
}

/// Frees the bodies that are in the level's tiles, or under a level that has moved up. One that was embedded or falling
/// out already is none of the patch's doing.
fn push_out(world: &mut World, renumbering: &Renumbering) {
    let former_bottom = renumbering.memo::<f64>(MEMO);
    for row in 0..world[KIND].len() {
        let table = &world[KIND];
        let grid = world.resource::<TileGrid>();
        let settings = world.resource::<Profiles>().get(table[PROFILE][row]).solver(table[FLAGS][row]);
        let solver = BoxSolver::new(ignores::scene(world, row), settings);
        let position = table[POSITION][row];
        let feet = position[Y] + settings.size[Y];
        let was_in_level = former_bottom.map_or(table[FLAGS][row] & GROUNDED != 0, |bottom| feet <= bottom);
        let is_under = was_in_level && feet > bottom(world) && table[CARRIER][row] == Entity::NONE;
        if table[FLAGS][row] & EMBEDDED == 0
            && (is_under && !grid.is_open() || solver.is_in_solid(position))
            && let Some(place) = solver.rescue(position)
        {
            world[KIND][POSITION][row] = place;
        }
    }
}

//! What a patch of the game does to the bodies of a save.

use lockstride_engine::{Entity, Renumbering, Setup, World};

use super::{CARRIER, EMBEDDED, FLAGS, GROUNDED, KIND, POSITION, PROFILE, Profiles};
use crate::TileGrid;
use crate::rect::{Rect, Y};

/// The y at which the level ended when the save was made.
const MEMO: &str = "platformer.bottom";

pub(super) fn setup(setup: &mut Setup) {
    setup.memo(MEMO, bottom);
    setup.on_patch(push_out);
}

fn bottom(world: &World) -> f64 {
    world.resource::<TileGrid>().extent(Y).end as f64
}

/// Frees the bodies that are in the level's tiles, or under a level that has moved up. One that was embedded or falling
/// out already is none of the patch's doing.
fn push_out(world: &mut World, renumbering: &Renumbering) {
    let former_bottom = renumbering.memo::<f64>(MEMO);
    for row in 0..world[KIND].len() {
        let table = &world[KIND];
        let grid = world.resource::<TileGrid>();
        let rect = Rect { min: table[POSITION][row], size: world.resource::<Profiles>().get(table[PROFILE][row]).size };
        let was_in_level = former_bottom.map_or(table[FLAGS][row] & GROUNDED != 0, |bottom| rect.max(Y) <= bottom);
        let is_under = was_in_level && rect.max(Y) > bottom(world) && table[CARRIER][row] == Entity::NONE;
        if table[FLAGS][row] & EMBEDDED == 0
            && (is_under && !grid.is_open() || grid.blocks(rect))
            && let Some(place) = grid.rescue(rect)
        {
            world[KIND][POSITION][row] = place.min;
        }
    }
}

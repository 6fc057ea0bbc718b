//! What a patch of the game does to the bodies of a save.

use lockstride_engine::World;

use super::{EMBEDDED, FLAGS, KIND, POSITION, PROFILE, Profiles};
use crate::TileGrid;
use crate::rect::Rect;

/// Frees the bodies that are in the level's tiles. One that was embedded already is none of the patch's doing.
pub(super) fn push_out(world: &mut World) {
    for row in 0..world[KIND].len() {
        let table = &world[KIND];
        let grid = world.resource::<TileGrid>();
        let rect = Rect { min: table[POSITION][row], size: world.resource::<Profiles>().get(table[PROFILE][row]).size };
        if table[FLAGS][row] & EMBEDDED == 0
            && grid.blocks(rect)
            && let Some(place) = grid.rescue(rect)
        {
            world[KIND][POSITION][row] = place.min;
        }
    }
}

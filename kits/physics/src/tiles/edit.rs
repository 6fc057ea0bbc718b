//! Changes to the level's tiles while a game runs.

use std::collections::BTreeMap;

use lockstride_engine::{Error, Setup, World};
use lockstride_levels::Tile;
use serde::{Deserialize, Serialize};

use super::TileGrid;
use crate::rect::{X, Y};

/// The most cells of one edit.
const MAX_CELLS: u64 = 1 << 20;

/// The cells that differ from the level as it was loaded. This is the state, and the grid a cache of it.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Edits(BTreeMap<[i32; 2], Tile>);

/// Makes a rectangle of cells one tile. The change is state, so a restore undoes it.
///
/// # Errors
/// [`Error::Invalid`] if it reaches outside the level, or has more than 1,048,576 cells.
///
/// # Panics
/// If the game does not have the kit `physics.tiles`.
pub fn fill_tiles(world: &mut World, corner: [i32; 2], size: [u32; 2], tile: Tile) -> Result<(), Error> {
    let grid = world.resource::<TileGrid>();
    let [columns, rows] = [X, Y].map(|axis| i64::from(corner[axis])..i64::from(corner[axis]) + i64::from(size[axis]));
    if u64::from(size[X]) * u64::from(size[Y]) > MAX_CELLS {
        return Err(Error::Invalid(format!("an edit has at most {MAX_CELLS} cells, not {} x {}", size[X], size[Y])));
    }
    if grid.is_open() {
        return Err(Error::Invalid("edits stay inside the level, and this game has no `level`".into()));
    }
    if size.contains(&0) {
        return Ok(());
    }
    if let Some(cell) =
        [[columns.start, rows.start], [columns.end - 1, rows.end - 1]].iter().find(|cell| grid.index(**cell).is_none())
    {
        let (size, origin) = (grid.size(), grid.origin());
        return Err(Error::Invalid(format!(
            "the cell {cell:?} is outside the level, which is {size:?} from {origin:?}"
        )));
    }
    world.with_resource(|world, grid: &mut TileGrid| {
        let Edits(edits) = world.state_mut();
        for cell in rows.flat_map(|y| columns.clone().map(move |x| [x as i32, y as i32])) {
            grid.put(cell, tile);
            if grid.originals.contains_key(&cell) {
                edits.insert(cell, tile)
            } else {
                edits.remove(&cell)
            };
        }
    });
    Ok(())
}

pub(super) fn setup(setup: &mut Setup) {
    setup.state("tiles.edits", Edits::default());
    setup.on_restore(|world| {
        world.with_resource(|world, grid: &mut TileGrid| {
            let Edits(edits) = world.state();
            let undone: Vec<_> = grid
                .originals
                .iter()
                .filter(|(cell, _)| !edits.contains_key(*cell))
                .map(|(cell, tile)| (*cell, *tile))
                .collect();
            for (cell, tile) in undone.into_iter().chain(edits.iter().map(|(cell, tile)| (*cell, *tile))) {
                if grid.tile(cell[X], cell[Y]) != tile {
                    grid.put(cell, tile);
                }
            }
        });
    });
}

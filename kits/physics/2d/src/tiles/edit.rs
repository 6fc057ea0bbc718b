//! Changes to the level's tiles while a game runs.

use std::collections::BTreeMap;

use lockstride_engine::{Error, Setup, World};
use lockstride_levels::Tile;
use serde::{Deserialize, Serialize};

use super::TileGrid;
use super::shapes::{NO_SHAPE, SLOPES, ShapeId};
use crate::rect::{X, Y};

/// The most cells of one edit.
const MAX_CELLS: u64 = 1 << 20;

/// The cells that differ from the level as it was loaded. This is the state, and the grid a cache of it.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Edits(BTreeMap<[i32; 2], Brush>);

/// What an edit can put in a cell. Saves hold the number of the variant, so a new one goes last.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Brush {
    Empty,
    Solid,
    OneWay,
    Ladder,
    Hazard,
    Goal,
    #[serde(rename = "/")]
    Rising,
    #[serde(rename = "\\")]
    Falling,
}

impl Brush {
    const WHOLE: [Self; 6] = [Self::Empty, Self::Solid, Self::OneWay, Self::Ladder, Self::Hazard, Self::Goal];

    fn content(self) -> (Tile, ShapeId) {
        match self {
            Self::Empty => (Tile::Empty, NO_SHAPE),
            Self::Solid => (Tile::Solid, NO_SHAPE),
            Self::OneWay => (Tile::OneWay, NO_SHAPE),
            Self::Ladder => (Tile::Ladder, NO_SHAPE),
            Self::Hazard => (Tile::Hazard, NO_SHAPE),
            Self::Goal => (Tile::Goal, NO_SHAPE),
            Self::Rising => (Tile::Empty, SLOPES[0]),
            Self::Falling => (Tile::Empty, SLOPES[1]),
        }
    }
}

/// Makes a rectangle of cells one tile, in place of any shapes in them. The change is state, so a restore undoes it.
///
/// # Errors
/// [`Error::Invalid`] if it reaches outside the level, or has more than 1,048,576 cells.
///
/// # Panics
/// If the game does not have the kit `physics.tiles`.
pub fn fill_tiles(world: &mut World, corner: [i32; 2], size: [u32; 2], tile: Tile) -> Result<(), Error> {
    let brush = Brush::WHOLE.into_iter().find(|brush| brush.content().0 == tile);
    fill(world, corner, size, brush.ok_or_else(|| Error::Invalid(format!("an edit cannot put {tile:?} in a cell")))?)
}

pub(super) fn fill(world: &mut World, corner: [i32; 2], size: [u32; 2], brush: Brush) -> Result<(), Error> {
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
        let size = grid.size();
        let origin = grid.origin();
        return Err(Error::Invalid(format!(
            "the cell {cell:?} is outside the level, which is {size:?} from {origin:?}"
        )));
    }
    world.with_resource(|world, grid: &mut TileGrid| {
        let Edits(edits) = world.state_mut();
        for cell in rows.flat_map(|y| columns.clone().map(move |x| [x as i32, y as i32])) {
            grid.put(cell, brush.content());
            if grid.originals.contains_key(&cell) {
                edits.insert(cell, brush)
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
                .map(|(cell, content)| (*cell, *content))
                .collect();
            for (cell, content) in undone.into_iter().chain(edits.iter().map(|(cell, brush)| (*cell, brush.content())))
            {
                grid.put(cell, content);
            }
        });
    });
}

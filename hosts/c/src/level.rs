//! Copies of the level, to draw.

use lockstride::World;
use lockstride::physics::{Geometry, TileGrid};
use lockstride_host_support::tiles;

use crate::game::give;
use crate::{LockstrideGame, LockstrideStatus, results};

/// The cells of a 2D level.
#[repr(C)]
pub struct LockstrideTiles {
    /// What fills each, row by row from the top: 0 nothing, 1 solid, 2 one-way, 3 a ladder, 4 a hazard or 5 a goal.
    pub cells: *const u8,
    /// The x of the first cell.
    pub left: i32,
    /// Its y.
    pub top: i32,
    /// The cells in a row.
    pub width: u32,
    /// The rows.
    pub height: u32,
}

/// A list of numbers.
#[repr(C)]
pub struct LockstrideNumbers {
    /// The first of them.
    pub data: *const f64,
    /// Their count.
    pub count: usize,
}

impl LockstrideNumbers {
    fn keep(name: &'static str, numbers: Option<Vec<f64>>) -> Self {
        let (data, count) = results::array(name, numbers.unwrap_or_default());
        Self { data, count }
    }
}

/// Gives a copy of the 2D level as it is now. A game with none has no cells.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_tiles(game: LockstrideGame, tiles: Option<&mut LockstrideTiles>) -> LockstrideStatus {
    let copy = |grid: &TileGrid| (grid.origin(), grid.size(), tiles::cells(grid));
    give(tiles, "tiles", || {
        let ([left, top], [width, height], cells) =
            game.read(|game| Ok(game.try_resource().map(copy).unwrap_or_default()))?;
        Ok(LockstrideTiles { cells: results::array("tiles", cells).0, left, top, width, height })
    })
}

/// Gives the slopes and other shapes of the 2D level, as trapezoids of 9 numbers: a cell's code, and x and y of 4
/// corners.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_shapes(game: LockstrideGame, numbers: Option<&mut LockstrideNumbers>) -> LockstrideStatus {
    let copy = |world: &World| world.try_resource().map(tiles::trapezoids);
    give(numbers, "numbers", || game.read(|game| Ok(LockstrideNumbers::keep("shapes", copy(game)))))
}

/// Gives the 3D level with its pieces and platforms where they are now, as triangles of 9 numbers: x, y and z of 3
/// corners.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_triangles(
    game: LockstrideGame,
    numbers: Option<&mut LockstrideNumbers>,
) -> LockstrideStatus {
    let copy = |world: &World| world.try_resource().map(|it: &Geometry| it.triangles().flatten().flatten().collect());
    give(numbers, "numbers", || game.read(|game| Ok(LockstrideNumbers::keep("triangles", copy(game)))))
}

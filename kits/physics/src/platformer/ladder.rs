//! Ladders.

use lockstride_levels::Tile;

use crate::TileGrid;
use crate::rect::{Rect, X, Y};
use crate::tiles::{Fit, cell};

/// Whether a body is on a ladder in this step. `way` is -1 for `move_up`, 1 for `move_down`, and else 0.
///
/// It takes hold when it steers along a ladder behind its middle, or down on to one under its feet. One that rises
/// faster than it could climb, as just after a jump off, does not.
pub(super) fn holds(tiles: &TileGrid, rect: Rect, way: f64, stance: Stance) -> bool {
    let (column, rows) = (cell(rect.min[X] + rect.size[X] / 2.0), Fit::Skin.along(rect, Y));
    let is_ladder = |row: i64| tiles.at([column, row]) == Tile::Ladder;
    match stance {
        Stance::Standing if way > 0.0 => is_ladder(rows.end),
        Stance::Climbing => rows.into_iter().any(is_ladder),
        Stance::Leaping => false,
        Stance::Standing | Stance::Falling => way != 0.0 && rows.into_iter().any(is_ladder),
    }
}

#[derive(Clone, Copy)]
pub(super) enum Stance {
    Standing,
    Climbing,
    Leaping,
    Falling,
}

//! Ladders.

use lockstride_levels::Tile;

use crate::TileGrid;
use crate::rect::{Rect, X, Y};
use crate::tiles::{Fit, cell};

/// The thickness of the boxes that feel for a ladder's shape, in tiles.
const PROBE: f64 = 1e-6;

/// Whether a body is on a ladder in this step. `way` is -1 for `move_up`, 1 for `move_down`, and else 0.
///
/// It takes hold when it steers along a ladder behind its middle, or down on to one under its feet. One that rises
/// faster than it could climb, as just after a jump off, does not.
pub(super) fn holds(tiles: &TileGrid, rect: Rect, way: f64, stance: Stance) -> bool {
    let middle = rect.min[X] + rect.size[X] / 2.0;
    let rows = Fit::Skin.along(rect, Y);
    let is_ladder = |row: i64| tiles.at([cell(middle), row]) == Tile::Ladder;
    let spine = Rect { min: [middle, rect.min[Y]], size: [PROBE, rect.size[Y]] };
    let is_behind = || rows.clone().any(is_ladder) || tiles.is_in_shape(spine, Tile::Ladder);
    match stance {
        Stance::Standing if way > 0.0 => {
            is_ladder(rows.end)
                || tiles.is_in_shape(Rect { min: [middle, rect.max(Y)], size: [PROBE; 2] }, Tile::Ladder)
        }
        Stance::Climbing => is_behind(),
        Stance::Leaping => false,
        Stance::Standing | Stance::Falling => way != 0.0 && is_behind(),
    }
}

#[derive(Clone, Copy)]
pub(super) enum Stance {
    Standing,
    Climbing,
    Leaping,
    Falling,
}

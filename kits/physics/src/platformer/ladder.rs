//! Ladders.

use lockstride_engine::math::min;
use lockstride_levels::Tile;

use crate::TileGrid;
use crate::rect::{Rect, X, Y};
use crate::tiles::{Fit, cell};

/// How wide a part of a body's middle feels for a ladder's shape, in tiles. That may be a rope with no width at all.
const GRIP: f64 = 0.5;

/// Whether a body is on a ladder in this step. `way` is -1 for `move_up`, 1 for `move_down`, and else 0.
///
/// It takes hold when it steers along a ladder behind its middle, or down on to one under its feet. One that rises
/// faster than it could climb, as just after a jump off, does not.
pub(super) fn holds(tiles: &TileGrid, rect: Rect, way: f64, stance: Stance) -> bool {
    let middle = rect.min[X] + rect.size[X] / 2.0;
    let rows = Fit::Skin.along(rect, Y);
    let is_ladder = |row: i64| tiles.at([cell(middle), row]) == Tile::Ladder;
    let grip = min(GRIP, rect.size[X]);
    let spine = Rect { min: [middle - grip / 2.0, rect.min[Y]], size: [grip, rect.size[Y]] };
    let is_behind = || rows.clone().any(is_ladder) || tiles.is_in_shape(spine, Tile::Ladder);
    match stance {
        Stance::Standing if way > 0.0 => {
            is_ladder(rows.end)
                || tiles.is_in_shape(Rect { size: [grip, 1e-6], ..spine.with(Y, rect.max(Y)) }, Tile::Ladder)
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

//! The walls that a box is flush with, whether or not it moves into them, and the ledges on top of those.

use lockstride_levels::Tile;
use lockstride_spatial::lanes::TO_BITS;

use super::collider::Collider;
use super::solver::BoxSolver;
use crate::rect::{Rect, X, Y};
use crate::tiles::{Fit, TileGrid, cell};

/// A wall that is nearer than this is touched. In tiles.
pub(super) const TOUCH: f64 = 1e-6;
/// So much of a box's top and bottom does not feel shapes, or every slope would be a wall.
const CORNER: f64 = 1e-3;
/// The side of the square that feels for a ledge.
const HAND: f64 = 0.01;

impl<const SHAPES: bool> Collider<'_, SHAPES> {
    /// On its left and on its right. Shapes are dear to test, so they count only if it `may_be_at_shape`.
    #[inline(always)]
    pub(super) fn walls(&self, may_be_at_shape: bool) -> [bool; 2] {
        let rect = self.rect;
        let tiles = self.scene.tiles;
        let is_on_a_line = |x: f64| (x - (x + TO_BITS - TO_BITS)).abs() < 2.0 * TOUCH;
        let mut walls = [false; 2];
        if is_on_a_line(rect.min[X]) | is_on_a_line(rect.max(X)) {
            let columns = [cell(rect.min[X] - TOUCH), cell(rect.max(X) + TOUCH)];
            walls = tiles.solids.ends(columns, Fit::Skin.along(rect, Y));
        }
        if SHAPES && may_be_at_shape && walls == [false; 2] {
            walls = shapes_beside(tiles, rect);
        }
        if self.near.is_empty() {
            return walls;
        }
        for pusher in self.pushers().map(|pusher| pusher.now) {
            let is_level = !rect.precedes(Y, pusher) && !pusher.precedes(Y, rect);
            walls[0] |= is_level && (rect.min[X] - pusher.max(X)).abs() < TOUCH;
            walls[1] |= is_level && (pusher.min[X] - rect.max(X)).abs() < TOUCH;
        }
        walls
    }
}

/// Whether the upright side of a shape is flush with a box, on its left and on its right.
pub(super) fn shapes_beside(tiles: &TileGrid, rect: Rect) -> [bool; 2] {
    let side = |x: f64| Rect { min: [x, rect.min[Y] + CORNER], size: [TOUCH, rect.size[Y] - 2.0 * CORNER] };
    [rect.min[X] - TOUCH, rect.max(X)].map(|x| tiles.is_in_shape(side(x), Tile::Solid))
}

impl BoxSolver<'_> {
    /// How far a box at a wall of tiles or shapes must fall for its head to be level with the top of that, if that is at
    /// most `fall`. `side` is -1 for a wall on its left, and 1 for one on its right.
    pub fn fall_to_ledge(&self, position: [f64; 2], side: f64, fall: f64) -> Option<f64> {
        let tiles = self.scene.tiles;
        let x = if side < 0.0 { position[X] - HAND } else { position[X] + self.settings.size[X] };
        let hand = Rect { min: [x, position[Y] - HAND - TOUCH], size: [HAND; 2] };
        let reach = fall + 2.0 * TOUCH;
        (!tiles.blocks(hand)).then_some(())?;
        tiles.first_impact(hand, [0.0, reach], Fit::Skin, &[Tile::Solid]).map(|hit| hit.t * reach - TOUCH)
    }
}

//! Where a box is on a ladder, and how it gets through the hole that the ladder goes through.

use lockstride_engine::math::min;
use lockstride_levels::Tile;

use super::solver::BoxSolver;
use crate::TileGrid;
use crate::rect::{Rect, X, Y};
use crate::tiles::{Fit, cell};

/// How wide a part of a body's middle feels for a ladder's shape, in tiles. That may be a rope with no width at all.
pub(super) const GRIP: f64 = 0.5;
/// How far under its feet it feels for one.
pub(super) const DEPTH: f64 = 1e-6;

impl BoxSolver<'_> {
    /// Whether there is a ladder behind a body's middle.
    pub fn has_ladder_behind(&self, position: [f64; 2]) -> bool {
        is_behind(self.scene.tiles, self.settings.rect_at(position))
    }

    /// Whether there is a ladder just under a body's feet.
    pub fn has_ladder_under(&self, position: [f64; 2]) -> bool {
        is_under(self.scene.tiles, self.settings.rect_at(position))
    }

    /// Whether the ladder goes on under a body's feet for all of a stride.
    pub fn ladder_leads_down(&self, position: [f64; 2], stride: f64) -> bool {
        let rect = self.settings.rect_at(position);
        let mut depths = (1..=stride as u64 + 1).map(|tiles| min(tiles as f64, stride));
        depths.all(|depth| is_under(self.scene.tiles, rect.shifted([0.0, depth])))
    }

    /// If something is in a climber's way, the nearest x at which the ladder leads past that. `down` is 1 or -1, and
    /// `stride` how far it climbs in a tick.
    pub fn ladder_opening(&self, position: [f64; 2], down: f64, stride: f64) -> Option<f64> {
        let scene = self.scene;
        let rect = self.settings.rect_at(position);
        // Its middle is on the ladder, so it is never further out of line. Looking as far ahead, it gets there in time.
        let reach = (rect.size[X] + GRIP) / 2.0;
        [reach + stride, stride].into_iter().find_map(|ahead| {
            let end = rect.shifted([0.0, down * ahead]);
            let passed =
                Rect { min: [rect.min[X], min(rect.min[Y], end.min[Y])], size: [rect.size[X], rect.size[Y] + ahead] };
            (!scene.is_free(passed)).then_some(())?;

            let distance = |x: &f64| (x - rect.min[X]).abs();
            // Where a ladder ends at the rim of a pit, nobody is eased over that.
            let leads_on = |x: f64| {
                if down > 0.0 { is_under(scene.tiles, end.with(X, x)) } else { is_behind(scene.tiles, rect.with(X, x)) }
            };
            self.flush_places(passed, X)
                .filter(|x| distance(x) <= reach && leads_on(*x) && scene.is_free(passed.with(X, *x)))
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        })
    }
}

fn is_behind(tiles: &TileGrid, rect: Rect) -> bool {
    Fit::Skin.along(rect, Y).any(|row| tiles.at([middle_column(rect), row]) == Tile::Ladder)
        || tiles.is_in_shape(spine(rect), Tile::Ladder)
}

fn is_under(tiles: &TileGrid, rect: Rect) -> bool {
    let spine = spine(rect);
    let sole = Rect { min: [spine.min[X], rect.max(Y)], size: [spine.size[X], DEPTH] };
    tiles.at([middle_column(rect), cell(rect.max(Y) + DEPTH)]) == Tile::Ladder || tiles.is_in_shape(sole, Tile::Ladder)
}

fn middle_column(rect: Rect) -> i64 {
    cell(rect.min[X] + rect.size[X] / 2.0)
}

fn spine(rect: Rect) -> Rect {
    let grip = min(GRIP, rect.size[X]);
    Rect { min: [rect.min[X] + (rect.size[X] - grip) / 2.0, rect.min[Y]], size: [grip, rect.size[Y]] }
}

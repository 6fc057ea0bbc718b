//! Depenetration at any depth, for a box around which the level has changed. A step looks only two tiles far.

use lockstride_engine::math::{max, min};
use lockstride_levels::Tile;

use super::{Fit, TileGrid};
use crate::rect::{Rect, X, Y};

/// How many tiles far every place is tried. From deeper than that, a box goes straight up.
const RINGS: i32 = 32;

impl TileGrid {
    /// A free place near a box that is in something solid or under the level. It is over safe ground if there is such a
    /// place, and never under the level.
    pub(crate) fn rescue(&self, rect: Rect) -> Option<Rect> {
        self.place_near(rect, &|place| self.is_over_safe_ground(place)).or_else(|| self.place_near(rect, &|_| true))
    }

    /// Whether a box that drops from here lands before it meets a hazard.
    fn is_over_safe_ground(&self, rect: Rect) -> bool {
        let [columns, rows] = Fit::Skin.cells(rect);
        let has = |row: i64, class| self.has_any(&[columns.clone(), row..row + 1], class);
        let below = max(rows.start, self.extent(Y).start)..self.extent(Y).end;
        let mut until_hazard = below.take_while(|row| !has(*row, Tile::Hazard));
        until_hazard.any(|row| row >= rows.end && (has(row, Tile::Solid) || has(row, Tile::OneWay)))
    }

    fn place_near(&self, rect: Rect, will_do: &dyn Fn(Rect) -> bool) -> Option<Rect> {
        let [columns, rows] = [X, Y].map(|axis| self.extent(axis));
        let is_sound = |place: &Rect| place.max(Y) <= rows.end as f64 && !self.blocks(*place) && will_do(*place);
        let x = max(min(rect.min[X], columns.end as f64 - rect.size[X]), columns.start as f64);
        let start = rect.with(X, x);
        if let Some(near) = self.nearest_free(start).filter(is_sound) {
            return Some(near);
        }
        // With its feet on a line of the grid, and a side too unless it goes straight up or down.
        let feet = min(start.max(Y).floor(), rows.end as f64);
        let at = |[dx, dy]: [i32; 2]| {
            let x = if dx == 0 { x } else { x.round() + f64::from(dx) };
            Rect { min: [x, feet + f64::from(dy) - rect.size[Y]], ..rect }
        };
        let nearest_in_ring = |radius: i32| {
            let sides = (-radius..=radius).flat_map(|it| [[it, -radius], [-radius, it], [radius, it], [it, radius]]);
            sides.filter(|offset| is_sound(&at(*offset))).min_by_key(|[dx, dy]| (dx * dx + dy * dy, *dy, *dx)).map(at)
        };
        let depth = (feet - rows.start as f64) as i32;
        (0..=RINGS).find_map(nearest_in_ring).or_else(|| (RINGS..=depth).map(|up| at([0, -up])).find(is_sound))
    }
}

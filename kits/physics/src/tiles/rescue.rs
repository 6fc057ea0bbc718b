//! Depenetration at any depth, for a box around which the level has changed. A step looks only two tiles far.

use lockstride_engine::math::{max, min};

use super::TileGrid;
use crate::rect::{Rect, X, Y};

/// How many tiles far every place is tried. From deeper than that, a box goes straight up.
const RINGS: i32 = 32;

impl TileGrid {
    /// A free place near a box that is in something solid. It is never under the level, where the box would fall for ever.
    pub(crate) fn rescue(&self, rect: Rect) -> Option<Rect> {
        let [columns, rows] = [X, Y].map(|axis| self.extent(axis));
        let is_sound = |place: &Rect| place.max(Y) <= rows.end as f64 && !self.blocks(*place);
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

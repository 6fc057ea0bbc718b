//! Moving a box along one axis until a tile stops it.

use lockstride_engine::math::max;

use super::TileGrid;
use super::grid::cells;
use crate::rect::{Rect, X, Y};

impl TileGrid {
    /// Moves a box's corner to `target` on one axis, however far that is, and says whether a tile stopped it first.
    #[inline]
    pub(crate) fn slide(&self, rect: &mut Rect, axis: usize, target: f64) -> bool {
        let stop = self.first_stop(*rect, axis, target);
        rect.min[axis] = stop.unwrap_or(target);
        stop.is_some()
    }

    #[inline]
    fn first_stop(&self, rect: Rect, axis: usize, target: f64) -> Option<f64> {
        let (from, to) = (cells(rect, axis), cells(rect.with(axis, target), axis));
        let is_blocked = |line: &i64| match axis {
            X => self.any_solid([*line..line + 1, cells(rect, Y)]),
            _ => self.any_solid([cells(rect, X), *line..line + 1]),
        };
        // One line beyond the level holds its side walls, and nothing further out can be met first.
        let level = self.extent(axis);
        let within = |start: i64, end: i64| start.max(level.start - 1)..end.min(level.end + 1);
        if target > rect.min[axis] {
            // A box that fits its gap only thanks to the skin must not be set back into the tile behind it.
            within(from.end, to.end).find(is_blocked).map(|line| max(line as f64 - rect.size[axis], from.start as f64))
        } else {
            within(to.start, from.start).rfind(is_blocked).map(|line| (line + 1) as f64)
        }
    }
}

//! Rectangles of cells.

use std::ops::Range;

/// A rectangle of cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub(crate) origin: [i64; 2],
    pub(crate) size: [u64; 2],
}

impl Area {
    /// The smallest area that holds the cells, if there are any.
    pub(crate) fn around(cells: impl Iterator<Item = [i64; 2]>) -> Option<Area> {
        let (min, max) = cells.map(|cell| (cell, cell)).reduce(|(min, max), (cell, _)| {
            ([min[0].min(cell[0]), min[1].min(cell[1])], [max[0].max(cell[0]), max[1].max(cell[1])])
        })?;
        Some(Area { origin: min, size: [0, 1].map(|axis| max[axis].abs_diff(min[axis]) + 1) })
    }

    /// Its first cell and its last.
    pub(crate) fn ends(self) -> [[i64; 2]; 2] {
        [self.origin, [0, 1].map(|axis| self.span(axis).end - 1)]
    }

    pub(crate) fn holds(self, cell: [i64; 2]) -> bool {
        (0..2).all(|axis| self.span(axis).contains(&cell[axis]))
    }

    /// The cells that both have, if there are any.
    pub(crate) fn intersection(self, other: Area) -> Option<Area> {
        let origin = [0, 1].map(|axis| self.origin[axis].max(other.origin[axis]));
        let size = [0, 1].map(|axis| self.span(axis).end.min(other.span(axis).end) - origin[axis]);
        (size[0] > 0 && size[1] > 0).then(|| Area { origin, size: size.map(i64::unsigned_abs) })
    }

    pub(crate) fn span(self, axis: usize) -> Range<i64> {
        self.origin[axis]..self.origin[axis] + self.size[axis] as i64
    }

    /// Every cell, row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = [i64; 2]> {
        self.span(1).flat_map(move |y| self.span(0).map(move |x| [x, y]))
    }
}

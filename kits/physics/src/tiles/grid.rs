use std::ops::Range;

use lockstride_levels::{Marker, Tile, TileMap};

use super::Windows;
use crate::rect::{Rect, SKIN, X, Y};

/// The tiles that bodies collide with. Left and right of the level is solid at every height, and above and below it is
/// open.
#[derive(Clone, Debug)]
pub struct TileGrid {
    origin: [i32; 2],
    size: [u32; 2],
    cells: Vec<Tile>,
    markers: Vec<Marker>,
    windows: Windows,
}

impl TileGrid {
    /// The grid of a map.
    pub fn new(map: &TileMap) -> Self {
        let (origin, size, cells) = (map.origin(), map.size(), map.cells().to_vec());
        Self { origin, size, windows: Windows::new(origin, size, &cells), cells, markers: map.markers().to_vec() }
    }

    /// An endless plane with nothing in it.
    pub(crate) fn open() -> Self {
        let (origin, size) = ([0; 2], [0; 2]);
        Self { origin, size, cells: Vec::new(), markers: Vec::new(), windows: Windows::new(origin, size, &[]) }
    }

    /// The top-left cell.
    pub fn origin(&self) -> [i32; 2] {
        self.origin
    }

    /// The number of columns and rows. Both are zero in a game with no level.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The tile in a cell, inside the level or not.
    pub fn tile(&self, x: i32, y: i32) -> Tile {
        self.at([x.into(), y.into()])
    }

    /// The level's named places.
    pub fn markers(&self) -> &[Marker] {
        &self.markers
    }

    pub(crate) fn is_open(&self) -> bool {
        self.cells.is_empty()
    }

    pub(crate) fn windows(&self) -> &Windows {
        &self.windows
    }

    /// The level's columns or rows.
    #[inline]
    pub(crate) fn extent(&self, axis: usize) -> Range<i64> {
        let first = i64::from(self.origin[axis]);
        first..first + i64::from(self.size[axis])
    }

    #[inline]
    pub(crate) fn at(&self, [x, y]: [i64; 2]) -> Tile {
        let (columns, rows) = (self.extent(X), self.extent(Y));
        match (columns.contains(&x), rows.contains(&y)) {
            (true, true) => self.cells[((y - rows.start) * i64::from(self.size[X]) + x - columns.start) as usize],
            (false, _) if !self.is_open() => Tile::Solid,
            _ => Tile::Empty,
        }
    }

    /// Whether any cell in these columns and rows is solid.
    #[inline]
    pub(crate) fn any_solid(&self, [columns, rows]: [Range<i64>; 2]) -> bool {
        rows.into_iter().any(|y| columns.clone().any(|x| self.at([x, y]) == Tile::Solid))
    }

    /// Whether a box reaches into a solid tile.
    #[inline]
    pub(crate) fn blocks(&self, rect: Rect) -> bool {
        self.any_solid([cells(rect, X), cells(rect, Y)])
    }

    /// All that can change a result, for the game's fingerprint.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = format!("{:?}{:?}", self.origin, self.size).into_bytes();
        bytes.extend(self.cells.iter().map(|tile| *tile as u8));
        for Marker { name, class, min, size, .. } in &self.markers {
            bytes.extend([name, class].iter().flat_map(|text| text.bytes().chain([0xff])));
            bytes.extend(min.iter().chain(size).flat_map(|number| number.to_le_bytes()));
        }
        bytes
    }
}

/// The columns or rows that a box covers.
#[inline]
pub(super) fn cells(rect: Rect, axis: usize) -> Range<i64> {
    cell(rect.min[axis])..cell(rect.max(axis) - SKIN) + 1
}

/// The floor of a coordinate. `f64::floor` is a library call on x86-64 without SSE4.1.
#[inline]
fn cell(coordinate: f64) -> i64 {
    let whole = (coordinate as i64).clamp(i64::MIN / 2, i64::MAX / 2);
    whole - i64::from(whole as f64 > coordinate)
}

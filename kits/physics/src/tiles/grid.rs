use std::collections::BTreeMap;
use std::ops::Range;

use lockstride_levels::{Marker, Tile, TileMap};

use super::spares::Spares;
use super::{Fit, Windows};
use crate::rect::{Rect, X, Y};

/// The tiles that bodies collide with. Left and right of the level is solid at every height, and above and below it is
/// open.
///
/// A game that has the kit `physics.tiles` has one as a resource. It also works with no game.
#[derive(Debug)]
pub struct TileGrid {
    origin: [i32; 2],
    size: [u32; 2],
    cells: Vec<Tile>,
    markers: Vec<Marker>,
    pub(crate) solids: Windows,
    /// The cells that hold only feet from above: one-way tiles, and the tops of ladders. A level with none has none.
    pub(crate) ledges: Option<Windows>,
    /// The hazards and goals.
    pub(crate) marks: Option<Windows>,
    pub(super) spares: Spares,
    /// What the level had in each cell that now differs.
    pub(super) originals: BTreeMap<[i32; 2], Tile>,
}

impl TileGrid {
    /// The grid of a map.
    pub fn new(map: &TileMap) -> Self {
        Self::of(map.origin(), map.size(), map.cells().to_vec(), map.markers().to_vec())
    }

    /// An endless plane with nothing in it.
    pub(crate) fn open() -> Self {
        Self::of([0; 2], [0; 2], Vec::new(), Vec::new())
    }

    fn of(origin: [i32; 2], size: [u32; 2], cells: Vec<Tile>, markers: Vec<Marker>) -> Self {
        let above = |index: usize| index.checked_sub(size[X] as usize).map_or(Tile::Empty, |above| cells[above]);
        let layer =
            |has: &dyn Fn(usize) -> bool| (0..cells.len()).any(has).then(|| Windows::new(origin, size, false, has));
        let solids = Windows::new(origin, size, !cells.is_empty(), |index| cells[index] == Tile::Solid);
        let (ledges, marks) =
            (layer(&|index| is_ledge(cells[index], || above(index))), layer(&|index| is_mark(cells[index])));
        Self {
            origin,
            size,
            cells,
            markers,
            solids,
            ledges,
            marks,
            spares: Spares::default(),
            originals: BTreeMap::new(),
        }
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

    /// The level's columns or rows.
    #[inline]
    pub(crate) fn extent(&self, axis: usize) -> Range<i64> {
        let first = i64::from(self.origin[axis]);
        first..first + i64::from(self.size[axis])
    }

    #[inline]
    pub(crate) fn at(&self, cell: [i64; 2]) -> Tile {
        match self.index(cell) {
            Some(index) => self.cells[index],
            None if self.is_open() || self.extent(X).contains(&cell[X]) => Tile::Empty,
            None => Tile::Solid,
        }
    }

    /// Whether a body reaches into a solid tile.
    #[inline]
    pub(crate) fn blocks(&self, rect: Rect) -> bool {
        self.solids.any(Fit::Skin.cells(rect))
    }

    /// Changes a cell of the level.
    pub(super) fn put(&mut self, place @ [x, y]: [i32; 2], tile: Tile) {
        let (cell, origin, size) = ([x, y].map(i64::from), self.origin, self.size);
        let Some(index) = self.index(cell) else { return };
        let old = std::mem::replace(&mut self.cells[index], tile);
        if *self.originals.entry(place).or_insert(old) == tile {
            self.originals.remove(&place);
        }
        let set = |layer: &mut Option<Windows>, cell, is_set: bool| {
            if is_set || layer.is_some() {
                layer.get_or_insert_with(|| Windows::new(origin, size, false, |_| false)).set(cell, is_set);
            }
        };
        self.solids.set(cell, tile == Tile::Solid);
        set(&mut self.marks, cell, is_mark(tile));
        for cell in [cell, [cell[X], cell[Y] + 1]] {
            let is_set = is_ledge(self.at(cell), || self.at([cell[X], cell[Y] - 1]));
            if self.index(cell).is_some() {
                set(&mut self.ledges, cell, is_set);
            }
        }
        self.spares = Spares::default();
    }

    #[inline]
    pub(super) fn index(&self, [x, y]: [i64; 2]) -> Option<usize> {
        let (columns, rows) = (self.extent(X), self.extent(Y));
        (columns.contains(&x) & rows.contains(&y))
            .then(|| ((y - rows.start) * i64::from(self.size[X]) + x - columns.start) as usize)
    }

    /// All that can change a result, for the game's fingerprint.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = format!("{:?}{:?}", self.origin, self.size).into_bytes();
        bytes.extend(self.cells.iter().map(|tile| *tile as u8));
        for Marker { name, class, min, size, properties, points, .. } in &self.markers {
            bytes.extend([name, class].iter().flat_map(|text| text.bytes().chain([0xff])));
            bytes.extend(min.iter().chain(size).flat_map(|number| number.to_le_bytes()));
            if !properties.is_empty() || !points.is_empty() {
                bytes.push(0xfe);
                bytes.extend(lockstride_engine::Value::of(&(properties, points)).canonical().bytes());
            }
        }
        bytes
    }
}

fn is_ledge(tile: Tile, above: impl FnOnce() -> Tile) -> bool {
    tile == Tile::OneWay || tile == Tile::Ladder && above() != Tile::Ladder
}

fn is_mark(tile: Tile) -> bool {
    matches!(tile, Tile::Hazard | Tile::Goal)
}

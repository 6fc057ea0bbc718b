use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use lockstride_levels::{Marker, Tile, Trapezoid};

use super::changes::Changes;
use super::shapes::{NO_SHAPE, Obstacle, ShapeId, Shapes};
use super::stacks::{Filling, Stacks};
use super::views::Views;
use super::{Fit, Overview, Sensors, Windows, cell, cells_of};
use crate::rect::{Bounds, Rect, X, Y};

/// The corners of some places where a box of one size is in nothing solid.
pub(super) type FreePlaces = Arc<[[f64; 2]]>;

/// The tiles and shapes that bodies collide with. The grid is their broad phase. Left and right of the level is solid
/// at every height, and above and below it is open.
///
/// A game that has the kit `physics.tiles` has one as a resource. It also works with no game.
#[derive(Debug)]
pub struct TileGrid {
    pub(super) origin: [i32; 2],
    pub(super) size: [u32; 2],
    /// The tile that fills each cell.
    pub(super) cells: Vec<Tile>,
    /// The material of each of those. It is empty while neither they nor the shapes have any.
    pub(super) materials: Vec<u8>,
    pub(super) markers: Arc<[Marker]>,
    /// A level of whole tiles has none.
    pub(crate) shapes: Option<Box<Shapes>>,
    pub(crate) solids: Windows,
    /// The cells that hold only feet from above: one-way tiles, and the tops of ladders. A level with none has none.
    pub(crate) one_ways: Option<Windows>,
    /// The cells of each sort that the level has.
    pub(crate) sensors: Sensors<Option<Windows>>,
    /// A cache, which a game that never asks for it does not have.
    pub(super) overview: OnceLock<Overview>,
    /// What the cells with collision layers are made of.
    pub(super) stacks: Stacks,
    /// A cache of the level without some of those.
    pub(super) views: Views<Self>,
    pub(super) max_views: usize,
    /// A cache, by the bits of a size.
    pub(super) free_places: Mutex<BTreeMap<[u64; 2], FreePlaces>>,
    /// What the level had in each cell that now differs.
    pub(super) originals: BTreeMap<[i32; 2], Filling>,
    pub(super) changes: Changes,
}

impl TileGrid {
    /// The top-left cell.
    pub fn origin(&self) -> [i32; 2] {
        self.origin
    }

    /// The number of columns and rows. Both are zero in a game with no level.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The class of a cell, inside the level or not. It is solid if any part of the cell is. Otherwise it is that of the
    /// tile that fills the cell, or else of its last shape.
    pub fn tile(&self, x: i32, y: i32) -> Tile {
        self.deciding_shape(x, y).map_or_else(|| self.at([x.into(), y.into()]), |trapezoid| trapezoid.tile)
    }

    /// The index among the game's materials of what gives a cell its [class](Self::tile).
    pub fn material(&self, x: i32, y: i32) -> u8 {
        let whole = || self.material_at(self.index([x.into(), y.into()]));
        self.deciding_shape(x, y).map_or_else(whole, |trapezoid| trapezoid.material)
    }

    pub(super) fn deciding_shape(&self, x: i32, y: i32) -> Option<&Trapezoid> {
        let (tile, shape) = self.parts(x, y);
        shape.iter().rfind(|trapezoid| trapezoid.tile == Tile::Solid).or(shape.last().filter(|_| tile == Tile::Empty))
    }

    /// The tile that fills a cell, and the parts of shapes that lie in it. A slope is a trapezoid in an empty cell.
    pub fn parts(&self, x: i32, y: i32) -> (Tile, &[Trapezoid]) {
        self.content([x.into(), y.into()])
    }

    /// A byte for each cell, to read many at once. The first call makes it, and from then on it follows edits.
    pub fn overview(&self) -> &Overview {
        self.overview.get_or_init(|| Overview::new(self.origin, self.size, |index| self.summary(index)))
    }

    /// The byte in the overview of the cell at an index.
    pub(super) fn summary(&self, index: usize) -> u8 {
        Overview::summary(self.cells[index], self.shape(index))
    }

    /// A number that grows with every cell that an edit or a restore changes. It may differ between two games in the same
    /// state, so it must change no result.
    pub fn revision(&self) -> u64 {
        self.changes.revision
    }

    /// Boxes around all the cells that have changed since a [`revision`](Self::revision), by their least and greatest corners.
    pub fn changes_since(&self, revision: u64) -> impl Iterator<Item = [[f64; 2]; 2]> {
        self.changes.since(revision)
    }

    /// The level's named places.
    pub fn markers(&self) -> &[Marker] {
        &self.markers
    }

    /// Whether it is an endless plane with no side walls, as in a game with no level.
    pub fn is_open(&self) -> bool {
        self.cells.is_empty()
    }

    /// The level's columns or rows.
    #[inline]
    pub(crate) fn extent(&self, axis: usize) -> Range<i64> {
        let first = i64::from(self.origin[axis]);
        first..first + i64::from(self.size[axis])
    }

    /// The tile that fills a cell.
    #[inline]
    pub(crate) fn at(&self, cell: [i64; 2]) -> Tile {
        match self.index(cell) {
            Some(index) => self.cells[index],
            None if self.is_open() || self.extent(X).contains(&cell[X]) => Tile::Empty,
            None => Tile::Solid,
        }
    }

    #[inline]
    pub(super) fn content(&self, cell: [i64; 2]) -> (Tile, &[Trapezoid]) {
        self.index(cell).map_or_else(|| (self.at(cell), &[][..]), |index| (self.cells[index], self.shape(index)))
    }

    #[inline]
    pub(super) fn shape(&self, index: usize) -> &[Trapezoid] {
        self.shapes.as_ref().map_or(&[], |shapes| shapes.list(shapes.ids[index]))
    }

    pub(super) fn shape_id(&self, index: usize) -> ShapeId {
        self.shapes.as_ref().map_or(NO_SHAPE, |shapes| shapes.ids[index])
    }

    pub(super) fn filling(&self, index: usize) -> Filling {
        let material = self.material_at(Some(index));
        Filling { tile: self.cells[index], shape: self.shape_id(index), material, stack: self.stacks.id(index) }
    }

    /// The material of the tile at an index. Outside the level it is the default.
    #[inline]
    pub(super) fn material_at(&self, index: Option<usize>) -> u8 {
        index.and_then(|index| self.materials.get(index)).copied().unwrap_or(0)
    }

    /// Those of these cells that are in the level, row by row.
    #[inline]
    pub(super) fn within(&self, cells: &[Range<i64>; 2]) -> impl Iterator<Item = [i64; 2]> + use<> {
        let [columns, rows] = [X, Y].map(|axis| shared(&cells[axis], &self.extent(axis)));
        let rows = if columns.is_empty() { 0..0 } else { rows };
        rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }

    /// The trapezoids of some classes in these cells, each with its cell.
    pub(crate) fn shapes_among(
        &self,
        cells: [Range<i64>; 2],
        classes: &[Tile],
    ) -> impl Iterator<Item = ([i64; 2], Obstacle)> {
        let cells = self.within(&if self.shapes.is_some() { cells } else { Default::default() });
        cells.flat_map(move |cell| {
            let wanted = self.content(cell).1.iter().filter(|trapezoid| classes.contains(&trapezoid.tile));
            wanted.map(move |trapezoid| (cell, Obstacle::new(trapezoid, cell)))
        })
    }

    /// Whether any of these cells holds a class, whole or in part.
    pub(crate) fn has_any(&self, cells: &[Range<i64>; 2], class: Tile) -> bool {
        let mut contents = self.within(cells).map(|cell| self.content(cell));
        contents.any(|(tile, shape)| tile == class || shape.iter().any(|trapezoid| trapezoid.tile == class))
    }

    /// Whether a body reaches into a tile or a shape of a class, in the level.
    pub(crate) fn is_in(&self, rect: Rect, class: Tile) -> bool {
        self.within(&Fit::Skin.cells(rect)).any(|cell| {
            let (tile, shape) = self.content(cell);
            tile == class || shape.iter().any(|it| it.tile == class && Obstacle::new(it, cell).overlaps(rect))
        })
    }

    /// Whether a body reaches into a shape of a class.
    pub(crate) fn is_in_shape(&self, rect: Rect, class: Tile) -> bool {
        self.shapes.is_some() && self.shapes_among(Fit::Skin.cells(rect), &[class]).any(|(_, it)| it.overlaps(rect))
    }

    /// Whether a body reaches into anything solid.
    #[inline(always)]
    pub(crate) fn blocks(&self, rect: Rect) -> bool {
        self.solids.any(Fit::Skin.cells(rect))
            || self.has_shapes_near(rect, [0.0; 2]) && self.is_in_shape(rect, Tile::Solid)
    }

    /// Whether a shape that can stop a body is in the cells around its move. If none is, only whole tiles matter.
    #[inline]
    pub(crate) fn has_shapes_near(&self, rect: Rect, shift: [f64; 2]) -> bool {
        self.shapes.as_ref().is_some_and(|shapes| {
            let [from, to] = [rect, rect.shifted(shift)].map(|rect| Fit::Skin.cells(rect));
            shapes
                .obstacles
                .any([X, Y].map(|axis| from[axis].start.min(to[axis].start)..from[axis].end.max(to[axis].end)))
        })
    }

    pub(crate) fn has_triggers_in(&self, region: Bounds) -> bool {
        self.sensors.has_triggers() && self.sensors.has_triggers_in(&cells_of(region))
    }

    pub(super) fn is_ladder_at(&self, point: [f64; 2]) -> bool {
        let speck = Rect { min: point.map(|side| side - 1e-7), size: [2e-7; 2] };
        self.at(point.map(cell)) == Tile::Ladder || self.is_in_shape(speck, Tile::Ladder)
    }

    #[inline]
    pub(super) fn index(&self, [x, y]: [i64; 2]) -> Option<usize> {
        let columns = self.extent(X);
        let rows = self.extent(Y);
        (columns.contains(&x) & rows.contains(&y))
            .then(|| ((y - rows.start) * i64::from(self.size[X]) + x - columns.start) as usize)
    }

    /// The cell at an index.
    pub(super) fn cell_at(&self, index: usize) -> [i64; 2] {
        let width = self.size[X] as usize;
        [i64::from(self.origin[X]) + (index % width) as i64, i64::from(self.origin[Y]) + (index / width) as i64]
    }

    /// All that can change a result, for the game's fingerprint.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = format!("{:?}{:?}", self.origin, self.size).into_bytes();
        bytes.extend(self.cells.iter().map(|tile| *tile as u8));
        bytes.extend(&self.materials);
        self.shapes.iter().for_each(|shapes| shapes.write(&mut bytes));
        self.stacks.write(&mut bytes);
        for Marker { name, class, min, size, properties, points, .. } in self.markers() {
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

pub(super) fn shared(a: &Range<i64>, b: &Range<i64>) -> Range<i64> {
    a.start.max(b.start)..a.end.min(b.end)
}

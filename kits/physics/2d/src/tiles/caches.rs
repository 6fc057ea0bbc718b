//! Building a grid with the windows and surfaces that follow from its cells, and keeping them right through an edit.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use lockstride_engine::StandardFloats;
use lockstride_levels::{Marker, Tile, TileMap};

use super::changes::Changes;
use super::shapes::{Content, Shapes, Surfaces, may_stop};
use super::stacks::{Filling, Stacks};
use super::views::{MAX_VIEWS, Views};
use super::{Sensor, Sensors, TileGrid, Windows};
use crate::rect::{X, Y};

impl TileGrid {
    /// The grid of a map, with all its collision layers.
    pub fn new(map: &TileMap) -> Self {
        Self::limited(map, usize::MAX).unwrap_or_else(|_| unreachable!("no map is past no limit"))
    }

    /// The same, unless its layers come to more than so many [pieces](Stacks::pieces).
    pub(super) fn limited(map: &TileMap, max_pieces: usize) -> Result<Self, String> {
        let _floats = StandardFloats::enter();
        let mut grid = Self::of(map.origin(), map.size(), map.cells().to_vec(), map.markers().into(), Shapes::of(map));
        grid.materials = map.materials().to_vec();
        if map.trapezoids().any(|(_, trapezoid)| trapezoid.material != 0) {
            grid.materials.resize(grid.cells.len(), 0);
        }
        grid.add_layers(map, max_pieces)?;
        Ok(grid)
    }

    /// An endless plane with nothing in it.
    pub(crate) fn open() -> Self {
        Self::of([0; 2], [0; 2], Vec::new(), Arc::default(), None)
    }

    pub(super) fn of(
        origin: [i32; 2],
        size: [u32; 2],
        cells: Vec<Tile>,
        markers: Arc<[Marker]>,
        shapes: Option<Shapes>,
    ) -> Self {
        let solids = Windows::new(origin, size, !cells.is_empty(), |index| cells[index] == Tile::Solid);
        let mut grid = Self {
            origin,
            size,
            cells,
            materials: Vec::new(),
            markers,
            shapes: shapes.map(Box::new),
            solids,
            one_ways: None,
            sensors: Sensors::default(),
            overview: OnceLock::new(),
            stacks: Stacks::default(),
            views: Views::default(),
            max_views: MAX_VIEWS,
            free_places: Mutex::default(),
            originals: BTreeMap::new(),
            changes: Changes::default(),
        };
        grid.fill_caches();
        grid
    }

    fn fill_caches(&mut self) {
        let origin = self.origin();
        let size = self.size();
        let windows = |has: &dyn Fn(usize) -> bool| {
            (0..self.cells.len()).any(has).then(|| Windows::new(origin, size, false, has))
        };
        let one_ways = windows(&|index| {
            matches!(self.cells[index], Tile::OneWay | Tile::Ladder) && self.is_one_way(self.cell_at(index))
        });
        let sensors = Sensor::ALL.map(|sensor| windows(&|index| self.has_sensor(index, sensor)));
        let obstacles = self.shapes.as_ref().and_then(|_| windows(&|index| self.has_obstacle(index)));
        // Those with no cell set stay, since a view may need them.
        self.one_ways = one_ways.or(self.one_ways.take());
        for (old, new) in self.sensors.0.iter_mut().zip(sensors) {
            *old = new.or(old.take());
        }
        if let Some((shapes, obstacles)) = self.shapes.as_mut().zip(obstacles) {
            shapes.obstacles = obstacles;
        }
        // The side walls are surfaces too.
        let [columns, rows] = [X, Y].map(|axis| self.extent(axis));
        self.update_surfaces(columns.start - 1..columns.end + 1, rows.start - Surfaces::SIGHT..rows.end + 1);
    }

    /// The table of shapes, which a level of whole tiles gets now.
    pub(super) fn shapes_mut(&mut self) -> &mut Shapes {
        if self.shapes.is_none() {
            self.shapes = Some(Shapes::new(self.origin, self.size).into());
            self.fill_caches();
        }
        self.shapes.as_mut().expect("it has just been made")
    }

    /// Edits a cell of the level, and remembers what that had.
    pub(super) fn put(&mut self, place: [i32; 2], new: Filling) {
        let Some(index) = self.index(place.map(i64::from)) else { return };
        let old = self.filling(index);
        if old == new {
            return;
        }
        if *self.originals.entry(place).or_insert(old) == new {
            self.originals.remove(&place);
        }
        self.changes.note(place);
        self.replace(index, new);
    }

    /// Replaces all that is in the cell at an index. Its shape and its stack are this grid's.
    pub(super) fn replace(&mut self, index: usize, Filling { tile, shape, material, stack }: Filling) {
        let cell @ [x, y] = self.cell_at(index);
        let origin = self.origin();
        let size = self.size();
        if material != self.material_at(Some(index)) {
            self.materials.resize(self.cells.len(), 0);
            self.materials[index] = material;
        }
        if stack != self.stacks.id(index) {
            self.stacks.ids.resize(self.cells.len(), 0);
            self.stacks.ids[index] = stack;
        }
        self.cells[index] = tile;
        self.shapes.iter_mut().for_each(|shapes| shapes.ids[index] = shape);

        let set = |windows: &mut Option<Windows>, cell, is_set: bool| {
            if is_set || windows.is_some() {
                windows.get_or_insert_with(|| Windows::new(origin, size, false, |_| false)).set(cell, is_set);
            }
        };
        let has_obstacle = self.has_obstacle(index);
        self.solids.set(cell, tile == Tile::Solid);
        self.shapes.iter_mut().for_each(|shapes| shapes.obstacles.set(cell, has_obstacle));
        for sensor in Sensor::ALL {
            let has_sensor = self.has_sensor(index, sensor);
            set(&mut self.sensors[sensor], cell, has_sensor);
        }
        for cell in self.within(&[x..x + 1, y..y + 2]) {
            let is_one_way = self.is_one_way(cell);
            set(&mut self.one_ways, cell, is_one_way);
        }
        let summary = self.summary(index);
        self.overview.get_mut().into_iter().for_each(|overview| overview.set(cell, summary));
        let rows = self.extent(Y);
        self.update_surfaces(x..x + 1, y - Surfaces::SIGHT..(y + 2).min(rows.end + 1));
        self.free_places = Mutex::default();
        self.update_views(index);
    }

    /// Whether the tile that fills a cell holds only feet from above.
    #[inline]
    pub(super) fn is_one_way(&self, [x, y]: [i64; 2]) -> bool {
        match self.at([x, y]) {
            Tile::Ladder => !self.is_ladder_at([x as f64 + 0.5, y as f64 - 1e-6]),
            tile => tile == Tile::OneWay,
        }
    }

    fn has_sensor(&self, index: usize, sensor: Sensor) -> bool {
        sensor.is_in(self.cells[index], self.shape(index))
    }

    fn has_obstacle(&self, index: usize) -> bool {
        self.shape(index).iter().any(may_stop)
    }

    /// From the bottom up, since each follows from the one below.
    fn update_surfaces(&mut self, columns: Range<i64>, rows: Range<i64>) {
        if self.shapes.is_none() {
            return;
        }
        for [x, y] in rows.rev().flat_map(|y| columns.clone().map(move |x| [x, y])) {
            let contents = [self.to_meet([x, y - 1]), self.to_meet([x, y])];
            if let Some(Shapes { surfaces, obstacles, .. }) = self.shapes.as_deref_mut() {
                surfaces.update(obstacles, [x, y], contents);
            }
        }
    }

    fn to_meet(&self, cell: [i64; 2]) -> Content {
        let shape = self.index(cell).filter(|index| self.has_obstacle(*index)).map(|index| self.shape_id(index));
        match (self.is_one_way(cell), shape) {
            _ if self.at(cell) == Tile::Solid => Content::Solid,
            (true, None) => Content::OneWay,
            (true, Some(_)) => Content::OneWayAndShape,
            (false, Some(id)) => Content::Shape(id),
            (false, None) => Content::Nothing,
        }
    }
}

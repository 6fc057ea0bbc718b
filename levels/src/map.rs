//! A rectangle of tiles.

use crate::limits::{MAX_CELLS, MAX_COLLISION_LAYERS, MAX_COORDINATE};
use crate::shape::Store;
use crate::tile::{SLOPE_GLYPHS, SPAWN_GLYPH};
use crate::{Error, Marker, Shape, Tile};

/// A rectangle of tiles, and the shapes and markers in it. Cell `(x, y)` covers `x..x + 1` and `y..y + 1`, with y down.
#[derive(Clone, Debug)]
pub struct TileMap {
    origin: [i32; 2],
    size: [u32; 2],
    cells: Vec<Tile>,
    materials: Vec<u8>,
    pub(crate) shapes: Store,
    markers: Vec<Marker>,
    collision_layers: Vec<(String, TileMap)>,
}

impl TileMap {
    /// A map from rows of glyphs (see [`Tile`]), the first of which is the cell at `origin`.
    ///
    /// Short rows are padded with empty cells, because editors trim trailing spaces. Each `@` becomes a marker of one
    /// tile named `spawn`, and `/` and `\` are solid slopes of 45 degrees.
    ///
    /// # Errors
    ///
    /// [`Error::Glyph`] for an unknown character, [`Error::Empty`] for no rows or no columns, and [`Error::TooLarge`],
    /// [`Error::TooFar`] or [`Error::Shape`] past the limits.
    pub fn from_rows(rows: &[impl AsRef<str>], origin: [i32; 2]) -> Result<TileMap, Error> {
        TileMap::from_rows_with(rows, origin, &|_| None)
    }

    /// As [`from_rows`](TileMap::from_rows), with glyphs of your own. For each of those, `legend` gives the built-in glyph
    /// that it acts as, and its [material](TileMap::materials). Short rows are padded with spaces.
    ///
    /// # Errors
    ///
    /// Those of [`from_rows`](TileMap::from_rows).
    pub fn from_rows_with(
        rows: &[impl AsRef<str>],
        origin: [i32; 2],
        legend: &dyn Fn(char) -> Option<(char, u8)>,
    ) -> Result<TileMap, Error> {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        let mut map = TileMap::empty(origin.map(i64::from), [width as u64, rows.len() as u64])?;
        // By the material and the slope.
        let mut stencils = Vec::from_iter((0..=u8::MAX).map(|_| [None, None]));
        for (row, glyphs) in rows.iter().enumerate() {
            for (column, written) in (0..width).zip(glyphs.as_ref().chars().chain(std::iter::repeat(' '))) {
                let (glyph, material) = legend(written).unwrap_or((written, 0));
                map.set_material(row * width + column, material);
                if let Some(slope) = SLOPE_GLYPHS.iter().position(|(known, _)| *known == glyph) {
                    let stencil = match &mut stencils[usize::from(material)][slope] {
                        Some(stencil) => stencil,
                        none => {
                            none.insert(map.stencil(&[(Shape::under(SLOPE_GLYPHS[slope].1)?, material)], Tile::Solid)?)
                        }
                    };
                    map.stamp(stencil, [i64::from(origin[0]) + column as i64, i64::from(origin[1]) + row as i64])?;
                    continue;
                }
                map.cells[row * width + column] = Tile::from_glyph(glyph).ok_or(Error::Glyph { row, column, glyph })?;
                if glyph == SPAWN_GLYPH {
                    let min = [f64::from(origin[0]) + column as f64, f64::from(origin[1]) + row as f64];
                    map.add_marker(Marker::new("spawn", min, [1.0, 1.0]));
                }
            }
        }
        Ok(map)
    }

    /// A map of `size` columns and rows from its cells, row by row.
    ///
    /// # Errors
    ///
    /// [`Error::CellCount`] unless there are width times height cells, [`Error::Empty`] for no rows or no columns, and
    /// [`Error::TooLarge`] or [`Error::TooFar`] past the limits.
    pub fn from_cells(origin: [i32; 2], size: [u32; 2], cells: Vec<Tile>) -> Result<TileMap, Error> {
        if checked_area(origin.map(i64::from), size.map(u64::from))? != cells.len() {
            return Err(Error::CellCount { size, found: cells.len() });
        }
        Ok(TileMap {
            origin,
            size,
            cells,
            materials: Vec::new(),
            shapes: Store::default(),
            markers: Vec::new(),
            collision_layers: Vec::new(),
        })
    }

    /// The top left cell.
    pub fn origin(&self) -> [i32; 2] {
        self.origin
    }

    /// The number of columns and rows. Neither is zero.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The tile that fills each cell, row by row from the top. One that is not solid may also hold
    /// [trapezoids](TileMap::trapezoids).
    pub fn cells(&self) -> &[Tile] {
        &self.cells
    }

    /// The material of the tile that fills each cell, or nothing if they are all 0. The numbers are the caller's own. To a
    /// game that is provided with the map, they are indexes of its `materials`.
    pub fn materials(&self) -> &[u8] {
        &self.materials
    }

    /// The tile that fills a cell, or `None` outside the map.
    pub fn get(&self, x: i32, y: i32) -> Option<Tile> {
        self.index([x.into(), y.into()]).map(|index| self.cells[index])
    }

    /// The markers, in the order they were added.
    pub fn markers(&self) -> &[Marker] {
        &self.markers
    }

    /// Adds a marker. It may lie outside the map.
    pub fn add_marker(&mut self, marker: Marker) {
        self.markers.push(marker);
    }

    /// The name of each collision layer, and a map of what is in it. None of that is among this map's own cells and
    /// trapezoids, which are what nobody can ignore.
    pub fn collision_layers(&self) -> &[(String, TileMap)] {
        &self.collision_layers
    }

    /// Lays another map's tiles and shapes over this one, for all but those who ignore the name.
    ///
    /// # Errors
    ///
    /// [`Error::Rule`] if the name is empty, if the map has another origin or size or collision layers of its own, or
    /// past [`MAX_COLLISION_LAYERS`]. The limits on cells and trapezoids hold for a map and its layers together.
    pub fn add_collision_layer(&mut self, name: &str, map: TileMap) -> Result<(), Error> {
        check_collision_layers(self.collision_layers.len() + 1)?;
        self.check_room_for_layers(self.collision_layers.len() + 1)?;
        let cause = if name.is_empty() {
            "a collision layer needs a name".into()
        } else if map.origin != self.origin || map.size != self.size {
            format!("the collision layer {name:?} must have the origin and the size of its level")
        } else if !map.collision_layers.is_empty() {
            format!("the collision layer {name:?} has collision layers of its own")
        } else {
            let layers = self.collision_layers.iter().map(|(_, layer)| layer);
            let stores = Vec::from_iter(layers.chain([&*self, &map]).map(|map| &map.shapes));
            Store::check_together(&stores)?;
            Store::check_cells(&stores)?;
            self.collision_layers.push((name.into(), map));
            return Ok(());
        };
        Err(Error::Rule { cause })
    }

    /// Each layer is a map of this size.
    pub(crate) fn check_room_for_layers(&self, count: usize) -> Result<(), Error> {
        if self.cells.len() as u64 * (1 + count as u64) > MAX_CELLS {
            let [width, height] = self.size;
            let most = MAX_CELLS / self.cells.len() as u64 - 1;
            let cause = format!(
                "a level of {width} x {height} has room for {most} collision layers, since each counts its cells again \
                 toward the limit of {MAX_CELLS}"
            );
            return Err(Error::Rule { cause });
        }
        Ok(())
    }

    pub(crate) fn empty(origin: [i64; 2], size: [u64; 2]) -> Result<TileMap, Error> {
        let cells = vec![Tile::Empty; checked_area(origin, size)?];
        TileMap::from_cells(origin.map(|n| n as i32), size.map(|n| n as u32), cells)
    }

    /// Sets a cell, unless that is solid or the tile is empty. A cell that is this tile already keeps its material, unless
    /// it is given another.
    pub(crate) fn paint(&mut self, cell: [i64; 2], tile: Tile, material: u8) {
        let Some(index) = self.index(cell) else { return };
        let held = self.cells[index];
        let paints = if held == tile { material != 0 } else { held != Tile::Solid && tile != Tile::Empty };
        if paints {
            self.cells[index] = tile;
            self.set_material(index, material);
        }
    }

    fn set_material(&mut self, index: usize, material: u8) {
        if material != 0 || !self.materials.is_empty() {
            self.materials.resize(self.cells.len(), 0);
            self.materials[index] = material;
        }
    }

    pub(crate) fn index(&self, cell: [i64; 2]) -> Option<usize> {
        let [column, row] = [0, 1].map(|axis| cell[axis] - i64::from(self.origin[axis]));
        let [width, height] = self.size.map(i64::from);
        ((0..width).contains(&column) && (0..height).contains(&row)).then(|| (row * width + column) as usize)
    }
}

impl PartialEq for TileMap {
    fn eq(&self, other: &TileMap) -> bool {
        (self.origin, self.size, &self.cells, &self.markers) == (other.origin, other.size, &other.cells, &other.markers)
            && self.materials == other.materials
            && self.trapezoids().eq(other.trapezoids())
            && self.collision_layers == other.collision_layers
    }
}

pub(crate) fn check_collision_layers(count: usize) -> Result<(), Error> {
    if count > MAX_COLLISION_LAYERS {
        return Err(Error::Rule { cause: format!("a level has at most {MAX_COLLISION_LAYERS} collision layers") });
    }
    Ok(())
}

/// The number of cells in a rectangle that keeps to the limits.
pub(crate) fn checked_area(origin: [i64; 2], size: [u64; 2]) -> Result<usize, Error> {
    let area = size[0].saturating_mul(size[1]);
    if area == 0 {
        return Err(Error::Empty);
    }
    if area > MAX_CELLS {
        return Err(Error::TooLarge { size });
    }
    let last = [0, 1].map(|axis| origin[axis].saturating_add(size[axis] as i64 - 1));
    match [origin, last].into_iter().find(|cell| cell.iter().any(|n| n.unsigned_abs() > MAX_COORDINATE as u64)) {
        Some(cell) => Err(Error::TooFar { cell }),
        None => Ok(area as usize),
    }
}

//! The trapezoids of a map, and how shapes get there.

use std::ops::Range;

use super::clip::{Part, cut};
use super::{Effort, Shape, Trapezoid};
use crate::layer::Area;
use crate::limits::{MAX_CELL_TRAPEZOIDS, MAX_TRAPEZOIDS};
use crate::{Error, Tile, TileMap};

#[derive(Clone, Debug)]
pub(crate) struct Store {
    /// Each is kept once, however many cells it is stamped on.
    trapezoids: Vec<Trapezoid>,
    /// The index of a cell, and that of a trapezoid in it.
    placed: Vec<[u32; 2]>,
    /// How many each cell has. It is empty until there is one.
    counts: Vec<u16>,
    effort: Effort,
}

impl Default for Store {
    fn default() -> Store {
        Store { trapezoids: Vec::new(), placed: Vec::new(), counts: Vec::new(), effort: Effort(Effort::MOST) }
    }
}

/// Shapes that were cut once for one map, to be stamped on many of its cells.
pub(crate) struct Stencil {
    tile: Tile,
    /// Each a column, and the rows that are filled in it.
    whole: Vec<(i64, Range<i64>)>,
    /// Each a cell, and the index of a trapezoid.
    partial: Vec<([i64; 2], u32)>,
}

impl TileMap {
    /// Adds a shape that acts as `tile`. Cells that it fills become that tile, and the rest of it becomes
    /// [trapezoids](TileMap::trapezoids). What lies outside the map is left out, and [`Tile::Empty`] adds nothing.
    ///
    /// # Errors
    ///
    /// [`Error::Shape`] past [`MAX_TRAPEZOIDS`] or [`MAX_CELL_TRAPEZOIDS`], or if the map's shapes are too large or too
    /// tangled to cut. The map is then as it was.
    pub fn add_shape(&mut self, shape: &Shape, tile: Tile) -> Result<(), Error> {
        let area = Area { origin: self.origin().map(i64::from), size: self.size().map(u64::from) };
        let kept = self.shapes.trapezoids.len();
        let added = self.cut([(shape, area)], tile).and_then(|stencil| self.stamp(&stencil, [0, 0]));
        added.inspect_err(|_| self.shapes.trapezoids.truncate(kept))
    }

    /// The parts of shapes in the cells that they do not fill, each with its cell, in the order in which they were
    /// added. A solid cell has none.
    pub fn trapezoids(&self) -> impl Iterator<Item = ([i32; 2], &Trapezoid)> {
        let ([left, top], width) = (self.origin(), self.size()[0]);
        let placed = self.shapes.placed.iter().filter(|[cell, _]| self.cells()[*cell as usize] != Tile::Solid);
        placed.map(move |&[cell, index]| {
            ([left + (cell % width) as i32, top + (cell / width) as i32], &self.shapes.trapezoids[index as usize])
        })
    }

    /// The shapes are relative to the top left corner of the cell that is stamped, and may reach beyond it.
    pub(crate) fn stencil(&mut self, shapes: &[Shape], tile: Tile) -> Result<Stencil, Error> {
        // A polygon's area leaves out the row or column under its far edge, where one with no thickness lies.
        let around = |area: Area| Area { size: area.size.map(|side| side + 1), ..area };
        self.cut(shapes.iter().filter_map(|shape| Some((shape, around(shape.area()?)))), tile)
    }

    /// Leaves out what misses the map. An error changes nothing.
    pub(crate) fn stamp(&mut self, stencil: &Stencil, [x, y]: [i64; 2]) -> Result<(), Error> {
        let cells: i64 = stencil.whole.iter().map(|(_, rows)| rows.end - rows.start).sum();
        // The first cell is paid for by the tile that asks for the stamp.
        self.shapes.effort.spend((cells as u64 + stencil.partial.len() as u64).saturating_sub(1))?;
        let before = self.shapes.placed.len();
        for &([column, row], trapezoid) in &stencil.partial {
            if let Err(error) = self.place([x + column, y + row], trapezoid) {
                let Store { placed, counts, .. } = &mut self.shapes;
                placed.drain(before..).for_each(|[cell, _]| counts[cell as usize] -= 1);
                return Err(error);
            }
        }
        for (column, rows) in &stencil.whole {
            rows.clone().for_each(|row| _ = self.paint([x + column, y + row], stencil.tile));
        }
        Ok(())
    }

    fn cut<'a>(&mut self, shapes: impl IntoIterator<Item = (&'a Shape, Area)>, tile: Tile) -> Result<Stencil, Error> {
        let Store { trapezoids, effort, .. } = &mut self.shapes;
        let mut stencil = Stencil { tile, whole: Vec::new(), partial: Vec::new() };
        for (shape, area) in shapes.into_iter().filter(|_| tile != Tile::Empty) {
            for (column, part) in cut(shape, tile, area, effort)? {
                match part {
                    Part::Whole { rows } => stencil.whole.push((column, rows)),
                    Part::Partial { row, trapezoid } => {
                        stencil.partial.push(([column, row], trapezoids.len() as u32));
                        trapezoids.push(trapezoid);
                    }
                }
            }
        }
        Ok(stencil)
    }

    fn place(&mut self, cell: [i64; 2], trapezoid: u32) -> Result<(), Error> {
        let Some(index) = self.index(cell).filter(|index| self.cells()[*index] != Tile::Solid) else { return Ok(()) };
        if self.shapes.counts.is_empty() {
            self.shapes.counts = vec![0; self.cells().len()];
        }
        let Store { placed, counts, .. } = &mut self.shapes;
        if placed.len() == MAX_TRAPEZOIDS {
            return Err(Error::shape(format!("the shapes make more than the limit of {MAX_TRAPEZOIDS} trapezoids")));
        }
        if usize::from(counts[index]) == MAX_CELL_TRAPEZOIDS {
            let [x, y] = cell;
            let limit = format!("the limit of {MAX_CELL_TRAPEZOIDS} trapezoids");
            return Err(Error::shape(format!("the shapes in cell ({x}, {y}) make more than {limit}")));
        }
        counts[index] += 1;
        placed.push([index as u32, trapezoid]);
        Ok(())
    }
}

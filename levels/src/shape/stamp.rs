//! How shapes get on to a map: cut once into a stencil, and stamped on its cells.

use std::ops::Range;

use lockstride_floats::StandardFloats;

use super::clip::{Part, cut};
use super::store::MAX_DISTINCT;
use super::store::{SHARING, Store};
use super::{Shape, Trapezoid};
use crate::layer::Area;
use crate::limits::{MAX_CELL_TRAPEZOIDS, MAX_TRAPEZOIDS};
use crate::{Error, Tile, TileMap};

/// Its index in [`SHARING`].
fn sharing_rank(tile: Tile) -> Option<usize> {
    SHARING.iter().position(|kind| *kind == tile)
}

/// Shapes that were cut once for one map, to be stamped on many of its cells.
pub(crate) struct Stencil {
    tile: Tile,
    /// Each a column, the rows that are filled in it, and their material.
    whole: Vec<(i64, Range<i64>, u8)>,
    /// Each a cell, and the index of a trapezoid.
    partial: Vec<([i64; 2], u32)>,
}

impl Stencil {
    fn whole_cells(&self, [x, y]: [i64; 2]) -> impl Iterator<Item = ([i64; 2], u8)> {
        let columns = self.whole.iter();
        columns
            .flat_map(move |(column, rows, material)| rows.clone().map(move |row| ([x + column, y + row], *material)))
    }
}

impl TileMap {
    /// Adds a shape that acts as `tile`. Cells that it fills become that tile, and the rest of it becomes
    /// [trapezoids](TileMap::trapezoids). What lies outside the map is left out, and [`Tile::Empty`] adds nothing.
    ///
    /// Solid hides all else. Where two other kinds fill a cell, it keeps both: the first of one-way, ladder, hazard and
    /// goal as its tile, and the other as a [whole](Trapezoid::whole) trapezoid.
    ///
    /// # Errors
    ///
    /// [`Error::Shape`] past [`MAX_TRAPEZOIDS`] or [`MAX_CELL_TRAPEZOIDS`], or if the map's shapes are too many, too
    /// large or too tangled to cut. The map is then as it was.
    pub fn add_shape(&mut self, shape: &Shape, tile: Tile) -> Result<(), Error> {
        self.add_shape_with(shape, tile, 0)
    }

    /// As [`add_shape`](TileMap::add_shape), for one of a [material](TileMap::materials). With [`Tile::Empty`] it is a
    /// floor, which gives its material to the empty cells whose middle it covers.
    ///
    /// # Errors
    ///
    /// Those of [`add_shape`](TileMap::add_shape).
    pub fn add_shape_with(&mut self, shape: &Shape, tile: Tile, material: u8) -> Result<(), Error> {
        let _floats = StandardFloats::enter();
        let area = Area { origin: self.origin().map(i64::from), size: self.size().map(u64::from) };
        let kept = self.shapes.trapezoids.len();
        let added = self.cut([(shape, material, area)], tile).and_then(|stencil| self.stamp(&stencil, [0, 0]));
        added.inspect_err(|_| self.shapes.trapezoids.truncate(kept))
    }

    /// The parts of shapes that are not their cell's tile, each with its cell, in the order in which they were added. A
    /// solid cell has none.
    pub fn trapezoids(&self) -> impl Iterator<Item = ([i32; 2], &Trapezoid)> {
        let [left, top] = self.origin();
        let width = self.size()[0];
        let placed = self.shapes.placed.iter().filter(|[cell, _]| self.cells()[*cell as usize] != Tile::Solid);
        placed.map(move |&[cell, index]| {
            ([left + (cell % width) as i32, top + (cell / width) as i32], &self.shapes.trapezoids[index as usize])
        })
    }

    /// Each shape has its material, is relative to the top left corner of the cell that is stamped, and may reach
    /// beyond that.
    pub(crate) fn stencil(&mut self, shapes: &[(Shape, u8)], tile: Tile) -> Result<Stencil, Error> {
        // A polygon's area leaves out the row or column under its far edge, where one with no thickness lies.
        let around = |area: Area| Area { size: area.size.map(|side| side + 1), ..area };
        self.cut(shapes.iter().filter_map(|(shape, material)| Some((shape, *material, around(shape.area()?)))), tile)
    }

    /// Leaves out what misses the map. An error changes nothing.
    pub(crate) fn stamp(&mut self, stencil: &Stencil, origin: [i64; 2]) -> Result<(), Error> {
        let cells: i64 = stencil.whole.iter().map(|(_, rows, _)| rows.end - rows.start).sum();
        // The first cell is paid for by the tile that asks for the stamp.
        self.shapes.effort.spend((cells as u64 + stencil.partial.len() as u64).saturating_sub(1))?;
        let kept = self.shapes.placed.len();
        self.place_all(stencil, origin).inspect_err(|_| self.shapes.unplace(kept))?;
        let rank = sharing_rank(stencil.tile);
        for (cell, material) in stencil.whole_cells(origin) {
            if self.rank_at(cell).zip(rank).is_none_or(|(held, rank)| rank <= held) {
                self.paint(cell, stencil.tile, material);
            }
        }
        Ok(())
    }

    /// All of a stamp that can fail. It changes no cell's tile, so that it can be taken back.
    fn place_all(&mut self, stencil: &Stencil, [x, y]: [i64; 2]) -> Result<(), Error> {
        for &([column, row], trapezoid) in &stencil.partial {
            self.place([x + column, y + row], trapezoid)?;
        }
        let Some(rank) = sharing_rank(stencil.tile) else { return Ok(()) };
        for (cell, _) in stencil.whole_cells([x, y]) {
            if let Some(held) = self.rank_at(cell).filter(|held| *held != rank) {
                self.share(cell, held.max(rank))?;
            }
        }
        Ok(())
    }

    fn rank_at(&self, cell: [i64; 2]) -> Option<usize> {
        sharing_rank(self.cells()[self.index(cell)?])
    }

    /// Places the whole trapezoid of a kind, once for a cell however many shapes fill it.
    fn share(&mut self, cell: [i64; 2], rank: usize) -> Result<(), Error> {
        let Some(index) = self.index(cell) else { return Ok(()) };
        if self.shapes.shared.is_empty() {
            self.shapes.shared = vec![0; self.cells().len()];
        }
        if self.shapes.shared[index] & (1 << rank) == 0 {
            self.place(cell, rank as u32)?;
            self.shapes.shared[index] |= 1 << rank;
        }
        Ok(())
    }

    fn cut<'a>(
        &mut self,
        shapes: impl IntoIterator<Item = (&'a Shape, u8, Area)>,
        tile: Tile,
    ) -> Result<Stencil, Error> {
        let Store { trapezoids, effort, .. } = &mut self.shapes;
        let mut stencil = Stencil { tile, whole: Vec::new(), partial: Vec::new() };
        for (shape, material, area) in
            shapes.into_iter().filter(|(_, material, _)| tile != Tile::Empty || *material != 0)
        {
            for (column, part) in cut(shape, tile, area, effort)? {
                match part {
                    Part::Whole { rows } => stencil.whole.push((column, rows, material)),
                    Part::Partial { row, trapezoid } if tile == Tile::Empty => {
                        stencil.whole.extend(trapezoid.covers_middle().then_some((column, row..row + 1, material)));
                    }
                    Part::Partial { .. } if trapezoids.len() == SHARING.len() + MAX_DISTINCT => {
                        let limit = format!("the limit of {MAX_DISTINCT} distinct trapezoids");
                        return Err(Error::shape(format!(
                            "the shapes make more than {limit}; use fewer or simpler ones"
                        )));
                    }
                    Part::Partial { row, trapezoid } => {
                        stencil.partial.push(([column, row], trapezoids.len() as u32));
                        trapezoids.push(Trapezoid { material, ..trapezoid });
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
            let limit = format!("the limit of {MAX_TRAPEZOIDS} trapezoids");
            let advice = "take the shapes off tiles that should fill their cell, or snap their corners to it";
            return Err(Error::shape(format!("the shapes make more than {limit}; {advice}")));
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

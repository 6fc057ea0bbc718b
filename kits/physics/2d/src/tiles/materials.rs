//! The material of what a box stands on, or is in front of.

use lockstride_engine::math::max;
use lockstride_levels::{Tile, Trapezoid};

use super::shapes::{Face, Obstacle, may_stop};
use super::stacks::Filling;
use super::views::Views;
use super::{Fit, TileGrid, cell};
use crate::rect::{Rect, X, Y};

/// Feet this near to a top are on it. In tiles, and above the rounding of a coordinate at the edge of a level.
pub(crate) const ON_TOP: f64 = 1e-6;

/// What holds a box up.
#[derive(Clone, Copy)]
pub(super) struct Support<'a> {
    pub(super) material: u8,
    pub(super) cell: [i64; 2],
    /// None for the tile that fills the cell.
    pub(super) trapezoid: Option<&'a Trapezoid>,
}

impl TileGrid {
    /// False if every tile and shape has the default.
    #[inline]
    pub(crate) fn has_materials(&self) -> bool {
        !self.materials.is_empty()
    }

    /// The tile that fills each cell, row by row, and its material unless none has any.
    #[inline]
    pub(crate) fn cells_and_materials(&self) -> (&[Tile], &[u8]) {
        (&self.cells, &self.materials)
    }

    /// That of the tile that fills the cell of a point.
    #[inline]
    pub(crate) fn material_behind(&self, point: [f64; 2]) -> u8 {
        self.material_at(self.index(point.map(cell)))
    }

    /// That of the tile or shape that holds a box up, nearest to the middle of its feet.
    #[inline]
    pub(crate) fn material_under(&self, rect: Rect) -> u8 {
        if !self.has_materials() {
            return 0;
        }
        let feet = rect.max(Y);
        let row = cell(feet + ON_TOP);
        if let Some(index) = self.index([cell(middle(rect)), row])
            && matches!(self.cells[index], Tile::Solid | Tile::OneWay) & (feet - ON_TOP <= row as f64)
        {
            return self.materials[index];
        }
        self.support(rect).map_or(0, |support| support.material)
    }

    /// That tile or shape, also for a box on a ledge or a ladder's top.
    #[inline(never)]
    pub(super) fn support<'a>(&'a self, rect: Rect) -> Option<Support<'a>> {
        let columns = Fit::Skin.along(rect, X);
        let feet = rect.max(Y);
        let row = cell(feet + ON_TOP);
        let mut nearest = (f64::INFINITY, None);
        // On a tie, as where one shape lies over another, one that has a material stands.
        let mut offer = |left: f64, right: f64, support: Support<'a>| {
            let distance = max(max(left - middle(rect), middle(rect) - right), 0.0);
            if distance < nearest.0 || distance == nearest.0 && support.material != 0 {
                nearest = (distance, Some(support));
            }
        };
        if feet - ON_TOP <= row as f64 {
            let under = self.within(&[columns.clone(), row..row + 1]);
            for cell in under.filter(|cell| self.at(*cell) == Tile::Solid || self.is_one_way(*cell)) {
                let material = self.material_at(self.index(cell));
                offer(cell[X] as f64, (cell[X] + 1) as f64, Support { material, cell, trapezoid: None });
            }
        }
        for cell in self.within(&[columns, cell(feet - ON_TOP)..row + 1]) {
            for trapezoid in self.content(cell).1.iter().filter(|trapezoid| may_stop(trapezoid)) {
                let shape = Obstacle::new(trapezoid, cell);
                if shape.spans(rect) && shape.gap(Face::Top, rect).abs() <= ON_TOP + shape.slop(Face::Top) {
                    offer(
                        shape.left,
                        shape.right,
                        Support { material: shape.material, cell, trapezoid: Some(trapezoid) },
                    );
                }
            }
        }
        nearest.1
    }

    /// That of a cell's first shape, or else of its tile.
    pub(super) fn material_of(&self, filling: Filling) -> u8 {
        let shape = self.shapes.as_ref().and_then(|shapes| shapes.list(filling.shape).first());
        shape.map_or(filling.material, |trapezoid| trapezoid.material)
    }

    /// Gives each material the index at its number.
    pub(super) fn renumber_materials(&mut self, indexes: &[u8]) {
        let of_shapes = self.shapes.iter_mut().flat_map(|shapes| shapes.materials_mut());
        self.materials.iter_mut().chain(of_shapes).for_each(|material| *material = indexes[usize::from(*material)]);
        self.stacks.renumber_materials(indexes);
        self.views = Views::default();
    }
}

#[inline]
fn middle(rect: Rect) -> f64 {
    rect.min[X] + rect.size[X] / 2.0
}

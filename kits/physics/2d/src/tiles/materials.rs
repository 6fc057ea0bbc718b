//! The material of what a box stands on, or is in front of.

use lockstride_engine::math::max;
use lockstride_levels::Tile;

use super::shapes::{Face, Obstacle, may_stop};
use super::{Fit, TileGrid, cell};
use crate::rect::{Rect, X, Y};

/// Feet this near to a top are on it. In tiles, and above the rounding of a coordinate at the edge of a level.
const TOUCH: f64 = 1e-6;

impl TileGrid {
    /// False if every tile and shape has the default.
    #[inline]
    pub(crate) fn has_materials(&self) -> bool {
        !self.materials.is_empty()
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
        let row = cell(feet + TOUCH);
        if let Some(index) = self.index([cell(middle(rect)), row])
            && matches!(self.cells[index], Tile::Solid | Tile::OneWay) & (feet - TOUCH <= row as f64)
        {
            return self.materials[index];
        }
        self.material_of_support(rect).unwrap_or(0)
    }

    /// The same for a box on a ledge, a shape or a ladder's top. There is none if nothing holds it.
    #[inline(never)]
    pub(super) fn material_of_support(&self, rect: Rect) -> Option<u8> {
        let columns = Fit::Skin.along(rect, X);
        let feet = rect.max(Y);
        let row = cell(feet + TOUCH);
        let mut nearest = (f64::INFINITY, None);
        // On a tie, as where one shape lies over another, one that has a material stands.
        let mut offer = |left: f64, right: f64, material: u8| {
            let distance = max(max(left - middle(rect), middle(rect) - right), 0.0);
            if distance < nearest.0 || distance == nearest.0 && material != 0 {
                nearest = (distance, Some(material));
            }
        };
        if feet - TOUCH <= row as f64 {
            let under = self.within(&[columns.clone(), row..row + 1]);
            for cell in under.filter(|cell| self.at(*cell) == Tile::Solid || self.is_one_way(*cell)) {
                offer(cell[X] as f64, (cell[X] + 1) as f64, self.material_at(self.index(cell)));
            }
        }
        for cell in self.within(&[columns, cell(feet - TOUCH)..row + 1]) {
            for trapezoid in self.content(cell).1.iter().filter(|trapezoid| may_stop(trapezoid)) {
                let shape = Obstacle::new(trapezoid, cell);
                if shape.spans(rect) && shape.gap(Face::Top, rect).abs() <= TOUCH + shape.slop(Face::Top) {
                    offer(shape.left, shape.right, shape.material);
                }
            }
        }
        nearest.1
    }

    /// Gives each material the index at its number.
    pub(super) fn renumber_materials(&mut self, indexes: &[u8]) {
        let of_shapes = self.shapes.iter_mut().flat_map(|shapes| shapes.materials_mut());
        self.materials.iter_mut().chain(of_shapes).for_each(|material| *material = indexes[usize::from(*material)]);
    }
}

#[inline]
fn middle(rect: Rect) -> f64 {
    rect.min[X] + rect.size[X] / 2.0
}

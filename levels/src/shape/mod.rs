//! Collision shapes, and the trapezoids that a map keeps of them.
//!
//! A shape is cut by a trapezoidal decomposition, and then along the grid. So the grid is the broad phase of every
//! query, an edit replaces all of one cell, and the inside of a large shape is ordinary whole tiles.

mod clip;
mod decompose;
mod order;
mod stamp;
mod store;

use lockstride_floats::StandardFloats;

use crate::layer::Area;
use crate::limits::{MAX_COORDINATE, MAX_CORNERS};
use crate::{Error, Tile};
pub(crate) use store::Store;

/// Corners are rounded to this many parts of a tile. That takes the noise out of a turned shape that lies on the grid.
const PRECISION: f64 = (1_u64 << 32) as f64;
/// An edge that is steeper than this is made vertical.
const MAX_SLOPE: f64 = 1e6;

/// A polygon or a polyline, in tiles with y down.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    corners: Vec<[f64; 2]>,
    is_closed: bool,
}

impl Shape {
    /// A filled polygon. It may be concave, and where it crosses itself the even-odd rule says what is inside.
    ///
    /// # Errors
    ///
    /// [`Error::Shape`] for more than [`MAX_CORNERS`] corners, or one that is not within [`MAX_COORDINATE`] of zero.
    pub fn polygon(corners: impl IntoIterator<Item = [f64; 2]>) -> Result<Shape, Error> {
        let _floats = StandardFloats::enter();
        Shape::new(corners, true)
    }

    /// A line with no thickness.
    ///
    /// # Errors
    ///
    /// As [`polygon`](Shape::polygon).
    pub fn polyline(corners: impl IntoIterator<Item = [f64; 2]>) -> Result<Shape, Error> {
        let _floats = StandardFloats::enter();
        Shape::new(corners, false)
    }

    /// The part of the cell at zero that is under a straight top, given by its heights above the cell's bottom.
    ///
    /// # Errors
    ///
    /// As [`polygon`](Shape::polygon).
    pub fn under([left, right]: [f64; 2]) -> Result<Shape, Error> {
        let _floats = StandardFloats::enter();
        Shape::polygon([[0.0, 1.0 - left], [1.0, 1.0 - right], [1.0, 1.0], [0.0, 1.0]])
    }

    /// Its corners, in order.
    pub fn corners(&self) -> &[[f64; 2]] {
        &self.corners
    }

    fn new(corners: impl IntoIterator<Item = [f64; 2]>, is_closed: bool) -> Result<Shape, Error> {
        let mut corners: Vec<_> = corners.into_iter().take(MAX_CORNERS + 1).collect();
        if corners.len() > MAX_CORNERS {
            return Err(Error::shape(format!("a shape has more than the limit of {MAX_CORNERS} corners")));
        }
        let is_near = |corner: &&[f64; 2]| corner.iter().all(|part| part.abs() <= f64::from(MAX_COORDINATE));
        if let Some([x, y]) = corners.iter().find(|corner| !is_near(corner)) {
            let cause = format!("the corner ({x}, {y}) of a shape is beyond the limit of ±{MAX_COORDINATE} tiles");
            return Err(Error::shape(cause));
        }
        corners.as_flattened_mut().iter_mut().for_each(|part| *part = (*part * PRECISION).round() / PRECISION + 0.0);
        let mut shape = Shape { corners, is_closed };
        for index in 0..shape.edges().count() {
            let next = (index + 1) % shape.corners.len();
            let from = shape.corners[index];
            let to = shape.corners[next];
            if (to[0] - from[0]).abs() * MAX_SLOPE < (to[1] - from[1]).abs() {
                shape.corners[next][0] = from[0];
            }
        }
        Ok(shape)
    }

    fn edges(&self) -> impl Iterator<Item = [[f64; 2]; 2]> {
        let closing = self.corners.first().filter(|_| self.is_closed);
        self.corners.iter().zip(self.corners.iter().skip(1).chain(closing)).map(|(from, to)| [*from, *to])
    }

    /// The cells that it may lie in. A line on a cell's edge belongs to the cell below it, or right of it.
    pub(crate) fn area(&self) -> Option<Area> {
        let mut area = Area::around(self.corners.iter().map(|corner| corner.map(|part| part.floor() as i64)))?;
        for axis in [0, 1] {
            let last = (area.span(axis).end - 1) as f64;
            if self.is_closed && area.size[axis] > 1 && self.corners.iter().all(|corner| corner[axis] <= last) {
                area.size[axis] -= 1;
            }
        }
        Some(area)
    }
}

/// The part of a shape in one cell, with vertical sides. It is in tiles from the cell's top left corner, with y down.
///
/// A piece of a polyline has no thickness: its top is its bottom, or its left side is its right.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trapezoid {
    /// The x of its left side.
    pub left: f64,
    /// The x of its right side.
    pub right: f64,
    /// Its upper edge.
    pub top: Edge,
    /// Its lower edge.
    pub bottom: Edge,
    /// What it does to a body.
    pub tile: Tile,
    /// Whether its top is part of the shape's outline, and not a cut along the grid.
    pub is_exposed: bool,
    /// The number of its [material](crate::TileMap::materials).
    pub material: u8,
}

/// The top or the bottom of a [`Trapezoid`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// Its y at the trapezoid's left side.
    pub y: f64,
    /// How much y grows for each tile to the right.
    pub slope: f64,
}

impl Trapezoid {
    /// All of a cell.
    pub const fn whole(tile: Tile) -> Trapezoid {
        let top = Edge { y: 0.0, slope: 0.0 };
        Trapezoid { left: 0.0, right: 1.0, top, bottom: Edge { y: 1.0, ..top }, tile, is_exposed: true, material: 0 }
    }

    /// Whether the middle of its cell is in it.
    fn covers_middle(&self) -> bool {
        let [top, bottom] = [self.top, self.bottom].map(|edge| edge.y + edge.slope * (0.5 - self.left));
        (self.left..self.right).contains(&0.5) && (top..bottom).contains(&0.5)
    }

    /// Its corners, clockwise from the top left. Some may coincide.
    pub fn corners(&self) -> [[f64; 2]; 4] {
        let at_right = |edge: Edge| [self.right, edge.y + edge.slope * (self.right - self.left)];
        [[self.left, self.top.y], at_right(self.top), at_right(self.bottom), [self.left, self.bottom.y]]
    }
}

/// The steps that cutting and placing may yet take. A few corners can span a vast area, or cross very often.
#[derive(Clone, Debug)]
struct Effort(u64);

impl Effort {
    const MOST: u64 = 1 << 27;
    /// What an edge in a slab, or a trapezoid in a cell, costs beside a whole cell.
    const PART: u64 = 16;

    fn spend(&mut self, steps: u64) -> Result<(), Error> {
        let cause = || format!("the shapes are too large or too tangled: cutting takes over {} steps", Effort::MOST);
        self.0 = self.0.checked_sub(steps).ok_or_else(|| Error::shape(cause()))?;
        Ok(())
    }
}

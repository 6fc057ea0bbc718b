//! A trapezoid at its place in the level, as a box meets it.
//!
//! Its sides are vertical. So a box that shares some x with it is over it, under it or in it, and which of those follows
//! from two heights: that of the highest point under the box, and that of the lowest point over it.

use lockstride_engine::Entity;
use lockstride_engine::math::clamp;
use lockstride_levels::{Edge, Tile, Trapezoid};

use crate::rect::{Rect, SKIN, X, Y};

/// An obstacle's top or its bottom.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Face {
    Top,
    Bottom,
}

impl Face {
    /// The sign of a move in y that runs into it.
    #[inline]
    pub(crate) fn way(self) -> f64 {
        if self == Self::Top { 1.0 } else { -1.0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub(crate) left: f64,
    pub(crate) right: f64,
    pub(crate) top: Edge,
    pub(crate) bottom: Edge,
    pub(crate) tile: Tile,
    /// That of a shape. Whole tiles and movers leave it at 0.
    pub(crate) material: u8,
    /// The mover that it is, if it is one.
    pub(crate) mover: Entity,
}

impl Obstacle {
    #[inline]
    pub(crate) fn new(trapezoid: &Trapezoid, cell: [i64; 2]) -> Self {
        let [x, y] = cell.map(|line| line as f64);
        let placed = |edge: Edge| Edge { y: y + edge.y, ..edge };
        let Trapezoid { left, right, top, bottom, tile, material, .. } = *trapezoid;
        Self {
            left: x + left,
            right: x + right,
            top: placed(top),
            bottom: placed(bottom),
            tile,
            material,
            mover: Entity::NONE,
        }
    }

    pub(crate) fn of_box(rect: Rect, tile: Tile, mover: Entity) -> Self {
        let [top, bottom] = [rect.min[Y], rect.max(Y)].map(|y| Edge { y, slope: 0.0 });
        Self { left: rect.min[X], right: rect.max(X), top, bottom, tile, material: 0, mover }
    }

    #[inline]
    pub(crate) fn edge(&self, face: Face) -> Edge {
        if face == Face::Top { self.top } else { self.bottom }
    }

    /// The y of a face at an x, or at its nearer end.
    #[inline]
    pub(crate) fn y_at(&self, face: Face, x: f64) -> f64 {
        let edge = self.edge(face);
        edge.y + edge.slope * (clamp(x, self.left, self.right) - self.left)
    }

    /// Whether it shares some x with a body. As for whole tiles, the skin is on the body's right.
    #[inline]
    pub(crate) fn spans(&self, rect: Rect) -> bool {
        // A box is put exactly against the right side of a shape, but a mover's side has its own rounding.
        let skin = if self.mover == Entity::NONE { 0.0 } else { SKIN };
        rect.min[X] + skin < self.right && rect.max(X) - SKIN >= self.left
    }

    /// The y of the corner of a box that touches a face.
    #[inline]
    pub(crate) fn contact(&self, face: Face, rect: Rect) -> f64 {
        let is_right_nearer = self.edge(face).slope * face.way() < 0.0;
        let y = self.y_at(face, if is_right_nearer { rect.max(X) } else { rect.min[X] });
        if face == Face::Top { y - rect.size[Y] } else { y }
    }

    /// How far a box can go in y until it touches a face. It is negative past the face.
    #[inline]
    pub(crate) fn gap(&self, face: Face, rect: Rect) -> f64 {
        (self.contact(face, rect) - rect.min[Y]) * face.way()
    }

    /// How far in y a move may end past a face. The steeper that is, the more the rounding of x shows in y.
    #[inline]
    pub(crate) fn skin(&self, face: Face) -> f64 {
        SKIN * (1.0 + self.edge(face).slope.abs())
    }

    /// How far past a face a box still counts as outside. It is well over the skin, so that rounding lets nobody in.
    #[inline]
    pub(crate) fn slop(&self, face: Face) -> f64 {
        4.0 * self.skin(face)
    }

    /// Whether a box is on the outer side of a face.
    #[inline]
    pub(crate) fn faces(&self, face: Face, rect: Rect) -> bool {
        self.gap(face, rect) >= -self.slop(face)
    }

    #[inline]
    pub(crate) fn overlaps(&self, rect: Rect) -> bool {
        self.spans(rect) && !self.faces(Face::Top, rect) && !self.faces(Face::Bottom, rect)
    }
}

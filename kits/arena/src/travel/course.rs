//! The arena and the boxes that a circle moves among, and their walls.

use super::motion::Body;
use super::wall::{Placed, Wall};
use crate::{Edge, Wrap};

pub(crate) struct Course<'a, Boxes> {
    pub(crate) arena: Option<Body<'a>>,
    /// Those of the arena.
    pub(crate) seams: &'a Wrap,
    pub(crate) boxes: Boxes,
}

impl<'a, Boxes: Iterator<Item = Body<'a>> + Clone> Course<'a, Boxes> {
    pub(super) fn walls(&self, radius: f64) -> impl Iterator<Item = Wall<'a>> {
        self.placed(radius).flat_map(|placed| Edge::ALL.map(|edge| placed.wall(edge)))
    }

    pub(super) fn placed(&self, radius: f64) -> impl Iterator<Item = Placed<'a>> {
        self.arena.map(|arena| Placed::arena(arena, radius)).into_iter().chain(self.placed_boxes(radius))
    }

    /// Each box, and each copy of it that a circle could touch across a seam.
    pub(super) fn placed_boxes(&self, radius: f64) -> impl Iterator<Item = Placed<'a>> {
        let seams = self.seams;
        self.boxes.clone().flat_map(move |body| {
            let [right, left] = body.ghosts(0, seams, radius);
            let [down, up] = body.ghosts(1, seams, radius);
            let xs = [Some(0.0), right, left];
            let ys = [Some(0.0), down, up];
            let cells = if right.or(left).or(down).or(up).is_some() { 9 } else { 1 };
            (0..cells).filter_map(move |cell| {
                Some(Placed { body, shift: [xs[cell % 3]?, ys[cell / 3]?], is_outer: false, radius })
            })
        })
    }
}

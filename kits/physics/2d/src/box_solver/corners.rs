//! The way past a corner that a box would only just clip.

use lockstride_engine::math::min;
use lockstride_levels::Tile;

use super::heap::HEAP;
use super::solver::BoxSolver;
use crate::rect::Rect;
use crate::tiles::Fit;

impl BoxSolver<'_> {
    /// Whether a box is in no tile, shape or mover that pushes.
    pub fn is_free(&self, position: [f64; 2]) -> bool {
        self.scene.is_free(self.settings.rect_at(position))
    }

    /// The nearest place across an axis from which nothing is in the way of a move by `stride` along it. The place is within
    /// `range` and passes a test, and nothing is in the way there either.
    pub fn way_past(
        &self,
        position: [f64; 2],
        axis: usize,
        stride: f64,
        range: [f64; 2],
        accepts: impl Fn(f64) -> bool,
    ) -> Option<f64> {
        let across = 1 - axis;
        let rect = self.settings.rect_at(position);
        let passed = stretched(rect, axis, stride);
        let searched = stretched(passed.with(across, range[0]), across, range[1] - range[0]);
        let distance = |place: &f64| (place - position[across]).abs();
        let is_open = |place: f64| {
            self.scene.is_free(passed.with(across, place))
                && self.scene.is_free(stretched(rect, across, place - position[across]))
        };
        self.flush_places(searched, across)
            .filter(|place| (range[0]..=range[1]).contains(place) && is_open(*place) && accepts(*place))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Each place on an axis at which a box rests against a side of a cell, a shape or a mover in a region.
    pub(super) fn flush_places(&self, region: Rect, axis: usize) -> impl Iterator<Item = f64> {
        let size = self.settings.size[axis];
        let cells = Fit::Skin.cells(region);
        let lines = cells[axis].clone().map(|line| [line as f64, (line + 1) as f64]);
        let shapes = self.scene.tiles.shapes_among(cells, &[Tile::Solid]).map(move |(_, shape)| shape.extent(axis));
        let pushers = self.scene.pushers_in(region).take(HEAP).map(move |it| [it.now.min[axis], it.now.max(axis)]);
        lines.chain(shapes).chain(pushers).flat_map(move |[low, high]| [low - size, high])
    }
}

/// All that a box covers as it goes so far along an axis.
fn stretched(rect: Rect, axis: usize, way: f64) -> Rect {
    let mut size = rect.size;
    size[axis] += way.abs();
    Rect { size, ..rect.with(axis, rect.min[axis] + min(way, 0.0)) }
}

//! Freeing a box that starts inside tiles.

use lockstride_engine::math::min;

use super::TileGrid;
use crate::rect::{Rect, X, Y};

impl TileGrid {
    /// The nearest free place, if there is one within reach. Of two as near, it is the upper, and then the left one.
    pub(crate) fn nearest_free(&self, rect: Rect) -> Option<Rect> {
        let mut best: Option<(f64, Rect)> = None;
        for y in flush_places(rect, Y) {
            for x in flush_places(rect, X) {
                let [dx, dy] = [x - rect.min[X], y - rect.min[Y]];
                let (distance, place) = (dx * dx + dy * dy, Rect { min: [x, y], ..rect });
                if best.is_none_or(|(least, _)| distance < least) && !self.blocks(place) {
                    best = Some((distance, place));
                }
            }
        }
        best.map(|(_, place)| place)
    }
}

/// Where the box's corner is now, and where it is when a side lies on a grid line nearby. The nearest free place is
/// always at one of these.
fn flush_places(rect: Rect, axis: usize) -> impl Iterator<Item = f64> {
    let (start, size) = (rect.min[axis], rect.size[axis]);
    let reach = min(1.0 + size / 2.0, 2.0);
    let backward = [2.0, 1.0, 0.0].map(|cells| rect.max(axis).floor() - cells - size);
    let forward = [1.0, 2.0].map(|cells| start.floor() + cells);
    backward.into_iter().chain([start]).chain(forward).filter(move |place| (place - start).abs() <= reach)
}

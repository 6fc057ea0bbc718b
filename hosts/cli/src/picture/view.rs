//! What a picture needs to know of a kit.

use lockstride::{Entity, World};

use super::area::{Area, Point, flatten};
use super::canvas::{Canvas, Rgba};

/// A world as seen from one direction: a plane in the level's units, with x to the right and y down.
pub(super) trait View {
    /// The kinds of body that it shows.
    fn kinds(&self) -> &[&str];

    /// Where a body is. `None` if it is gone or of another kind.
    fn outline(&self, world: &World, body: Entity) -> Option<Area>;

    /// Half the side of the dot for a body that has no path. It takes two pixels at the least.
    fn dot_radius(&self) -> f64 {
        0.0
    }

    /// The area to show, given where all the bodies were and where the named ones were.
    fn frame(&self, world: &World, bodies: Option<Area>, named: Option<Area>) -> Area;

    fn paint_level(&self, world: &World, canvas: &mut Canvas);

    /// Draws a body that has a path, where that ends.
    fn paint_body(&self, outline: Area, rgba: Rgba, canvas: &mut Canvas) {
        canvas.fill(outline, rgba);
    }

    /// Where a corner of a zone's bounds is.
    fn point_of_zone(&self, corner: [f64; 3]) -> Point {
        flatten(&corner)
    }

    /// Whether a body went straight from one point of its path to the next, and did not wrap around.
    fn joins(&self, _from: Point, _to: Point) -> bool {
        true
    }
}

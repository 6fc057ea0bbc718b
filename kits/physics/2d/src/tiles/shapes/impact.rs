//! The time of impact of a box or a ray with a trapezoid, by clipping the move against the sides of their Minkowski sum.

use lockstride_engine::math::{max, min};

use super::{Face, Obstacle};
use crate::rect::{Rect, SKIN, X, Y};

/// One side of the Minkowski sum.
struct Side {
    /// Outward, and of any length.
    normal: [f64; 2],
    /// How far outside it the box starts, in lengths of the normal.
    gap: f64,
    slop: f64,
}

impl Obstacle {
    /// The part of a move at which a box touches it, and the normal there, which is zero for a box that starts inside.
    ///
    /// A box has to get in by more than the slop, so that it can slide along a face. A ray has only to touch, so that it
    /// meets a line, and cannot slip between two neighbours.
    pub(crate) fn impact(&self, rect: Rect, delta: [f64; 2]) -> Option<(f64, [f64; 2])> {
        let is_ray = rect.size == [0.0; 2];
        let mut inside = [0.0, 1.0];
        let mut touch = (f64::NEG_INFINITY, [0.0; 2]);
        for Side { normal, gap, slop } in self.sides(rect) {
            let approach = -(normal[X] * delta[X] + normal[Y] * delta[Y]);
            let to_go = if is_ray { gap - slop / 64.0 } else { gap + slop };
            if approach > 0.0 {
                inside[0] = max(inside[0], to_go / approach);
                // The sloped sides come last and win ties, since the others may be cuts along the grid.
                let bias = if normal[X] * normal[Y] == 0.0 { 0.0 } else { slop };
                if gap >= -slop && (gap + bias) / approach >= touch.0 {
                    touch = (gap / approach, normal);
                }
            } else if approach < 0.0 {
                // A ray that starts on a side and leaves it meets nothing.
                (gap < -slop).then_some(())?;
                inside[1] = min(inside[1], to_go / approach);
            } else if to_go >= 0.0 {
                return None;
            }
        }
        let (t, normal) = touch;
        let length = max((normal[X] * normal[X] + normal[Y] * normal[Y]).sqrt(), 1.0);
        (inside[0] <= inside[1]).then(|| (min(max(t, 0.0), 1.0), normal.map(|part| part / length + 0.0)))
    }

    fn sides(&self, rect: Rect) -> [Side; 6] {
        let square = |normal, gap| Side { normal, gap, slop: 4.0 * SKIN };
        let [top, bottom] = [Face::Top, Face::Bottom].map(|face| [self.left, self.right].map(|x| self.y_at(face, x)));
        let sloped = |face: Face| {
            let edge = self.edge(face);
            let way = face.way();
            let x = if edge.slope * way < 0.0 { rect.max(X) } else { rect.min[X] };
            let y = if face == Face::Top { rect.max(Y) } else { rect.min[Y] };
            let gap = (edge.y + edge.slope * (x - self.left) - y) * way;
            Side { normal: [edge.slope * way, -way], gap, slop: self.slop(face) }
        };
        [
            square([-1.0, 0.0], self.left - rect.max(X)),
            square([1.0, 0.0], rect.min[X] - self.right),
            square([0.0, -1.0], min(top[0], top[1]) - rect.max(Y)),
            square([0.0, 1.0], rect.min[Y] - max(bottom[0], bottom[1])),
            sloped(Face::Top),
            sloped(Face::Bottom),
        ]
    }
}

//! A whole move, as a walk in x and a fall in y.

use super::state::{Blocker, Footing, ShapeSolver};
use crate::rect::{Rect, X, Y};
use crate::tiles::shapes::Face;

impl ShapeSolver<'_> {
    /// Moves in x and then in y, or with `is_swept` along the straight line until it meets something.
    /// It returns what stopped it on each axis.
    pub(crate) fn move_by(&mut self, shift: [f64; 2], footing: Footing, is_swept: bool) -> [Blocker; 2] {
        let target = self.rect.shifted(shift).min;
        let face = if shift[Y] > 0.0 { Face::Top } else { Face::Bottom };
        if is_swept && footing == Footing::Airborne && shift[X] != 0.0 && shift[Y] != 0.0 {
            if !self.fly(target) {
                return [None; 2];
            }
            if let Some(support) = self.support(face) {
                let footing = if face == Face::Top { Footing::Walking } else { footing };
                return [self.walk(target[X], footing).0, Some(support)];
            }
        }
        let (x, is_grounded) = self.walk(target[X], footing);
        let ground = if is_grounded { self.snap_to_ground() } else { None };
        // The target stands, so what a slope has lifted counts toward a rise.
        let y = ground.or_else(|| (shift[Y] != 0.0).then(|| self.fall(face, target[Y]))?);
        [x, y]
    }

    /// Moves on one axis only, but for what the ground does to it.
    pub(crate) fn move_along(&mut self, axis: usize, target: f64, footing: Footing) -> Blocker {
        if axis == Y {
            return self.fall(if target > self.rect.min[Y] { Face::Top } else { Face::Bottom }, target);
        }
        let (blocker, is_grounded) = self.walk(target, footing);
        if is_grounded {
            self.snap_to_ground();
        }
        blocker
    }

    /// Goes along the straight line, and says whether something ended that early.
    fn fly(&mut self, target: [f64; 2]) -> bool {
        let start = self.rect.min;
        let slope = (target[Y] - start[Y]) / (target[X] - start[X]);
        while self.rect.min[X] != target[X] {
            let leg = self.leg(target);
            if leg[X] == self.rect.min[X] {
                return true;
            }
            self.cover(Rect { min: leg, ..self.rect }, 0.0);
            let x = self.slab_end(leg[X]);
            let y = if x == target[X] { target[Y] } else { start[Y] + slope * (x - start[X]) };
            if self.advance([x, y], |_| true).is_some() {
                return true;
            }
        }
        self.rect.min[Y] != target[Y]
    }
}

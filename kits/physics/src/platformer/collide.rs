//! One body's move among tiles and movers: first the ride, then x, then y.
//!
//! Taking one axis at a time is what keeps a body that walks into a wall from being lifted up it. Every shift, also
//! one out of a mover, goes through the tiles, so that nothing can leave a body inside one.

use lockstride_engine::Entity;

use crate::TileGrid;
use crate::mover::{Mover, Traffic};
use crate::rect::{Rect, X, Y};

/// Feet less than this far below a mover's top step on to it, and do not meet its flank. In tiles.
const STEP_UP: f64 = 0.12;
/// How much of a mover's width a body may be inside and still be stopped by the flank.
const FLANK_DEPTH: f64 = 0.75;
/// How much of its height a body may be inside and still be put on top or below.
const FACE_DEPTH: f64 = 0.6;

/// All that a body can run into.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) tiles: &'a TileGrid,
    pub(super) traffic: &'a Traffic,
}

/// What ended a move in y.
pub(super) struct Stop {
    pub(super) floor: bool,
    pub(super) ceiling: bool,
    pub(super) carrier: Entity,
}

pub(super) struct Collider<'a> {
    rect: Rect,
    /// The body after the last step.
    before: Rect,
    scene: Scene<'a>,
}

impl<'a> Collider<'a> {
    pub(super) fn new(rect: Rect, scene: Scene<'a>) -> Self {
        Self { rect, before: rect, scene }
    }

    pub(super) fn position(&self) -> [f64; 2] {
        self.rect.min
    }

    /// Goes along with the mover that the body stood on, and says whether a wall was in the way.
    pub(super) fn ride(&mut self, carrier: Entity) -> bool {
        let carrier = Some(carrier).filter(|carrier| *carrier != Entity::NONE);
        let Some(mover) = carrier.and_then(|carrier| self.scene.traffic.find(carrier)) else { return false };
        let [dx, dy] = mover.delta();
        let wall = self.slide(X, self.rect.min[X] + dx);
        self.slide(Y, self.rect.min[Y] + dy);
        wall
    }

    /// Says whether a tile or a flank stopped the body.
    pub(super) fn move_x(&mut self, speed: f64, dt: f64) -> bool {
        let start = self.rect;
        let mut wall = self.slide(X, start.min[X] + speed * dt);
        for mover in self.scene.traffic.all() {
            if speed != 0.0 && self.meets_flank(start, mover, speed * dt) {
                self.slide(X, if speed > 0.0 { mover.now.min[X] - start.size[X] } else { mover.now.max(X) });
                wall = true;
            }
        }
        wall
    }

    pub(super) fn move_y(&mut self, speed: f64, dt: f64) -> Stop {
        let start = self.rect;
        let hit = self.slide(Y, start.min[Y] + speed * dt);
        let mut stop = Stop { floor: hit && speed > 0.0, ceiling: hit && speed < 0.0, carrier: Entity::NONE };
        for mover in self.scene.traffic.all().iter().filter(|mover| start.overlaps_on(X, mover.now)) {
            if self.meets_top(start, mover, speed >= 0.0) {
                self.slide(Y, mover.now.min[Y] - start.size[Y]);
                stop = Stop { floor: true, ceiling: false, carrier: mover.entity };
            } else if speed < 0.0 && self.meets_underside(start, mover, speed * dt) {
                self.slide(Y, mover.now.max(Y));
                stop = Stop { floor: false, ceiling: true, carrier: Entity::NONE };
            }
        }
        stop
    }

    fn slide(&mut self, axis: usize, target: f64) -> bool {
        self.scene.tiles.slide(&mut self.rect, axis, target)
    }

    /// A body that began the step inside a mover walks out of it either way.
    fn meets_flank(&self, start: Rect, mover: &Mover, stride: f64) -> bool {
        let (body, solid, is_rightward) = (self.rect, mover.now, stride.is_sign_positive());
        let depth = |body: Rect| if is_rightward { body.max(X) - solid.min[X] } else { solid.max(X) - body.min[X] };
        let is_shallow = depth(body) <= solid.size[X] * FLANK_DEPTH;
        let was_in_front =
            if is_rightward { self.before.precedes(X, mover.before) } else { mover.before.precedes(X, self.before) };
        let is_level = body.overlaps_on(Y, solid) && solid.min[Y] - body.max(Y) <= -STEP_UP;
        let touches = body.overlaps(solid) && is_shallow && self.before.is_clear_of(mover.before);
        let crosses = was_in_front && depth(body) > 0.0 && depth(start) <= reach(X, start, solid, stride);
        is_level && (touches || crosses)
    }

    /// A mover that rises through a body's feet picks it up, however fast it comes. One that leaps from beside it to
    /// above its head never was at its feet.
    fn meets_top(&self, start: Rect, mover: &Mover, is_falling: bool) -> bool {
        let depth = self.rect.max(Y) - mover.now.min[Y];
        if depth < mover.now.size[Y] * FACE_DEPTH {
            is_falling && self.rect.overlaps_on(Y, mover.now)
        } else {
            let was_in_line = self.before.overlaps_on(X, mover.before);
            self.before.precedes(Y, mover.before) && (was_in_line || !mover.now.precedes(Y, start))
        }
    }

    fn meets_underside(&self, start: Rect, mover: &Mover, stride: f64) -> bool {
        let depth = |body: Rect| mover.now.max(Y) - body.min[Y];
        if depth(self.rect) < mover.now.size[Y] * FACE_DEPTH {
            self.rect.overlaps_on(Y, mover.now)
        } else {
            mover.before.precedes(Y, self.before) && depth(start) <= reach(Y, start, mover.now, stride)
        }
    }
}

/// How far past a body's front an oncoming mover may get in one step and still stop it. One that leaves the body more
/// than a stride behind has leapt over it, and would drag it all the way.
fn reach(axis: usize, body: Rect, solid: Rect, stride: f64) -> f64 {
    body.size[axis] + solid.size[axis] + stride.abs()
}

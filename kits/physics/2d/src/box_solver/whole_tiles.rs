//! A body's own move where there are only whole tiles and movers: by axis, or swept along the straight line.

use lockstride_engine::Entity;

use super::collider::{Collider, Stop};
use crate::mover::MoverStep;
use crate::rect::{Bounds, Rect, SKIN, X, Y};
use crate::tiles::{Fit, Footing, Rules};

impl<const SHAPES: bool> Collider<'_, SHAPES> {
    /// The body's own move, where there are only whole tiles.
    #[inline(always)]
    pub(super) fn move_among_tiles(&mut self, speed: [f64; 2], shift: [f64; 2]) -> Stop {
        // The straight line knows only tiles. It would dip under a mover's top, and meet the side of a flush floor there.
        let start = self.rect;
        let is_swept = self.settings.is_swept && self.footing != Footing::Riding;
        match is_swept.then(|| self.move_swept(speed, shift)) {
            Some(stop) if stop.carrier == Entity::NONE => stop,
            _ => {
                self.rect = start;
                self.move_by_axis(speed, shift)
            }
        }
    }

    /// Moves in x and then in y, which keeps a body that walks into a wall from being lifted up it.
    #[inline(always)]
    fn move_by_axis(&mut self, speed: [f64; 2], shift: [f64; 2]) -> Stop {
        let start = self.rect;
        let mut blocker = self.advance(X, start.min[X] + shift[X]);
        if blocker.is_some_and(|blocker| blocker != Entity::NONE) && shift[Y] >= 0.0 {
            blocker = self.step_over_pushers(blocker, start.min[X] + shift[X]);
        }
        let mut wall = blocker.is_some();
        self.each_mover(|this, mover, shoves| {
            if speed[X] != 0.0 && this.meets_flank(this.rect, start, mover, shift) {
                let flank = if speed[X] > 0.0 { mover.now.min[X] - start.size[X] } else { mover.now.max(X) };
                this.shove_in_turn(shoves, X, flank, mover.entity);
                wall = true;
            }
        });
        let is_displaced = wall || self.rect.min[Y] != start.min[Y];
        let start = self.rect;
        self.way[3] = start.min;
        self.cover(start.with(Y, start.min[Y] + shift[Y]));
        // A mover may have put it where there are shapes.
        let blocker = if is_displaced && self.is_among_shapes([0.0, shift[Y]]) {
            self.shove_among_shapes(Y, start.min[Y] + shift[Y], Entity::NONE)
        } else {
            self.advance(Y, start.min[Y] + shift[Y])
        };
        self.meet_faces(start, speed[Y], shift[Y], Stop::new(wall, blocker, speed[Y]), |_| true)
    }

    /// Moves along the straight line through the tiles. A move that meets a mover's flank, or may meet one that pushes,
    /// goes by axis, as movers do.
    fn move_swept(&mut self, speed: [f64; 2], shift: [f64; 2]) -> Stop {
        let start = self.rect;
        let rules = Rules { fit: Fit::Skin, meets_one_way: self.meets_one_way };
        let slide = self.scene.tiles.sweep_and_slide(start, shift, rules);
        let across = start.with(X, slide.position[X]);
        let passed = Bounds::of(start).including(Rect { min: slide.position, ..start }).grown(-SKIN);
        let is_in_the_way = |mover: &MoverStep| {
            mover.pushes() && passed.overlaps(mover.now)
                || speed[X] != 0.0 && self.meets_flank(across, start, mover, shift)
        };
        if self.movers().any(is_in_the_way) {
            return self.move_by_axis(speed, shift);
        }
        self.rect.min = slide.position;
        self.way[3] = slide.elbow;
        let stop = Stop { wall: slide.wall, floor: slide.floor, ceiling: slide.ceiling, carrier: Entity::NONE };
        self.meet_faces(across, speed[Y], shift[Y], stop, |_| true)
    }
}

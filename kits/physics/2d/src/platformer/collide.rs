//! One body's move among tiles and movers: first the ride and any pushes, and then its own move.
//!
//! Every shift, also one out of a mover, goes through the tiles, so that nothing can leave a body inside one.

use lockstride_engine::Entity;
use lockstride_engine::math::clamp;

use super::heap::{HEAP, Shoves};
use super::{Tuning, ghost};
use crate::TileGrid;
use crate::mover::{GHOST, Mover, Near, Traffic};
use crate::rect::{Bounds, Rect, SKIN, X, Y};
use crate::tiles::{Bends, Blocker, Fit, Footing, Rules, cell};

/// All that a body can run into.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) tiles: &'a TileGrid,
    pub(super) traffic: &'a Traffic,
}

impl Scene<'_> {
    /// Whether a box is in no tile, shape or mover that pushes.
    pub(super) fn is_free(self, rect: Rect) -> bool {
        !self.tiles.blocks(rect) && self.pushers_in(rect).next().is_none()
    }

    /// The movers that push and reach into a box.
    pub(super) fn pushers_in(self, rect: Rect) -> impl Iterator<Item = Rect> {
        let mut near = Near::new();
        self.traffic.near(Bounds::of(rect), &mut near);
        let movers = near.into_iter().map(move |row| &self.traffic.all()[row as usize]);
        movers.filter(move |mover| mover.pushes() && !rect.is_clear_of(mover.now)).map(|mover| mover.now)
    }
}

/// What ended a body's own move.
#[derive(Default)]
pub(super) struct Stop {
    pub(super) wall: bool,
    pub(super) floor: bool,
    pub(super) ceiling: bool,
    pub(super) carrier: Entity,
}

impl Stop {
    /// `in_y` is what ended a move in y at this speed.
    #[inline(always)]
    pub(super) fn new(wall: bool, in_y: Blocker, speed: f64) -> Self {
        let floor = in_y.filter(|_| speed > 0.0);
        Self {
            wall,
            floor: floor.is_some(),
            ceiling: in_y.is_some() && speed < 0.0,
            carrier: floor.unwrap_or_default(),
        }
    }
}

/// How a body goes about a step.
#[derive(Clone, Copy)]
pub(super) struct Gait<'a> {
    pub(super) tuning: &'a Tuning,
    pub(super) dt: f64,
    /// As the last step left it.
    pub(super) footing: Footing,
    /// False while it drops through one-way tiles and movers.
    pub(super) has_ledges: bool,
}

/// Without `SHAPES` it knows only whole tiles, so that a level with no shapes pays nothing for them.
pub(super) struct Collider<'a, const SHAPES: bool> {
    pub(super) rect: Rect,
    /// The body after the last step.
    pub(super) before: Rect,
    pub(super) scene: Scene<'a>,
    pub(super) gait: Gait<'a>,
    /// The movers in `region`, which holds every place where the body has been in this step.
    near: &'a mut Near,
    region: Bounds,
    /// The corners of its way: after the carry in x, in y, any pushes, and the first leg of its own move.
    pub(super) way: [[f64; 2]; 4],
    /// Among shapes its own move may have more corners. If there are any, they stand for the last of those.
    pub(super) bends: Bends,
}

impl<'a, const SHAPES: bool> Collider<'a, SHAPES> {
    /// `shift` is the body's own move.
    #[inline(always)]
    pub(super) fn new(
        rect: Rect,
        shift: [f64; 2],
        carrier: Option<&Mover>,
        gait: Gait<'a>,
        scene: Scene<'a>,
        near: &'a mut Near,
    ) -> Self {
        let carried = rect.shifted(carrier.map_or([0.0; 2], Mover::delta));
        let region =
            Bounds::of(rect).including(carried).including(carried.shifted(shift)).including(rect.shifted(shift));
        scene.traffic.near(region, near);
        Self { rect, before: rect, scene, gait, near, region, way: [rect.min; 4], bends: Bends::new() }
    }

    /// Goes along with the mover that the body stood on, and says whether a wall was in the way.
    #[inline]
    pub(super) fn ride(&mut self, carrier: &Mover) -> bool {
        let [dx, dy] = carrier.delta();
        let wall = self.shove(X, self.rect.min[X] + dx, carrier.entity).is_some();
        self.way[0] = self.rect.min;
        self.shove(Y, self.rect.min[Y] + dy, carrier.entity);
        self.way[1] = self.rect.min;
        wall
    }

    /// Ends what is done to the body, before its own move by `shift`.
    #[inline]
    pub(super) fn set_out(&mut self, shift: [f64; 2]) {
        self.way[2] = self.rect.min;
        self.cover(self.rect.shifted(shift));
    }

    /// The body's own move, where there are only whole tiles.
    #[inline(always)]
    pub(super) fn move_among_tiles(&mut self, speed: [f64; 2], shift: [f64; 2]) -> Stop {
        // The straight line knows only tiles. It would dip under a mover's top, and meet the side of a flush floor there.
        let start = self.rect;
        let is_swept = self.gait.tuning.is_swept() && self.gait.footing != Footing::Riding;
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
        let rules = Rules { fit: Fit::Skin, has_ledges: self.gait.has_ledges };
        let slide = self.scene.tiles.glide(start, shift, rules);
        let across = start.with(X, slide.position[X]);
        let passed = Bounds::of(start).including(Rect { min: slide.position, ..start }).grown(-SKIN);
        let is_in_the_way = |mover: &Mover| {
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

    /// The tops and undersides of ghosts and one-way movers, after a move in y from `start`.
    #[inline(always)]
    pub(super) fn meet_faces(
        &mut self,
        start: Rect,
        speed: f64,
        shift: f64,
        mut stop: Stop,
        counts: impl Fn(&Mover) -> bool,
    ) -> Stop {
        self.each_mover(|this, mover, shoves| {
            let before = this.before;
            let end = this.rect;
            let [is_top, is_underside] = match mover {
                _ if mover.pushes() || !start.overlaps_on(X, mover.now) || !counts(mover) => return,
                _ if mover.is_one_way() => [this.gait.has_ledges && meets_ledge(before, end, mover), false],
                _ => [
                    ghost::meets_top(before, start, end, mover, speed >= 0.0),
                    speed < 0.0 && ghost::meets_underside(before, start, end, mover, shift),
                ],
            };
            if is_top {
                this.shove_in_turn(shoves, Y, mover.now.min[Y] - start.size[Y], mover.entity);
                stop.floor = true;
                stop.ceiling = false;
                stop.carrier = mover.entity;
            } else if is_underside {
                // A plank that the feet have only just passed from below does not hold them on the way back.
                let has_ledges = std::mem::replace(&mut this.gait.has_ledges, false);
                this.shove_in_turn(shoves, Y, clamp(start.min[Y], end.min[Y], mover.now.max(Y)), mover.entity);
                this.gait.has_ledges = has_ledges;
                this.shove_in_turn(shoves, Y, mover.now.max(Y), mover.entity);
                stop.floor = false;
                stop.ceiling = true;
                stop.carrier = Entity::NONE;
            }
        });
        stop
    }

    /// Whether a ghost's flank stops a move in x.
    #[inline]
    pub(super) fn meets_flank(&self, end: Rect, start: Rect, mover: &Mover, shift: [f64; 2]) -> bool {
        let has_room = || shift[Y] < 0.0 || self.has_room(end.with(Y, mover.now.min[Y] - end.size[Y]));
        mover.sort == GHOST && ghost::meets_flank(self.before, start, end, mover, shift[X], has_room)
    }

    /// The body's own move along one axis, as far as tiles and movers that push let it.
    #[inline(always)]
    fn advance(&mut self, axis: usize, target: f64) -> Blocker {
        let start = self.rect;
        let tile = self.slide(axis, target).then_some(Entity::NONE);
        if self.near.is_empty() {
            return tile;
        }
        let Some((stop, pusher)) = self.first_pusher(start, axis, self.rect.min[axis], Entity::NONE) else {
            return tile;
        };
        // From the start again: on the way back, a plank that it had passed from below would hold it.
        self.rect = start;
        self.nudge(axis, stop);
        Some(pusher)
    }

    /// Moves the body for a mover. If a tile or another mover that pushes is in the way, it says which.
    #[inline(always)]
    pub(super) fn shove(&mut self, axis: usize, target: f64, by: Entity) -> Blocker {
        let start = self.rect;
        // A shove in x also looks just under the feet, where a slope may lead down.
        let way = target - start.min[axis];
        if self.is_among_shapes(if axis == X { [way, 10.0 * SKIN] } else { [0.0, way] }) {
            return self.shove_among_shapes(axis, target, by);
        }
        self.cover(start.with(axis, target));
        let (stop, pusher) = self.first_pusher(start, axis, target, by).unzip();
        if self.nudge(axis, stop.unwrap_or(target)) { Some(Entity::NONE) } else { pusher }
    }

    #[inline(always)]
    fn slide(&mut self, axis: usize, target: f64) -> bool {
        self.scene.tiles.slide(&mut self.rect, axis, target, self.gait.has_ledges)
    }

    /// The same for a move that a mover causes, which seldom reaches another column or row.
    #[inline(always)]
    fn nudge(&mut self, axis: usize, target: f64) -> bool {
        let start = self.rect.min[axis];
        let size = self.rect.size[axis];
        if (cell(target) < cell(start)) | (cell(target + size - SKIN) > cell(start + size - SKIN)) {
            return self.slide_far(axis, target);
        }
        self.rect.min[axis] = target;
        false
    }

    #[inline(never)]
    fn slide_far(&mut self, axis: usize, target: f64) -> bool {
        self.slide(axis, target)
    }

    /// Those near the way so far, in row order.
    #[inline(always)]
    pub(super) fn movers(&self) -> impl Iterator<Item = &'a Mover> + Clone {
        let all = self.scene.traffic.all();
        self.near.iter().map(|row| &all[*row as usize])
    }

    #[inline(always)]
    pub(super) fn is_in_a_heap(&self) -> bool {
        self.near.len() > HEAP
    }

    /// In row order, even if a visit shoves the body to where there are more.
    #[inline(always)]
    pub(super) fn each_mover(&mut self, mut visit: impl FnMut(&mut Self, &'a Mover, &mut Shoves)) {
        let movers = self.scene.traffic.all();
        let mut shoves = Shoves::default();
        let mut place = 0;
        while let Some(&row) = self.near.get(place).filter(|_| !shoves.are_spent()) {
            visit(self, &movers[row as usize], &mut shoves);
            if self.near.get(place) != Some(&row) {
                place = self.near.partition_point(|other| *other <= row);
            }
            while self.near.get(place) == Some(&row) {
                place += 1;
            }
        }
    }

    #[inline(always)]
    pub(super) fn cover(&mut self, rect: Rect) {
        // The movers' own boxes are wider by much more than the skin.
        let Bounds { min, max } = self.region.grown(10.0 * SKIN);
        if (rect.min[X] < min[X]) | (rect.min[Y] < min[Y]) | (rect.max(X) > max[X]) | (rect.max(Y) > max[Y]) {
            self.region = self.region.including(rect);
            self.scene.traffic.near(self.region, self.near);
        }
    }
}

/// A one-way mover holds feet that were above it, whichever of the two has moved.
fn meets_ledge(before: Rect, end: Rect, mover: &Mover) -> bool {
    before.precedes(Y, mover.before) && end.max(Y) > mover.now.min[Y]
}

//! How a body meets the movers that push.
//!
//! They first push it by their motion relative to it. For the rest of the step they stand still, and stop every move as
//! tiles do. So only a crush leaves a body in one, and that one is nothing to the body until the two are apart.

use lockstride_engine::Entity;
use lockstride_engine::math::{max, min};

use super::collider::Collider;
use super::heap::HEAP;
use crate::mover::MoverStep;
use crate::rect::{Rect, SKIN, STEP_UP, X, Y};
use crate::tiles::Blocker;

/// Enough for the walls of a cabin to push in any order.
const PUSH_ROUNDS: usize = 3;

impl<const SHAPES: bool> Collider<'_, SHAPES> {
    /// Lets the movers that push do so. If one leaves the body no room, it returns that one and what is in the way.
    #[inline]
    pub(super) fn give_way(&mut self, is_crushed: bool) -> Option<[Entity; 2]> {
        self.pushers().next()?;
        let mut crush = None;
        // One may stop the push of another only because it has yet to push the body out of its own way.
        for _ in 0..PUSH_ROUNDS {
            let start = self.rect;
            crush = self.take_pushes();
            if crush.is_none() || self.rect == start {
                break;
            }
        }
        if crush.is_none() && !is_crushed && self.is_in_a_pusher() { self.leave_pushers() } else { crush }
    }

    #[inline(always)]
    fn take_pushes(&mut self) -> Option<[Entity; 2]> {
        let mut crush = None;
        self.each_mover(|this, mover, shoves| {
            if mover.pushes()
                && let Some((axis, target)) = push(this.before, this.rect, mover)
            {
                let against = this.shove_in_turn(shoves, axis, target, mover.entity);
                let is_short = (this.rect.min[axis] - target).abs() > SKIN;
                crush = crush.or(against.filter(|_| is_short).map(|against| [mover.entity, against]));
            }
        });
        crush
    }

    /// Goes on toward `target` in x over those whose top is just above the feet, where there is room on it.
    #[inline(never)]
    pub(super) fn step_over_pushers(&mut self, mut blocker: Blocker, target: f64) -> Blocker {
        let most_steps = if self.is_in_a_heap() { HEAP } else { usize::MAX };
        for _ in 0..most_steps {
            let start = self.rect;
            let is_step =
                |pusher: &&MoverStep| Some(pusher.entity) == blocker && start.max(Y) - pusher.now.min[Y] < STEP_UP;
            let Some(step) = self.pushers().find(is_step) else { return blocker };
            self.shove(Y, start.flush_with(step.now, Y, true), step.entity);
            let next = self.shove(X, target, Entity::NONE);
            if (self.rect.min[X] - start.min[X]).abs() <= SKIN {
                self.rect = start;
                return blocker;
            }
            blocker = next;
        }
        blocker
    }

    /// Depenetration, for a body that was put into some, or they on to it. It takes the shortest straight way out that
    /// is open, and is crushed if none is.
    #[cold]
    fn leave_pushers(&mut self) -> Option<[Entity; 2]> {
        let start = self.rect;
        let around = self.pushers().filter(|pusher| !start.is_clear_of(pusher.now));
        let crusher = around.clone().next()?.entity;
        let mut exits = [(Y, true), (X, true), (X, false), (Y, false)].map(|(axis, is_before)| {
            let sides = around.clone().map(|pusher| start.flush_with(pusher.now, axis, is_before));
            (axis, sides.fold(start.min[axis], if is_before { min } else { max }))
        });
        drop(around);
        let distance = |(axis, target): &(usize, f64)| (target - start.min[*axis]).abs();
        // Stable, so that a tie goes to the first listed. A slice this short is sorted with no allocation.
        exits.sort_by(|a, b| distance(a).total_cmp(&distance(b)));

        let mut against = None;
        for (axis, target) in exits {
            against = against.or(self.shove(axis, target, Entity::NONE));
            if !self.is_in_a_pusher() {
                return None;
            }
            self.rect = start;
        }
        Some([crusher, against.unwrap_or_default()])
    }
}

/// The axis along which a mover runs into a body that goes from `before` to `now` meanwhile, and where it leaves it.
pub(super) fn push(before: Rect, now: Rect, mover: &MoverStep) -> Option<(usize, f64)> {
    if !before.is_clear_of(mover.before) {
        return None;
    }
    let mut enter = f64::NEG_INFINITY;
    let mut leave = 1.0;
    let mut side = None;
    for axis in [X, Y] {
        let way = now.min[axis] - before.min[axis] - mover.delta()[axis];
        // The gaps that must close, and then open, with the skin taken off the mover.
        let near = mover.before.min[axis] + SKIN - before.max(axis);
        let far = mover.before.max(axis) - SKIN - before.min[axis];
        if way == 0.0 {
            (near < 0.0 && far > 0.0).then_some(())?;
            continue;
        }
        let first = min(near / way, far / way);
        let last = max(near / way, far / way);
        if first >= enter {
            enter = first;
            side = Some((axis, now.flush_with(mover.now, axis, way > 0.0)));
        }
        leave = min(leave, last);
    }
    side.filter(|_| enter < leave && leave > 0.0)
}

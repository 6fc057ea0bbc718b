//! Who gives way to whom, and how far.

use lockstride_engine::Entity;
use lockstride_engine::math::{max, min};
use lockstride_physics_2d::rect::{X, Y};

use super::level::Level;
use super::member::ROUNDING;
use super::roster::Crowd;
use super::sweep::Hit;

/// Why a member moves. A shove hands that on to whoever is next in line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    /// Its own step.
    Own,
    /// It gives way by its `crowdPush`.
    Push,
    /// It makes way at a door, as do all that steer.
    Door,
    /// A mover or rising ground leaves it no choice.
    Force,
}

/// A member that has run into another.
pub(super) struct Press {
    pub(super) index: usize,
    pub(super) axis: usize,
    pub(super) way: f64,
    /// How much further it would go.
    pub(super) stride: f64,
    /// The part of that which is a mover's doing.
    forced: f64,
    cause: Cause,
}

impl Crowd {
    /// For one that is on its way to `end` along an axis.
    pub(super) fn press(&self, level: &Level, index: usize, axis: usize, hit: Hit, end: f64, cause: Cause) -> Press {
        let member = &self.members[index];
        let stride = (end - hit.position[axis]) * hit.way;
        let mut press = Press { index, axis, way: hit.way, stride, forced: 0.0, cause };
        if cause != Cause::Own {
            return press;
        }
        press.cause = if self.has_right_of_way(level, index, axis, hit) { Cause::Door } else { Cause::Push };
        // A body stops a carry as a wall does, unless that lifts.
        let is_only_carried = || {
            member.start.carrier != Entity::NONE
                && !press.is_upward()
                && level.solver(member).is_free(member.start.position)
        };
        if level.has_movers
            && !is_only_carried()
            && let Some(origin) = level.origin(member)
        {
            press.forced = min((origin[axis] - hit.position[axis]) * hit.way, stride);
        }
        press
    }

    /// How far a member that is so far ahead gives way, and why.
    pub(super) fn give(&self, level: &Level, press: &Press, other: usize, gap: f64) -> (f64, Cause) {
        let member = &self.members[press.index];
        let other = &self.members[other];
        let depth = press.stride - gap;
        let is_lifted = press.is_upward() && other.base == Some(press.index as u32) && member.has_floor();
        if press.cause == Cause::Force || is_lifted {
            return (depth, Cause::Force);
        }
        if press.forced > max(gap, 0.0) + ROUNDING {
            return (press.forced - gap, Cause::Force);
        }
        if press.cause == Cause::Door && level.steering(other) != [0.0; 2] {
            return (depth, Cause::Door);
        }
        // Neither weight nor a jump pushes, and two that push each other stand still.
        let share = level.profile(other).tuning.crowd_push;
        let yields = share > 0.0
            && (press.axis == X || level.is_vertical(member))
            && level.steering(other)[press.axis] * press.way >= 0.0;
        (if yields { share * depth } else { 0.0 }, Cause::Push)
    }
}

impl Press {
    /// False if nobody would [give](Crowd::give) way.
    pub(super) fn may_shove(&self, level: &Level) -> bool {
        self.cause != Cause::Push || self.forced > 0.0 || level.has_pushes || self.is_upward()
    }

    fn is_upward(&self) -> bool {
        self.axis == Y && self.way < 0.0
    }
}

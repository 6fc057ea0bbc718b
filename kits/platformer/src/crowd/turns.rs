//! The order in which members move: depth first, through whoever is in the way.

use lockstride_engine::math::min;
use lockstride_physics_2d::rect::{X, Y};

use super::level::Level;
use super::member::{ROUNDING, SKIN};
use super::roster::Crowd;
use super::shove::Cause;
use super::sweep::gap_ahead;
use crate::columns::{CLIMBING, CROUCHED, GROUNDED, HANGING};
use crate::corners::{are_within, corners, union};

/// The most places at which a walker's way over hills is tested.
const MAX_LEGS: f64 = 16.0;

impl Crowd {
    pub(super) fn move_all(&mut self, level: &Level) {
        for index in 0..self.members.len() {
            let member = &self.members[index];
            if member.is_waiting && member.start.flags & !member.flags & CROUCHED != 0 {
                self.stand_up(level, index);
            }
            self.members[index].base = self.find_base(level, index);
        }
        for (index, member) in self.members.iter_mut().enumerate() {
            // Most need no turn, since nobody is in their way.
            let end = corners(member.want, member.size);
            if member.is_waiting
                && member.base.is_none()
                && (member.want[X] - member.start.position[X]).abs() < member.size[X]
                && member.flags == level.flags[member.row as usize]
                && self.neighbours.is_clear(index, union(self.neighbours.boxes[index], end), ROUNDING)
            {
                member.is_waiting = false;
                self.neighbours.boxes[index] = end;
            }
        }
        // Riders come last, to go along with any shove of their base.
        for is_rider in [false, true] {
            for index in 0..self.members.len() {
                let member = &self.members[index];
                if member.is_waiting && member.base.is_some() == is_rider {
                    self.move_with_those_ahead(level, index);
                }
            }
        }
    }

    /// The member that carries one: of those under its feet, the one that has the most of them.
    fn find_base(&self, level: &Level, index: usize) -> Option<u32> {
        let member = &self.members[index];
        let sinks = member.want[Y] > member.start.position[Y] + ROUNDING;
        if !sinks || member.start.flags & GROUNDED == 0 || member.flags & (CLIMBING | HANGING) != 0 {
            return None;
        }
        let body = self.neighbours.boxes[index];
        let mut base = None;
        let mut widest = 0.0;
        for other in self.neighbours.of(index) {
            let under = self.neighbours.boxes[other];
            let width = min(body[1][X] - under[0][X], under[1][X] - body[0][X]);
            if gap_ahead(body, under, Y, 1.0) < SKIN && width > widest {
                widest = width;
                base = Some(other as u32);
            }
        }
        base.filter(|_| !level.is_vertical(member))
    }

    /// In a ring, the one that closes it finds the next where that started.
    fn move_with_those_ahead(&mut self, level: &Level, first: usize) {
        self.call(first);
        while let Some((index, cursor)) = self.called.pop() {
            let target = self.target(index);
            let end = corners(target, self.members[index].size);
            let way = union(self.neighbours.boxes[index], end);
            self.neighbours.cover(index, end);
            let mut cursor = cursor.unwrap_or(self.neighbours.first(index));
            let ahead = std::iter::from_fn(|| self.neighbours.next(&mut cursor)).find(|other| {
                are_within(way, self.neighbours.boxes[*other], -ROUNDING)
                    && self.members[*other].is_waiting
                    && !self.rides(*other, index)
            });
            if let Some(ahead) = ahead {
                self.called.push((index, Some(cursor)));
                self.call(ahead);
            } else {
                self.take_turn(level, index, target);
            }
        }
    }

    /// Whether a member stands on a base, or on a stack that waits on it. It cannot go first, since it goes along.
    fn rides(&self, index: usize, base: usize) -> bool {
        let under = |index: &usize| {
            let member = &self.members[*index];
            member.base.filter(|_| member.is_waiting).map(|under| under as usize)
        };
        std::iter::successors(under(&index), under).any(|under| under == base)
    }

    /// Puts a member on the stack, and over it the ones that it stands on.
    fn call(&mut self, index: usize) {
        let mut next = Some(index);
        while let Some(index) = next.filter(|index| self.members[*index].is_waiting) {
            self.members[index].is_waiting = false;
            self.called.push((index, None));
            next = self.members[index].base.map(|base| base as usize);
        }
    }

    fn target(&self, index: usize) -> [f64; 2] {
        let member = &self.members[index];
        let [x, y] = self.carry(index).map_or(member.shoved, |[x, y]| [x + member.shoved[X], y]);
        [member.want[X] + x, member.want[Y] + y]
    }

    /// How far its base has moved.
    fn carry(&self, index: usize) -> Option<[f64; 2]> {
        let base = self.members[index].base? as usize;
        Some([X, Y].map(|axis| self.position(base)[axis] - self.members[base].start.position[axis]))
    }

    fn take_turn(&mut self, level: &Level, index: usize, mut target: [f64; 2]) {
        let member = &self.members[index];
        let start = member.start.position;
        let [x, y] = self.position(index);
        let walks = member.has_floor() && member.start.flags & GROUNDED != 0 && member.base.is_none();
        let legs = if walks { min((target[X] - x).abs() / member.size[X], MAX_LEGS) as u32 + 1 } else { 1 };

        // A rider rises first, or it would meet the side of a base that has gone ahead and up.
        let rise = self.carry(index).map_or(0.0, |carry| start[Y] + carry[Y] - y);
        if rise < -ROUNDING {
            self.shove(level, index, Y, rise, Cause::Force, 0);
        }
        // A stride that is longer than the body may lead over a hill, with someone on top.
        let stride = (target[X] - x) / f64::from(legs);
        for _ in 1..legs {
            let end = self.position(index)[X] + stride;
            if !self.advance(level, index, [end, target[Y]], Cause::Own, 0) {
                return;
            }
            let shortfall = end - self.position(index)[X];
            if shortfall * stride.signum() > ROUNDING {
                target[X] -= shortfall;
            }
        }
        self.advance(level, index, target, Cause::Own, 0);
    }
}

//! Admission to the crowd, and the way out of a heap.
//!
//! A body that starts inside another is loose: it is solid to nobody, and drifts in a straight line until it is clear
//! of all. So a heap comes apart with no pushes to sum, and shoves nobody who stands by.

use lockstride_engine::math::{max, min};
use lockstride_engine::{Entity, Name, Random, columns};
use lockstride_physics_2d::rect::{X, Y};

use super::level::Level;
use super::member::{ROUNDING, SKIN};
use super::roster::Crowd;
use crate::columns::{CROUCHED, GROUNDED, KIND};
use crate::corners::{Corners, corners, gaps, union};

/// In lengths of the body a second.
const DRIFT_SPEED: f64 = 12.0;
/// How far chance turns a heading, which is 1 long. Without it a heap would spread along one line.
const SCATTER: f64 = 0.3;
const STREAM: Name = Name::new("platformer.drift");
/// The way out of another box that closes each of the [`gaps`].
const EXITS: [[f64; 2]; 4] = [[0.0, -1.0], [0.0, 1.0], [1.0, 0.0], [-1.0, 0.0]];

columns! {
    pub(super) fn columns();

    /// The way that it drifts while it is inside another body of the crowd. Zeros otherwise.
    pub(super) const DRIFT: [f64; 2] = "platformer.drift@1", range = [-1.0, 1.0], read_only = true, lazy = true;
}

impl Crowd {
    /// Of two that overlap, the first keeps its place. So those that stood come first, and those that were loose last.
    pub(super) fn admit_all(&mut self, level: &Level) {
        let drifts = level.world[KIND].if_awake(DRIFT);
        for round in 0..2 + u8::from(!drifts.is_empty()) {
            for index in 0..self.members.len() {
                let member = &self.members[index];
                let heading = drifts.get(member.row as usize).copied().unwrap_or_default();
                let rank = if heading == [0.0; 2] { u8::from(member.start.flags & GROUNDED == 0) } else { 2 };
                if rank == round
                    && let Err(other) = self.admit(level, index)
                {
                    self.drift(level, index, other, heading);
                }
            }
        }
    }

    /// One that has crouched or stood up has kept its feet in place. It is low until [`Self::stand_up`].
    fn admit(&mut self, level: &Level, index: usize) -> Result<(), usize> {
        let member = &mut self.members[index];
        let mut start = corners(member.start.position, member.size);
        let mut reach = corners(member.want, member.size);
        if (member.start.flags ^ member.flags) & CROUCHED != 0 {
            let old = corners(member.start.position, level.profile(member).solver(member.start.flags).size);
            member.start.position[Y] = old[1][Y] - member.size[Y];
            start = [[old[0][X], max(old[0][Y], member.start.position[Y])], old[1]];
            reach = union(reach, corners(member.start.position, member.size));
        }
        self.neighbours.admit(index, start, union(start, reach))?;
        member.is_waiting = true;
        Ok(())
    }

    /// Gives one that has stood up its height, or else has it crouch on.
    pub(super) fn stand_up(&mut self, level: &Level, index: usize) {
        let member = &mut self.members[index];
        let upright = corners(member.start.position, member.size);
        if self.neighbours.is_clear(index, upright, SKIN) {
            self.neighbours.boxes[index] = upright;
            return;
        }
        member.flags |= CROUCHED;
        let size = level.profile(member).solver(member.flags).size;
        member.want[Y] += member.size[Y] - size[Y];
        member.start.position = self.neighbours.boxes[index][0];
        member.size = size;
    }

    #[cold]
    fn drift(&mut self, level: &Level, index: usize, other: usize, mut heading: [f64; 2]) {
        let member = &mut self.members[index];
        let Some(origin) = level.origin(member) else { return };
        let turn = |way| scatter(way, level.world.random(STREAM), level.entities[member.row as usize]);
        let mut stride = max(member.size[X], member.size[Y]) * min(DRIFT_SPEED * level.world.dt(), 0.5);
        if heading == [0.0; 2] {
            let [body, other] = [index, other].map(|it| self.neighbours.boxes[it]);
            let exits = gaps(body, other).into_iter().zip(EXITS);
            match exits.fold((-stride, None), |best, (gap, way)| if gap > best.0 { (gap, Some(way)) } else { best }) {
                (gap, Some(way)) => {
                    stride = -gap;
                    heading = way;
                }
                _ => heading = turn(away(body, other)),
            }
        }
        let target = [X, Y].map(|axis| origin[axis] + heading[axis] * stride);
        let Some(mut outcome) = level.retrace(member, target, false) else { return };
        let contacts = outcome.contacts;
        let bounces = [contacts.wall, contacts.floor || contacts.ceiling];
        if bounces != [false; 2] {
            heading = turn([X, Y].map(|axis| if bounces[axis] { -heading[axis] } else { heading[axis] }));
        }
        outcome.contacts.floor = false;
        outcome.carrier = Entity::NONE;
        member.velocity = [0.0; 2];
        member.fall = 0.0;
        self.revise(index, outcome);
        self.loose.push((index, heading));
    }
}

/// From the middle of `other` to that of a body. It is zero if the two are one point.
fn away(body: Corners, other: Corners) -> [f64; 2] {
    unit([X, Y].map(|axis| body[0][axis] + body[1][axis] - other[0][axis] - other[1][axis]))
}

fn scatter(heading: [f64; 2], random: Random, entity: Entity) -> [f64; 2] {
    unit([X, Y].map(|axis| heading[axis] + SCATTER * (2.0 * random.fork(axis as u64).unit(entity) - 1.0)))
}

fn unit([x, y]: [f64; 2]) -> [f64; 2] {
    let length = max((x * x + y * y).sqrt(), ROUNDING);
    [x / length, y / length]
}

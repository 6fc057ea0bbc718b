//! One member's move, to a place that both the level and the other members allow.

use lockstride_engine::Entity;
use lockstride_engine::math::clamp;
use lockstride_physics_2d::box_solver::Outcome;
use lockstride_physics_2d::rect::{X, Y};

use super::level::Level;
use super::member::{ROUNDING, SKIN};
use super::roster::Crowd;
use super::shove::{Cause, Press};
use super::sweep::{Hit, Slide, gap_ahead, sweep};
use crate::columns::{CRUSHED, GROUNDED, IN_GOAL, IN_HAZARD};
use crate::corners::corners;

/// How often the level may turn a move aside. The last try has no move in x.
const TRIES: usize = 3;
/// How many bodies a shove is handed on through. It bounds the recursion.
const MAX_CHAIN: u32 = 128;
/// How often one is shoved in a step. It keeps the cost of a crowd that all push in proportion to its size.
const MAX_SHOVES: u8 = 4;

impl Crowd {
    /// Takes a member toward `target`, and says whether nobody stopped it. `chain` counts the shoves that led here.
    pub(super) fn advance(&mut self, level: &Level, index: usize, target: [f64; 2], cause: Cause, chain: u32) -> bool {
        let member = &self.members[index];
        let walks = member.has_floor() && member.base.is_none() && target[Y] >= member.want[Y] - ROUNDING;
        let is_usual = cause == Cause::Own && target == member.want;
        let mut end = target;
        if !is_usual && (walks || cause != Cause::Own) {
            // The ground says where it is headed, and it must not hand on a shove that a wall takes.
            let Some(outcome) = level.retrace(member, target, walks) else { return false };
            end = outcome.position;
        }
        let mut slide = self.slide(index, end);
        let mut has_shoved = [false; 2];
        for axis in [X, Y] {
            if let Some(hit) = slide.hits[axis].filter(|_| chain < MAX_CHAIN)
                && self.shove_all(level, &self.press(level, index, axis, hit, end[axis], cause), hit, chain)
            {
                has_shoved[axis] = true;
                slide = self.slide(index, end);
            }
        }
        if is_usual && slide.is_clear() {
            let member = &mut self.members[index];
            // Only a body that has stayed low does not end as its columns say.
            if member.flags == level.flags[member.row as usize] {
                member.revision = None;
                self.neighbours.boxes[index] = corners(end, member.size);
                return true;
            }
        }

        let hits = self.settle(level, index, slide, target, walks);
        // One that pushes keeps its speed, or its pace would depend on the tick rate.
        let stops = [X, Y].map(|axis| hits[axis].filter(|_| !has_shoved[axis]));
        for axis in [X, Y] {
            if let Some(hit) = stops[axis] {
                self.meet(level, index, axis, hit);
            }
        }
        stops.iter().all(Option::is_none)
    }

    /// Moves a member by so much for another, as far as there is room. It says whether there was any.
    pub(super) fn shove(
        &mut self,
        level: &Level,
        index: usize,
        axis: usize,
        by: f64,
        cause: Cause,
        chain: u32,
    ) -> bool {
        let start = self.position(index);
        let member = &mut self.members[index];
        member.shoves += 1;
        let mut target = start;
        target[axis] += by;
        if axis == X && member.has_floor() && member.shoved[Y] == 0.0 && !member.stands {
            target[Y] = member.want[Y];
        }
        self.advance(level, index, target, cause, chain + 1);
        let moved = self.position(index)[axis] - start[axis];
        self.members[index].shoved[axis] += moved;
        moved.abs() > ROUNDING
    }

    /// Asks the level and the others in turn until both allow the end of a slide, and returns who stopped it.
    fn settle(
        &mut self,
        level: &Level,
        index: usize,
        mut slide: Slide,
        target: [f64; 2],
        mut walks: bool,
    ) -> [Option<Hit>; 2] {
        let mut hits = slide.hits;
        for tries_left in (0..TRIES).rev() {
            walks &= slide.hits[Y].is_none_or(|hit| hit.way < 0.0);
            if tries_left == 0 {
                // A slope leads it under another.
                slide.position[X] = self.position(index)[X];
                let way = (target[X] - slide.position[X]).signum();
                hits[X] = hits[X].or(hits[Y].map(|hit| Hit { way, ..hit }));
            }
            let Some(outcome) = level.retrace(&self.members[index], slide.position, walks) else { break };
            let is_as_swept = |axis: usize| (outcome.position[axis] - slide.position[axis]).abs() <= ROUNDING;
            if !(tries_left > 0 && is_as_swept(X) && is_as_swept(Y)) {
                slide = self.slide(index, outcome.position);
                hits = [X, Y].map(|axis| slide.hits[axis].or(hits[axis]));
                if !slide.is_clear() {
                    if tries_left == 0 {
                        self.stay(level, index, outcome, &slide);
                    }
                    continue;
                }
            }
            self.revise(index, outcome);
            break;
        }
        hits
    }

    fn shove_all(&mut self, level: &Level, press: &Press, hit: Hit, chain: u32) -> bool {
        if !press.may_shove(level) {
            return false;
        }
        let body = corners(hit.position, self.members[press.index].size);
        let mut has_shoved = false;
        let mut cursor = self.neighbours.first(press.index);
        while let Some(other) = self.neighbours.next(&mut cursor) {
            let gap = gap_ahead(body, self.neighbours.boxes[other], press.axis, press.way);
            if gap < press.stride && self.members[other].shoves < MAX_SHOVES {
                let (way, cause) = self.give(level, press, other, gap);
                has_shoved |= way > ROUNDING && self.shove(level, other, press.axis, press.way * way, cause, chain);
            }
        }
        has_shoved
    }

    fn slide(&mut self, index: usize, end: [f64; 2]) -> Slide {
        let member = &self.members[index];
        self.neighbours.cover(index, corners(end, member.size));
        sweep(&self.neighbours, index, member, end)
    }

    /// Its velocity loses the part into the other, but for what that one draws away with.
    fn meet(&mut self, level: &Level, index: usize, axis: usize, hit: Hit) {
        if axis == Y && (self.position(index)[Y] - hit.position[Y]).abs() > SKIN {
            return;
        }
        let retreat = self.members[hit.other].velocity[axis] * hit.way;
        let member = &mut self.members[index];
        let speed = member.velocity[axis] * hit.way;
        if speed > 0.0 {
            member.velocity[axis] = clamp(retreat, 0.0, speed) * hit.way + 0.0;
        }
        member.is_blocked |= axis == X;
        member.stands |= axis == Y && hit.way > 0.0 && !level.is_vertical(member);
    }

    /// For one that the level would put into another, as in `refused`. A mover that pushes passes through it.
    #[cold]
    fn stay(&mut self, level: &Level, index: usize, refused: Outcome, slide: &Slide) {
        let member = &self.members[index];
        let solver = level.solver(member);
        let position = self.position(index);
        if solver.is_in_solid(position) {
            // It is loose in the next step.
            return self.revise(index, refused);
        }
        if member.revision.is_some() {
            return;
        }
        let had = |flag: u32| member.start.flags & flag != 0;
        let pusher = solver.pusher_at(position);
        let other = slide.hits.iter().flatten().next().map(|hit| self.members[hit.other].row as usize);
        let against = other.map_or(Entity::NONE, |row| level.entities[row]);
        let mut outcome = refused;
        outcome.position = position;
        outcome.contacts.floor &= had(GROUNDED);
        outcome.walls = [false; 2];
        outcome.crush = pusher.filter(|_| !had(CRUSHED)).map(|pusher| [pusher, against]);
        outcome.is_crushed = pusher.is_some();
        outcome.entered = [None; 2];
        outcome.is_in_hazard = had(IN_HAZARD);
        outcome.is_in_goal = had(IN_GOAL);
        if outcome.is_crushed || !outcome.contacts.floor {
            outcome.carrier = Entity::NONE;
        }
        self.revise(index, outcome);
    }
}

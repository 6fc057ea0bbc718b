//! What a walker does a few times a second: it checks its route and its progress, and looks at who is around.

use glam::{DVec3, Vec3Swizzles};
use lockstride_engine::{Entity, math};

use super::company::Company;
use super::scene::{End, STUCK, Trip};
use crate::body::View;
use crate::columns::ARRIVED;
use crate::graph::Spot;
use crate::walker::STRAIGHT;

/// How far ahead its route must be open, and from how near a corner it tries to cut that, in radii.
const LOOK_AHEAD: f64 = 8.0;
/// The seconds without progress after which it settles for its place in a crowd that has gathered.
const SETTLING: f32 = 3.0;
/// How much more slowly its patience runs out behind other walkers.
const QUEUEING: f32 = 8.0;
/// The share of the ground that a crowd fills round its goal.
const PACKING: f64 = 0.75;

impl Trip<'_, '_> {
    pub(super) fn review(&mut self) -> Result<(), End> {
        if self.walker.flight().is_some() {
            return Ok(());
        }
        let row = self.walker.row;
        let waits_its_turn = self.walker.len() == 0 && self.walker.all.waited[row] != 0 && self.body.is_grounded;
        self.watch_leader()?;
        let here = self.graph.underfoot(self.body.feet);
        // One that gets on well looks far enough ahead to skip every other check.
        let is_due = self.walker.all.stalled[row] > 0.0 || self.scene.is_due_every(2, self.entity);
        if let Some(here) = here.filter(|_| is_due && self.body.is_grounded && self.walker.len() > 0) {
            self.check_route(here);
        }
        let Some(here) = here.filter(|_| self.walker.len() > 0) else {
            let is_resting = self.walker.all.status[row] == ARRIVED && self.walker.all.waited[row] == 0;
            if is_resting || waits_its_turn {
                return Ok(());
            }
            self.walker.all.swerve[row] = STRAIGHT;
            self.walker.ask_for_path();
            return self.stall(1.0);
        };

        let (direction, distance) = self.walker.offset(self.body.feet).normalize_and_length();
        let left = self.walker.waypoint(0).1 + distance * f64::from(self.graph.region(here.region).cost);
        let (company, dangers) = self.look_around(direction, distance);
        let progress = self.track_progress(left, &company);
        if self.has_gathered(here, &company, left) {
            return Err(End::Arrived);
        }
        progress?;
        let swerve = self.swerve(here, direction, &company, dangers);
        self.walker.all.swerve[row] = swerve;
        self.walker.all.berth[row] = self.body.feet.into();
        Ok(())
    }

    /// A follower plans anew once its leader has moved by a tenth of the way, or by a few steps.
    fn watch_leader(&mut self) -> Result<(), End> {
        let row = self.walker.row;
        let leader = self.walker.all.leader[row];
        if leader == Entity::NONE {
            return Ok(());
        }
        let place = self.scene.kind.place_of(self.scene.world, leader).ok_or(End::Unreachable)?;
        let aim = DVec3::from(self.walker.all.aim[row]);
        let distance = place.distance(self.body.feet);
        if place.distance(aim) > math::max(distance / 10.0, 3.0 * self.graph.agent.radius) {
            self.walker.ask_for_path();
        }
        Ok(())
    }

    /// Whether it follows one who is no longer where its route leads.
    pub(super) fn is_left_behind(&self) -> bool {
        let row = self.walker.row;
        let place = self.scene.kind.place_of(self.scene.world, self.walker.all.leader[row]);
        let is_far = |place: DVec3, from: DVec3| place.distance(from) > self.graph.agent.setback();
        place.is_some_and(|place| is_far(place, self.walker.all.aim[row].into()) && is_far(place, self.body.feet))
    }

    /// Cuts a corner that it can see past, and gives up a route that is shut.
    fn check_route(&mut self, here: Spot) {
        let graph = self.graph;
        let agent = &graph.agent;
        let look_ahead = LOOK_AHEAD * agent.radius;
        let next = self.walker.waypoint(0);
        let (direction, distance) = (next.0 - here.at).xz().normalize_and_length();
        if self.walker.len() > 1 && distance < look_ahead && graph.is_shortcut(here, next, self.walker.waypoint(1)) {
            return self.walker.advance();
        }
        let speed = self.body.velocity.xz().length();
        let braking = speed * (speed / agent.accel + self.scene.period as f64 * self.scene.dt);
        let length = math::min(distance, look_ahead + braking);
        let cast = graph.cast(here, direction, length, agent.cell);
        if cast.is_blocked || length == distance && (cast.end.at.y - next.0.y).abs() > agent.height / 2.0 {
            self.walker.lose_route();
        }
    }

    /// A crowd fills a disc round its goal, which grows with each who arrives. One that cannot get into that stays where it is stuck.
    fn has_gathered(&self, here: Spot, company: &Company, left: f64) -> bool {
        let agent = &self.graph.agent;
        let row = self.walker.row;
        let is_stuck = self.walker.all.stalled[row] >= STUCK;
        let left = left / f64::from(self.graph.region(here.region).cost);
        let is_in_disc = || {
            let count = self.scene.neighbours.gathered(self.walker.all.party[row]) as f64;
            let radii = if agent.view == View::Side { 2.4 * count } else { (count / PACKING).sqrt() };
            let distance = self.body.feet.distance(self.walker.all.aim[row].into());
            distance <= (radii + 1.5) * agent.radius && left <= 2.0 * distance
        };
        // Until then it works its way round those that are there.
        let has_given_up = self.walker.all.stalled[row] >= SETTLING;
        let is_as_near_as_can_be = is_stuck && left < if company.has_idler { 8.0 } else { 2.0 } * agent.radius;
        self.body.is_grounded
            && (company.is_goal_taken || is_as_near_as_can_be || company.has_party && (has_given_up || is_in_disc()))
    }

    fn track_progress(&mut self, left: f64, company: &Company) -> Result<(), End> {
        let agent = &self.graph.agent;
        let row = self.walker.row;
        let best = f64::from(self.walker.all.best[row]);
        // A slow walker gets on by less.
        let stride = math::min(agent.radius, self.speed() / 4.0) * self.graph.least_cost / 2.0;
        if left < best - stride {
            self.walker.note_progress(left);
            return Ok(());
        }
        let before = self.walker.all.stalled[row];
        if before < STUCK && self.walker.all.hand[row] == 0 && left > best + agent.setback() {
            // It has been knocked off its way, and there may be a better one from here.
            self.walker.ask_for_path();
        }
        self.stall(
            if (company.is_queueing && !company.has_party || company.is_behind_in_line) && before >= SETTLING {
                QUEUEING
            } else {
                1.0
            },
        )?;
        if self.walker.all.stalled[row].floor() > before.floor()
            && !company.is_blocked
            && self.walker.all.hand[row] == 0
        {
            self.walker.ask_for_path();
        }
        Ok(())
    }

    fn stall(&mut self, slowness: f32) -> Result<(), End> {
        let stalled = &mut self.walker.all.stalled[self.walker.row];
        *stalled += (self.scene.period as f64 * self.scene.dt) as f32 / slowness;
        if f64::from(*stalled) > self.scene.config.patience { Err(End::Unreachable) } else { Ok(()) }
    }
}

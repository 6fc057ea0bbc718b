//! What a walker does a few times a second: it checks its route and its progress, and looks at who is around.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};
use lockstride_engine::{Entity, math};

use super::avoid::Dangers;
use super::neighbours::SIGHT;
use super::scene::{End, Trip};
use crate::body::View;
use crate::columns::ARRIVED;
use crate::graph::{Link, LinkKind, Spot};
use crate::links::Flight;
use crate::walker::{Ending, STRAIGHT};

/// How far ahead its route must be open, and from how near a corner it tries to cut that, in radii.
const LOOK_AHEAD: f64 = 8.0;
/// The seconds without progress after which it is stuck. It then gives way, or settles for the place that it has.
const STUCK: f32 = 1.0;
/// How much more slowly its patience runs out behind other walkers.
const QUEUEING: f32 = 8.0;
/// Of two who are stuck head-on, the one that heads more this way goes first. All of one stream agree on that.
const RIGHT_OF_WAY: Vec2 = Vec2::new(0.93, 0.37);
/// The share of the ground that a crowd fills round its goal.
const PACKING: f64 = 0.55;

/// What a walker has around it.
#[derive(Default)]
struct Company {
    /// It touches one that has arrived at the same goal.
    has_party: bool,
    /// It touches one that has arrived anywhere.
    has_idler: bool,
    /// It touches one that stands on its goal.
    is_goal_taken: bool,
    is_blocked: bool,
    /// By one that is going somewhere.
    is_queueing: bool,
    /// One that has the right of way comes toward it.
    is_opposed: bool,
}

impl Trip<'_, '_> {
    pub(super) fn review(&mut self) -> Result<(), End> {
        if self.walker.flight().is_some() {
            return Ok(());
        }
        self.watch_leader()?;
        let here = self.graph.underfoot(self.body.feet);
        if let Some(here) = here.filter(|_| self.body.is_grounded && self.walker.len() > 0) {
            self.check_route(here);
        }
        let row = self.walker.row;
        let Some(here) = here.filter(|_| self.walker.len() > 0) else {
            let is_resting = self.walker.all.status[row] == ARRIVED && self.walker.all.waited[row] == 0;
            let waits_its_turn = self.walker.all.waited[row] != 0 && self.body.is_grounded;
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
        if self.has_gathered(&company, left) {
            return Err(End::Arrived);
        }
        self.track_progress(left, &company)?;
        let swerve = self.swerve(here, direction, &company, dangers);
        self.walker.all.swerve[row] = swerve;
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
        let braking = self.body.velocity.xz().length_squared() / agent.accel;
        let length = math::min(distance, look_ahead + braking);
        let cast = graph.cast(here, direction, length, agent.cell);
        if cast.is_blocked || length == distance && (cast.end.at.y - next.0.y).abs() > agent.height / 2.0 {
            self.walker.lose_route();
        }
    }

    fn look_around(&self, direction: DVec2, distance: f64) -> (Company, Dangers) {
        let body = self.body;
        let agent = &self.graph.agent;
        let party = self.walker.all.party[self.walker.row];
        let way = direction.as_vec2();
        let speed = self.speed() as f32;
        let is_last_leg = self.walker.len() == 1;
        let goal = (is_last_leg && self.walker.ending() == Ending::Goal).then_some(way * distance as f32);
        // Boxes touch at their corners too.
        let touching = if agent.view == View::Above { 1.45 } else { 1.2 };

        let mut company = Company::default();
        let mut dangers = Dangers::new(way * speed, speed);
        let sight = SIGHT * agent.radius;
        self.scene.neighbours.visit(body.feet.xz() + direction * (0.6 * sight), sight, |other| {
            let rise = (other.feet.y - body.feet.y) as f32;
            if other.entity == self.entity || rise >= 0.9 * body.height || -rise >= 0.9 * other.height {
                return;
            }
            let offset = (other.feet - body.feet).xz().as_vec2();
            let span = body.radius + other.radius;
            let squared = offset.length_squared();
            let ahead = offset.dot(way);
            let is_in_front = ahead > 0.0 && 4.0 * ahead * ahead > squared;
            let is_on_goal = goal.is_some_and(|goal| offset.distance_squared(goal) < span * span);
            let is_still = other.heading == Vec2::ZERO;
            if squared < touching * touching * span * span {
                company.has_party |= other.gathering == party;
                company.has_idler |= other.gathering != 0;
                company.is_goal_taken |=
                    is_on_goal && (is_still || other.entity == self.walker.all.leader[self.walker.row]);
                company.is_blocked |= is_in_front;
                company.is_queueing |= is_in_front && !is_still;
            }
            let is_oncoming = other.heading.dot(way) < -0.5 * other.heading.length();
            company.is_opposed |=
                is_in_front && is_oncoming && other.heading.dot(RIGHT_OF_WAY) > 0.0 && way.dot(RIGHT_OF_WAY) <= 0.0;
            // What lies past the end of its way is not in it.
            if !(is_on_goal || is_last_leg && ahead > distance as f32 + span / 2.0) {
                dangers.add(offset, other.velocity, 1.05 * span);
            }
        });
        (company, dangers)
    }

    /// A crowd fills a disc round its goal, which grows with each who arrives. One that cannot get into that stays where it is stuck.
    fn has_gathered(&self, company: &Company, left: f64) -> bool {
        let agent = &self.graph.agent;
        let row = self.walker.row;
        let is_stuck = self.walker.all.stalled[row] >= STUCK;
        let left = left / self.graph.least_cost;
        let is_in_disc = || {
            let count = self.scene.neighbours.gathered(self.walker.all.party[row]) as f64;
            let radii = if agent.view == View::Side { 2.4 * count } else { (count / PACKING).sqrt() };
            let distance = self.body.feet.distance(self.walker.all.aim[row].into());
            distance <= (radii + 1.5) * agent.radius && left <= 2.0 * distance * self.worst_detour()
        };
        let is_as_near_as_can_be = is_stuck && left < if company.has_idler { 8.0 } else { 2.0 } * agent.radius;
        self.body.is_grounded
            && (company.is_goal_taken || is_as_near_as_can_be || company.has_party && (is_stuck || is_in_disc()))
    }

    /// How much more than the cheapest a metre of plain ground costs.
    fn worst_detour(&self) -> f64 {
        math::max(self.scene.materials.get(self.body.material).cost / self.graph.least_cost, 1.0)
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
        if before < STUCK && left > best + agent.setback() {
            // It has been knocked off its way, and there may be a better one from here.
            self.walker.ask_for_path();
        }
        self.stall(if company.is_queueing && before >= STUCK { QUEUEING } else { 1.0 })?;
        if self.walker.all.stalled[row].floor() > before.floor() && !company.is_blocked {
            self.walker.ask_for_path();
        }
        Ok(())
    }

    fn stall(&mut self, slowness: f32) -> Result<(), End> {
        let stalled = &mut self.walker.all.stalled[self.walker.row];
        *stalled += (self.scene.period as f64 * self.scene.dt) as f32 / slowness;
        if f64::from(*stalled) > self.scene.config.patience { Err(End::Unreachable) } else { Ok(()) }
    }

    /// The turn away from its route. It never leads off the ground.
    fn swerve(&mut self, here: Spot, direction: DVec2, company: &Company, dangers: Dangers) -> [f32; 2] {
        let agent = &self.graph.agent;
        let stalled = self.walker.all.stalled[self.walker.row];
        if !self.scene.config.avoidance {
            return STRAIGHT;
        }
        if agent.view == View::Side && company.is_blocked && !company.is_opposed && stalled > STUCK / 4.0 {
            self.leapfrog(here, direction);
        }
        let length = math::max(2.0 * self.speed() * self.scene.period as f64 * self.scene.dt, agent.radius);
        let is_open = |turn: [f32; 2]| {
            !self.graph.cast(here, Vec2::from(turn).as_dvec2().rotate(direction), length, 0.0).is_blocked
        };
        if company.is_opposed && stalled >= STUCK {
            // Aside if there is room, and otherwise back.
            let turns = [[-0.5, 0.866], [-0.5, -0.866], [-1.0, 0.0]];
            turns.into_iter().find(|turn| is_open(*turn)).unwrap_or(STRAIGHT)
        } else if agent.view == View::Side {
            STRAIGHT
        } else {
            dangers.choose(is_open)
        }
    }

    /// From the side, the only way round a body is over it.
    fn leapfrog(&mut self, here: Spot, direction: DVec2) {
        let agent = &self.graph.agent;
        let cast = self.graph.cast(here, direction, 6.0 * agent.radius, 0.0);
        let is_in_the_way = self.walker.len() > 1 || self.walker.offset(here.at).length() > 4.0 * agent.radius;
        if is_in_the_way && !cast.is_blocked && self.body.is_grounded && agent.jump_height() > agent.height {
            self.walker.set_link(Link { kind: LinkKind::Jump, from: here.at, takeoff: here.at, to: cast.end.at });
            self.walker.set_flight(Some(Flight::START));
        }
    }
}

//! What a walker does in every tick.

use glam::{DVec2, Vec2, Vec3Swizzles};
use lockstride_engine::math;
use lockstride_spatial::materials::Material;

use super::scene::{End, STUCK, Trip};
use crate::graph::{Link, Spot};
use crate::input::Wish;
use crate::links::{Flight, Outcome, Tick};
use crate::walker::Ending;

/// The links that one order may fail at.
const MAX_FAILURES: u8 = 8;

impl Trip<'_, '_> {
    #[inline]
    pub(super) fn steer(&mut self, holds_jump: bool) -> Result<Wish, End> {
        if let Some(flight) = self.walker.flight() {
            return self.cross(flight, holds_jump);
        }
        if self.walker.len() == 0 {
            return if self.walker.ending() == Ending::NoWay { Err(End::Unreachable) } else { Ok(Wish::default()) };
        }
        let agent = &self.graph.agent;
        let Material { friction, speed: pace, .. } = *self.scene.materials.get(self.body.material);
        let pace = math::max(pace, 1e-3);
        let speed = self.speed() * pace;
        let reach = math::max(agent.cell, speed * self.scene.dt);
        let mut offset = self.walker.offset(self.body.feet);
        if self.walker.len() > 1 && offset.length_squared() < reach * reach && self.is_round_the_corner(offset) {
            self.walker.advance();
            offset = self.walker.offset(self.body.feet);
        }

        let distance = math::max(offset.length(), 1e-9);
        let grip = agent.accel * friction;
        let mut allowed = speed;
        if self.walker.len() == 1 {
            if distance <= math::max(0.7 * agent.cell, 0.6 * speed * self.scene.dt) && self.is_at_rest_enough(friction)
            {
                return self.reach_ending();
            }
            allowed = math::min(math::min(speed, (grip * distance).sqrt()), distance / self.scene.dt);
        } else if grip * (distance + 2.0 * agent.radius) < speed * speed {
            allowed = math::min(speed, self.cornering_speed(offset / distance, distance, grip));
        }
        let swerve = Vec2::from(self.walker.all.swerve[self.walker.row]).as_dvec2();
        Ok(Wish::going(swerve.rotate(offset * (allowed / (distance * pace)))))
    }

    /// For one that is at a corner, but for an `offset`.
    #[cold]
    fn is_round_the_corner(&self, offset: DVec2) -> bool {
        let graph = self.graph;
        let sees_next = |here: Spot| {
            let (direction, length) = (self.walker.waypoint(1).0 - here.at).xz().normalize_and_length();
            !graph.cast(here, direction, math::min(length, graph.agent.setback()), graph.agent.cell).is_blocked
        };
        offset.length() < math::max(graph.agent.cell, self.speed() * self.scene.dt) / 2.0
            || graph.underfoot(self.body.feet).is_none_or(sees_next)
    }

    /// The speed from which it can still take the next corner, and swing out by no more than its radius.
    #[cold]
    fn cornering_speed(&self, direction: DVec2, distance: f64, grip: f64) -> f64 {
        let onward = (self.walker.waypoint(1).0 - self.walker.waypoint(0).0).xz().normalize_or_zero();
        let straightness = math::max(direction.dot(onward), 0.0);
        (grip * (distance + 2.0 * self.graph.agent.radius / math::max(1.0 - straightness * straightness, 0.01))).sqrt()
    }

    /// Whether it stands on its last waypoint's floor, and would not slide far off that.
    fn is_at_rest_enough(&self, friction: f64) -> bool {
        let agent = &self.graph.agent;
        let is_level = (self.walker.waypoint(0).0.y - self.body.feet.y).abs() <= agent.height / 2.0;
        let most = agent.accel * friction * (friction * 1.2 * agent.cell + agent.accel * self.scene.dt * self.scene.dt);
        let coasting = math::min(agent.drag, 1e6) * friction * 2.0 * agent.cell + 1e-4;
        let speed = self.body.velocity.xz().length();
        is_level && self.body.is_grounded && speed * speed <= math::max(most, 0.01) && speed <= coasting
    }

    #[cold]
    fn reach_ending(&mut self) -> Result<Wish, End> {
        match self.walker.link() {
            None if self.walker.ending() == Ending::Goal => return Err(End::Arrived),
            Some(link) if self.is_open(&link) => {
                // A link was proved from rest.
                let is_still = self.body.velocity.xz().length() <= self.graph.agent.speed / 3.0;
                self.walker.set_flight((is_still && self.is_clear(&link)).then_some(Flight::START));
            }
            _ => self.walker.lose_route(),
        }
        Ok(Wish::default())
    }

    /// The level may have changed since the route was planned.
    fn is_open(&self, link: &Link) -> bool {
        let graph = self.graph;
        graph
            .underfoot(link.to)
            .is_some_and(|end| graph.tile(end.region.tile).arrivals.iter().any(|edge| edge.link == *link))
    }

    #[cold]
    fn cross(&mut self, mut flight: Flight, holds_jump: bool) -> Result<Wish, End> {
        let row = self.walker.row;
        let dt = self.scene.dt;
        let link = self.walker.link();
        let tick = Tick {
            dt,
            lead: dt,
            holds_jump,
            ground: self.scene.materials.get(self.body.material),
            graph: Some(self.graph),
        };
        match link.map_or(Outcome::Balked, |link| flight.step(&link, self.body, &self.graph.agent, &tick)) {
            Outcome::Going(wish) => {
                self.walker.set_flight(Some(flight));
                return Ok(wish);
            }
            // Progress undoes this, if it has made any.
            Outcome::Arrived | Outcome::Balked => self.walker.all.stalled[row] += math::min(flight.time, STUCK / 2.0),
            Outcome::Failed if self.walker.all.failures[row] >= MAX_FAILURES => return Err(End::Unreachable),
            Outcome::Failed => {
                self.walker.all.failures[row] += 1;
                link.iter().for_each(|link| self.walker.shun(link));
            }
        }
        self.walker.lose_route();
        Ok(Wish::default())
    }
}

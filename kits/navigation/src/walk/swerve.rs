//! The turn that a walker makes away from its route, to get past others. It never leads off the ground.

use glam::{DVec2, DVec3, Vec2};
use lockstride_engine::math;

use super::avoid::Dangers;
use super::company::Company;
use super::scene::{STUCK, Trip};
use super::turns::{HALT, RETREAT_PACE, SIDESTEP, STEP_BACK};
use crate::area::raised;
use crate::body::View;
use crate::graph::{Link, LinkKind, Spot};
use crate::links::Flight;
use crate::walker::STRAIGHT;

/// From straight away from an opponent.
const RETREATS: [DVec2; 3] = [DVec2::new(0.5, -0.866), DVec2::new(0.5, 0.866), DVec2::X];

impl Trip<'_, '_> {
    #[inline]
    pub(super) fn swerve(&mut self, here: Spot, direction: DVec2, company: &Company, dangers: Dangers) -> [f32; 2] {
        let is_stuck = self.walker.all.stalled[self.walker.row] >= STUCK / 2.0;
        if is_stuck && !company.is_near_any() && self.is_snagged() {
            return self.work_free(here, direction);
        } else if !self.scene.config.avoidance {
            return STRAIGHT;
        }
        let link = self.walker.link().filter(|_| self.walker.len() == 1);
        let in_line = link.and_then(|link| self.stand_in_line(here, direction, company, &link));
        let turn = in_line.unwrap_or_else(|| self.get_past(here, direction, company, dangers));
        let way = Vec2::from(turn).as_dvec2().rotate(direction);
        if company.obstacle.direction().is_some_and(|normal| self.would_slide_off(here, way, normal)) {
            HALT
        } else {
            turn
        }
    }

    #[inline]
    fn get_past(&mut self, here: Spot, direction: DVec2, company: &Company, dangers: Dangers) -> [f32; 2] {
        let is_from_the_side = self.graph.agent.view == View::Side;
        let stalled = self.walker.all.stalled[self.walker.row];
        let opponent = company.opponent.direction();
        if is_from_the_side && company.is_blocked && opponent.is_none() && stalled > STUCK / 4.0 {
            self.jump_ahead(here, direction, 6.0);
        }
        if let Some(way) = (!is_from_the_side).then(|| self.go_round(here, direction, company)).flatten() {
            return turn_to(direction, way).into();
        }
        let is_open = |turn: [f32; 2]| self.is_open_toward(here, Vec2::from(turn).as_dvec2().rotate(direction));
        if let Some(opponent) = opponent.filter(|_| stalled >= STUCK) {
            // Others may be in the way of any of them, so it tries them all in time.
            let first = (self.whim() * RETREATS.len() as f64) as usize;
            let ways = RETREATS.iter().cycle().skip(first).take(RETREATS.len()).map(|turn| turn.rotate(-opponent));
            let way = { ways }.find(|way| self.is_open_toward(here, *way));
            (turn_to(direction, way.unwrap_or(-direction)) * RETREAT_PACE).into()
        } else if is_from_the_side {
            STRAIGHT
        } else if company.is_met && is_open(SIDESTEP) {
            // Two fronts that have met shear apart, and leave two lanes.
            SIDESTEP
        } else {
            dangers.choose(is_open)
        }
    }

    /// The way along the edge of some who stand, for one that is stuck at them.
    #[inline]
    fn go_round(&mut self, here: Spot, direction: DVec2, company: &Company) -> Option<DVec2> {
        let row = self.walker.row;
        let stalled = self.walker.all.stalled[row];
        let mut hand = std::mem::take(&mut self.walker.all.hand[row]).signum();
        if hand == 0 && company.is_blocked && !company.is_queueing && stalled >= STUCK / 4.0 {
            hand = 1;
        }
        let way =
            (hand != 0 && stalled > 0.0 && !company.has_party).then(|| self.skirt(here, direction, &mut hand))??;
        self.walker.all.hand[row] = hand;
        Some(way)
    }

    /// Whether there is ground until the review after next.
    #[inline]
    pub(super) fn is_open_toward(&self, here: Spot, way: DVec2) -> bool {
        let length = math::max(2.0 * self.speed() * self.scene.period as f64 * self.scene.dt, self.graph.agent.radius);
        !self.graph.cast(here, way, length, 0.0).is_blocked
    }

    /// A capsule that steers a `way` into another glances off, and at a brink that would be over the edge.
    #[inline]
    fn would_slide_off(&self, here: Spot, way: DVec2, normal: DVec2) -> bool {
        let agent = &self.graph.agent;
        let slide = (way - normal * way.dot(normal)).normalize_or_zero();
        if agent.view != View::Space || way.dot(normal) <= 0.0 || self.is_open_toward(here, slide) {
            return false;
        }
        // A wall is no danger, and nor is a door's jamb.
        let waist = self.body.feet + DVec3::Y * (agent.height / 3.0);
        let end = self.graph.cast(here, slide, 4.0 * agent.radius, 0.0).distance;
        let out = waist + raised(slide * (end + 2.0 * agent.radius), 0.0);
        let is_open = |from, to| self.scene.kind.is_open(self.scene.world, self.class, from, to);
        is_open(out, out - DVec3::Y * (agent.height / 3.0 + agent.stride_height())) && is_open(waist, out)
    }

    /// Whether it steers and hardly moves, or is getting away from where it did.
    fn is_snagged(&self) -> bool {
        let moved = self.body.feet.distance(self.walker.all.berth[self.walker.row].into());
        let mean_speed = moved / (self.scene.period as f64 * self.scene.dt);
        let is_still = math::min(mean_speed, self.body.velocity.length()) < self.speed() / 4.0;
        let [cos, sin] = self.walker.all.swerve[self.walker.row];
        is_still && self.body.heading != Vec2::ZERO || cos == 0.0 && sin != 0.0 || [cos, sin] == STEP_BACK
    }

    /// Something is in its way that the graph is too coarse for, or does not know: the corner of a stair, or a platform. In each
    /// second it steps aside for half, and every other second it jumps. After five it tries the other side.
    #[cold]
    fn work_free(&mut self, here: Spot, direction: DVec2) -> [f32; 2] {
        let stalled = self.walker.all.stalled[self.walker.row] / STUCK;
        if stalled.fract() < 0.5 {
            if stalled as u32 % 2 == 1 && stalled.fract() > 0.25 && self.scene.config.links {
                self.jump_ahead(here, direction, 3.0);
            }
            return STRAIGHT;
        }
        let side = if stalled < 5.0 { 1.0 } else { -1.0 };
        let is_open = |turn: &[f32; 2]| self.is_open_toward(here, Vec2::from(*turn).as_dvec2().rotate(direction));
        [[0.0, side], [0.0, -side], STEP_BACK].into_iter().find(is_open).unwrap_or(STRAIGHT)
    }

    /// By some radii, if that is over ground. From the side it is the only way round a body.
    fn jump_ahead(&mut self, here: Spot, direction: DVec2, radii: f64) {
        let agent = &self.graph.agent;
        let cast = self.graph.cast(here, direction, radii * agent.radius, agent.cell);
        let is_in_the_way = self.walker.len() > 1 || self.walker.offset(here.at).length() > 4.0 * agent.radius;
        if is_in_the_way
            && cast.distance >= radii * agent.radius / 2.0
            && self.body.is_grounded
            && agent.jump_speed > 0.0
            && agent.gravity > 0.0
        {
            self.walker.set_link(Link { kind: LinkKind::Jump, from: here.at, takeoff: here.at, to: cast.end.at });
            self.walker.set_flight(Some(Flight::START));
        }
    }
}

fn turn_to(direction: DVec2, way: DVec2) -> Vec2 {
    DVec2::new(direction.x, -direction.y).rotate(way).as_vec2()
}

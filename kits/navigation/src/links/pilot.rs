//! Takes a body over a link, by input alone.
//!
//! It aims anew in every tick from where the body is, so a rough model of the flight will do, and so will a start that is a little off.

use glam::{DVec2, Vec2, Vec3Swizzles};
use lockstride_engine::math;
use lockstride_spatial::materials::Material;

use crate::body::{Agent, Body, View};
use crate::graph::{Graph, Link, LinkKind};
use crate::input::Wish;

/// The share of its time in the air in which a body plans to get there. Early is safer than late.
const HASTE: f64 = 0.85;

// The stages. In a column, 0 is for a body that is on no link.
const RUN_UP: u8 = 1;
/// It has asked to leave the ground.
const PUSH_OFF: u8 = 2;
const IN_AIR: u8 = 3;
/// It is back on the ground, and brakes.
const LANDED: u8 = 4;

/// How far a body has got.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    pub(crate) stage: u8,
    /// Since it set out.
    pub(crate) time: f32,
}

/// What the pilot knows of a tick, beside the body.
pub(crate) struct Tick<'a> {
    pub(crate) dt: f64,
    /// How long before the takeoff it jumps, at most.
    pub(crate) lead: f64,
    /// Since the last.
    pub(crate) holds_jump: bool,
    pub(crate) ground: &'a Material,
    /// With it, to land in sight of the link's end will do. A proof has none, so that it follows from the level alone.
    pub(crate) graph: Option<&'a Graph>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Outcome {
    Going(Wish),
    Arrived,
    /// Something broke its run-up, and it is still on the ground.
    Balked,
    Failed,
}

/// The speed at which a body means to leave the ground.
pub(super) fn takeoff_speed(link: &Link, agent: &Agent) -> f64 {
    let offset = link.to - link.takeoff;
    match link.kind {
        LinkKind::Jump | LinkKind::Leap => aim(link, agent, offset.xz(), offset.y, agent.jump_speed).length(),
        LinkKind::Drop => math::max(aim(link, agent, offset.xz(), offset.y, 0.0).length(), agent.speed / 2.0),
        _ => 0.0,
    }
}

/// The velocity that covers an `offset` by the time that a body which rises at a speed comes down at a `height`.
fn aim(link: &Link, agent: &Agent, offset: DVec2, height: f64, rise: f64) -> DVec2 {
    let time = agent.time_to_land(rise, height).map_or(0.0, |time| HASTE * time);
    let top_speed = if link.kind == LinkKind::Leap { agent.run_speed } else { agent.speed };
    (offset / math::max(time, 0.1)).clamp_length_max(top_speed)
}

impl Flight {
    pub(crate) const START: Self = Self { stage: RUN_UP, time: 0.0 };

    pub(crate) fn step(&mut self, link: &Link, body: &Body, agent: &Agent, tick: &Tick) -> Outcome {
        self.time += tick.dt as f32;
        let has_fallen = body.feet.y < math::min(link.from.y, link.to.y) - agent.height;
        if has_fallen || body.is_in_hazard || f64::from(self.time) > time_limit(link, agent) {
            return Outcome::Failed;
        }
        let is_level = (link.to.y - body.feet.y).abs() <= agent.height / 5.0;
        let stands = body.is_grounded && !body.is_climbing;
        self.stage = match (self.stage, link.kind) {
            (_, LinkKind::Ladder) if stands && is_level => LANDED,
            (IN_AIR, kind) if stands && kind != LinkKind::Ladder => LANDED,
            (RUN_UP, LinkKind::Drop) if stands && (link.to - body.feet).xz().length() < agent.radius => LANDED,
            (RUN_UP, LinkKind::Drop | LinkKind::Sink) | (PUSH_OFF | LANDED, _) if !stands => IN_AIR,
            (stage, _) => stage,
        };
        match (self.stage, link.kind) {
            (LANDED, _) => settle(link, body, agent, tick),
            (_, LinkKind::Ladder) if agent.view == View::Side => {
                Outcome::Going(self.climb_from_the_side(link, body, agent))
            }
            (_, LinkKind::Ladder) => Outcome::Going(climb(link, body, agent)),
            (IN_AIR, _) => Outcome::Going(fly(link, body, agent, tick)),
            (_, LinkKind::Sink) => Outcome::Going(Wish { climb: -1, ..Wish::default() }),
            _ => self.run_up(link, body, agent, tick),
        }
    }

    fn run_up(&mut self, link: &Link, body: &Body, agent: &Agent, tick: &Tick) -> Outcome {
        let direction = (link.to - body.feet).xz().normalize_or_zero();
        let wanted = takeoff_speed(link, agent);
        let speed = body.velocity.xz().dot(direction);
        let mut wish = Wish::going(direction * wanted);
        if link.kind == LinkKind::Drop {
            return Outcome::Going(wish);
        }
        // It has been held up if it is well short of the speed that a free run would have given it by now.
        let run = (body.feet - link.from).xz().dot(direction) - 2.0 * agent.cell;
        let due = (2.0 * agent.accel * tick.ground.friction * math::max(run, 0.0)).sqrt();
        let is_slow = speed < 0.75 * math::min(due, wanted * tick.ground.speed);
        let is_stuck = self.time > 0.25 && speed < 0.1 * tick.ground.friction;
        if self.stage == RUN_UP && body.is_grounded && wanted > agent.speed / 2.0 && (is_slow || is_stuck) {
            return Outcome::Balked;
        }
        let left = (link.takeoff - body.feet).xz().dot(direction);
        if left <= speed * tick.lead + agent.cell / 4.0 || wanted == 0.0 || !body.is_grounded {
            self.stage = PUSH_OFF;
        }
        wish.jumps = self.stage == PUSH_OFF;
        Outcome::Going(wish)
    }

    fn climb_from_the_side(&mut self, link: &Link, body: &Body, agent: &Agent) -> Wish {
        let height = link.to.y - body.feet.y;
        let aside = link.takeoff.x - body.feet.x;
        let is_in_line = aside.abs() < agent.cell;
        // If it has steered up for a tick and is not climbing, the ladder starts overhead.
        let pushes_off = self.stage == PUSH_OFF && body.is_grounded && !body.is_climbing && height > 0.0;
        let jumps = pushes_off || self.stage == IN_AIR && !body.is_climbing && body.velocity.y > agent.climb_speed;
        if self.stage == RUN_UP && is_in_line {
            self.stage = PUSH_OFF;
        }
        let offset = match height.abs() < agent.cell {
            true => link.to.x - body.feet.x,
            false if is_in_line => 0.0,
            false => aside,
        };
        // It gets off sideways from a little above the floor there.
        let slack = if link.to.x == link.takeoff.x { 0.0 } else { 0.09 };
        let descends = link.to.y < link.from.y && height < -slack;
        let climb = if aside.abs() < 0.5 { i8::from(height > 1e-3) - i8::from(descends) } else { 0 };
        Wish { velocity: agent.arrival(DVec2::X * offset, agent.speed, 1.0), jumps, climb }
    }
}

fn fly(link: &Link, body: &Body, agent: &Agent, &Tick { dt, holds_jump, .. }: &Tick) -> Wish {
    let offset = link.to - body.feet;
    let rise = body.velocity.y;
    let is_jump = !matches!(link.kind, LinkKind::Drop | LinkKind::Sink);
    let falls_short =
        offset.y > 2.0 * rise * dt && (offset.xz().length() > 3.0 * agent.radius || offset.y > agent.step_height);
    let jumps_again = body.used_air_jumps < agent.air_jumps && !holds_jump && rise <= 0.0 && falls_short;
    let waits = link.kind == LinkKind::Hop && offset.y > agent.height / 2.0;
    let velocity = if waits { DVec2::ZERO } else { aim(link, agent, offset.xz(), offset.y, rise) };
    Wish { velocity, jumps: is_jump && (holds_jump && rise > 0.0 || jumps_again), climb: 0 }
}

/// In 3D one input takes hold of a ladder, climbs it and gets off: straight at it.
fn climb(link: &Link, body: &Body, agent: &Agent) -> Wish {
    let direction = (link.to - link.from).xz().normalize_or_zero();
    let is_at_the_top = body.is_grounded && link.to.y < link.from.y;
    let speed = if is_at_the_top { agent.speed / 2.0 } else { agent.speed };
    let through = (link.takeoff - body.feet).xz() + direction * 4.0 * agent.radius;
    Wish::going(if body.is_climbing { direction } else { through.normalize_or_zero() } * speed)
}

fn settle(link: &Link, body: &Body, agent: &Agent, tick: &Tick) -> Outcome {
    let offset = link.to - body.feet;
    let distance = offset.xz().length();
    let speed = body.velocity.xz().length();
    let is_there = distance <= math::max(agent.radius, agent.speed * tick.dt) && offset.y.abs() <= agent.height / 4.0;
    let is_near = distance <= 4.0 * agent.radius;
    let sees_it = |graph: &Graph| {
        let spot = graph.nearest(body.feet, 1.5 * agent.cell, agent.height / 2.0);
        spot.is_some_and(|spot| graph.sight(spot, link.to, agent.cell).is_some())
    };
    let is_at_a_wall = !is_near && speed < 1e-3 && body.heading != Vec2::ZERO;
    if speed <= 0.6 * agent.speed && (is_there || is_near && tick.graph.is_some_and(sees_it)) {
        Outcome::Arrived
    } else if offset.y > agent.height / 2.0 || is_at_a_wall {
        Outcome::Failed
    } else {
        let friction = math::min(tick.ground.friction, 1.0);
        Outcome::Going(Wish::going(
            agent.arrival(offset.xz(), agent.speed, friction) / math::max(tick.ground.speed, 1.0),
        ))
    }
}

fn time_limit(link: &Link, agent: &Agent) -> f64 {
    let offset = link.to - link.from;
    let height = offset.y.abs();
    let upright =
        if link.kind == LinkKind::Ladder { height / agent.climb_speed + 0.5 } else { agent.longest_flight(-height) };
    math::clamp(0.5 + 1.5 * (offset.xz().length() / agent.speed + upright), 0.0, 120.0)
}

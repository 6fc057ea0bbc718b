//! What the searches for links share.

use glam::{DVec3, Vec3Swizzles};
use lockstride_engine::{World, math};

use super::pilot;
use crate::body::{Agent, Class, View};
use crate::graph::{Edge, Graph, Link, LinkKind, Means, SIDE, Search, Spot};
use crate::kinds::Kind;

/// What a link costs beside its length, for the stop before it, in seconds.
const DELAY: f64 = 0.5;
/// The longest run-up, and the widest detour that makes two landings one, in radii.
pub(super) const NEARBY: f64 = 12.0;

/// The longest jump that is looked for.
pub(super) fn longest_jump(agent: &Agent) -> f64 {
    let range = agent.run_speed * agent.longest_flight(-agent.height) + 4.0 * agent.radius;
    math::clamp(range, 0.0, 4.0 * SIDE as f64 * agent.cell)
}

/// How far around a tile its links depend on the level.
pub(crate) fn radius(agent: &Agent) -> f64 {
    1.5 * longest_jump(agent) + 1.5 * NEARBY * agent.radius
}

pub(crate) struct Finder<'a> {
    pub(crate) world: &'a World,
    pub(crate) kind: &'a dyn Kind,
    pub(crate) class: &'a Class,
    pub(crate) graph: &'a Graph,
    pub(crate) search: &'a mut Search,
    pub(crate) max_drop: f64,
}

impl Finder<'_> {
    pub(super) fn can_link(&self) -> bool {
        let agent = &self.graph.agent;
        agent.view != View::Above && agent.gravity > 0.0 && agent.speed > 0.0 && agent.accel > 0.0
    }

    /// Whether a body can walk between two spots by a way of at most some length.
    pub(super) fn are_joined(&mut self, a: Spot, b: Spot, length: f64) -> bool {
        let graph = self.graph;
        let limit = length * graph.least_cost;
        graph.sight(a, b.at, 0.0).is_some() || {
            self.search.run(graph, a, Some(b), Means::WalkUpTo(limit));
            self.search.cost(graph, b).is_some_and(|cost| cost <= limit)
        }
    }

    /// Through the air from a `takeoff` to a little past a `landing`, with such a run-up as there is room for.
    pub(super) fn flight(&self, kind: LinkKind, takeoff: Spot, landing: Spot) -> Edge {
        let graph = self.graph;
        let agent = &graph.agent;
        let direction = (landing.at - takeoff.at).xz().normalize_or_zero();
        let room = graph.cast(landing, direction, 4.0 * agent.radius, 0.0).distance;
        let to = graph.cast(landing, direction, room / 2.0, 0.0).end;
        let mut link = Link { kind, from: takeoff.at, takeoff: takeoff.at, to: to.at };
        let speed = pilot::takeoff_speed(&link, agent);
        // It takes half of the first term to get up to speed. The second is for the ticks by which it jumps early.
        let run_up = math::min(0.7 * speed * speed / agent.accel + 0.05 * speed, NEARBY * agent.radius);
        let from = graph.cast(takeoff, -direction, run_up, 0.0).end;
        link.from = from.at;
        self.edge(link, from, to)
    }

    pub(super) fn edge(&self, link: Link, from: Spot, to: Spot) -> Edge {
        let agent = &self.graph.agent;
        let rise = (link.to.y - link.from.y).abs();
        let slowness = if link.kind == LinkKind::Ladder { agent.speed / agent.climb_speed } else { 0.5 };
        let length = (link.to - link.from).xz().length() + rise * slowness + DELAY * agent.speed;
        Edge { link, from: from.region, to: to.region, cost: length * math::max(self.graph.least_cost, 1.0) }
    }

    /// Whether there is a way over whatever stands between two points, at the height of a head or of a jump.
    pub(super) fn may_pass(&self, from: DVec3, to: DVec3) -> bool {
        let agent = &self.graph.agent;
        [agent.height / 2.0, agent.height - agent.radius, agent.jump_height() + agent.height / 2.0].iter().any(
            |height| {
                let [from, to] = [from, to].map(|end| end.with_y(from.y + height));
                self.kind.is_open(self.world, self.class, from, to)
            },
        )
    }
}

//! Gives routes to those that wait for one, the longest waiting first, for as long as the tick's budget lasts.
//!
//! The budget is a count of steps. What a search is charged depends on the state alone, and not on what a cache holds.

use std::cmp::Reverse;

use glam::{DVec3, Vec3Swizzles};
use lockstride_engine::{Entity, World, math};

use crate::atlas::Atlas;
use crate::body::{Body, digest, padded};
use crate::columns::{LEADER, PARTY, ROUTE_LEN, STAGE, STALLED, WAITED};
use crate::config::Config;
use crate::graph::{Graph, Means, Search, Shunned, Spot};
use crate::kinds::Kind;
use crate::orders;
use crate::walker::{Ending, Walker, Walkers};

/// What a route is charged for being read off a search and smoothed.
const READING: usize = 8;
/// A flow field costs about as much as one A* for so many of a graph's regions, portals and links.
const FIELD_SHARE: usize = 256;
/// One that is set back more often, and never gets further than before, is going round in circles.
const MAX_SETBACKS: u8 = 40;
/// One that has not found the ground for so many seconds, such as a swimmer, plans from where it is.
const ADRIFT: f32 = 1.0;

/// How long it has waited, a hash of its goal and class, its entity, and its row.
type Request = (Reverse<u32>, u64, Entity, u32);

#[derive(Default)]
pub(crate) struct Planner {
    requests: Vec<Request>,
    field: Search,
    /// What that is of: the atlas's revision, the map and the goal.
    field_key: Option<(u64, usize, DVec3)>,
}

/// The ground that stands for a goal. It may be a little in a wall, or in the air.
pub(crate) fn goal_spot(graph: &Graph, aim: DVec3) -> Option<Spot> {
    let agent = &graph.agent;
    graph.nearest(
        aim,
        4.0 * agent.radius,
        2.0 * agent.height + math::clamp(agent.jump_height(), 0.0, 10.0 * agent.height),
    )
}

/// The place of a piece or a platform is its middle, and a body gets no nearer than its side.
fn leader_spot(graph: &Graph, aim: DVec3) -> Option<Spot> {
    goal_spot(graph, aim).or_else(|| graph.nearest(aim, 32.0 * graph.agent.radius, 4.0 * graph.agent.height))
}

/// Those that have waited equally long for one goal, in one class.
struct Party {
    len: usize,
    /// The most that it can be charged for a flow field. That is 0 once it has paid.
    max_field_cost: usize,
}

/// Where a walker is bound.
struct Target {
    /// `None` if its leader is gone.
    aim: Option<DVec3>,
    /// The ground that stands for that.
    goal: Option<Spot>,
    is_leader: bool,
    /// Where a leader that is in the air will be, the ground under it does not say.
    is_aloft: bool,
}

impl Target {
    fn of(world: &World, kind: &dyn Kind, graph: &Graph, bodies: &[Body], row: usize) -> Self {
        let table = &world[kind.name()];
        let leader = table[LEADER][row];
        if leader == Entity::NONE {
            let axes = graph.agent.view.axes();
            let aim = graph.agent.feet_at(padded(&orders::in_force(table)[row * axes..][..axes]));
            return Self { aim: Some(aim), goal: goal_spot(graph, aim), is_leader: false, is_aloft: false };
        }
        let aim = kind.place_of(world, leader);
        let of_leader = world.locate(leader).ok().filter(|(table, _)| table.kind() == kind.name());
        let is_aloft = of_leader.is_some_and(|(_, row)| !bodies[row].is_grounded && bodies[row].velocity.y != 0.0);
        Self { aim, goal: aim.and_then(|aim| leader_spot(graph, aim)), is_leader: true, is_aloft }
    }

    /// A leader may be over a pit, and a body on a platform. Either is asked again until patience runs out.
    fn may_change(&self) -> bool {
        self.goal.is_some() || self.is_leader && self.aim.is_some()
    }
}

impl Planner {
    /// `maps` has the index of each row's.
    pub(crate) fn run(&mut self, world: &mut World, atlas: &mut Atlas, bodies: &[Body], maps: &[u32]) {
        self.gather(world, atlas, bodies, maps);
        let budget = world.resource::<Config>().search_budget as usize;
        let mut spent = 0;
        let requests = std::mem::take(&mut self.requests);
        'budget: for members in requests.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let mut party = Party { len: members.len(), max_field_cost: budget / 2 };
            for &(.., row) in members {
                if spent >= budget {
                    break 'budget;
                }
                let row = row as usize;
                spent += READING + self.serve(world, atlas, bodies, row, maps[row] as usize, &mut party);
            }
        }
        self.requests = requests;
    }

    /// Answers the request of a row, on the map with an index. Gives the steps that it is charged for a search.
    fn serve(
        &mut self,
        world: &mut World,
        atlas: &mut Atlas,
        bodies: &[Body],
        row: usize,
        index: usize,
        party: &mut Party,
    ) -> usize {
        let graph = &atlas.maps[index].graph;
        let target = Target::of(world, &*atlas.kind, graph, bodies, row);
        let mut walkers = world[atlas.kind.name()].query(Walkers::query());
        let mut walker = Walker { all: &mut walkers, row };
        if target.is_aloft {
            walker.all.waited[row] = 0;
            return 0;
        }
        let Some((start, (goal, aim))) = graph.underfoot(bodies[row].feet).zip(target.goal.zip(target.aim)) else {
            walker.clear_route();
            walker.set_ending(if graph.numbers > 0 && target.may_change() { Ending::More } else { Ending::NoWay });
            walker.all.waited[row] = 0;
            return 0;
        };
        let shunned = walker.shunned(&graph.agent);
        let (search, steps) = if shunned == Shunned::NONE && party.len > graph.numbers / FIELD_SHARE + 1 {
            if self.field_key.replace((atlas.revision, index, aim)) != Some((atlas.revision, index, aim)) {
                self.field.run(graph, goal, None, Means::Links(shunned));
            }
            (&self.field, self.field.steps.min(std::mem::take(&mut party.max_field_cost)))
        } else {
            atlas.search.run(graph, goal, Some(start), Means::Links(shunned));
            (&atlas.search, atlas.search.steps)
        };
        give_route(&mut walker, graph, search, start, aim);
        steps
    }

    fn gather(&mut self, world: &mut World, atlas: &Atlas, bodies: &[Body], maps: &[u32]) {
        self.requests.clear();
        self.requests.reserve(bodies.len());
        let table = &world[atlas.kind.name()];
        let parties = &table[PARTY];
        let stages = &table[STAGE];
        let stalled = &table[STALLED];
        for (row, waited) in table[WAITED].iter().enumerate().filter(|(_, waited)| **waited != 0) {
            let map = maps.get(row).and_then(|index| atlas.maps.get(*index as usize));
            if let Some(map) = map.filter(|_| stages[row] == 0 && (bodies[row].is_grounded || stalled[row] >= ADRIFT)) {
                self.requests.push((
                    Reverse(*waited),
                    digest([parties[row], map.class.digest()]),
                    table.entities()[row],
                    row as u32,
                ));
            }
        }
        self.requests.sort_unstable();
        if !self.requests.is_empty() {
            let waited = &mut world[atlas.kind.name()][WAITED];
            self.requests.iter().for_each(|(ticks, .., row)| waited[*row as usize] = ticks.0.saturating_add(1));
        }
    }
}

/// As much of the path as a walker can remember, and no further than its first link.
fn give_route(walker: &mut Walker, graph: &Graph, search: &Search, start: Spot, aim: DVec3) {
    let row = walker.row;
    walker.clear_route();
    walker.all.waited[row] = 0;
    let is_new_aim = std::mem::replace(&mut walker.all.aim[row], aim.into()) != aim.to_array();
    let Some(path) = search.path(graph, start) else { return walker.set_ending(Ending::NoWay) };
    for waypoint in graph.smooth(start, path).take(ROUTE_LEN) {
        walker.push(waypoint.spot.at, waypoint.cost);
        if let Some(link) = waypoint.link {
            walker.set_link(link);
            break;
        }
        walker.set_ending(if waypoint.is_goal { Ending::Goal } else { Ending::More });
    }

    // A walker that is stuck plans again and again, which must not count as progress.
    let (next, cost) = walker.waypoint(0);
    let left = cost + (next - start.at).xz().length() * f64::from(graph.region(start.region).cost);
    let best = f64::from(walker.all.best[row]);
    if is_new_aim || best == 0.0 {
        [walker.all.best[row], walker.all.record[row]] = [left as f32; 2];
    } else if left > best + graph.agent.setback() {
        walker.all.best[row] = left as f32;
        walker.all.setbacks[row] = walker.all.setbacks[row].saturating_add(1);
        if walker.all.setbacks[row] > MAX_SETBACKS {
            walker.clear_route();
            walker.set_ending(Ending::NoWay);
        }
    }
}

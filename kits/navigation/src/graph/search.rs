//! The search for the cheapest way to a goal.
//!
//! It runs backward from the goal, over portals and links. Toward one start it is A*, and with none it is Dijkstra's algorithm,
//! which leaves a flow field for a whole crowd.
//!
//! Paths are taut while they grow, as in the funnel algorithm. A [`Label`] holds the last corner of a path, and the window of
//! a portal that this corner sees. So costs are true lengths, whatever the shapes of the regions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, Vec3Swizzles};
use lockstride_engine::math;

use super::link::{Edge, Link, Shunned};
use super::spot::{RegionId, Spot};
use super::tile::Portal;
use super::tiles::Graph;

const NONE: u32 = u32::MAX;
/// The factor on A*'s estimate. A path may be this much longer than the shortest, and is found many times as fast.
const GREED: f64 = 1.04;

/// What a search may use.
#[derive(Clone, Copy)]
pub(crate) enum Means {
    /// All links, and some at a higher cost.
    Links(Shunned),
    /// No links, and no path that costs more than this.
    WalkUpTo(f64),
}

/// A corner of a path, or the start of a link.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub(crate) spot: Spot,
    /// Of the rest of the path.
    pub(crate) cost: f64,
    pub(crate) link: Option<Link>,
    pub(crate) is_goal: bool,
}

#[derive(Clone, Copy)]
struct Corner {
    at: DVec2,
    /// From here to the goal.
    cost: f64,
    /// Those that it lies between, the one to keep to first, or twice the one that it is in.
    regions: [RegionId; 2],
    /// The corner after it on the way to the goal.
    next: u32,
    /// For the start of a link: its place among the arrivals of the next corner's tile.
    arrival: u32,
}

impl Corner {
    /// A point of the lattice beside it. What a path bends round is next to a region that ends there, so it takes the other.
    fn spot(&self, graph: &Graph) -> Spot {
        let [first, second] =
            self.regions.map(|region| graph.region(region).area.nearest(self.at).distance_squared(self.at));
        let [region, other] = if second < 0.9 * first { [self.regions[1], self.regions[0]] } else { self.regions };
        Spot { region, at: graph.region(region).nearest(graph.region(other).area.nearest(self.at)) }
    }
}

/// One way to the goal from all of a region.
#[derive(Clone, Copy)]
struct Label {
    corner: u32,
    region: RegionId,
    /// The region that the search came from.
    parent: RegionId,
    /// Its ends, the second counterclockwise of the first as the corner sees them. With none, the corner sees all of the region.
    window: Option<[DVec2; 2]>,
    /// The label of the same region before it.
    sibling: u32,
    /// The number of its portal or its link.
    number: u32,
    priority: f64,
}

/// It is kept, so that the next need not allocate.
#[derive(Default)]
pub(crate) struct Search {
    corners: Vec<Corner>,
    labels: Vec<Label>,
    /// By the bits of the priority, and on a tie by age.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    /// By number: the best label of each portal and link, and the last of each region. Only those with the `stamp` count.
    marks: Vec<(u32, u32)>,
    stamp: u32,
    start: Option<Spot>,
    /// The factor on the distance to that.
    estimate: f64,
    /// The labels that the last run expanded.
    pub(crate) steps: usize,
}

impl Search {
    /// Allocates now what most searches of a graph will need.
    pub(crate) fn reserve(&mut self, graph: &Graph) {
        self.marks.resize(self.marks.len().max(graph.numbers), (0, 0));
        let room = 2 * graph.numbers;
        self.corners.reserve(room.saturating_sub(self.corners.len()));
        self.labels.reserve(room.saturating_sub(self.labels.len()));
        self.open.reserve(room.saturating_sub(self.open.len()));
    }

    /// Afterwards [`path`](Self::path) answers for the `start`, or with none for any.
    pub(crate) fn run(&mut self, graph: &Graph, goal: Spot, start: Option<Spot>, means: Means) {
        self.reset(graph, start);
        let corner = self.add_corner(Corner {
            at: goal.at.xz(),
            cost: 0.0,
            regions: [goal.region; 2],
            next: NONE,
            arrival: NONE,
        });
        let region = goal.region;
        let number = region_number(graph, region);
        self.push(graph, Label { corner, region, parent: region, window: None, sibling: NONE, number, priority: 0.0 });

        let mut best = if let Means::WalkUpTo(limit) = means { limit } else { f64::INFINITY };
        while let Some(Reverse((_, index))) = self.open.pop() {
            let label = self.labels[index as usize];
            if label.priority >= best {
                break;
            }
            // A better one has come since.
            if index != 0 && self.marks[label.number as usize].1 != index {
                continue;
            }
            self.steps += 1;
            if let Some(start) = start.filter(|start| start.region == label.region) {
                best = math::min(best, self.reach(graph, &label, start.at.xz()).0);
            }
            self.cross_portals(graph, &label);
            if let Means::Links(shunned) = &means {
                self.take_links(graph, &label, shunned);
            }
        }
    }

    /// The cost of the way from a spot, if there is one.
    pub(crate) fn cost(&self, graph: &Graph, start: Spot) -> Option<f64> {
        self.best_label(graph, start).map(|(_, cost, _)| cost)
    }

    /// The waypoints from a spot to the goal. After the start of a link comes its end.
    pub(crate) fn path<'a>(&'a self, graph: &'a Graph, start: Spot) -> Option<impl Iterator<Item = Waypoint> + 'a> {
        let (label, _, bend) = self.best_label(graph, start)?;
        let first = bend.unwrap_or(self.corners[label.corner as usize]);
        let corners = std::iter::successors(Some(first), |corner| self.corners.get(corner.next as usize).copied());
        Some(corners.map(|corner| {
            let tile = || graph.tile(self.corners[corner.next as usize].regions[0].tile);
            let link = (corner.arrival != NONE).then(|| tile().arrivals[corner.arrival as usize].link);
            let spot = corner.spot(graph);
            Waypoint { spot, cost: corner.cost, link, is_goal: corner.next == NONE }
        }))
    }

    fn best_label(&self, graph: &Graph, start: Spot) -> Option<(&Label, f64, Option<Corner>)> {
        let last = self.labels.get(self.mark(region_number(graph, start.region)) as usize);
        let labels = std::iter::successors(last, |label| self.labels.get(label.sibling as usize));
        let ways = labels.map(|label| {
            let (cost, bend) = self.reach(graph, label, start.at.xz());
            (label, cost, bend)
        });
        ways.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn reset(&mut self, graph: &Graph, start: Option<Spot>) {
        if self.stamp == u32::MAX {
            self.stamp = 0;
            self.marks.clear();
        }
        self.stamp += 1;
        self.corners.clear();
        self.labels.clear();
        self.open.clear();
        self.reserve(graph);
        self.start = start;
        self.estimate = GREED * graph.least_cost;
        self.steps = 0;
    }

    /// The cost from a point of a label's region, and the corner that this takes if the label's own is out of sight.
    #[inline]
    fn reach(&self, graph: &Graph, label: &Label, point: DVec2) -> (f64, Option<Corner>) {
        let unit = f64::from(graph.region(label.region).cost);
        let bend = self.bend(label, point, unit);
        let corner = bend.as_ref().unwrap_or(&self.corners[label.corner as usize]);
        (corner.cost + unit * corner.at.distance(point), bend)
    }

    #[inline]
    fn bend(&self, label: &Label, point: DVec2, unit: f64) -> Option<Corner> {
        let [first, second] = label.window?;
        let corner = &self.corners[label.corner as usize];
        let side_of = |end: DVec2| (end - corner.at).perp_dot(point - corner.at);
        let at = if side_of(first) < 0.0 { first } else { (side_of(second) > 0.0).then_some(second)? };
        let cost = corner.cost + unit * corner.at.distance(at);
        Some(Corner { at, cost, regions: [label.region, label.parent], next: label.corner, arrival: NONE })
    }

    fn cross_portals(&mut self, graph: &Graph, label: &Label) {
        let tile = graph.tile(label.region.tile);
        let region = graph.region(label.region);
        let unit = f64::from(region.cost);
        let first_number = tile.first_number + tile.regions.len() as u32 + region.portals.start;
        let own = self.corners[label.corner as usize];
        for (portal, number) in tile.portals(region).iter().zip(first_number..) {
            if portal.to == label.parent {
                continue;
            }
            let mut crossing = self.crossing(portal, own.at);
            let bend = self.bend(label, crossing, unit);
            let mut corner = bend.unwrap_or(own);
            if bend.is_some() {
                crossing = self.crossing(portal, corner.at);
            }
            let cost = corner.cost + unit * corner.at.distance(crossing);
            let priority = cost + self.estimate_from(crossing);
            if !self.improves(graph, number, priority) {
                continue;
            }

            let mut index = bend.map_or(label.corner, |bend| self.add_corner(bend));
            let mut window = Some(seen_part(portal, corner.at, label.window.filter(|_| bend.is_none())));
            let is_edge_on = (corner.at[portal.axis()] - portal.line).abs() < 1e-6;
            // A leg has one cost, so a path turns where that changes.
            if is_edge_on || graph.region(portal.to).cost != region.cost {
                if is_edge_on {
                    crossing = portal.at(math::clamp(corner.at[1 - portal.axis()], portal.span[0], portal.span[1]));
                }
                let cost = corner.cost + unit * corner.at.distance(crossing);
                let is_cheaper = graph.region(portal.to).cost <= region.cost;
                let regions = if is_cheaper { [portal.to, label.region] } else { [label.region, portal.to] };
                corner = Corner { at: crossing, cost, regions, next: index, arrival: NONE };
                index = self.add_corner(corner);
                window = None;
            }
            let parent = label.region;
            self.push(
                graph,
                Label { corner: index, region: portal.to, parent, window, sibling: NONE, number, priority },
            );
        }
    }

    fn take_links(&mut self, graph: &Graph, label: &Label, shunned: &Shunned) {
        let tile = graph.tile(label.region.tile);
        let region = graph.region(label.region);
        let first_number = tile.first_number + (tile.regions.len() + tile.portals.len()) as u32;
        for (Edge { link, from, cost, .. }, arrival) in tile.arrivals(region).iter().zip(region.arrivals.clone()) {
            let (after, bend) = self.reach(graph, label, link.to.xz());
            let cost = cost + shunned.toll(link);
            let priority = after + cost + self.estimate_from(link.from.xz());
            let number = first_number + arrival;
            if cost.is_finite() && self.improves(graph, number, priority) {
                let next = bend.map_or(label.corner, |bend| self.add_corner(bend));
                let end = Corner { at: link.to.xz(), cost: after, regions: [label.region; 2], next, arrival: NONE };
                let next = self.add_corner(end);
                let corner = self.add_corner(Corner {
                    at: link.from.xz(),
                    cost: after + cost,
                    regions: [*from; 2],
                    next,
                    arrival,
                });
                self.push(
                    graph,
                    Label { corner, region: *from, parent: *from, window: None, sibling: NONE, number, priority },
                );
            }
        }
    }

    /// Where the shortest way from a point to the start crosses a portal. A flow field goes by its middle.
    #[inline]
    fn crossing(&self, portal: &Portal, from: DVec2) -> DVec2 {
        let [low, high] = portal.span;
        let Some(start) = self.start.map(|start| start.at.xz()) else { return portal.at(low.midpoint(high)) };
        let axis = portal.axis();
        let [before, after] = [from, start].map(|point| (point[axis] - portal.line).abs());
        let place = from[1 - axis] + (start[1 - axis] - from[1 - axis]) * before / math::max(before + after, 1e-9);
        portal.at(math::clamp(place, low, high))
    }

    #[inline]
    fn estimate_from(&self, point: DVec2) -> f64 {
        self.start.map_or(0.0, |start| self.estimate * start.at.xz().distance(point))
    }

    /// A tiny gain is not worth going over all that lies behind again.
    #[inline]
    fn improves(&self, graph: &Graph, number: u32, priority: f64) -> bool {
        let least_gain = graph.agent.cell * graph.least_cost;
        self.labels.get(self.mark(number) as usize).is_none_or(|old| priority < old.priority - least_gain)
    }

    #[inline]
    fn mark(&self, number: u32) -> u32 {
        let (stamp, label) = self.marks[number as usize];
        if stamp == self.stamp { label } else { NONE }
    }

    #[inline]
    fn push(&mut self, graph: &Graph, label: Label) {
        let index = self.labels.len() as u32;
        let of_region = region_number(graph, label.region);
        self.labels.push(Label { sibling: self.mark(of_region), ..label });
        self.marks[of_region as usize] = (self.stamp, index);
        self.marks[label.number as usize] = (self.stamp, index);
        self.open.push(Reverse((label.priority.to_bits(), index)));
    }

    #[inline]
    fn add_corner(&mut self, corner: Corner) -> u32 {
        self.corners.push(corner);
        self.corners.len() as u32 - 1
    }
}

#[inline]
fn region_number(graph: &Graph, id: RegionId) -> u32 {
    graph.tile(id.tile).first_number + id.index
}

/// The part of a portal that a corner sees through a window, as a window.
#[inline]
fn seen_part(portal: &Portal, corner: DVec2, window: Option<[DVec2; 2]>) -> [DVec2; 2] {
    let mut ends = portal.span.map(|place| portal.at(place));
    if (ends[0] - corner).perp_dot(ends[1] - corner) < 0.0 {
        ends.swap(0, 1);
    }
    let Some(window) = window else { return ends };
    [0, 1].map(|end| {
        let [own, other] = [end, 1 - end].map(|index| (window[end] - corner).perp_dot(ends[index] - corner));
        let is_hidden = if end == 0 { own < 0.0 } else { own > 0.0 };
        if is_hidden { ends[end].lerp(ends[1 - end], math::clamp(own / (own - other), 0.0, 1.0)) } else { ends[end] }
    })
}

//! The graph and the routes as hosts read them. All points are positions of the body, on the game's axes.

use glam::{DVec2, DVec3};
use lockstride_engine::{Table, Value};
use serde::Serialize;

use crate::area::Area;
use crate::body::Agent;
use crate::graph::{Graph, LinkKind, Means, Search, Shunned, Tile, Waypoint};
use crate::plan::goal_spot;
use crate::walker::{Walker, Walkers};

/// It has two numbers in 2D.
type Point = Vec<f64>;

#[derive(Serialize)]
pub(crate) struct Chart {
    regions: Vec<Region>,
    links: Vec<Link>,
}

#[derive(Serialize)]
struct Region {
    corners: [Point; 4],
    cost: f32,
    /// The indexes of those that it has a portal to.
    neighbours: Vec<usize>,
}

#[derive(Serialize)]
struct Link {
    kind: LinkKind,
    from: Point,
    takeoff: Point,
    to: Point,
}

#[derive(Serialize)]
pub(crate) struct Path {
    points: Vec<Point>,
    /// For each point: how the leg from it is taken, if not on foot.
    links: Vec<Option<LinkKind>>,
    length: f64,
    cost: f64,
}

fn point(agent: &Agent, feet: DVec3) -> Point {
    agent.position_at(feet)[..agent.view.axes()].to_vec()
}

pub(crate) fn of(graph: &Graph) -> Chart {
    let agent = &graph.agent;
    let tiles = graph.ordered_tiles();
    let mut firsts = vec![0; graph.tiles.len()];
    let mut count = 0;
    for tile in &tiles {
        firsts[graph.slot(tile.key).unwrap_or(0) as usize] = count;
        count += tile.regions.len();
    }
    let regions =
        tiles.iter().flat_map(|tile| tile.regions.iter().map(move |region| (tile, region))).map(|(tile, region)| {
            let Area { min, max } = region.area;
            let corners = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)];
            let portals = tile.portals(region).iter();
            let mut neighbours: Vec<_> =
                portals.map(|portal| firsts[portal.to.tile as usize] + portal.to.index as usize).collect();
            neighbours.dedup();
            Region {
                corners: corners.map(|corner| point(agent, region.nearest(corner))),
                cost: region.cost,
                neighbours,
            }
        });
    let links = graph.edges().map(|edge| {
        let [from, takeoff, to] = [edge.link.from, edge.link.takeoff, edge.link.to].map(|feet| point(agent, feet));
        Link { kind: edge.link.kind, from, takeoff, to }
    });
    Chart { regions: regions.collect(), links: links.collect() }
}

pub(crate) fn stats(graph: &Graph) -> Value {
    let count = |of: fn(&Tile) -> usize| Value::from(graph.tiles.iter().map(of).sum::<usize>() as u64);
    let tiles = count(|tile| usize::from(!tile.regions.is_empty()));
    Value::object([
        ("squares", tiles),
        ("regions", count(|tile| tile.regions.len())),
        ("links", count(|tile| tile.edges.len())),
    ])
}

pub(crate) fn path(graph: &Graph, search: &mut Search, ends: [[f64; 3]; 2]) -> Option<Path> {
    let agent = &graph.agent;
    let [start, goal] = ends.map(|position| goal_spot(graph, agent.feet_at(position)));
    let start = start?;
    search.run(graph, goal?, Some(start), Means::Links(Shunned::NONE));
    let first = Waypoint { spot: start, cost: search.cost(graph, start)?, link: None, is_goal: false };
    let waypoints: Vec<_> = [first].into_iter().chain(graph.smooth(start, search.path(graph, start)?)).collect();
    Some(Path {
        points: waypoints.iter().map(|waypoint| point(agent, waypoint.spot.at)).collect(),
        links: waypoints.iter().map(|waypoint| waypoint.link.map(|link| link.kind)).collect(),
        length: waypoints.windows(2).map(|leg| leg[0].spot.at.distance(leg[1].spot.at)).sum(),
        cost: first.cost,
    })
}

/// The waypoints that the body in a row remembers, and then the end of the link that follows them.
pub(crate) fn route(table: &mut Table, row: usize, agent: &Agent) -> Vec<Point> {
    let mut walkers = table.query(Walkers::query());
    let walker = Walker { all: &mut walkers, row };
    let waypoints = (0..walker.len()).filter(|_| walker.flight().is_none()).map(|index| walker.waypoint(index).0);
    waypoints.chain(walker.link().map(|link| link.to)).map(|feet| point(agent, feet)).collect()
}

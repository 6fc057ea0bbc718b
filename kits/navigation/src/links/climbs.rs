//! Where ladders and one-way tiles might lead.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::finder::{Finder, NEARBY};
use crate::area::{Area, raised};
use crate::body::View;
use crate::graph::{Edge, Graph, Link, LinkKind, RegionId, Spot};

/// From one way through a long plank to the next, in cells.
const SPACING: f64 = 16.0;
/// The floors along a ladder that each has a link to, upward. One of them may be behind a wall.
const STOPS: usize = 3;

pub(super) fn find(finder: &Finder, slot: u32, candidates: &mut Vec<Vec<Edge>>) {
    let graph = finder.graph;
    let agent = &graph.agent;
    let around = graph.area(graph.tile(slot).key).grown(NEARBY * agent.radius);
    let ladders =
        if agent.climb_speed > 0.0 { finder.kind.ladders(finder.world, finder.class, around) } else { Vec::new() };
    for ladder @ [min, max] in ladders {
        let middle = min.midpoint(max).xz();
        let ends = if agent.view == View::Side { stops_along(graph, ladder) } else { ends_of(graph, ladder) };
        // The tile of its lower end has it.
        for [foot, top] in ends.into_iter().filter(|[foot, _]| foot.region.tile == slot && around.holds(middle)) {
            for [from, to] in [[foot, top], [top, foot]] {
                let link =
                    Link { kind: LinkKind::Ladder, from: from.at, takeoff: raised(middle, from.at.y), to: to.at };
                candidates.push(vec![finder.edge(link, from, to)]);
            }
        }
    }
    through_planks(finder, slot, candidates);
}

/// In 3D: the floor before its foot and that behind its top, for each way that it may face.
fn ends_of(graph: &Graph, [min, max]: [DVec3; 2]) -> Vec<[Spot; 2]> {
    let agent = &graph.agent;
    let ends = |facing: DVec2| {
        let half = (max - min).xz().dot(facing).abs() / 2.0;
        let floor = |out: f64, y: f64| {
            graph.nearest(raised(min.midpoint(max).xz() + facing * out, y), agent.radius, agent.height)
        };
        let foot = floor(half + 2.0 * agent.radius, min.y)?;
        let top = floor(-half - 3.0 * agent.radius, max.y)?;
        (half < 6.0 * agent.radius && top.at.y - foot.at.y > agent.stride_height()).then_some([foot, top])
    };
    [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].into_iter().filter_map(ends).collect()
}

/// In 2D: pairs of the floors at it and beside it.
fn stops_along(graph: &Graph, [min, max]: [DVec3; 2]) -> Vec<[Spot; 2]> {
    let agent = &graph.agent;
    let heights = min.y - agent.jump_height() - agent.height / 2.0..=max.y + 1e-3;
    let mut stops: Vec<Spot> = Vec::new();
    for x in [0.0, -1.0, 1.0].map(|aside| min.x.midpoint(max.x) + aside) {
        for spot in floors_at(graph, x).filter(|spot| heights.contains(&spot.at.y)) {
            let is_level = |stop: &&Spot| (stop.at.y - spot.at.y).abs() < 0.1;
            if !stops.iter().filter(is_level).any(|stop| graph.sight(*stop, spot.at, 0.0).is_some()) {
                stops.insert(stops.partition_point(|stop| stop.at.y <= spot.at.y), spot);
            }
        }
    }
    let above = |(index, foot): (usize, &Spot)| {
        let foot = *foot;
        stops[index..].iter().filter(move |top| top.at.y > foot.at.y + 0.1).take(STOPS).map(move |top| [foot, *top])
    };
    stops.iter().enumerate().flat_map(above).collect()
}

fn through_planks(finder: &Finder, slot: u32, candidates: &mut Vec<Vec<Edge>>) {
    let graph = finder.graph;
    let agent = &graph.agent;
    for (region, index) in graph.tile(slot).regions.iter().zip(0..).filter(|(region, _)| region.is_one_way) {
        let points = ((region.area.max.x - region.area.min.x) / agent.cell).round();
        let ways = (points / SPACING).floor() + 1.0;
        for way in 0..ways as usize {
            let x = region.area.min.x + (points * (way as f64 + 0.5) / ways).round() * agent.cell;
            let top = Spot { region: RegionId { tile: slot, index }, at: region.nearest(DVec2::X * x) };
            let lower = floors_at(graph, x).filter(|spot| spot.at.y < top.at.y - 1e-3);
            let Some(foot) = lower.max_by(|a, b| a.at.y.total_cmp(&b.at.y)) else { continue };
            let height = top.at.y - foot.at.y;
            candidates.extend((height <= finder.max_drop).then(|| vec![finder.flight(LinkKind::Sink, top, foot)]));
            candidates
                .extend((height <= 1.25 * agent.jump_height()).then(|| vec![finder.flight(LinkKind::Hop, foot, top)]));
        }
    }
}

/// From the side: those at a point of the lattice.
fn floors_at(graph: &Graph, x: f64) -> impl Iterator<Item = Spot> {
    let point = DVec2::X * x;
    graph.slots_in(Area::around(point, 0.0)).flat_map(move |tile| {
        let regions = graph.tile(tile).regions.iter().zip(0..);
        let here = regions.filter(move |(region, _)| region.area.grown(graph.agent.cell / 4.0).holds(point));
        here.map(move |(region, index)| Spot { region: RegionId { tile, index }, at: region.nearest(point) })
    })
}

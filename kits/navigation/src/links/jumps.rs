//! Where a body might jump or drop to from each rim, and from where it might jump up on to that.

use glam::Vec3Swizzles;
use lockstride_engine::math;

use super::finder::{Finder, NEARBY, longest_jump};
use super::rims::{self, Rim};
use crate::area::{Area, raised};
use crate::body::View;
use crate::graph::{Edge, Graph, LinkKind, Region, RegionId, Spot};

/// The most places that one rim leads to.
const MAX_TARGETS: usize = 6;

/// The nearest ground of one island and storey in front of a rim.
#[derive(Clone, Copy)]
struct Target {
    /// On the rim.
    brink: Spot,
    spot: Spot,
    /// The tile's place in the search, the island and the storey.
    group: [i64; 3],
    /// The less the better.
    score: f64,
}

pub(super) fn find(finder: &mut Finder, slot: u32, candidates: &mut Vec<Vec<Edge>>) {
    let graph = finder.graph;
    let agent = &graph.agent;
    for rim in rims::of_tile(graph, slot) {
        let brink = rim.spot(graph, rim.middle()).at;
        if !finder.may_pass(brink, raised(rim.point(2.0 * agent.radius, rim.middle()), brink.y)) {
            continue;
        }
        // A sill or a moulding is no place to go, but one who is there must get off.
        let is_roomy = is_roomy(graph, rim.region);
        let mut chosen: Vec<Spot> = Vec::new();
        for Target { brink, spot, .. } in targets(finder, &rim) {
            let detour = math::min(1.2 * brink.at.distance(spot.at), longest_jump(agent)) + NEARBY * agent.radius;
            if chosen.len() == if is_roomy { MAX_TARGETS } else { 1 } {
                break;
            } else if !finder.may_pass(brink.at, spot.at) {
                continue;
            }
            let between =
                |other: &Spot| math::min(1.2 * other.at.distance(spot.at), longest_jump(agent)) + NEARBY * agent.radius;
            let is_known = finder.are_joined(brink, spot, detour)
                || chosen.iter().any(|other| finder.are_joined(*other, spot, between(other)));
            if !is_known {
                chosen.push(spot);
                candidates.extend(ways_down(finder, brink, spot));
                candidates.extend(is_roomy.then(|| ways_up(finder, &rim, brink, spot)).flatten());
            }
        }
    }
}

/// The nearest first.
fn targets(finder: &Finder, rim: &Rim) -> Vec<Target> {
    let graph = finder.graph;
    let reach = longest_jump(&graph.agent);
    let ends = [rim.point(0.0, rim.span[0] - reach), rim.point(reach, rim.span[1] + reach)].map(|end| raised(end, 0.0));
    let mut targets: Vec<Target> = Vec::new();
    for (tile, order) in graph.slots_in(Area::spanning(ends[0], ends[1])).zip(0..) {
        let first = targets.len();
        for (region, index) in graph.tile(tile).regions.iter().zip(0..) {
            let Some(mut target) = target_in(finder, rim, region, RegionId { tile, index }, reach) else { continue };
            target.group[0] = order;
            match targets[first..].iter_mut().find(|other| other.group == target.group) {
                Some(other) if target.score < other.score => *other = target,
                Some(_) => {}
                None => targets.push(target),
            }
        }
    }
    let mut ranks: Vec<_> =
        targets.iter().zip(0..).map(|(target, index)| [target.score.to_bits() as i64, index]).collect();
    ranks.sort_unstable();
    ranks.into_iter().map(|[_, index]| targets[index as usize]).collect()
}

#[inline]
fn target_in(finder: &Finder, rim: &Rim, region: &Region, id: RegionId, reach: f64) -> Option<Target> {
    let graph = finder.graph;
    let agent = &graph.agent;
    let [a, b] = [region.area.min, region.area.max].map(|corner| (corner[rim.axis] - rim.line) * rim.sign);
    let [nearest, furthest] = [math::min(a, b), math::max(a, b)];
    let [low, high] = [region.area.min, region.area.max].map(|corner| corner[1 - rim.axis]);
    let aside = math::max(math::max(low - rim.span[1], rim.span[0] - high), 0.0);
    (furthest > agent.radius && nearest <= reach && aside <= 1.05 * furthest).then_some(())?;

    // A body clears the brink by its width, where there is room.
    let clear = 2.0 * agent.radius + agent.cell;
    let out = math::clamp(math::max(clear, aside / 1.05), nearest, furthest);
    let shared = math::max(low, rim.span[0]).midpoint(math::min(high, rim.span[1]));
    let brink = rim.spot(graph, math::clamp(shared, rim.span[0], rim.span[1]));
    let spot = Spot { region: id, at: region.nearest(rim.point(out, shared)) };
    let drop = brink.at.y - spot.at.y;
    let distance = (spot.at - brink.at).xz().length();
    let is_in_range =
        (-agent.stride_height()..=finder.max_drop).contains(&drop) && distance <= range(graph, -drop, reach);
    // A rim that runs askew is a flight of short ones, which face the same floor past their corners.
    let is_own_floor =
        drop <= agent.stride_height() && id.tile == rim.region.tile && region.island == graph.region(rim.region).island;
    (is_in_range && !(is_own_floor && aside > 0.0) && is_roomy(graph, id)).then(|| Target {
        brink,
        spot,
        group: [0, region.island.into(), (2.0 * drop / agent.height).round() as i64],
        score: (out - clear).abs() + aside + drop.abs() / 4.0,
    })
}

/// A tile's side may cut a strip off a wide floor.
fn is_roomy(graph: &Graph, id: RegionId) -> bool {
    let region = graph.region(id);
    region.is_roomy || graph.tile(id.tile).portals(region).iter().any(|portal| graph.region(portal.to).is_roomy)
}

/// More than a body can jump, to land at a height.
fn range(graph: &Graph, height: f64, reach: f64) -> f64 {
    let agent = &graph.agent;
    math::min(1.2 * agent.run_speed * agent.longest_flight(height) + 4.0 * agent.radius, reach)
}

/// Those on the level too.
fn ways_down(finder: &Finder, brink: Spot, spot: Spot) -> Option<Vec<Edge>> {
    let agent = &finder.graph.agent;
    let drop = math::max(brink.at.y - spot.at.y, 0.0);
    let distance = (spot.at - brink.at).xz().length();
    let may_walk_off = distance <= agent.speed * agent.time_to_land(0.0, -drop)? + 4.0 * agent.radius;
    let kinds = may_walk_off.then_some(LinkKind::Drop).into_iter().chain(jumps(finder, distance, -drop));
    let mut edges: Vec<_> = kinds.map(|kind| finder.flight(kind, brink, spot)).collect();
    // Spikes must be cleared by more than a pit: it takes off before the rim, and lands past the other.
    for margin in [1.0, 2.0].map(|radii| radii * agent.radius).into_iter().filter(|_| agent.view == View::Side) {
        let direction = (spot.at - brink.at).xz().normalize_or_zero();
        let [takeoff, landing] =
            [(brink, -direction), (spot, direction)].map(|(end, way)| finder.graph.cast(end, way, margin, 0.0).end);
        edges.extend(jumps(finder, distance, -drop).map(|kind| finder.flight(kind, takeoff, landing)));
    }
    Some(edges)
}

fn ways_up(finder: &Finder, rim: &Rim, brink: Spot, spot: Spot) -> Option<Vec<Edge>> {
    let graph = finder.graph;
    let agent = &graph.agent;
    let rise = brink.at.y - spot.at.y;
    let (direction, distance) = (brink.at - spot.at).xz().normalize_and_length();
    let is_in_range =
        rise <= 1.25 * agent.jump_height() + agent.step_height && distance <= range(graph, rise, f64::INFINITY);
    (rise > agent.stride_height() && agent.jump_speed > 0.0 && is_in_range).then_some(())?;
    let mut edges: Vec<_> = jumps(finder, distance, rise).map(|kind| finder.flight(kind, spot, brink)).collect();
    // Close under the rim, for a hole in a ceiling.
    let out = (spot.at.xz()[rim.axis] - rim.line).abs();
    let close = graph.cast(spot, direction, math::max(out - agent.radius - agent.cell / 2.0, 0.0), 0.0).end;
    let close =
        Spot { at: graph.region(close.region).nearest((close.at.xz() / agent.cell).round() * agent.cell), ..close };
    edges.extend((distance < 4.0 * agent.radius).then(|| finder.flight(LinkKind::Hop, close, brink)));
    Some(edges)
}

/// Those that are worth a try.
fn jumps(finder: &Finder, distance: f64, rise: f64) -> impl Iterator<Item = LinkKind> {
    let agent = &finder.graph.agent;
    let at_a_walk = agent.speed * agent.longest_flight(rise);
    let may_jump = distance <= 1.2 * at_a_walk + 4.0 * agent.radius;
    let may_leap = agent.run_speed > agent.speed && distance > at_a_walk / 2.0;
    let kinds = [(LinkKind::Jump, may_jump), (LinkKind::Leap, may_leap)];
    let can_jump = agent.jump_speed > 0.0;
    kinds.into_iter().filter(move |(_, may)| can_jump && *may).map(|(kind, _)| kind)
}

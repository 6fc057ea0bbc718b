//! The rims of the ground: the sides of regions that no portal leads through.

use std::cmp::Reverse;

use glam::DVec2;
use lockstride_engine::math;

use crate::body::View;
use crate::graph::{Graph, Region, RegionId, Spot};

/// The longest rim, in cells. A square of this side has one rim for each side, island and floor, so links are about as far apart.
const SPACING: f64 = 16.0;

#[derive(Clone, Copy)]
pub(super) struct Rim {
    pub(super) region: RegionId,
    /// That along which it faces.
    pub(super) axis: usize,
    /// 1 or -1.
    pub(super) sign: f64,
    /// Where its points are on that axis.
    pub(super) line: f64,
    /// Its first and its last point, on the other.
    pub(super) span: [f64; 2],
}

impl Rim {
    /// The point of the ground plan that is so far out, at a place along it.
    pub(super) fn point(&self, out: f64, place: f64) -> DVec2 {
        let mut point = DVec2::splat(place);
        point[self.axis] = self.line + self.sign * out;
        point
    }

    pub(super) fn spot(&self, graph: &Graph, place: f64) -> Spot {
        Spot { region: self.region, at: graph.region(self.region).nearest(self.point(0.0, place)) }
    }

    pub(super) fn middle(&self) -> f64 {
        self.span[0].midpoint(self.span[1])
    }
}

pub(super) fn of_tile(graph: &Graph, slot: u32) -> Vec<Rim> {
    let agent = &graph.agent;
    let mut rims = Vec::new();
    for (region, index) in graph.tile(slot).regions.iter().zip(0..) {
        for side in 0..if agent.view == View::Side { 2 } else { 4 } {
            add_side(&mut rims, graph, RegionId { tile: slot, index }, region, side);
        }
    }
    let square = |rim: &Rim| {
        let at = rim.spot(graph, rim.middle()).at;
        let [x, z] = [at.x, at.z].map(|place| ((place / agent.cell + 0.5) / SPACING).floor() as i64);
        let storey = (2.0 * at.y / agent.height).floor() as i64;
        [x, z, storey, graph.region(rim.region).island.into(), 2 * rim.axis as i64 + i64::from(rim.sign > 0.0)]
    };
    let length = |rim: &Rim| ((rim.span[1] - rim.span[0]) / agent.cell).round() as i64;
    let mut ranks: Vec<_> =
        rims.iter().enumerate().map(|(index, rim)| (square(rim), Reverse(length(rim)), index)).collect();
    ranks.sort_unstable();
    ranks.dedup_by_key(|rank| rank.0);
    ranks.into_iter().map(|(.., index)| rims[index]).collect()
}

fn add_side(rims: &mut Vec<Rim>, graph: &Graph, id: RegionId, region: &Region, side: u8) {
    let cell = graph.agent.cell;
    let axis = usize::from(side / 2);
    let (sign, line) =
        if side.is_multiple_of(2) { (-1.0, region.area.min[axis]) } else { (1.0, region.area.max[axis]) };
    let portals = graph.tile(id.tile).portals(region).iter().filter(|portal| portal.side == side);
    let mut first = region.area.min[1 - axis];
    let end = region.area.max[1 - axis];
    while first < end + cell / 2.0 {
        if let Some(portal) = portals.clone().find(|portal| (portal.span[0]..portal.span[1]).contains(&first)) {
            first = portal.span[1] + cell / 2.0;
            continue;
        }
        let square_ends = ((((first / cell + 0.5) / SPACING).floor() + 1.0) * SPACING - 1.0) * cell;
        let portals_start =
            portals.clone().map(|portal| portal.span[0] - cell / 2.0).filter(|start| *start > first - cell / 2.0);
        let last = portals_start.fold(math::min(end, square_ends), math::min);
        rims.push(Rim { region: id, axis, sign, line, span: [first, math::max(last, first)] });
        first = last + cell;
    }
}

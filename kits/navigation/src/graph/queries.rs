//! Finding a point in the graph, and walking a straight line through it.

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_engine::math;

use super::spot::{RegionId, Spot};
use super::tiles::Graph;
use crate::area::Area;

/// How far a straight walk got.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cast {
    pub(crate) end: Spot,
    pub(crate) distance: f64,
    pub(crate) cost: f64,
    pub(crate) is_blocked: bool,
}

impl Graph {
    /// The ground nearest to a point: at most `reach` aside, `depth` below, and half a body above it.
    #[inline]
    pub(crate) fn nearest(&self, point: DVec3, reach: f64, depth: f64) -> Option<Spot> {
        let height = self.agent.height;
        let mut best = None;
        let mut least = f64::INFINITY;
        for tile in self.slots_in(Area::around(point.xz(), reach)) {
            for (region, index) in self.tile(tile).regions.iter().zip(0..) {
                let aside = region.area.nearest(point.xz()).distance_squared(point.xz());
                if aside > reach * reach || aside >= least {
                    continue;
                }
                let at = region.nearest(point.xz());
                let drop = point.y - at.y;
                // Heights are rough, so small differences say nothing.
                let off_level = math::max(drop.abs() - height / 5.0, 0.0);
                let score = aside + off_level * off_level;
                if (-height / 2.0..=depth).contains(&drop) && score < least {
                    best = Some(Spot { region: RegionId { tile, index }, at });
                    if score == 0.0 {
                        return best;
                    }
                    least = score;
                }
            }
        }
        best
    }

    /// The ground of a body that stands, on the level or on another's head.
    #[inline]
    pub(crate) fn underfoot(&self, feet: DVec3) -> Option<Spot> {
        let agent = &self.agent;
        let is_level = |spot: &Spot| feet.y - spot.at.y <= agent.height / 2.0;
        let near = self.nearest(feet, 1.5 * agent.cell, agent.height / 2.0).filter(is_level);
        near.or_else(|| self.nearest(feet, 4.0 * agent.radius, 3.0 * agent.height))
    }

    /// Walks from a spot along a `direction` of length 1. It gets past a corner that it cuts by at most `slack`.
    #[inline]
    pub(crate) fn cast(&self, from: Spot, direction: DVec2, length: f64, slack: f64) -> Cast {
        let start = from.at.xz();
        let end = start + direction * length;
        let slack = slack + 1e-6;
        let inverse = direction.recip();
        let mut id = from.region;
        let mut distance = 0.0;
        let mut cost = 0.0;
        // Each portal leads further along x or z, so no region comes twice.
        loop {
            let region = self.region(id);
            let unit = f64::from(region.cost);
            if region.area.grown(self.agent.cell / 2.0 + slack).holds(end) {
                let end = Spot { region: id, at: region.nearest(end) };
                return Cast { end, distance: length, cost: cost + (length - distance) * unit, is_blocked: false };
            }
            let mut exit = None;
            let mut least_miss = slack;
            for portal in self.tile(id.tile).portals(region) {
                let axis = portal.axis();
                let time = (portal.line - start[axis]) * inverse[axis];
                let place = start[1 - axis] + direction[1 - axis] * time;
                let beyond = math::max(portal.span[0] - place, place - portal.span[1]);
                // How far the line passes from the portal's nearer end.
                let miss = beyond * direction[axis].abs();
                let is_outward = direction[axis] * [-1.0, 1.0][usize::from(portal.side % 2)] > 1e-9;
                if is_outward & (miss < least_miss) {
                    let passing = portal.at(math::clamp(place, portal.span[0], portal.span[1]));
                    exit = Some((portal.to, (passing - start).dot(direction)));
                    least_miss = miss;
                }
            }
            let Some((next, time)) = exit else {
                let distance = math::clamp(time_to_leave(region.area, start, direction), distance, length);
                let end = Spot { region: id, at: region.nearest(start + direction * distance) };
                return Cast { end, distance, cost, is_blocked: true };
            };
            let time = math::clamp(time, distance, length);
            cost += (time - distance) * unit;
            distance = time;
            id = next;
        }
    }

    /// The cost of the straight way to a point, if it is open and ends on that point's floor.
    pub(crate) fn sight(&self, from: Spot, to: DVec3, slack: f64) -> Option<f64> {
        let (direction, length) = (to - from.at).xz().normalize_and_length();
        let cast = self.cast(from, direction, length, slack);
        (!cast.is_blocked && (cast.end.at.y - to.y).abs() <= self.agent.height / 2.0).then_some(cast.cost)
    }
}

fn time_to_leave(area: Area, start: DVec2, direction: DVec2) -> f64 {
    let [x, z] = [0, 1].map(|axis| match direction[axis] {
        part if part > 1e-9 => (area.max[axis] - start[axis]) / part,
        part if part < -1e-9 => (area.min[axis] - start[axis]) / part,
        _ => f64::INFINITY,
    });
    math::min(x, z)
}

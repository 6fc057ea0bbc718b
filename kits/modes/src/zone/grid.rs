//! Finds the zones near a place, as seen from above: hashed grids of several sizes, with each zone in the finest that
//! it covers few cells of.

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_engine::math;

use super::{BATCH, Extent, Near, Survey};

/// The side of the finest cells, in metres. Each grid's are 8 times the last one's.
const FINEST: f64 = 8.0;
/// The most cells that a zone spans on each axis, less one.
const SPAN: f64 = 2.0;
/// A search over more cells than this goes through all of a grid's zones instead.
const MAX_CELLS: i64 = 64;

#[derive(Debug, Default)]
pub(super) struct Grid {
    layers: Vec<Layer>,
    /// The zones that have no end.
    everywhere: Vec<u32>,
}

#[derive(Debug)]
struct Layer {
    cells_per_metre: f64,
    /// Where each bucket starts in `members`, and where the last ends.
    starts: Vec<u32>,
    members: Vec<Member>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    /// The least x and z, and the greatest negated, so that one comparison tests all four.
    corners: [f32; 4],
    zone: u32,
}

impl Grid {
    pub(super) fn new(zones: impl Iterator<Item = Option<[DVec3; 2]>>) -> Self {
        let (mut sorted, mut everywhere) = (Vec::<Vec<_>>::new(), Vec::new());
        for (zone, [min, max]) in (0..).zip(zones).filter_map(|(zone, bounds)| Some((zone, bounds?.map(DVec3::xz)))) {
            let width = (max - min).max_element();
            let Some(layer) = (0..12).find(|layer| width <= SPAN * side(*layer)) else {
                everywhere.push(zone);
                continue;
            };
            sorted.resize(sorted.len().max(layer + 1), Vec::new());
            // A little wider, for the rounding of a point that a zone only just holds.
            sorted[layer].push((zone, [min - 1e-6, max + 1e-6]));
        }
        let layers = sorted.iter().enumerate().filter(|(_, zones)| !zones.is_empty());
        Self { layers: layers.map(|(layer, zones)| Layer::new(side(layer), zones)).collect(), everywhere }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.layers.is_empty() && self.everywhere.is_empty()
    }

    /// `extents` has every zone, in order.
    pub(super) fn survey(&self, extents: &[Extent], from: &[[f64; 3]], to: &[[f64; 3]]) -> [Survey; BATCH] {
        let mut surveys = [Survey::default(); BATCH];
        let moves = || from.iter().zip(to).map(|(from, to)| (DVec3::from(*from), DVec3::from(*to)));
        for extent in self.everywhere.iter().map(|zone| &extents[*zone as usize]) {
            moves().zip(&mut surveys).for_each(|((from, to), survey)| survey.add(extent, from.min(to), from.max(to)));
        }
        for layer in &self.layers {
            // All the buckets are looked up first, so that their cache misses overlap.
            let mut buckets: [&[Member]; BATCH] = [&[]; BATCH];
            for (((from, to), survey), members) in moves().zip(&mut surveys).zip(&mut buckets) {
                let (first, last) = (layer.cell(from.xz()), layer.cell(to.xz()));
                survey.may_cross |= (first[0] != last[0]) | (first[1] != last[1]);
                *members = layer.members_of(first);
            }
            for (((from, to), survey), members) in moves().zip(&mut surveys).zip(buckets) {
                let (low, high, mut found) = (from.min(to), from.max(to), *survey);
                members.iter().for_each(|member| found.add(&extents[member.zone as usize], low, high));
                *survey = found;
            }
        }
        surveys
    }

    /// The zones that may be over or under a box, in order.
    #[inline]
    pub(super) fn near(&self, corners: [DVec3; 2]) -> Near {
        let ([min, max], mut near) = (corners.map(DVec3::xz), Near::from_slice(&self.everywhere));
        let limits = [max.x, max.y, -min.x, -min.y].map(|limit| limit as f32);
        let mut add = |members: &[Member]| {
            let touches =
                |member: &&Member| (0..4).fold(true, |all, side| all & (member.corners[side] <= limits[side]));
            for member in members.iter().filter(touches) {
                // A zone is found once for each cell, and those repeats must not cause an allocation.
                if near.len() == near.inline_size() {
                    tidy(&mut near);
                }
                near.push(member.zone);
            }
        };
        for layer in &self.layers {
            let [[left, back], [right, front]] = [layer.cell(min), layer.cell(max)];
            if (right - left + 1).saturating_mul(front - back + 1) > MAX_CELLS {
                add(&layer.members);
                continue;
            }
            for z in back..front + 1 {
                (left..right + 1).for_each(|x| add(layer.members_of([x, z])));
            }
        }
        if near.len() > 1 {
            tidy(&mut near);
        }
        near
    }
}

impl Layer {
    fn new(side: f64, zones: &[(u32, [DVec2; 2])]) -> Self {
        let starts = vec![0; (8 * zones.len()).next_power_of_two() + 1];
        let mut layer = Self { cells_per_metre: 1.0 / side, starts, members: Vec::new() };
        let mut placed = Vec::new();
        for &(zone, [min, max]) in zones {
            let member = Member { corners: [min.x, min.y, -max.x, -max.y].map(|side| side as f32), zone };
            let [[left, back], [right, front]] = [layer.cell(min), layer.cell(max)];
            let cells = (back..=front).flat_map(|z| (left..=right).map(move |x| [x, z]));
            placed.extend(cells.map(|cell| (layer.bucket(cell), member)));
        }
        math::sort_by(&mut placed, |(a, first), (b, second)| (a, first.zone).cmp(&(b, second.zone)));
        placed.iter().for_each(|(bucket, _)| layer.starts[bucket + 1] += 1);
        (1..layer.starts.len()).for_each(|bucket| layer.starts[bucket] += layer.starts[bucket - 1]);
        Self { members: placed.into_iter().map(|(_, member)| member).collect(), ..layer }
    }

    #[inline]
    fn cell(&self, point: DVec2) -> [i64; 2] {
        // Positive, so that the cast rounds down.
        (point * self.cells_per_metre + 1e8).to_array().map(|cell| math::clamp(cell, 0.0, 2e8) as i64)
    }

    /// With those of any other cell in the same bucket.
    #[inline]
    fn members_of(&self, cell: [i64; 2]) -> &[Member] {
        let bucket = self.bucket(cell);
        &self.members[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }

    #[inline]
    fn bucket(&self, cell: [i64; 2]) -> usize {
        crate::crowd::bucket(cell, self.starts.len() - 1)
    }
}

fn tidy(near: &mut Near) {
    math::sort_by(near, Ord::cmp);
    near.dedup();
}

fn side(layer: usize) -> f64 {
    FINEST * (1_u64 << (3 * layer)) as f64
}

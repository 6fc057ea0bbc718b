//! Finds the zones near a place, as seen from above: hashed grids of several sizes, with each zone in the finest that
//! it covers few cells of.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_engine::math;

use super::shape::ROUNDING;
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
    /// The zones that have no end. Only the level's water is one, and it is never removed.
    everywhere: Vec<u32>,
}

#[derive(Debug, Default)]
struct Layer {
    cells_per_metre: f64,
    /// Each bucket's start in `members`, and its length. It has room there up to the next power of two.
    buckets: Vec<[u32; 2]>,
    members: Vec<Member>,
    /// The bounds of its zones.
    zones: BTreeMap<u32, [DVec2; 2]>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    /// The least x and z, and the greatest negated, so that one comparison tests all four.
    corners: [f32; 4],
    zone: u32,
}

impl Grid {
    pub(super) fn insert(&mut self, zone: u32, bounds: [DVec3; 2]) {
        let [min, max] = bounds.map(DVec3::xz);
        let width = (max - min).max_element();
        let Some(side) = (0..12).map(side).find(|side| width <= SPAN * side) else {
            return self.everywhere.push(zone);
        };
        let cells_per_metre = 1.0 / side;
        let place = self.layers.partition_point(|layer| layer.cells_per_metre > cells_per_metre);
        if self.layers.get(place).is_none_or(|layer| layer.cells_per_metre != cells_per_metre) {
            self.layers.insert(place, Layer { cells_per_metre, ..Layer::default() });
        }
        self.layers[place].insert(zone, [min - ROUNDING, max + ROUNDING]);
    }

    pub(super) fn remove(&mut self, zone: u32) {
        self.layers.iter_mut().for_each(|layer| layer.remove(zone));
        self.layers.retain(|layer| !layer.zones.is_empty());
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
                layer.zones.iter().for_each(|(zone, bounds)| add(&[Member::new(*zone, *bounds)]));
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

impl Member {
    fn new(zone: u32, [min, max]: [DVec2; 2]) -> Self {
        Self { corners: [min.x, min.y, -max.x, -max.y].map(|side| side as f32), zone }
    }
}

impl Layer {
    fn insert(&mut self, zone: u32, bounds: [DVec2; 2]) {
        self.zones.insert(zone, bounds);
        let buckets = (8 * self.zones.len()).next_power_of_two();
        // A bucket that grows leaves its old room unused, so moving zones must now and then be packed again.
        if buckets <= self.buckets.len() && self.members.len() <= 16 * self.buckets.len() {
            return self.file(zone, bounds);
        }
        self.buckets = vec![[0; 2]; buckets];
        self.members.clear();
        let zones = std::mem::take(&mut self.zones);
        zones.iter().for_each(|(zone, bounds)| self.file(*zone, *bounds));
        self.zones = zones;
    }

    fn file(&mut self, zone: u32, bounds: [DVec2; 2]) {
        let member = Member::new(zone, bounds);
        for cell in self.cells(bounds) {
            let bucket = self.bucket(cell);
            let [mut start, len] = self.buckets[bucket].map(|part| part as usize);
            if len == 0 || len.is_power_of_two() {
                let end = self.members.len();
                self.members.extend_from_within(start..start + len);
                self.members.resize(end + (len + 1).next_power_of_two(), member);
                start = end;
            }
            self.members[start + len] = member;
            self.buckets[bucket] = [start as u32, len as u32 + 1];
        }
    }

    fn remove(&mut self, zone: u32) {
        let Some(bounds) = self.zones.remove(&zone) else { return };
        for cell in self.cells(bounds) {
            let bucket = self.bucket(cell);
            let [start, len] = &mut self.buckets[bucket];
            let members = &mut self.members[*start as usize..][..*len as usize];
            let place = members.iter().position(|member| member.zone == zone).expect("it was filed in each cell");
            *len -= 1;
            members.swap(place, *len as usize);
        }
    }

    fn cells(&self, bounds: [DVec2; 2]) -> impl Iterator<Item = [i64; 2]> + use<> {
        let [[left, back], [right, front]] = bounds.map(|corner| self.cell(corner));
        (back..=front).flat_map(move |z| (left..=right).map(move |x| [x, z]))
    }

    #[inline]
    fn cell(&self, point: DVec2) -> [i64; 2] {
        // Positive, so that the cast rounds down.
        (point * self.cells_per_metre + 1e8).to_array().map(|cell| math::clamp(cell, 0.0, 2e8) as i64)
    }

    /// With those of any other cell in the same bucket.
    #[inline]
    fn members_of(&self, cell: [i64; 2]) -> &[Member] {
        let [start, len] = self.buckets[self.bucket(cell)];
        &self.members[start as usize..start as usize + len as usize]
    }

    #[inline]
    fn bucket(&self, cell: [i64; 2]) -> usize {
        let hash = ((cell[1] as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32).wrapping_add(cell[0] as u64);
        (hash & (self.buckets.len() as u64 - 1)) as usize
    }
}

fn tidy(near: &mut Near) {
    near.sort_unstable();
    near.dedup();
}

fn side(layer: usize) -> f64 {
    FINEST * (1_u64 << (3 * layer)) as f64
}

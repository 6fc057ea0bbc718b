//! The broad phase of zones, as seen from above: spatial hashes with cells of several sizes, and each zone in the finest
//! that it covers few cells of.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_engine::math;
use lockstride_spatial::hash::{Cells, Key, SpatialHash};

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
    hash: SpatialHash<Member>,
    /// The bounds of its zones.
    zones: BTreeMap<u32, [DVec2; 2]>,
}

#[derive(Clone, Copy, Debug, Default)]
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

    pub(super) fn has_endless(&self) -> bool {
        !self.everywhere.is_empty()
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
                let Cells { first, last } = cells([from.xz(), to.xz()], layer.cells_per_metre);
                survey.may_cross |= (first[0] != last[0]) | (first[1] != last[1]);
                *members = layer.members_of(Key::of(first));
            }
            for (((from, to), survey), members) in moves().zip(&mut surveys).zip(buckets) {
                let low = from.min(to);
                let high = from.max(to);
                let mut found = *survey;
                members.iter().for_each(|member| found.add(&extents[member.zone as usize], low, high));
                *survey = found;
            }
        }
        surveys
    }

    /// A [`survey`](Self::survey) of one move.
    pub(super) fn survey_one(&self, extents: &[Extent], from: DVec3, to: DVec3) -> Survey {
        let corners @ [low, high] = [from.min(to), from.max(to)];
        let mut survey = Survey::default();
        self.near(corners).into_iter().for_each(|zone| survey.add(&extents[zone as usize], low, high));
        survey
    }

    /// The zones that may be over or under a box, in order.
    #[inline]
    pub(super) fn near(&self, corners: [DVec3; 2]) -> Near {
        let mut near = Near::new();
        self.each_near(corners, |zone| {
            // A zone is found once for each cell, and those repeats must not cause an allocation.
            if near.len() == near.inline_size() {
                tidy(&mut near);
            }
            near.push(zone);
        });
        if near.len() > 1 {
            tidy(&mut near);
        }
        near
    }

    /// Visits the same zones, each once or more and in any order.
    #[inline(always)]
    pub(super) fn each_near(&self, corners: [DVec3; 2], mut visit: impl FnMut(u32)) {
        let [min, max] = corners.map(DVec3::xz);
        self.everywhere.iter().for_each(|zone| visit(*zone));
        let limits = [max.x, max.y, -min.x, -min.y].map(|limit| limit as f32);
        let mut look = |members: &[Member]| {
            let touches =
                |member: &&Member| (0..4).fold(true, |all, side| all & (member.corners[side] <= limits[side]));
            members.iter().filter(touches).for_each(|member| visit(member.zone));
        };
        for layer in &self.layers {
            let cells = cells([min, max], layer.cells_per_metre);
            if cells.count() > MAX_CELLS {
                layer.zones.iter().for_each(|(zone, bounds)| look(&[Member::new(*zone, *bounds)]));
            } else {
                cells.keys().for_each(|key| look(layer.members_of(key)));
            }
        }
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
        let entries = |zone: u32, bounds: [DVec2; 2]| {
            cells(bounds, self.cells_per_metre).keys().map(move |key| (key, Member::new(zone, bounds)))
        };
        let buckets = 8 * self.zones.len();
        if buckets > self.hash.buckets() {
            self.hash.rebuild(buckets, self.zones.iter().flat_map(|(zone, bounds)| entries(*zone, *bounds)));
        } else {
            entries(zone, bounds).for_each(|(key, member)| self.hash.insert(key, member));
        }
    }

    fn remove(&mut self, zone: u32) {
        let Some(bounds) = self.zones.remove(&zone) else { return };
        for key in cells(bounds, self.cells_per_metre).keys() {
            self.hash.remove(key, |member| member.zone == zone);
        }
    }

    /// With those of any other cell in the same bucket.
    #[inline]
    fn members_of(&self, key: Key) -> &[Member] {
        self.hash.members(self.hash.bucket(key))
    }
}

/// The cells from that of one point to that of another.
#[inline]
fn cells(points: [DVec2; 2], cells_per_metre: f64) -> Cells {
    // Positive, so that the cast rounds down.
    let cell = |point: DVec2| (point * cells_per_metre + 1e8).to_array().map(|cell| math::clamp(cell, 0.0, 2e8) as i64);
    Cells { first: cell(points[0]), last: cell(points[1]) }
}

fn tidy(near: &mut Near) {
    near.sort_unstable();
    near.dedup();
}

fn side(layer: usize) -> f64 {
    FINEST * (1_u64 << (3 * layer)) as f64
}
